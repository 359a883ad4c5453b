class_name Watchman
extends "res://addons/hunch/samples/guard_body_3d.gd"
## One of the household, who walks a round and can be knocked out from behind.

const STUN_TIME: float = 45.0

## The colour of a torch or a beam, by awareness.
const MOODS: Array[Color] = [Color("ffe2a0"), Color("ffc933"), Color("ff5544")]

@export var route: HunchPatrolRoute3D
@export var profile: HunchGuardProfile
@export var look: Figure.Look = Figure.Look.GUARD

## Without this, a guard lights his torch only while he is alert.
@export var keeps_torch_lit: bool = false

## The guard's own, here so that the game saves it with the body's properties.
var head_yaw: float:
	get:
		return guard.head_yaw
	set(yaw):
		guard.head_yaw = yaw

var has_key: bool:
	get:
		return guard.profile != null and guard.profile.keys != 0
	set(has):
		if profile:
			guard.profile.keys = profile.keys if has else 0

@onready var voice: Voice = $Voice
@onready var _figure: Figure = $Figure
@onready var _beam: SpotLight3D = $Gaze/Beam
@onready var _torch: HunchLamp3D = $Torch


func _ready() -> void:
	guard.route_path = guard.get_path_to(route)
	# A copy, since he can lose his key.
	guard.profile = profile.duplicate() if profile else null
	_figure.look = look


func _process(delta: float) -> void:
	var is_hunting: bool = guard.awareness == Hunch.AWARENESS_ALERT and not is_servant()
	var is_lit: bool = not is_down() and (keeps_torch_lit or is_hunting)
	if _torch.enabled != is_lit:
		_torch.enabled = is_lit
	_beam.visible = is_lit and _figure.visible
	_beam.light_color = MOODS[guard.awareness].lerp(MOODS[0], 0.4)
	collision_layer = 0 if is_down() else Kit.PEOPLE
	_figure.rotation.x = move_toward(_figure.rotation.x, -1.4 if is_down() else 0.0, 5.0 * delta)


## Puts him at one of his round's stops, facing the next.
func start_at(stop: int) -> void:
	var from: Node3D = route.get_child(stop % route.get_child_count())
	var to: Node3D = route.get_child((stop + 1) % route.get_child_count())
	var ahead: Vector3 = (to.global_position - from.global_position).slide(Vector3.UP)
	global_transform = Transform3D(Basis.looking_at(ahead), from.global_position)


func is_down() -> bool:
	return guard.activity == Hunch.ACTIVITY_STUNNED


func is_servant() -> bool:
	return look == Figure.Look.SERVANT


func prompt() -> String:
	if is_down():
		return "Take the key" if has_key else ""
	var thief: Node3D = get_tree().get_first_node_in_group("thief")
	var is_behind: bool = guard.facing.dot(thief.global_position - global_position) < 0.0
	var is_off_guard: bool = guard.awareness != Hunch.AWARENESS_ALERT or is_servant()
	return "Knock out" if is_behind and is_off_guard else ""


func use(thief: Thief) -> void:
	if is_down():
		has_key = false
		thief.has_key = true
	else:
		guard.stun(STUN_TIME)
