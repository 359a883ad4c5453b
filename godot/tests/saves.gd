extends "case.gd"
## Saved states: restoring them, in the same scene or a changed one, and refusing damaged ones.

const FIXTURE: String = "res://tests/state-1.hunchstate"
const HEADER_SIZE: int = 16


## A search in which the test moves the guards, so that physics adds nothing of its own.
func search(kind):
	var rig = Rig.hunt(kind, self)
	rig.root.get_node("HunchTarget" + kind).position = rig.at(200, 200)
	rig.add("HunchHidingSpot", 20, 8)
	rig.add("HunchLight", 4, 2, {"brightness": 0.2})
	rig.add("HunchGuard", 2, 2)
	rig.add("HunchGuard", 2, 8, {"squad": &"other"})
	return rig


func drive(rig, seconds):
	var trail = []
	for frame in seconds * 60:
		await get_tree().physics_frame
		for guard in rig.root.find_children("*", "HunchGuard" + rig.suffix, false, false):
			guard.position += guard.velocity / 60
			guard.turn(guard, 1.0 / 60)
			trail.append(guard.position)
	return trail


func test_a_hunt_that_is_saved_goes_on_the_same_in_a_new_scene(kind):
	var rig = search(kind)
	rig.world.raise_alarm(rig.at(17, 5))
	await drive(rig, 2)
	var nodes = rig.root.get_children().map(func(node): return [node.transform, node.get("state")])
	var saved = rig.world.save_state()
	var trail = await drive(rig, 6)
	var belief = rig.world.get_belief()
	rig.root.free()

	rig = search(kind)
	await play(0.5)
	for index in nodes.size():
		rig.root.get_child(index).transform = nodes[index][0]
		rig.root.get_child(index).set("state", nodes[index][1])
	same(rig.world.restore_state(saved), OK)
	var again = await drive(rig, 6)
	check(trail[0].distance_to(trail[-2]) > rig.at(3, 0).x)
	check(range(trail.size()).all(func(index): return trail[index].is_equal_approx(again[index])))
	same(rig.world.get_belief(), belief)


func test_a_save_copes_with_nodes_that_have_come_and_gone_and_refuses_damage(kind):
	var rig = search(kind)
	var gone = rig.root.get_node("HunchGuard" + kind)
	var gone_id = gone.get_id()
	rig.world.raise_alarm(rig.at(17, 5))
	await play(0.5)
	var saved = rig.world.save_state()
	gone.free()
	var newcomer = rig.add("HunchGuard", 4, 4, {"name": "Newcomer"})
	rig.world.call_off()
	await play(0.1)
	var calm = rig.world.save_state()
	var flipped = saved.duplicate()
	flipped[30] ^= 1
	for damaged in [flipped, rig.world.level.data]:
		expect_error("bytes: ")
		same([rig.world.restore_state(damaged), rig.world.save_state()], [ERR_FILE_CORRUPT, calm])
	same(rig.world.restore_state(saved), OK)
	await play(0.1)
	same(rig.root.get_child(-2).awareness, Hunch.AWARENESS_ALERT)
	check(newcomer.get_id() != 0)
	expect_error("names no such thing")
	same(rig.world.get_hunch_world().get_order(gone_id), null)


## A saved state with any body, whose checksum is right. A gzip stream ends with that and a length.
func sealed(state: PackedByteArray, body: PackedByteArray) -> PackedByteArray:
	var checksum: PackedByteArray = [0, 0, 0, 0]
	if not body.is_empty():
		checksum = body.compress(FileAccess.COMPRESSION_GZIP).slice(-8, -4)
	return state.slice(0, HEADER_SIZE - 4) + checksum + body


func test_every_truncation_and_absurd_count_is_refused_even_with_the_right_checksum() -> void:
	var rig: Rig = Rig.new("3D", self)
	rig.patch(Rect2(0, 0, 2, 2))
	rig.add_world().finish_bake()
	rig.add("HunchGuard", 1, 1)
	var saved: PackedByteArray = rig.world.save_state()
	var damaged: Array[PackedByteArray] = []
	for length: int in saved.size():
		damaged.append(saved.slice(0, length))
	# Today's format ends with plans that a world can do without, but the first needs every byte.
	var first: PackedByteArray = FileAccess.get_file_as_bytes(FIXTURE)
	for length: int in range(HEADER_SIZE, first.size(), 11):
		damaged.append(sealed(first, first.slice(HEADER_SIZE, length)))
	# In CBOR: the whole map, its members, a name, and a list under an unknown key, each of a size
	# that no machine has the memory for.
	var members: String = "a267" + "members".to_ascii_buffer().hex_encode()
	for opening: String in ["bb", members + "bb", members + "a17b", "a261789b"]:
		for count: String in ["0000ffffffffffff", "ffffffffffffffff"]:
			for state: PackedByteArray in [saved, first]:
				var body: PackedByteArray = state.slice(HEADER_SIZE)
				damaged.append(sealed(state, (opening + count).hex_decode() + body))
	for bytes: PackedByteArray in damaged:
		expect_error("bytes: ")
		same(rig.world.restore_state(bytes), ERR_FILE_CORRUPT)
	same(rig.world.save_state(), saved)
	same(rig.world.restore_state(sealed(saved, saved.slice(HEADER_SIZE))), OK)
	same(rig.world.restore_state(sealed(saved, saved.slice(HEADER_SIZE, -1))), OK)


func test_a_guard_whose_bounds_were_cleared_since_the_save_is_free(kind: String) -> void:
	var rig: Rig = Rig.rooms(kind, self)
	var guard: Node = rig.guard(2, 5)
	guard.bounds_path = rig.add("HunchArea", 4, 5, {"size": rig.size_of(8, 10)}).get_path()
	var saved: PackedByteArray = rig.world.save_state()
	guard.bounds_path = ^""
	same(rig.world.restore_state(saved), OK)
	rig.world.raise_alarm(rig.at(20, 5))
	await until(8, func() -> bool: return rig.metres(guard.global_position).x > 10)


func test_a_restored_guard_keeps_to_its_bounds_until_they_are_cleared(kind):
	var rig = Rig.rooms(kind, self)
	var guard = rig.guard(2, 5)
	guard.bounds_path = rig.add("HunchArea", 4, 5, {"size": rig.size_of(8, 10)}).get_path()
	await play(0.1)
	same(rig.world.restore_state(rig.world.save_state()), OK)
	var is_out = func(): return rig.metres(guard.global_position).x > 10
	rig.world.raise_alarm(rig.at(20, 5))
	await play(5)
	check(not is_out.call())
	guard.bounds_path = ^""
	rig.world.raise_alarm(rig.at(20, 5))
	await until(8, is_out)


func test_a_save_before_the_first_frame_has_bounds_that_follow_their_guard_in_the_tree(kind):
	var rig = Rig.rooms(kind, self)
	var guard = rig.guard(2, 5)
	guard.bounds_path = rig.add("HunchArea", 4, 5, {"size": rig.size_of(8, 10)}).get_path()
	same(rig.world.restore_state(rig.world.save_state()), OK)
	rig.world.raise_alarm(rig.at(20, 5))
	await play(5)
	check(rig.metres(guard.global_position).x < 10)


func test_a_restored_guard_is_bound_by_an_area_that_comes_back(kind):
	var rig = Rig.rooms(kind, self)
	var area = rig.add("HunchArea", 4, 5, {"size": rig.size_of(8, 10)})
	var guard = rig.guard(2, 5, {"routine": Hunch.ROUTINE_POST, "bounds_path": area.get_path()})
	same(rig.world.restore_state(rig.world.save_state()), OK)
	rig.root.remove_child(area)
	rig.world.raise_alarm(rig.at(20, 5))
	await until(8, func(): return rig.metres(guard.global_position).x > 10)
	rig.root.add_child(area)
	rig.world.call_off()
	await until(12, func(): return rig.metres(guard.global_position).x < 7)
	rig.world.raise_alarm(rig.at(20, 5))
	await play(5)
	check(rig.metres(guard.global_position).x < 10)


func test_the_first_format_of_saved_state_still_loads():
	var rig = search("3D")
	# As in a scene that has only just started.
	rig.world.level = null
	rig.world.bake()
	same(rig.world.restore_state(FileAccess.get_file_as_bytes(FIXTURE)), OK)
	await play(0.1)
	same(rig.root.get_node("HunchGuard3D").awareness, Hunch.AWARENESS_ALERT)
	check(rig.belief_in(Rect2(12, 0, 12, 10)) > 0.8)
