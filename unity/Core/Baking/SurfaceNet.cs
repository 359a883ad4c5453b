#nullable enable
using System;
using System.Collections.Generic;

namespace Hunch.Staging
{
    /// <summary>Finds the shape of a collider whose mesh cannot be read, by casting rays at it along the lines of a lattice.</summary>
    /// <remarks>
    /// Each edge of the lattice that the surface crosses gets a quad, whose corners are in the four cells round that edge. So a wall has no
    /// holes, however thin it is. The method is Gibson's surface nets.
    /// </remarks>
    public sealed class SurfaceNet
    {
        /// <summary>The distance between lines, in metres, unless that would take more than <see cref="MostLines"/>.</summary>
        private const float Spacing = 0.2f;

        /// <summary>How far the outer lines are inside the bounds, in metres. These differ, so that no line lies in a face at a round distance.</summary>
        private const float LowInset = 0.003f, HighInset = 0.0073f;

        /// <summary>In metres: how far past a hit a ray goes on from, and how far out of line quads may be and still be joined.</summary>
        private const float Skip = 0.01f, Straightness = 0.002f;

        /// <summary>A cell's key has this many bits for each axis. Cell 0 is before the first line, and an edge has the key of the last cell round it.</summary>
        private const int Bits = 10, MostLines = 1000;

        private readonly (float Least, float Most, float First, float Step, int Count)[] lines = new (float, float, float, float, int)[3];
        /// <summary>For each key, a bit for each axis along which that edge is crossed.</summary>
        private readonly Dictionary<int, int> edges = new Dictionary<int, int>();
        private readonly Dictionary<int, (Vec3 Sum, int Count, int Axes)> cells = new Dictionary<int, (Vec3, int, int)>();
        private readonly Frame axes;
        private readonly float metre;

        /// <summary>The box is the mesh's own bounds. <paramref name="cast"/> takes an origin, a direction and a range, and gives the distance to the first face that looks at it.</summary>
        public SurfaceNet(in Frame pose, Vec3 centre, Vec3 size, float unitsPerMetre, Func<Vec3, Vec3, float, float?> cast)
        {
            (axes, metre) = (pose.Unscaled, unitsPerMetre);
            if (axes.Right.Cross(axes.Up).Dot(axes.Forward) == 0) return;
            for (var axis = 0; axis < 3; axis++)
            {
                var scale = pose.Vector(Along(axis, 1)).Length;
                float width = size.Dot(Along(axis, scale)), least = centre.Dot(Along(axis, scale)) - width / 2;
                var (span, step) = (width - (LowInset + HighInset) * metre, Spacing * metre);
                var gaps = (int)MathF.Min(MathF.Ceiling(span / step), MostLines - 1);
                // A sheet has no inside, so its one line runs beside it.
                lines[axis] = span < Skip * metre ? (least, least + width, least - LowInset * metre, step, 1)
                    : (least, least + width, least + LowInset * metre, span / gaps, gaps + 1);
                IsCoarse |= span > step * (MostLines - 1);
            }
            for (var axis = 0; axis < 3; axis++)
                for (var u = 0; u < lines[(axis + 1) % 3].Count; u++)
                    for (var v = 0; v < lines[(axis + 2) % 3].Count; v++) Sweep(axis, u, v, cast);
        }

        /// <summary>Whether the collider is so large that the lines are more than 20 cm apart.</summary>
        public bool IsCoarse { get; }

        /// <summary>Adds what the rays found, and says whether that was anything.</summary>
        public bool AddTo(Geometry solids)
        {
            var (points, triangles, keys, left) = (new List<Vec3>(), new List<int>(), new List<int>(edges.Keys), new Dictionary<int, int>(edges));
            keys.Sort();
            for (var axis = 0; axis < 3; axis++)
            {
                var (along, across, bit) = (Stride(axis + 1), Stride(axis + 2), 1 << axis);
                bool IsLeft(int key) => (left.GetValueOrDefault(key) & bit) != 0;
                foreach (var first in keys)
                {
                    if (!IsLeft(first)) continue;
                    // A straight row of quads becomes one, or a flat wall would take fifty triangles for each square metre.
                    var last = first;
                    while (IsLeft(last + along) && IsInLine(first - along, first, last + along) &&
                        IsInLine(first - along - across, first - across, last + along - across)) left[last += along] &= ~bit;
                    foreach (var corner in new[] { 0, 1, 2, 0, 2, 3 }) triangles.Add(points.Count + corner);
                    points.AddRange(new[] { Corner(first - along - across), Corner(last - across), Corner(last), Corner(first - along) });
                }
            }
            if (points.Count > 0) solids.AddMesh(axes, points.ToArray(), triangles.ToArray());
            return points.Count > 0;
        }

        private static Vec3 Along(int axis, float length) => new Vec3(axis == 0 ? length : 0, axis == 1 ? length : 0, axis == 2 ? length : 0);

        private static int Stride(int axis) => 1 << Bits * (axis % 3);

        /// <summary>Finds where one line crosses the surface. A ray misses the backs of faces, so it is cast from both ends.</summary>
        private void Sweep(int axis, int u, int v, Func<Vec3, Vec3, float, float?> cast)
        {
            var (line, second, third) = (lines[axis], (axis + 1) % 3, (axis + 2) % 3);
            var foot = Along(second, lines[second].First + u * lines[second].Step) + Along(third, lines[third].First + v * lines[third].Step);
            var (margin, range) = (Spacing * metre, line.Most - line.Least + 2 * Spacing * metre);
            for (var sign = -1; sign <= 1; sign += 2)
            {
                var (start, direction) = (sign > 0 ? line.Least - margin : line.Most + margin, axes.Vector(Along(axis, sign)));
                // The skip is never so small a share of the range that adding it would change nothing.
                for (var gone = 0f; gone < range; gone += MathF.Max(Skip * metre, range * 1e-6f))
                {
                    if (cast(axes.Point(foot + Along(axis, start + sign * gone)), direction, range - gone) is not float distance) break;
                    gone += distance;
                    var place = start + sign * gone;
                    var cell = Math.Clamp((int)MathF.Floor((place - line.First) / line.Step) + 1, 0, line.Count);
                    var edge = cell * Stride(axis) + (u + 1) * Stride(second) + (v + 1) * Stride(third);
                    edges[edge] = edges.GetValueOrDefault(edge) | 1 << axis;
                    for (var i = 0; i < 4; i++)
                    {
                        var key = edge - i % 2 * Stride(second) - i / 2 * Stride(third);
                        var (sum, count, crossed) = cells.GetValueOrDefault(key);
                        cells[key] = (sum + foot + Along(axis, place), count + 1, crossed | 1 << axis);
                    }
                }
            }
        }

        /// <summary>The mean of a cell's crossings. If only one axis has any, a thin wall may end anywhere in the cell, and is taken to its middle.</summary>
        private Vec3 Corner(int key)
        {
            var (sum, count, crossed) = cells[key];
            var corner = sum / count;
            for (var axis = 0; axis < 3 && crossed is 1 or 2 or 4; axis++)
            {
                if (crossed == 1 << axis) continue;
                var line = lines[axis];
                var middle = line.First + ((key >> Bits * axis & (1 << Bits) - 1) - 0.5f) * line.Step;
                corner += Along(axis, Math.Clamp(middle, line.Least, line.Most) - corner.Dot(Along(axis, 1)));
            }
            return corner;
        }

        private bool IsInLine(int first, int second, int last)
        {
            Vec3 start = Corner(first), direction = (Corner(second) - start).Normalized;
            return direction.Length > 0 && direction.Cross(Corner(last) - start).Length < Straightness * metre;
        }
    }
}
