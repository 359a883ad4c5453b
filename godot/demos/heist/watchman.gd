class_name Watchman
extends "res://addons/hunch/samples/guard_body_3d.gd"
## One of the household, who walks a round and can be knocked out from behind.

const STUN_TIME: float = 30.0

## The colour of a torch or a beam, by awareness.
const MOODS: Array[Color] = [Color("ffe2a0"), Color("ffc933"), Color("ff5544")]

@export var route: HunchPatrolRoute3D
@export var profile: HunchGuardProfile

## Without this, he lights his torch only while he is alert.
@export var keeps_torch_lit: bool = false

## The guard's own, here so that the game saves it with the body's properties.
var head_yaw: float:
	get:
		return guard.head_yaw
	set(yaw):
		guard.head_yaw = yaw

@onready var voice: Voice = $Voice
@onready var _figure: Figure = $Figure
@onready var _beam: SpotLight3D = $Gaze/Beam
@onready var _torch: HunchLamp3D = $Torch


func _ready() -> void:
	guard.route_path = guard.get_path_to(route)
	guard.profile = profile


func _process(delta: float) -> void:
	var is_lit: bool = (
		not is_down() and (keeps_torch_lit or guard.awareness == Hunch.AWARENESS_ALERT)
	)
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


func prompt() -> String:
	var thief: Node3D = get_tree().get_first_node_in_group("thief")
	var is_behind: bool = guard.facing.dot(thief.global_position - global_position) < 0.0
	var is_off_guard: bool = guard.awareness != Hunch.AWARENESS_ALERT and not is_down()
	return "Knock out" if is_behind and is_off_guard else ""


func use(_thief: Thief) -> void:
	guard.stun(STUN_TIME)
