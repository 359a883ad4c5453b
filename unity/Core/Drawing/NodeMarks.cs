#nullable enable
using System;

namespace Hunch.Staging
{
    /// <summary>A picture of a baked level, for an editor to draw as lines.</summary>
    public static class NodeMarks
    {
        /// <summary>The marks' height above the floor in metres, which keeps the floor from hiding them.</summary>
        private const float Lift = 0.1f;

        /// <summary>A cross on each node, half as wide as the floor that the node stands for. Each pair of points is a line in the engine's coordinates.</summary>
        public static Vec3[] Of(Level level, in Coordinates coordinates)
        {
            var (positions, areas) = (level.Positions(), level.Areas());
            var ends = new Vec3[4 * positions.Length];
            for (var node = 0; node < positions.Length; node++)
            {
                var (middle, arm) = (positions[node] + Vec3.Up * Lift, MathF.Sqrt(areas[node]) / 4);
                for (var end = 0; end < 4; end++)
                    ends[4 * node + end] = coordinates.Outward(middle + (end < 2 ? new Vec3(arm, 0, 0) : new Vec3(0, 0, arm)) * (end % 2 * 2 - 1));
            }
            return ends;
        }
    }
}
