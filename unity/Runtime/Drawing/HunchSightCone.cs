#nullable enable
using Hunch.Staging;
using UnityEngine;

namespace Hunch
{
    /// <summary>Shows the player the floor that a guard or a camera sees. Walls cut it, and it is paler where crouching hides you.</summary>
    [AddComponentMenu("Hunch/Hunch Sight Cone"), DisallowMultipleComponent]
    public sealed class HunchSightCone : HunchDisplay
    {
        [Tooltip("Its opacity where even a crouching target is seen. 0 to 1, default 0.35. Raise it and the cone stands out more."), Range(0, 1)]
        public float opacity = 0.35f;
        [Tooltip("The share of that opacity that is left where crouching hides a target. 0 to 1, default 0.35. Raise it and cover stands out less."), Range(0, 1)]
        public float coverOpacity = 0.35f;
        [Tooltip("The light on the target whom it is drawn for. 0 (pitch dark) to 1, default 1. Raise it and the cone is longer."), Range(0, 1)]
        public float lightLevel = 1;
        [Tooltip("The target whose height decides what counts as cover. With none, that is a default target.")]
        public HunchTarget? target;

        private readonly Cone cone = new Cone();

        private protected override Drawing? Draw(Watcher watcher, Rgba colour, out Frame pose)
        {
            colour.A = (byte)(colour.A * Mathf.Clamp01(opacity));
            cone.Update(watcher, target != null ? (TargetMember)target.Member : null, lightLevel, colour, coverOpacity);
            pose = watcher.Stage!.Coordinates.ToEngine;
            return cone;
        }
    }
}
