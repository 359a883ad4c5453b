extends SceneTree
## Compiles the addon's and the demos' scripts. type_check.cfg makes anything untyped an error.


func _initialize() -> void:
	_compile("res://addons")
	_compile("res://demos")
	print("ALL TESTS RAN")
	quit()


func _compile(folder: String) -> void:
	if FileAccess.file_exists(folder.path_join(".gdignore")):
		return
	for file: String in DirAccess.get_files_at(folder):
		if file.ends_with(".gd"):
			load(folder.path_join(file))
	for below: String in DirAccess.get_directories_at(folder):
		_compile(folder.path_join(below))
