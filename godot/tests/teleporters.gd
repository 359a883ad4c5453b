extends "case.gd"
## Links that are teleporters, and the sample bodies that take them.

const WEST: Vector2 = Vector2(2, 2)
const EAST: Vector2 = Vector2(22, 2)


## Two rooms that are joined at their south ends, with a teleporter between their north corners.
func rooms(kind: String, link_properties: Dictionary = {}) -> Rig:
	var rig: Rig = Rig.new(kind, self)
	rig.block(Rect2(11.8, 0, 0.4, 8))
	rig.navmesh(Rig.FLOOR)
	rig.teleporter(WEST, EAST, link_properties.merged({"name": "Pad"}))
	rig.add_world().finish_bake()
	return rig


## Sends a guard to a place, and gives how many times it teleported on the way.
func jumps_to(rig: Rig, guard: Node, x: float, z: float) -> int:
	var arrivals: Array = record(guard.arrived)
	var jumps: int = 0
	guard.send(rig.at(x, z), true)
	for frame: int in 12 * 60:
		var before: Vector2 = rig.metres(guard.global_position)
		await get_tree().physics_frame
		jumps += int(before.distance_to(rig.metres(guard.global_position)) > 1)
		if not arrivals.is_empty():
			break
	near(guard.global_position, rig.at(x, z), rig.at(0.8, 0).x)
	return jumps


func test_the_sample_body_takes_a_teleporter_only_the_ways_that_it_leads(kind: String) -> void:
	for is_two_way: bool in [true, false]:
		for has_agent: bool in [false, true]:
			# At this cost, an agent that was given the guard's goal would walk there.
			var rig: Rig = rooms(kind, {"bidirectional": is_two_way, "travel_cost": 10})
			var guard: Node = rig.guard(5, 4, {"routine": Hunch.ROUTINE_POST}, has_agent)
			await play(0.2)
			same(await jumps_to(rig, guard, 20, 4), 1)
			same(await jumps_to(rig, guard, 5, 4), int(is_two_way))
			rig.root.free()


func test_a_guard_whose_body_has_not_jumped_waits_at_the_entrance(kind: String) -> void:
	var rig: Rig = rooms(kind)
	var guard: Node = rig.add("HunchGuard", 5, 2)
	# Each end of a link is at the level's nearest node.
	var slack: float = rig.at(0.8, 0).x
	guard.send(rig.at(20, 4), true)
	await play(0.2)
	near(guard.walk_goal, rig.at(WEST.x, WEST.y), slack)
	for frame: int in 90:
		await get_tree().physics_frame
		guard.position += guard.velocity / 60
	same([guard.teleports, guard.velocity], [true, rig.at(0, 0)])
	check(rig.world.get_hunch_world().get_order(guard.get_id()).teleports)
	near(guard.position, rig.at(WEST.x, WEST.y), slack)
	near(guard.next, rig.at(EAST.x, EAST.y), slack)
	guard.position = guard.next
	await play(0.1)
	same([guard.teleports, guard.walk_goal], [false, guard.goal])


func test_a_guard_steps_out_beside_a_mate_who_stands_at_the_exit(kind: String) -> void:
	var rig: Rig = rooms(kind)
	var guard: Node = rig.guard(5, 2)
	await play(0.2)
	guard.send(rig.at(20, 4), true)
	await play(0.1)
	var exit: Vector2 = rig.metres(guard.get_route()[1])
	var mate: Node = rig.guard(exit.x, exit.y)
	await until(2, func() -> bool: return guard.teleports)
	await play(0.2)
	for person: Node in [guard, mate]:
		near(person.global_position, rig.at(exit.x, exit.y), rig.at(1.5, 0).x)
		check(rig.is_flat or person.global_position.y < 0.1, "one is on top of the other")


func test_a_teleporter_on_other_layers_is_for_targets_only(kind: String) -> void:
	var rig: Rig = rooms(kind, {"navigation_layers": 2})
	var guard: Node = rig.guard(5, 4)
	rig.world.raise_alarm(rig.at(WEST.x, WEST.y))
	await play(1.5)
	check(rig.belief_in(Rect2(18, 0, 6, 5)) > 0.05, "no belief has come out of the exit")
	same(await jumps_to(rig, guard, 20, 4), 0)


func test_marking_a_link_is_reported_and_makes_the_level_stale(kind: String) -> void:
	var rig: Rig = rooms(kind)
	check("Teleporters: Pad" in rig.world.level.get_report())
	check(not rig.world.is_level_stale())
	rig.root.get_node("Pad").remove_from_group("hunch_teleporters")
	check(rig.world.is_level_stale())


func test_a_guard_chases_a_target_through_a_teleporter(kind: String) -> void:
	var rig: Rig = rooms(kind)
	rig.add("HunchDoor", 12, 9, {"size": rig.size_of(0.2, 2.2), "state": Hunch.DOOR_LOCKED})
	var guard: Node = rig.guard(9, 2)
	guard.get_parent().look_at(rig.at(WEST.x, WEST.y))
	var target: Node = rig.add("HunchTarget", 5, 2)
	var caught: Array = record(target.caught)
	await until(2, func() -> bool: return guard.awareness == Hunch.AWARENESS_ALERT)
	for frame: int in 45:
		await get_tree().physics_frame
		target.position += rig.at(-4, 0) / 60
	target.position = rig.at(EAST.x, EAST.y + 3)
	await until(15, func() -> bool: return not caught.is_empty())


func test_a_link_between_waypoints_can_be_a_teleporter(kind: String) -> void:
	var rig: Rig = Rig.new(kind, self)
	rig.ground(Rig.FLOOR)
	rig.block(Rect2(11.8, 0, 0.4, 10))
	var graph: HunchGraph = HunchGraph.new()
	for x: float in [2, 6, 18, 22]:
		graph.add_waypoint(Vector3(x, 0, 5))
	graph.link(1, 2)
	graph.link(3, 4)
	graph.link(1, 4, false, Hunch.ACCESS_TELEPORTER)
	rig.add("HunchWaypoints", 0, 0, {"graph": graph})
	rig.add_world().finish_bake()
	var guard: Node = rig.guard(6, 5)
	same(await jumps_to(rig, guard, 18, 5), 1)
	same(await jumps_to(rig, guard, 6, 5), 1)
