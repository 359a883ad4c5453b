@tool
class_name Treasure
extends HunchMarker3D
## A treasure on a stand. Guards expect the thief to make for it, and notice when it has gone.

const GOLD: Color = Color("ffc933")

@export var color: Color = GOLD

var _prize: Node3D


func _ready() -> void:
	Kit.cone(self, Vector3.ZERO, Vector3(0.3, 0.12, 0.24), Furniture.STONE)
	Kit.cone(self, Vector3.ZERO, Vector3(0.12, 0.85, 0.1), Furniture.STONE)
	Kit.cone(self, Vector3.UP * 0.85, Vector3(0.22, 0.1, 0.32), Color("7a1f2e"))
	_prize = Node3D.new()
	_prize.scale = Vector3.ONE * 1.5
	_prize.position.y = -0.55
	add_child(_prize)
	Kit.cone(_prize, Vector3.UP * 1.0, Vector3(0.2, 0.14, 0.24), GOLD, 0.45)
	Kit.cone(_prize, Vector3.UP * 1.14, Vector3(0.02, 0.14, 0.15), color, 0.7)
	Kit.cone(_prize, Vector3.UP * 1.28, Vector3(0.15, 0.2, 0.0), color, 0.7)
	for point: int in 5:
		var foot: Vector3 = Vector3(0.21, 1.14, 0.0).rotated(Vector3.UP, TAU * point / 5.0)
		Kit.cone(_prize, foot, Vector3(0.05, 0.16, 0.0), GOLD, 0.45)


func _process(delta: float) -> void:
	_prize.visible = enabled
	_prize.rotate_y(delta)


func prompt() -> String:
	return "Steal " + label if enabled else ""


func use(_thief: Thief) -> void:
	enabled = false
