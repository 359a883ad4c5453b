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
        [Tooltip("Closed, it stops sight and halves sound. Locked, only a guard who has one of its keys can pass.")]
        public DoorState state = DoorState.Closed;
        [Tooltip("Whether it opens by itself for a guard who is about to walk through.")]
        public bool opensForGuards = true;
        [Tooltip("Whether a door that opens for guards is also shut behind them. One that is watched or has keys always is. It is ticked when a door is added in the editor.")]
        public bool shutsBehindGuards;
        [Tooltip("Whether guards take it as a clue, and put it right, when it is not as it was when they began to watch it.")]
        public bool watched;
        [Tooltip("The keys that fit it. While it is locked, it admits a guard whose profile has any of them. Bits, 0 to 65535, default 0. Give it more and more guards can get through."), Bits]
        public uint keys;

        [Tooltip("Its state has changed. This comes after the next step.")]
        public UnityEvent<DoorState> stateChanged = new UnityEvent<DoorState>();
        [Tooltip("It is shut, and a guard is about to walk through, with the key if it is locked. This comes after every step until it opens.")]
        public UnityEvent<HunchGuard> openRequested = new UnityEvent<HunchGuard>();
        [Tooltip("A guard has reached out to shut it, lock it or leave it open. This comes once.")]
        public UnityEvent<HunchGuard, Chore> choreRequested = new UnityEvent<HunchGuard, Chore>();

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
            (Fixture.Setup.DoorState, Fixture.Setup.IsWatched, Fixture.Setup.Keys) = (state, watched, keys);
        }

        private protected override void Notify(in Notification notification)
        {
            switch (notification.Kind)
            {
                case NotificationKind.DoorChanged: stateChanged.Invoke(state); break;
                case NotificationKind.OpenRequested:
                    openRequested.Invoke(Of<HunchGuard>(notification.Guard));
                    if (opensForGuards) state = Fixture.StateAfter(notification, state);
                    break;
                case NotificationKind.Chore:
                    choreRequested.Invoke(Of<HunchGuard>(notification.Guard), notification.Chore);
                    if (opensForGuards && (shutsBehindGuards || watched || keys != 0)) state = Fixture.StateAfter(notification, state);
                    break;
            }
        }

        // Unity calls this only as a designer adds a door, so one in an older scene does not begin to shut unasked.
        private void Reset() => shutsBehindGuards = true;
    }
}
