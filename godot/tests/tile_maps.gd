extends "case.gd"
## Levels from TileMapLayers.


## Tiles 0 to 3 are floor, wall, half a wall and water. Only floor has a navigation polygon.
static func tiles(rig, shape = TileSet.TILE_SHAPE_SQUARE, size = Vector2i(32, 32)):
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
static func paint(layer, divide, has_floor = true):
	for y in range(-2, 10):
		for x in range(-2, 11):
			var tile = 1 if x in [-2, 10] or y in [-2, 9] else divide if x == 4 and y < 6 else 0
			if tile > 0 or has_floor:
				layer.set_cell(Vector2i(x, y), 0, Vector2i(tile, 0))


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


func test_walls_may_be_a_layer_of_their_own_over_the_floor():
	var rig = Rig.new("2D", self)
	paint(tiles(rig), 0)
	paint(tiles(rig), 1, false)
	rig.block(Rect2(0, 0, 2, 2))
	rig.add_world().finish_bake()
	same(rig.world.level.get_node_count(), 99)
	check(Vector2(-16, -16) in rig.world.get_node_positions())
