extends "case.gd"
## What a bake reports, and which changes to a scene make its level stale.

const TileMaps = preload("tile_maps.gd")


## Users' levels hold these, so other numbers would make the editor call those levels stale.
func test_unchanged_scenes_have_the_checksums_that_the_first_release_gave():
	var rigs = [Rig.new("3D"), Rig.new("3D"), Rig.new("2D"), Rig.new("2D")]
	for rig in rigs.slice(0, 3):
		rig.patch(Rect2(0, 0, 10, 6))
		rig.block(Rect2(5, 0, 0.5, 3))
	TileMaps.paint(TileMaps.tiles(rigs[3]), 1)
	var checksums = []
	for rig in rigs:
		add_child(rig.root)
		rig.add_world({"spacing": 0.75, "sight_range": 12.5} if rig == rigs[1] else {})
		rig.world.finish_bake()
		checksums.append(rig.world.level.source_checksum)
		rig.root.free()
	same(checksums, [3981184852, 1179155897, 1472556784, 2238021731])


func test_each_bake_setting_changes_the_checksum(kind):
	var rig = Rig.new(kind, self)
	rig.patch(Rect2(0, 0, 6, 6))
	rig.add_world().finish_bake()
	var settings = ClassDB.class_get_property_list(rig.world.get_class(), true)
	var names = settings.map(func(property): return property.name)
	check("spacing" in names and "step_height" in names)
	for setting in settings.slice(names.find("spacing")):
		if setting.hint == PROPERTY_HINT_RANGE:
			var before = rig.world.level.source_checksum
			var most = float(setting.hint_string.get_slice(",", 1))
			var value = lerpf(rig.world.get(setting.name), most, 0.05)
			rig.world.set(setting.name, value if setting.type == TYPE_FLOAT else ceili(value))
			rig.world.bake()
			rig.world.finish_bake()
			check(rig.world.level.source_checksum != before, setting.name)


func test_a_bake_says_what_it_took_and_skipped_and_when_it_is_stale(kind: String) -> void:
	var rig: Rig = Rig.new(kind, self)
	rig.patch(Rect2(0, 0, 10, 30), {"name": "Yard"})
	rig.patch(Rect2(20, 0, 5, 5), {"name": "Off", "enabled": false})
	rig.patch(Rect2(30, 0, 5, 5), {"name": "Roof", "navigation_layers": 2})
	rig.add("NavigationRegion", 0, 0, {"name": "Empty"})
	var bodies: Dictionary = {}
	for title: String in ["Wall", "Glass", "Ghost", "Leaf", "Lift"]:
		var type: String = "AnimatableBody" if title == "Lift" else "StaticBody"
		bodies[title] = rig.block(Rect2(5, 4 * bodies.size(), 0.2, 3), type)
		bodies[title].name = title
	bodies.Glass.collision_layer = 2
	bodies.Ghost.get_child(0).disabled = true
	rig.add("HunchDoor", 5.1, 13.5, {"name": "Door", "size": rig.size_of(0.2, 3)})
	var look_alike: String = "LightOccluder" if rig.is_flat else "MeshInstance"
	rig.add(look_alike, 2, 20, {"name": "Curtain"})
	rig.add(look_alike, 0, 0, {}, bodies.Wall)
	if rig.is_flat:
		var sprite: Node = rig.add("Sprite")
		rig.add(look_alike, 0, 0, {}, sprite)
		bodies.Glass.reparent(sprite)
	rig.guard(2, 2)
	rig.add_world().finish_bake()
	var report: PackedStringArray = rig.world.level.get_report()
	var shapeless: String = "an occluder" if rig.is_flat else "a mesh"
	for line: String in [
		"Floor: Yard",
		"Skipped, as disabled: Off",
		"Skipped, as not on the world's navigation_layers: Roof",
		"Skipped, as a region that has not been baked: Empty",
		"Skipped, as not on the world's collision_mask: %s" % rig.root.get_path_to(bodies.Glass),
		"Skipped, as a body with no enabled shape of finite size: Ghost",
		"Skipped, as a body that moves: Lift",
		"Skipped, as a door's leaf, whatever stands in the box of: Door",
		"Skipped, as %s with no collision shape: Curtain" % shapeless,
		"Walls: Wall, Leaf",
	]:
		check(line in report, "%s is not in %s" % [line, report])
	check("Guard" not in "".join(report))
	bodies.Lift.position += rig.at(1, 0)
	check(not rig.world.is_level_stale())
	bodies.Wall.position += rig.at(1, 0)
	check(rig.world.is_level_stale())

	# A game that starts with a saved level says so by itself.
	rig.world.level.take_over_path("user://stale.res")
	remove_child(rig.root)
	expect_error("has changed since its level was baked")
	add_child(rig.root)
	await play(0.1)


func test_a_door_that_fills_its_doorway_leaves_the_bake_fresh(kind: String) -> void:
	var rig: Rig = Rig.rooms(kind, self)
	rig.add("HunchDoor", 12, 5, {"size": rig.size_of(0.2, 2)})
	check(not rig.world.is_level_stale())

	# A leaf takes the jambs with it, which gives the walls that 0.1.0 baked without one.
	var leaf: Node = rig.block(Rect2(11.9, 4, 0.2, 2), "StaticBody", rig.root, 2.6)
	# Its underside would count as the threshold.
	leaf.position.y += 0.0 if rig.is_flat else 0.2
	rig.world.bake()
	rig.world.finish_bake()
	check(rig.sees(Vector2(9, 5), Vector2(15, 5)))
	leaf.free()
	# Only in 3D are the jambs apart from the rest of their walls.
	check(rig.world.is_level_stale() != rig.is_flat)
	# A level from 0.1.0 has no report.
	rig.world.level.source_report = PackedStringArray()
	check(not rig.world.is_level_stale())
