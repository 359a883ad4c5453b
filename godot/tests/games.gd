extends "case.gd"
## The two demos, played through their own controls.

const Bot = preload("thief_bot.gd")


func start(path):
	var game = load("res://demos/%s/%s.tscn" % [path, path]).instantiate()
	add_child(game)
	return game


func on_screen(game, cell):
	return [game.get_canvas_transform() * game.board.place_of(cell)]


func test_hide_and_seek_ends_with_the_hider_found_under_either_model():
	var game = start("hide_and_seek")
	for guards in [1, 2]:
		await play(0.2)
		same([game.seekers.size(), game.world.profile.motion], [guards, guards - 1])
		click(on_screen(game, Vector2i(37, 19)))
		await play(8)
		same(game.hider.position, game.board.place_of(Vector2i(37, 19)))
		near(Array(game.world.get_belief()).reduce(func(sum, value): return sum + value), 1.0, 1e-3)
		await until(240, func(): return game.is_caught)
		press(KEY_M)
		press(KEY_G)


func test_hide_and_seek_keys_change_the_fog_and_the_numbers():
	var game = start("hide_and_seek")
	press(KEY_P)
	same(game.overlay.show_belief, false)
	for label in ["2.5", "-1.6"]:
		press(KEY_N)
		await play(0.1)
		same(game.numbers.label(0.025), label)
	press(KEY_N)
	same(game.numbers.style, Numbers.Style.NONE)


func test_a_careful_bot_wins_the_heist():
	var game = start("heist")
	await play(1)
	print("NOTE The careful bot loaded its game %d times." % await Bot.new(self, game).rob())
	await play(0.1)
	same([game.outcome, game.count_loot()], [Heist.Outcome.WON, 3])


func test_a_bot_that_stands_in_the_light_is_caught():
	var game = start("heist")
	var events = record(game.world.guard_event)
	await Bot.new(self, game).go_to(Vector3(15, 0, 7.5), 30, "")
	await until(60, func(): return game.outcome == Heist.Outcome.CAUGHT)
	var captor = (
		events.filter(func(event): return event[1] == Hunch.EVENT_CAUGHT)[0][0].get_parent()
	)
	same([captor.speech.text, get_tree().paused], ["Got you!", true])


func test_a_bottle_draws_a_guard_and_a_locker_hides_the_thief():
	var game = start("heist")
	var bot = Bot.new(self, game)
	game.thief.position = Vector3(7.5, 0, 9.5)
	await play(0.1)
	game.thief.throw_at(Vector3(4.5, 0, 12.5))
	press(KEY_E)
	var comes = func(body):
		return body.position.x < 9.5 and body.guard.activity == Hunch.ACTIVITY_INVESTIGATE
	await until(20, func(): return bot.guards().any(comes))
	same([game.thief.is_hidden(), game.thief.bottles, bot.is_hunted()], [true, 2, false])


func test_the_heist_is_saved_and_loaded_in_mid_hunt():
	var game = start("heist")
	var bot = Bot.new(self, game)
	game.thief.position = game.treasures[0].position + Vector3.BACK
	await play(0.1)
	press(KEY_E)
	game.thief.position = game.gate.position
	await until(60, bot.is_hunted)
	await play(2)
	press(KEY_F5)
	var snapshot = func(heist):
		var places = heist.get_node("Level/Guards").get_children().map(
			func(body): return body.position
		)
		return [heist.count_loot(), heist.world.get_belief(), places]
	var before = snapshot.call(game)
	game.free()

	game = start("heist")
	await play(1)
	press(KEY_F9)
	same(snapshot.call(game), before)
	await play(1)
	check(Bot.new(self, game).is_hunted() and snapshot.call(game)[2] != before[2])
