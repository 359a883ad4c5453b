@tool
extends ActionLeaf
## Lets the actor's own script walk it as Hunch says, for as long as this leaf runs.


func tick(actor: Node, _blackboard: Blackboard) -> int:
	actor.set_physics_process(true)
	return RUNNING


func interrupt(actor: Node, _blackboard: Blackboard) -> void:
	actor.set_physics_process(false)
