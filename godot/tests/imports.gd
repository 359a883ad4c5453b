extends "case.gd"
## Each way from what a user has to a level.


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


## A floor 10 m square, and a map whose item 0 is a cube that fills a cell of 2 m.
func grid_map(rig, cells):
	rig.patch(Rect2(0, 0, 10, 10))
	var map = GridMap.new()
	var shape = BoxShape3D.new()
	shape.size = Vector3(2, 2, 2)
	map.mesh_library = MeshLibrary.new()
	map.mesh_library.create_item(0)
	map.mesh_library.set_item_shapes(0, [shape, Transform3D()])
	for cell in cells:
		map.set_cell_item(cell, 0)
	rig.root.add_child(map)
	return map


func test_a_grid_map_gives_walls_even_in_its_first_frame():
	var rig = Rig.new("3D", self)
	var map = grid_map(rig, [Vector3i(2, 0, 2)])
	rig.add_world().finish_bake()
	for bake in 2:
		check(rig.sees(Vector2(1.5, 1.5), Vector2(8.5, 1.5)))
		check(not rig.sees(Vector2(1.5, 5.5), Vector2(8.5, 5.5)))
		same(map.get_child_count(true), 0)
		rig.world.bake()
		await rig.world.bake_finished


func test_a_grid_map_is_stale_only_when_its_cells_differ():
	var rig = Rig.new("3D", self)
	var cells = [Vector3i(2, 0, 2), Vector3i(20, 0, 2), Vector3i(2, 0, 3)]
	var map = grid_map(rig, cells)
	rig.block(Rect2(8, 8, 1, 1))
	rig.add_world().finish_bake()
	await play(0.1)
	check(not rig.world.is_level_stale(), "stale once its collision is built")
	map.clear()
	cells.reverse()
	for cell in cells:
		map.set_cell_item(cell, 0)
	await play(0.1)
	check(not rig.world.is_level_stale(), "stale when painted in another order")


func test_a_change_to_a_grid_map_counts_in_the_same_frame():
	var rig = Rig.new("3D", self)
	var map = grid_map(rig, [Vector3i(2, 0, 2)])
	await rig.add_world().bake_finished
	await play(0.1)
	map.set_cell_item(Vector3i(2, 0, 2), GridMap.INVALID_CELL_ITEM)
	map.set_cell_item(Vector3i(2, 0, 0), 0)
	check(rig.world.is_level_stale(), "not stale after a change")
	rig.world.bake()
	rig.world.finish_bake()
	same([1.5, 5.5].map(func(z): return rig.sees(Vector2(1.5, z), Vector2(8.5, z))), [false, true])


func test_a_grid_maps_walls_follow_its_place_and_its_cells_turns():
	var rig = Rig.new("3D", self)
	var map = grid_map(rig, [])
	var shape = BoxShape3D.new()
	shape.size = Vector3(0.2, 2, 2)
	map.mesh_library.set_item_shapes(0, [shape, Transform3D(Basis(), Vector3(2, 0, 0))])
	var quarter_turn = map.get_orthogonal_index_from_basis(Basis(Vector3.UP, PI / 2))
	map.set_cell_item(Vector3i(0, 0, 3), 0, quarter_turn)
	map.position.x = 4
	rig.add_world().finish_bake()
	same([1.5, 4.5].map(func(x): return rig.sees(Vector2(x, 3.5), Vector2(x, 6.5))), [true, false])


## Release 0.1.0 read a map's cells in the order of their painting, and kept no report.
func test_a_grid_map_that_the_first_release_baked_is_not_stale():
	var rig = Rig.new("3D", self)
	grid_map(rig, [Vector3i(2, 0, 3), Vector3i(2, 0, 2)])
	rig.add_world().finish_bake()
	await play(0.1)
	rig.world.level.source_checksum = 349752351
	rig.world.level.source_report = PackedStringArray()
	check(not rig.world.is_level_stale())


## Tiles 0 to 3 are floor, wall, half a wall and water. Only floor has a navigation polygon.
func tiles(rig, shape = TileSet.TILE_SHAPE_SQUARE, size = Vector2i(32, 32)):
	var tile_set = TileSet.new()
	var atlas = TileSetAtlasSource.new()
	tile_set.tile_shape = shape
	tile_set.tile_size = size
	tile_set.add_physics_layer()
	tile_set.add_navigation_layer()
	atlas.texture = ImageTexture.create_from_image(
		Image.create_empty(64, 16, false, Image.FORMAT_L8)
	)
	tile_set.add_source(atlas, 0)
	var square = [Vector2(-1, -1), Vector2(1, -1), Vector2(1, 1), Vector2(-1, 1)]
	var outline = [Vector2.UP, Vector2.RIGHT, Vector2.DOWN, Vector2.LEFT] if shape == 1 else square
	for tile in 4:
		atlas.create_tile(Vector2i(tile, 0))
		var data = atlas.get_tile_data(Vector2i(tile, 0), 0)
		var scale = Vector2(size) * Vector2(0.1 if tile == 2 else 0.5, 0.5)
		var points = outline.map(func(point): return point * scale)
		if tile == 0:
			var polygon = NavigationPolygon.new()
			polygon.vertices = points
			polygon.add_polygon([0, 1, 2, 3])
			data.set_navigation_polygon(0, polygon)
		elif tile < 3:
			data.add_collision_polygon(0)
			data.set_collision_polygon_points(0, 0, points)
	var layer = TileMapLayer.new()
	layer.tile_set = tile_set
	layer.navigation_enabled = false
	rig.root.add_child(layer)
	return layer


## Paints 13 by 12 cells: a border of wall, and a divide down the middle with a gap at the bottom.
func paint(layer, divide, has_floor = true):
	for y in range(-2, 10):
		for x in range(-2, 11):
			var tile = 1 if x in [-2, 10] or y in [-2, 9] else divide if x == 4 and y < 6 else 0
			if tile > 0 or has_floor:
				layer.set_cell(Vector2i(x, y), 0, Vector2i(tile, 0))


## Users' levels hold these, so other numbers would make the editor call those levels stale.
func test_unchanged_scenes_have_the_checksums_that_the_first_release_gave():
	var rigs = [Rig.new("3D"), Rig.new("3D"), Rig.new("2D"), Rig.new("2D")]
	for rig in rigs.slice(0, 3):
		rig.patch(Rect2(0, 0, 10, 6))
		rig.block(Rect2(5, 0, 0.5, 3))
	paint(tiles(rigs[3]), 1)
	var checksums = []
	for rig in rigs:
		add_child(rig.root)
		rig.add_world({"spacing": 0.75, "sight_range": 12.5} if rig == rigs[1] else {})
		rig.world.finish_bake()
		checksums.append(rig.world.level.source_checksum)
		rig.root.free()
	same(checksums, [3981184852, 1179155897, 1472556784, 2238021731])


func test_each_bake_setting_changes_the_checksum(kind):
	var rig = Rig.new(kind, self)
	rig.patch(Rect2(0, 0, 6, 6))
	rig.add_world().finish_bake()
	var settings = ClassDB.class_get_property_list(rig.world.get_class(), true)
	var names = settings.map(func(property): return property.name)
	check("spacing" in names and "step_height" in names)
	for setting in settings.slice(names.find("spacing")):
		if setting.hint == PROPERTY_HINT_RANGE:
			var before = rig.world.level.source_checksum
			var most = float(setting.hint_string.get_slice(",", 1))
			var value = lerpf(rig.world.get(setting.name), most, 0.05)
			rig.world.set(setting.name, value if setting.type == TYPE_FLOAT else ceili(value))
			rig.world.bake()
			rig.world.finish_bake()
			check(rig.world.level.source_checksum != before, setting.name)


func test_tile_maps_of_every_shape_are_walked_and_seen_across():
	var square = Vector2i(32, 32)
	for case in [
		[TileSet.TILE_SHAPE_SQUARE, square, 1, true],
		[TileSet.TILE_SHAPE_SQUARE, square, 1, false],
		[TileSet.TILE_SHAPE_SQUARE, square, 2, true],
		[TileSet.TILE_SHAPE_SQUARE, square, 3, true],
		[TileSet.TILE_SHAPE_SQUARE, Vector2i(48, 32), 1, true],
		[TileSet.TILE_SHAPE_ISOMETRIC, Vector2i(96, 48), 1, true],
		[TileSet.TILE_SHAPE_HALF_OFFSET_SQUARE, square, 1, true],
		[TileSet.TILE_SHAPE_HEXAGON, Vector2i(40, 46), 1, true],
	]:
		var rig = Rig.new("2D", self)
		var layer = tiles(rig, case[0], case[1])
		layer.tile_set.tile_layout = TileSet.TILE_LAYOUT_DIAMOND_DOWN if case[0] == 1 else 0
		layer.position = Vector2(100, -50)
		paint(layer, case[2], case[3])
		rig.add_world().finish_bake()
		var ends = [1, 7].map(
			func(x): return layer.to_global(layer.map_to_local(Vector2i(x, 1))) / 32
		)
		same([rig.world.level.get_node_count(), rig.islands()], [103, 1])
		same([case, rig.sees(ends[0], ends[1])], [case, case[2] == 3])
		var guard = rig.guard(ends[0].x, ends[0].y)
		guard.set_post(ends[1] * 32, Vector2.RIGHT)
		await play(4)
		check(guard.global_position.distance_to(ends[1] * 32) > 64, "it went round")
		await until(25, func(): return guard.global_position.distance_to(ends[1] * 32) < 17)
		rig.root.free()


## The body of a guard or of the player says which layers are in the way.
func test_water_on_another_physics_layer_is_seen_over_and_walked_round() -> void:
	for shape: int in [TileSet.TILE_SHAPE_SQUARE, TileSet.TILE_SHAPE_HEXAGON]:
		for mask: int in [3, 1]:
			var rig: Rig = Rig.new("2D", self)
			var layer: TileMapLayer = tiles(rig, shape)
			var atlas: TileSetAtlasSource = layer.tile_set.get_source(0)
			var water: TileData = atlas.get_tile_data(Vector2i(3, 0), 0)
			layer.tile_set.remove_navigation_layer(0)
			layer.tile_set.add_physics_layer()
			layer.tile_set.set_physics_layer_collision_layer(1, 2)
			water.add_collision_polygon(1)
			water.set_collision_polygon_points(1, 0, rig.corners(Rect2(-0.5, -0.5, 1, 1)))
			paint(layer, 3)
			var start: Vector2 = layer.map_to_local(Vector2i(2, 2)) / 32
			var guard: Node = rig.guard(start.x, start.y)
			guard.get_parent().collision_mask = mask
			var caught: Array = record(rig.add("HunchTarget", start.x + 4, start.y).caught)
			rig.add_world().finish_bake()
			var is_water: bool = mask == 3
			same(rig.world.level.get_node_count(), 103 if is_water else 110)
			same("Seen over" in "".join(rig.world.level.get_report()), is_water)
			await until(2, func() -> bool: return guard.awareness == Hunch.AWARENESS_ALERT)
			await until(15, func() -> bool: return not caught.is_empty())
			rig.root.free()


func test_a_bake_says_what_it_took_and_skipped_and_when_it_is_stale(kind: String) -> void:
	var rig: Rig = Rig.new(kind, self)
	rig.patch(Rect2(0, 0, 10, 30), {"name": "Yard"})
	rig.patch(Rect2(20, 0, 5, 5), {"name": "Off", "enabled": false})
	rig.patch(Rect2(30, 0, 5, 5), {"name": "Roof", "navigation_layers": 2})
	rig.add("NavigationRegion", 0, 0, {"name": "Empty"})
	var bodies: Dictionary = {}
	for title: String in ["Wall", "Glass", "Ghost", "Leaf", "Lift"]:
		var type: String = "AnimatableBody" if title == "Lift" else "StaticBody"
		bodies[title] = rig.block(Rect2(5, 4 * bodies.size(), 0.2, 3), type)
		bodies[title].name = title
	bodies.Glass.collision_layer = 2
	bodies.Ghost.get_child(0).disabled = true
	rig.add("HunchDoor", 5.1, 13.5, {"name": "Door", "size": rig.size_of(0.2, 3)})
	var look_alike: String = "LightOccluder" if rig.is_flat else "MeshInstance"
	rig.add(look_alike, 2, 20, {"name": "Curtain"})
	rig.add(look_alike, 0, 0, {}, bodies.Wall)
	if rig.is_flat:
		var sprite: Node = rig.add("Sprite")
		rig.add(look_alike, 0, 0, {}, sprite)
		bodies.Glass.reparent(sprite)
	rig.guard(2, 2)
	rig.add_world().finish_bake()
	var report: PackedStringArray = rig.world.level.get_report()
	var shapeless: String = "an occluder" if rig.is_flat else "a mesh"
	for line: String in [
		"Floor: Yard",
		"Skipped, as disabled: Off",
		"Skipped, as not on the world's navigation_layers: Roof",
		"Skipped, as a region that has not been baked: Empty",
		"Skipped, as not on the world's collision_mask: %s" % rig.root.get_path_to(bodies.Glass),
		"Skipped, as a body with no enabled shape of finite size: Ghost",
		"Skipped, as a body that moves: Lift",
		"Skipped, as a door's leaf, whatever stands in the box of: Door",
		"Skipped, as %s with no collision shape: Curtain" % shapeless,
		"Walls: Wall, Leaf",
	]:
		check(line in report, "%s is not in %s" % [line, report])
	check("Guard" not in "".join(report))
	bodies.Lift.position += rig.at(1, 0)
	check(not rig.world.is_level_stale())
	bodies.Wall.position += rig.at(1, 0)
	check(rig.world.is_level_stale())

	# A game that starts with a saved level says so by itself.
	rig.world.level.take_over_path("user://stale.res")
	remove_child(rig.root)
	expect_error("has changed since its level was baked")
	add_child(rig.root)
	await play(0.1)


func test_a_door_that_fills_its_doorway_leaves_the_bake_fresh(kind: String) -> void:
	var rig: Rig = Rig.rooms(kind, self)
	rig.add("HunchDoor", 12, 5, {"size": rig.size_of(0.2, 2)})
	check(not rig.world.is_level_stale())

	# A leaf takes the jambs with it, which gives the walls that 0.1.0 baked without one.
	var leaf: Node = rig.block(Rect2(11.9, 4, 0.2, 2), "StaticBody", rig.root, 2.6)
	# Its underside would count as the threshold.
	leaf.position.y += 0.0 if rig.is_flat else 0.2
	rig.world.bake()
	rig.world.finish_bake()
	check(rig.sees(Vector2(9, 5), Vector2(15, 5)))
	leaf.free()
	# Only in 3D are the jambs apart from the rest of their walls.
	check(rig.world.is_level_stale() != rig.is_flat)
	# A level from 0.1.0 has no report.
	rig.world.level.source_report = PackedStringArray()
	check(not rig.world.is_level_stale())


func test_walls_may_be_a_layer_of_their_own_over_the_floor():
	var rig = Rig.new("2D", self)
	paint(tiles(rig), 0)
	paint(tiles(rig), 1, false)
	rig.block(Rect2(0, 0, 2, 2))
	rig.add_world().finish_bake()
	same(rig.world.level.get_node_count(), 99)
	check(Vector2(-16, -16) in rig.world.get_node_positions())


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
