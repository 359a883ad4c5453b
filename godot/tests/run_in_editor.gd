@tool
extends EditorPlugin
## Runs tests as run.gd does, inside the editor.


func _ready():
	await get_tree().create_timer(2).timeout
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	for argument in OS.get_cmdline_user_args():
		await load("res://tests/run.gd").run(self, argument)
	print("ALL TESTS RAN")
	# As the window's close button does, so that the editor tidies up.
	EditorInterface.save_all_scenes()
	EditorInterface.get_base_control().get_parent().notification(Node.NOTIFICATION_WM_CLOSE_REQUEST)
