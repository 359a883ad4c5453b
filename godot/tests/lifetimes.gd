extends "case.gd"
## Nodes that come and go, time that stops, saved games and recordings.

const FIXTURE = "res://tests/state-1.hunchstate"
const RECORDING = "user://test.hunchrecording"
const HEADER_SIZE = 16


func hunt(kind, parent = self):
	var rig = Rig.rooms(kind, parent)
	rig.door()
	rig.add("HunchOverlay")
	rig.add("HunchTarget", 6, 5)
	return rig


func test_a_handler_may_query_and_free_its_guard(kind):
	var rig = hunt(kind)
	var guards = [rig.guard(2, 4), rig.guard(2, 5), rig.guard(2, 6), rig.guard(3, 5)]
	var seen = []
	var query = func(guard):
		seen.append(
			[guard.awareness, guard.stun(0), guard.get_id() != 0, rig.world.get_belief().size() > 0]
		)
	var queue = func(_target):
		query.call(guards[0])
		guards[0].get_parent().queue_free()
		guards[2].get_parent().free()
	var free = func(guard, _kind, _cause, _place):
		if guard == guards[1]:
			query.call(guard)
			guard.get_parent().free()
	guards[0].spotted.connect(queue)
	guards[2].spotted.connect(func(_target): check(false, "a freed guard's signal"))
	rig.world.guard_event.connect(free)
	await guards[3].caught
	same(seen, [[2, OK, true, true], [2, OK, true, true]])
	same(guards.map(is_instance_valid), [false, false, false, true])


func test_a_handler_may_free_the_world_and_another_takes_over(kind):
	var rig = hunt(kind)
	var level = rig.world.level
	var guard = rig.guard(2, 5)
	guard.spotted.connect(func(_target): rig.world.free(), CONNECT_ONE_SHOT)
	await play(0.5)
	same([is_instance_valid(rig.world), guard.velocity, guard.get_id()], [false, rig.at(0, 0), 0])
	rig.add_world({"level": level})
	same((await guard.caught).get_class(), "HunchTarget" + kind)


func test_a_handler_may_change_the_scene(kind):
	var next = PackedScene.new()
	var empty = Node.new()
	next.pack(empty)
	empty.free()
	for turn in 3:
		var rig = hunt(kind, get_tree().root)
		get_tree().current_scene = rig.root
		rig.guard(2, 5).spotted.connect(func(_target): get_tree().change_scene_to_packed(next))
		await until(1, func(): return not is_instance_valid(rig.root))
		await play(0.1)
		get_tree().unload_current_scene()


func test_each_guard_joins_the_nearest_world(kind):
	var rigs = [hunt(kind), Rig.rooms(kind, self)]
	rigs[1].root.position = rigs[1].at(0, 50)
	var guards = rigs.map(func(rig): return rig.guard(2, 5))
	await play(0.5)
	same(guards.map(func(guard): return guard.awareness), [2, 0])
	guards[1].get_parent().reparent(rigs[0].root, false)
	await until(0.5, func(): return guards[1].awareness == Hunch.AWARENESS_ALERT)


func test_pausing_stops_the_world_and_time_scale_slows_it(kind):
	var rig = Rig.rooms(kind, self)
	var guard = rig.guard(2, 5)
	guard.stun(1.0)
	get_tree().paused = true
	var before = rig.world.save_state()
	await play(3)
	same(rig.world.save_state(), before)
	get_tree().paused = false
	for scale in [0.0, 0.25]:
		Engine.time_scale = scale
		await play(3.7)
		same([guard.activity, guard.velocity], [Hunch.ACTIVITY_STUNNED, rig.at(0, 0)])
	await until(0.6, func(): return guard.activity != Hunch.ACTIVITY_STUNNED)
	same(guard.awareness, Hunch.AWARENESS_SUSPICIOUS)


## The size of the recording that a world writes.
func recorded(world: Object) -> int:
	DirAccess.remove_absolute(RECORDING)
	same(world.save_recording(RECORDING), OK)
	var bytes: PackedByteArray = FileAccess.get_file_as_bytes(RECORDING)
	same(bytes.slice(0, 8).get_string_from_ascii(), "HUNCHREC")
	return bytes.size()


func test_a_recording_begins_with_the_level_and_outlasts_a_bake_and_a_restore(kind: String) -> void:
	var rig: Rig = Rig.new(kind, self)
	rig.navmesh(Rect2(0, 0, 5, 5))
	rig.add_world({"record_seconds": 60})
	rig.guard(2, 2)
	expect_error("is not recording")
	same(rig.world.save_recording(RECORDING), ERR_INVALID_PARAMETER)
	await rig.world.bake_finished
	var saved: PackedByteArray = rig.world.save_state()
	await play(10)
	var played: int = recorded(rig.world)
	rig.world.bake()
	await rig.world.bake_finished
	var baked: int = recorded(rig.world)
	same(rig.world.restore_state(saved), OK)
	await play(0.1)
	check(played < baked and baked < recorded(rig.world))


func test_a_wrong_length_or_path_for_a_recording_is_named_and_zero_stops_it() -> void:
	var rig: Rig = Rig.rooms("3D", self)
	same(rig.world.get_hunch_world().record(60), OK)
	await play(0.1)
	rig.world.record_seconds = -1
	expect_error("record_seconds: ")
	await play(1)
	same(recorded(rig.world), recorded(rig.world.get_hunch_world()))
	expect_error("user://nowhere/test.hunchrecording: ")
	check(rig.world.save_recording("user://nowhere/test.hunchrecording") != OK)
	rig.world.record_seconds = 5
	await play(0.1)
	rig.world.record_seconds = 0
	expect_error("is not recording")
	same(rig.world.save_recording(RECORDING), ERR_INVALID_PARAMETER)


func test_a_poisoned_world_stops_its_guards_and_gives_its_recording(kind):
	var rig = hunt(kind)
	rig.world.record_seconds = 60
	var guard = rig.guard(2, 5)
	await until(1, func(): return guard.velocity.length() > 0)
	expect_error("panic")
	expect_error("poisoned")
	rig.world.get_hunch_world().force_panic()
	expect_error("poisoned")
	await rig.world.poisoned
	check(recorded(rig.world) > 0)
	await play(1)
	same(guard.velocity, rig.at(0, 0))


## A search in which the test moves the guards, so that physics adds nothing of its own.
func search(kind):
	var rig = hunt(kind)
	rig.root.get_node("HunchTarget" + kind).position = rig.at(200, 200)
	rig.add("HunchHidingSpot", 20, 8)
	rig.add("HunchLight", 4, 2, {"brightness": 0.2})
	rig.add("HunchGuard", 2, 2)
	rig.add("HunchGuard", 2, 8, {"squad": &"other"})
	return rig


func drive(rig, seconds):
	var trail = []
	for frame in seconds * 60:
		await get_tree().physics_frame
		for guard in rig.root.find_children("*", "HunchGuard" + rig.suffix, false, false):
			guard.position += guard.velocity / 60
			guard.turn(guard, 1.0 / 60)
			trail.append(guard.position)
	return trail


func test_a_hunt_that_is_saved_goes_on_the_same_in_a_new_scene(kind):
	var rig = search(kind)
	rig.world.raise_alarm(rig.at(17, 5))
	await drive(rig, 2)
	var nodes = rig.root.get_children().map(func(node): return [node.transform, node.get("state")])
	var saved = rig.world.save_state()
	var trail = await drive(rig, 6)
	var belief = rig.world.get_belief()
	rig.root.free()

	rig = search(kind)
	await play(0.5)
	for index in nodes.size():
		rig.root.get_child(index).transform = nodes[index][0]
		rig.root.get_child(index).set("state", nodes[index][1])
	same(rig.world.restore_state(saved), OK)
	var again = await drive(rig, 6)
	check(trail[0].distance_to(trail[-2]) > rig.at(3, 0).x)
	check(range(trail.size()).all(func(index): return trail[index].is_equal_approx(again[index])))
	same(rig.world.get_belief(), belief)


func test_a_save_copes_with_nodes_that_have_come_and_gone_and_refuses_damage(kind):
	var rig = search(kind)
	var gone = rig.root.get_node("HunchGuard" + kind)
	var gone_id = gone.get_id()
	rig.world.raise_alarm(rig.at(17, 5))
	await play(0.5)
	var saved = rig.world.save_state()
	gone.free()
	var newcomer = rig.add("HunchGuard", 4, 4, {"name": "Newcomer"})
	rig.world.call_off()
	await play(0.1)
	var calm = rig.world.save_state()
	var flipped = saved.duplicate()
	flipped[30] ^= 1
	for damaged in [flipped, rig.world.level.data]:
		expect_error("bytes: ")
		same([rig.world.restore_state(damaged), rig.world.save_state()], [ERR_FILE_CORRUPT, calm])
	same(rig.world.restore_state(saved), OK)
	await play(0.1)
	same(rig.root.get_child(-2).awareness, Hunch.AWARENESS_ALERT)
	check(newcomer.get_id() != 0)
	expect_error("names no such thing")
	same(rig.world.get_hunch_world().get_order(gone_id), null)


## A saved state with any body, whose checksum is right. A gzip stream ends with that and a length.
func sealed(state: PackedByteArray, body: PackedByteArray) -> PackedByteArray:
	var checksum: PackedByteArray = [0, 0, 0, 0]
	if not body.is_empty():
		checksum = body.compress(FileAccess.COMPRESSION_GZIP).slice(-8, -4)
	return state.slice(0, HEADER_SIZE - 4) + checksum + body


func test_every_truncation_and_absurd_count_is_refused_even_with_the_right_checksum() -> void:
	var rig: Rig = Rig.new("3D", self)
	rig.patch(Rect2(0, 0, 2, 2))
	rig.add_world().finish_bake()
	rig.add("HunchGuard", 1, 1)
	var saved: PackedByteArray = rig.world.save_state()
	var damaged: Array[PackedByteArray] = []
	for length: int in saved.size():
		damaged.append(saved.slice(0, length))
	# Today's format ends with plans that a world can do without, but the first needs every byte.
	var first: PackedByteArray = FileAccess.get_file_as_bytes(FIXTURE)
	for length: int in range(HEADER_SIZE, first.size(), 11):
		damaged.append(sealed(first, first.slice(HEADER_SIZE, length)))
	# In CBOR: the whole map, its members, a name, and a list under an unknown key, each of a size
	# that no machine has the memory for.
	var members: String = "a267" + "members".to_ascii_buffer().hex_encode()
	for opening: String in ["bb", members + "bb", members + "a17b", "a261789b"]:
		for count: String in ["0000ffffffffffff", "ffffffffffffffff"]:
			for state: PackedByteArray in [saved, first]:
				var body: PackedByteArray = state.slice(HEADER_SIZE)
				damaged.append(sealed(state, (opening + count).hex_decode() + body))
	for bytes: PackedByteArray in damaged:
		expect_error("bytes: ")
		same(rig.world.restore_state(bytes), ERR_FILE_CORRUPT)
	same(rig.world.save_state(), saved)
	same(rig.world.restore_state(sealed(saved, saved.slice(HEADER_SIZE))), OK)
	same(rig.world.restore_state(sealed(saved, saved.slice(HEADER_SIZE, -1))), OK)


func test_a_guard_whose_bounds_were_cleared_since_the_save_is_free(kind: String) -> void:
	var rig: Rig = Rig.rooms(kind, self)
	var guard: Node = rig.guard(2, 5)
	guard.bounds_path = rig.add("HunchArea", 4, 5, {"size": rig.size_of(8, 10)}).get_path()
	var saved: PackedByteArray = rig.world.save_state()
	guard.bounds_path = ^""
	same(rig.world.restore_state(saved), OK)
	rig.world.raise_alarm(rig.at(20, 5))
	await until(8, func() -> bool: return rig.metres(guard.global_position).x > 10)


func test_a_restored_guard_keeps_to_its_bounds_until_they_are_cleared(kind):
	var rig = Rig.rooms(kind, self)
	var guard = rig.guard(2, 5)
	guard.bounds_path = rig.add("HunchArea", 4, 5, {"size": rig.size_of(8, 10)}).get_path()
	await play(0.1)
	same(rig.world.restore_state(rig.world.save_state()), OK)
	var is_out = func(): return rig.metres(guard.global_position).x > 10
	rig.world.raise_alarm(rig.at(20, 5))
	await play(5)
	check(not is_out.call())
	guard.bounds_path = ^""
	rig.world.raise_alarm(rig.at(20, 5))
	await until(8, is_out)


func test_a_save_before_the_first_frame_has_bounds_that_follow_their_guard_in_the_tree(kind):
	var rig = Rig.rooms(kind, self)
	var guard = rig.guard(2, 5)
	guard.bounds_path = rig.add("HunchArea", 4, 5, {"size": rig.size_of(8, 10)}).get_path()
	same(rig.world.restore_state(rig.world.save_state()), OK)
	rig.world.raise_alarm(rig.at(20, 5))
	await play(5)
	check(rig.metres(guard.global_position).x < 10)


func test_a_restored_guard_is_bound_by_an_area_that_comes_back(kind):
	var rig = Rig.rooms(kind, self)
	var area = rig.add("HunchArea", 4, 5, {"size": rig.size_of(8, 10)})
	var guard = rig.guard(2, 5, {"routine": Hunch.ROUTINE_POST, "bounds_path": area.get_path()})
	same(rig.world.restore_state(rig.world.save_state()), OK)
	rig.root.remove_child(area)
	rig.world.raise_alarm(rig.at(20, 5))
	await until(8, func(): return rig.metres(guard.global_position).x > 10)
	rig.root.add_child(area)
	rig.world.call_off()
	await until(12, func(): return rig.metres(guard.global_position).x < 7)
	rig.world.raise_alarm(rig.at(20, 5))
	await play(5)
	check(rig.metres(guard.global_position).x < 10)


func test_the_first_format_of_saved_state_still_loads():
	var rig = search("3D")
	# As in a scene that has only just started.
	rig.world.level = null
	rig.world.bake()
	same(rig.world.restore_state(FileAccess.get_file_as_bytes(FIXTURE)), OK)
	await play(0.1)
	same(rig.root.get_node("HunchGuard3D").awareness, Hunch.AWARENESS_ALERT)
	check(rig.belief_in(Rect2(12, 0, 12, 10)) > 0.8)
