@tool
extends HunchMarker3D
## The alarm bell, which the servant runs to if no guard is nearer.

var _bell: Node3D


func _ready() -> void:
	Kit.cone(self, Vector3.ZERO, Vector3(0.2, 0.1, 0.08), Furniture.WOOD)
	Kit.box(self, Vector3.ZERO, Vector3(0.1, 2.0, 0.1), Furniture.WOOD)
	Kit.box(self, Vector3(0.25, 1.9, 0.0), Vector3(0.5, 0.1, 0.1), Furniture.WOOD)
	_bell = Node3D.new()
	_bell.position = Vector3(0.42, 1.9, 0.0)
	add_child(_bell)
	Kit.cone(_bell, Vector3.DOWN * 0.45, Vector3(0.28, 0.45, 0.09), Color("d9a441"), 0.4)
	sounded.connect(_swing)


func _swing(_civilian: Node3D) -> void:
	var tween: Tween = create_tween()
	for angle: float in [0.8, -0.8, 0.7, -0.7, 0.5, -0.5, 0.3, 0.0]:
		tween.tween_property(_bell, "rotation:x", angle, 0.25)
