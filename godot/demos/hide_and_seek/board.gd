@tool
class_name Board
extends TileMapLayer
## The tiles of the hide-and-seek level, and ways across them for the player.

const TILE: int = 32
const PLAN: String = """
########################################
#.......#..........#.......#...........#
#.......#..........#.......#...........#
#..##...#...####...#..................##
#..##.......####...#.......#...###.....#
#.......#..........####.####...###.....#
#.......#..................#...........#
####.####..........#.......######.######
#.......#####..#####.......#...........#
#..............................#...#...#
#..............................#...#...#
#.......####.###..###.######...........#
#..###..#......#..#........#####..######
#..###..#......#..#..#..#..#...........#
#.......#..##..#..#........#..##...##..#
##.###.##..##........#..#.....##...##..#
#.......#......#..#........#...........#
#..............#..####.#####..##...##..#
#.......#......#...........#..##...##..#
#.......#......#.......................#
########################################
"""
const FLOOR: Vector2i = Vector2i(0, 0)
const WALL: Vector2i = Vector2i(1, 0)

var _paths: AStarGrid2D = AStarGrid2D.new()


func _ready() -> void:
	tile_set = _make_tiles()
	var rows: PackedStringArray = PLAN.strip_edges().split("\n")
	_paths.region = Rect2i(0, 0, rows[0].length(), rows.size())
	_paths.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
	_paths.update()
	for y: int in rows.size():
		for x: int in rows[y].length():
			var is_wall: bool = rows[y][x] == "#"
			set_cell(Vector2i(x, y), 0, WALL if is_wall else FLOOR)
			_paths.set_point_solid(Vector2i(x, y), is_wall)


func place_of(cell: Vector2i) -> Vector2:
	return to_global(map_to_local(cell))


## The centres of the tiles on the way between two places, or none if there is no way.
func find_path(from: Vector2, to: Vector2) -> Array[Vector2]:
	var path: Array[Vector2] = []
	var goal: Vector2i = local_to_map(to_local(to))
	if _paths.is_in_boundsv(goal) and not _paths.is_point_solid(goal):
		for cell: Vector2i in _paths.get_id_path(local_to_map(to_local(from)), goal).slice(1):
			path.append(place_of(cell))
	return path


func _make_tiles() -> TileSet:
	var image: Image = Image.create_empty(2 * TILE, TILE, false, Image.FORMAT_RGB8)
	image.fill(Color("1b212d"))
	image.fill_rect(Rect2i(1, 1, TILE - 1, TILE - 1), Color("151a24"))
	image.fill_rect(Rect2i(TILE, 0, TILE, TILE), Color("4a5368"))
	var atlas: TileSetAtlasSource = TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(image)
	atlas.texture_region_size = Vector2i(TILE, TILE)
	var tiles: TileSet = TileSet.new()
	tiles.tile_size = Vector2i(TILE, TILE)
	tiles.add_physics_layer()
	tiles.add_source(atlas, 0)
	atlas.create_tile(FLOOR)
	atlas.create_tile(WALL)

	# Hunch takes a tile with a collision shape to be a wall.
	var wall: TileData = atlas.get_tile_data(WALL, 0)
	var half: float = TILE / 2.0
	wall.add_collision_polygon(0)
	wall.set_collision_polygon_points(
		0,
		0,
		[Vector2(-half, -half), Vector2(half, -half), Vector2(half, half), Vector2(-half, half)]
	)
	return tiles
