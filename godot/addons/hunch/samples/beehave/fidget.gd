@tool
extends ActionLeaf
## Stands for a behaviour of your own: the guard turns slowly on the spot. It still sees and hears.

## In radians a second.
@export var speed: float = 0.5


func tick(actor: Node, _blackboard: Blackboard) -> int:
	# The body's own script would turn it back.
	actor.set_physics_process(false)
	(actor as Node3D).rotate_y(speed * get_physics_process_delta_time())
	return RUNNING
