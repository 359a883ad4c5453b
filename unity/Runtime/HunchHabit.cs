#nullable enable
using Hunch.Staging;
using UnityEngine;

namespace Hunch
{
    /// <summary>One thing that a squad remembers about a target.</summary>
    public sealed class HunchHabit
    {
        private readonly Habit habit;

        internal HunchHabit(Habit habit, Stage stage)
        {
            this.habit = habit;
            Target = stage.Find(habit.Target.Value)?.Host as HunchTarget;
            HidingSpot = stage.Find(habit.Fixture.Value)?.Host as HunchHidingSpot;
        }

        /// <summary>What the squad has learnt.</summary>
        public HabitKind Kind => habit.Kind;

        /// <summary>Whose habit it is.</summary>
        public HunchTarget? Target { get; }

        /// <summary>The hiding spot, or null.</summary>
        public HunchHidingSpot? HidingSpot { get; }

        /// <summary>Where, unless it is a tendency.</summary>
        public Vector3 Position => habit.Position.ToUnity();

        /// <summary>For a way, the unit vector along which the target went.</summary>
        public Vector3 Direction => habit.Direction.ToUnity();

        /// <summary>For a place that is not a hiding spot, how many metres around it guards expect the target.</summary>
        public float Radius => habit.Radius;

        /// <summary>How many times the squad has seen this. It halves in each memory time.</summary>
        public float Count => habit.Count;

        /// <summary>From 0 to 1: how likely the squad thinks it that the target does the same next time.</summary>
        public float Chance => habit.Chance;
    }
}
