extends "case.gd"
## Nodes that come and go, and time that stops.


func test_a_handler_may_query_and_free_its_guard(kind):
	var rig = Rig.hunt(kind, self)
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
	var rig = Rig.hunt(kind, self)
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
		var rig = Rig.hunt(kind, get_tree().root)
		get_tree().current_scene = rig.root
		rig.guard(2, 5).spotted.connect(func(_target): get_tree().change_scene_to_packed(next))
		await until(1, func(): return not is_instance_valid(rig.root))
		await play(0.1)
		get_tree().unload_current_scene()


func test_each_guard_joins_the_nearest_world(kind):
	var rigs = [Rig.hunt(kind, self), Rig.rooms(kind, self)]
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
