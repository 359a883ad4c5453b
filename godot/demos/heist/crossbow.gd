class_name Crossbow
extends Node3D
## An armed guard's weapon. Hunch says where he stands and when he has a clear shot, and this aims
## and fires. A line shows the aim, so that the player has time to break it.

signal hit

const AIM_TIME: float = 1.6
const RANGE: float = 11.0
const COLOR: Color = Color("ff5544")

## How far the aim has got, from 0 to 1.
var aim: float = 0.0

var _line: MeshInstance3D

@onready var _guard: HunchGuard3D = $"../HunchGuard3D"


func _ready() -> void:
	Kit.box(self, Vector3(0.0, 0.0, -0.45), Vector3(0.09, 0.09, 0.8), Furniture.WOOD, 0.3)
	Kit.box(self, Vector3(0.0, 0.0, -0.72), Vector3(0.8, 0.06, 0.07), Color("c8ccd4"), 0.3)
	_line = Kit.box(self, Vector3.ZERO, Vector3.ONE, COLOR, 0.7)
	_line.top_level = true
	_line.hide()


func _physics_process(delta: float) -> void:
	var target: HunchTarget3D = _guard.target
	var mark: Vector3 = target.global_position + Vector3.UP if target else global_position
	var shot: Vector3 = mark - global_position
	var can_aim: bool = _guard.has_clear_shot and shot.length() < RANGE
	aim = move_toward(aim, float(can_aim), delta / AIM_TIME)
	_line.visible = can_aim and shot.slide(Vector3.UP).length() > 0.1
	if _line.visible:
		var width: float = lerpf(0.01, 0.07, aim)
		var stretch: Basis = Basis.from_scale(Vector3(width, width, shot.length()))
		_line.global_transform = Transform3D(Basis.looking_at(shot) * stretch, mark - shot / 2.0)
	if aim == 1.0:
		hit.emit()
