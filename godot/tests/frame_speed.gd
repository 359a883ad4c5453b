extends "case.gd"
## Prints the ms of the Rust benchmark's mean frame, and of each feature. No time is checked.

const FrameFeatures = preload("frame_features.gd")
const FrameGame = preload("frame_game.gd")
const FrameScript = preload("frame_script.gd")
const RUNS: int = 5
const TRIES: int = 12


func test_the_frame(kind: String) -> void:
	var script: FrameScript = FrameScript.new("res://.godot/frame.script")
	var is_level: Callable = func(place: Vector3) -> bool: return is_zero_approx(place.y)
	check(not script.frames.is_empty(), "the script has no frames")
	# Slopes and storeys can be played only in 3D.
	if kind == "2D" and not script.guards.all(is_level):
		return
	var level: HunchLevel = HunchLevel.new()
	level.data = FileAccess.get_file_as_bytes("res://.godot/frame.hunchlevel")
	var world_runs: Array[PackedInt64Array] = []
	var steering_runs: Array[PackedInt64Array] = []
	for run: int in RUNS:
		var game: FrameGame = FrameGame.new()
		add_child(game)
		await game.play(kind, level, script)
		check(game.guards.any(_is_alert), "the guards have stopped hunting")
		world_runs.append(game.world_times)
		steering_runs.append(game.steering_times)
		if run == RUNS - 1:
			game.time_saving(_time.bind(kind))
		remove_child(game)
		game.queue_free()
	var world: float = _mean_of_least(world_runs)
	print("TIME|%f|Mean frame|%s" % [world, kind])
	print("TIME|%f|Mean frame, moving the guards|%s" % [world + _mean_of_least(steering_runs), kind])


## The calls by id are the same in 2D, so they are timed only once.
func test_the_features() -> void:
	var features: FrameFeatures = FrameFeatures.new()
	add_child(features)
	features.time(check)


func _time(work_name: String, work: Callable, kind: String) -> void:
	var times: Array[int] = []
	for attempt: int in TRIES:
		var began: int = Time.get_ticks_usec()
		work.call()
		times.append(Time.get_ticks_usec() - began)
	print("TIME|%f|%s|%s" % [times.min() / 1000.0, work_name, kind])


func _is_alert(guard: Node) -> bool:
	return guard.awareness == Hunch.AWARENESS_ALERT


## Every run does the same work, so the least time for each frame leaves out the machine's
## interruptions.
func _mean_of_least(runs: Array[PackedInt64Array]) -> float:
	var total: int = 0
	for frame: int in runs[0].size():
		var least: int = runs[0][frame]
		for times: PackedInt64Array in runs:
			least = mini(least, times[frame])
		total += least
	return total / (1000.0 * runs[0].size())
