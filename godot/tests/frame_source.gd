extends RefCounted
## What a level is baked from. This is the twin of benches/speed/calls/source.rs, which describes
## the file.

## The milliseconds of the longest frame in the last bake in slices.
var longest: float

var _width: int
var _sight_range: float
var _cells: PackedByteArray
var _waypoints: PackedVector3Array
var _links: PackedInt32Array
var _walls: PackedFloat32Array
var _graph: HunchGraph
var _graph_with_teleporters: HunchGraph
var _teleporters: Array[NavigationLink3D] = []
var _world: HunchWorld3D = HunchWorld3D.new()


## The nodes that a bake needs go under `parent`. Teleporters join the nodes `ends` of `level`.
func _init(path: String, parent: Node, level: HunchLevel, ends: PackedInt32Array) -> void:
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
		var places: PackedVector3Array = level.get_positions()
		for i: int in 32:
			_teleporters.append(_teleporter(places[ends[i]], places[ends[i + 32]]))
			parent.add_child(_teleporters[-1])
	if not _waypoints.is_empty():
		_graph = build_graph()
		_graph_with_teleporters = build_graph(ends)
	# With a level, the world begins no bake of its own.
	_world.level = level
	_world.sight_range = _sight_range
	_world.process_mode = Node.PROCESS_MODE_DISABLED
	parent.add_child(_world)


func is_grid() -> bool:
	return not _cells.is_empty()


## Teleporters join `ends`. They are linked first so that, as in C, a plain link takes their place.
func build_graph(ends: PackedInt32Array = []) -> HunchGraph:
	var graph: HunchGraph = HunchGraph.new()
	var ids: PackedInt32Array = []
	for place: Vector3 in _waypoints:
		ids.append(graph.add_waypoint(place))
	for i: int in 0 if ends.is_empty() else 32:
		graph.link(ids[ends[i]], ids[ends[i + 32]], false, Hunch.ACCESS_TELEPORTER)
	for i: int in range(0, _links.size(), 2):
		graph.link(ids[_links[i]], ids[_links[i + 1]])
	for i: int in range(0, _walls.size(), 7):
		graph.add_wall(_place(_walls, i), _place(_walls, i + 3), _walls[i + 6])
	return graph


func bake(has_teleporters: bool) -> HunchLevel:
	if is_grid():
		return HunchLevel.from_grid(_cells, _width, 1.0, _sight_range)
	if not _waypoints.is_empty():
		return (_graph_with_teleporters if has_teleporters else _graph).bake(_sight_range)
	_begin(has_teleporters)
	_world.finish_bake()
	return _world.level


## The world's node bakes for a fixed time in each frame. Here one frame follows another at once.
func bake_in_slices() -> HunchLevel:
	_begin(false)
	longest = 0.0
	while _world.is_baking():
		var began: int = Time.get_ticks_usec()
		_world.get_tree().process_frame.emit()
		longest = maxf(longest, (Time.get_ticks_usec() - began) / 1000.0)
	return _world.level


func _begin(has_teleporters: bool) -> void:
	for link: NavigationLink3D in _teleporters:
		link.enabled = has_teleporters
	if _waypoints.is_empty():
		_world.bake()
	else:
		_world.bake_from(_graph)


static func _teleporter(from: Vector3, to: Vector3) -> NavigationLink3D:
	var link: NavigationLink3D = NavigationLink3D.new()
	link.start_position = from
	link.end_position = to
	link.add_to_group("hunch_teleporters")
	return link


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
	for i: int in range(0, corners.size(), 3):
		# Godot swaps the first two corners as it reads them for a bake.
		for corner: int in [1, 0, 2]:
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
