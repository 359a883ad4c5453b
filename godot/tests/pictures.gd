extends "games.gd"
## What only a real renderer can show. It leaves pictures for a person to look at.


func _init():
	RenderingServer.render_loop_enabled = false


## How blue the screen is at a place on the floor.
func fog_at(image, rig, camera, x, z):
	var place = (
		camera.get_canvas_transform() * rig.at(x, z)
		if rig.is_flat
		else camera.unproject_position(rig.at(x, z))
	)
	var color = image.get_pixelv(get_viewport().get_final_transform() * place)
	return color.b - color.r


## Says what a picture should show. It also keeps one that is rightly bare from counting as blank.
func caption(text: String) -> void:
	var label: Label = Label.new()
	label.text = text
	label.add_theme_font_size_override("font_size", 32)
	var layer: CanvasLayer = CanvasLayer.new()
	layer.add_child(label)
	add_child(layer)


func test_picture_of_the_overlay_has_fog_where_the_belief_is(kind):
	var rig = Rig.rooms(kind, self)
	var overlay = rig.add("HunchOverlay", 3, 3, {"show_fixtures": true})
	var camera = rig.add("Camera", 12, 5)
	if not rig.is_flat:
		camera.look_at_from_position(Vector3(12, 11, 11), rig.at(12, 5))
	rig.door()
	rig.guard(2, 2)
	rig.guard(2, 8)
	rig.world.make_noise(rig.at(20, 8), 60, Hunch.NOISE_VIOLENCE)
	rig.world.raise_alarm(rig.at(20, 8))
	await play(0.5)
	var image = await shoot("overlay_" + kind.to_lower())
	check(
		fog_at(image, rig, camera, 19.5, 8.5) > 0.3 and fog_at(image, rig, camera, 5.5, 5.3) < 0.1
	)
	overlay.show_belief = false
	get_tree().paused = true
	await play(0.1)
	check(fog_at(await shoot("overlay_paused"), rig, camera, 19.5, 8.5) < 0.1)


func test_picture_of_a_cone_that_walls_cut_and_a_meter(kind: String) -> void:
	var rig: Rig = Rig.new(kind, self)
	rig.block(Rect2(8, 5.5, 0.4, 4.5))
	if not rig.is_flat:
		rig.block(Rect2(7, 2, 0.4, 2), "StaticBody", rig.root, 1.2)
	rig.navmesh(Rig.FLOOR)
	rig.add_world().finish_bake()
	var camera: Node = rig.add("Camera", 10, 5)
	if not rig.is_flat:
		camera.look_at_from_position(Vector3(10, 13, 9), rig.at(10, 5))
	var guard: Node = rig.sentry(3, 5, {"glance_angle": 0})
	caption("A cone that walls cut, paler behind low cover, and then a meter that is half full")
	var blues: Dictionary = {"unaware_color": Color.BLUE, "suspicious_color": Color.BLUE}
	var cone: Node = rig.add("HunchSightCone", 0, 0, blues, guard)
	rig.add("HunchMeter", 0, 0, {"lift": 0, "width": 3, "suspicious_color": Color.BLUE}, guard)
	await play(0.5)
	var image: Image = await shoot("cone_" + kind.to_lower())
	check(fog_at(image, rig, camera, 10, 4.8) > 0.9, "open ground")
	check(fog_at(image, rig, camera, 10, 7) < 0.1, "behind the wall")
	check(fog_at(image, rig, camera, 2.3, 5) < 0.9, "an empty meter")
	if not rig.is_flat:
		near(fog_at(image, rig, camera, 8.2, 2.8), 0.4, 0.25)
	cone.hide()
	guard.make_aware(Hunch.AWARENESS_SUSPICIOUS, rig.at(20, 5))
	await play(0.1)
	image = await shoot("meter_" + kind.to_lower())
	check(fog_at(image, rig, camera, 2.3, 5) > 0.9 and fog_at(image, rig, camera, 4.2, 5) < 0.1)


func test_picture_of_one_storey() -> void:
	var rig: Rig = Rig.rooms("3D", self)
	var overlay: HunchOverlay3D = rig.add("HunchOverlay", 0, 0, {"storey_height": 3})
	var camera: Camera3D = rig.add("Camera")
	camera.look_at_from_position(Vector3(12, 11, 11), rig.at(12, 5))
	rig.guard(2, 2)
	rig.world.raise_alarm(rig.at(20, 8))
	caption("Fog and lines only while the overlay is level with the floor of the guard's storey")
	for height: float in [0, 3, -3]:
		overlay.position.y = height
		await play(0.2)
		same(fog_at(await shoot("storey_%d" % height), rig, camera, 19.5, 8.5) > 0.3, height == 0)


func test_picture_of_teleporters_between_waypoints_and_on_a_route(kind: String) -> void:
	var rig: Rig = Rig.new(kind, self)
	rig.ground(Rig.FLOOR)
	rig.block(Rect2(11.8, 0, 0.4, 10))
	var graph: HunchGraph = HunchGraph.new()
	for place: Vector2 in [Vector2(6, 8), Vector2(3, 2), Vector2(21, 2), Vector2(18, 8)]:
		graph.add_waypoint(Vector3(place.x, 0, place.y))
	graph.link(1, 2)
	graph.link(2, 3, false, Hunch.ACCESS_TELEPORTER)
	graph.link(3, 4)
	graph.link(4, 1, true, Hunch.ACCESS_TELEPORTER)
	var waypoints: Node = rig.add("HunchWaypoints", 0, 0, {"graph": graph, "editing": true})
	rig.add_world().finish_bake()
	var camera: Node = rig.add("Camera", 12, 5)
	if not rig.is_flat:
		camera.look_at_from_position(Vector3(12, 11, 11), rig.at(12, 5))
	caption("Dashed teleporters: two in a graph, and then one on a guard's route")
	await play(0.1)
	await shoot("teleporters_" + kind.to_lower())
	waypoints.editing = false
	rig.add("HunchOverlay", 0, 0, {"show_zones": false})
	rig.guard(6, 8).send(rig.at(18, 8))
	await play(0.5)
	await shoot("teleporter_route_" + kind.to_lower())


func test_picture_of_hide_and_seek():
	var game = start("hide_and_seek")
	press(KEY_G)
	press(KEY_N)
	await play(0.1)
	click(on_screen(game, Vector2i(37, 19)))
	await play(5.5)
	await shoot("hide_and_seek")


func test_picture_of_the_names_of_rooms_and_openings(kind: String) -> void:
	var rig: Rig = Rig.rooms(kind, self)
	var overlay: Node = rig.add("HunchOverlay", 3, 3, {"show_rooms": true})
	var camera: Node = rig.add("Camera", 12, 5)
	if not rig.is_flat:
		camera.look_at_from_position(Vector3(12, 11, 11), rig.at(12, 5))
	rig.add("HunchMarker", 2, 2, {"label": "the hall"})
	rig.add("HunchMarker", 11, 5, {"kind": Hunch.MARKER_OPENING, "label": "the arch"})
	caption("Two rooms, of which the left is the hall, and the arch between them")
	await play(0.1)
	await shoot("names_" + kind.to_lower())
	var labels: Callable = func() -> Array: return overlay.get_child(-1, true).get_children(true)
	same(labels.call().map(func(label: Node) -> String: return label.text), ["the hall", "the arch"])
	overlay.show_rooms = false
	await play(0.1)
	same(labels.call(), [])


func test_picture_of_the_heist() -> void:
	var game: Heist = load("res://demos/heist/heist.tscn").instantiate()
	game.start_seed = 1
	add_child(game)
	await play(1)
	await shoot("heist_garden")
	# The thief crouches behind the stairs while the house is searched.
	Input.action_press("sneak")
	game.thief.position = Vector3(19.5, 0, 1.5)
	game.treasures[0].enabled = false
	game.world.raise_alarm(game.treasures[0].position)
	var is_clear: Callable = func() -> bool:
		return game.speech.current != null and game.speech.current.text.ends_with("is clear.")
	for frame: int in 15 * 60:
		if not is_clear.call():
			await get_tree().physics_frame
	await shoot("heist_search")
	press(KEY_P)
	await play(0.1)
	await shoot("heist_overlay")
	game.thief.position = Vector3(22.5, 3.3, 12.8)
	await play(1)
	await shoot("heist_upstairs")
	Input.action_release("sneak")
