extends "case.gd"
## Levels from navigation regions, collision shapes and AStar graphs.


func test_a_navmesh_is_baked_at_run_time_with_progress(kind):
	var rig = Rig.new(kind, self)
	rig.block(Rect2(30, 0, 1, 50))
	rig.navmesh(Rect2(0, 0, 60, 60))
	var progress = record(rig.add_world().bake_progressed)
	check(rig.world.is_baking())
	await rig.world.bake_finished
	check(progress.size() > 1 and progress[0][0] < 1.0 and progress[-1][0] == 1.0)
	check(rig.world.level.get_node_count() > 3300 and not rig.world.is_baking())
	check(
		(
			rig.sees(Vector2(25, 55), Vector2(35, 55))
			and not rig.sees(Vector2(25, 25), Vector2(35, 25))
		)
	)
	# Godot's own mesh hovers.
	near(rig.world.level.get_positions()[0].y, 0.0, 0.01)


func test_a_bake_waits_for_godot_to_make_the_navmesh():
	var rig = Rig.new("3D", self)
	var region = rig.add("NavigationRegion", 0, 0, {"navigation_mesh": NavigationMesh.new()})
	region.navigation_mesh.geometry_parsed_geometry_type = (
		NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	)
	rig.block(Rect2(0, 0, 20, 20), "StaticBody", region, -1.0)
	rig.add_world()
	region.bake_navigation_mesh(true)
	await rig.world.bake_finished
	near(float(rig.world.level.get_node_count()), 400.0, 10)


func test_regions_join_as_godot_joins_them_and_by_links(kind):
	var rig = Rig.new(kind, self)
	rig.patch(Rect2(0, 0, 6, 6))
	rig.patch(Rect2(6.02 if rig.is_flat else 6.2, 0, 6, 6))
	rig.patch(Rect2(20, 0, 6, 6))
	rig.patch(Rect2(40, 0, 6, 6), {"enabled": false})
	rig.patch(Rect2(60, 0, 6, 6), {"navigation_layers": 2})
	expect_error("% of the level is cut off")
	rig.add_world().finish_bake()
	same(rig.islands(), 2)

	var ends = {
		"start_position": rig.at(-1, 0), "end_position": rig.at(9, 0), "bidirectional": false
	}
	var link = rig.add("NavigationLink", 12, 3, ends)
	var guard = rig.add("HunchGuard", 1, 3)
	for case in [[1, 1, 23, true], [1, 23, 1, false], [2, 1, 23, false]]:
		link.navigation_layers = case[0]
		guard.position = rig.at(case[1], 3)
		rig.world.bake()
		rig.world.finish_bake()
		guard.set_post(rig.at(case[2], 3), rig.at(1, 0))
		await play(1)
		same([rig.islands(), absf(rig.metres(guard.goal).x - case[2]) < 1.0], [1, case[3]])


func test_only_still_shapes_on_the_chosen_layers_are_walls(kind):
	var rig = Rig.new(kind, self)
	rig.ground(Rect2(0, 0, 10, 30))
	rig.patch(Rect2(0, 0, 10, 30))
	rig.block(Rect2(5, 0, 0.2, 3))
	rig.block(Rect2(5, 4, 0.2, 3)).collision_layer = 2
	rig.block(Rect2(5, 8, 0.2, 3), "AnimatableBody")
	rig.block(Rect2(5, 12, 0.2, 3)).get_child(0).disabled = true
	rig.block(Rect2(5, 16, 0.2, 3))
	rig.add("HunchDoor", 5.1, 17.5, {"size": rig.size_of(0.2, 3)})
	rig.block(Rect2(5, -3, 0.2, 3), "StaticBody", rig.add("HunchDoor", 0, 23))
	if rig.is_flat:
		var segment = SegmentShape2D.new()
		segment.b = rig.at(0, 3)
		rig.add("CollisionShape", 0, 0, {"shape": segment}, rig.add("StaticBody", 5, 24))
	else:
		rig.add("CSGBox", 5, 25.5, {"size": rig.size_of(0.2, 3), "use_collision": true})
	rig.add_world()
	for case in [[1, [0, 6]], [3, [0, 1, 6]]]:
		rig.world.collision_mask = case[0]
		rig.world.bake()
		await rig.world.bake_finished
		var is_walled = func(row):
			return not rig.sees(Vector2(3.5, 4 * row + 1.5), Vector2(6.5, 4 * row + 1.5))
		same(range(7).filter(is_walled), case[1])


func test_csg_is_a_wall_from_the_first_frame_and_under_a_region_needs_no_collision():
	var rig = Rig.new("3D", self)
	var region = rig.patch(Rect2(0, 0, 10, 10))
	rig.add("CSGBox", 5, 1.5, {"size": rig.size_of(0.2, 3)}, region)
	rig.add("CSGBox", 5, 8.5, {"size": rig.size_of(0.2, 3)})
	rig.add_world().finish_bake()
	same([1.5, 8.5].map(func(z): return rig.sees(Vector2(3.5, z), Vector2(6.5, z))), [false, true])


func test_csg_that_a_script_has_just_changed_is_baked_as_it_now_is():
	var rig = Rig.new("3D", self)
	var wall = rig.add("CSGBox", 5, 5, {"size": rig.size_of(0.2, 1)}, rig.patch(Rect2(0, 0, 10, 10)))
	rig.add_world().finish_bake()
	await get_tree().process_frame
	check(rig.sees(Vector2(3.5, 2.5), Vector2(6.5, 2.5)))
	wall.size = rig.size_of(0.2, 7)
	rig.world.bake()
	rig.world.finish_bake()
	check(not rig.sees(Vector2(3.5, 2.5), Vector2(6.5, 2.5)))


func test_astar_points_become_waypoints(kind):
	var rig = Rig.new(kind, self)
	var astar = ClassDB.instantiate("AStar" + kind)
	for id in 5:
		astar.add_point(id * 10_000_000_000, rig.at(4 * id, 0))
	for id in 4:
		astar.connect_points(id * 10_000_000_000, (id + 1) * 10_000_000_000, id != 1)
	astar.set_point_disabled(40_000_000_000)
	var graph = HunchGraph.from_astar_2d(astar) if rig.is_flat else HunchGraph.from_astar_3d(astar)
	same(graph.get_waypoint_position(4), Vector3(12, 0, 0))
	same(graph.get_links(), [Vector2i(1, 2), Vector2i(2, 3), Vector2i(3, 4)])
	same(graph.json.count("one_way"), 1)

	rig.ground(Rect2(-2, -2, 20, 4))
	rig.block(Rect2(10, -2, 0.2, 4))
	expect_error("25% of the level is cut off")
	rig.add_world().bake_from(astar)
	await rig.world.bake_finished
	same([rig.world.get_node_positions()[3], rig.islands()], [rig.at(12, 0), 2])


func test_a_scene_with_nothing_to_bake_says_what_it_needs(kind):
	var rig = Rig.new(kind, self)
	var guard = rig.guard(1, 1)
	expect_error("NavigationRegion" + kind)
	check("nothing to bake" in await rig.add_world().bake_failed)
	rig.add("NavigationRegion")
	rig.world.bake()
	expect_error("bake it first")
	same(rig.world.finish_bake(), ERR_UNCONFIGURED)
	same([rig.world.level, guard.velocity], [null, rig.at(0, 0)])


func test_a_saved_scene_loads_on_a_thread_and_works_wherever_it_is_put(kind):
	var rig = Rig.rooms(kind, self)
	rig.add("HunchTarget", 7, 5)
	var sentry = {"routine": Hunch.ROUTINE_POST, "profile": HunchGuardProfile.new()}
	rig.face_east(rig.add("HunchGuard", 3, 5, sentry))
	for node in rig.root.find_children("*", "", true, false):
		node.owner = node.owner if node.owner else rig.root
	var packed = PackedScene.new()
	var path = "user://level_%s.tscn" % kind
	packed.pack(rig.root)
	ResourceSaver.save(packed, path)
	rig.root.free()

	var thread = Thread.new()
	thread.start(func(): return load(path).instantiate())
	while thread.is_alive():
		await play(0.1)
	var scene = thread.wait_to_finish()
	scene.position = rig.at(500, -300)
	scene.rotation = 1.0 if rig.is_flat else Vector3.UP
	add_child(scene)
	check(not scene.get_node("HunchWorld" + kind).is_baking())
	await play(0.5)
	var goal = scene.get_node("HunchGuard" + kind).goal
	near(goal, scene.get_node("HunchTarget" + kind).global_position, rig.at(0.8, 0).x)
