extends Node
## The twin of benches/speed/game.rs, played by the addon's nodes in 2D or in 3D.

const FrameScript = preload("frame_script.gd")
const Rig = preload("rig.gd")
const TICK: float = 1.0 / 60
const FOREVER: float = 1e9

var guards: Array[Node] = []
## The microseconds of each frame: the script's commands, and all that the world does.
var world_times: PackedInt64Array = []
## The same for moving the guards by `velocity` and `turn`, with the engine's share of that.
var steering_times: PackedInt64Array = []

var _script: FrameScript
var _rig: Rig
var _core: HunchWorld
var _target: Node
var _target_id: int
var _doors: Array[Node] = []
var _squads: Array[int] = []
var _began: int


func play(kind: String, level: HunchLevel, script: FrameScript) -> void:
	_script = script
	# Handlers run in the order that they connect, so the world steps between this and the `await`.
	get_tree().physics_frame.connect(_command)
	_rig = Rig.new(kind, self)
	_populate(level)
	while world_times.size() < script.frames.size():
		await get_tree().physics_frame
		var stepped: int = Time.get_ticks_usec()
		for guard: Node in guards:
			guard.position += guard.velocity * TICK
			guard.turn(guard, TICK)
		steering_times.append(Time.get_ticks_usec() - stepped)
		world_times.append(stepped - _began)
		if not _rig.is_flat:
			guards.map(_follow_slope)
	get_tree().physics_frame.disconnect(_command)


## Times a save and a restore through the world's node. `time` is given each call's name, and the
## call.
func time_saving(time: Callable) -> void:
	var save: PackedByteArray = _rig.world.save_state()
	time.call("Save, with the scene", _rig.world.save_state)
	time.call("Restore, with the scene", _rig.world.restore_state.bind(save))


func _populate(level: HunchLevel) -> void:
	var squad_profile: HunchSquadProfile = HunchSquadProfile.new()
	squad_profile.cunning = 1.0
	squad_profile.max_searchers = _script.guards_per_squad
	_core = _rig.add_world({"level": level, "squad_profile": squad_profile}).get_hunch_world()
	for door: FrameScript.Doorway in _script.doors:
		var size: Variant = _at(door.size)
		_doors.append(_rig.add("HunchDoor", 0, 0, {"position": _at(door.centre), "size": size}))
	_target = _rig.add("HunchTarget", 0, 0, {"position": _at(_script.frames[0].target)})
	_target_id = _target.get_id()

	var profile: HunchGuardProfile = HunchGuardProfile.new()
	profile.search_time = FOREVER
	for place: Vector3 in _script.guards:
		var squad: String = str(floori(float(guards.size()) / _script.guards_per_squad))
		var properties: Dictionary = {"squad": squad, "profile": profile, "position": _at(place)}
		properties["routine"] = Hunch.ROUTINE_POST
		guards.append(_rig.add("HunchGuard", 0, 0, properties))
		_rig.face_east(guards[-1])
		# That puts it in the world now, in time for its squad's lead.
		guards[-1].get_id()
	for lead: Vector3 in _script.leads:
		_squads.append(_rig.world.get_squad_id(str(_squads.size())))
		_core.report_sighting(_squads[-1], _target_id, lead)


## Stands in for the physics that keeps a body on the ground, and so is not timed.
func _follow_slope(guard: Node) -> void:
	var stride: float = guard.velocity.length() * TICK
	guard.position.y = guard.position.move_toward(guard.next, stride).y


func _command() -> void:
	var frame: FrameScript.Moment = _script.frames[world_times.size()]
	_target.position = _at(frame.target)
	_began = Time.get_ticks_usec()
	if frame.squad_told >= 0:
		_core.report_sighting(_squads[frame.squad_told], _target_id, frame.target)
	if frame.noise_range > 0:
		_rig.world.make_noise(_at(frame.noise), frame.noise_range)
	if frame.door >= 0:
		_doors[frame.door].state = frame.door_state


func _at(metres: Vector3) -> Variant:
	return _rig.at(metres.x, metres.z) if _rig.is_flat else metres
