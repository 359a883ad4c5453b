extends "case.gd"
## Sample guards, whose bodies are solid, among other people and at doors.

## Two bodies that are nearer than this, in metres, are touching.
const TOUCHING: float = 0.61


## A walled room with a baked world.
func room(kind: String, length: float, width: float) -> Rig:
	var rig: Rig = Rig.new(kind, self)
	for z: float in [-0.4, width]:
		rig.block(Rect2(-0.4, z, length + 0.8, 0.4))
	for x: float in [-0.4, length]:
		rig.block(Rect2(x, 0, 0.4, width))
	rig.navmesh(Rect2(0, 0, length, width))
	rig.add_world().finish_bake()
	return rig


## A guard who walks to and fro along the X axis.
func walker(rig: Rig, from: float, to: float, z: float, has_agent: bool) -> Node:
	var route: Node = rig.add("HunchPatrolRoute")
	for x: float in [from, to]:
		rig.add("Marker", x, z, {}, route)
	return rig.guard(from, z, {"route_path": route.get_path()}, has_agent)


## A target in a body like a guard's.
func player(rig: Rig, x: float, z: float) -> Node:
	var body: Node = rig.add("CharacterBody", x, z)
	var shape: Resource = CircleShape2D.new() if rig.is_flat else CapsuleShape3D.new()
	shape.radius = rig.at(0.3, 0).x
	var holder: Node = rig.add("CollisionShape", 0, 0, {"shape": shape}, body)
	if not rig.is_flat:
		holder.position.y = shape.height / 2
	return rig.add("HunchTarget", 0, 0, {}, body)


func offset(rig: Rig, from: Node, to: Node) -> Vector2:
	return rig.metres(to.global_position - from.global_position)


## Checks that two people get past each other so many times in a minute, and hardly touch.
func check_passing(rig: Rig, one: Node, other: Node, times: int, what: String) -> void:
	var passes: int = 0
	var touching: float = 0.0
	var side: float = signf(offset(rig, one, other).x)
	for frame: int in 60 * 60:
		await get_tree().physics_frame
		var gap: Vector2 = offset(rig, one, other)
		touching += 1 / 60.0 if gap.length() < TOUCHING else 0.0
		if gap.x * side < -1.0:
			side = -side
			passes += 1
	check(passes >= times and touching < 1.0, "%s: %d passes, %.1f s" % [what, passes, touching])
	rig.root.free()


func test_guards_pass_each_other_in_a_narrow_corridor(kind: String) -> void:
	for has_agent: bool in [false, true]:
		var rig: Rig = room(kind, 20, 1.6)
		var one: Node = walker(rig, 2, 18, 0.8, has_agent)
		var other: Node = walker(rig, 18, 2, 0.8, has_agent)
		await check_passing(rig, one, other, 4, "with an agent" if has_agent else "alone")


func test_a_guard_walks_round_a_sentry(kind: String) -> void:
	for has_agent: bool in [false, true]:
		var rig: Rig = room(kind, 20, 6)
		var one: Node = walker(rig, 2, 18, 3, has_agent)
		await check_passing(rig, one, rig.guard(10, 3), 4, "with an agent" if has_agent else "alone")


func test_a_guard_honours_its_agents_avoidance(kind: String) -> void:
	var rig: Rig = room(kind, 20, 8)
	var guard: Node = walker(rig, 2, 18, 4, true)
	guard.get_node("../NavigationAgent" + kind).avoidance_enabled = true
	# Only Godot's avoidance knows of this.
	var obstacle: Node = rig.add("NavigationObstacle", 10, 4.2, {"radius": rig.at(1, 0).x})
	var nearest: float = INF
	while rig.metres(guard.global_position).x < 17 and nearest > 1.0:
		await get_tree().physics_frame
		nearest = minf(nearest, offset(rig, guard, obstacle).length())
	check(nearest > 1.0, "it came within %.2f m" % nearest)


func test_guards_with_agents_seldom_stick_at_the_ends_of_walls(kind: String) -> void:
	var rig: Rig = Rig.new(kind, self)
	for wall: Rect2 in [Rect2(11.8, 0, 0.4, 14), Rect2(23.8, 2, 0.4, 14), Rect2(27, 6, 6, 0.4)]:
		rig.block(wall)
	rig.navmesh(Rect2(0, 0, 36, 16))
	rig.add_world().finish_bake()
	var guards: Array[Node] = []
	for x: float in [5.0, 15.0, 20.0, 30.0]:
		guards.append(rig.guard(x, 3, {}, true))
	var stuck_frames: Dictionary = {}
	var stalls: int = 0
	for frame: int in 300 * 60:
		await get_tree().physics_frame
		for guard: Node in guards:
			var speed: float = rig.metres(guard.get_parent().get_real_velocity()).length()
			var is_stuck: bool = guard.speed > 0.3 and speed < 0.2
			stuck_frames[guard] = stuck_frames.get(guard, 0) + 1 if is_stuck else 0
			stalls += int(stuck_frames[guard] == 60)
	check(stalls <= 3)


func test_guards_whose_agents_avoid_pass_each_other(kind: String) -> void:
	var rig: Rig = room(kind, 20, 3)
	var guards: Array[Node] = [walker(rig, 2, 18, 1.5, true), walker(rig, 18, 2, 1.5, true)]
	for guard: Node in guards:
		guard.get_node("../NavigationAgent" + kind).avoidance_enabled = true
	await check_passing(rig, guards[0], guards[1], 4, "with avoidance")


func test_guards_who_brush_jambs_and_each_other_stay_on_the_floor() -> void:
	var rig: Rig = Rig.rooms("3D", self)
	var guards: Array[Node] = []
	for index: int in 5:
		guards.append(rig.sentry(9, 1 + 2 * index, {"search_time": 200, "avoidance_time": 0}))
	rig.world.raise_alarm(rig.at(20, 1))
	var highest: float = 0.0
	var brushes: int = 0
	for frame: int in 30 * 60:
		await get_tree().physics_frame
		for guard: Node in guards:
			highest = maxf(highest, guard.global_position.y)
			brushes += int(guard.get_parent().is_on_wall())
	check(brushes > 0 and highest < 0.03, "%d brushes, %.2f m up" % [brushes, highest])


func test_a_guard_walks_round_a_player_in_disguise(kind: String) -> void:
	var rig: Rig = room(kind, 20, 6)
	var target: Node = player(rig, 10, 3)
	target.suspicion = 0
	var guard: Node = walker(rig, 2, 18, 3, false)
	var changes: Array = record(guard.awareness_changed)
	await check_passing(rig, guard, target, 4, "in disguise")
	same(changes, [])


func test_chasers_stand_still_in_places_of_their_own(kind: String) -> void:
	for has_agent: bool in [false, true]:
		var rig: Rig = room(kind, 20, 20)
		var people: Array[Node] = [player(rig, 14, 10)]
		for index: int in 5:
			var properties: Dictionary = {"routine": Hunch.ROUTINE_POST}
			people.append(rig.guard(3 + 0.3 * index, 8 + index, properties, has_agent))
		var guards: Array[Node] = people.slice(1)
		await play(10)
		var restless: int = 0
		for frame: int in 15 * 60:
			await get_tree().physics_frame
			restless += int(guards.any(func(guard: Node) -> bool: return guard.velocity.length() > 0))
		check(restless == 0, "somebody was told to move in %d frames" % restless)
		for index: int in range(1, people.size()):
			same(people[index].activity, Hunch.ACTIVITY_CHASE)
			near(offset(rig, people[0], people[index]), Vector2.ZERO, 2.0)
			for other: Node in people.slice(0, index):
				var gap: float = offset(rig, other, people[index]).length()
				check(gap > TOUCHING, "two people are %.2f m apart" % gap)
		rig.root.free()


func test_a_guard_stands_before_a_slow_door_until_it_opens(kind: String) -> void:
	var rig: Rig = Rig.rooms(kind, self)
	var door: Node = rig.door({"opens_for_guards": false})
	var requests: Array = record(door.open_requested)
	var guard: Node = rig.guard(6, 5)
	guard.set_post(rig.at(18, 5), rig.at(1, 0))
	await until(10, func() -> bool: return not requests.is_empty())
	await play(3)
	same(guard.velocity.length(), 0.0)
	check(offset(rig, guard, door).x > 0.4, "it is in the doorway")
	door.state = Hunch.DOOR_OPEN
	await until(4, func() -> bool: return offset(rig, guard, door).x < -1)


func test_a_sentry_glances_as_far_as_its_profile_says(kind: String) -> void:
	var rig: Rig = Rig.rooms(kind, self)
	var guards: Array[Node] = [rig.guard(3, 3), rig.sentry(3, 7, {"glance_angle": 0})]
	var widest: Array[float] = [0.0, 0.0]
	for tenth: int in 300:
		await play(0.1)
		for index: int in 2:
			var forwards: Vector2 = rig.metres(guards[index].facing)
			widest[index] = maxf(widest[index], absf(forwards.angle()))
	check(widest[0] > 0.2 and widest[0] < HunchGuardProfile.new().glance_angle + 0.01, widest)
	near(widest[1], 0.0, 0.01)


func test_a_guard_comes_round_from_a_stun_suspicious(kind: String) -> void:
	var rig: Rig = Rig.rooms(kind, self)
	var guard: Node = rig.guard(3, 5)
	var events: Array = record(rig.world.guard_event)
	guard.stun(1)
	await until(2, func() -> bool: return guard.awareness == Hunch.AWARENESS_SUSPICIOUS)
	check(events.any(func(event: Array) -> bool: return event[2] == Hunch.CAUSE_STUN), events)
