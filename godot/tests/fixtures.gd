extends "case.gd"
## Doors, lights, noises and the rest.


func test_a_door_hides_and_opens_for_a_guard(kind):
	var rig = Rig.rooms(kind, self)
	var quarter_turn = PI / 2 if rig.is_flat else Vector3.UP * PI / 2
	var gate = rig.door({"size": rig.size_of(2.2, 0.2), "rotation": quarter_turn})
	var guard = rig.guard(9, 5)
	var caught = record(rig.add("HunchTarget", 14, 5).caught)
	var states = record(gate.state_changed)
	await play(2)
	same(guard.awareness, Hunch.AWARENESS_UNAWARE)
	rig.world.make_noise(rig.at(14, 5), 30)
	same(await gate.open_requested, guard)
	await until(5, func(): return not caught.is_empty())
	same([states.size(), states[0][0], caught[0][0]], [1, Hunch.DOOR_OPEN, guard])


func test_a_locked_door_or_a_blocker_keeps_a_guard_out(kind):
	var rig = Rig.rooms(kind, self)
	var gate = rig.door({"state": Hunch.DOOR_LOCKED})
	var blocker = rig.add("HunchArea", 12, 5, {"kind": Hunch.AREA_BLOCKER, "enabled": false})
	var guard = rig.guard(6, 5)
	guard.set_post(rig.at(20, 5), rig.at(1, 0))
	expect_error("is stranded")
	var is_through = func(): return rig.metres(guard.global_position).x > 12
	await play(1)
	blocker.enabled = true
	gate.state = Hunch.DOOR_OPEN
	await play(8)
	check(not is_through.call())
	gate.state = Hunch.DOOR_LOCKED
	blocker.queue_free()
	await play(8)
	check(not is_through.call())
	gate.state = Hunch.DOOR_CLOSED
	await until(12, is_through)


func test_a_light_follows_its_node(kind):
	var rig = Rig.rooms(kind, self)
	rig.world.profile = HunchWorldProfile.new()
	rig.world.profile.ambient_light = 0.1
	var guard = rig.guard(2, 5)
	var holder = rig.add("Node", 20, 5)
	var light = rig.add("HunchLight", 0, 0, {"brightness": 0.5}, holder)
	rig.add("HunchTarget", 10, 5)
	await play(2)
	same([guard.awareness, rig.world.get_light_at(rig.at(20, 5))], [Hunch.AWARENESS_UNAWARE, 0.5])
	holder.position = rig.at(10, 5)
	light.brightness = 1
	await until(2, func(): return guard.awareness == Hunch.AWARENESS_ALERT)
	light.enabled = false
	await play(0.1)
	near(rig.world.get_light_at(rig.at(10, 5)), 0.1, 1e-6)


func test_a_lamp_lights_its_own_room_and_goes_with_its_carrier(kind):
	var rig = Rig.rooms(kind, self)
	rig.world.profile = HunchWorldProfile.new()
	rig.world.profile.ambient_light = 0
	var lamp = rig.add("HunchLamp", 11, 1, {"brightness": 3, "range": 12})
	rig.add("HunchTarget", 20, 8)
	var guard = rig.guard(14, 8)
	await play(2)
	same([rig.world.get_light_at(rig.at(9, 1)), rig.world.get_light_at(rig.at(13, 1))], [1.0, 0.0])
	same(guard.awareness, Hunch.AWARENESS_UNAWARE)
	lamp.carrier_path = lamp.get_path_to(guard)
	await until(2, func(): return guard.awareness == Hunch.AWARENESS_ALERT)
	same(rig.world.get_light_at(rig.at(11, 0.7)), 0.0)


func test_a_screen_hides_until_it_is_switched_off(kind):
	var rig = Rig.rooms(kind, self)
	var smoke = rig.add("HunchScreen", 6, 5, {"size": rig.size_of(3, 10), "opacity": 0.9})
	var guard = rig.guard(2, 5)
	rig.add("HunchTarget", 9, 5)
	await play(2)
	same(guard.awareness, Hunch.AWARENESS_UNAWARE)
	smoke.enabled = false
	await until(2, func(): return guard.awareness == Hunch.AWARENESS_ALERT)


func test_lamps_and_screens_work_by_id(kind):
	var profile = HunchWorldProfile.new()
	profile.ambient_light = 0
	var level = Rig.rooms(kind, self).world.level
	var world = HunchWorld.create(level)
	world.set_def(profile)
	var lamp = world.add_lamp(Vector3(2, 0.9, 5))
	near(world.get_light_at(Vector3(7, 0, 5)), 0.5625, 1e-4)
	var smoke = world.add_screen(Vector3(4, 1, 5), Vector3(1, 4, 4), 0, 0.5)
	near(world.get_light_at(Vector3(7, 0, 5)), 0.28125, 1e-4)
	same(world.set_screen_def(smoke, 0, true), OK)
	same(world.set_lamp_def(lamp, 10, 1, 1), OK)
	same(world.set_lamp_pose(lamp, Vector3(2, 0.9, 5), Vector3.LEFT), OK)
	same(world.set_lamp_carrier(lamp, 0), OK)
	same(world.get_light_at(Vector3(7, 0, 5)), 0.0)


func test_each_property_of_a_fixture_reaches_the_world_by_itself(kind):
	var rig = Rig.rooms(kind, self)
	var size = rig.size_of(1, 1)
	var changes = {
		"HunchDoor": {"size": size, "state": Hunch.DOOR_LOCKED},
		"HunchLight": {"size": size, "brightness": 0.3, "enabled": false},
		"HunchLamp":
		{"range": 4, "brightness": 2, "cone_angle": 1, "softness": 0.5, "enabled": false},
		"HunchScreen":
		{"size": size, "opacity": 0.9, "solid": true, "muffling": true, "enabled": false},
		"HunchArea": {"size": size, "kind": Hunch.AREA_SAFE, "enabled": false},
		"HunchHidingSpot": {"enabled": false},
		"HunchEvidence": {"enabled": false},
	}
	for type in changes:
		var fixture = rig.add(type, 6, 5)
		for property in changes[type]:
			await play(0.1)
			var before = rig.world.save_state()
			fixture.set(property, changes[type][property])
			check(rig.world.save_state() != before, "%s.%s" % [type, property])


func test_a_noise_is_heard_with_its_tag(kind):
	var rig = Rig.rooms(kind, self)
	var guard = rig.guard(8, 5)
	rig.add("HunchNoise", 2, 5, {"tag": 7}).make_noise()
	var heard = await guard.heard
	same(heard.slice(1), [Hunch.NOISE_DISTRACTION, 7])
	near(rig.metres(heard[0]), Vector2(2, 5), 1.5)
	await until(1, func(): return guard.activity == Hunch.ACTIVITY_INVESTIGATE)


func test_evidence_is_found_once_it_is_enabled(kind):
	var rig = Rig.rooms(kind, self)
	var guard = rig.guard(2, 5)
	var evidence = rig.add("HunchEvidence", 6, 5, {"enabled": false})
	var found = record(evidence.found)
	await play(2)
	same(found, [])
	evidence.enabled = true
	same(await guard.found_evidence, evidence)
	await play(0.1)
	same([found[0][0], guard.awareness], [guard, Hunch.AWARENESS_ALERT])


func test_a_hiding_spot_hides_until_it_is_checked(kind):
	var rig = Rig.rooms(kind, self)
	var guard = rig.sentry(2, 5, {"search_time": 1e9})
	var spot = rig.add("HunchHidingSpot", 6, 5)
	var target = rig.add("HunchTarget", 6, 5, {"stance": Hunch.STANCE_HIDDEN})
	var caught = record(guard.caught)
	await play(2)
	same(guard.awareness, Hunch.AWARENESS_UNAWARE)
	rig.world.raise_alarm(spot.position)
	await until(40, func(): return not caught.is_empty())
	target.free()
	rig.world.raise_alarm(spot.position)
	var cleared = record(spot.cleared)
	await until(40, func(): return not cleared.is_empty())


func test_areas_make_a_target_safe_or_a_trespasser(kind):
	var rig = Rig.rooms(kind, self)
	var guard = rig.guard(2, 5)
	var area = rig.add("HunchArea", 6, 5, {"kind": Hunch.AREA_SAFE})
	var target = rig.add("HunchTarget", 6, 5)
	await play(2)
	target.suspicion = 0
	area.enabled = false
	await play(2)
	same(guard.awareness, Hunch.AWARENESS_UNAWARE)
	area.kind = Hunch.AREA_TRESPASS
	area.enabled = true
	await until(1, func(): return guard.awareness == Hunch.AWARENESS_ALERT)


func test_a_marker_names_its_room_and_belief_is_read_by_that_name(kind):
	var rig = Rig.rooms(kind, self)
	rig.guard(2, 2)
	var marker = rig.add("HunchMarker", 20, 5, {"label": "the vault"})
	same([rig.world.level.get_rooms().size(), rig.world.level.get_openings().size()], [2, 1])
	same(rig.world.get_room_name_at(rig.at(14, 1)), "the vault")
	same(rig.world.get_room_name_at(rig.at(10, 1)), "")
	rig.world.raise_alarm(rig.at(21, 8))
	var chance = rig.world.get_belief_in_room("the vault")
	check(chance > 0.9)
	same(rig.world.get_room_belief()[rig.world.get_room_at(rig.at(20, 5))], chance)
	marker.position = rig.at(5, 5)
	await play(0.1)
	same(rig.world.get_room_name_at(rig.at(10, 1)), "the vault")


func test_a_spare_guard_holds_an_exit(kind):
	var rig = Rig.rooms(kind, self)
	var profile = HunchSquadProfile.new()
	profile.cunning = 1
	rig.world.squad_profile = profile
	for z in [1, 3, 7, 9]:
		rig.guard(4, z)
	rig.add("HunchMarker", 1, 5, {"kind": Hunch.MARKER_EXIT})
	var events = record(rig.world.guard_event)
	rig.world.raise_alarm(rig.at(22, 1))
	await until(5, func(): return events.any(func(event): return event[1] == Hunch.EVENT_HOLDING))
