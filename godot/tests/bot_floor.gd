extends RefCounted
## The heist's floor plan as a bot knows it: places a stride apart, and the steps between them.

const STRIDE: float = 1.5

var places: PackedVector3Array
var steps: Array[PackedInt32Array] = []

var _index: AStar3D = AStar3D.new()


func _init(game: Heist) -> void:
	places = game.world.get_node_positions()
	var body: SphereShape3D = SphereShape3D.new()
	body.radius = 0.27
	var sweep: PhysicsShapeQueryParameters3D = PhysicsShapeQueryParameters3D.new()
	sweep.shape = body
	sweep.collision_mask = Kit.WALLS
	var leaves: Array[RID] = []
	var locked: Array[Door] = []
	for door: Door in game.get_node("Level/Doors").get_children():
		var leaf: StaticBody3D = door.find_children("*", "StaticBody3D", false, false)[0]
		leaves.append(leaf.get_rid())
		if door.keys:
			locked.append(door)
	sweep.exclude = leaves
	var space: PhysicsDirectSpaceState3D = game.get_world_3d().direct_space_state
	for place: int in places.size():
		_index.add_point(place, places[place])
		steps.append(PackedInt32Array())
		for other: int in place:
			sweep.motion = places[other] - places[place]
			if sweep.motion.length() > STRIDE * 1.1 or absf(sweep.motion.y) > 0.8:
				continue
			if locked.any(_is_across.bind(places[place], places[other])):
				continue
			sweep.transform.origin = places[place] + Vector3.UP * 0.45
			# A sweep ignores whatever it starts in.
			if space.cast_motion(sweep)[0] == 1.0 and space.intersect_shape(sweep, 1).is_empty():
				steps[place].append(other)
				steps[other].append(place)


func nearest(position: Vector3) -> int:
	return _index.get_closest_point(position)


## There is no way through a door that shows a lock, even at a moment when a guard has it open.
func _is_across(door: Door, from: Vector3, to: Vector3) -> bool:
	var doorway: AABB = AABB(-door.size / 2.0, door.size).grow(0.2)
	var ends: Array[Vector3] = [door.to_local(from + Vector3.UP), door.to_local(to + Vector3.UP)]
	return doorway.intersects_segment(ends[0], ends[1]) != null


## The least cost from each place to a goal, where a metre costs its place's toll.
func costs_to(goal: Vector3, tolls: PackedFloat32Array) -> PackedFloat32Array:
	var costs: PackedFloat32Array = []
	costs.resize(places.size())
	costs.fill(INF)
	var queue: PackedInt32Array = [nearest(goal)]
	costs[queue[0]] = 0.0
	var head: int = 0
	while head < queue.size():
		var place: int = queue[head]
		head += 1
		for next: int in steps[place]:
			var cost: float = costs[place] + places[place].distance_to(places[next]) * tolls[next]
			if cost < costs[next] - 0.05:
				costs[next] = cost
				queue.append(next)
	return costs
