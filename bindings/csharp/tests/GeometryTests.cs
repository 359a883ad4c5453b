#nullable enable
using System;
using Hunch.Staging;
using static Hunch.Tests.Rig;

namespace Hunch.Tests
{
    internal static class GeometryTests
    {
        private static readonly Frame Origin = Frame.At(default);
        private static readonly Frame Stretched = new Frame(V(10, 0, 0), V(2, 0, 0), V(0, 3, 0), V(0, 0, -1));
        private static readonly Coordinates Solid = new Coordinates(Origin), Flat = new Coordinates(Origin, true, 2);

        /// <summary>The greatest coordinates of what is added.</summary>
        private static Vec3 Reach(Action<Geometry> add)
        {
            var (geometry, most) = (new Geometry(Solid), V(-99, -99, -99));
            add(geometry);
            foreach (var point in geometry.Triangles!.Vertices.Span)
                most = V(MathF.Max(most.X, point.X), MathF.Max(most.Y, point.Y), MathF.Max(most.Z, point.Z));
            return most;
        }

        private static bool Sees(Bake bake, Vec3 from, Vec3 to)
        {
            using (bake)
            using (var level = bake.Finish())
                return Array.IndexOf(level.VisibleNodes(level.NearestNode(from)), level.NearestNode(to)) >= 0;
        }

        private static bool SeesPast(Action<Geometry> add)
        {
            Geometry floor = new Geometry(Solid), solids = new Geometry(Solid);
            floor.AddMesh(Origin, new[] { V(-4, 0, -2), V(4, 0, -2), V(4, 0, 2), V(-4, 0, 2) }, new[] { 0, 1, 2, 0, 2, 3 });
            solids.AddBox(Origin, V(0, -0.5f, 0), V(8, 1, 4));
            add(solids);
            return Sees(Bake.FromNavmesh(floor.Triangles!, default, solids.Triangles), V(-3.5f, 0, 0.5f), V(3.5f, 0, 0.5f));
        }

        public static void CoordinatesAreMeasuredFromTheWorldsObject()
        {
            // A quarter turn in Unity takes +Z to +X.
            var turned = new Coordinates(new Frame(V(10, 1, 0), V(0, 0, -5), V(0, 5, 0), V(5, 0, 0)));
            Check.Near(turned.Inward(V(12, 4, 1)), V(-1, 3, 2));
            Check.Near(turned.Outward(V(-1, 3, 2)), V(12, 4, 1));
            Check.Near(turned.Facing(Origin), V(-1, 0, 0));
            Check.Near(turned.Feet(Frame.At(V(10, 2, 0)), 1), default);
            Check.Near(Flat.Inward(V(4, 6, 9)), V(2, 0, 3));
            Check.Near(Flat.Outward(V(2, 1.6f, 3)), V(4, 6, 0));
            Check.Near(Flat.Facing(Origin), V(1, 0, 0));
            Check.Near(Flat.TurnAxis, V(0, 0, 1));
            Check.Refused(Status.InvalidArgument, "unitsPerMetre", () => new Coordinates(Origin, true, 0));
            Check.Refused(Status.InvalidArgument, "scale", () => new Coordinates(default(Frame)));
        }

        public static void ABoxFollowsItsObjectsTurnAndScale()
        {
            var box = Solid.Volume(Rotated(Stretched, Vec3.Up, 0.5f), V(1, 2, 3));
            Check.Near(box.Size, V(2, 6, 3));
            Check.Near(box.Yaw, -0.5f);
            box = Flat.Volume(Rotated(Stretched, V(0, 0, 1), 0.5f), V(1, 2, 3));
            Check.Near(box.Size, V(1, Coordinates.FlatHeight, 3));
            Check.Near(box.Yaw, 0.5f);
            var length = 0f;
            new Outlines(Solid, (from, to) => length += (to - from).Length).Box(box);
            Check.Near(length, 4 * (4 + Coordinates.FlatHeight));
        }

        public static void ABoxsCentreTurnsAndScalesWithItsObject()
        {
            var hinge = new Frame(V(10, 0, 0), V(0, 0, -2), Vec3.Up, V(1, 0, 0));
            var box = Solid.Volume(hinge.MovedTo(V(0.5f, 1, 0)), V(1, 2, 0.2f));
            Check.That((box.Centre - V(10, 1, -1)).Length < 1e-4f && box.Size.X == 2, box.Centre);
        }

        public static void CollidersScaleAsUnitysDo()
        {
            Check.Near(Reach(it => it.AddBox(Stretched, V(1, 0, 0), V(1, 2, 4))), V(13, 3, 2));
            Check.Near(Reach(it => it.AddSphere(Stretched, V(1, 0, 0), 1)), V(15, 3, 3));
            Check.Near(Reach(it => it.AddCapsule(Stretched, default, 0.5f, 4, 1)), V(11, 6, 1));
            Check.Near(Reach(it => it.AddCapsule(Stretched, default, 0.5f, 4, 0)), V(14, 1.5f, 1.5f));
            Check.Near(Reach(it => it.AddCapsule(Stretched, default, 0.5f, 1, 2)), V(11.5f, 1.5f, 1.5f));
            Check.Refused(Status.InvalidArgument, "triangles", () => Reach(it => it.AddMesh(Origin, new Vec3[2], new[] { 0, 1, 2 })));
        }

        public static void CollidersStopSightButADoorsLeafDoesNot()
        {
            var middle = Frame.At(V(0, 1.2f, 0.4f));
            Check.That(SeesPast(it => { }));
            Check.That(!SeesPast(it => it.AddBox(middle, default, V(0.2f, 2.4f, 2))));
            Check.That(!SeesPast(it => it.AddSphere(middle, default, 1)));
            Check.That(!SeesPast(it => it.AddCapsule(middle, default, 0.5f, 3, 1)));
            foreach (var width in new[] { 2, 4 })
            {
                Check.That(width == 2 == SeesPast(it =>
                {
                    it.AddDoor(Rotated(middle, Vec3.Up, MathF.PI / 2), V(2, 2.4f, 0.2f));
                    it.AddBox(middle, default, V(0.2f, 2.4f, width));
                }));
            }
        }

        public static void ATerrainsRidgeStopsSightUnlessItIsAHole()
        {
            var (heights, solid) = (new float[3, 3] { { 0, 1, 0 }, { 0, 1, 0 }, { 0, 1, 0 } }, new bool[2, 2] { { true, true }, { true, true } });
            Check.That(!SeesPast(it => it.AddTerrain(V(-1, 0, -2), V(2, 3, 4), heights, solid)));
            Check.That(SeesPast(it => it.AddTerrain(V(-1, 0, -2), V(2, 3, 4), heights, new bool[2, 2])));
            solid = new bool[512, 512];
            solid[511, 510] = true;
            Check.Near(Reach(it => it.AddTerrain(V(1, 2, 3), V(512, 9, 70), new float[513, 513], solid)), V(512, 2, 73));
            Check.Refused(Status.InvalidArgument, "heights", () => Reach(it => it.AddTerrain(default, V(1, 1, 1), new float[4, 4], new bool[3, 3])));
        }

        private static (float[,] Heights, bool[,] IsSolid) Land(int cells, Func<int, int, float> height)
        {
            var (heights, isSolid) = (new float[cells + 1, cells + 1], new bool[cells, cells]);
            for (var z = 0; z <= cells; z++)
                for (var x = 0; x <= cells; x++) (heights[z, x], isSolid[z % cells, x % cells]) = (height(x, z), true);
            return (heights, isSolid);
        }

        private static Vec3[][] TrianglesOf(Polygons mesh)
        {
            var triangles = new Vec3[mesh.Indices.Length / 3][];
            for (var i = 0; i < triangles.Length; i++)
                triangles[i] = Array.ConvertAll(mesh.Indices.Slice(3 * i, 3).ToArray(), corner => mesh.Vertices.Span[corner]);
            return triangles;
        }

        public static void ATerrainKeepsABankThatIsOneCellWide()
        {
            var (heights, isSolid) = Land(512, (x, z) => x == 257 ? 1 : 0);
            Check.That(!SeesPast(it => it.AddTerrain(V(-257, 0, -256), V(512, 2, 512), heights, isSolid)));
        }

        public static void ATerrainHasFewTrianglesThatKeepToItsHeights()
        {
            var (heights, isSolid) = Land(128, (x, z) => 0.5f + 0.2f * MathF.Sin(x / 19f) * MathF.Cos(z / 23f) + (x == 37 && z % 50 == 11 ? 0.1f : 0));
            isSolid[70, 3] = isSolid[0, 127] = false;
            var land = new Geometry(Solid);
            Check.That(land.AddTerrain(default, V(128, 10, 128), heights, isSolid));
            var (triangles, area) = (TrianglesOf(land.Triangles!), 0f);
            foreach (var corners in triangles)
            {
                var normal = (corners[1] - corners[0]).Cross(corners[2] - corners[0]);
                area += normal.Y / 2;
                float Least(Func<Vec3, float> of) => MathF.Min(of(corners[0]), MathF.Min(of(corners[1]), of(corners[2])));
                for (var z = (int)Least(it => it.Z); z <= -Least(it => -it.Z); z++)
                {
                    for (var x = (int)Least(it => it.X); x <= -Least(it => -it.X); x++)
                    {
                        var point = V(x, 10 * heights[z, x], z);
                        bool IsWithin(int side) => (corners[(side + 1) % 3] - corners[side]).Cross(point - corners[side]).Y >= 0;
                        Check.That(!(IsWithin(0) && IsWithin(1) && IsWithin(2)) || MathF.Abs((point - corners[0]).Dot(normal) / normal.Y) <= 0.101f, point);
                    }
                }
            }
            Check.That(area == 128 * 128 - 2 && triangles.Length < 128 * 128 / 4, (area, triangles.Length));
            land = new Geometry(Solid);
            Check.That(!land.AddTerrain(default, V(128, 10, 128), heights, isSolid, 4000) && land.Triangles!.Indices.Length <= 3 * 500);
        }

        public static void AConvexCollidersHullFillsItsHollows()
        {
            var posts = new Geometry(Solid);
            foreach (var z in new[] { -1.8f, 1.8f }) posts.AddBox(Origin, V(0, 1.5f, z), V(0.4f, 3, 0.4f));
            Polygons mesh = posts.Triangles!, hull = Hull.Of(mesh);
            Check.That(SeesPast(it => it.AddMesh(Origin, mesh.Vertices.Span, mesh.Indices.Span)));
            Check.That(!SeesPast(it => it.AddMesh(Origin, hull.Vertices.Span, hull.Indices.Span)));
            foreach (var flat in new[] { new Polygons(new[] { V(0, 0, 0), V(1, 0, 0), V(1, 0, 1), V(0, 0, 1) }, new int[6]), new Polygons(new Vec3[5], new int[3]) })
                Check.That(Hull.Of(flat) == flat);
        }

        public static void AHullIsClosedAndHoldsEveryPoint()
        {
            var random = new Random(1);
            for (var trial = 0; trial < 60; trial++)
            {
                // A lattice has many points on each face and each edge, and a ball has more corners than a hull may keep.
                var (points, isBall) = (new Vec3[trial == 0 ? 5000 : 300], trial == 0);
                var pose = Rotated(Frame.At(V(trial, 0, 0)), V(1, 2, 3).Normalized, trial / 2);
                float Any() => isBall || trial % 3 == 0 ? (float)random.NextDouble() * 4 - 2 : random.Next(5) - 2;
                for (var i = 0; i < points.Length; i++) points[i] = isBall ? V(Any(), Any(), Any()).Normalized : pose.Point(V(Any(), Any(), Any()));
                var hull = Hull.Of(new Polygons(points, default));
                Check.That(hull.Indices.Length / 3 == 2 * hull.Vertices.Length - 4 && hull.Vertices.Length <= 255, trial);
                foreach (var corners in TrianglesOf(hull))
                {
                    var normal = (corners[1] - corners[0]).Cross(corners[2] - corners[0]);
                    Check.That(normal.Length < 1e-3f || Array.TrueForAll(points, point => (point - corners[0]).Dot(normal.Normalized) < (isBall ? 0.03f : 0.005f)), trial);
                }
            }
        }

        public static void ATreesTrunkIsPlacedAsItsInstanceSaysAndStopsSight()
        {
            var root = Rotated(new Frame(V(7, 7, 7), V(2, 0, 0), V(0, 2, 0), V(0, 0, 2)), Vec3.Up, 1);
            var trunk = Frame.OfTree(V(-3, 0, 0.5f), MathF.PI / 2, 1.5f, 2).Placing(root.MovedTo(V(0, 0, 1)), root);
            Check.Near(trunk.Origin, V(0, 0, 0.5f));
            Check.Near(trunk.Point(V(0, 1, 1)), V(3, 4, 0.5f));
            Check.That(!SeesPast(it => it.AddCapsule(trunk, V(0, 1, 0), 0.15f, 2, 1, true)));
            var forest = new Geometry(Solid);
            forest.AddCapsule(trunk, V(0, 1, 0), 0.15f, 2, 1, true);
            Check.That(forest.Triangles!.Indices.Length == 3 * 12 && !forest.IsFull);
        }

        public static void WaypointsLinkOnlyWhereNoOutlineIsInTheWay()
        {
            bool SeesRound(Action<Geometry> add)
            {
                using var graph = new WaypointGraph(Flat);
                var solids = new Geometry(Flat);
                add(solids);
                graph.Add(V(-4, 2, 0));
                graph.AddJson(@"{""format"":""hunch-graph"",""version"":1,""links"":[{""from"":7,""to"":9}],
                    ""waypoints"":[{""id"":7,""position"":[2,0,1]},{""id"":9,""position"":[4,0,1]}]}");
                return Sees(graph.Begin(LevelDef.Default(), solids, 5), V(-2, 0, 1), V(2, 0, 1));
            }
            Vec3[] cup = { V(0, 0, 0), V(20, 0, 0), V(20, 4, 0), V(0, 4, 0) };
            Check.That(SeesRound(it => it.AddOutline(Origin, cup, false)));
            Check.That(!SeesRound(it => it.AddOutline(Origin, cup, true)));
            Check.That(SeesRound(it => it.AddRoundOutline(Origin, default, default, 1)));
            Check.That(!SeesRound(it => it.AddRoundOutline(Origin, default, V(0, 1.5f, 0), 1)));
        }

        private static Vec3[] Floor(Predicate<Vec3>? isBlocked, params (int X, int Y, bool IsWall)[] tiles)
        {
            var grid = new TileGrid(Flat);
            foreach (var (x, y, isWall) in tiles) grid.Add(V(x + 0.5f, y + 0.5f, 0), V(1, 0, 0), V(0, 1, 0), isWall ? TileKind.Wall : TileKind.Floor);
            using var bake = grid.Begin(LevelDef.Default(), isBlocked);
            using var level = bake.Finish();
            return level.Positions();
        }

        public static void TilesMakeAGridWhoseNodesAreAtTheirCentres()
        {
            var floor = Floor(point => point.X > 3, (1, -2, true), (1, -2, false), (-3, -2, false), (3, 0, false));
            Check.That(floor.Length == 1);
            Check.Near(Flat.Outward(floor[0]), V(-2.5f, -1.5f, 0));
            Check.That(Floor(null, (0, 0, true), (2, 2, true)).Length == 7);
            Check.Refused(Status.TooLarge, "tiles", () => Floor(null, (0, 0, true), (9000, 9000, true)));
            Check.Refused(Status.InvalidArgument, "squares", () => new TileGrid(Flat).Add(default, V(1, 0, 0), V(0.5f, 0.75f, 0), TileKind.Floor));
            Check.Refused(Status.InvalidArgument, "2D", () => new TileGrid(Solid).Add(default, V(1, 0, 0), V(0, 1, 0), TileKind.Floor));
        }
    }
}
