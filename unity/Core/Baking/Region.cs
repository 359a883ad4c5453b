#nullable enable
using System;
using System.Collections.Generic;

namespace Hunch.Staging
{
    /// <summary>A convex space in the engine's coordinates, such as a bake's bounds or the hole that an obstacle carves.</summary>
    public sealed class Region
    {
        /// <summary>A point is inside if, along each normal, it goes no farther than the limit.</summary>
        internal readonly List<(Vec3 Normal, float Limit)> Planes = new List<(Vec3, float)>();

        private Region() { }

        /// <summary>The box that has the axes of <paramref name="pose"/> and holds the points, with margins beside, above and below.</summary>
        public static Region Box(in Frame pose, ReadOnlySpan<Vec3> points, float beside = 0, float aboveAndBelow = 0)
        {
            var (box, axes) = (new Region(), pose.Unscaled);
            foreach (var sign in new[] { 1, -1 })
            {
                box.Bound(axes.Right * sign, points, beside);
                box.Bound(axes.Forward * sign, points, beside);
                box.Bound(axes.Up * sign, points, aboveAndBelow);
            }
            return box;
        }

        /// <summary>The box, in line with the world's object, that holds some points in Hunch's metres. The margin is in metres too.</summary>
        public static Region Around(in Coordinates coordinates, ReadOnlySpan<Vec3> points, float aboveAndBelow = 0)
        {
            var placed = points.ToArray();
            for (var i = 0; i < placed.Length; i++) placed[i] = coordinates.Outward(placed[i]);
            return Box(coordinates.ToEngine, placed, 0, aboveAndBelow * coordinates.UnitsPerMetre);
        }

        /// <summary>Where an agent cannot stand for an obstacle that holds the points: an upright prism with eight sides.</summary>
        public static Region Hole(in Frame pose, ReadOnlySpan<Vec3> points, float agentRadius, float agentHeight)
        {
            var hole = new Region();
            var side = (MathF.Abs(pose.Right.Normalized.Y) < 0.7f ? pose.Right : pose.Forward).WithY(0).Normalized;
            if (side.Length == 0) side = new Vec3(1, 0, 0);
            for (var i = 0; i < 8; i++) hole.Bound(side.Turned(i * MathF.PI / 4), points, agentRadius);
            hole.Bound(Vec3.Up, points, 0);
            hole.Bound(Vec3.Up * -1, points, agentHeight);
            return hole;
        }

        public bool Contains(Vec3 point)
        {
            foreach (var (normal, limit) in Planes)
                if (point.Dot(normal) > limit) return false;
            return true;
        }

        private void Bound(Vec3 normal, ReadOnlySpan<Vec3> points, float margin)
        {
            var limit = float.NegativeInfinity;
            foreach (var point in points) limit = MathF.Max(limit, point.Dot(normal));
            Planes.Add((normal, limit + margin));
        }
    }
}
