#nullable enable
using System;

namespace Hunch.Staging
{
    /// <summary>The floor that a guard or a camera sees, as triangles. It is paler where crouching hides a target.</summary>
    public sealed class Cone : Drawing
    {
        /// <summary>Its height above the floor in metres, which keeps the two from z-fighting.</summary>
        private const float Lift = 0.03f;

        private ConeVertex[] corners = Array.Empty<ConeVertex>();

        /// <summary><paramref name="coverOpacity"/> is the share of the colour's opacity that is left where crouching hides a target.</summary>
        public void Update(Watcher watcher, TargetMember? target, float light, Rgba colour, float coverOpacity)
        {
            var targetId = new TargetId(target != null && target.Stage == watcher.Stage ? target.Id : 0);
            var seen = watcher.HasOrder ? watcher.Stage!.World.SightCone(watcher.GuardId, targetId, Math.Clamp(light, 0, 1), ref corners) : default;
            var pale = colour;
            pale.A = (byte)(colour.A * Math.Clamp(coverOpacity, 0, 1));
            Resize(seen.Length, seen.Length);
            for (var i = 0; i < seen.Length; i++)
                (Vertices[i], Colours[i], Indices[i]) = (seen[i].Position + Vec3.Up * Lift, seen[i].Stance == Stance.Crouching ? colour : pale, i);
        }
    }
}
