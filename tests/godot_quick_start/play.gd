extends SceneTree
## Plays the quick start: the player is seen, runs behind the wall, and is searched for.


func _initialize():
	printerr("TEST the_quick_start")
	var scene = load("res://main.tscn").instantiate()
	root.add_child(scene)
	current_scene = scene
	# What the region's Bake button does.
	await scene.ready
	scene.get_node("NavigationRegion3D").bake_navigation_mesh(false)
	var guard = scene.get_node("Guard/HunchGuard3D")
	guard.set_post(guard.global_position, Vector3.FORWARD)
	var activities = []
	guard.activity_changed.connect(activities.append)
	await guard.spotted
	# A head start.
	guard.stun(5.0)
	for key in [["ui_right", 1.5], ["ui_up", 4.0]]:
		Input.action_press(key[0])
		await create_timer(key[1]).timeout
		Input.action_release(key[0])
	await create_timer(10).timeout
	if Hunch.ACTIVITY_CHASE not in activities or Hunch.ACTIVITY_SEARCH not in activities:
		push_error("the guard did not both chase and search: %s" % [activities])
	print("ALL TESTS RAN")
	quit()
