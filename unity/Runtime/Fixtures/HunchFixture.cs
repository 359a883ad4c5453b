#nullable enable
using Hunch.Staging;
using UnityEngine;

namespace Hunch
{
    /// <summary>A door, a light or the like. It follows its object, and has no effect while it is disabled.</summary>
    public abstract class HunchFixture : HunchMember
    {
        private FixtureMember? member;

        internal FixtureMember Fixture => member ??= new FixtureMember(this, Kind);
        internal override Member Member => Fixture;

        private protected abstract FixtureKind Kind { get; }
        private protected override Color GizmoColour => new Color(0.95f, 0.55f, 0.3f);

        private protected override void Outline(Outlines lines, in Frame pose) => lines.Ring(lines.Coordinates.Inward(pose.Origin), 0.4f);
    }
}
