#nullable disable
using System;
using Unity.Behavior;
using Unity.Properties;
using UnityEngine;

namespace Hunch.Samples
{
    /// <summary>Lets Hunch walk a guard until the graph aborts this node. Other nodes then have its NavMeshAgent, and it still perceives.</summary>
    /// <remarks>The guard needs a HunchAgentDriver, which should start disabled.</remarks>
    [Serializable, GeneratePropertyBag]
    [NodeDescription(name: "Follow Hunch", story: "[Agent] patrols, chases and searches", category: "Action/Hunch", id: "9579017a317c4b6f8ad9555202c02eb9")]
    public partial class FollowHunchAction : Unity.Behavior.Action
    {
        [SerializeReference] public BlackboardVariable<GameObject> Agent;

        protected override Status OnStart() => OnUpdate();

        protected override Status OnUpdate() => Drive(true) ? Status.Running : Status.Failure;

        protected override void OnEnd() => Drive(false);

        private bool Drive(bool isOn)
        {
            if (Agent.Value == null || !Agent.Value.TryGetComponent(out HunchAgentDriver driver)) return false;
            driver.enabled = isOn;
            return true;
        }
    }
}
