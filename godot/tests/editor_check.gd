@tool
extends "editor_case.gd"
## The Check button and its panel, used through the real editor's own controls.

const ADD_PLAYER = """extends Node

func _ready():
	add_child(ClassDB.instantiate("HunchTarget%s"))
"""

var panel


func _ready():
	# The help page of the class HunchCheck has the same name.
	var named = get_tree().root.find_children("HunchCheck", "", true, false)
	panel = named.filter(func(node): return node.get_class() == "VBoxContainer")[0]


func status():
	return shown(panel, "Label").text


func rows():
	var root = shown(panel, "Tree").get_root()
	return root.get_children() if root else []


## The first row that holds some text, or null.
func row_with(text):
	return rows().filter(func(row): return text in row.get_text(0)).pop_front()


func click_row(text):
	var list = shown(panel, "Tree")
	list.scroll_to_item(row_with(text), true)
	await settle()
	click([list.global_position + list.get_item_area_rect(row_with(text)).get_center()])
	await settle(1.0)


## Presses Check and waits for the end. It gives the editor's longest frame meanwhile, in
## milliseconds, less the rendering, which in software would hide all else.
func run_check(parent = EditorInterface.get_inspector()):
	RenderingServer.render_loop_enabled = false
	var times = [Time.get_ticks_msec()]
	var note_time = func(): times.append(Time.get_ticks_msec())
	get_tree().process_frame.connect(note_time)
	await push_button("Check", parent)
	while status().ends_with("…"):
		await settle()
	await settle()
	get_tree().process_frame.disconnect(note_time)
	RenderingServer.render_loop_enabled = true
	return range(1, times.size()).map(func(frame): return times[frame] - times[frame - 1]).max()


func give_script(node, source):
	var script = GDScript.new()
	script.source_code = source
	node.set_script(script)


## How much of a picture is as green as a route.
func route_pixels(image):
	var count = 0
	for y in range(0, image.get_height(), 2):
		for x in range(0, image.get_width(), 2):
			var colour = image.get_pixel(x, y)
			count += int(Vector3(colour.r - 0.3, colour.g - 1.0, colour.b - 0.5).length() < 0.02)
	return count


func test_a_check_is_listed_and_drawn_and_leaves_the_scene_alone(kind):
	var rig = Rig.bare_rooms(kind, self)
	rig.add_world().position = rig.at(4, 3)
	var body = rig.add("Node", 11, 1.5, {"name": "[b]Bert"})
	rig.face_east(body)
	rig.add("HunchGuard", 0, 0, {"routine": Hunch.ROUTINE_POST}, body)
	rig.add("HunchMarker", 22, 8, {"kind": Hunch.MARKER_PRIZE})
	rig.add("HunchMarker", 2, 8, {"kind": Hunch.MARKER_EXIT})
	rig.add("HunchMarker", 18, 3, {"label": 'the "[i]den"'})
	give_script(rig.add("Node", 2, 5), ADD_PLAYER % kind)
	await open(rig, "check")
	var saved = FileAccess.get_file_as_string(rig.root.scene_file_path)
	var node_count = rig.root.get_child_count(true)
	await select(rig.root.get_node("HunchWorld" + kind))
	print("NOTE The editor's longest frame in a %s check took %d ms." % [kind, await run_check()])
	check("has 1 mistake" in status(), status())
	check(row_with("The safest route takes") and row_with('the "[i]den"') and row_with("[b]Bert"))

	await click_row("Mistake 1")
	var guard = rig.root.get_node("[b]Bert").get_child(0)
	same(EditorInterface.get_selection().get_selected_nodes(), [guard])
	var view = viewport_of(rig)
	var on_screen = (
		view.global_canvas_transform * guard.global_position
		if rig.is_flat
		else view.get_camera_3d().unproject_position(guard.global_position)
	)
	near(on_screen, view.size / 2.0, 40.0)
	if not rig.is_flat:
		view.get_camera_3d().look_at_from_position(Vector3(12, 11, 13), Vector3(12, 0, 5))
	await settle()
	check(route_pixels(await shoot("editor_check_" + kind.to_lower())) > 50)
	same(rig.root.get_child_count(true), node_count)
	same(FileAccess.get_file_as_string(rig.root.scene_file_path), saved)

	await push_button("Copy Command", panel)
	check(DisplayServer.clipboard_get().begins_with("hunch check '"))
	await push_button("Clear", panel)
	same([rows(), route_pixels(await shoot("editor_check_cleared"))], [[], 0])


func refused(rig, title, words):
	await open(rig, title)
	await run_check(panel)
	check(words in status(), status())
	same(rows(), [])


func test_a_scene_that_cannot_be_checked_says_why():
	await refused(Rig.bare_rooms("2D", self), "no_world", "has no world")
	var rig = Rig.bare_rooms("2D", self)
	rig.add_world()
	await refused(rig, "no_player", "add a HunchTarget2D")
	# An edit is saved before the check, as it is before play.
	rig.add("HunchTarget", 2, 5).owner = rig.root
	EditorInterface.mark_scene_as_unsaved()
	await run_check(panel)
	check("has no mistakes" in status(), status())
	rig = Rig.new("3D", self)
	rig.add_world()
	rig.add("HunchTarget")
	await refused(rig, "no_floor", "NavigationRegion3D")
	var faults = [["find_child('Nobody').free()", "script failed"], ["get_tree().quit()", "quit"]]
	for fault in faults:
		rig = Rig.bare_rooms("2D", self)
		rig.add_world()
		give_script(rig.add("HunchTarget", 2, 5), "extends Node\nfunc _ready():\n\t" + fault[0])
		await refused(rig, fault[1].to_snake_case(), fault[1])

	rig.root.scene_file_path = ""
	await push_button("Check", panel)
	check("save the scene first" in status(), status())
	rig.root.scene_file_path = "res://tests/scratch_quit_2d.tscn"


func test_a_scene_that_hangs_can_be_cancelled():
	var rig = Rig.new("2D", self)
	var hang = """extends Node
func _ready():
	FileAccess.open("user://child", FileAccess.WRITE).store_64(OS.get_process_id())
	OS.delay_msec(100_000)
"""
	give_script(rig.add("Node"), hang)
	await open(rig, "hangs")
	DirAccess.remove_absolute("user://child")
	await push_button("Check", panel)
	while FileAccess.get_file_as_bytes("user://child").is_empty():
		await settle()
	var child = "/proc/%d" % FileAccess.get_file_as_bytes("user://child").decode_u64(0)
	check(DirAccess.dir_exists_absolute(child))
	await push_button("Cancel", panel)
	same([status(), DirAccess.dir_exists_absolute(child)], ["The check was cancelled.", false])


func test_the_heist_has_no_mistakes():
	EditorInterface.open_scene_from_path("res://demos/heist/heist.tscn")
	await settle()
	EditorInterface.set_main_screen_editor("3D")
	var root = EditorInterface.get_edited_scene_root()
	root.get_node("Level/House").floors[1].hide()
	await select(root.get_node("HunchWorld3D"))
	print("NOTE The editor's longest frame in the heist's check took %d ms." % await run_check())
	check("has no mistakes" in status(), status())
	same(panel.find_children("*", "OptionButton", true, false)[1].item_count, 2)
	var camera = EditorInterface.get_editor_viewport_3d().get_camera_3d()
	camera.look_at_from_position(Vector3(15, 16, 19), Vector3(15, 0, 11.5))
	await settle()
	await shoot("editor_check_heist")
