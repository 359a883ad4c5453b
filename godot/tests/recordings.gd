extends "case.gd"
## Recordings, which outlast bakes, restored states and internal errors.

const RECORDING: String = "user://test.hunchrecording"


## The size of the recording that a world writes.
func recorded(world: Object) -> int:
	DirAccess.remove_absolute(RECORDING)
	same(world.save_recording(RECORDING), OK)
	var bytes: PackedByteArray = FileAccess.get_file_as_bytes(RECORDING)
	same(bytes.slice(0, 8).get_string_from_ascii(), "HUNCHREC")
	return bytes.size()


func test_a_recording_begins_with_the_level_and_outlasts_a_bake_and_a_restore(kind: String) -> void:
	var rig: Rig = Rig.new(kind, self)
	rig.navmesh(Rect2(0, 0, 5, 5))
	rig.add_world({"record_seconds": 60})
	rig.guard(2, 2)
	expect_error("is not recording")
	same(rig.world.save_recording(RECORDING), ERR_INVALID_PARAMETER)
	await rig.world.bake_finished
	var saved: PackedByteArray = rig.world.save_state()
	await play(10)
	var played: int = recorded(rig.world)
	rig.world.bake()
	await rig.world.bake_finished
	var baked: int = recorded(rig.world)
	same(rig.world.restore_state(saved), OK)
	await play(0.1)
	check(played < baked and baked < recorded(rig.world))


func test_a_wrong_length_or_path_for_a_recording_is_named_and_zero_stops_it() -> void:
	var rig: Rig = Rig.rooms("3D", self)
	same(rig.world.get_hunch_world().record(60), OK)
	await play(0.1)
	rig.world.record_seconds = -1
	expect_error("record_seconds: ")
	await play(1)
	same(recorded(rig.world), recorded(rig.world.get_hunch_world()))
	expect_error("user://nowhere/test.hunchrecording: ")
	check(rig.world.save_recording("user://nowhere/test.hunchrecording") != OK)
	rig.world.record_seconds = 5
	await play(0.1)
	rig.world.record_seconds = 0
	expect_error("is not recording")
	same(rig.world.save_recording(RECORDING), ERR_INVALID_PARAMETER)


func test_a_poisoned_world_stops_its_guards_and_gives_its_recording(kind):
	var rig = Rig.hunt(kind, self)
	rig.world.record_seconds = 60
	var guard = rig.guard(2, 5)
	await until(1, func(): return guard.velocity.length() > 0)
	expect_error("panic")
	expect_error("poisoned")
	rig.world.get_hunch_world().force_panic()
	expect_error("poisoned")
	await rig.world.poisoned
	check(recorded(rig.world) > 0)
	await play(1)
	same(guard.velocity, rig.at(0, 0))
