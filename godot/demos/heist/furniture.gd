@tool
class_name Furniture
## What the letters of a floor plan stand for. Low pieces hide only someone who crouches.

const WOOD: Color = Color("77523a")
const LEAVES: Color = Color("2f5d3a")
const STONE: Color = Color("b5b0a3")
const BOOKS: Array[Color] = [Color("8c3b36"), Color("35597a"), Color("b08d44"), Color("40664a")]


static func build(parent: Node3D, mark: String, foot: Vector3) -> void:
	match mark:
		"B":
			_bookcase(parent, foot)
		"T":
			Kit.solid(parent, foot, Vector3(1.0, 1.0, 1.0))
			Kit.box(parent, foot, Vector3(0.9, 0.9, 0.8), WOOD.darkened(0.3))
			Kit.box(parent, foot + Vector3.UP * 0.9, Vector3(1.0, 0.1, 1.0), WOOD.lightened(0.15))
			Kit.cone(parent, foot + Vector3(0.1, 1.0, -0.1), Vector3(0.1, 0.06, 0.17), STONE)
		"C":
			Kit.solid(parent, foot, Vector3(1.0, 1.1, 1.0))
			Kit.box(parent, foot, Vector3(0.88, 1.1, 0.88), Color("8a6a40"))
			for height: float in [0.0, 0.92]:
				Kit.box(parent, foot + Vector3.UP * height, Vector3(0.95, 0.14, 0.95), WOOD)
		"E":
			Kit.solid(parent, foot, Vector3(1.0, 0.7, 1.0))
			Kit.box(parent, foot, Vector3(1.0, 0.4, 1.0), WOOD)
			var bedding: Color = Color("d9d2c3") if foot.z < 1.5 else Color("8c2f39")
			Kit.box(parent, foot + Vector3.UP * 0.4, Vector3(1.0, 0.25, 1.0), bedding)
		"P":
			Kit.solid(parent, foot, Vector3(0.7, House.STOREY - 0.2, 0.7))
			Kit.box(parent, foot, Vector3(0.8, 0.25, 0.8), STONE)
			Kit.cone(parent, foot, Vector3(0.32, House.SHOWN_HEIGHT, 0.28), STONE)
			Kit.box(
				parent, foot + Vector3.UP * House.SHOWN_HEIGHT, Vector3(0.7, 0.1, 0.7), House.TRIM
			)
		"p":
			Kit.solid(parent, foot, Vector3(0.6, 1.0, 0.6))
			Kit.cone(parent, foot, Vector3(0.2, 0.5, 0.3), Color("a3573a"))
			Kit.ball(parent, foot + Vector3.UP * 0.9, 0.45, LEAVES)
		"t":
			Kit.solid(parent, foot, Vector3(0.8, 2.5, 0.8))
			Kit.cone(parent, foot, Vector3(0.15, 0.6, 0.12), WOOD)
			for tier: int in 3:
				var size: Vector3 = Vector3(0.85 - 0.2 * tier, 1.1, 0.0)
				Kit.cone(parent, foot + Vector3.UP * (0.5 + 0.55 * tier), size, LEAVES)
		"h":
			Kit.solid(parent, foot, Vector3(1.0, 1.2, 1.0))
			Kit.box(parent, foot, Vector3(1.0, 0.9, 0.9), LEAVES.darkened(0.2))
			Kit.ball(parent, foot + Vector3.UP * 0.7, 0.56, LEAVES.darkened(0.1))


static func _bookcase(parent: Node3D, foot: Vector3) -> void:
	Kit.solid(parent, foot, Vector3(1.0, 2.0, 0.6))
	Kit.box(parent, foot, Vector3(1.0, 2.0, 0.5), WOOD)
	for shelf: int in 3:
		for book: int in 3:
			var place: Vector3 = foot + Vector3(0.28 * (book - 1), 0.2 + 0.6 * shelf, 0.0)
			var choice: int = absi(hash(place))
			var size: Vector3 = Vector3(0.24, 0.32 + 0.04 * (choice % 3), 0.58)
			Kit.box(parent, place, size, BOOKS[choice % BOOKS.size()])
