#nullable enable
using System;
using System.Collections.Generic;

namespace Hunch.Staging
{
    /// <summary>Gathers the engine's shapes, in Hunch's metres: triangles in 3D, and walls in 2D.</summary>
    public sealed class Geometry
    {
        private const int Sides = 12, Rings = 3, TrunkSides = 6;

        /// <summary>The library takes 4,000,000 triangles or vertices. Terrains get half of that, and trees most of what is left.</summary>
        private const int MostTerrainTriangles = 2_000_000, Full = 3_900_000;

        /// <summary>How far a terrain's triangles may be from its heights, in metres.</summary>
        private const float TerrainTolerance = 0.1f;

        /// <summary>How far a door's leaf may stick out of its box, in metres: for handles and a loose fit.</summary>
        private const float LeafSlack = 0.15f;

        private static readonly int[] BoxFaces =
        {
            0, 1, 3, 0, 3, 2, 4, 6, 7, 4, 7, 5, 0, 4, 5, 0, 5, 1, 2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3,
        };

        private readonly Coordinates coordinates;
        private readonly List<BoxVolume> doors = new List<BoxVolume>();
        private readonly List<Vec3> vertices = new List<Vec3>();
        private readonly List<int> indices = new List<int>();
        private readonly List<Wall> walls = new List<Wall>();

        public Geometry(Coordinates coordinates) => this.coordinates = coordinates;

        /// <summary>The triangles that it has gathered, or null if there are none.</summary>
        public Polygons? Triangles => indices.Count == 0 ? null : new Polygons(vertices.ToArray(), indices.ToArray());

        public Wall[] Walls => walls.ToArray();

        /// <summary>How many shapes it has left out because they stand in a door's box.</summary>
        public int LeafCount { get; private set; }

        /// <summary>Whether it has nearly as many triangles or vertices as the library takes.</summary>
        public bool IsFull => Math.Max(vertices.Count, indices.Count / 3) > Full;

        /// <summary>From now on, a shape that stands within this box is a door's leaf, and is left out.</summary>
        public void AddDoor(in Frame pose, Vec3 size) => doors.Add(coordinates.Volume(pose, size));

        /// <summary>Whether a point of the engine's is in a door's box.</summary>
        public bool IsInDoor(Vec3 point) => IsLeaf(new[] { coordinates.Inward(point) });

        public void AddMesh(in Frame pose, ReadOnlySpan<Vec3> points, ReadOnlySpan<int> triangles)
        {
            foreach (var index in triangles)
                if ((uint)index >= points.Length) throw HunchException.Invalid($"triangles: {index} is not one of {points.Length} points");
            if (triangles.Length % 3 != 0) throw HunchException.Invalid("triangles: do not come in threes");
            var placed = Place(pose, points);
            if (SkipsAsLeaf(placed)) return;
            foreach (var index in triangles) indices.Add(vertices.Count + index);
            vertices.AddRange(placed);
        }

        public void AddBox(in Frame pose, Vec3 centre, Vec3 size)
        {
            var corners = new Vec3[8];
            for (var i = 0; i < 8; i++)
                corners[i] = centre + new Vec3(size.X * ((i & 1) - 0.5f), size.Y * ((i >> 1 & 1) - 0.5f), size.Z * ((i >> 2) - 0.5f));
            AddMesh(pose, corners, BoxFaces);
        }

        /// <summary>As in Unity, it stays round, and takes the largest of its scales.</summary>
        public void AddSphere(in Frame pose, Vec3 centre, float radius)
        {
            var round = pose.Unscaled;
            round.Origin = pose.Point(centre);
            AddPill(round, radius * MathF.Max(pose.Up.Length, MathF.Max(pose.Right.Length, pose.Forward.Length)), 0);
        }

        /// <summary>Along X, Y or Z for an <paramref name="axis"/> of 0, 1 or 2. Its height includes its caps.</summary>
        /// <remarks>A forest has too many trunks for round ones, so a slender capsule that <paramref name="isTrunk"/> is an open tube with six sides.</remarks>
        public void AddCapsule(in Frame pose, Vec3 centre, float radius, float height, int axis, bool isTrunk = false)
        {
            Vec3[] axes = { pose.Right, pose.Up, pose.Forward };
            var upright = new Frame(pose.Point(centre), axes[(axis + 2) % 3], axes[axis], axes[(axis + 1) % 3]);
            radius *= MathF.Max(upright.Right.Length, upright.Forward.Length);
            var halfLength = MathF.Max(height * upright.Up.Length / 2 - radius, 0);
            if (isTrunk && halfLength > radius) AddTube(upright.Unscaled, radius, halfLength + radius);
            else AddPill(upright.Unscaled, radius, halfLength);
        }

        /// <summary>Heights run from 0 to 1, by Z and then X. <paramref name="isSolid"/> has one fewer each way, and is false at a hole.</summary>
        /// <returns>Whether it is within 10 cm of those heights. It is coarser if it would need more than its share of triangles among so many <paramref name="terrains"/>.</returns>
        public bool AddTerrain(Vec3 corner, Vec3 size, float[,] heights, bool[,] isSolid, int terrains = 1)
        {
            var (land, wanted) = (new Heightmap(size, heights, isSolid), TerrainTolerance * coordinates.UnitsPerMetre);
            var tolerance = wanted;
            while (tolerance < size.Y && land.Count(tolerance) > MostTerrainTriangles / terrains) tolerance *= 1.5f;
            var triangles = land.Triangles(tolerance);
            if (triangles.Indices.Length > 0) AddMesh(Frame.At(corner), triangles.Vertices.Span, triangles.Indices.Span);
            return tolerance == wanted;
        }

        /// <summary>In 2D: the edges of a polygon, or of a chain that does not close.</summary>
        public void AddOutline(in Frame pose, ReadOnlySpan<Vec3> points, bool isClosed)
        {
            var placed = Place(pose, points);
            if (SkipsAsLeaf(placed)) return;
            for (var i = isClosed ? 0 : 1; i < placed.Length; i++)
            {
                var from = placed[(i + placed.Length - 1) % placed.Length];
                if ((from - placed[i]).Length > 1e-3f) walls.Add(new Wall { From = from, To = placed[i], Height = Coordinates.FlatHeight });
            }
        }

        /// <summary>In 2D: all that lies within a radius of a line, which is a circle if its ends are the same.</summary>
        public void AddRoundOutline(in Frame pose, Vec3 from, Vec3 to, float radius)
        {
            var points = new Vec3[Sides + 2];
            var start = MathF.Atan2(to.Y - from.Y, to.X - from.X) - MathF.PI / 2;
            for (var i = 0; i < points.Length; i++)
            {
                var isFar = i <= Sides / 2;
                var angle = start + 2 * MathF.PI * (isFar ? i : i - 1) / Sides;
                points[i] = (isFar ? to : from) + new Vec3(MathF.Cos(angle), MathF.Sin(angle), 0) * radius;
            }
            AddOutline(pose, points, true);
        }

        private void AddPill(in Frame pose, float radius, float halfLength)
        {
            var (points, triangles) = (new List<Vec3>(), new List<int>());
            for (var ring = 0; ring <= 2 * Rings + 1; ring++)
            {
                var isTop = ring > Rings;
                var pitch = MathF.PI / 2 * ((isTop ? ring - 1 : ring) - Rings) / Rings;
                var rim = new Vec3(MathF.Cos(pitch) * radius, MathF.Sin(pitch) * radius + (isTop ? halfLength : -halfLength), 0);
                for (var side = 0; side <= Sides; side++)
                {
                    if (ring <= 2 * Rings && side < Sides) AddQuad(triangles, points.Count, 1, Sides + 1);
                    points.Add(rim.Turned(2 * MathF.PI * side / Sides));
                }
            }
            AddMesh(pose, points.ToArray(), triangles.ToArray());
        }

        private void AddTube(in Frame pose, float radius, float halfLength)
        {
            var (points, triangles) = (new Vec3[2 * TrunkSides + 2], new List<int>());
            for (var i = 0; i < points.Length; i++) points[i] = new Vec3(radius, i % 2 == 0 ? -halfLength : halfLength, 0).Turned(2 * MathF.PI * (i / 2) / TrunkSides);
            for (var side = 0; side < TrunkSides; side++) AddQuad(triangles, 2 * side, 2, 1);
            AddMesh(pose, points, triangles.ToArray());
        }

        private static void AddQuad(List<int> triangles, int first, int across, int up) =>
            triangles.AddRange(new[] { first, first + up, first + up + across, first, first + up + across, first + across });

        private Vec3[] Place(in Frame pose, ReadOnlySpan<Vec3> points)
        {
            var placed = new Vec3[points.Length];
            for (var i = 0; i < placed.Length; i++) placed[i] = coordinates.Inward(pose.Point(points[i]));
            return placed;
        }

        private bool SkipsAsLeaf(Vec3[] points)
        {
            if (!IsLeaf(points)) return false;
            LeafCount++;
            return true;
        }

        private bool IsLeaf(Vec3[] points) => doors.Exists(door => Array.TrueForAll(points, point =>
        {
            Vec3 local = (point - door.Centre).Turned(-door.Yaw), most = door.Size / 2;
            return MathF.Max(MathF.Abs(local.X) - most.X, MathF.Max(MathF.Abs(local.Y) - most.Y, MathF.Abs(local.Z) - most.Z)) <= LeafSlack;
        }));
    }
}
