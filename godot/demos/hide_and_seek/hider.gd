class_name Hider
extends Node2D
## The player's piece. It runs along a path of tiles.

const SPEED: float = 4.0 * Board.TILE
const COLOR: Color = Color("6fe39a")

var path: Array[Vector2] = []


func _physics_process(delta: float) -> void:
	var reach: float = SPEED * delta
	while not path.is_empty() and reach > 0.0:
		var step: float = minf(reach, global_position.distance_to(path[0]))
		global_position = global_position.move_toward(path[0], step)
		reach -= step
		if global_position.is_equal_approx(path[0]):
			path.pop_front()
	queue_redraw()


func _draw() -> void:
	for place: Vector2 in path:
		draw_circle(to_local(place), 2.5, Color(COLOR, 0.6), true, -1.0, true)
	draw_circle(Vector2.ZERO, 12.0, Color("0c1a12"), true, -1.0, true)
	draw_circle(Vector2.ZERO, 10.0, COLOR, true, -1.0, true)
