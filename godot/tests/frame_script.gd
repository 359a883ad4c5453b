extends RefCounted
## All that happens to the guards in the timed game, in metres. `Script::to_bytes` in
## benches/speed/script.rs has the format.

var guards_per_squad: int
var leads: Array[Vector3] = []
var guards: Array[Vector3] = []
var doors: Array[Doorway] = []
var frames: Array[Moment] = []


func _init(path: String) -> void:
	var file: FileAccess = FileAccess.open(path, FileAccess.READ)
	var squad_count: int = int(file.get_float())
	guards_per_squad = int(file.get_float())
	var door_count: int = int(file.get_float())
	var frame_count: int = int(file.get_float())
	for squad: int in squad_count:
		leads.append(_read_vector(file))
	for guard: int in squad_count * guards_per_squad:
		guards.append(_read_vector(file))
	for index: int in door_count:
		var door: Doorway = Doorway.new()
		door.centre = _read_vector(file)
		door.size = _read_vector(file)
		doors.append(door)
	for index: int in frame_count:
		var frame: Moment = Moment.new()
		frame.target = _read_vector(file)
		frame.squad_told = int(file.get_float())
		frame.noise = _read_vector(file)
		frame.noise_range = file.get_float()
		frame.door = int(file.get_float())
		frame.door_state = int(file.get_float())
		frames.append(frame)


static func _read_vector(file: FileAccess) -> Vector3:
	return Vector3(file.get_float(), file.get_float(), file.get_float())


class Doorway:
	var centre: Vector3
	var size: Vector3


## One frame. A squad or a door of -1, or a range of 0, is none.
class Moment:
	var target: Vector3
	var squad_told: int
	var noise: Vector3
	var noise_range: float
	var door: int
	var door_state: int
