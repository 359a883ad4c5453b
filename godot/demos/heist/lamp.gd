@tool
class_name Lamp
extends HunchLight3D
## A hanging lamp: a light on screen, to match the box that guards go by.

const COLOR: Color = Color("ffc27a")


func _ready() -> void:
	# The game hides this with its floor. Hiding the lamp itself would put it out for the guards.
	var model: Node3D = Node3D.new()
	model.add_to_group("by_floor")
	add_child(model)
	var light: SpotLight3D = SpotLight3D.new()
	light.position.y = 1.4
	light.rotation.x = -PI / 2.0
	light.light_color = COLOR
	light.light_energy = 4.5
	light.spot_range = 9.0
	light.spot_angle = rad_to_deg(atan2(0.72 * size.x, light.position.y + size.y / 2.0))
	light.spot_angle_attenuation = 2.0
	light.shadow_enabled = true
	light.shadow_bias = 0.1
	model.add_child(light)
	Kit.ball(model, Vector3.UP * 1.2, 0.12, COLOR, 1.2)
	Kit.cone(model, Vector3.UP * 1.24, Vector3(0.2, 0.14, 0.05), COLOR, 0.9)
