extends "case.gd"
## Walls from a GridMap.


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
