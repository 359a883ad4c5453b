extends RefCounted
## Builds the tutorial's scene from the tables on its page, as a reader would in the editor.

const GUARDS: PackedStringArray = ["Sentry", "Walker"]


## The scene as it is after a stage.
static func build(last_stage: int) -> Node3D:
	var level: Node3D = Node3D.new()
	level.name = "Level"
	var stage: int = 0
	for line: String in FileAccess.get_file_as_string("res://tutorial.md").split("\n"):
		if line.begins_with("## "):
			stage += 1
		if stage > last_stage or not line.begins_with("| `"):
			continue
		var cells: PackedStringArray = line.replace("`", "").split("|")
		var path: String = cells[1].strip_edges()
		for guard: String in GUARDS if "GUARD" in path else GUARDS.slice(0, 1):
			var node: Node = _node(level, path.replace("GUARD", guard), cells[2].strip_edges())
			for setting: String in cells[3].strip_edges().split("; ", false):
				var property: String = setting.get_slice(" ", 0)
				_set_text(node, property, setting.trim_prefix(property + " "))
	return level


## Adds a node of a type, or with no type finds one.
static func _node(level: Node, path: String, type: String) -> Node:
	if type.is_empty():
		return level.get_node(path)
	var node: Node
	if type.ends_with(".tscn"):
		node = (load("res://addons/hunch/samples/" + type) as PackedScene).instantiate()
	else:
		node = ClassDB.instantiate(type)
	node.name = path.get_file()
	level.get_node(("./" + path).get_base_dir()).add_child(node)
	return node


static func _set_text(object: Object, property: String, text: String) -> void:
	if ":" in property:
		var resource: Object = object.get(property.get_slice(":", 0))
		_set_text(resource, property.get_slice(":", 1), text)
	elif text.begins_with("colour "):
		_set_text(object, property, "new StandardMaterial3D")
		_set_text(object, property + ":albedo_color", text.trim_prefix("colour "))
	elif property == "script":
		object.set_script(load("res://" + text))
	else:
		for info: Dictionary in object.get_property_list():
			if info.name == property:
				object.set(property, _value(info, text))
				return
		push_error("%s has no property %s" % [object, property])


static func _value(info: Dictionary, text: String) -> Variant:
	var type: int = info.type
	if info.hint == PROPERTY_HINT_ENUM:
		var choices: PackedStringArray = str(info.hint_string).split(",")
		for index: int in choices.size():
			if choices[index].get_slice(":", 0) == text:
				return int(choices[index].get_slice(":", 1)) if ":" in choices[index] else index
		push_error("%s has no choice %s" % [info.name, text])
	match type:
		TYPE_BOOL:
			return {"on": true, "off": false}[text]
		TYPE_OBJECT:
			return ClassDB.instantiate(text.trim_prefix("new "))
		TYPE_VECTOR2, TYPE_VECTOR3:
			return str_to_var(type_string(type) + text)
	return type_convert(text, type)
