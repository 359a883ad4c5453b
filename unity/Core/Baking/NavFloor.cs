#nullable enable
using System;
using System.Collections.Generic;

namespace Hunch.Staging
{
    /// <summary>Gathers a navmesh's triangles in the engine's coordinates, and trims them. The library joins the pieces.</summary>
    /// <remarks>A triangle's corners are on the true surface, but its middle may pass far under a hill or over a hollow.</remarks>
    public sealed class NavFloor
    {
        /// <summary>A corner that is this many units or less from the true surface is left where it is.</summary>
        private const float Slack = 0.15f;

        /// <summary>A walk over the true surface has strides of one unit, unless it would take more than this many.</summary>
        private const int MostStrides = 128, MostSteps = 8;

        private readonly List<Vec3[]> polygons = new List<Vec3[]>();
        private readonly Func<Vec3, Vec3?>? nearest;

        /// <summary><paramref name="nearest"/> finds the nearest point of the true surface. With none, the triangles are that surface.</summary>
        public NavFloor(Func<Vec3, Vec3?>? nearest = null) => this.nearest = nearest;

        public bool IsEmpty => polygons.Count == 0;

        /// <summary>The one-way links that belong to the navmesh itself. Trimming the floor at either end removes one.</summary>
        public List<(Vec3 From, Vec3 To)> Jumps { get; } = new List<(Vec3, Vec3)>();

        public void Add(Vec3 a, Vec3 b, Vec3 c) => polygons.Add(new[] { a, b, c });

        public void Add(NavFloor other)
        {
            polygons.AddRange(other.polygons);
            Jumps.AddRange(other.Jumps);
        }

        /// <summary>Removes the floor outside a region.</summary>
        public void Keep(Region region)
        {
            for (var i = 0; i < polygons.Count; i++) polygons[i] = Inside(polygons[i], region, null);
            polygons.RemoveAll(polygon => polygon.Length == 0);
            Jumps.RemoveAll(jump => !region.Contains(jump.From) || !region.Contains(jump.To));
        }

        /// <summary>Removes the floor inside a region, and says whether there was any.</summary>
        public bool Cut(Region region)
        {
            Jumps.RemoveAll(jump => region.Contains(jump.From) || region.Contains(jump.To));
            return Take(region).Count > 0;
        }

        /// <summary>Mends a hole that the engine has carved. On each storey, the floor in a region a little wider than the hole becomes its own convex hull.</summary>
        public void Fill(Region region, float agentHeight)
        {
            var rim = Take(region);
            rim.Sort((a, b) => a.Y.CompareTo(b.Y));
            for (int first = 0, end = 1; end <= rim.Count; end++)
            {
                if (end < rim.Count && rim[end].Y - rim[end - 1].Y < agentHeight) continue;
                if (HullFromAbove(rim.GetRange(first, end - first)) is { Length: >= 3 } patch) polygons.Add(patch);
                first = end;
            }
        }

        /// <summary>Points at most <paramref name="spacing"/> apart on each side that no two polygons share, each with the level direction out of the floor.</summary>
        internal IEnumerable<(Vec3 Point, Vec3 Outwards)> Border(float spacing)
        {
            var counts = new Dictionary<Vec3, int>();
            // A side's middle is the same from either end.
            Vec3 Middle(Vec3[] polygon, int side) => (polygon[side] + polygon[(side + 1) % polygon.Length]) / 2;
            foreach (var polygon in polygons)
                for (var side = 0; side < polygon.Length; side++) counts[Middle(polygon, side)] = counts.GetValueOrDefault(Middle(polygon, side)) + 1;
            foreach (var polygon in polygons)
            {
                for (var side = 0; side < polygon.Length; side++)
                {
                    if (counts[Middle(polygon, side)] > 1) continue;
                    Vec3 from = polygon[side], along = polygon[(side + 1) % polygon.Length] - from, outwards = along.Cross(Vec3.Up).Normalized;
                    if (outwards.Dot(polygon[(side + 2) % polygon.Length] - from) > 0) outwards *= -1;
                    var (count, last) = (MathF.Ceiling(along.Length / spacing), from);
                    for (var i = 0; i < count; i++) yield return (last = Walk(last, (from + along * ((i + 0.5f) / count)).WithY(last.Y)), outwards);
                }
            }
        }

        /// <summary>Its triangles, in Hunch's metres.</summary>
        public Polygons ToPolygons(in Coordinates coordinates)
        {
            var (vertices, indices) = (new List<Vec3>(), new List<int>());
            foreach (var polygon in polygons)
            {
                for (var corner = 2; corner < polygon.Length; corner++)
                    indices.AddRange(new[] { vertices.Count, vertices.Count + corner - 1, vertices.Count + corner });
                foreach (var point in polygon) vertices.Add(coordinates.Inward(point));
            }
            return new Polygons(vertices.ToArray(), indices.ToArray());
        }

        /// <summary>Removes the floor inside a region, and gives the corners of what it removed.</summary>
        private List<Vec3> Take(Region region)
        {
            var (pieces, corners, kept) = (new List<Vec3[]>(), new List<Vec3>(), 0);
            for (var i = 0; i < polygons.Count; i++)
            {
                // A polygon that only the region's planes cross stays whole.
                if (Inside(polygons[i], region, null).Length == 0) polygons[kept++] = polygons[i];
                else corners.AddRange(Inside(polygons[i], region, pieces));
            }
            polygons.RemoveRange(kept, polygons.Count - kept);
            polygons.AddRange(pieces);
            return corners;
        }

        /// <summary>The convex hull of some points as seen from above, by Andrew's monotone chain.</summary>
        private static Vec3[] HullFromAbove(List<Vec3> points)
        {
            points.Sort((a, b) => (a.X, a.Z, a.Y).CompareTo((b.X, b.Z, b.Y)));
            var hull = new List<Vec3>();
            for (var half = 0; half < 2; half++)
            {
                var start = hull.Count;
                foreach (var point in points)
                {
                    while (hull.Count > start + 1 && (hull[hull.Count - 1] - hull[hull.Count - 2]).Cross(point - hull[hull.Count - 2]).Y <= 0) hull.RemoveAt(hull.Count - 1);
                    hull.Add(point);
                }
                hull.RemoveAt(hull.Count - 1);
                points.Reverse();
            }
            return hull.ToArray();
        }

        /// <summary>The part of a convex polygon that is in a region, which may be empty. The other parts go to <paramref name="outside"/>.</summary>
        private Vec3[] Inside(Vec3[] polygon, Region region, List<Vec3[]>? outside)
        {
            var part = polygon;
            // The upright planes go first, so that the top and the bottom are tested against true heights.
            for (var pass = 0; pass < 2; pass++)
            {
                var whole = part;
                foreach (var (normal, limit) in region.Planes)
                {
                    if (MathF.Abs(normal.Y) < 1e-3f != (pass == 0)) continue;
                    var inner = Clip(part, normal, limit);
                    if (inner.Length == 0) return inner;
                    if (inner != part) outside?.Add(Settled(Clip(part, normal * -1, -limit), whole));
                    part = inner;
                }
                part = Settled(part, whole);
            }
            return part;
        }

        /// <summary>A part of a polygon, with its new corners on the true surface, since the library fits a triangle to hills from its corners.</summary>
        private Vec3[] Settled(Vec3[] part, Vec3[] whole) => part == whole ? part : Array.ConvertAll(part, corner =>
        {
            var start = whole[0];
            foreach (var each in whole)
                if ((each - corner).Length < (start - corner).Length) start = each;
            return Walk(start, corner);
        });

        /// <summary>Follows the true surface from a point on it to over or under another. The nearest surface there might be another storey.</summary>
        private Vec3 Walk(Vec3 from, Vec3 to)
        {
            var (strides, offset) = (MathF.Min(MathF.Ceiling((to - from).Length), MostStrides), 0f);
            for (var stride = 1; nearest != null && stride <= strides; stride++)
            {
                var point = from + (to - from) * (stride / strides);
                // On a slope the nearest point is off to one side, so each step goes only part of the way.
                for (var step = 0; step < MostSteps && nearest(point + Vec3.Up * offset) is Vec3 found && MathF.Abs(found.Y - point.Y - offset) > Slack; step++)
                    offset = found.Y - point.Y;
            }
            return to + Vec3.Up * offset;
        }

        /// <summary>The part behind a plane. It is the same array if no corner is in front, and empty if none is behind.</summary>
        private static Vec3[] Clip(Vec3[] polygon, Vec3 normal, float limit)
        {
            var (isBehind, isInFront) = (false, false);
            foreach (var point in polygon) (isBehind, isInFront) = (isBehind || point.Dot(normal) < limit, isInFront || point.Dot(normal) > limit);
            if (!isInFront) return polygon;
            if (!isBehind) return Array.Empty<Vec3>();
            var part = new List<Vec3>();
            for (var i = 0; i < polygon.Length; i++)
            {
                Vec3 from = polygon[i], to = polygon[(i + 1) % polygon.Length];
                float here = from.Dot(normal) - limit, there = to.Dot(normal) - limit;
                if (here <= 0) part.Add(from);
                if (here < 0 && there > 0 || here > 0 && there < 0) part.Add(from + (to - from) * (here / (here - there)));
            }
            return part.ToArray();
        }
    }
}
