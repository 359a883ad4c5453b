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


func test_picture_of_the_overlay_has_fog_where_the_belief_is(kind):
	var rig = Rig.rooms(kind, self)
	var overlay = rig.add("HunchOverlay", 3, 3, {"show_fixtures": true})
	var camera = rig.add("Camera", 12, 5)
	if not rig.is_flat:
		camera.look_at_from_position(Vector3(12, 11, 11), rig.at(12, 5))
	rig.add("HunchDoor", 12, 5, {"size": rig.size_of(0.2, 2.2)})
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


func test_picture_of_hide_and_seek():
	var game = start("hide_and_seek")
	press(KEY_G)
	press(KEY_N)
	await play(0.1)
	click(on_screen(game, Vector2i(37, 19)))
	await play(5.5)
	await shoot("hide_and_seek")


func test_picture_of_the_heist():
	var game = start("heist")
	await play(1)
	await shoot("heist_garden")
	game.thief.position = Vector3(14.3, 0, 9.3)
	await game.thief.target.spotted
	await play(0.4)
	await shoot("heist_spotted")
	press(KEY_P)
	game.thief.position = Vector3(22.5, 0, 6.8)
	await play(2.2)
	await shoot("heist_search")
	game.thief.position = Vector3(22.5, 3.3, 6.8)
	await play(1)
	await shoot("heist_upstairs")
