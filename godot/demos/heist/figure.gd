@tool
class_name Figure
extends Node3D
## A guard or the thief, who rocks from foot to foot on the move.

const SKIN: Color = Color("e0b48f")

@export var is_thief: bool = false

var _stride: float = 0.0


func _ready() -> void:
	var coat: Color = Color("2fa38a") if is_thief else Color("b83a35")
	var glow: float = 0.35 if is_thief else 0.2
	Kit.cone(self, Vector3.ZERO, Vector3(0.36, 1.2, 0.24), coat, glow)
	Kit.ball(self, Vector3.UP * 1.15, 0.29, coat, glow)
	Kit.cone(self, Vector3.UP * 0.6, Vector3(0.32, 0.1, 0.31), House.TRIM)
	Kit.ball(self, Vector3(0.0, 1.52, -0.03), 0.2, SKIN, 0.15)
	if is_thief:
		Kit.ball(self, Vector3(0.0, 1.57, 0.06), 0.24, coat.darkened(0.3), glow)
		Kit.box(self, Vector3(0.0, 1.5, -0.14), Vector3(0.34, 0.08, 0.2), Color.BLACK)
		Kit.ball(self, Vector3(0.08, 1.0, 0.36), 0.24, Color("9c8250"), 0.1)
	else:
		Kit.cone(self, Vector3.UP * 1.62, Vector3(0.31, 0.04, 0.3), Color("aab2bd"), 0.1)
		Kit.cone(self, Vector3.UP * 1.64, Vector3(0.2, 0.24, 0.05), Color("aab2bd"), 0.1)
		Kit.ball(self, Vector3(0.3, 1.0, -0.34), 0.11, Color("ffe2a0"), 3.0)
	# Something that glows casts no shadow, so the body has a double that only does that.
	var double: MeshInstance3D = Kit.cone(self, Vector3.ZERO, Vector3(0.3, 1.6, 0.18), coat)
	double.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY


func _process(delta: float) -> void:
	var body: CharacterBody3D = get_parent() as CharacterBody3D
	if body and not Engine.is_editor_hint():
		var speed: float = body.get_real_velocity().slide(Vector3.UP).length()
		_stride += speed * delta * 4.0
		rotation.z = sin(_stride) * 0.07 * minf(speed, 1.0)
		position.y = absf(sin(_stride)) * 0.05 * minf(speed, 1.0)
