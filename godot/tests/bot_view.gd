extends RefCounted
## What the heist's screen shows. The careful bot learns of guards and light only through this.

## The shape of the game's window, which a headless run does not have.
const ASPECT: float = 16.0 / 9.0


## Someone on the screen, or the security camera.
class Watcher:
	var position: Vector3
	## From where he was at the last look.
	var velocity: Vector3
	## From his cone, which also gives his awareness by its colour.
	var facing: Vector3
	var awareness: int
	var is_camera: bool
	var is_armed: bool
	var has_torch: bool


var _game: Heist
var _last_places: Dictionary = {}


func _init(game: Heist) -> void:
	_game = game


## Whether a place is within the camera's frame, and on the storey that is shown.
func shows(place: Vector3) -> bool:
	var camera: Camera3D = _game.get_viewport().get_camera_3d()
	var seen: Vector3 = camera.to_local(place)
	var half_height: float = -seen.z * tan(deg_to_rad(camera.fov) / 2.0)
	if absf(seen.y) > half_height or absf(seen.x) > half_height * ASPECT:
		return false
	if _game.thief.position.y > House.STOREY * 0.6:
		return place.y > 1.0
	return place.y < House.STOREY - 0.2


## Everyone who is shown and on his feet. `seconds` have passed since the last look.
func look(seconds: float) -> Array[Watcher]:
	var watchers: Array[Watcher] = []
	var places: Dictionary = {}
	for person: Watchman in _game.household:
		if shows(person.position) and not person.is_down():
			var watcher: Watcher = Watcher.new()
			places[person] = person.position
			watcher.position = person.position
			watcher.velocity = (
				(person.position - _last_places.get(person, person.position)) / seconds
			)
			watcher.facing = person.guard.facing.slide(Vector3.UP).normalized()
			watcher.awareness = person.guard.awareness
			watcher.is_armed = person.has_node("Crossbow")
			watcher.has_torch = person.get_node("Gaze/Beam").visible
			watchers.append(watcher)
	_last_places = places
	var eye: HunchCamera3D = _game.get_node("Level/Eye")
	if shows(eye.position.slide(Vector3.UP)):
		var watcher: Watcher = Watcher.new()
		watcher.position = eye.position.slide(Vector3.UP)
		watcher.facing = -eye.basis.z.slide(Vector3.UP).normalized()
		watcher.is_camera = true
		watchers.append(watcher)
	return watchers


## How lit the floor is at a place that is shown.
func light_at(place: Vector3) -> float:
	return _game.world.get_light_at(place)


## Whether no wall, shut door or tall furniture stands between someone and a crouching thief.
func is_in_line(feet: Vector3, place: Vector3) -> bool:
	var ray: PhysicsRayQueryParameters3D = PhysicsRayQueryParameters3D.create(
		feet + Vector3.UP * 1.6, place + Vector3.UP * 0.7, Kit.WALLS
	)
	return _game.get_world_3d().direct_space_state.intersect_ray(ray).is_empty()


## The alarm's phase, as the HUD words it.
func phase() -> int:
	return Hud.ALARMS.find(_game.hud.alarm.text.get_slice("  ", 0))
