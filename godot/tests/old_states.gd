extends "case.gd"
## A saved state that release 0.1.0 wrote, with every kind of member in it.

const SAMPLE: String = "res://tests/state-1-full.hunchstate"
const TAG: int = 7

## The ids and the awareness that 0.1.0 had as it saved.
const IDS: Dictionary = {
	"Ann": 2305843009213759488,
	"Wing/Bob": 2305843009213759489,
	"Cat": 2305843009213759490,
	"Eye": 2305843009213759491,
	"Thief": 3458764513820606464,
	"Door": 4611686018427453440,
	"Lamp": 4611686018427453441,
	"Beat": 4611686018427453442,
	"Haven": 4611686018427453443,
	"Rubble": 4611686018427453444,
	"Locker": 4611686018427453445,
	"Body": 4611686018427453446,
}
const AWARENESS: Dictionary = {"Ann": 2, "Wing/Bob": 2, "Cat": 0, "Eye": 2}
const SQUADS: Dictionary = {"day": 1152921504606912512, "night:shift": 1152921504606912513}
const TAGGED_EVIDENCE: int = 4611686018427453447


## The scene that was saved. The squad "day" had been hunting the thief in the east room for a
## second, and the squad "night:shift" was calm. A script had added evidence at (3, 9) by id, with
## the tag, and switched it off.
func house() -> Rig:
	var rig: Rig = Rig.rooms("3D", self)
	var wing: Node = rig.add("Node", 0, 0, {"name": "Wing"})
	rig.door({"name": "Door"})
	rig.add("HunchLight", 4, 2, {"name": "Lamp", "brightness": 0.2})
	rig.add("HunchArea", 5, 5, {"name": "Beat", "size": rig.size_of(10, 10)})
	rig.add("HunchArea", 22, 1, {"name": "Haven", "kind": Hunch.AREA_SAFE})
	rig.add("HunchArea", 16, 0, {"name": "Rubble", "kind": Hunch.AREA_BLOCKER})
	rig.add("HunchHidingSpot", 20, 8, {"name": "Locker"})
	rig.add("HunchEvidence", 23, 9, {"name": "Body"})
	rig.add("HunchTarget", 200, 200, {"name": "Thief"})
	rig.add("HunchGuard", 2, 2, {"name": "Ann", "squad": &"day"})
	rig.add("HunchGuard", 14, 8, {"name": "Bob", "squad": &"day"}, wing)
	var sentry: Dictionary = {
		"squad": &"night:shift", "routine": Hunch.ROUTINE_POST, "bounds_path": ^"../Beat"
	}
	rig.add("HunchGuard", 3, 10, sentry.merged({"name": "Cat"}))
	rig.add("HunchCamera", 0, 0, {"name": "Eye", "squad": &"day", "position": Vector3(13, 2.8, 1)})
	return rig


func test_every_node_gets_its_saved_id_and_awareness() -> void:
	var rig: Rig = house()
	# Nodes that leave and come back have new ids, so that only the save can give them the old ones.
	await play(0.1)
	for node: Node in rig.root.get_children():
		if node != rig.world:
			rig.root.remove_child(node)
			rig.root.add_child(node)
	check(rig.root.get_node("Ann").get_id() != IDS["Ann"])
	same(rig.world.restore_state(FileAccess.get_file_as_bytes(SAMPLE)), OK)
	await play(0.1)

	var core: HunchWorld = rig.world.get_hunch_world()
	for path: String in IDS:
		var node: Node = rig.root.get_node(path)
		check(core.get_name(IDS[path]).begins_with("member:../%s:" % path), path)
		if node.has_method("get_id"):
			same(node.get_id(), IDS[path])
	for path: String in AWARENESS:
		same(rig.root.get_node(path).awareness, AWARENESS[path])
	for squad: String in SQUADS:
		same(rig.world.get_squad_id(squad), SQUADS[squad])
	same(core.get_squads().size(), SQUADS.size())
	same(rig.root.get_node("Ann").target, rig.root.get_node("Thief"))
	check(rig.belief_in(Rect2(12, 0, 12, 10)) > 0.8)


func test_evidence_that_was_added_by_id_keeps_its_id_and_tag() -> void:
	var rig: Rig = house()
	same(rig.world.restore_state(FileAccess.get_file_as_bytes(SAMPLE)), OK)
	var core: HunchWorld = rig.world.get_hunch_world()
	same(core.set_fixture_enabled(TAGGED_EVIDENCE, true), OK)
	await rig.root.get_node("Cat").found_evidence
	var is_find: Callable = func(event: HunchEvent) -> bool: return event.fixture == TAGGED_EVIDENCE
	same(core.get_events().filter(is_find)[0].tag, TAG)
