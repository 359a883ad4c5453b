#nullable enable
using Hunch.Staging;
using UnityEngine;
using UnityEngine.Events;

namespace Hunch
{
    /// <summary>A locker or the like, which guards check. A target within 1.5 m whose stance is Hidden is inside.</summary>
    [AddComponentMenu("Hunch/Hunch Hiding Spot")]
    public sealed class HunchHidingSpot : HunchFixture
    {
        [Tooltip("A guard has checked it, and found nobody.")]
        public UnityEvent<HunchWatcher> cleared = new UnityEvent<HunchWatcher>();

        private protected override FixtureKind Kind => FixtureKind.HidingSpot;

        private protected override void Notify(in Notification notification)
        {
            if (notification.Event.Kind == EventKind.ClearedSpot) cleared.Invoke(Of<HunchWatcher>(notification.Guard));
        }
    }
}
