extends "case.gd"
## The files that `hunch check` reads, as a script and as a studio's CI write them.

const FOLDER = 'user://the "keep"/it\'s $HOME'


## The words that a shell makes of a command.
func words_of(command):
	var script = FileAccess.open("user://words.sh", FileAccess.WRITE)
	script.store_string("printf '%s\\n' " + command)
	script.close()
	var output = []
	OS.execute("sh", [script.get_path_absolute()], output)
	return Array(output[0].split("\n", false))


func test_a_script_writes_the_files_and_gets_their_command(kind):
	var rig = Rig.rooms(kind, self)
	rig.guard(3, 5).get_parent().name = "Bert"
	var stem = ProjectSettings.globalize_path(FOLDER.path_join("level " + kind))
	DirAccess.remove_absolute(stem + ".hunchlevel")
	expect_error("no player")
	same(rig.world.save_for_check(stem), "")
	check(not FileAccess.file_exists(stem + ".hunchlevel"))

	rig.add("HunchTarget", 20, 5)
	expect_error("must end in a name")
	same(rig.world.save_for_check("user://"), "")
	var before = rig.world.save_state()
	var files = [stem + ".hunchlevel", "--world", stem + ".hunchsave", "--out", stem + ".html"]
	var command = rig.world.save_for_check(FOLDER.path_join("level " + kind))
	same(words_of(command), ["hunch", "check"] + files)
	same(rig.world.save_state(), before)

	var level = HunchLevel.new()
	level.data = FileAccess.get_file_as_bytes(files[0])
	same(level.data, rig.world.level.data)
	var copy = HunchWorld.create(level)
	same(copy.restore(FileAccess.get_file_as_bytes(files[2])), OK)
	check(copy.find_id("Bert") != 0)


func test_the_main_loop_writes_the_same_files_each_time():
	var saves = []
	for attempt in 2:
		var stem = "user://ci/attempt%d" % attempt
		DirAccess.remove_absolute(stem + ".hunchsave")
		var arguments = ["--headless", "--fixed-fps", "60", "--main-loop", "HunchCheck"]
		arguments += ["--path", ProjectSettings.globalize_path("res://")]
		arguments += ["demos/hide_and_seek/hide_and_seek.tscn", "--", "--files=" + stem]
		var child = OS.create_process(OS.get_executable_path(), arguments)
		while OS.is_process_running(child):
			OS.delay_msec(20)
		same(OS.get_process_exit_code(child), 0)
		saves.append(FileAccess.get_file_as_bytes(stem + ".hunchsave"))
	check(not saves[0].is_empty() and saves[0] == saves[1])
