extends RefCounted
## Plays the heist by the keys that a player has. By itself it is the careless bot, which runs by
## the shortest way to each crown and then to the gate.

const Case = preload("case.gd")
const Floor = preload("bot_floor.gd")

## A bot decides this often, which is about a player's reaction time.
const BEAT: float = 0.25

## A game that lasts longer than this is lost.
const TIME_LIMIT: float = 600.0

## The house is the same in every game.
static var _known_floor: Floor

var seconds: float = 0.0

var _test: Case
var _game: Heist
var _thief: Thief
var _floor: Floor
var _goal: Vector3 = Vector3.INF

## The cost from each place to the goal.
var _costs: PackedFloat32Array

## The corners that it means to walk to, and the key that it holds meanwhile.
var _path: Array[Vector3] = []
var _pace: String = "run"


func _init(test: Case, game: Heist) -> void:
	_test = test
	_game = game
	_thief = game.thief


## Plays until the game ends or the time is up. It never saves or loads.
func rob(time_limit: float = TIME_LIMIT) -> void:
	# The physics server knows of the house only after a frame.
	await _test.play(0.05)
	if not _known_floor:
		_known_floor = Floor.new(_game)
	_floor = _known_floor
	while _game.outcome == Heist.Outcome.PLAYING and seconds < time_limit:
		_decide()
		for frame: int in roundi(BEAT * 60.0):
			_walk()
			await _test.get_tree().physics_frame
		seconds += BEAT
	_path.clear()
	_pace = ""
	_walk()


func _decide() -> void:
	var prompt: String = _thief.prompt()
	if prompt.begins_with("Steal") or prompt == "Open the door":
		_test.press(KEY_E)
	if _goal != _next_goal():
		_goal = _next_goal()
		_costs = _floor.costs_to(_goal, _tolls())
	var place: int = _floor.nearest(_thief.position)
	_path.clear()
	for stride: int in 3:
		for next: int in _floor.steps[place]:
			place = next if _costs[next] < _costs[place] else place
		_path.append(_floor.places[place])


## The first crown that is left, or else the gate.
func _next_goal() -> Vector3:
	for treasure: Treasure in _game.treasures:
		if treasure.enabled:
			return treasure.position
	return _game.gate.position


## What a metre costs at each place.
func _tolls() -> PackedFloat32Array:
	var tolls: PackedFloat32Array = []
	tolls.resize(_floor.places.size())
	tolls.fill(1.0)
	return tolls


func _walk() -> void:
	while _path and (_path[0] - _thief.position).slide(Vector3.UP).length() < 0.25:
		_path.pop_front()
	var ahead: Vector3 = _path[0] - _thief.position if _path else Vector3.ZERO
	var way: Vector2 = Vector2(ahead.x, ahead.z).normalized()
	var keys: Dictionary = {"left": -way.x, "right": way.x, "up": -way.y, "down": way.y}
	keys.merge({"sneak": float(_pace == "sneak"), "run": float(_pace == "run")})
	for action: String in keys:
		if keys[action] > 0.0:
			Input.action_press(action, keys[action])
		else:
			Input.action_release(action)
