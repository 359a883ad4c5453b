extends Node
## Runs the `test_` methods of each script that is named after `--`, or with `script:text` only
## those whose names hold that text. A failed check logs an error, and `cargo xtask test godot`
## reads the log.


func _ready():
	# So that tests can change scenes.
	get_tree().current_scene = null
	await get_tree().process_frame
	for argument in OS.get_cmdline_user_args():
		await run(self, argument)
	print("ALL TESTS RAN")
	get_tree().quit()


static func run(parent: Node, argument):
	var script = load("res://tests/%s.gd" % argument.get_slice(":", 0))
	var only = argument.get_slice(":", 1) if ":" in argument else "test_"
	for method in script.get_script_method_list():
		if not method.name.begins_with("test_") or only not in method.name:
			continue
		# A test that takes an argument runs in 2D and in 3D.
		for arguments in [["2D"], ["3D"]] if method.args else [[]]:
			printerr("TEST ", method.name, " ", "".join(arguments))
			var test = script.new()
			test.process_mode = PROCESS_MODE_PAUSABLE
			parent.add_child(test)
			await test.callv(method.name, arguments)
			if test.checks == 0:
				push_error("the test checked nothing")
			parent.get_tree().paused = false
			Engine.time_scale = 1.0
			test.queue_free()
			await parent.get_tree().process_frame
			await parent.get_tree().process_frame
