extends "thief_bot.gd"
## Plays the heist as a careful player would, from what the screen shows. It keeps to the shadows
## and out of cones, waits for guards to pass, shuts doors, and runs or hides when it is hunted.

const View = preload("bot_view.gd")

## It weighs every place within this many metres' walk.
const HORIZON: float = 7.0

## It expects someone to keep going the same way for this many seconds.
const FORESIGHT: float = 2.5

## It likes to keep this many metres from anyone.
const BERTH: float = 2.8

## How many metres of progress it gives up to avoid a second in plain view.
const CAUTION: float = 30.0

## It hides if staying in the open is this risky.
const HIDE_ABOVE: float = 0.15

var _view: View
var _doorways: Array[Vector3] = []
var _watchers: Array[View.Watcher] = []

## The light at each place when it was last on the screen.
var _light: PackedFloat32Array = []

## How near each place is to where it has seen someone walk, from 0 to 1. It waits elsewhere.
var _traffic: PackedFloat32Array = []

## For how many more seconds it behaves as if it were being chased.
var _panic: float = 0.0

## For how long it has got no nearer its goal, which makes it bolder.
var _waited: float = 0.0
var _least_cost: float = INF

## The places before wardrobes, and whether it means to hide at the one that it is making for.
var _refuges: Dictionary = {}
var _means_to_hide: bool = false


func _init(test: Case, game: Heist) -> void:
	super(test, game)
	_view = View.new(game)
	for door: Door in game.get_node("Level/Doors").get_children():
		_doorways.append(door.position + Vector3.DOWN * door.size.y / 2.0)


func _decide() -> void:
	_look()
	var here: int = _floor.nearest(_thief.position)
	if _thief.is_hidden():
		if _risk(here, 0.5) + _risk(here, 2.0) + _unease(here) < HIDE_ABOVE * 0.7:
			_test.press(KEY_E)
		return
	if _goal != _next_goal() or fmod(seconds, 4.0) == 0.0:
		if _goal != _next_goal():
			_least_cost = INF
		_goal = _next_goal()
		_costs = _floor.costs_to(_goal, _tolls())
	_waited = 0.0 if _costs[here] < _least_cost - 1.0 else _waited + BEAT
	_least_cost = _costs[here] if _waited == 0.0 else _least_cost
	_pace = "run" if _panic > 0.0 else "sneak" if _should_sneak() else ""
	_plan(here)
	if _wants_to(_thief.prompt()):
		_test.press(KEY_E)


func _look() -> void:
	_watchers = _view.look(BEAT)
	if _light.is_empty():
		_light.resize(_floor.places.size())
		for locker: Locker in _game.get_node("Level/Lockers").get_children():
			_refuges[_floor.nearest(locker.position)] = true
		for place: Vector3 in _floor.places:
			_traffic.append(0.6 if _is_near_door(place) else 0.0)
	if fmod(seconds, 2.0) == 0.0:
		for place: int in _light.size():
			if _view.shows(_floor.places[place]):
				_light[place] = _view.light_at(_floor.places[place])
	_panic -= BEAT
	for watcher: View.Watcher in _watchers:
		if watcher.velocity:
			var trodden: int = _floor.nearest(watcher.position)
			for place: int in _floor.steps[trodden]:
				_traffic[place] = 1.0
		var is_after_it: bool = (
			watcher.awareness == Hunch.AWARENESS_ALERT
			and _view.phase() == Hunch.PHASE_COMBAT
			and watcher.position.distance_to(_thief.position) < 10.0
			and _view.is_in_line(watcher.position, _thief.position)
		)
		_panic = 2.0 if is_after_it else _panic


func _wants_to(prompt: String) -> bool:
	match prompt:
		"Open the door":
			return _is_going_through(_thief.within_reach())
		"Shut the door":
			return not _is_going_through(_thief.within_reach()) and _nearest_guard() > 3.0
		"Hide":
			return _means_to_hide
		"Knock out":
			return true
	return prompt.begins_with("Steal")


func _is_going_through(door: Node3D) -> bool:
	var side: float = door.to_local(_thief.position).z
	for corner: Vector3 in _path.slice(0, 3):
		var offset: Vector3 = door.to_local(corner)
		if offset.z * signf(side) < 0.3 and absf(offset.x) < 1.5:
			return true
	return false


## It takes the crown that is deepest in the house first, before any theft has been noticed.
func _next_goal() -> Vector3:
	for index: int in range(_game.treasures.size() - 1, -1, -1):
		if _game.treasures[index].enabled:
			return _game.treasures[index].position
	return _game.gate.position


func _tolls() -> PackedFloat32Array:
	var tolls: PackedFloat32Array = super()
	for place: int in tolls.size():
		tolls[place] += 2.5 * _light[place]
	return tolls


## Chooses the nearby place that best trades progress against the risk of going there and staying.
func _plan(here: int) -> void:
	var speed: float = Thief.RUN if _panic > 0.0 else Thief.SNEAK
	var caution: float = CAUTION / (1.0 + _waited / 30.0)
	var walked: Dictionary = {here: 0.0}
	var spent: Dictionary = {here: 0.0}
	var from: Dictionary = {}
	var risks: Dictionary = {}
	var queue: Array[int] = [here]
	while queue:
		var place: int = queue.pop_front()
		for next: int in _floor.steps[place]:
			var stride: float = _floor.places[place].distance_to(_floor.places[next])
			var length: float = walked[place] + stride
			if length > HORIZON:
				continue
			if not risks.has(next):
				risks[next] = _risk(next, length / speed) * caution / speed
			var cost: float = spent[place] + stride * (0.3 + _light[next] + risks[next])
			if cost < spent.get(next, INF) - 0.05:
				spent[next] = cost
				walked[next] = length
				from[next] = place
				queue.append(next)
	var is_sought: bool = _watchers.any(
		func(watcher: View.Watcher) -> bool: return watcher.awareness > 0
	)
	var best: int = here
	var least: float = INF
	for place: int in spent:
		var score: float = spent[place] + _costs[place] * (0.4 if _panic > 0.0 else 1.0)
		if score >= least:
			continue
		var arrival: float = walked[place] / speed
		var stay: float = _risk(place, arrival + 0.5) + _risk(place, arrival + 2.0) + _unease(place)
		# Guards who are searching look in wardrobes, and those on their rounds do not.
		var hides: bool = place in _refuges and stay > HIDE_ABOVE and not is_sought
		score += caution * (HIDE_ABOVE if hides else stay)
		if score < least:
			best = place
			least = score
			_means_to_hide = hides
	_path.clear()
	while best != here:
		_path.push_front(_floor.places[best])
		best = from[best]
	if _path.is_empty() or not _is_clear_to(_path[0]):
		_path.push_front(_floor.places[here])


## How bad it would be to be at a place after a delay, where 1 is being in plain view.
func _risk(place: int, delay: float) -> float:
	var spot: Vector3 = _floor.places[place]
	var risk: float = 0.0
	for watcher: View.Watcher in _watchers:
		var gap: float = watcher.position.distance_to(spot)
		if gap > 14.0 or absf(watcher.position.y - spot.y) > 2.5:
			continue
		if _panic > 0.0 and watcher.awareness == Hunch.AWARENESS_ALERT:
			var is_in_line: bool = _view.is_in_line(watcher.position, spot)
			var lead: float = gap - 3.0 * minf(delay, 1.0) + (0.0 if is_in_line else 2.5)
			risk += 3.0 * clampf(1.0 - lead / 3.5, 0.0, 1.5) ** 2
			risk += 0.4 if is_in_line and watcher.is_armed else 0.0
			continue
		var ahead: float = minf(delay, FORESIGHT)
		var feet: Vector3 = watcher.position + watcher.velocity * ahead
		var sight: float = _exposure(watcher, spot - feet, _light[place])
		# The further ahead it looks, the less sure it is of where he will be.
		var room: float = BERTH + 0.6 * ahead + 0.7 * watcher.awareness
		var track: Vector3 = Geometry3D.get_closest_point_to_segment(spot, watcher.position, feet)
		var miss: float = (track.distance_to(spot) + feet.distance_to(spot)) / 2.0
		var touch: float = 0.0 if watcher.is_camera else 3.0 * maxf(1.0 - miss / room, 0.0) ** 1.5
		if sight + touch < 0.02:
			continue
		if _view.is_in_line(feet, spot) or _view.is_in_line(watcher.position, spot):
			risk += sight + touch
		elif _is_near_door(watcher.position) or _is_near_door(feet):
			risk += 0.3 * sight + 0.7 * touch
	return risk


## The risk of lingering in the light or on a beaten track while someone is about, whichever way he
## is heading now.
func _unease(place: int) -> float:
	var nearness: float = 0.0
	for watcher: View.Watcher in _watchers:
		var offset: Vector3 = _floor.places[place] - watcher.position
		if not watcher.is_camera and absf(offset.y) < 2.0:
			var is_coming: bool = watcher.facing.dot(offset) > 0.0
			nearness += clampf(1.0 - offset.length() / (11.0 if is_coming else 5.0), 0.0, 1.0)
	return nearness * (0.6 * _traffic[place] + _light[place])


## How plainly a watcher would see someone at an offset, if nothing were in the way.
func _exposure(watcher: View.Watcher, offset: Vector3, light: float) -> float:
	var distance: float = offset.length()
	var angle: float = rad_to_deg(watcher.facing.angle_to(offset.slide(Vector3.UP)))
	if watcher.is_camera:
		return light * (1.0 if angle < 35.0 else 0.15) if distance < 9.0 else 0.0
	var torch: float = clampf(1.0 - distance / 5.5, 0.0, 1.0) * clampf(2.0 - angle / 35.0, 0.0, 1.0)
	var glow: float = minf(light + torch * float(watcher.has_torch), 1.0)
	var reach: float = (0.15 + 0.85 * sqrt(glow)) * (15.0 if angle < 60.0 else 7.0)
	# He may turn round, so even the floor behind him is not quite safe.
	var view: float = 1.0 if angle < 100.0 else 0.2
	var sight: float = glow * view * clampf(1.0 + (reach - distance) / 1.5, 0.0, 1.0)
	return sight * (1.0 + 0.5 * watcher.awareness)


## Whether someone at a place could be through a door in a moment.
func _is_near_door(feet: Vector3) -> bool:
	for door: Vector3 in _doorways:
		if door.distance_to(feet) < 2.8:
			return true
	return false


func _should_sneak() -> bool:
	for watcher: View.Watcher in _watchers:
		var is_in_line: bool = _view.is_in_line(watcher.position, _thief.position)
		if watcher.position.distance_to(_thief.position) < (14.0 if is_in_line else 6.0):
			return true
	return false


func _nearest_guard() -> float:
	var least: float = INF
	for watcher: View.Watcher in _watchers:
		least = minf(least, watcher.position.distance_to(_thief.position))
	return least


func _is_clear_to(corner: Vector3) -> bool:
	var stride: Vector3 = (corner - _thief.position).slide(Vector3.UP)
	var hit: KinematicCollision3D = KinematicCollision3D.new()
	var start: Transform3D = _thief.global_transform.translated(Vector3.UP * 0.3)
	if not _thief.test_move(start, stride, hit):
		return true
	return (
		hit.get_normal().dot(stride.normalized()) > -0.9 or hit.get_collider().get_parent() is Door
	)
