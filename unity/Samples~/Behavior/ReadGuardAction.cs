#nullable disable
using System;
using Unity.Behavior;
using Unity.Properties;
using UnityEngine;

namespace Hunch.Samples
{
    /// <summary>Copies what a guard thinks to the blackboard in every frame. Run it in parallel with the nodes that use those values.</summary>
    [Serializable, GeneratePropertyBag]
    [NodeDescription(name: "Read Guard", story: "Keep [Goal] [Target] and [Meter] as [Agent] has them", category: "Action/Hunch", id: "4f7bbb1303f64e1290de1c2085c15dc0")]
    public partial class ReadGuardAction : Unity.Behavior.Action
    {
        [SerializeReference] public BlackboardVariable<GameObject> Agent;
        [SerializeReference] public BlackboardVariable<Vector3> Goal;
        [SerializeReference] public BlackboardVariable<GameObject> Target;
        [SerializeReference] public BlackboardVariable<float> Meter;

        protected override Status OnStart() => OnUpdate();

        protected override Status OnUpdate()
        {
            if (Agent.Value == null || !Agent.Value.TryGetComponent(out HunchGuard guard)) return Status.Failure;
            (Goal.Value, Target.Value, Meter.Value) = (guard.Goal, guard.Target != null ? guard.Target.gameObject : null, guard.Meter);
            return Status.Running;
        }
    }
}
