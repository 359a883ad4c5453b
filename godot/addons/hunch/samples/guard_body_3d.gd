extends CharacterBody3D
## Walks a body as its HunchGuard3D child says. It uses a NavigationAgent3D child if there is one.

## A navmesh leads over steps and the edges of ramps, which would stop a body. In metres.
const STEP_HEIGHT: float = 0.55

@onready var guard: HunchGuard3D = $HunchGuard3D
@onready var _agent: NavigationAgent3D = get_node_or_null("NavigationAgent3D")


func _physics_process(delta: float) -> void:
	var walk: Vector3 = guard.velocity
	if _agent and walk and not _is_giving_way():
		if not _agent.target_position.is_equal_approx(guard.goal):
			_agent.target_position = guard.goal
		var ahead: Vector3 = _agent.get_next_path_position() - guard.global_position
		if not _agent.is_navigation_finished():
			walk = ahead.slide(Vector3.UP).normalized() * walk.length()
	velocity = Vector3(walk.x, velocity.y, walk.z) + get_gravity() * delta
	var raised: Transform3D = global_transform.translated(Vector3.UP * STEP_HEIGHT)
	if walk and is_on_wall() and not test_move(raised, walk.normalized() * 0.3):
		velocity.y = 2.0
	move_and_slide()
	guard.turn(self, delta)


## Whether Hunch is steering it round somebody, whom the agent's path would lead straight into.
func _is_giving_way() -> bool:
	var route: PackedVector3Array = guard.get_route()
	return route.is_empty() or not guard.next.is_equal_approx(route[0])
