extends "case.gd"
## The waypoint tool in a running game.


func test_waypoints_are_made_moved_linked_deleted_saved_and_used(kind):
	var rig = Rig.new(kind, self)
	rig.ground(Rig.FLOOR)
	rig.block(Rect2(11.8, 0, 0.4, 4))
	var tool = rig.add("HunchWaypoints", 1, 1, {"editing": true})
	var camera = rig.add("Camera", 12, 5)
	if not rig.is_flat:
		camera.look_at_from_position(Vector3(12, 14, 9), rig.at(12, 5))
	expect_error("has no waypoints yet")
	await rig.add_world().bake_failed
	await play(0.1)
	var screen = func(x, z):
		return (
			tool.get_canvas_transform() * rig.at(x, z)
			if rig.is_flat
			else camera.unproject_position(rig.at(x, z))
		)
	var edits = record(tool.edited)

	for place in [[6, 2], [10, 7], [16, 2]]:
		click([screen.call(place[0], place[1])])
	var graph = tool.graph
	same(graph.get_links(), [Vector2i(1, 2), Vector2i(2, 3)])
	click([screen.call(10, 7), screen.call(11, 7), screen.call(12, 7)])
	near(graph.get_waypoint_position(2), Vector3(11, 0, 6), 0.01)
	click([screen.call(6, 2)], {"shift": true})
	same(graph.get_links(), [Vector2i(2, 3)])
	click([screen.call(12, 7)], {"shift": true, "control": true})
	same([graph.get_links().size(), graph.json.count("one_way")], [2, 1])
	press(KEY_Z, true)
	press(KEY_ESCAPE)
	click([screen.call(20, 8)])
	same([graph.get_links(), graph.get_waypoints().size()], [[Vector2i(2, 3)], 4])
	press(KEY_L, true)
	same(graph.get_links(), [Vector2i(1, 2), Vector2i(2, 3), Vector2i(2, 4), Vector2i(3, 4)])

	press(KEY_S, true)
	var saved = graph.json
	press(KEY_DELETE)
	click([screen.call(6, 2)], {"button": MOUSE_BUTTON_RIGHT})
	same(graph.get_waypoints(), PackedInt32Array([2, 3]))
	press(KEY_O, true)
	same([graph.json, edits.size()], [saved, 12])

	click([screen.call(6, 2)])
	var teleport: Dictionary = {"button": MOUSE_BUTTON_RIGHT, "shift": true}
	for repeat: int in 2:
		click([screen.call(12, 7)], teleport)
		same([graph.get_links().size(), graph.json.count("teleporter")], [4, 1])
	click([screen.call(6, 2)], teleport)
	same([graph.get_links().size(), graph.json.count("teleporter")], [3, 0])
	click([screen.call(20, 8)], teleport.merged({"control": true}))
	same([graph.json.count("one_way"), graph.json.count("teleporter")], [1, 1])
	press(KEY_O, true)

	await rig.world.bake_finished
	var guard = rig.guard(6, 2)
	guard.set_post(rig.at(16, 2), rig.at(1, 0))
	await until(
		15, func(): return rig.metres(guard.global_position).distance_to(Vector2(16, 2)) < 0.6
	)
	tool.editing = false
	click([screen.call(3, 3)])
	same(graph.json, saved)
