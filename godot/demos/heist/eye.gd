@tool
extends HunchCamera3D
## A security camera whose beam shows where it looks, and how aware it is.

var _beam: SpotLight3D


func _ready() -> void:
	Kit.box(self, Vector3(0.0, -0.12, 0.1), Vector3(0.26, 0.24, 0.55), Color("c8ccd4"), 0.15)
	Kit.ball(self, Vector3(0.0, 0.0, -0.2), 0.09, Color("ff4433"), 3.0)
	_beam = SpotLight3D.new()
	_beam.spot_range = self.range
	_beam.spot_angle = rad_to_deg(field_of_view) / 2.0
	_beam.light_energy = 3.0
	_beam.shadow_enabled = true
	add_child(_beam)


func _process(_delta: float) -> void:
	_beam.light_color = Watchman.MOODS[awareness] if awareness else Color("6fb7ff")
