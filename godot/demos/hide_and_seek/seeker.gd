class_name Seeker
extends "res://addons/hunch/samples/guard_body_2d.gd"
## A guard that draws itself, and whose sight cone turns red in a chase.

const COLOR: Color = Color("ff6b57")

@onready var _cone: HunchSightCone2D = $HunchGuard2D/Cone


func _physics_process(delta: float) -> void:
	super(delta)
	var is_chasing: bool = guard.activity == Hunch.ACTIVITY_CHASE
	_cone.alert_color = Color(COLOR, 0.2) if is_chasing else _cone.suspicious_color
	queue_redraw()


func _draw() -> void:
	draw_circle(Vector2.ZERO, 12.0, Color("240e0b"), true, -1.0, true)
	draw_circle(Vector2.ZERO, 10.0, COLOR, true, -1.0, true)
	draw_set_transform(Vector2.ZERO, guard.head_yaw)
	draw_line(Vector2(5.5, -5.0), Vector2(5.5, 5.0), Color.WHITE, 3.0, true)
