@tool
class_name Door
extends HunchDoor3D
## A pair of leaves. Guards open, shut and lock them with no help from this script.

## Someone this near to the leaves is in their way.
const CLEARANCE: float = 0.45

var _hinges: Array[Node3D] = []
var _bar: CollisionShape3D
var _padlock: Node3D


func _ready() -> void:
	var foot: Vector3 = Vector3.DOWN * size.y / 2.0
	_bar = Kit.solid(self, foot, size)
	for side: float in [-1.0, 1.0]:
		var hinge: Node3D = Node3D.new()
		hinge.position = foot + Vector3.RIGHT * side * size.x / 2.0
		add_child(hinge)
		_hinges.append(hinge)
		var leaf: Vector3 = Vector3(size.x / 2.0 - 0.02, House.SHOWN_HEIGHT - 0.1, 0.1)
		Kit.box(hinge, Vector3.LEFT * side * size.x / 4.0, leaf, Color("9a5f30"))
		Kit.ball(hinge, Vector3(-side * (size.x / 2.0 - 0.14), 1.0, 0.0), 0.1, Color("e3b94f"), 0.3)
	_padlock = Kit.box(self, foot + Vector3.UP * 1.5, Vector3(0.4, 0.6, 0.4), Treasure.GOLD, 0.6)


func _physics_process(delta: float) -> void:
	if Engine.is_editor_hint():
		return
	var is_open: bool = state == Hunch.DOOR_OPEN
	# A door that is shut on someone lets him out before it bars the way.
	_bar.disabled = is_open or _bar.disabled and _is_anyone_within(CLEARANCE)
	_padlock.visible = state == Hunch.DOOR_LOCKED
	for hinge: Node3D in _hinges:
		var angle: float = signf(hinge.position.x) * 1.75 if is_open else 0.0
		hinge.rotation.y = move_toward(hinge.rotation.y, angle, 7.0 * delta)


func prompt() -> String:
	if state == Hunch.DOOR_LOCKED:
		var thief: Thief = get_tree().get_first_node_in_group("thief")
		return "Unlock the door" if thief.has_key else "Locked. The captain has the key."
	if state == Hunch.DOOR_CLOSED:
		return "Open the door"
	return "" if _is_anyone_within(CLEARANCE) else "Shut the door"


func use(thief: Thief) -> void:
	if state != Hunch.DOOR_LOCKED or thief.has_key:
		state = Hunch.DOOR_CLOSED if state == Hunch.DOOR_OPEN else Hunch.DOOR_OPEN


func _is_anyone_within(distance: float) -> bool:
	for person: Node3D in get_tree().get_nodes_in_group("people"):
		var offset: Vector3 = to_local(person.global_position + Vector3.UP).abs()
		if offset.z < distance and offset.x < size.x / 2.0 + distance and offset.y < 1.5:
			return true
	return false
