extends "case.gd"
## The sample for Beehave, in a project that has that addon.


func test_the_sentry_fidgets_hunts_and_goes_back_to_fidgeting() -> void:
	var rig: Rig = Rig.rooms("3D", self)
	var sentry: Node3D = load("res://trees/sentry.tscn").instantiate()
	sentry.position = rig.at(4, 5)
	rig.root.add_child(sentry)
	var is_running: Callable = func(leaf: String) -> bool:
		return sentry.get_node("BeehaveTree").get_running_action().name == leaf
	await play(3)
	check(is_running.call("Fidget"))
	near(sentry.rotation.y, 1.5, 0.1)
	rig.world.make_noise(rig.at(18, 5), 40)
	await until(20, func() -> bool: return sentry.position.x > 15)
	check(is_running.call("FollowOrders"))
	await until(90, is_running.bind("Fidget"))
	near(sentry.position, rig.at(4, 5), 0.6)
