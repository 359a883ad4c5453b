@tool
class_name House
extends Node3D
## Builds the house and its garden from floor plans, one metre to a character, and bakes their
## navmesh.

const STOREY: float = 3.2
const WALL_THICKNESS: float = 0.3

## Walls are drawn this high, so that the camera sees over them.
const SHOWN_HEIGHT: float = 2.1

## # wall, w window, + doorway, = railing, / stairs, and a space for no floor. Furniture has the
## rest.
const PLANS: Array[String] = [
	"""
####ww###################ww####
#BBB..BBB#..///////..#........#
#........#..///////..#........#
#........#...........#.P....P.w
w.BBB....+...........+........w
w........+..P.....P..+........#
#.....TT.#...........#.P....P.#
#........#...........#........#
###++#####...........#####++###
#........#..P.....P..#........#
w........#...........#........w
w...TT...+...........+...TT...w
#C.......+...........+........#
#CC......#...........#.......p#
####++#####ww#++#ww#####++#####
h.............................h
h.............................h
h.............................h
h...hhh...t..hhhh...t...hhh...h
h.............................h
h.............................h
hhhhhhhhhhhhhhhhhhhhhhhhhhhhhhh
""",
	"""
####ww###################ww####
#EE......#.=       ..#........#
#EE......#.=       ..#........#
#........#.========..#........#
w........+...........#.P....P.w
w........+...........+........w
#.....TT.#...=====...+........#
#........#...=   =...#........#
###++#####...=   =...#####++###
#........#...=   =...#........#
w..TTT...#...=====...#.CC...C.w
w........+...........+........w
#........+...........+...C..CC#
#BBB..BBB#p.........p#......CC#
####ww######ww###ww#####ww#####
""",
]

## Each floor's rooms, and the two colours of their tiles.
const ROOMS: Array[Array] = [
	[
		[Rect2(0, 0, 9, 8), Color("8a6244"), Color("7c573c")],
		[Rect2(0, 8, 9, 6), Color("8a8778"), Color("6f6d62")],
		[Rect2(21, 0, 9, 8), Color("3f5d63"), Color("375258")],
		[Rect2(21, 8, 9, 6), Color("6e3c3a"), Color("633534")],
		[Rect2(-1, 14, 32, 8), Color("3d6647"), Color("396043")],
	],
	[
		[Rect2(0, 0, 9, 8), Color("5a4670"), Color("523f66")],
		[Rect2(0, 8, 9, 6), Color("8a6244"), Color("7c573c")],
		[Rect2(21, 0, 9, 8), Color("7a3340"), Color("6e2d39")],
		[Rect2(21, 8, 9, 6), Color("5c5648"), Color("534d40")],
	],
]
const HALL: Array = [Rect2(), Color("a39d90"), Color("7d7a76")]
const PLASTER: Color = Color("8f8a80")
const TRIM: Color = Color("34323a")
const STAIRS: AABB = AABB(Vector3(11.5, 0.0, 0.15), Vector3(7.0, STOREY, 2.35))

var floors: Array[Node3D] = []


func _ready() -> void:
	var region: NavigationRegion3D = NavigationRegion3D.new()
	add_child(region)
	for index: int in PLANS.size():
		var storey: Node3D = Node3D.new()
		storey.position.y = index * STOREY
		region.add_child(storey)
		floors.append(storey)
		var plan: PackedStringArray = PLANS[index].strip_edges().split("\n")
		_lay_floor(storey, plan, ROOMS[index])
		for z: int in plan.size():
			for x: int in plan[z].length():
				_raise(storey, plan, Vector2i(x, z))
	_build_stairs(floors[0])
	Kit.box(floors[0], Vector3(15.0, -0.4, 10.0), Vector3(120.0, 0.2, 120.0), Color("24402e"))

	var navmesh: NavigationMesh = NavigationMesh.new()
	navmesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	# Table tops and the like are too small to count.
	navmesh.region_min_size = 9.0
	region.navigation_mesh = navmesh
	region.bake_navigation_mesh(false)


## Tiles are merged into a mesh for each room, since a mesh takes only the nearest few lights.
func _lay_floor(storey: Node3D, plan: PackedStringArray, rooms: Array) -> void:
	# Rooms meet along the middles of cells, so each cell is laid in quarters.
	var tile: BoxMesh = BoxMesh.new()
	tile.size = Vector3(0.5, 0.2, 0.5)
	var surfaces: Dictionary = {}
	for z: int in plan.size():
		var start: int = 0
		for stretch: String in plan[z].split(" "):
			if stretch:
				var foot: Vector3 = Vector3(start + (stretch.length() - 1) / 2.0, -0.2, z)
				Kit.solid(storey, foot, Vector3(stretch.length(), 0.2, 1.0))
			for quarter: int in 4 * stretch.length():
				var at: Vector2 = (
					Vector2(start - 0.25, z - 0.25) + Vector2(quarter >> 1, quarter & 1) / 2.0
				)
				var key: Array = _room_at(rooms, at).duplicate()
				key.remove_at(1 + posmod(floori(at.x) + floori(at.y), 2))
				var surface: SurfaceTool = surfaces.get_or_add(key, SurfaceTool.new())
				surface.append_from(tile, 0, Transform3D(Basis(), Vector3(at.x, -0.1, at.y)))
			start += stretch.length() + 1
	for key: Array in surfaces:
		var surface: SurfaceTool = surfaces[key]
		var color: Color = key[1]
		Kit.put(storey, surface.commit(), Vector3.ZERO, color)


func _room_at(rooms: Array, place: Vector2) -> Array:
	for room: Array in rooms:
		var rect: Rect2 = room[0]
		if rect.has_point(place):
			return room
	return HALL


func _raise(storey: Node3D, plan: PackedStringArray, cell: Vector2i) -> void:
	var mark: String = plan[cell.y][cell.x]
	var foot: Vector3 = Vector3(cell.x, 0.0, cell.y)
	if mark not in "#w=":
		Furniture.build(storey, mark, foot)
		return
	# Walls and railings are thin, and reach out to their own kind along each axis.
	var joins: String = "=#" if mark == "=" else "#w+"
	for axis: Vector2i in [Vector2i.RIGHT, Vector2i.DOWN]:
		var back: float = 0.5 if _mark_at(plan, cell - axis) in joins else 0.0
		var ahead: float = 0.5 if _mark_at(plan, cell + axis) in joins else 0.0
		if back + ahead == 0.0:
			continue
		var along: Vector3 = Vector3(axis.x, 0.0, axis.y)
		var middle: Vector3 = foot + along * (ahead - back) / 2.0
		if mark == "=":
			_build_railing(storey, middle, along, back + ahead)
		else:
			var corner: float = WALL_THICKNESS / 2.0 if back * ahead == 0.0 else 0.0
			middle += along * signf(back - ahead) * corner / 2.0
			_build_wall(storey, middle, along, back + ahead + corner, mark == "w")


func _mark_at(plan: PackedStringArray, cell: Vector2i) -> String:
	var is_inside: bool = Rect2i(0, 0, plan[0].length(), plan.size()).has_point(cell)
	return plan[cell.y][cell.x] if is_inside else " "


func _build_wall(
	storey: Node3D, foot: Vector3, along: Vector3, length: float, is_window: bool
) -> void:
	var across: Vector3 = Vector3(along.z, 0.0, along.x)
	var base: Vector3 = along * length + across * WALL_THICKNESS
	Kit.solid(storey, foot, base + Vector3.UP * (STOREY - 0.2))
	Kit.box(storey, foot, base + Vector3.UP * SHOWN_HEIGHT, PLASTER)
	Kit.box(storey, foot, base + across * 0.05 + Vector3.UP * 0.7, Color("4a382c"))
	Kit.box(
		storey, foot + Vector3.UP * SHOWN_HEIGHT, base + across * 0.06 + Vector3.UP * 0.08, TRIM
	)
	if storey.position.y > 0.0:
		var gap: float = STOREY - SHOWN_HEIGHT
		Kit.box(storey, foot + Vector3.DOWN * gap, base + Vector3.UP * (gap - 0.1), PLASTER)
	if is_window:
		var pane: Vector3 = base - along * 0.2 + across * 0.02 + Vector3.UP * 0.95
		Kit.box(storey, foot + Vector3.UP * 0.9, pane, Color("35548f"), 0.7)


func _build_railing(storey: Node3D, foot: Vector3, along: Vector3, length: float) -> void:
	var base: Vector3 = along * length + Vector3(along.z, 0.0, along.x) * 0.12
	Kit.solid(storey, foot, base + Vector3.UP * 0.9)
	Kit.box(storey, foot + Vector3.UP * 0.85, base + Vector3.UP * 0.08, Furniture.WOOD)
	for side: float in [-0.25, 0.25]:
		Kit.cone(storey, foot + along * length * side, Vector3(0.04, 0.85, 0.03), PLASTER)


## Steps to look at, and a ramp to walk on.
func _build_stairs(storey: Node3D) -> void:
	const STEPS: int = 16
	var ramp: ConvexPolygonShape3D = ConvexPolygonShape3D.new()
	var corners: PackedVector3Array = []
	for corner: int in [0, 1, 4, 5, 6, 7]:
		corners.append(STAIRS.get_endpoint(corner))
	ramp.points = corners
	Kit.obstacle(storey, ramp, Vector3.ZERO)
	var tread: float = STAIRS.size.x / STEPS
	for step: int in STEPS:
		var foot: Vector3 = Vector3(
			STAIRS.position.x + (step + 0.5) * tread, 0, STAIRS.get_center().z
		)
		var height: float = (step + 0.5) * STOREY / STEPS
		Kit.box(storey, foot, Vector3(tread, height, STAIRS.size.z), Color("a07c58"))
		Kit.box(
			storey, foot + Vector3.UP * height, Vector3(tread * 0.8, 0.03, 1.4), Color("b83f4b")
		)

	# A banister, which also keeps everyone from trying to step up from the side.
	var post: Vector3 = Vector3(STAIRS.position.x, 0.0, STAIRS.end.z)
	Kit.solid(storey, post + Vector3.RIGHT, Vector3(2.0, 1.6, 0.12))
	Kit.box(storey, post, Vector3(0.2, 1.1, 0.2), Furniture.WOOD)
	var rise: Vector2 = Vector2(STAIRS.size.x, STOREY) * 0.7
	var middle: Vector3 = post + Vector3(rise.x / 2.0, rise.y / 2.0 + 0.85, 0.0)
	var rail: Node3D = Kit.box(storey, middle, Vector3(rise.length(), 0.1, 0.12), Furniture.WOOD)
	rail.rotation.z = rise.angle()
