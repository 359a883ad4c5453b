extends CharacterBody2D
## Walks a body as its HunchGuard2D child says. It uses a NavigationAgent2D child if there is one.

@onready var guard: HunchGuard2D = $HunchGuard2D
@onready var _agent: NavigationAgent2D = get_node_or_null("NavigationAgent2D")


func _init() -> void:
	motion_mode = MOTION_MODE_FLOATING


func _physics_process(delta: float) -> void:
	velocity = guard.velocity
	if _agent and velocity and not _is_giving_way():
		if not _agent.target_position.is_equal_approx(guard.goal):
			_agent.target_position = guard.goal
		var ahead: Vector2 = _agent.get_next_path_position() - guard.global_position
		if not _agent.is_navigation_finished():
			velocity = ahead.normalized() * velocity.length()
	move_and_slide()
	guard.turn(self, delta)


## Whether Hunch is steering it round somebody, whom the agent's path would lead straight into.
func _is_giving_way() -> bool:
	var route: PackedVector2Array = guard.get_route()
	return route.is_empty() or not guard.next.is_equal_approx(route[0])
