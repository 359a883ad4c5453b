@tool
extends Node
## What every test can do.

const Rig = preload("rig.gd")
const PICTURES = "res://.godot/pictures"

var checks = 0


func check(holds, what = "a check"):
	checks += 1
	if not holds:
		push_error("FAILED: %s" % [what])


func same(actual, expected):
	check(actual == expected, "%s is not %s" % [actual, expected])


func near(actual, expected, slack):
	var gap = actual - expected
	check(
		(abs(gap) if gap is float else gap.length()) <= slack,
		"%s is not near %s" % [actual, expected]
	)


## The next error in the log must hold this text.
func expect_error(text):
	printerr("EXPECT ", text)


func play(seconds):
	for frame in roundi(seconds * 60):
		await get_tree().physics_frame


## Plays until something is so, and fails if it is not in time.
func until(seconds, is_so):
	for frame in roundi(seconds * 60):
		if is_so.call():
			break
		await get_tree().physics_frame
	check(is_so.call(), "it was not so within %s s" % seconds)


## A list that gains the arguments of each emission of a signal.
func record(source: Signal):
	var heard = []
	var add = func(a = null, b = null, c = null, d = null): heard.append([a, b, c, d])
	source.connect(add)
	return heard


func press(code, is_with_control = false, viewport = get_viewport()):
	for is_down in [true, false]:
		var key = InputEventKey.new()
		key.keycode = code
		key.physical_keycode = code
		key.pressed = is_down
		key.ctrl_pressed = is_with_control
		viewport.push_input(key, true)


## Presses a button at the first place on the screen, and lets go at the last.
func click(places, options = {}, viewport = get_viewport()):
	var events = []
	for place in places:
		events.append(InputEventMouseMotion.new())
		events[-1].position = place
	for is_down in [true, false]:
		var button = InputEventMouseButton.new()
		button.button_index = options.get("button", MOUSE_BUTTON_LEFT)
		button.shift_pressed = options.get("shift", false)
		button.ctrl_pressed = options.get("control", false)
		button.pressed = is_down
		button.position = places[0 if is_down else -1]
		events.insert(1 if is_down else events.size(), button)
	for event in events:
		event.global_position = event.position
		viewport.push_input(event, true)


## Saves what is on the screen for a person to look at, and checks that there is something.
func shoot(title, viewport = get_tree().root):
	RenderingServer.render_loop_enabled = true
	await get_tree().process_frame
	RenderingServer.force_draw()
	var image = viewport.get_texture().get_image()
	DirAccess.make_dir_absolute(PICTURES)
	image.save_png("%s/%s.png" % [PICTURES, title])
	check(image.save_png_to_buffer().size() > 8_000, "%s is blank" % title)
	# Software rendering is slow.
	RenderingServer.render_loop_enabled = Engine.is_editor_hint()
	return image
