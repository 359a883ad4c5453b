@tool
class_name Figure
extends Node3D
## A guard, the servant or the thief, who rocks from foot to foot on the move.

enum Look { GUARD, CAPTAIN, SERVANT, THIEF }

const SKIN: Color = Color("e0b48f")
const LIVERY: Color = Color("d9d2c3")

## By look.
const COATS: Array[Color] = [Color("b83a35"), Color("6a3fa8"), LIVERY, Color("2fa38a")]

@export var look: Look = Look.GUARD:
	set(new_look):
		look = new_look
		if is_node_ready():
			_dress()

var _stride: float = 0.0


func _ready() -> void:
	_dress()


func _dress() -> void:
	for part: Node in get_children():
		part.queue_free()
	var coat: Color = COATS[look]
	var glow: float = 0.35 if look == Look.THIEF else 0.2
	Kit.cone(self, Vector3.ZERO, Vector3(0.36, 1.2, 0.24), coat, glow)
	Kit.ball(self, Vector3.UP * 1.15, 0.29, coat, glow)
	Kit.cone(self, Vector3.UP * 0.6, Vector3(0.32, 0.1, 0.31), House.TRIM)
	Kit.ball(self, Vector3(0.0, 1.52, -0.03), 0.2, SKIN, 0.15)
	if look == Look.THIEF:
		Kit.ball(self, Vector3(0.0, 1.57, 0.06), 0.24, coat.darkened(0.3), glow)
		Kit.box(self, Vector3(0.0, 1.5, -0.14), Vector3(0.34, 0.08, 0.2), Color.BLACK)
		Kit.ball(self, Vector3(0.08, 1.0, 0.36), 0.24, Color("9c8250"), 0.1)
	elif look == Look.SERVANT:
		Kit.ball(self, Vector3(0.0, 1.6, 0.05), 0.19, Color("5a3d28"), 0.1)
	else:
		var steel: Color = Treasure.GOLD if look == Look.CAPTAIN else Color("aab2bd")
		Kit.cone(self, Vector3.UP * 1.62, Vector3(0.31, 0.04, 0.3), steel, 0.1)
		Kit.cone(self, Vector3.UP * 1.64, Vector3(0.2, 0.24, 0.05), steel, 0.1)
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
