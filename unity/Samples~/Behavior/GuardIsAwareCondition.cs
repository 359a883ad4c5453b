#nullable disable
using System;
using Unity.Behavior;
using Unity.Properties;
using UnityEngine;

namespace Hunch.Samples
{
    /// <summary>Chooses a branch by how aware a guard is.</summary>
    [Serializable, GeneratePropertyBag]
    [Condition(name: "Guard Is Aware", story: "the awareness of [Agent] is [Operator] [Level]", category: "Conditions/Hunch", id: "ed906ada48d24d5ca91b79fcd0fd3eec")]
    public partial class GuardIsAwareCondition : Condition
    {
        [SerializeReference] public BlackboardVariable<GameObject> Agent;
        [Comparison(comparisonType: ComparisonType.All)]
        [SerializeReference] public BlackboardVariable<ConditionOperator> Operator;
        [SerializeReference] public BlackboardVariable<Awareness> Level = new BlackboardVariable<Awareness>(Awareness.Alert);

        public override bool IsTrue() => Agent.Value != null && Agent.Value.TryGetComponent(out HunchWatcher guard) &&
            ConditionUtils.Evaluate((int)guard.Awareness, Operator, (int)Level.Value);
    }
}
