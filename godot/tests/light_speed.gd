extends "case.gd"
## Prints what 200 of the scene's own lights add to a frame. No time is checked.

const LIGHTS = 200
const FRAMES = 400


func test_two_hundred_lights(kind):
	for state in ["ignored", "still", "moving"]:
		var rig = Rig.new(kind, self)
		for block in 64:
			rig.block(Rect2(3 + 13 * (block % 8), 3 + 13 * (block >> 3), 6, 0.5))
		rig.navmesh(Rect2(0, 0, 103, 102))
		# Marks the start of each physics frame. The world connects later, so it steps after this.
		var began = [0]
		var mark = func(): began[0] = Time.get_ticks_usec()
		get_tree().physics_frame.connect(mark)
		rig.add_world({"scene_lights": state != "ignored"}).finish_bake()
		rig.world.set_ambient_light(0.1)
		var lights = range(LIGHTS).map(_add_light.bind(rig))
		var guards = range(32).map(_add_guard.bind(rig))
		rig.world.raise_alarm(rig.at(50, 20))
		var times = []
		for frame in FRAMES:
			await get_tree().physics_frame
			times.append((Time.get_ticks_usec() - began[0]) / 1000.0)
			for guard in guards:
				guard.position += guard.velocity / 60
				guard.turn(guard, 1.0 / 60)
			for light in lights if state == "moving" else []:
				light.position += rig.at(cos(frame / 30.0), sin(frame / 30.0)) / 30
		get_tree().physics_frame.disconnect(mark)
		same(rig.world.get_light_at(lights[0].position) > 0.5, state != "ignored")
		times.sort()
		var figures = [kind, LIGHTS, state, times[FRAMES >> 1], times[floori(FRAMES * 0.9)]]
		print("NOTE %s, %d lights %s: median frame %.3f ms, 90th percentile %.3f ms" % figures)
		rig.root.free()


## A point light with a range of 8 m.
func _add_light(index, rig):
	var place = Vector3(3 + 5 * (index % 20), 2.5, 6 + 10 * floori(index / 20.0))
	if rig.is_flat:
		var properties = {"texture": GradientTexture2D.new(), "texture_scale": 8}
		return rig.add("PointLight", place.x, place.z, properties)
	return rig.add("OmniLight", 0, 0, {"omni_range": 8, "position": place})


func _add_guard(index, rig):
	return rig.add("HunchGuard", 3 * index + 2, 50, {"squad": str(index % 4)})
