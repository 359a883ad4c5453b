#nullable enable
using Hunch.Staging;
using UnityEngine;
using UnityEngine.Events;

namespace Hunch
{
    /// <summary>A body or the like. The first guard of each squad to see it raises a search from there.</summary>
    [AddComponentMenu("Hunch/Hunch Evidence")]
    public sealed class HunchEvidence : HunchFixture
    {
        [Tooltip("Any number of yours, to tell one sort from another. Changing it in play makes the evidence new again.")]
        public uint evidenceTag;
        [Tooltip("A guard or a camera has found it.")]
        public UnityEvent<HunchWatcher> found = new UnityEvent<HunchWatcher>();

        private protected override FixtureKind Kind => FixtureKind.Evidence;

        private protected override void Read()
        {
            base.Read();
            Fixture.Setup.Tag = evidenceTag;
        }

        private protected override void Notify(in Notification notification)
        {
            if (notification.Event.Kind == EventKind.FoundEvidence) found.Invoke(Of<HunchWatcher>(notification.Guard));
        }
    }
}
