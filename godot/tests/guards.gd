extends "case.gd"
## Guards, cameras and targets in a scene.


func test_a_guard_chases_searches_and_gives_up(kind):
	var rig = Rig.rooms(kind, self)
	var guard = rig.guard(2, 5)
	var target = rig.add("HunchTarget", 10, 5)
	var events = record(rig.world.guard_event)
	var awareness = record(guard.awareness_changed)
	var activities = record(guard.activity_changed)
	var lost = record(guard.lost)
	same(await guard.spotted, target)
	same([guard.target, guard.meter, guard.awareness], [target, 1.0, Hunch.AWARENESS_ALERT])
	await play(0.3)
	near(guard.velocity, rig.at(3.5, 0), rig.at(0.5, 0).x)
	target.position = rig.at(200, 200)
	await guard.gave_up
	near(lost[0][0], rig.at(10, 5), 0.01)
	await until(30, func(): return guard.activity == Hunch.ACTIVITY_IDLE)
	same(awareness.map(func(signalled): return signalled[0]), [1, 2, 1, 0])
	for activity in [Hunch.ACTIVITY_CHASE, Hunch.ACTIVITY_SEARCH, Hunch.ACTIVITY_RETURN]:
		check([activity, null, null, null] in activities)
	var kinds = events.map(func(event): return event[1])
	for kind_of_event in [
		Hunch.EVENT_GLIMPSED, Hunch.EVENT_SPOTTED, Hunch.EVENT_LOST, Hunch.EVENT_GAVE_UP
	]:
		check(kind_of_event in kinds)
	same([events[0][0], events[0][2]], [guard, Hunch.CAUSE_SIGHT])


func test_the_sample_body_gets_round_a_wall_with_and_without_an_agent(kind):
	for has_agent in [false, true]:
		var rig = Rig.rooms(kind, self)
		var body = load("res://addons/hunch/samples/guard_%s.tscn" % kind.to_lower()).instantiate()
		var agent = ClassDB.instantiate("NavigationAgent" + kind)
		(body if has_agent else rig.root).add_child(agent, true)
		rig.root.add_child(body)
		body.position = rig.at(10, 1)
		await play(0.5)
		body.guard.set_post(rig.at(14, 1), rig.at(0, 1))
		await until(12, func(): return body.position.distance_to(rig.at(14, 1)) < rig.at(0.55, 0).x)
		await play(2)
		var forwards = body.transform.x if rig.is_flat else -body.basis.z
		near(rig.metres(forwards).normalized(), Vector2(0, 1), 0.01)
		same(
			[body.guard.activity, agent.target_position != rig.at(0, 0)],
			[Hunch.ACTIVITY_IDLE, has_agent]
		)
		rig.root.free()


func test_a_guard_catches_a_target_however_wide_their_bodies_are(kind):
	var rig = Rig.rooms(kind, self)
	var body = rig.block(Rect2(6, 4, 2, 2), "CharacterBody")
	var target = rig.add("HunchTarget", 0, 0, {}, body)
	target.global_position = rig.at(7, 5)
	var caught = record(rig.guard(3, 5).caught)
	await until(3, func(): return not caught.is_empty())


func test_the_sample_body_climbs_the_steps_that_a_navmesh_does():
	var rig = Rig.new("3D", self)
	rig.block(Rect2(8, 0, 16, 10), "StaticBody", rig.root, 0.24)
	rig.navmesh(Rig.FLOOR)
	rig.add_world().finish_bake()
	var guard = rig.guard(3, 5)
	guard.set_post(Vector3(14, 0.24, 5), Vector3.RIGHT)
	await until(10, func(): return guard.global_position.distance_to(Vector3(14, 0.24, 5)) < 0.6)


func test_a_guard_walks_its_route_and_waits_at_stops(kind):
	var rig = Rig.rooms(kind, self)
	var route = rig.add("HunchPatrolRoute", 0, 0, {"loops": false})
	var stops = [
		rig.add("Marker", 3, 2, {}, route), rig.add("HunchPatrolStop", 8, 8, {"wait": 3}, route)
	]
	stops.append(rig.add("HunchPatrolStop", 16, 5, {}, route))
	var guard = rig.guard(2, 2, {"route_path": route.get_path()})
	for index in [0, 1, 2, 1, 0]:
		var is_there = func():
			return rig.metres(guard.global_position - stops[index].position).length() < 0.6
		await until(12, is_there)
		await play(2)
		same(is_there.call(), index > 0)


func test_a_guard_with_no_route_roams_within_its_bounds(kind):
	var rig = Rig.rooms(kind, self)
	var bounds = rig.add("HunchArea", 6, 5, {"size": rig.size_of(11, 10)})
	var guards = [
		rig.guard(2, 2, {"bounds_path": bounds.get_path()}), rig.guard(2, 8, {"squad": &"free"})
	]
	rig.world.raise_alarm(rig.at(20, 2))
	var farthest = [0.0, 0.0]
	for second in 30:
		await play(1)
		for index in 2:
			farthest[index] = max(farthest[index], rig.metres(guards[index].global_position).x)
	check(farthest[0] > 4 and farthest[0] < 12 and farthest[1] > 14, farthest)


func test_guards_who_share_a_profile_turn_as_it_says_from_the_next_frame(kind):
	var rig = Rig.rooms(kind, self)
	var profiles = [HunchGuardProfile.new(), HunchGuardProfile.new()]
	var guards = [0, 0, 1].map(
		func(index): return rig.add("HunchGuard", 4, 5, {"profile": profiles[index]})
	)
	guards.map(rig.face_east)
	profiles[1].turn_rate = 0.5
	for guard in guards:
		guard.set_post(rig.at(4, 5), rig.at(-1, 0.5))
	for rate in [1.0, 2.0]:
		profiles[0].turn_rate = rate
		await play(0.1)
		for guard in guards:
			var before = guard.rotation
			guard.turn(guard, 0.1)
			var turned = guard.rotation - before
			near(abs(turned if rig.is_flat else turned.y), guard.profile.turn_rate * 0.1, 1e-4)
			guard.rotation = before


func test_squads_are_alarmed_and_called_off_by_name(kind):
	var rig = Rig.rooms(kind, self)
	var night_sentry = {"squad": &"night", "routine": Hunch.ROUTINE_POST}
	var guards = [rig.guard(2, 2), rig.guard(22, 8, night_sentry)]
	var idle = HunchSquadProfile.new()
	idle.max_searchers = 0
	rig.world.squad_overrides = {&"night": idle}
	rig.world.raise_alarm(rig.at(16, 2), &"night")
	await play(1)
	same(
		guards.map(func(guard): return [guard.awareness, guard.velocity.length()]),
		[[0, 0.0], [2, 0.0]]
	)
	rig.world.call_off()
	await play(0.1)
	same(guards[1].awareness, Hunch.AWARENESS_UNAWARE)
	expect_error('no guard is in "day"')
	same(rig.world.raise_alarm(rig.at(1, 1), &"day"), ERR_INVALID_PARAMETER)


func test_a_squad_remembers_where_it_found_the_target_until_told_to_forget(kind):
	var rig = Rig.rooms(kind, self)
	var guard = rig.guard(2, 2)
	var target = rig.add("HunchTarget", 20, 8)
	var caught = record(guard.caught)
	var remembered = record(guard.remembered)
	rig.world.raise_alarm(rig.at(19, 6))
	await until(20, func(): return not caught.is_empty())
	target.position = rig.at(500, 500)
	rig.world.call_off()
	var places = rig.world.get_habits().filter(func(it): return it.kind == Hunch.HABIT_PLACE)
	same(places.map(func(it): return [it.target, it.fixture]), [[target, null]])
	near(places[0].position.distance_to(rig.at(20, 8)), 0, 0.01)

	guard.get_parent().position = rig.at(2, 2)
	var cunning = HunchSquadProfile.new()
	cunning.cunning = 1
	rig.world.squad_overrides = {&"guards": cunning}
	await play(1)
	rig.world.raise_alarm(rig.at(14, 5))
	await until(30, func(): return not remembered.is_empty())
	same(rig.world.forget_habits(&"guards"), OK)
	same(rig.world.get_habits().size(), 0)


func test_an_armed_guard_keeps_its_range_and_has_a_clear_shot(kind):
	var rig = Rig.rooms(kind, self)
	var guard = rig.sentry(2, 2, {"keep_range": 6})
	var caught = record(guard.caught)
	rig.add("HunchTarget", 20, 8)
	rig.world.raise_alarm(rig.at(19, 6))
	await until(30, func(): return guard.has_clear_shot)
	await play(5)
	same([guard.sees_target, guard.speed, caught], [true, 0.0, []])


func test_a_guard_is_sent_driven_and_released(kind):
	var rig = Rig.rooms(kind, self)
	var guard = rig.guard(2, 2)
	var arrived = record(guard.arrived)
	same(guard.send(rig.at(20, 8), true), OK)
	await until(20, func(): return not arrived.is_empty())
	same(guard.activity, Hunch.ACTIVITY_SENT)
	same(guard.drive(), OK)
	await play(0.1)
	same([guard.activity, guard.speed], [Hunch.ACTIVITY_DRIVEN, 0.0])
	same(guard.release(), OK)
	await until(2, func(): return guard.speed > 0)


func test_the_world_tells_of_phases_and_counts_them_down(kind):
	var rig = Rig.rooms(kind, self)
	rig.guard(2, 2)
	var phases = record(rig.world.phase_changed)
	rig.world.raise_alarm(rig.at(4, 2))
	await until(30, func(): return rig.world.get_phase() == Hunch.PHASE_CAUTION)
	await play(1)
	near(rig.world.get_phase_time_left(&"guards"), 89, 0.3)
	same(phases[0].slice(0, 2), [&"guards", Hunch.PHASE_SEARCH])
	same([phases.size(), phases[1][1]], [2, Hunch.PHASE_CAUTION])


func test_a_cue_names_its_room(kind):
	var rig = Rig.rooms(kind, self)
	var cues = record(rig.guard(2, 2).cue)
	rig.add("HunchMarker", 20, 8).label = "study"
	rig.world.raise_alarm(rig.at(20, 8))
	await until(5, func(): return not cues.is_empty())
	same(cues[0].slice(0, 2), [Hunch.CUE_SUSPECTS, "study"])


func test_a_profile_can_change_in_play_and_a_wrong_value_is_named_once(kind):
	var rig = Rig.rooms(kind, self)
	var profile = HunchGuardProfile.from_difficulty(Hunch.DIFFICULTY_HARD)
	profile.far_range = 6
	var guard = rig.guard(2, 5, {"profile": profile, "routine": Hunch.ROUTINE_POST})
	rig.add("HunchTarget", 10, 5)
	await play(2)
	same([guard.awareness, profile.search_time], [Hunch.AWARENESS_UNAWARE, 16.0])
	profile.reach = -1
	expect_error("HunchGuard%s: reach: must be from 0 to 10" % kind)
	await play(1)
	profile.reach = 1
	profile.far_range = 12
	await until(2, func(): return guard.awareness == Hunch.AWARENESS_ALERT)


func test_a_camera_sweeps_and_calls_its_squad(kind):
	var rig = Rig.rooms(kind, self)
	var camera = rig.add("HunchCamera", 1, 5)
	rig.face_east(camera)
	if not rig.is_flat:
		camera.position.y = 2.8
		camera.rotation.x = -0.3
	var guard = rig.guard(20, 2)
	var turns = []
	for second in 12:
		await play(1)
		turns.append(camera.rotation if rig.is_flat else camera.rotation.y)
	near(turns.max() - turns.min(), camera.sweep_angle, 0.05)
	var target = rig.add("HunchTarget", 5, 9)
	await until(
		12, func(): return camera.target == target and camera.awareness == Hunch.AWARENESS_ALERT
	)
	await until(
		15, func(): return guard.target == target and guard.activity == Hunch.ACTIVITY_CHASE
	)


func test_a_profile_replaces_the_properties_of_a_camera(kind: String) -> void:
	var rig: Rig = Rig.rooms(kind, self)
	var profile: HunchCameraProfile = HunchCameraProfile.new()
	profile.range = 2
	var camera: Node = rig.add("HunchCamera", 1, 5, {"profile": profile, "sweep_angle": 0})
	rig.face_east(camera)
	if not rig.is_flat:
		camera.position.y = 1.6
	rig.add("HunchTarget", 7, 5)
	await play(1)
	near(abs(camera.rotation if rig.is_flat else camera.rotation.y + PI / 2), profile.turn_rate, 0.1)
	await play(10)
	same(camera.awareness, Hunch.AWARENESS_UNAWARE)
	camera.profile = null
	await until(5, func() -> bool: return camera.awareness == Hunch.AWARENESS_ALERT)


func test_physics_rays_let_moving_cover_hide_but_not_people(kind):
	var rig = Rig.rooms(kind, self)
	rig.world.physics_rays = true
	var guard = rig.guard(2, 5)
	rig.guard(4, 5).take_over(true)
	rig.add(
		"HunchTarget",
		0,
		0,
		{},
		rig.block(Rect2(7.7, 4.7, 0.6, 0.6), "CharacterBody", rig.root, 1.8)
	)
	var target = rig.root.find_child("HunchTarget*", true, false)
	target.global_position = rig.at(8, 5)
	var lorry = rig.block(Rect2(6, 3, 0.5, 4), "AnimatableBody")
	await play(3)
	same(guard.awareness, Hunch.AWARENESS_UNAWARE)
	lorry.position += rig.at(0, 20)
	await until(2, func(): return guard.awareness == Hunch.AWARENESS_ALERT)


func test_commands_work_before_the_level_is_baked(kind):
	var rig = Rig.new(kind, self)
	rig.navmesh(Rig.FLOOR)
	# The stunned one is behind its mate, who would otherwise go to it.
	var guards = [rig.guard(1, 1), rig.guard(3, 8)]
	expect_error("in no world")
	same(guards[0].stun(1), ERR_UNCONFIGURED)
	rig.add_world()
	same([guards[0].stun(60), guards[1].make_aware(Hunch.AWARENESS_ALERT, rig.at(20, 8))], [OK, OK])
	await rig.world.bake_finished
	await play(1.5)
	same(guards[0].activity, Hunch.ACTIVITY_STUNNED)
	check(rig.metres(guards[1].goal).x > 10 and rig.belief_in(Rect2(12, 0, 12, 10)) > 0.8)


func test_the_events_of_a_guard_that_has_no_node_reach_the_world(kind: String) -> void:
	var rig: Rig = Rig.rooms(kind, self)
	var core: HunchWorld = rig.world.get_hunch_world()
	var guard_events: Array = record(rig.world.guard_event)
	var world_events: Array = record(rig.world.world_event)
	var guard: int = core.add_guard(core.add_squad(), Vector3(2, 0, 5), Vector3.RIGHT)
	var target: Node = rig.add("HunchTarget", 5, 5)
	await play(1)
	var is_spotted: Callable = func(event: Array) -> bool: return event[0] == Hunch.EVENT_SPOTTED
	var spotted: Array = world_events.filter(is_spotted)[0]
	same([spotted[1], guard_events], [Hunch.CAUSE_SIGHT, []])
	near(spotted[2], target.position, 0.01)

	core.remove_guard(guard)
	world_events.clear()
	var freed: Node = rig.guard(20, 5)
	freed.make_aware(Hunch.AWARENESS_ALERT, rig.at(20, 2))
	freed.get_parent().free()
	rig.guard(2, 5)
	await play(1)
	same([world_events, guard_events.is_empty()], [[], false])


func test_a_wrong_path_is_named_once_and_works_when_its_node_comes(kind: String) -> void:
	var rig: Rig = Rig.rooms(kind, self)
	expect_error("HunchGuard%s: route_path: there is no HunchPatrolRoute" % kind)
	var guard: Node = rig.guard(2, 2, {"route_path": ^"../../Round"})
	await play(2)
	near(rig.metres(guard.global_position), Vector2(2, 2), 0.1)
	rig.add("Marker", 8, 8, {}, rig.add("HunchPatrolRoute", 0, 0, {"name": "Round"}))
	await until(10, func() -> bool: return rig.metres(guard.global_position).x > 7)


func test_a_guard_that_changes_squad_forgets_its_hunt(kind: String) -> void:
	var rig: Rig = Rig.rooms(kind, self)
	var guard: Node = rig.guard(2, 5)
	rig.world.raise_alarm(rig.at(20, 5))
	await play(0.2)
	same(guard.awareness, Hunch.AWARENESS_ALERT)
	guard.squad = &"night"
	await play(0.2)
	same(guard.awareness, Hunch.AWARENESS_UNAWARE)
	rig.world.raise_alarm(rig.at(20, 5), &"night")
	await until(0.2, func() -> bool: return guard.awareness == Hunch.AWARENESS_ALERT)
