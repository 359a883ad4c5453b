extends "speed_case.gd"
## Prints what 200 of the scene's own lights add to a frame. No time is checked.

const LIGHTS: int = 200
const FRAMES: int = 400
const NOTE: String = "NOTE %s, %d lights %s: median frame %.3f ms, 90th percentile %.3f ms"


func test_two_hundred_lights(kind: String) -> void:
	for state: String in ["ignored", "still", "moving"]:
		start_hunt(kind, 8, {"scene_lights": state != "ignored"})
		rig.world.set_ambient_light(0.1)
		var lights: Array = range(LIGHTS).map(_add_light)
		var times: Array[float] = []
		for frame: int in FRAMES:
			times.append(await time_frame())
			for light: Node in lights if state == "moving" else []:
				light.position += rig.at(cos(frame / 30.0), sin(frame / 30.0)) / 30
		check_still_hunting()
		same(rig.world.get_light_at(lights[0].position) > 0.5, state != "ignored")
		times.sort()
		print(NOTE % [kind, LIGHTS, state, times[FRAMES >> 1], times[floori(FRAMES * 0.9)]])
		rig.root.free()


## A point light with a range of 8 m.
func _add_light(index: int) -> Node:
	var place: Vector3 = Vector3(3 + 5 * (index % 20), 2.5, 6 + 10 * floori(index / 20.0))
	if rig.is_flat:
		var properties: Dictionary = {"texture": GradientTexture2D.new(), "texture_scale": 8}
		return rig.add("PointLight", place.x, place.z, properties)
	return rig.add("OmniLight", 0, 0, {"omni_range": 8, "position": place})
