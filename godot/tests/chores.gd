extends "case.gd"
## Clues, chores, keys, civilians and disguises, through the nodes and by id.


func firsts(emissions: Array) -> Array:
	return emissions.map(func(arguments: Array) -> Variant: return arguments[0])


func test_a_guard_shuts_a_door_behind_itself_unless_that_is_turned_off(kind: String) -> void:
	for shuts: bool in [true, false]:
		var rig: Rig = Rig.rooms(kind, self)
		var gate: Node = rig.door({"shuts_for_guards": shuts})
		var guard: Node = rig.guard(9, 5)
		var chores: Array = record(guard.chore_started)
		var asked: Array = record(gate.shut_requested)
		guard.set_post(rig.at(17, 5), rig.at(1, 0))
		await play(8)
		same([chores.size(), chores[0][0], chores[0][1]], [1, Hunch.CHORE_SHUT_DOOR, gate])
		same(asked[0].slice(0, 2), [guard, Hunch.DOOR_CLOSED])
		same(gate.state, Hunch.DOOR_CLOSED if shuts else Hunch.DOOR_OPEN)
		rig.root.free()


func test_a_guard_does_not_shut_a_watched_door_in_its_own_face(kind: String) -> void:
	var rig: Rig = Rig.rooms(kind, self)
	var states: Array = record(rig.door({"watched": true}).state_changed)
	var guard: Node = rig.guard(9, 5)
	var activities: Array = record(guard.activity_changed)
	guard.set_post(rig.at(17, 5), rig.at(1, 0))
	await play(8)
	same(firsts(states), [Hunch.DOOR_OPEN, Hunch.DOOR_CLOSED])
	check(Hunch.ACTIVITY_CHORE not in firsts(activities))


func test_a_door_that_a_script_opens_is_left_to_that_script(kind: String) -> void:
	var rig: Rig = Rig.rooms(kind, self)
	var gate: Node = rig.door({"opens_for_guards": false})
	gate.open_requested.connect(func(_guard: Node) -> void: gate.state = Hunch.DOOR_OPEN)
	var guard: Node = rig.guard(9, 5)
	guard.set_post(rig.at(17, 5), rig.at(1, 0))
	await play(8)
	near(rig.metres(guard.global_position), Vector2(17, 5), 0.5)
	same(gate.state, Hunch.DOOR_OPEN)


func test_a_key_takes_a_guard_through_a_locked_door_which_it_locks_again(kind: String) -> void:
	var rig: Rig = Rig.rooms(kind, self)
	var gate: Node = rig.door({"state": Hunch.DOOR_LOCKED, "keys": 6})
	var states: Array = record(gate.state_changed)
	var guard: Node = rig.sentry(9, 5, {"keys": 1})
	guard.send(rig.at(17, 5))
	await play(5)
	same(states, [])
	guard.profile.keys = 4
	guard.release()
	guard.set_post(rig.at(17, 5), rig.at(1, 0))
	await play(10)
	near(rig.metres(guard.global_position), Vector2(17, 5), 0.5)
	same(firsts(states), [Hunch.DOOR_OPEN, Hunch.DOOR_LOCKED])


func test_a_watched_door_is_noticed_and_put_right(kind: String) -> void:
	for usual: int in [Hunch.DOOR_CLOSED, Hunch.DOOR_OPEN]:
		var rig: Rig = Rig.rooms(kind, self)
		var gate: Node = rig.door({"state": usual, "watched": true})
		var guard: Node = rig.guard(6, 5)
		var clues: Array = record(guard.found_clue)
		var noticed: Array = record(gate.noticed)
		await play(1)
		gate.state = Hunch.DOOR_OPEN + Hunch.DOOR_CLOSED - usual
		await until(60, func() -> bool: return gate.state == usual)
		same([clues[0].slice(0, 2), firsts(noticed)], [[Hunch.CLUE_DOOR, gate], [guard]])
		rig.root.free()


func test_a_watched_light_is_lit_again_unless_it_is_broken(kind: String) -> void:
	for type: String in ["HunchLamp", "HunchLight"]:
		var rig: Rig = Rig.rooms(kind, self)
		var lamp: Node = rig.add(type, 8, 5, {"watched": true})
		var guard: Node = rig.guard(3, 5)
		var noticed: Array = record(lamp.noticed)
		var asked: Array = record(lamp.light_requested)
		for switch: String in ["enabled", "visible"]:
			await play(1)
			lamp.set(switch, false)
			await until(60, func() -> bool: return lamp.get(switch))
			await until(60, func() -> bool: return guard.activity == Hunch.ACTIVITY_IDLE)
		same(firsts(noticed), [guard, guard])
		asked.clear()
		lamp.lights_for_guards = false
		lamp.enabled = false
		await until(60, func() -> bool: return guard.chore == Hunch.CHORE_LIGHT_LAMP)
		near(rig.metres(guard.chore_place), Vector2(8, 5), 0.3)
		await play(5)
		same([lamp.enabled, asked.is_empty(), guard.chore], [false, false, Hunch.CHORE_NONE])
		rig.root.free()


func test_a_watched_prize_is_missed_when_disabled_or_freed(kind: String) -> void:
	for is_freed: bool in [false, true]:
		var rig: Rig = Rig.rooms(kind, self)
		var prize: Node = rig.add(
			"HunchMarker", 8, 5, {"kind": Hunch.MARKER_PRIZE, "watched": true}
		)
		var guard: Node = rig.guard(3, 5)
		var clues: Array = record(guard.found_clue)
		await play(1)
		prize.enabled = is_freed
		if is_freed:
			prize.queue_free()
		await until(5, func() -> bool: return not clues.is_empty())
		same(clues[0].slice(0, 2), [Hunch.CLUE_PRIZE, null if is_freed else prize])
		same(guard.awareness, Hunch.AWARENESS_ALERT)
		rig.root.free()


func test_a_stunned_mate_is_woken_only_if_that_is_turned_on(kind: String) -> void:
	for wakes: bool in [true, false]:
		var rig: Rig = Rig.rooms(kind, self)
		var mate: Node = rig.guard(8, 5, {"routine": Hunch.ROUTINE_POST, "wakes_for_guards": wakes})
		var chores: Array = record(rig.guard(3, 5).chore_started)
		await play(0.5)
		mate.stun(1000)
		await until(20, func() -> bool: return not chores.is_empty())
		await play(0.5)
		same(chores[0].slice(0, 2), [Hunch.CHORE_WAKE_MATE, mate])
		same(mate.activity != Hunch.ACTIVITY_STUNNED, wakes)
		rig.root.free()


func test_a_civilian_runs_to_an_alarm(kind: String) -> void:
	var rig: Rig = Rig.rooms(kind, self)
	var servant: Node = rig.sentry(6, 2, {"role": Hunch.ROLE_CIVILIAN})
	var guard: Node = rig.guard(22, 9)
	var sounded: Array = record(rig.add("HunchMarker", 1, 8, {"kind": Hunch.MARKER_ALARM}).sounded)
	var reports: Array = record(servant.reported)
	rig.add("HunchTarget", 10, 2)
	await until(2, func() -> bool: return servant.activity == Hunch.ACTIVITY_FLEE)
	same(guard.awareness, Hunch.AWARENESS_UNAWARE)
	await until(10, func() -> bool: return not reports.is_empty())
	await play(0.2)
	near(rig.metres(reports[0][0]), Vector2(10, 2), 1.0)
	same([firsts(sounded), guard.awareness], [[servant], Hunch.AWARENESS_ALERT])


func test_a_disguise_fools_only_those_who_do_not_see_through_it(kind: String) -> void:
	var rig: Rig = Rig.rooms(kind, self)
	var guard: Node = rig.sentry(3, 5, {"sees_through": 1})
	rig.add("HunchTarget", 7, 5, {"suspicion": 0, "disguise": 2})
	await play(2)
	same(guard.awareness, Hunch.AWARENESS_UNAWARE)
	guard.profile.sees_through = 3
	await until(2, func() -> bool: return guard.awareness == Hunch.AWARENESS_ALERT)


## The fresh scene's door is open before its first frame, so only the save says that it was shut.
func test_what_is_amiss_survives_a_save_into_a_fresh_scene(kind: String) -> void:
	var saved: PackedByteArray
	for is_fresh: bool in [false, true]:
		var rig: Rig = Rig.rooms(kind, self)
		var gate: Node = rig.door({"watched": true})
		var lamp: Node = rig.add("HunchLamp", 8, 3, {"watched": true})
		rig.guard(4, 5)
		if not is_fresh:
			await play(0.5)
		gate.state = Hunch.DOOR_OPEN
		lamp.enabled = false
		if is_fresh:
			same(rig.world.restore_state(saved), OK)
			await until(90, func() -> bool: return lamp.enabled and gate.state == Hunch.DOOR_CLOSED)
		else:
			saved = rig.world.save_state()
		rig.root.free()


func test_clues_and_chores_by_id() -> void:
	var rig: Rig = Rig.rooms("3D", self)
	var world: HunchWorld = HunchWorld.create(rig.world.level)
	var guard: int = world.add_guard(world.add_squad(), Vector3(6, 0, 5), Vector3.RIGHT)
	var lamp: int = world.add_lamp(Vector3(7, 1.5, 5))
	var gate: int = world.add_door(Vector3(12, 1, 5), Vector3(0.2, 2, 2), 0, Hunch.DOOR_LOCKED)
	same([world.set_fixture_watched(lamp, true), world.set_door_keys(gate, 3)], [OK, OK])
	expect_error("keys")
	check(world.set_door_keys(gate, 1 << 16) != OK)
	world.set_fixture_enabled(lamp, false)
	var clues: Array = []
	var place: Vector3 = Vector3(6, 0, 5)
	var order: HunchOrder
	for frame: int in 1200:
		world.step(1 / 60.0)
		for event: HunchEvent in world.get_events():
			if event.kind == Hunch.EVENT_FOUND_CLUE:
				clues.append([event.tag, event.fixture])
		order = world.get_order(guard)
		if order.chore:
			break
		place = place.move_toward(order.next, order.speed / 60.0)
		world.set_guard_pose(guard, place, order.look_point - place)
	same(clues, [[Hunch.CLUE_LAMP, lamp]])
	same([order.chore, order.chore_fixture, order.chore_guard], [Hunch.CHORE_LIGHT_LAMP, lamp, 0])
	near(order.chore_place, Vector3(7, 0, 5), 0.6)
