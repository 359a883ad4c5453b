extends RefCounted
## Plays the heist by the keys that a player has.

const MAX_LOADS = 300

## The way round the house that keeps to the shadows. A number stands for that treasure.
const TOUR = [
	Vector3(4.5, 0, 15.2),
	Vector3(2.2, 0, 11),
	Vector3(1.2, 0, 5.5),
	Vector3(1.2, 0, 2.4),
	0,
	Vector3(8, 0, 2.6),
	Vector3(22.3, 3.2, 3),
	2,
	Vector3(22.3, 3.2, 3),
	Vector3(19.5, 0, 3.5),
	Vector3(22, 0, 2),
	1,
	Vector3(26.5, 0, 9),
	Vector3(14.5, 0, 18.4),
]

var test
var game
var thief


func _init(case, heist):
	test = case
	game = heist
	thief = heist.thief


func steer(direction, pace):
	var flat = Vector2(direction.x, direction.z).normalized()
	var keys = {"left": -flat.x, "right": flat.x, "up": -flat.y, "down": flat.y}
	keys.merge({"sneak": float(pace == "sneak"), "run": float(pace == "run")})
	for action in keys:
		if keys[action] > 0:
			Input.action_press(action, keys[action])
		else:
			Input.action_release(action)


func guards():
	return game.get_node("Level/Guards").get_children()


func is_hunted():
	return guards().any(func(body): return body.guard.awareness == Hunch.AWARENESS_ALERT)


## Heads for a place for a time, opening doors, and says whether it is there.
func go_to(place, seconds, pace):
	var map = game.get_world_3d().navigation_map
	# The navigation server takes a new region in on another thread.
	while NavigationServer3D.map_get_closest_point(map, place).distance_to(place) > 1:
		await test.get_tree().physics_frame
	var path = Array(
		NavigationServer3D.map_get_path(map, thief.position + Vector3.UP * 0.3, place, true)
	)
	for frame in seconds * 60:
		await test.get_tree().physics_frame
		if game.outcome != Heist.Outcome.PLAYING or thief.position.distance_to(place) < 0.9:
			break
		while path.size() > 1 and (path[0] - thief.position).slide(Vector3.UP).length() < 0.3:
			path.pop_front()
		if thief.prompt() == "Open the door":
			test.press(KEY_E)
		steer(path[0] - thief.position if path else Vector3.ZERO, pace)
	steer(Vector3.ZERO, pace)
	return thief.position.distance_to(place) < 0.9


## Sneaks to each treasure, and runs for home. Like a careful player it saves as it goes, and if it
## is spotted too soon, or caught, it goes back a little and waits for a better moment. Gives how
## often.
func rob():
	var random = RandomNumberGenerator.new()
	random.seed = 1
	var spotted = test.record(thief.target.spotted)
	var saves = [[0, game.save_game()]]
	var loads = 0
	while game.outcome != Heist.Outcome.WON and loads < MAX_LOADS:
		var leg = saves[-1][0]
		var is_theft = TOUR[leg] is int
		var place = game.treasures[TOUR[leg]].position if is_theft else TOUR[leg]
		var is_fleeing = game.count_loot() == game.treasures.size()
		var start = thief.position
		var has_arrived = await go_to(place, 2, "run" if is_fleeing else "sneak")
		if has_arrived:
			leg = min(leg + 1, TOUR.size() - 1)
			if is_theft:
				test.press(KEY_E)
		var is_free = game.outcome != Heist.Outcome.CAUGHT and (is_fleeing or spotted.is_empty())
		if is_free and (has_arrived or thief.position.distance_to(start) > 0.2):
			saves.append([leg, game.save_game()])
			continue
		loads += 1
		saves.resize(max(1, saves.size() - random.randi_range(1, 4)))
		game.load_game(saves[-1][1])
		spotted.clear()
		await test.play(random.randf_range(1, 8))
	steer(Vector3.ZERO, "")
	return loads
