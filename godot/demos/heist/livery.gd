@tool
extends Node3D
## A servant's clothes on a stand, which the thief can wear as a disguise.

var _clothes: Node3D


func _ready() -> void:
	Kit.cone(self, Vector3.ZERO, Vector3(0.2, 0.1, 0.05), Furniture.WOOD)
	Kit.cone(self, Vector3.ZERO, Vector3(0.04, 1.7, 0.04), Furniture.WOOD)
	_clothes = Kit.cone(self, Vector3.UP * 0.6, Vector3(0.32, 0.95, 0.14), Figure.LIVERY, 0.3)


func _process(_delta: float) -> void:
	_clothes.visible = Engine.is_editor_hint() or prompt() != ""


func prompt() -> String:
	var thief: Thief = get_tree().get_first_node_in_group("thief")
	return "" if thief.wears_livery else "Put on the livery"


func use(thief: Thief) -> void:
	thief.wears_livery = true
