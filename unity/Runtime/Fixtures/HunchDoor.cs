#nullable enable
using System.Collections.Generic;
using Hunch.Staging;
using UnityEngine;
using UnityEngine.Events;

namespace Hunch
{
    /// <summary>A door, as a box that fills its doorway. Make the leaf its child, and swing that when its state changes.</summary>
    /// <remarks>A leaf that is its child, or stands within its box, is not baked as a wall. A NavMeshObstacle there does not cut the level.</remarks>
    [AddComponentMenu("Hunch/Hunch Door"), DisallowMultipleComponent]
    public sealed class HunchDoor : HunchBox
    {
        [Tooltip("Closed, it stops sight and halves sound. Locked, nobody can pass.")]
        public DoorState state = DoorState.Closed;
        [Tooltip("Whether it opens by itself for a guard who is about to walk through.")]
        public bool opensForGuards = true;

        [Tooltip("Its state has changed. This comes after the next step.")]
        public UnityEvent<DoorState> stateChanged = new UnityEvent<DoorState>();
        [Tooltip("It is closed, and a guard is about to walk through. This comes after every step until it opens.")]
        public UnityEvent<HunchGuard> openRequested = new UnityEvent<HunchGuard>();

        public HunchDoor() => size = new Vector3(1.6f, 2.4f, 0.2f);

        private protected override FixtureKind Kind => FixtureKind.Door;

        /// <summary>Sets its state, for a UnityEvent, which cannot set an enum.</summary>
        public void Open() => state = DoorState.Open;

        /// <inheritdoc cref="Open"/>
        public void Close() => state = DoorState.Closed;

        /// <inheritdoc cref="Open"/>
        public void Lock() => state = DoorState.Locked;

        public override IEnumerable<string> Warnings()
        {
            foreach (var warning in base.Warnings()) yield return warning;
            if (GetComponentInParent<Rigidbody>() != null) yield return "This would move with its Rigidbody. Leave it in the doorway, and make the leaf its child.";
        }

        private protected override void Read()
        {
            base.Read();
            Fixture.Setup.DoorState = state;
        }

        private protected override void Notify(in Notification notification)
        {
            if (notification.Kind == NotificationKind.DoorChanged) stateChanged.Invoke(state);
            if (notification.Kind != NotificationKind.OpenRequested) return;
            openRequested.Invoke(Of<HunchGuard>(notification.Guard));
            if (opensForGuards && state == DoorState.Closed) state = DoorState.Open;
        }
    }
}
