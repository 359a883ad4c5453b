#nullable enable
using Hunch.Staging;
using UnityEngine;
using UnityEngine.Events;

namespace Hunch
{
    /// <summary>A box of light or shadow. Where they overlap, the smallest counts.</summary>
    [AddComponentMenu("Hunch/Hunch Light")]
    public sealed class HunchLight : HunchBox
    {
        [Tooltip("The light within it, in place of the world's ambient light. 0 (pitch dark) to 1, default 1. Raise it and the player is seen sooner and from farther away."), Range(0, 1)]
        public float brightness = 1;
        [Tooltip("Whether guards take it as a clue when it is out, and come to light it. It is out while it is disabled, or dimmed to under a quarter.")]
        public bool watched;
        [Tooltip("Whether a guard who comes to light it switches it on, as bright as it has been. Untick it when the light is broken.")]
        public bool relightsForGuards = true;
        [Tooltip("A guard has reached out to light it. This comes once.")]
        public UnityEvent<HunchGuard> lightRequested = new UnityEvent<HunchGuard>();

        private float brightest;

        private protected override FixtureKind Kind => FixtureKind.Light;
        private protected override Color GizmoColour => new Color(1, 1, 0.5f);
        private protected override bool StaysWhileDisabled => watched;

        private protected override void Read()
        {
            base.Read();
            (Fixture.Setup.Brightness, Fixture.Setup.IsWatched, Fixture.Setup.IsDisabled) = (brightness, watched, !isActiveAndEnabled);
            NoteBrightness();
        }

        private protected override void Notify(in Notification notification)
        {
            if (notification.Kind != NotificationKind.Chore) return;
            lightRequested.Invoke(Of<HunchGuard>(notification.Guard));
            if (!relightsForGuards) return;
            brightness = Mathf.Max(brightness, brightest);
            SwitchOn(this);
        }

        // A loaded game may dim it before the first step, so its brightness in the scene is noted first.
        private void Awake() => NoteBrightness();

        private void NoteBrightness() => brightest = watched ? Mathf.Max(brightest, brightness) : 0;
    }
}
