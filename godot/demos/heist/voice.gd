class_name Voice
extends Node
## Turns what Hunch says of its parent, a Watchman, into lines for the speech bubble.

var speech: Speech

var _turn: int = 0

@onready var _body: Watchman = get_parent()
@onready var _guard: HunchGuard3D = $"../HunchGuard3D"


func _ready() -> void:
	_guard.cue.connect(_on_cue)


func react(kind: int) -> void:
	# Someone who is already hunting has no need to wonder aloud.
	var is_doubt: bool = kind in [Hunch.EVENT_GLIMPSED, Hunch.EVENT_HEARD]
	if Lines.EVENTS.has(kind) and not (is_doubt and _guard.awareness == Hunch.AWARENESS_ALERT):
		var entry: Array = Lines.EVENTS[kind]
		_say_one_of(entry)


## An entry is a rank and then lines, which are used in turn.
func _say_one_of(entry: Array) -> void:
	var rank: Lines.Rank = entry[0]
	var text: String = entry[1 + _turn % (entry.size() - 1)]
	_turn += 1
	speech.say(_body, text, rank)


func _on_cue(kind: int, room: String, _place: Vector3) -> void:
	if Lines.CUES.has(kind):
		speech.say(_body, Lines.for_cue(kind, room), Lines.Rank.PLAN)
