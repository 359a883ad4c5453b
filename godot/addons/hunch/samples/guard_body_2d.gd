extends CharacterBody2D
## Walks a body as its HunchGuard2D child says. If it has a NavigationAgent2D child, it follows that
## agent's path, and its avoidance if that is enabled.

## The agent's answer to the last frame's velocity.
var _safe_velocity: Vector2 = Vector2.ZERO

@onready var guard: HunchGuard2D = $HunchGuard2D
@onready var _agent: NavigationAgent2D = get_node_or_null("NavigationAgent2D")


func _init() -> void:
	motion_mode = MOTION_MODE_FLOATING


func _physics_process(delta: float) -> void:
	if guard.teleports:
		global_position += guard.next - guard.global_position
		reset_physics_interpolation()
	velocity = _steer_by_agent(guard.velocity) if _agent else guard.velocity
	move_and_slide()
	guard.turn_body(self, delta)


func _steer_by_agent(walk: Vector2) -> Vector2:
	# An agent turns before it reaches a corner, which can pin the body against the end of a wall.
	if walk and not _is_giving_way() and not is_on_wall():
		var goal: Vector2 = guard.walk_goal
		if not _agent.target_position.is_equal_approx(goal):
			_agent.target_position = goal
		var ahead: Vector2 = _agent.get_next_path_position() - guard.global_position
		if not _agent.is_navigation_finished():
			walk = ahead.normalized() * walk.length()
	if not _agent.avoidance_enabled:
		return walk
	if not _agent.velocity_computed.is_connected(_keep_safe_velocity):
		_agent.velocity_computed.connect(_keep_safe_velocity)
	_agent.max_speed = maxf(_agent.max_speed, walk.length())
	# The agent's own `velocity` is ignored once it is near the end of its path.
	NavigationServer2D.agent_set_velocity(_agent.get_rid(), walk)
	return _safe_velocity if walk else walk


func _keep_safe_velocity(safe_velocity: Vector2) -> void:
	_safe_velocity = safe_velocity


## Whether Hunch is steering it round somebody, whom the agent's path would lead straight into.
func _is_giving_way() -> bool:
	var route: PackedVector2Array = guard.get_route()
	return route.is_empty() or not guard.next.is_equal_approx(route[0])
