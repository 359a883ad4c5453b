@tool
class_name Locker
extends HunchHidingSpot3D
## A wardrobe to hide in. This node is the floor just before its doors, which face +Z.


func _ready() -> void:
	var foot: Vector3 = Vector3(0.0, 0.0, -0.55)
	Kit.box(self, foot, Vector3(1.1, 2.0, 0.6), Color("3f6073"), 0.12)
	Kit.box(self, foot + Vector3.UP * 2.0, Vector3(1.2, 0.08, 0.7), Color("2b4352"))
	Kit.box(self, foot + Vector3(0.0, 0.1, 0.3), Vector3(0.03, 1.8, 0.02), Color.BLACK)
	for slat: int in 6:
		var place: Vector3 = Vector3(
			0.54 * (slat % 2) - 0.27, 1.35 + 0.14 * floorf(slat / 2.0), 0.3
		)
		Kit.box(self, foot + place, Vector3(0.34, 0.05, 0.02), Color.BLACK)


func prompt() -> String:
	return "Hide"


func use(thief: Thief) -> void:
	thief.global_position = global_position
	thief.target.stance = Hunch.STANCE_HIDDEN
