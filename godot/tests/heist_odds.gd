extends "case.gd"
## Plays seeded games of the heist with a bot, for `cargo xtask odds`. The environment gives the
## bot's name as HEIST_BOT, and the seeds as HEIST_SEEDS, in the form FIRST..END.

const Bot = preload("thief_bot.gd")
const BOTS: Dictionary = {"careful": preload("careful_bot.gd"), "careless": Bot}

## The most that the thief waits before he sets off, in seconds.
const MAX_DELAY: float = 15.0


func test_odds() -> void:
	var seeds: PackedStringArray = OS.get_environment("HEIST_SEEDS").split("..")
	for number: int in range(int(seeds[0]), int(seeds[1])):
		await play_seed(self, OS.get_environment("HEIST_BOT"), number)
	check(true)


## Plays one game to its end, prints how it went, and gives that.
static func play_seed(test: Node, bot_name: String, number: int) -> Heist.Outcome:
	var game: Heist = load("res://demos/heist/heist.tscn").instantiate()
	game.start_seed = number
	test.add_child(game)
	# Nobody is looking, and working out the cones would take most of the time.
	for cone: Node3D in test.get_tree().get_nodes_in_group("cones"):
		cone.hide()
	var spotted: Array = test.record(game.thief.target.spotted)
	await test.play(MAX_DELAY * (hash(number) % 100) / 100.0)
	var bot: Bot = BOTS[bot_name].new(test, game)
	await bot.rob()
	var outcome: Heist.Outcome = game.outcome
	var ending: String = ["ran out of time", "won", "was caught", "was shot"][outcome]
	var room: String = game.world.get_room_name_at(game.thief.position)
	print(
		(
			"GAME %d: the %s bot %s in %s after %d s. Crowns: %d. Times spotted: %d."
			% [number, bot_name, ending, room, bot.seconds, game.count_loot(), spotted.size()]
		)
	)
	game.free()
	test.get_tree().paused = false
	return outcome
