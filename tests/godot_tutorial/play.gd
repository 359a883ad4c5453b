extends SceneTree
## Plays the tutorial's stages, and checks what its page tells the reader to look for.
## With a screen and the arguments `-- PICTURE.png`, it takes the page's picture instead.

const Page: GDScript = preload("res://page.gd")

var navmesh: NavigationMesh
var level: Node3D
var player: CharacterBody3D
var sentry: HunchGuard3D
var walker: HunchGuard3D


func _initialize() -> void:
	await _bake_navmesh()
	for test: Callable in (
		[_picture]
		if OS.get_cmdline_user_args()
		else [_post_and_route, _door, _shadow, _locker, _lures, _win, _barks]
	):
		printerr("TEST ", test.get_method())
		await test.call()
	print("ALL TESTS RAN")
	quit()


func _post_and_route() -> void:
	await _open(3)
	await _until("the walker gets to the west", func() -> bool: return _at(walker).x < -7.5)
	_check(_at(sentry).distance_to(Vector3(9, 0, -4)) < 0.5, "the sentry keeps its post")


func _door() -> void:
	await _open(5)
	await _walk(-1, -4.5)
	_use()
	await _until("the sentry notices", func() -> bool: return sentry.meter >= 0.5)
	_check(walker.meter == 0.0 and not sentry.sees_target, "the door is the only clue")
	await _until("the sentry comes to the door", func() -> bool: return _at(sentry).x < 3.0)


func _shadow() -> void:
	await _open(6)
	var world: HunchWorld3D = level.get_node("World")
	_check(world.get_light_at(Vector3(-9, 0, 1)) < 0.15, "the corner is dark")
	_check(world.get_light_at(Vector3(1, 0, 3)) > 0.5, "the lamp lights the hall")
	var cone: HunchSightCone3D = walker.get_node("Cone")
	_check(cone.light < 0.15, "the cones are drawn for a player in the dark")


func _locker() -> void:
	await _open(9)
	await _walk(-4, -5)
	_use()
	await create_timer(20).timeout
	_check(not player.visible and not paused, "calm guards leave the locker alone")
	var world: HunchWorld3D = level.get_node("World")
	world.raise_alarm(Vector3(-4, 0, -3))
	await _until("alert guards check it", func() -> bool: return _result() == "Caught!")


func _lures() -> void:
	await _open(8)
	_throw(Vector3(3, 0, -2))
	await _until("the sentry goes to look", func() -> bool: return _at(sentry).x < 6.0)
	await _until("it returns", func() -> bool: return _at(sentry).x > 8.5)


func _win() -> void:
	await _draw_the_sentry_out()
	for corner: Vector2 in [
		Vector2(1, -3), Vector2(4.5, -4.6), Vector2(1, -3), Vector2(-1, -3), Vector2(-9, -1)
	]:
		await _walk(corner.x, corner.y)
	_check(_result() == "You got away with it.", "the page's plan wins")


func _barks() -> void:
	await _open(10)
	await _be_seen_and_run()
	await _until("a guard names a room", _names_a_room)


func _picture() -> void:
	RenderingServer.render_loop_enabled = false
	await _draw_the_sentry_out()
	await _walk(0, -3)
	RenderingServer.render_loop_enabled = true
	await process_frame
	await RenderingServer.frame_post_draw
	root.get_texture().get_image().save_png(OS.get_cmdline_user_args()[0])


func _draw_the_sentry_out() -> void:
	await _open(10)
	await _walk(-1.5, -3)
	await _until("the walker is far off", func() -> bool: return _at(walker).x < -6.0)
	_throw(Vector3(9, 0, 5))
	await _until("the sentry leaves the vault", func() -> bool: return _at(sentry).z > 0.5)
	_use()


func _be_seen_and_run() -> void:
	await _walk(-4, -1)
	await _walk(-4, 1.5)
	await _walk(0, 1.5)
	await _until("the walker is alert", func() -> bool: return walker.meter == 1.0)
	await _walk(-4, 1)
	await _walk(-4, -1)
	await _walk(-9, -5)


func _names_a_room() -> bool:
	for guard: String in ["Sentry", "Walker"]:
		var bark: Label3D = level.get_node(guard + "/Bark")
		if bark.visible and RegEx.create_from_string("the (store|vault|hall)").search(bark.text):
			return true
	return false


## What the region's Bake button does.
func _bake_navmesh() -> void:
	await process_frame
	level = Page.call("build", 1)
	level.get_node("World").free()
	root.add_child(level)
	# CSG shapes get their meshes at the end of the frame.
	await create_timer(0.1).timeout
	var region: NavigationRegion3D = level.get_node("Region")
	navmesh = region.navigation_mesh
	# Outside the editor, Godot warns when it reads the meshes that it draws.
	printerr("EXPECT had to parse RenderingServer meshes at runtime")
	region.bake_navigation_mesh(false)


## Starts the scene as it is after a stage.
func _open(stage: int) -> void:
	level.free()
	paused = false
	level = Page.call("build", stage)
	(level.get_node("Region") as NavigationRegion3D).navigation_mesh = navmesh
	root.add_child(level)
	current_scene = level
	player = level.get_node("Player")
	sentry = level.get_node("Sentry/HunchGuard3D")
	walker = level.get_node("Walker/HunchGuard3D")
	await (level.get_node("World") as HunchWorld3D).bake_finished
	await create_timer(0.1).timeout


func _walk(x: float, z: float) -> void:
	for frame: int in 600:
		var way: Vector2 = Vector2(x - player.position.x, z - player.position.z)
		if way.length() < 0.2 or paused:
			break
		way = way.normalized()
		Input.action_press("ui_right" if way.x > 0.0 else "ui_left", absf(way.x))
		Input.action_press("ui_down" if way.y > 0.0 else "ui_up", absf(way.y))
		await process_frame
		for action: String in ["ui_left", "ui_right", "ui_up", "ui_down"]:
			Input.action_release(action)


func _use() -> void:
	var press: InputEventAction = InputEventAction.new()
	press.action = "ui_accept"
	press.pressed = true
	root.push_input(press)


func _throw(place: Vector3) -> void:
	var click: InputEventMouseButton = InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_LEFT
	click.pressed = true
	click.position = root.get_camera_3d().unproject_position(place)
	root.push_input(click, true)


func _at(guard: HunchGuard3D) -> Vector3:
	return guard.global_position


func _result() -> String:
	return (level.get_node("Result") as Label).text


## Waits for up to a minute of game time.
func _until(what: String, holds: Callable) -> void:
	for frame: int in 3600:
		if holds.call():
			return
		await process_frame
	_check(false, what)


func _check(holds: bool, what: String) -> void:
	if not holds:
		push_error("it is not true that " + what)
