class_name Voice
extends Node
## Turns what Hunch says of its parent, a Watchman, into lines for the speech bubble.

var speech: Speech
var world: HunchWorld3D

var _turn: int = 0

@onready var _body: Watchman = get_parent()
@onready var _guard: HunchGuard3D = $"../HunchGuard3D"


func _ready() -> void:
	_guard.cue.connect(_on_cue)
	_guard.found_clue.connect(_on_clue)
	_guard.chore_started.connect(_on_chore)
	_guard.reported.connect(_on_report)


func react(kind: int) -> void:
	if kind == Hunch.EVENT_GAVE_UP:
		speech.withdraw(_body)
	# Someone who is already hunting has no need to wonder aloud.
	var is_doubt: bool = kind in [Hunch.EVENT_GLIMPSED, Hunch.EVENT_HEARD]
	var events: Dictionary = Lines.SERVANT_EVENTS if _body.is_servant() else Lines.EVENTS
	if events.has(kind) and not (is_doubt and _guard.awareness == Hunch.AWARENESS_ALERT):
		var entry: Array = events[kind]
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


func _on_clue(kind: int, subject: Node3D, place: Vector3) -> void:
	if _guard.sees_target:
		return
	var prize: Treasure = subject as Treasure
	var rank: Lines.Rank = Lines.CLUES[kind][0]
	var line: String = Lines.CLUES[kind][1]
	speech.say(
		_body, Lines.fill(line, prize.label if prize else world.get_room_name_at(place)), rank
	)


func _on_chore(chore: int, _subject: Node3D) -> void:
	if Lines.CHORES.has(chore):
		var line: String = Lines.CHORES[chore]
		speech.say(_body, line, Lines.Rank.PLAN)


func _on_report(place: Vector3) -> void:
	speech.say(_body, Lines.fill(Lines.REPORT, world.get_room_name_at(place)), Lines.Rank.CRY)
