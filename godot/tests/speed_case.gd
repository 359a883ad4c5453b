extends "case.gd"
## What the timings of the overlay and of the lights share: a large level with 32 hunting guards.

var rig: Rig
var guards: Array[Node] = []

var _frame_began: int


## Bakes a square level, with a wall in each plot of 13 m, and raises the alarm in it.
func start_hunt(kind: String, plots: int, world_properties: Dictionary = {}) -> void:
	rig = Rig.new(kind, self)
	for row: int in plots:
		for column: int in plots:
			rig.block(Rect2(3 + 13 * column, 3 + 13 * row, 6, 0.5))
	rig.navmesh(Rect2(0, 0, 13 * plots + 3, 13 * plots + 3))
	# Handlers run in the order that they connect, so the world steps after this one.
	if not get_tree().physics_frame.is_connected(_begin_frame):
		get_tree().physics_frame.connect(_begin_frame)
	rig.add_world(world_properties).finish_bake()
	var profile: HunchGuardProfile = HunchGuardProfile.new()
	profile.search_time = 1e9
	guards.clear()
	for index: int in 32:
		var properties: Dictionary = {"profile": profile, "squad": str(index % 4)}
		guards.append(rig.add("HunchGuard", 3 * index + 2, 50, properties))
	rig.world.raise_alarm(rig.at(50, 20))


## Plays a frame, and gives the milliseconds that the world took.
func time_frame() -> float:
	await get_tree().physics_frame
	var took: float = (Time.get_ticks_usec() - _frame_began) / 1000.0
	for guard: Node in guards:
		guard.position += guard.velocity / 60
		guard.turn(guard, 1.0 / 60)
	return took


func check_still_hunting() -> void:
	var is_hunting: Callable = func(guard: Node) -> bool: return guard.meter > 0.5
	check(guards.all(is_hunting), "the guards have stopped hunting")


func _begin_frame() -> void:
	_frame_began = Time.get_ticks_usec()
