@tool
class_name Lamp
extends HunchLamp3D
## A standing lamp that the thief can put out. This node is its flame.

const COLOR: Color = Color("ffc27a")
const HEIGHT: float = 1.7

var _flame: Node3D


func _ready() -> void:
	# The game hides the model with its floor. Hiding the lamp itself would put it out for guards.
	var model: Node3D = Node3D.new()
	model.add_to_group("by_floor")
	add_child(model)
	var iron: Color = Color("8a7a55")
	Kit.cone(model, Vector3.DOWN * HEIGHT, Vector3(0.24, 0.12, 0.06), iron, 0.1)
	Kit.cone(model, Vector3.DOWN * HEIGHT, Vector3(0.04, HEIGHT - 0.2, 0.04), iron, 0.1)
	Kit.cone(model, Vector3.DOWN * 0.24, Vector3(0.05, 0.12, 0.2), iron, 0.1)
	_flame = Node3D.new()
	model.add_child(_flame)
	Kit.ball(_flame, Vector3.ZERO, 0.15, COLOR, 2.5)
	var light: OmniLight3D = OmniLight3D.new()
	light.light_color = COLOR
	light.light_energy = 2.2 * brightness
	light.omni_range = self.range
	light.omni_attenuation = 0.5
	light.shadow_enabled = true
	_flame.add_child(light)


func _process(_delta: float) -> void:
	_flame.visible = enabled


func prompt() -> String:
	return "Put out the lamp" if enabled else ""


func use(_thief: Thief) -> void:
	enabled = false
