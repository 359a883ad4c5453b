#if HUNCH_BEHAVIOR
using System;

namespace Unity.Properties
{
    public class GeneratePropertyBagAttribute : Attribute { }
}

namespace Unity.Behavior
{
    public abstract class Node
    {
        public enum Status { Running, Failure }
        protected virtual extern Status OnStart();
        protected virtual extern Status OnUpdate();
        protected virtual extern void OnEnd();
    }

    public abstract class Action : Node { }
    public abstract class Condition { public abstract bool IsTrue(); }
    public class BlackboardVariable<T> { public extern BlackboardVariable(T value); public virtual extern T Value { get; set; } }

    public enum ConditionOperator { }
    public enum ComparisonType { All }
    public class ComparisonAttribute : Attribute { public extern ComparisonAttribute(ComparisonType comparisonType); }
    public static class ConditionUtils { public static extern bool Evaluate<T>(T left, BlackboardVariable<ConditionOperator> comparison, T right) where T : unmanaged, IComparable; }

    public class NodeDescriptionAttribute : Attribute
    {
        public extern NodeDescriptionAttribute(string name = "", string description = "", string story = "", string icon = "", string category = "", string id = "");
    }

    public class ConditionAttribute : Attribute
    {
        public extern ConditionAttribute(string name = "", string description = "", string story = "", string category = "", string id = "");
    }
}
#endif
