@tool
extends "case.gd"
## What every test in the editor can do.


func settle(seconds = 0.3):
	await get_tree().create_timer(seconds).timeout
	for frame in 3:
		await get_tree().process_frame


## Saves what a rig has built as a scene, and opens that.
func open(rig, title):
	var path = "res://tests/scratch_%s_%s.tscn" % [title, rig.suffix.to_lower()]
	var packed = PackedScene.new()
	for node in rig.root.find_children("*", "", true, false):
		node.owner = node.owner if node.owner else rig.root
	rig.root.name = title.capitalize()
	packed.pack(rig.root)
	rig.root.free()
	ResourceSaver.save(packed, path)
	EditorInterface.open_scene_from_path(path)
	await settle()
	EditorInterface.set_main_screen_editor(rig.suffix)
	rig.root = EditorInterface.get_edited_scene_root()
	await settle()


func viewport_of(rig):
	if rig.is_flat:
		return EditorInterface.get_editor_viewport_2d()
	return EditorInterface.get_editor_viewport_3d()


func select(node):
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(node)
	await settle()


func push_button(text, parent = EditorInterface.get_inspector()):
	var buttons = parent.find_children("*", "Button", true, false)
	click(
		[buttons.filter(func(button): return button.text == text)[0].get_global_rect().get_center()]
	)
	await settle()


## The first control of a class that is on the screen.
func shown(parent, type):
	var controls = parent.find_children("*", type, true, false)
	return controls.filter(func(control): return control.is_visible_in_tree())[0]
