class_name Watchman
extends "res://addons/hunch/samples/guard_body_3d.gd"
## A guard who shows how aware he is, and says what he makes of things.

const BARK_TIME: float = 2.5

## By awareness.
const MARKS: Array[String] = ["", "?", "!"]
const MOODS: Array[Color] = [Color("ffe2a0"), Color("ffc933"), Color("ff5544")]

const BARKS: Dictionary = {
	Hunch.EVENT_GLIMPSED: ["Hm? Who's there?", "Did something move?"],
	Hunch.EVENT_HEARD: ["What was that?", "I heard something."],
	Hunch.EVENT_SPOTTED: ["Thief! Stop!", "There you are!"],
	Hunch.EVENT_LOST: ["Where did you go?", "You can't have gone far."],
	Hunch.EVENT_FOUND_EVIDENCE: ["It's gone! Thief!"],
	Hunch.EVENT_CLEARED_SPOT: ["Not in here.", "Only coats."],
	Hunch.EVENT_BAFFLED: ["Vanished into thin air..."],
	Hunch.EVENT_GAVE_UP: ["Must have been rats.", "Back to my rounds."],
	Hunch.EVENT_CAUGHT: ["Got you!"],
}

@export var route: HunchPatrolRoute3D

## The guard's own, here so that the game saves it with the body's properties.
var head_yaw: float:
	get:
		return guard.head_yaw
	set(yaw):
		guard.head_yaw = yaw

var _barks: int = 0
var _bark_left: float = 0.0

@onready var speech: Label3D = $Speech
@onready var _mark: Label3D = $Mark
@onready var _torch: SpotLight3D = $Gaze/Torch


func _ready() -> void:
	guard.route_path = guard.get_path_to(route)
	guard.awareness_changed.connect(_show_awareness)
	_show_awareness(guard.awareness)


func _process(delta: float) -> void:
	_bark_left -= delta
	speech.visible = _bark_left > 0.0


func bark(kind: int) -> void:
	# Someone who is already hunting has no need to wonder aloud.
	var is_doubt: bool = kind in [Hunch.EVENT_GLIMPSED, Hunch.EVENT_HEARD]
	if is_doubt and (guard.awareness == Hunch.AWARENESS_ALERT or _bark_left > 0.0):
		return
	if BARKS.has(kind):
		var lines: Array = BARKS[kind]
		speech.text = lines[_barks % lines.size()]
		_barks += 1
		_bark_left = BARK_TIME


func _show_awareness(awareness: int) -> void:
	_mark.text = MARKS[awareness]
	_mark.modulate = MOODS[awareness]
	_torch.light_color = MOODS[awareness].lerp(MOODS[0], 0.4)
