extends CharacterBody3D
## Walks a body as its HunchGuard3D child says. If it has a NavigationAgent3D child, it follows that
## agent's path, and its avoidance if that is enabled.

## A navmesh leads over steps and the edges of ramps, which would stop a body. In metres.
const STEP_HEIGHT: float = 0.55

## The agent's answer to the last frame's velocity.
var _safe_velocity: Vector3 = Vector3.ZERO

@onready var guard: HunchGuard3D = $HunchGuard3D
@onready var _agent: NavigationAgent3D = get_node_or_null("NavigationAgent3D")


func _physics_process(delta: float) -> void:
	if guard.teleports:
		# Exactly on the spot of somebody who stands at the exit, it would be pushed up onto them.
		global_position += guard.next - guard.global_position - global_basis.z * 0.02
		reset_physics_interpolation()
	var walk: Vector3 = _steer_by_agent(guard.velocity) if _agent else guard.velocity
	velocity = Vector3(walk.x, velocity.y, walk.z) + get_gravity() * delta
	if walk and is_on_wall() and _is_before_step(walk.normalized() * 0.3):
		velocity.y = 2.0
	move_and_slide()
	guard.turn_body(self, delta)


func _steer_by_agent(walk: Vector3) -> Vector3:
	# An agent turns before it reaches a corner, which can pin the body against the end of a wall.
	if walk and not _is_giving_way() and not is_on_wall():
		var goal: Vector3 = guard.walk_goal
		if not _agent.target_position.is_equal_approx(goal):
			_agent.target_position = goal
		var ahead: Vector3 = _agent.get_next_path_position() - guard.global_position
		if not _agent.is_navigation_finished():
			walk = ahead.slide(Vector3.UP).normalized() * walk.length()
	if not _agent.avoidance_enabled:
		return walk
	if not _agent.velocity_computed.is_connected(_keep_safe_velocity):
		_agent.velocity_computed.connect(_keep_safe_velocity)
	_agent.max_speed = maxf(_agent.max_speed, walk.length())
	# The agent's own `velocity` is ignored once it is near the end of its path.
	NavigationServer3D.agent_set_velocity(_agent.get_rid(), walk)
	return _safe_velocity if walk else walk


func _keep_safe_velocity(safe_velocity: Vector3) -> void:
	_safe_velocity = safe_velocity.slide(Vector3.UP)


## Whether Hunch is steering it round somebody, whom the agent's path would lead straight into.
func _is_giving_way() -> bool:
	var route: PackedVector3Array = guard.get_route()
	return route.is_empty() or not guard.next.is_equal_approx(route[0])


## Whether a stride would end on higher ground. Brushing a wall or a person is no reason to climb.
func _is_before_step(stride: Vector3) -> bool:
	var raised: Transform3D = global_transform.translated(Vector3.UP * STEP_HEIGHT)
	var landing: KinematicCollision3D = KinematicCollision3D.new()
	return (
		not test_move(raised, stride)
		and test_move(raised.translated(stride), Vector3.DOWN * (STEP_HEIGHT - 0.02), landing)
		and landing.get_normal().y > 0.1
		and not landing.get_collider() is CharacterBody3D
	)
