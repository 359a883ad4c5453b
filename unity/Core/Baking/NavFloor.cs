#nullable enable
using System;
using System.Collections.Generic;

namespace Hunch.Staging
{
    /// <summary>Gathers a navmesh's triangles in the engine's coordinates, and trims them. The library joins the pieces.</summary>
    public sealed class NavFloor
    {
        /// <summary>A corner that is this many units or less from the true surface is left where it is.</summary>
        private const float Slack = 0.15f;
        private const int MostSteps = 8;

        /// <summary>The polygons that trimming made.</summary>
        private readonly List<Vec3[]> trimmed = new List<Vec3[]>();
        private readonly List<Vec3[]> polygons = new List<Vec3[]>();

        public bool IsEmpty => polygons.Count == 0;

        public void Add(Vec3 a, Vec3 b, Vec3 c) => polygons.Add(new[] { a, b, c });

        public void Add(NavFloor other)
        {
            polygons.AddRange(other.polygons);
            trimmed.AddRange(other.trimmed);
        }

        /// <summary>Removes the floor outside a region.</summary>
        public void Keep(Region region)
        {
            for (var i = 0; i < polygons.Count; i++)
            {
                var part = Inside(polygons[i], region, null);
                if (part != polygons[i] && part.Length > 0) trimmed.Add(part);
                polygons[i] = part;
            }
            polygons.RemoveAll(polygon => polygon.Length == 0);
        }

        /// <summary>Removes the floor inside a region, and says whether there was any.</summary>
        public bool Cut(Region region)
        {
            var (pieces, kept) = (new List<Vec3[]>(), 0);
            for (var i = 0; i < polygons.Count; i++)
            {
                // A polygon that only the region's planes cross stays whole.
                if (Inside(polygons[i], region, null).Length == 0) polygons[kept++] = polygons[i];
                else Inside(polygons[i], region, pieces);
            }
            var removed = polygons.Count - kept;
            polygons.RemoveRange(kept, removed);
            polygons.AddRange(pieces);
            trimmed.AddRange(pieces);
            return removed > 0;
        }

        /// <summary>Moves the corners of trimmed polygons up or down to the true surface, given a way to find that surface's nearest point.</summary>
        /// <remarks>The library fits a triangle to hills from its corners, but a new corner in a triangle's middle may be deep underground.</remarks>
        public void SettleCorners(Func<Vec3, Vec3?> nearest)
        {
            foreach (var polygon in trimmed)
            {
                for (var i = 0; i < polygon.Length; i++)
                {
                    // On a slope the nearest point is off to one side, so each step goes only part of the way.
                    for (var step = 0; step < MostSteps && nearest(polygon[i]) is Vec3 found && MathF.Abs(found.Y - polygon[i].Y) > Slack; step++)
                        polygon[i].Y = found.Y;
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

        /// <summary>The part of a convex polygon that is in a region, which may be empty. The other parts go to <paramref name="outside"/>.</summary>
        private static Vec3[] Inside(Vec3[] polygon, Region region, List<Vec3[]>? outside)
        {
            foreach (var (normal, limit) in region.Planes)
            {
                var inner = Clip(polygon, normal, limit);
                if (inner.Length == 0) return inner;
                if (inner != polygon) outside?.Add(Clip(polygon, normal * -1, -limit));
                polygon = inner;
            }
            return polygon;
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
