extends "case.gd"
## Godot's own lights as lamps, and lights that are hidden.


func dark_rooms(kind: String) -> Rig:
	var rig: Rig = Rig.rooms(kind, self)
	rig.world.set_ambient_light(0)
	return rig


## A point light with a range of 4 m, at the height at which light is measured.
func bulb(rig: Rig, x: float, z: float, parent: Node = rig.root) -> Node:
	if rig.is_flat:
		var texture: GradientTexture2D = GradientTexture2D.new()
		return rig.add("PointLight", x, z, {"texture": texture, "texture_scale": 4}, parent)
	return rig.add("OmniLight", x, z, {"omni_range": 4, "position": Vector3(x, 0.9, z)}, parent)


func check_light(rig: Rig, x: float, z: float, expected: float) -> void:
	await play(0.05)
	near(rig.world.get_light_at(rig.at(x, z)), expected, 0.001)


func test_a_point_light_is_followed_as_it_moves_dims_and_goes_out(kind: String) -> void:
	var rig: Rig = dark_rooms(kind)
	var holder: Node = rig.add("Node")
	var light: Node = bulb(rig, 4, 2, holder)
	await check_light(rig, 6, 2, 0.5625)
	holder.position = rig.at(7, 0)
	await check_light(rig, 6, 2, 0)
	await check_light(rig, 9, 2, 0.5625)
	await check_light(rig, 13, 2, 0)
	light.set("energy" if rig.is_flat else "light_energy", 0.5)
	await check_light(rig, 11, 2, 0.5)
	for switch: Array in [[holder, "visible"], [rig.world, "scene_lights"]]:
		switch[0].set(switch[1], false)
		await check_light(rig, 11, 2, 0)
		switch[0].set(switch[1], true)
		await check_light(rig, 11, 2, 0.5)
	light.reparent(rig.root)
	await check_light(rig, 11, 2, 0.5)
	light.free()
	await check_light(rig, 11, 2, 0)


func test_a_spot_light_shows_whoever_is_in_its_cone() -> void:
	var rig: Rig = dark_rooms("3D")
	var spot: SpotLight3D = rig.add("SpotLight", 0, 0, {"spot_range": 500, "light_energy": 16})
	spot.spot_angle = 30
	spot.look_at_from_position(Vector3(9, 2.9, 5), Vector3(9, 0, 1))
	var guard: Node = rig.guard(2, 5)
	rig.add("HunchTarget", 9, 5)
	await play(2)
	same(guard.awareness, Hunch.AWARENESS_UNAWARE)
	spot.rotation.x = -PI / 2
	await until(2, func() -> bool: return guard.awareness == Hunch.AWARENESS_ALERT)


func test_lights_that_do_not_brighten_the_level_are_no_lamps(kind: String) -> void:
	var rig: Rig = dark_rooms(kind)
	bulb(rig, 4, 2).editor_only = true
	bulb(rig, 4, 2).set("blend_mode" if rig.is_flat else "light_negative", 1)
	var elsewhere: Node = CanvasLayer.new() if rig.is_flat else SubViewport.new()
	rig.root.add_child(elsewhere)
	bulb(rig, 4, 2, elsewhere)
	await check_light(rig, 4, 2, 0)


## Adds a mesh or a sprite that is drawn on some layers.
func figure(rig: Rig, layers: int, parent: Node) -> Node:
	if rig.is_flat:
		return rig.add("Sprite", 0, 0, {"light_mask": layers}, parent)
	return rig.add("MeshInstance", 0, 0, {"layers": layers}, parent)


func test_a_light_counts_if_it_shines_on_the_first_layer_or_on_a_target(kind: String) -> void:
	var rig: Rig = dark_rooms(kind)
	var mask: String = "range_item_cull_mask" if rig.is_flat else "light_cull_mask"
	var player: Node = rig.add("CharacterBody", 20, 5)
	rig.add("HunchTarget", 0, 0, {}, rig.add("Node", 0, 0, {}, player))
	var skin: Node = figure(rig, 2, rig.add("Node", 0, 0, {}, player))
	var view: Node = CanvasLayer.new() if rig.is_flat else Camera3D.new()
	player.add_child(view)
	figure(rig, 4, view)
	figure(rig, 8, rig.guard(20, 8).get_parent())
	bulb(rig, 0, 0, player).set("light_mask" if rig.is_flat else "layers", 16)
	for layers: int in [0, 1, 2, 4, 6, 8, 16]:
		var light: Node = bulb(rig, 4, 2)
		light.set(mask, layers)
		await check_light(rig, 4, 2, 1 if layers in [1, 2, 6] else 0)
		light.free()

	var lasting: Node = bulb(rig, 4, 2)
	await check_light(rig, 4, 2, 1)
	lasting.set(mask, 4)
	await play(0.5)
	await check_light(rig, 4, 2, 0)
	skin.set("light_mask" if rig.is_flat else "layers", 4)
	await play(0.5)
	await check_light(rig, 4, 2, 1)


func test_a_hunch_lamp_takes_the_place_of_its_parent_light(kind: String) -> void:
	var rig: Rig = dark_rooms(kind)
	var light: Node = bulb(rig, 4, 2)
	await check_light(rig, 4, 2, 1)
	var lamp: Node = rig.add("HunchLamp", 0, 0, {"brightness": 0.25}, light)
	await check_light(rig, 4, 2, 0.25)
	lamp.free()
	await check_light(rig, 4, 2, 1)


func test_a_hidden_light_box_or_lamp_gives_no_light(kind: String) -> void:
	var rig: Rig = dark_rooms(kind)
	for type: String in ["HunchLight", "HunchLamp"]:
		var holder: Node = rig.add("Node", 4, 2)
		rig.add(type, 0, 0, {"brightness": 1 if type == "HunchLight" else 2}, holder)
		await check_light(rig, 4, 2, 1)
		holder.hide()
		await check_light(rig, 4, 2, 0)
		holder.show()
		await check_light(rig, 4, 2, 1)
		holder.free()


func test_a_restored_state_has_each_light_once(kind: String) -> void:
	var rig: Rig = dark_rooms(kind)
	var light: Node = bulb(rig, 4, 2)
	await play(0.1)
	var state: PackedByteArray = rig.world.save_state()
	same(rig.world.restore_state(state), OK)
	await check_light(rig, 6, 2, 0.5625)
	light.free()
	same(rig.world.restore_state(state), OK)
	await check_light(rig, 6, 2, 0)


func test_a_script_for_the_first_release_keeps_its_shadows(kind: String) -> void:
	var rig: Rig = Rig.rooms(kind, self)
	bulb(rig, 4, 2)
	bulb(rig, 18, 2)
	rig.add("HunchLight", 4, 2, {"brightness": 0})
	await check_light(rig, 4, 2, 0)
	expect_error("Guards ignore the scene's lights")
	rig.world.profile = HunchWorldProfile.new()
	rig.world.profile.ambient_light = 0.25
	await check_light(rig, 18, 2, 0.25)
	rig.world.scene_lights = true
	await check_light(rig, 4, 2, 1)


func test_setting_the_ambient_light_keeps_to_an_earlier_choice(kind: String) -> void:
	var rig: Rig = Rig.rooms(kind, self)
	bulb(rig, 4, 2)
	for wrong: float in [-0.1, 1.1, NAN]:
		expect_error("is not from 0 to 1")
		same(rig.world.set_ambient_light(wrong), ERR_INVALID_PARAMETER)
	same([rig.world.profile, rig.world.scene_lights], [null, false])
	rig.world.scene_lights = false
	same(rig.world.set_ambient_light(0.25), OK)
	await check_light(rig, 4, 2, 0.25)


func test_a_saved_scene_counts_its_lights_only_if_it_says_so(kind: String) -> void:
	for is_old: bool in [true, false]:
		var path: String = "user://saved_world.tscn"
		var text: String = '[gd_scene format=3]\n[node name="Scene" type="Node{0}"]\n'
		text += '[node name="World" type="HunchWorld{0}" parent="."]\n'
		text += "" if is_old else "scene_lights = true\n"
		FileAccess.open(path, FileAccess.WRITE).store_string(text.format([kind]))
		var scene: PackedScene = ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
		var rig: Rig = Rig.rooms(kind, self)
		var level: HunchLevel = rig.world.level
		rig.world.free()
		var root: Node = scene.instantiate()
		rig.world = root.get_node("World")
		rig.world.level = level
		rig.world.set_ambient_light(0)
		rig.root.add_child(root)
		bulb(rig, 4, 2)
		await check_light(rig, 4, 2, 0 if is_old else 1)
		rig.root.free()


func test_a_restored_guard_and_its_torch_point_where_they_did(kind: String) -> void:
	var rig: Rig = dark_rooms(kind)
	var guard: Node = rig.guard(2, 5)
	var torch: Node = rig.add("HunchLamp", 0, 0, {"cone_angle": 0.8, "softness": 0.0}, guard)
	torch.carrier_path = ^".."
	await until(30, func() -> bool: return guard.head_yaw > 0.4)
	var saved: Array = [rig.world.save_state(), guard.head_yaw, guard.get_parent().transform]
	var spot: Variant = rig.at(2 + 5 * cos(guard.head_yaw), 5 + 5 * sin(guard.head_yaw))
	await until(30, func() -> bool: return guard.head_yaw < -0.4)
	# A game loads between physics frames, so the next step comes before the body turns.
	await get_tree().process_frame
	same(rig.world.restore_state(saved[0]), OK)
	guard.get_parent().transform = saved[2]
	await play(2.0 / 60)
	near(guard.head_yaw, saved[1], 0.15)
	check(rig.world.get_light_at(spot) > 0.2)
