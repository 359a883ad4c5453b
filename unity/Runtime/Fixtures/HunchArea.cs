#nullable enable
using UnityEngine;

namespace Hunch
{
    /// <summary>A box that sets where a guard may go, where a target is safe, or where it trespasses.</summary>
    [AddComponentMenu("Hunch/Hunch Area")]
    public sealed class HunchArea : HunchBox
    {
        [Tooltip("Bounds confine the guards who are given them. A target in a safe area cannot be seen, heard or caught. One who trespasses is fully suspicious, whatever its disguise.")]
        public AreaKind kind;

        private protected override FixtureKind Kind => FixtureKind.Area;
        private protected override Color GizmoColour => new Color(0.6f, 0.6f, 1);

        private protected override void Read()
        {
            base.Read();
            Fixture.Setup.AreaKind = kind;
        }
    }
}
