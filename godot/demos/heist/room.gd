@tool
class_name Room
extends HunchMarker3D
## Names a room for the guards, and paints the name on the floor for the player.


func _ready() -> void:
	var paint: Label3D = Label3D.new()
	paint.text = label.trim_prefix("the ").to_upper()
	paint.font_size = 48
	paint.pixel_size = 0.009
	paint.outline_size = 0
	paint.modulate = Color(1.0, 1.0, 1.0, 0.3)
	paint.position.y = 0.02
	paint.rotation.x = -PI / 2.0
	add_child(paint)
