@tool
extends ConditionLeaf
## Succeeds while a guard is doing one of some activities.

## A HunchGuard2D or a HunchGuard3D.
@export var guard: Node
## In the order of `Hunch.ACTIVITY_*`.
@export_flags(
	"Idle",
	"Patrol",
	"Investigate",
	"Follow",
	"Search",
	"Chase",
	"Return",
	"Stunned",
	"Taken Over",
	"Sent",
	"Driven",
	"Chore",
	"Flee"
)
var activities: int = 0


func tick(_actor: Node, _blackboard: Blackboard) -> int:
	var activity: int = guard.get("activity")
	return SUCCESS if activities & (1 << activity) else FAILURE
