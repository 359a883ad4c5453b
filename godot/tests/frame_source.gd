extends RefCounted
## What a level is baked from. `source_file` in benches/speed/calls/features.rs has the format.

var _width: int
var _sight_range: float
var _cells: PackedByteArray
var _waypoints: PackedVector3Array
var _links: PackedInt32Array
var _walls: PackedFloat32Array
var _graph: HunchGraph
var _world: HunchWorld3D


## A navmesh is baked from nodes, which go under `parent`.
func _init(path: String, parent: Node) -> void:
	var file: FileAccess = FileAccess.open(path, FileAccess.READ)
	var settings: PackedFloat32Array = _read_list(file)
	_width = int(settings[0])
	_sight_range = settings[1]
	_cells = PackedByteArray(Array(_read_list(file)))
	_waypoints = _read_places(file)
	_links = PackedInt32Array(Array(_read_list(file)))
	_walls = _read_list(file)
	var floor_corners: PackedVector3Array = _read_places(file)
	if not floor_corners.is_empty():
		parent.add_child(_region_of(floor_corners))
		parent.add_child(_body_of(_read_places(file)))
		_world = HunchWorld3D.new()
		_world.sight_range = _sight_range
		parent.add_child(_world)


func build_graph() -> void:
	_graph = HunchGraph.new()
	var ids: PackedInt32Array = []
	for place: Vector3 in _waypoints:
		ids.append(_graph.add_waypoint(place))
	for i: int in range(0, _links.size(), 2):
		_graph.link(ids[_links[i]], ids[_links[i + 1]])
	for i: int in range(0, _walls.size(), 7):
		_graph.add_wall(_place(_walls, i), _place(_walls, i + 3), _walls[i + 6])


## A graph must have been built first.
func bake() -> void:
	if _world:
		_world.bake()
		_world.finish_bake()
	elif _graph:
		_graph.bake(_sight_range)
	else:
		HunchLevel.from_grid(_cells, _width, 1.0, _sight_range)


static func _region_of(corners: PackedVector3Array) -> NavigationRegion3D:
	var mesh: NavigationMesh = NavigationMesh.new()
	mesh.vertices = corners
	for i: int in range(0, corners.size(), 4):
		mesh.add_polygon([i, i + 1, i + 2, i + 3])
	var region: NavigationRegion3D = NavigationRegion3D.new()
	region.use_edge_connections = false
	region.navigation_mesh = mesh
	return region


static func _body_of(corners: PackedVector3Array) -> StaticBody3D:
	var faces: PackedVector3Array = []
	for i: int in range(0, corners.size(), 4):
		for corner: int in [0, 1, 2, 0, 2, 3]:
			faces.append(corners[i + corner])
	var triangles: ConcavePolygonShape3D = ConcavePolygonShape3D.new()
	triangles.set_faces(faces)
	var shape: CollisionShape3D = CollisionShape3D.new()
	shape.shape = triangles
	var body: StaticBody3D = StaticBody3D.new()
	body.add_child(shape)
	return body


static func _read_list(file: FileAccess) -> PackedFloat32Array:
	return file.get_buffer(4 * int(file.get_float())).to_float32_array()


static func _read_places(file: FileAccess) -> PackedVector3Array:
	var floats: PackedFloat32Array = _read_list(file)
	var places: PackedVector3Array = []
	for i: int in range(0, floats.size(), 3):
		places.append(_place(floats, i))
	return places


static func _place(floats: PackedFloat32Array, first: int) -> Vector3:
	return Vector3(floats[first], floats[first + 1], floats[first + 2])
