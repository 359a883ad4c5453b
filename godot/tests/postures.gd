extends "case.gd"
## Heads and bodies, and guards who cannot get where they should.


func forwards(rig: Rig, node: Node) -> Vector2:
	var axis: Variant = node.global_transform.x if rig.is_flat else -node.global_basis.z
	return rig.metres(axis).normalized()


func test_the_body_faces_its_path_and_the_head_turns_to_look(kind: String) -> void:
	var rig: Rig = Rig.rooms(kind, self)
	var guard: Node = rig.guard(2, 2, {})
	var body: Node = guard.get_parent()
	var walking: int = 0
	var sideways: int = 0
	var widest: float = 0.0
	var worst: float = 0.0
	var course: Vector2 = Vector2.ZERO
	var on_course: int = 0
	for frame: int in 60 * 60:
		await get_tree().physics_frame
		var front: Vector2 = forwards(rig, body)
		var gaze: Vector2 = forwards(rig, body.get_node("Head"))
		widest = maxf(widest, absf(guard.head_yaw))
		worst = maxf(worst, gaze.distance_to(front.rotated(guard.head_yaw)))
		if frame > 0:
			worst = maxf(worst, gaze.distance_to(rig.metres(guard.facing).normalized()))
		var way: Vector2 = rig.metres(guard.velocity).normalized()
		on_course = on_course + 1 if way.dot(course) > 0.99 else 0
		course = way
		# The body needs three quarters of a second to turn right round.
		if on_course > 45:
			walking += 1
			sideways += int(absf(front.angle_to(way)) > PI / 18)
	check(walking > 500 and sideways == 0, [sideways, walking])
	check(widest > 0.3 and worst < 0.01, [widest, worst])


func test_a_head_that_was_modelled_backwards_keeps_its_rest_rotation(kind: String) -> void:
	var rig: Rig = Rig.rooms(kind, self)
	var guard: Node = rig.guard(2, 5)
	var half_turn: Variant = PI if rig.is_flat else Vector3.UP * PI
	var model: Node = rig.add("Node", 0, 0, {"rotation": half_turn}, guard.get_parent())
	var head: Node = rig.add("Node", 0, 0, {}, model)
	guard.head_path = guard.get_path_to(head)
	await until(30, func() -> bool: return absf(guard.head_yaw) > 0.2)
	near(forwards(rig, head), -rig.metres(guard.facing).normalized(), 0.01)


func test_a_guard_sees_along_an_eye_that_the_game_turns(kind: String) -> void:
	var rig: Rig = Rig.rooms(kind, self)
	var guard: Node = rig.add("HunchGuard", 8, 5, {"routine": Hunch.ROUTINE_POST})
	rig.face_east(guard)
	var eye: Node = rig.add("Node", 0, 0, {}, guard)
	guard.eye_path = guard.get_path_to(eye)
	rig.add("HunchTarget", 2, 5)
	await play(2)
	same(guard.awareness, Hunch.AWARENESS_UNAWARE)
	eye.rotation = PI if rig.is_flat else Vector3.UP * PI
	await until(2, func() -> bool: return guard.awareness == Hunch.AWARENESS_ALERT)
	expect_error("head_path: turning that node")
	guard.head_path = ^".."
	await play(0.1)


func test_a_guards_posture_can_be_put_back_from_a_saved_game(kind: String) -> void:
	var guard: Node = Rig.rooms(kind, self).guard(2, 5)
	for property: String in ["head_yaw", "head_pitch", "turn_speed"]:
		guard.set(property, 0.5)
		same(guard.get(property), 0.5)


func test_a_stranded_guard_says_so_once(kind: String) -> void:
	var rig: Rig = Rig.new(kind, self)
	rig.ground(Rect2(0, 0, 40, 20))
	rig.patch(Rect2(0, 0, 20, 20))
	rig.patch(Rect2(30, 0, 3, 3))
	rig.add_world().finish_bake()
	var guard: Node = rig.guard(31, 1)
	var reports: Array = record(guard.stranded)
	expect_error("HunchGuard%s: is stranded" % kind)
	guard.set_post(rig.at(5, 5), rig.at(1, 0))
	await play(20)
	same(reports.size(), 1)
	near(rig.metres(reports[0][0]), Vector2(5, 5), 0.1)


func test_postures_and_cones_work_by_id() -> void:
	var world: HunchWorld = HunchWorld.create(Rig.rooms("3D", self).world.level)
	var guard: int = world.add_guard(world.add_squad(), Vector3(8, 0, 1), Vector3.RIGHT)
	world.step(0.1)
	var posture: HunchPosture = world.get_posture(guard, Vector3.RIGHT, 0, 0.1)
	near(posture.heading.length(), 1.0, 1e-4)
	var corners: PackedVector3Array = world.get_sight_cone(guard, Hunch.STANCE_CROUCHING)
	check(corners.size() > 0 and corners.size() % 3 == 0)
	for corner: Vector3 in corners:
		check(corner.x < 12.3 or absf(corner.z - 2) > 1.9, "%s is behind the wall" % corner)
