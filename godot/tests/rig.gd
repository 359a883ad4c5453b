@tool
extends RefCounted
## Builds the same small scene in 2D or in 3D, in metres on the floor, as a user would.

## Two rooms, with a doorway from z = 4 to 6 in the wall between them.
const FLOOR = Rect2(0, 0, 24, 10)
const WALLS = [Rect2(11.8, 0, 0.4, 4), Rect2(11.8, 6, 0.4, 4)]

var suffix
var is_flat
var root
var world
var region


func _init(kind, parent = null):
	suffix = kind
	is_flat = kind == "2D"
	root = ClassDB.instantiate("Node" + kind)
	if parent:
		parent.add_child(root)


## The two rooms, with a navmesh and no world.
static func bare_rooms(kind, parent):
	var rig = new(kind, parent)
	for wall in WALLS:
		rig.block(wall)
	rig.navmesh(FLOOR)
	return rig


## The two rooms, with a navmesh and a baked world.
static func rooms(kind, parent):
	var rig = bare_rooms(kind, parent)
	rig.add_world().finish_bake()
	return rig


## The two rooms with a door and an overlay, and a target in the west one.
static func hunt(kind: String, parent: Node) -> RefCounted:
	var rig: RefCounted = rooms(kind, parent)
	rig.door()
	rig.add("HunchOverlay")
	rig.add("HunchTarget", 6, 5)
	return rig


func at(x, z):
	return Vector2(x, z) * 32.0 if is_flat else Vector3(x, 0, z)


func size_of(x, z):
	return at(x, z) if is_flat else Vector3(x, 3, z)


func metres(vector):
	return vector / 32.0 if is_flat else Vector2(vector.x, vector.z)


func add(type, x = 0.0, z = 0.0, properties = {}, parent = root):
	var node = ClassDB.instantiate(type + suffix)
	node.position = at(x, z)
	if "size" in node and not is_flat:
		node.position.y = 1.5
	for property in properties:
		node.set(property, properties[property])
	parent.add_child(node, true)
	return node


func add_world(properties = {}):
	world = add("HunchWorld", 0, 0, properties)
	return world


## A door in the doorway between the two rooms.
func door(properties = {}):
	return add("HunchDoor", 12, 5, properties.merged({"size": size_of(0.2, 2.2)}))


## A NavigationLink that is a teleporter, between two places in metres.
func teleporter(from: Vector2, to: Vector2, properties: Dictionary = {}) -> Node:
	var ends: Dictionary = {"start_position": at(from.x, from.y), "end_position": at(to.x, to.y)}
	var link: Node = add("NavigationLink", 0, 0, properties.merged(ends))
	link.add_to_group("hunch_teleporters")
	return link


func block(rect, type = "StaticBody", parent = root, height = 3.0):
	var body = add(type, rect.get_center().x, rect.get_center().y, {}, parent)
	var shape = RectangleShape2D.new() if is_flat else BoxShape3D.new()
	shape.size = size_of(rect.size.x, rect.size.y)
	if not is_flat:
		shape.size.y = abs(height)
		body.position.y = height / 2.0
	add("CollisionShape", 0, 0, {"shape": shape}, body)
	return body


func ground(rect):
	if not is_flat:
		block(rect, "StaticBody", root, -1.0)


## Has Godot bake a region over a rectangle, around the blocks so far.
func navmesh(rect):
	ground(rect)
	region = add("NavigationRegion")
	if is_flat:
		var polygon = NavigationPolygon.new()
		var source = NavigationMeshSourceGeometryData2D.new()
		polygon.agent_radius = 16
		polygon.add_outline(corners(rect))
		NavigationServer2D.parse_source_geometry_data(polygon, source, root)
		NavigationServer2D.bake_from_source_geometry_data(polygon, source)
		region.navigation_polygon = polygon
	else:
		var mesh = NavigationMesh.new()
		var source = NavigationMeshSourceGeometryData3D.new()
		mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
		NavigationServer3D.parse_source_geometry_data(mesh, source, root)
		NavigationServer3D.bake_from_source_geometry_data(mesh, source)
		region.navigation_mesh = mesh


## A region of one polygon, made by hand.
func patch(rect, properties = {}):
	var mesh = NavigationPolygon.new() if is_flat else NavigationMesh.new()
	mesh.vertices = corners(Rect2(Vector2.ZERO, rect.size))
	mesh.add_polygon([0, 1, 2, 3])
	var all = properties.merged({"navigation_polygon" if is_flat else "navigation_mesh": mesh})
	return add("NavigationRegion", rect.position.x, rect.position.y, all)


func corners(rect):
	var from = rect.position
	var to = rect.end
	return [at(from.x, from.y), at(to.x, from.y), at(to.x, to.y), at(from.x, to.y)]


## The sample guard, facing +X. It gives the Hunch node, whose parent is the body.
func guard(x, z, properties = {"routine": Hunch.ROUTINE_POST}, has_agent = false):
	var body = load("res://addons/hunch/samples/guard_%s.tscn" % suffix.to_lower()).instantiate()
	body.position = at(x, z)
	face_east(body)
	for property in properties:
		body.get_child(0).set(property, properties[property])
	if has_agent:
		body.add_child(ClassDB.instantiate("NavigationAgent" + suffix), true)
	root.add_child(body, true)
	return body.get_child(0)


## The sample guard at a post, with a profile that has these settings.
func sentry(x, z, settings):
	var profile = HunchGuardProfile.new()
	for setting in settings:
		assert(setting in profile, "a profile has no " + setting)
		profile.set(setting, settings[setting])
	return guard(x, z, {"routine": Hunch.ROUTINE_POST, "profile": profile})


func face_east(node):
	if not is_flat:
		node.rotation.y = -PI / 2


func sees(from, to):
	var level = world.level
	var ends = [from, to].map(func(end): return level.get_nearest_node(Vector3(end.x, 0, end.y)))
	return ends[1] in level.get_visible_nodes(ends[0])


## The belief over a rectangle.
func belief_in(rect):
	var total = 0.0
	var belief = world.get_belief()
	var places = world.get_node_positions()
	for node in belief.size():
		total += belief[node] if rect.has_point(metres(places[node])) else 0.0
	return total


func islands():
	return 1 + Array(world.level.get_report()).filter(func(line): return "cut off" in line).size()
