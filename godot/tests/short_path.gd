extends "case.gd"
## Hunch with no scene nodes.


func corridor():
	var graph = HunchGraph.new()
	for x in 12:
		graph.add_waypoint(Vector3(3 * x, 0, 0))
		if x > 0:
			graph.link(x, x + 1)
	return graph


func test_the_worked_example_gives_25_in_28():
	var graph = HunchGraph.new()
	var places = [
		Vector3(0, 0, 0), Vector3(0, 0, 2), Vector3(0, 0, 4), Vector3(-2, 0, 4), Vector3(2, 0, 4)
	]
	for place in places:
		graph.add_waypoint(place)
	for link in [[1, 2], [2, 3], [3, 4], [3, 5]]:
		same(graph.link(link[0], link[1]), OK)
	var profile = HunchWorldProfile.new()
	profile.motion = Hunch.MOTION_EQUAL_SPLIT
	profile.hops_per_second = 1
	var world = HunchWorld.create(graph.bake())
	world.set_def(profile)
	var squad = world.add_squad()
	world.add_guard(squad, places[4], Vector3.RIGHT)
	world.report_sighting(squad, world.add_target(), places[0])
	world.step(3.0)
	world.report_empty(squad, [1, 2, 4])
	near(world.get_belief(squad)[0], 25.0 / 28.0, 1e-5)


func test_a_report_gives_a_guard_a_goal_and_events():
	var world = HunchWorld.create(corridor().bake())
	var squad = world.add_squad()
	var guard = world.add_guard(squad, Vector3.ZERO, Vector3.RIGHT)
	var target = world.add_target()
	world.report_sighting(squad, target, Vector3(21, 0, 0))
	world.step(0.1)
	var order = world.get_order(guard)
	same(
		[order.activity, order.target, order.goal],
		[Hunch.ACTIVITY_CHASE, target, Vector3(21, 0, 0)]
	)
	same(world.get_route(guard)[-1], order.goal)
	var event = world.get_events()[0]
	same(
		[event.kind, event.guard, event.awareness],
		[Hunch.EVENT_AWARENESS_CHANGED, guard, Hunch.AWARENESS_ALERT]
	)

	var saved = world.save()
	world.call_off(squad)
	same(world.get_order(guard).awareness, Hunch.AWARENESS_UNAWARE)
	same(world.restore(saved), OK)
	same(world.get_order(guard).awareness, Hunch.AWARENESS_ALERT)


func test_habits_are_read_and_forgotten_by_id():
	var world = HunchWorld.create(corridor().bake())
	var squad = world.add_squad()
	world.add_guard(squad, Vector3.ZERO, Vector3.RIGHT)
	var target = world.add_target()
	world.report_sighting(squad, target, Vector3(9, 0, 0))
	world.step(3.0)
	world.report_sighting(squad, target, Vector3(21, 0, 0), Vector3(4, 0, 0))
	var way = world.get_habits(squad, target)[0]
	same(
		[way.kind, way.target, way.position, way.direction],
		[Hunch.HABIT_WAY, target, Vector3(21, 0, 0), Vector3.RIGHT]
	)
	same(world.forget_habits(squad), OK)
	same(world.get_habits(squad).size(), 0)


func test_names_lead_back_to_ids_after_a_restore() -> void:
	var level: HunchLevel = corridor().bake()
	var world: HunchWorld = HunchWorld.create(level)
	var squads: PackedInt64Array = [world.add_squad(), world.add_squad()]
	var guard: int = world.add_guard(squads[1], Vector3.ZERO, Vector3.RIGHT)
	same([world.set_name(squads[1], "night"), world.set_name(guard, "Zoë")], [OK, OK])
	expect_error("is already the name of something else")
	same(world.set_name(squads[0], "night"), ERR_INVALID_PARAMETER)

	var loaded: HunchWorld = HunchWorld.create(level)
	same([loaded.restore(world.save()), loaded.get_squads()], [OK, squads])
	same(["night", "Zoë", "nobody"].map(loaded.find_id), [squads[1], guard, 0])
	same([loaded.get_name(guard), loaded.get_name(squads[0])], ["Zoë", ""])
	same([loaded.set_name(squads[1], ""), loaded.find_id("night")], [OK, 0])
	loaded.remove_guard(guard)
	expect_error("names no such thing")
	same([loaded.get_name(guard), loaded.find_id("Zoë")], ["", 0])


func test_several_threads_read_a_world_while_another_steps_it() -> void:
	var world: HunchWorld = HunchWorld.create(corridor().bake())
	var squad: int = world.add_squad()
	var guard: int = world.add_guard(squad, Vector3.ZERO, Vector3.RIGHT)
	world.raise_alarm(squad, Vector3(21, 0, 0))
	var count_whole_reads: Callable = func() -> int:
		var count: int = 0
		for turn: int in 500:
			var total: float = 0.0
			for share: float in world.get_belief(squad):
				total += share
			count += int(absf(total - 1.0) < 1e-3 and world.get_order(guard).meter > 0.0)
		return count
	var threads: Array[Thread] = [Thread.new(), Thread.new(), Thread.new()]
	for thread: Thread in threads:
		thread.start(count_whole_reads)
	for frame: int in 300:
		same(world.step(1.0 / 60), OK)
	for thread: Thread in threads:
		same(thread.wait_to_finish(), 500)


func test_senses_and_doors_work_by_id():
	var cells = PackedByteArray()
	cells.resize(100)
	cells.fill(1)
	var world = HunchWorld.create(HunchLevel.from_grid(cells, 10))
	var guard = world.add_guard(world.add_squad(), Vector3(1, 0, 5), Vector3.RIGHT)
	var door = world.add_door(Vector3(3, 1, 5), Vector3(6, 2, 0.2), PI / 2, Hunch.DOOR_CLOSED)
	world.set_target_pose(world.add_target(), Vector3(5, 0, 5))
	world.step(0.5)
	same(world.get_order(guard).awareness, Hunch.AWARENESS_UNAWARE)
	world.set_door(door, Hunch.DOOR_OPEN)
	world.step(0.1)
	same(world.get_order(guard).awareness, Hunch.AWARENESS_ALERT)


func test_bad_input_is_named_and_changes_nothing():
	var world = HunchWorld.create(corridor().bake())
	var squad = world.add_squad()
	var saved = world.save()
	expect_error("position: must be finite")
	same(world.add_guard(squad, Vector3(NAN, 0, 0), Vector3.RIGHT), 0)
	expect_error("names no such thing")
	same(world.stun(-1, 1.0), ERR_DOES_NOT_EXIST)
	expect_error("kind: 9 is not one of Hunch.NOISE_*")
	same(world.make_noise(Vector3.ZERO, 5.0, 9), ERR_INVALID_PARAMETER)
	expect_error("out of range")
	same(world.report_empty(squad, [-1]), ERR_INVALID_PARAMETER)
	expect_error("bytes:")
	same(world.restore(saved.slice(0, 40)), ERR_FILE_CORRUPT)
	expect_error("level: is null")
	same(world.set_level(null), ERR_INVALID_PARAMETER)
	same(world.save(), saved)
	expect_error("level: is empty")
	same(HunchWorld.create(HunchLevel.new()), null)
	expect_error("at least one node")
	same(HunchGraph.new().bake(), null)


func test_a_panic_poisons_only_its_own_world():
	var level = corridor().bake()
	var worlds = [HunchWorld.create(level), HunchWorld.create(level)]
	expect_error("panic")
	expect_error("poisoned")
	same(worlds[0].force_panic(), ERR_BUG)
	expect_error("poisoned")
	same(worlds[0].step(0.1), ERR_BUG)
	same([worlds[0].is_poisoned(), worlds[1].is_poisoned(), worlds[1].step(0.1)], [true, false, OK])


func test_both_ends_of_every_slider_are_accepted():
	var world = HunchWorld.create(corridor().bake())
	var squad = world.add_squad()
	var guard = world.add_guard(squad, Vector3.ZERO, Vector3.RIGHT)
	var target = world.add_target()
	var zoned = HunchGuardProfile.new()
	zoned.custom_zones.append(HunchZone.new())
	var senders = {
		HunchWorldProfile.new(): world.set_def,
		HunchSquadProfile.new(): func(profile): return world.set_squad_def(squad, profile),
		HunchGuardProfile.new(): func(profile): return world.set_guard_def(guard, profile),
		HunchTargetProfile.new(): func(profile): return world.set_target_profile(target, profile),
		HunchLevelProfile.new(): func(profile): return world.set_level(corridor().bake_with(profile)),
		zoned.custom_zones[0]: func(_zone): return world.set_guard_def(guard, zoned),
	}
	for profile in senders:
		for end in 2:
			for property in ClassDB.class_get_property_list(profile.get_class(), true):
				if property.hint == PROPERTY_HINT_RANGE:
					var value = float(property.hint_string.get_slice(",", end))
					value = deg_to_rad(value) if "radians" in property.hint_string else value
					profile.set(property.name, type_convert(value, property.type))
			same(senders[profile].call(profile), OK)


func test_a_target_profile_does_what_the_arguments_do():
	var worlds = [HunchWorld.create(corridor().bake()), HunchWorld.create(corridor().bake())]
	var targets = worlds.map(func(world): return world.add_target())
	var at_first = worlds[0].get_state_hash()
	var values = {
		"eye_height": 1.2, "suspicion": 0.5, "light": 0.25, "footstep_range": 3.0, "radius": 0.4
	}
	var profile = HunchTargetProfile.new()
	for setting in values:
		profile.set(setting, values[setting])
	same(worlds[0].set_target_profile(targets[0], profile), OK)
	same(worlds[1].callv("set_target_def", [targets[1]] + values.values()), OK)
	same(worlds[0].get_state_hash(), worlds[1].get_state_hash())
	check(worlds[0].get_state_hash() != at_first)

	profile.suspicion = 2
	expect_error("suspicion: must be from 0 to 1")
	same(worlds[0].set_target_profile(targets[0], profile), ERR_INVALID_PARAMETER)
	same(worlds[0].set_target_profile(targets[0], null), OK)
	same(worlds[0].get_state_hash(), at_first)


func test_a_level_profile_does_what_the_arguments_do():
	var cells = PackedByteArray([1, 1, 1, 1, 0, 1, 1, 1])
	var profile = HunchLevelProfile.new()
	profile.spacing = 2
	profile.sight_range = 5
	same(corridor().bake_with(profile).data, corridor().bake(5).data)
	same(corridor().bake_with(null).data, corridor().bake().data)
	same(HunchLevel.from_grid_with(cells, 4, profile).data, HunchLevel.from_grid(cells, 4, 2, 5).data)
	same(HunchLevel.from_grid_with(cells, 4, null).data, HunchLevel.from_grid(cells, 4).data)

	profile.sight_range = -1
	expect_error("sight_range: must be from 0 to 200, but is -1")
	same(corridor().bake_with(profile), null)


func test_a_graph_survives_a_file_however_it_was_saved():
	var graph = corridor()
	graph.link(1, 3, true, Hunch.ACCESS_TARGETS_ONLY)
	same(graph.save_json("user://graph.json"), OK)
	var text = FileAccess.get_file_as_string("user://graph.json")
	for variant in [
		text, text.replace("\n", "\r\n"), "\ufeff" + text, JSON.stringify(JSON.parse_string(text))
	]:
		FileAccess.open("user://graph.json", FileAccess.WRITE).store_string(variant)
		var loaded = HunchGraph.new()
		same([loaded.load_json("user://graph.json"), loaded.json], [OK, graph.json])
	FileAccess.open("user://graph.json", FileAccess.WRITE).store_buffer(text.to_utf16_buffer())
	expect_error("user://graph.json: ")
	same(graph.load_json("user://graph.json"), ERR_FILE_CORRUPT)
	expect_error("user://none.json: File not found")
	same([graph.load_json("user://none.json"), graph.json], [ERR_FILE_NOT_FOUND, text])


## tests/c/hunt.c is the same script.
func test_the_hunt_that_every_language_plays_gives_the_pinned_hash():
	var cells = PackedByteArray()
	for z in 18:
		for x in 32:
			cells.append(0 if x % 8 == 7 and z % 6 != 2 or z % 6 == 5 and x % 8 != 3 else 1)
	var world = HunchWorld.create(HunchLevel.from_grid(cells, 32))
	var squad = world.add_squad()
	var posts = [Vector3(1.5, 0, 2.5), Vector3(19.5, 0, 14.5), Vector3(27.5, 0, 8.5)]
	var guards = posts.map(func(post): return world.add_guard(squad, post, Vector3.RIGHT))
	var target = world.add_target()
	var door = world.add_door(Vector3(15.5, 1, 2.5), Vector3(0.25, 2, 1), 0, Hunch.DOOR_OPEN)
	world.add_light(Vector3(27.5, 1, 2.5), Vector3(5, 5, 5), 0, 0.25)
	world.add_hiding_spot(Vector3(9.5, 0, 0.5))

	for frame in 768:
		world.set_target_pose(target, Vector3(5.5 + min(frame, 384) / 16.0, 0, 2.5))
		if frame == 192:
			world.set_door(door, Hunch.DOOR_LOCKED)
		if frame == 448:
			world.make_noise(Vector3(19.5, 0, 8.5), 30, Hunch.NOISE_DISTRACTION, 7)
		world.step(1.0 / 64)
		for guard in guards if frame % 96 == 95 else []:
			var order = world.get_order(guard)
			world.set_guard_pose(guard, order.next, order.look_point - order.next)
	same(
		"%016x" % world.get_state_hash(),
		FileAccess.get_file_as_string("res://tests/hunt.hash").strip_edges()
	)
