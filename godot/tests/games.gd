extends "case.gd"
## Hide and seek, played through its own controls.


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
