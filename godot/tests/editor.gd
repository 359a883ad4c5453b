@tool
extends "editor_case.gd"
## The buttons, gizmos, warnings and help, used through the real editor's own controls.

## Worlds wait a second before they read a changed scene, and the dock half a second more.
const REVIEW_TIME = 2.0


## The tooltips of a node's buttons in the scene dock.
func warnings(node):
	var item = shown(shown(get_tree().root, "SceneTreeDock"), "Tree").get_root()
	while item.get_metadata(0) != node.get_path():
		item = item.get_next_in_tree()
	var texts = range(item.get_button_count(0)).map(
		func(index): return item.get_button_tooltip_text(0, index)
	)
	return (
		" "
		. join(texts.filter(func(text): return "warning" in text))
		. replace("\n", " ")
		. replace("     ", " ")
	)


func undo(is_redo = false):
	var manager = EditorInterface.call("get_editor_undo_redo")
	var history = manager.get_history_undo_redo(
		manager.get_object_history_id(EditorInterface.get_edited_scene_root())
	)
	check(history.redo() if is_redo else history.undo())
	await settle()


func test_the_bake_button_saves_a_level_that_knows_when_it_is_stale(kind):
	var rig = Rig.bare_rooms(kind, self)
	rig.add_world()
	rig.guard(3, 5)
	await open(rig, "bake")
	var world = rig.root.get_node("HunchWorld" + kind)
	await select(world)
	same([warnings(world), world.level], ["", null])
	await push_button("Bake")
	while world.is_baking():
		await settle()
	var level = world.level
	same(
		ResourceLoader.load(level.resource_path, "", ResourceLoader.CACHE_MODE_IGNORE).data,
		level.data
	)
	await undo()
	same(world.level, null)
	await undo(true)
	EditorInterface.save_scene()
	check(level.resource_path in FileAccess.get_file_as_string(rig.root.scene_file_path))
	await settle(REVIEW_TIME)
	same(warnings(world), "")
	await shoot("editor_bake_" + kind.to_lower())

	rig.root.get_node("StaticBody" + kind).position += rig.at(1, 0)
	EditorInterface.save_scene()
	await settle(REVIEW_TIME)
	check("has changed since" in warnings(world), warnings(world))


func test_only_a_world_that_the_user_adds_counts_the_scenes_lights(kind):
	var rig = Rig.new(kind, self)
	await open(rig, "lights")
	var scripted = rig.add_world()
	same(scripted.scene_lights, false)
	scripted.free()
	await select(rig.root)
	var dock = shown(get_tree().root, "SceneTreeDock")
	var buttons = dock.find_children("*", "Button", true, false)
	buttons.filter(func(button): return "New Node" in button.tooltip_text)[0].pressed.emit()
	await settle()
	var dialog = dock.find_children("*", "CreateDialog", true, false)[0]
	for search in dialog.find_children("*", "LineEdit", true, false):
		search.text = "HunchWorld" + kind
		search.text_changed.emit(search.text)
	await settle()
	dialog.get_ok_button().pressed.emit()
	await settle()
	EditorInterface.save_scene()
	var saved = FileAccess.get_file_as_string(rig.root.scene_file_path)
	check("scene_lights = true" in saved, saved)


func test_warnings_say_what_is_missing(kind):
	var rig = Rig.new(kind, self)
	rig.add("NavigationRegion")
	rig.add("HunchGuard", 0, 0, {"route_path": ^"../Nowhere"})
	rig.add("HunchLight", 0, 0, {"size": rig.at(0, 0)})
	for type in [
		"HunchPatrolRoute", "HunchPatrolStop", "HunchWaypoints", "HunchCamera", "HunchOverlay"
	]:
		rig.add(type)
	rig.add("HunchTarget", 0, 0, {}, rig.block(Rect2(0, 0, 1, 1), "CharacterBody"))
	await open(rig, "warnings")
	await settle(REVIEW_TIME)
	var expected = {
		"HunchGuard": "no HunchPatrolRoute",
		"HunchLight": "size must be",
		"HunchPatrolRoute": "no stops",
		"HunchPatrolStop": "child of",
		"HunchWaypoints": "no waypoints",
		"HunchCamera": "Add a HunchWorld" + kind,
		"HunchTarget": "HunchWorld2D" if rig.is_flat else "1.50 m above",
	}
	for type in expected:
		var text = warnings(rig.root.find_child(type + kind))
		check(expected[type] in text, "%s says: %s" % [type, text])

	rig.add_world({"source": 2}).owner = rig.root
	EditorInterface.save_scene()
	await settle(REVIEW_TIME)
	check("bake it first" in warnings(rig.world), warnings(rig.world))
	same(warnings(rig.root.get_node("HunchCamera" + kind)), "")


func test_waypoints_are_edited_with_the_mouse_and_undone(kind):
	var rig = Rig.new(kind, self)
	rig.ground(Rect2(-20, -20, 40, 40))
	rig.add_world()
	rig.add("HunchWaypoints")
	await open(rig, "waypoints")
	var tool = rig.root.get_node("HunchWaypoints" + kind)
	await select(tool)
	await push_button("Edit Waypoints")
	var view = viewport_of(rig)
	var middle = view.get_parent().get_global_rect().get_center()
	for offset in [Vector2(-150, 60), Vector2(0, 160), Vector2(150, 60)]:
		click([middle + offset])
		await settle(0.1)
	var graph = tool.graph
	same(graph.get_links(), [Vector2i(1, 2), Vector2i(2, 3)])
	var place = graph.get_waypoint_position(2)
	near(place.y, 0.0, 0.01)
	click([middle + Vector2(0, 160), middle + Vector2(0, 190), middle + Vector2(0, 220)])
	await settle(0.1)
	check(graph.get_waypoint_position(2).distance_to(place) > 0.2)
	await shoot("editor_waypoints_" + kind.to_lower())
	await undo()
	same(graph.get_waypoint_position(2), place)
	await push_button("Link Where Clear")
	same(graph.get_links().size(), 3)

	var dialogs = EditorInterface.get_inspector().find_children(
		"*", "EditorFileDialog", true, false
	)
	var saved = graph.json
	dialogs[0].file_selected.emit("user://edited.json")
	click([middle + Vector2(-150, 60)], {"button": MOUSE_BUTTON_RIGHT})
	same(graph.get_waypoints(), PackedInt32Array([2, 3]))
	dialogs[1].file_selected.emit("user://edited.json")
	same(graph.json, saved)
	await undo()
	await undo()
	EditorInterface.save_scene()
	check(saved.replace('"', '\\"') in FileAccess.get_file_as_string(rig.root.scene_file_path))


func test_every_class_has_help_and_every_node_and_resource_an_icon():
	var config = ConfigFile.new()
	config.load("res://addons/hunch/hunch.gdextension")
	var editor = EditorInterface.get_script_editor()
	for type in ClassDB.get_class_list():
		var base = ClassDB.get_parent_class(type)
		if not type.begins_with("Hunch") or base.begins_with("Editor") or base == "VBoxContainer":
			continue
		if ClassDB.can_instantiate(type):
			check(load(config.get_value("icons", type)).get_size() == Vector2(16, 16), type)
		editor.goto_help("class_name:" + type)
		await settle(0.0)
		var text = shown(shown(editor, "EditorHelp"), "RichTextLabel").get_parsed_text()
		check(
			type in text and "no description" not in text,
			"%s lacks help: %s" % [type, text.get_slice("no description", 0).right(120)]
		)
		if type == "HunchGuard3D":
			await shoot("editor_help")


func test_the_heist_opens_with_its_gizmos_and_no_warnings():
	EditorInterface.open_scene_from_path("res://demos/heist/heist.tscn")
	await settle(REVIEW_TIME)
	EditorInterface.set_main_screen_editor("3D")
	var root = EditorInterface.get_edited_scene_root()
	root.get_node("Level/House").floors[1].hide()
	await select(root.get_node("HunchWorld3D"))
	await push_button("Bake")
	while root.get_node("HunchWorld3D").is_baking():
		await settle()
	await settle(REVIEW_TIME)
	for node in root.find_children("*", "", true).filter(func(node): return node.owner == root):
		same([node.name, warnings(node)], [node.name, ""])
	check(root.get_node("Level/Doors/Front").get_gizmos().size() > 0)
	var camera = EditorInterface.get_editor_viewport_3d().get_camera_3d()
	camera.look_at_from_position(Vector3(15, 19, 19), Vector3(15, 0, 9))
	await shoot("editor_heist")
	await undo()
