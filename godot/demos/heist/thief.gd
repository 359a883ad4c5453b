class_name Thief
extends CharacterBody3D
## The player, who can sneak, run, hide, throw, and use whatever is in the group "usable".

## In metres a second.
const SNEAK: float = 1.6
const WALK: float = 2.4
const RUN: float = 4.4

const ARM: float = 1.6
const THROW_RANGE: float = 12.0
const KEYS: Dictionary = {
	"left": [KEY_A, KEY_LEFT],
	"right": [KEY_D, KEY_RIGHT],
	"up": [KEY_W, KEY_UP],
	"down": [KEY_S, KEY_DOWN],
	"run": [KEY_SHIFT],
	"sneak": [KEY_C, KEY_CTRL],
	"use": [KEY_E, KEY_SPACE],
}

var bottles: int = 3
var has_key: bool = false
var wears_livery: bool = false:
	set(wears):
		wears_livery = wears
		_figure.look = Figure.Look.SERVANT if wears else Figure.Look.THIEF

@onready var target: HunchTarget3D = $HunchTarget3D
@onready var _figure: Figure = $Figure


func _init() -> void:
	for action: String in KEYS:
		if InputMap.has_action(action):
			continue
		InputMap.add_action(action, 0.0)
		for code: Key in KEYS[action]:
			var key: InputEventKey = InputEventKey.new()
			key.physical_keycode = code
			InputMap.action_add_event(action, key)


## A ring at his feet shows through walls, so that the player never loses him.
func _ready() -> void:
	var ring: TorusMesh = TorusMesh.new()
	ring.inner_radius = 0.42
	ring.outer_radius = 0.47
	var paint: StandardMaterial3D = StandardMaterial3D.new()
	paint.albedo_color = Color(Figure.COATS[Figure.Look.THIEF].lightened(0.3), 0.7)
	paint.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	paint.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	paint.no_depth_test = true
	Kit.put(self, ring, Vector3.ZERO, Color.WHITE, 1.0).material_override = paint


func _physics_process(delta: float) -> void:
	_figure.visible = not is_hidden()
	collision_layer = 0 if is_hidden() else Kit.PEOPLE
	if is_hidden():
		return
	var is_sneaking: bool = Input.is_action_pressed("sneak")
	var speed: float = SNEAK if is_sneaking else RUN if Input.is_action_pressed("run") else WALK
	var wish: Vector2 = Input.get_vector("left", "right", "up", "down") * speed
	target.stance = Hunch.STANCE_CROUCHING if is_sneaking else Hunch.STANCE_STANDING
	# No servant creeps or runs.
	target.suspicion = 0.0 if wears_livery and speed == WALK else 1.0
	velocity = Vector3(wish.x, velocity.y, wish.y) + get_gravity() * delta
	move_and_slide()
	if wish:
		rotation.y = rotate_toward(rotation.y, atan2(-wish.x, -wish.y), 12.0 * delta)
	_figure.scale.y = move_toward(_figure.scale.y, 0.6 if is_sneaking else 1.0, 4.0 * delta)


func _unhandled_input(event: InputEvent) -> void:
	var click: InputEventMouseButton = event as InputEventMouseButton
	if event.is_action_pressed("use"):
		if is_hidden():
			target.stance = Hunch.STANCE_STANDING
		elif within_reach():
			within_reach().call("use", self)
	elif click and click.pressed and click.button_index == MOUSE_BUTTON_LEFT:
		var camera: Camera3D = get_viewport().get_camera_3d()
		var place: Variant = Plane(Vector3.UP, global_position).intersects_ray(
			camera.project_ray_origin(click.position), camera.project_ray_normal(click.position)
		)
		if place is Vector3:
			var aim: Vector3 = place
			throw_at(aim)


func is_hidden() -> bool:
	return target.stance == Hunch.STANCE_HIDDEN


func is_trespassing() -> bool:
	for area: HunchArea3D in get_tree().get_nodes_in_group("out_of_bounds"):
		if AABB(-area.size / 2.0, area.size).has_point(area.to_local(global_position + Vector3.UP)):
			return true
	return false


## What the use key would do.
func prompt() -> String:
	if is_hidden():
		return "Come out"
	return within_reach().call("prompt") if within_reach() else ""


func throw_at(place: Vector3) -> void:
	if bottles == 0 or is_hidden():
		return
	bottles -= 1
	var bottle: Bottle = Bottle.new()
	get_parent().add_child(bottle)
	bottle.throw(
		global_position + Vector3.UP * 1.3, global_position.move_toward(place, THROW_RANGE)
	)


func within_reach() -> Node3D:
	var nearest: Node3D = null
	var least: float = ARM
	for thing: Node3D in get_tree().get_nodes_in_group("usable"):
		var offset: Vector3 = thing.global_position - global_position
		var distance: float = offset.slide(Vector3.UP).length()
		var is_near: bool = distance < least and absf(offset.y - 0.8) < 1.3
		if is_near and thing.call("prompt") and (thing is Door or _is_clear_to(thing)):
			nearest = thing
			least = distance
	return nearest


func _is_clear_to(thing: Node3D) -> bool:
	var from: Vector3 = global_position + Vector3.UP * 1.4
	var to: Vector3 = Vector3(thing.global_position.x, from.y, thing.global_position.z)
	var ray: PhysicsRayQueryParameters3D = PhysicsRayQueryParameters3D.create(from, to, Kit.WALLS)
	return get_world_3d().direct_space_state.intersect_ray(ray).is_empty()
