extends "case.gd"
## The heist, played through its own controls.

const Odds = preload("heist_odds.gd")

## A dark corner of the garden that no round passes.
const OUT_OF_THE_WAY: Vector3 = Vector3(1.2, 0, 19.8)


func start() -> Heist:
	var game: Heist = load("res://demos/heist/heist.tscn").instantiate()
	game.start_seed = 1
	add_child(game)
	return game


func is_hunting(person: Watchman) -> bool:
	return person.guard.awareness == Hunch.AWARENESS_ALERT


## It wins about half its games, so all ten are lost once in a thousand changes to the guards.
func test_a_careful_bot_wins_without_reloading() -> void:
	var number: int = 1
	while number <= 10 and await Odds.play_seed(self, "careful", number) != Heist.Outcome.WON:
		number += 1
	print("NOTE The careful bot's first win was in game %d." % number)
	check(number <= 10)


func test_a_careless_bot_seldom_wins() -> void:
	var wins: int = 0
	for number: int in range(1, 5):
		wins += int(await Odds.play_seed(self, "careless", number) == Heist.Outcome.WON)
	check(wins <= 1)


func test_the_careless_bot_loses_only_because_of_the_guards() -> void:
	var game: Heist = start()
	for watcher: Node in game.household + [game.get_node("Level/Eye")]:
		watcher.free()
	game.household.clear()
	await Odds.Bot.new(self, game).rob(90)
	same(game.outcome, Heist.Outcome.WON)


func test_a_thief_who_stands_in_the_light_is_caught() -> void:
	var game: Heist = start()
	game.get_node("Level/Household/Archer/Crossbow").set_physics_process(false)
	game.thief.position = Vector3(15, 0, 7.5)
	await until(60, func() -> bool: return game.outcome == Heist.Outcome.CAUGHT)
	same([game.speech.current.text, get_tree().paused], ["Got you!", true])


func test_the_archer_keeps_his_range_and_shoots() -> void:
	var game: Heist = start()
	var archer: Watchman = game.get_node("Level/Household/Archer")
	archer.global_transform = Transform3D(Basis.looking_at(Vector3.LEFT), Vector3(23, 0, 15.6))
	game.thief.position = Vector3(16.5, 0, 15.6)
	await until(10, func() -> bool: return game.outcome != Heist.Outcome.PLAYING)
	same(game.outcome, Heist.Outcome.SHOT)
	check(archer.position.distance_to(game.thief.position) > 4)


func test_a_search_is_talked_through_in_turns_and_counted_down() -> void:
	var game: Heist = start()
	game.thief.target.suspicion = 0
	game.thief.target.disguise = 0
	game.thief.set_physics_process(false)
	var lines: Array[String] = []
	var frames: Array[int] = []
	game.speech.said.connect(
		func(_speaker: Watchman, text: String) -> void:
			lines.append(text)
			frames.append(Engine.get_physics_frames())
	)
	await play(0.1)
	same(game.hud.alarm.text, "All quiet")
	game.world.raise_alarm(Vector3(4.5, 0, 4))
	await play(1)
	check(game.hud.alarm.text.match("Searching  ?* s"), game.hud.alarm.text)
	await until(90, func() -> bool: return game.hud.alarm.text.begins_with("Caution"))
	check(lines.any(func(line: String) -> bool: return "he library" in line), lines)
	for line: int in range(1, frames.size()):
		check(frames[line] - frames[line - 1] >= 60 * Speech.LEAST_TIME, lines)


func test_a_bottle_draws_a_guard_and_a_locker_hides_the_thief() -> void:
	var game: Heist = start()
	game.household[0].start_at(0)
	game.thief.position = Vector3(7.5, 0, 9.5)
	await play(0.1)
	game.thief.throw_at(Vector3(7.5, 0, 12))
	press(KEY_E)
	var comes: Callable = func(person: Watchman) -> bool:
		return person.position.x < 9.5 and person.guard.activity == Hunch.ACTIVITY_INVESTIGATE
	await until(20, func() -> bool: return game.household.any(comes))
	same([game.thief.is_hidden(), game.thief.bottles], [true, 2])
	check(not game.household.any(is_hunting))


func test_the_captain_is_knocked_out_for_the_key_to_the_vault() -> void:
	var game: Heist = start()
	var captain: Watchman = game.get_node("Level/Household/Captain")
	var vault: Door = game.get_node("Level/Doors/Vault")
	var before_the_vault: Vector3 = Vector3(20.2, 3.2, 5.5)
	captain.start_at(4)
	game.thief.position = before_the_vault
	await play(0.1)
	press(KEY_E)
	same(vault.state, Hunch.DOOR_LOCKED)
	game.thief.position = captain.position - captain.guard.facing * 1.2
	for prompt: String in ["Knock out", "Take the key"]:
		await play(0.1)
		same(game.thief.prompt(), prompt)
		press(KEY_E)
	var saved: Dictionary = game.save_game()
	game.free()

	game = start()
	game.load_game(saved)
	game.thief.position = before_the_vault
	await play(0.1)
	press(KEY_E)
	captain = game.get_node("Level/Household/Captain")
	same([captain.is_down(), captain.has_key], [true, false])
	same(game.get_node("Level/Doors/Vault").state, Hunch.DOOR_OPEN)


func test_the_livery_fools_a_guard_but_the_servant_runs_for_help() -> void:
	var game: Heist = start()
	var servant: Watchman = game.get_node("Level/Household/Servant")
	var reports: Array = record(servant.guard.reported)
	servant.guard.set_post(Vector3(27.3, 0, 11.3), Vector3.FORWARD)
	servant.start_at(1)
	game.household[1].start_at(1)
	game.household[0].start_at(0)
	game.thief.position = game.get_node("Level/Livery").position + Vector3.BACK
	await play(0.1)
	press(KEY_E)
	await play(0.1)
	game.thief.position = Vector3(14, 0, 7.5)
	await play(3)
	check(not game.household.any(is_hunting))
	game.thief.position = Vector3(27, 0, 9)
	await until(20, func() -> bool: return not reports.is_empty())
	await play(0.5)
	check(game.world.get_phase() >= Hunch.PHASE_SEARCH)


func test_a_missing_crown_is_noticed_and_a_lamp_is_lit_again() -> void:
	var game: Heist = start()
	var lamp: Lamp = game.get_node("Level/Lamps/Library")
	var lines: Array = record(game.speech.said)
	game.thief.position = OUT_OF_THE_WAY
	game.get_node("Level/Household/Archer").guard.take_over(true)
	await play(0.1)
	lamp.use(game.thief)
	await until(90, func() -> bool: return lamp.enabled)
	game.treasures[0].use(game.thief)
	var is_news: Callable = func(line: Array) -> bool:
		return line[1] == "The emerald crown is gone!"
	await until(90, func() -> bool: return lines.any(is_news))


func test_the_heist_is_saved_and_loaded_in_mid_hunt() -> void:
	var game: Heist = start()
	game.thief.position = game.treasures[0].position + Vector3.BACK * 0.6
	await play(0.1)
	press(KEY_E)
	game.thief.position = OUT_OF_THE_WAY
	game.world.raise_alarm(game.treasures[0].position)
	await play(2)
	press(KEY_F5)
	var snapshot: Callable = func(heist: Heist) -> Array:
		var places: Array = heist.household.map(func(body: Node3D) -> Vector3: return body.position)
		return [heist.count_loot(), heist.world.get_belief(), places]
	var before: Array = snapshot.call(game)
	same(before[0], 1)
	game.free()

	game = start()
	await play(1)
	press(KEY_F9)
	same(snapshot.call(game), before)
	await play(1)
	check(game.household.any(is_hunting) and snapshot.call(game)[2] != before[2])
