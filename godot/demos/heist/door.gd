@tool
class_name Door
extends HunchDoor3D
## A pair of leaves that swing shut again once nobody is near.

const SHUT_AFTER: float = 3.0
const CLEARANCE: float = 2.2

var _hinges: Array[Node3D] = []
var _bar: CollisionShape3D
var _idle: float = 0.0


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


func _physics_process(delta: float) -> void:
	if Engine.is_editor_hint():
		return
	var is_open: bool = state == Hunch.DOOR_OPEN
	_bar.disabled = is_open
	for hinge: Node3D in _hinges:
		var angle: float = signf(hinge.position.x) * 1.75 if is_open else 0.0
		hinge.rotation.y = move_toward(hinge.rotation.y, angle, 7.0 * delta)
	_idle = _idle + delta if is_open and not _is_anyone_within(CLEARANCE) else 0.0
	if _idle > SHUT_AFTER:
		state = Hunch.DOOR_CLOSED


func prompt() -> String:
	if state != Hunch.DOOR_OPEN:
		return "Open the door"
	return "" if _is_anyone_within(0.6) else "Shut the door"


func use(_thief: Thief) -> void:
	state = Hunch.DOOR_CLOSED if state == Hunch.DOOR_OPEN else Hunch.DOOR_OPEN


func _is_anyone_within(distance: float) -> bool:
	for person: Node3D in get_tree().get_nodes_in_group("people"):
		var offset: Vector3 = to_local(person.global_position + Vector3.UP).abs()
		if offset.z < distance and offset.x < size.x / 2.0 + distance and offset.y < 1.5:
			return true
	return false
