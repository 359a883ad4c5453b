#nullable enable
using System.Collections.Generic;
using Hunch.Staging;
using UnityEngine;

namespace Hunch
{
    /// <summary>A fixture that is an upright box.</summary>
    public abstract class HunchBox : HunchFixture
    {
        [Tooltip("The middle of its box, in units from this object's origin, as for a BoxCollider.")]
        public Vector3 centre;
        [Tooltip("The whole extent of its box, in units. It follows the object's scale. In 2D, Z is not used.")]
        public Vector3 size = new Vector3(4, 4, 4);

        internal Frame BoxPose => transform.ToFrame().MovedTo(centre.ToHunch());

        public override IEnumerable<string> Warnings()
        {
            foreach (var warning in base.Warnings()) yield return warning;
            if (!(size.x > 0 && size.y > 0 && size.z >= 0)) yield return "Its box has no size.";
        }

        private protected override void Read() => (Fixture.Pose, Fixture.Size) = (BoxPose, size.ToHunch());

        private protected override void Outline(Outlines lines, in Frame pose) => lines.Box(lines.Coordinates.Volume(BoxPose, size.ToHunch()));
    }
}
