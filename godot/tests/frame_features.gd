extends Node
## The twin of benches/speed/calls/features.rs, which describes the files.

const FrameSource = preload("frame_source.gd")
const FOLDER: String = "res://.godot/"
const TICK: float = 1.0 / 60
const EAST: Vector3 = Vector3.RIGHT
const BOX: Vector3 = Vector3(2, 4, 2)
## Godot draws the overlay itself, casts rays only as part of a frame, and bakes an array of cells
## only in one call.
const LACKING: Array[String] = [
	"Read the overlay's lines",
	"Take and answer 16 rays",
	"Bake with the game's rays",
	"Bake in slices",
]

var _level_file: PackedByteArray = FileAccess.get_file_as_bytes(FOLDER + "frame.hunchlevel")
var _save: PackedByteArray = FileAccess.get_file_as_bytes(FOLDER + "frame.hunchsave")
var _source: FrameSource
var _level: HunchLevel = HunchLevel.new()
## The level on which the batch is to end, if that is not `_level`.
var _other_level: HunchLevel
var _world: HunchWorld
## Only a world's node casts rays. This one has no members, and its guards come from a save.
var _caster: HunchWorld3D = HunchWorld3D.new()
var _squad: int
var _target: int
var _guards: PackedInt64Array = []
var _nodes: PackedInt32Array = []
var _places: PackedVector3Array = []


## Prints the least milliseconds of a call in each batch. `check` is that of a test.
func time(check: Callable) -> void:
	_open()
	var table: Dictionary = _frames().merged(_fixtures()).merged(_commands()).merged(_queries())
	table.merge(_files())
	if not _source.is_grid():
		table["Bake in slices"] = func(_i: int) -> void: _other_level = _source.bake_in_slices()
	for line: String in FileAccess.get_file_as_string(FOLDER + "frame.batches").split("\n", false):
		var batch: PackedStringArray = line.split("|")
		if table.has(batch[0]):
			var least: float = _least(table[batch[0]], int(batch[1]), int(batch[2]))
			print("TIME|%.9f|%s|3D" % [least, batch[0]])
			if batch[0] == "Bake in slices":
				print("TIME|%f|The longest of a bake's slices|3D" % _source.longest)
			check.call(_hash(batch[0]) == int(batch[3]), batch[0] + " differs from C's")
		else:
			check.call(batch[0] in LACKING, "the table lacks " + batch[0])


func _open() -> void:
	_level.data = _level_file
	_world = HunchWorld.create(_level)
	_world.restore(_save)
	_squad = _world.find_id("squad")
	_target = _world.find_id("target")
	for i: int in 32:
		_guards.append(_world.find_id("guard %d" % i))
	var positions: PackedVector3Array = _level.get_positions()
	for i: int in 64:
		_nodes.append(floori(i * positions.size() / 64.0))
		_places.append(positions[_nodes[i]])
	_source = FrameSource.new(FOLDER + "frame.source", self, _level, _nodes)
	_caster.level = _level
	_caster.physics_rays = true
	add_child(_caster)


## Ends a batch.
func _hash(feature: String) -> int:
	if feature == "Step with the game's rays":
		return _caster.get_hunch_world().get_state_hash()
	if not _other_level:
		return _world.get_state_hash()
	_world.set_level(_other_level)
	_other_level = null
	var state_hash: int = _world.get_state_hash()
	_world.set_level(_level)
	return state_hash


func _least(work: Callable, tries: int, calls: int) -> float:
	_world.record(0)
	_world.restore(_save)
	var times: Array[int] = []
	for attempt: int in tries:
		var began: int = Time.get_ticks_usec()
		for i: int in range(attempt * calls, (attempt + 1) * calls):
			work.call(i)
		times.append(Time.get_ticks_usec() - began)
	return times.min() / (1000.0 * calls)


func _frames() -> Dictionary:
	return {
		"Give a guard's pose":
		func(i: int) -> void: _world.set_guard_pose(_guards[i % 32], _places[i % 64], EAST),
		"Give a target's pose":
		func(i: int) -> void: _world.set_target_pose(_target, _places[i % 64]),
		"Step": func(_i: int) -> void: _world.step(TICK),
		"Step with the game's rays": _step_with_rays,
		"Step through teleporters": _step_through_teleporters,
		"Read an order or a chore": func(i: int) -> void: _world.get_order(_guards[i % 32]),
		"Read a posture": func(i: int) -> void: _world.get_posture(_guards[i % 32], EAST, 0, TICK),
		"Read a route": func(i: int) -> void: _world.get_route(_guards[i % 32]),
		"Read the events and cues": func(_i: int) -> void: _world.get_events(),
	}


func _fixtures() -> Dictionary:
	var door: int = _world.find_id("door")
	var blocker: int = _world.find_id("blocker")
	var light: int = _world.find_id("light")
	var lamp: int = _world.find_id("lamp")
	var screen: int = _world.find_id("screen")
	return {
		"Open or shut a door": func(i: int) -> void: _world.set_door(door, i % 2),
		"Change a door's keys": func(i: int) -> void: _world.set_door_keys(door, i % 2),
		"Watch a door for clues":
		func(i: int) -> void: _world.set_fixture_watched(door, i % 2 == 1),
		"Add and remove a door":
		func(i: int) -> void:
			_world.remove_fixture(_world.add_door(_places[i % 64], BOX, 0, Hunch.DOOR_CLOSED)),
		"Move a blocker":
		func(i: int) -> void: _world.move_fixture(blocker, _places[i % 64], BOX, 0),
		"Dim a light": func(i: int) -> void: _world.set_light(light, 0.25 + i % 2 * 0.5),
		"Add and remove a lamp":
		func(i: int) -> void: _world.remove_fixture(_world.add_lamp(_places[i % 64])),
		"Move a lamp": func(i: int) -> void: _world.set_lamp_pose(lamp, _places[i % 64]),
		"Dim a lamp": func(i: int) -> void: _world.set_lamp_def(lamp, 10, 0.25 + i % 2 * 0.5),
		"Move a screen": func(i: int) -> void: _world.move_fixture(screen, _places[i % 64], BOX, 0),
		"Thin a screen": func(i: int) -> void: _world.set_screen_def(screen, 0.25 + i % 2 * 0.5),
		"Add and remove an area":
		func(i: int) -> void:
			_world.remove_fixture(_world.add_area(_places[i % 64], BOX, 0, Hunch.AREA_TRESPASS)),
		"Add and remove a hiding spot":
		func(i: int) -> void: _world.remove_fixture(_world.add_hiding_spot(_places[i % 64])),
		"Add and remove evidence":
		func(i: int) -> void: _world.remove_fixture(_world.add_evidence(_places[i % 64])),
		"Add and remove a prize":
		func(i: int) -> void:
			_world.remove_fixture(_world.add_marker(_places[i % 64], Hunch.MARKER_PRIZE, "gem")),
	}


func _commands() -> Dictionary:
	var stops: PackedVector3Array = _places.slice(0, 8)
	var keyholder: HunchGuardProfile = HunchGuardProfile.new()
	keyholder.keys = 1
	return {
		"Make a noise": func(i: int) -> void: _world.make_noise(_places[i % 64], 15),
		"Report a sighting":
		func(i: int) -> void: _world.report_sighting(_squad, _target, _places[i % 64]),
		"Report a sound":
		func(i: int) -> void: _world.report_heard(_squad, _places[i % 64], 5, 0.5),
		"Report 64 nodes empty": func(_i: int) -> void: _world.report_empty(_squad, _nodes, 0.5),
		"Report a view empty": func(i: int) -> void: _world.report_view_empty(_guards[i % 32], 0.5),
		"Raise an alarm and call it off":
		func(i: int) -> void:
			_world.raise_alarm(_squad, _places[i % 64])
			_world.call_off(_squad),
		"Add and remove a guard":
		func(i: int) -> void: _world.remove_guard(_world.add_guard(_squad, _places[i % 64], EAST)),
		"Add and remove a target": func(_i: int) -> void: _world.remove_target(_world.add_target()),
		"Add and remove a squad": func(_i: int) -> void: _world.remove_squad(_world.add_squad()),
		"Give a guard a def with keys":
		func(i: int) -> void: _world.set_guard_def(_guards[i % 32], keyholder),
		"Send a guard":
		func(i: int) -> void: _world.send_guard(_guards[i % 32], _places[i % 64], true),
		"Drive and release a guard":
		func(i: int) -> void:
			_world.drive_guard(_guards[i % 32])
			_world.release_guard(_guards[i % 32]),
		"Stun a guard": func(i: int) -> void: _world.stun(_guards[i % 32], 5),
		"Give a patrol of 8 stops":
		func(i: int) -> void: _world.set_guard_patrol(_guards[i % 32], stops),
	}


func _queries() -> Dictionary:
	return {
		"Find the nearest node": func(i: int) -> void: _level.get_nearest_node(_places[i % 64]),
		"Read the light at a place": func(i: int) -> void: _world.get_light_at(_places[i % 64]),
		"Name the room at a place":
		func(_i: int) -> void: _world.get_room_name(_world.get_room_at(_places[0])),
		"Find an id by name": func(_i: int) -> void: _world.find_id("door"),
		"Read the phase": func(_i: int) -> void: _world.get_phase(_squad),
		"Read the habits": func(_i: int) -> void: _world.get_habits(_squad, _target),
		"Read what a node sees": func(i: int) -> void: _level.get_visible_nodes(_nodes[i % 64]),
		"Read a sight cone":
		func(i: int) -> void:
			_world.get_sight_cone(_guards[i % 32], Hunch.STANCE_CROUCHING, _target),
		"Read a belief": func(_i: int) -> void: _world.get_belief(_squad, _target),
		"Read the belief by room": func(_i: int) -> void: _world.get_room_belief(_squad, _target),
		"Read the belief in one room":
		func(_i: int) -> void: _world.get_belief_in_room(_squad, "vault", _target),
		"Read every node's position": func(_i: int) -> void: _level.get_positions(),
	}


func _files() -> Dictionary:
	var cells: PackedByteArray = []
	cells.resize(32 * 32)
	cells.fill(1)
	var yard: HunchLevel = HunchLevel.from_grid(cells, 32)
	return {
		"Save": func(_i: int) -> void: _world.save(),
		"Restore": func(_i: int) -> void: _world.restore(_save),
		"Step while recording":
		func(i: int) -> void:
			_record(i)
			_world.step(TICK),
		"Save a recording":
		func(i: int) -> void:
			_record(i)
			_world.save_recording(FOLDER + "frame.hunchrecording"),
		"Change level and change back":
		func(_i: int) -> void:
			_world.set_level(yard)
			_world.set_level(_level),
		"Save the level": func(_i: int) -> void: _level.get_data(),
		"Load the level": func(_i: int) -> void: HunchLevel.new().data = _level_file,
		"Build a graph": func(_i: int) -> void: _source.build_graph(),
		"Bake": func(_i: int) -> void: _source.bake(false),
		"Bake with teleporters": func(_i: int) -> void: _other_level = _source.bake(true),
	}


## Unlike C's, this includes the engine's own casts.
func _step_with_rays(i: int) -> void:
	if i == 0:
		_caster.get_hunch_world().restore(FileAccess.get_file_as_bytes(FOLDER + "rays.hunchsave"))
	get_tree().physics_frame.emit()


func _step_through_teleporters(i: int) -> void:
	if i == 0:
		_other_level = HunchLevel.new()
		_other_level.data = FileAccess.get_file_as_bytes(FOLDER + "teleporters.hunchlevel")
		_world.set_level(_other_level)
	_world.set_guard_pose(_guards[i % 32], _places[i % 64], EAST)
	_world.send_guard(_guards[i % 32], _places[(i + 32) % 64], true)
	_world.step(TICK)
	for guard: int in _guards:
		var order: HunchOrder = _world.get_order(guard)
		if order.teleports:
			_world.set_guard_pose(guard, order.next, EAST)


func _record(i: int) -> void:
	if i == 0:
		_world.record(60)
