class_name HideAndSeek
extends Node2D
## Hide and seek against guards who never give up. They know only what they have and have not seen.

const SEEKER: PackedScene = preload("seeker.tscn")
const HIDER_START: Vector2i = Vector2i(16, 10)
const SEEKER_STARTS: Array[Vector2i] = [Vector2i(9, 10), Vector2i(8, 9)]

var seekers: Array[Seeker] = []
var is_caught: bool = false

var _seeker_count: int = 1
var _is_running: bool = false
var _seconds: float = 0.0
var _best: float = 0.0

@onready var world: HunchWorld2D = $HunchWorld2D
@onready var overlay: HunchOverlay2D = $HunchOverlay2D
@onready var board: Board = $Board
@onready var hider: Hider = $Hider
@onready var numbers: Numbers = $Numbers
@onready var _keys: Label = %Keys
@onready var _score: Label = %Score


func _ready() -> void:
	world.finish_bake()
	restart()


func _physics_process(delta: float) -> void:
	if _is_running:
		_seconds += delta
		_best = maxf(_best, _seconds)


func _process(_delta: float) -> void:
	var settings: Array[String] = [
		"on" if overlay.show_belief else "off",
		["none", "percent", "log"][numbers.style],
		["Flight", "equal split"][world.profile.motion],
		str(_seeker_count),
	]
	_keys.text = "[P] Fog: %s     [N] Numbers: %s     [M] Model: %s     [G] Guards: %s" % settings
	if _is_running:
		_score.text = "Free for %.1f s     Best %.1f s" % [_seconds, _best]
	elif is_caught:
		_score.text = "Caught after %.1f s. Click to go again." % _seconds
	else:
		_score.text = "Click a tile to run for it."


func _unhandled_input(event: InputEvent) -> void:
	var click: InputEventMouseButton = make_input_local(event) as InputEventMouseButton
	if click and click.pressed and click.button_index == MOUSE_BUTTON_LEFT:
		_run_to(to_global(click.position))
	var key: InputEventKey = event as InputEventKey
	match key.keycode if key and key.pressed and not key.echo else KEY_NONE:
		KEY_P:
			overlay.show_belief = not overlay.show_belief
		KEY_N:
			numbers.style = (numbers.style + 1) % Numbers.Style.size() as Numbers.Style
		KEY_M:
			var is_flight: bool = world.profile.motion == Hunch.MOTION_FLIGHT
			world.profile.motion = Hunch.MOTION_EQUAL_SPLIT if is_flight else Hunch.MOTION_FLIGHT
		KEY_G:
			_seeker_count = _seeker_count % SEEKER_STARTS.size() + 1
			restart()


func restart() -> void:
	for seeker: Seeker in seekers:
		seeker.free()
	seekers.clear()
	for start: Vector2i in SEEKER_STARTS.slice(0, _seeker_count):
		var seeker: Seeker = SEEKER.instantiate()
		add_child(seeker)
		seeker.global_position = board.place_of(start)
		seekers.append(seeker)
	hider.global_position = board.place_of(HIDER_START)
	hider.path.clear()
	world.call_off()
	is_caught = false
	_seconds = 0.0
	_set_running(false)


func _run_to(place: Vector2) -> void:
	if is_caught:
		restart()
		return
	hider.path = board.find_path(hider.global_position, place)
	if not _is_running and not hider.path.is_empty():
		_set_running(true)


func _set_running(is_running: bool) -> void:
	_is_running = is_running
	for seeker: Seeker in seekers:
		seeker.guard.take_over(not is_running)


func _on_caught(_guard: Node2D) -> void:
	is_caught = true
	hider.path.clear()
	_set_running(false)
