class_name Heist
extends Node3D
## Steal three treasures, and get back to the garden gate without being caught.

enum Outcome { PLAYING, WON, CAUGHT, SHOT }

const SAVE_PATH: String = "user://heist.save"
const CAMERA_OFFSET: Vector3 = Vector3(0.0, 17.0, 9.0)
const GATE_RADIUS: float = 1.5

## What a saved game holds of each node in the group "saved", where the node has it.
const SAVED: Array[String] = [
	"transform",
	"velocity",
	"head_yaw",
	"state",
	"enabled",
	"stance",
	"bottles",
	"aim",
	"has_key",
	"wears_livery"
]

## Chooses where on their rounds the household start. With 0, each game differs.
@export var start_seed: int = 0

var outcome: Outcome = Outcome.PLAYING
var household: Array[Watchman] = []
var light_on_thief: float = 0.0
var treasures: Array[Treasure] = []

@onready var world: HunchWorld3D = $HunchWorld3D
@onready var thief: Thief = $Level/Thief
@onready var gate: Node3D = $Level/Gate
@onready var hud: Hud = $Hud
@onready var speech: Speech = $Hud/Speech
@onready var _house: House = $Level/House
@onready var _overlay: HunchOverlay3D = $HunchOverlay3D
@onready var _camera: Camera3D = $Camera3D


func _ready() -> void:
	treasures.assign($Level/Treasures.get_children())
	household.assign($Level/Household.get_children())
	var random: RandomNumberGenerator = RandomNumberGenerator.new()
	if start_seed:
		random.seed = start_seed
	for person: Watchman in household:
		person.start_at(random.randi())
		person.voice.speech = speech
		person.voice.world = world
	var ring: TorusMesh = TorusMesh.new()
	ring.outer_radius = GATE_RADIUS - 0.5
	ring.inner_radius = ring.outer_radius - 0.06
	Kit.put(gate, ring, Vector3.ZERO, Color("2fa38a"), 1.0)
	world.finish_bake()
	_camera.position = thief.position + CAMERA_OFFSET
	_camera.look_at(thief.position)
	_set_outcome(Outcome.PLAYING)


func _physics_process(_delta: float) -> void:
	var is_home: bool = thief.global_position.distance_to(gate.global_position) < GATE_RADIUS
	if outcome == Outcome.PLAYING and is_home and count_loot() == treasures.size():
		_set_outcome(Outcome.WON)


func _process(delta: float) -> void:
	var focus: Vector3 = thief.position.clamp(Vector3(9.0, 0.0, 6.0), Vector3(21.0, 9.0, 14.0))
	_camera.position = _camera.position.lerp(focus + CAMERA_OFFSET, 1.0 - exp(-5.0 * delta))
	# The upper floor is lifted off while the thief is below it.
	var is_upstairs: bool = thief.position.y > House.STOREY * 0.6
	_house.floors[1].visible = is_upstairs
	for thing: Node3D in get_tree().get_nodes_in_group("by_floor"):
		thing.visible = is_upstairs or thing.global_position.y < House.STOREY - 0.2
	# A meter shows through floors.
	for meter: Node3D in get_tree().get_nodes_in_group("meters"):
		meter.visible = absf(meter.global_position.y - thief.position.y) < House.STOREY * 0.8
	# Cones show how far the thief would be seen, so they shrink as he steps into shadow.
	light_on_thief = world.get_light_at(thief.global_position)
	for cone: HunchSightCone3D in get_tree().get_nodes_in_group("cones"):
		cone.light = move_toward(cone.light, light_on_thief, 3.0 * delta)
	_overlay.position.y = House.STOREY if is_upstairs else 0.0
	hud.show_game(self)


func _unhandled_key_input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo():
		return
	match (event as InputEventKey).keycode:
		KEY_P:
			_overlay.show_belief = not _overlay.show_belief
			_overlay.show_routes = _overlay.show_belief
			_overlay.show_noises = _overlay.show_belief
			_overlay.show_rooms = _overlay.show_belief
		KEY_R:
			get_tree().reload_current_scene()
		KEY_F5 when outcome == Outcome.PLAYING:
			FileAccess.open(SAVE_PATH, FileAccess.WRITE).store_var(save_game())
		KEY_F9 when FileAccess.file_exists(SAVE_PATH):
			var saved: Variant = FileAccess.open(SAVE_PATH, FileAccess.READ).get_var()
			if saved is Dictionary:
				var game: Dictionary = saved
				load_game(game)


func count_loot() -> int:
	return treasures.filter(func(treasure: Treasure) -> bool: return not treasure.enabled).size()


func save_game() -> Dictionary:
	var properties: Dictionary = {}
	for node: Node in get_tree().get_nodes_in_group("saved"):
		for property: String in SAVED:
			if property in node:
				properties["%s:%s" % [get_path_to(node), property]] = node.get(property)
	return {"properties": properties, "guards": world.save_state()}


func load_game(saved: Dictionary) -> void:
	var guards: PackedByteArray = saved.get("guards", PackedByteArray())
	if world.restore_state(guards) != OK:
		return
	var properties: Dictionary = saved["properties"]
	for path: String in properties:
		get_node(path.get_slice(":", 0)).set(path.get_slice(":", 1), properties[path])
	speech.hush()
	_set_outcome(Outcome.PLAYING)


func _set_outcome(result: Outcome) -> void:
	outcome = result
	get_tree().paused = result != Outcome.PLAYING


func _on_guard_event(guard: Node3D, kind: int, _cause: int, _place: Vector3) -> void:
	var watchman: Watchman = guard.get_parent() as Watchman
	if watchman:
		watchman.voice.react(kind)
	if kind == Hunch.EVENT_CAUGHT:
		speech.say_last(watchman, "Got you!")
		_set_outcome(Outcome.CAUGHT)


func _on_crossbow_hit() -> void:
	_set_outcome(Outcome.SHOT)
