extends "case.gd"
## Prints what the overlay costs on 10,000 nodes, beside the frame that it shows. No time is
## checked.

const FRAMES = 600


func _init():
	RenderingServer.render_loop_enabled = false


func test_the_overlay_on_ten_thousand_nodes(kind):
	var rig = Rig.new(kind, self)
	for block in 81:
		rig.block(Rect2(3 + 13 * (block % 9), 3 + 13 * floori(block / 9.0), 6, 0.5))
	rig.navmesh(Rect2(0, 0, 120, 120))
	# Marks the start of each physics frame. The world connects later, so it steps after this.
	var began = [0]
	var mark = func(): began[0] = Time.get_ticks_usec()
	get_tree().physics_frame.connect(mark)
	rig.add_world().finish_bake()
	var overlay = rig.add("HunchOverlay")
	var profile = HunchGuardProfile.new()
	profile.search_time = 1e9
	var guards = range(32).map(
		func(index):
			return rig.add(
				"HunchGuard", 3 * index + 2, 50, {"profile": profile, "squad": str(index % 4)}
			)
	)
	rig.world.raise_alarm(rig.at(50, 20))
	var times = Vector2.ZERO
	for frame in FRAMES:
		await get_tree().physics_frame
		var stepped = Time.get_ticks_usec()
		overlay.refresh()
		times += Vector2(stepped - began[0], Time.get_ticks_usec() - stepped) / (1000.0 * FRAMES)
		for guard in guards:
			guard.position += guard.velocity / 60
			guard.turn(guard, 1.0 / 60)
	get_tree().physics_frame.disconnect(mark)
	check(rig.world.level.get_node_count() >= 10_000, "the level is too small")
	check(guards.all(func(guard): return guard.meter > 0.5), "the guards have stopped hunting")
	var figures = [kind, rig.world.level.get_node_count(), times.x, times.y, times.y / times.x]
	print(
		(
			"NOTE %s, %d nodes, 32 guards in 4 squads: frame %.3f ms, overlay %.3f ms (%.1f frames)"
			% figures
		)
	)
