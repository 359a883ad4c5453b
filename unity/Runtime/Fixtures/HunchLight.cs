#nullable enable
using UnityEngine;

namespace Hunch
{
    /// <summary>A box of light or shadow. Where they overlap, the smallest counts.</summary>
    [AddComponentMenu("Hunch/Hunch Light")]
    public sealed class HunchLight : HunchBox
    {
        [Tooltip("The light within it, in place of the world's ambient light. 0 (pitch dark) to 1, default 1. Raise it and the player is seen sooner and from farther away."), Range(0, 1)]
        public float brightness = 1;

        private protected override FixtureKind Kind => FixtureKind.Light;
        private protected override Color GizmoColour => new Color(1, 1, 0.5f);

        private protected override void Read()
        {
            base.Read();
            Fixture.Setup.Brightness = brightness;
        }
    }
}
