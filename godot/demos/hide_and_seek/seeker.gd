class_name Seeker
extends "res://addons/hunch/samples/guard_body_2d.gd"
## A guard that draws itself, and what it can see.

const COLOR: Color = Color("ff6b57")
const VIEW_RAYS: int = 96

var _view: PackedVector2Array = []


func _physics_process(delta: float) -> void:
	super(delta)
	var space: PhysicsDirectSpaceState2D = get_world_2d().direct_space_state
	var reach: Vector2 = Vector2.RIGHT * guard.profile.far_range * Board.TILE
	var width: float = guard.profile.front_width
	var query: PhysicsRayQueryParameters2D = PhysicsRayQueryParameters2D.new()
	query.from = global_position
	query.collision_mask = collision_mask
	_view.clear()
	for ray: int in VIEW_RAYS + 1:
		query.to = to_global(reach.rotated(width * (float(ray) / VIEW_RAYS - 0.5)))
		var hit: Vector2 = space.intersect_ray(query).get("position", query.to)
		_view.append(to_local(hit))
	queue_redraw()


func _draw() -> void:
	var tint: Color = COLOR if guard.activity == Hunch.ACTIVITY_CHASE else Color("ffd86b")
	var colors: PackedColorArray = [Color(tint, 0.26), Color(tint, 0.09), Color(tint, 0.09)]
	for ray: int in range(1, _view.size()):
		draw_primitive([Vector2.ZERO, _view[ray - 1], _view[ray]], colors, [])
	draw_circle(Vector2.ZERO, 12.0, Color("240e0b"), true, -1.0, true)
	draw_circle(Vector2.ZERO, 10.0, COLOR, true, -1.0, true)
	draw_line(Vector2(5.5, -5.0), Vector2(5.5, 5.0), Color.WHITE, 3.0, true)
