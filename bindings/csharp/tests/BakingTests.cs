#nullable enable
using System;
using System.Runtime.InteropServices;
using Hunch.Staging;
using static Hunch.Tests.Rig;

namespace Hunch.Tests
{
    internal static class BakingTests
    {
        private static readonly Frame Origin = Frame.At(default);
        private static readonly Coordinates Solid = new Coordinates(Origin);

        /// <summary>A hall that is 20 m long and 4 m wide, on each of some storeys.</summary>
        private static NavFloor Hall(params float[] heights)
        {
            var floor = new NavFloor();
            foreach (var y in heights)
            {
                floor.Add(V(0, y, 0), V(20, y, 0), V(20, y, 4));
                floor.Add(V(0, y, 0), V(20, y, 4), V(0, y, 4));
            }
            return floor;
        }

        private static (float Area, int Islands) Measure(NavFloor floor)
        {
            using var level = Level.FromNavmesh(floor.ToPolygons(Solid));
            var area = 0f;
            foreach (var each in level.Areas()) area += each;
            return (area, Array.FindAll(level.Notes(), note => note.Kind == NoteKind.Island).Length);
        }

        private static Region Crate(Frame pose, Vec3 size, float agentRadius)
        {
            var shape = new Geometry(Solid);
            shape.AddBox(pose, default, size);
            return Region.Hole(pose, shape.Triangles!.Vertices.Span, agentRadius, 2);
        }

        public static void AnObstacleCarvesItsOwnStoreyAndLeavesTheFloorJoined()
        {
            for (var turn = 0; turn < 12; turn++)
            {
                var floor = Hall(0, 4);
                Check.That(floor.Cut(Crate(Rotated(Frame.At(V(3 + 1.2f * turn, 0.5f, 2)), Vec3.Up, 0.3f * turn), V(1, 1, 1), 0.5f)));
                var (area, islands) = Measure(floor);
                // The hole is a square of 2 m with its corners bevelled.
                Check.That(MathF.Abs(area - (160 - 3.83f)) < 0.3f && islands == 2, (turn, area, islands));
            }
            Check.That(!Hall(0).Cut(Crate(Frame.At(V(10, 3, 2)), V(1, 1, 1), 0.5f)));
            Check.That(!Hall(0).Cut(Crate(Frame.At(V(10, 0.5f, 6)), V(1, 1, 1), 0.5f)));
            var shut = Hall(0);
            Check.That(shut.Cut(Crate(Frame.At(V(10, 1.5f, 2)), V(0.2f, 1, 3.8f), 0.5f)) && Measure(shut).Islands == 2);
        }

        public static void AHoleThatUnityHasCarvedIsMended()
        {
            for (var turn = 0; turn < 12; turn++)
            {
                // The two leaves of a shut door, a crate in the open and one by the wall. The lift is as high as both storeys.
                var obstacles = new[]
                {
                    (Frame.At(V(10, 1, 1)), V(0.1f, 2, 2)), (Frame.At(V(10, 1, 3)), V(0.1f, 2, 2)), (Frame.At(V(18, 3, 2)), V(0.5f, 6, 4)),
                    (Rotated(Frame.At(V(3 + 0.1f * turn, 0.5f, 2)), Vec3.Up, 0.3f * turn), V(1, 1, 1)), (Frame.At(V(13.5f + 0.1f * turn, 0.5f, 0)), V(1, 1, 1)),
                };
                var floor = Hall(0, 4);
                foreach (var (pose, size) in obstacles) floor.Cut(Crate(pose, size, 0.5f));
                Check.That(Measure(floor).Islands == 5, turn);
                foreach (var (pose, size) in obstacles) floor.Fill(Crate(pose, size, 0.6f), 2);
                var (area, islands) = Measure(floor);
                Check.That(MathF.Abs(area - 160) < 0.2f && islands == 2, (turn, area, islands));
            }
        }

        public static void MendingOpensADoorwayButNotTheWallBesideIt()
        {
            foreach (var hasDoorway in new[] { false, true })
            {
                // The NavMesh keeps 0.5 m from a wall that is 0.2 m thick. The obstacle is a door in that wall, or a crate against it.
                var (floor, turned) = (new NavFloor(), Rotated(Frame.At(V(3, 0, 1)), Vec3.Up, 0.7f));
                void Add(float x, float z, float width, float depth)
                {
                    floor.Add(turned.Point(V(x, 0, z)), turned.Point(V(x + width, 0, z)), turned.Point(V(x + width, 0, z + depth)));
                    floor.Add(turned.Point(V(x, 0, z)), turned.Point(V(x + width, 0, z + depth)), turned.Point(V(x, 0, z + depth)));
                }
                Add(-5.6f, -3, 5, 6);
                Add(0.6f, -3, 5, 6);
                if (hasDoorway) Add(-0.6f, -0.25f, 1.2f, 0.5f);
                var (pose, size) = hasDoorway ? (turned.MovedTo(V(0, 1, 0)), V(0.3f, 2, 1.5f)) : (turned.MovedTo(V(0.6f, 0.5f, 0)), V(1, 1, 1));
                Check.That(floor.Cut(Crate(pose, size, 0.5f)) && Measure(floor).Islands == 2);
                floor.Fill(Crate(pose, size, 0.6f), 2);
                Check.That(Measure(floor).Islands == (hasDoorway ? 1 : 2), Measure(floor));
            }
        }

        public static void MendingAddsNoFloorBeyondALedge()
        {
            var (floor, pose) = (Hall(0), Frame.At(V(20, 1, 2)));
            floor.Cut(Crate(pose, V(0.1f, 2, 2), 0.5f));
            floor.Fill(Crate(pose, V(0.1f, 2, 2), 0.6f), 2);
            floor.Fill(Crate(Frame.At(V(10, 1, 9)), V(1, 1, 1), 0.6f), 2);
            Check.That(MathF.Abs(Measure(floor).Area - 80) < 0.05f, Measure(floor));
        }

        public static void BoundsKeepOnlyTheFloorWithinThem()
        {
            var floor = Hall(0, 4);
            var moved = new Coordinates(Rotated(Frame.At(V(10, 0, 0)), Vec3.Up, MathF.PI / 2), false, 2);
            floor.Keep(Region.Around(moved, new[] { V(-9, 0, -1), V(9, 0, 2) }, 1));
            var (area, islands) = Measure(floor);
            Check.That(MathF.Abs(area - 24) < 0.1f && islands == 1, (area, islands));
            floor.Keep(Region.Box(Origin, new[] { V(50, -1, 0), V(60, 1, 4) }));
            Check.That(floor.IsEmpty);
        }

        public static void TheNavMeshOfAWholeDefaultTerrainIsAccepted()
        {
            var floor = new NavFloor();
            floor.Add(V(0, 0, 0), V(999, 0, 0), V(999, 0, 999));
            floor.Add(V(0, 0, 0), V(999, 0, 999), V(0, 0, 999));
            using var level = Level.FromNavmesh(floor.ToPolygons(Solid));
            Check.That(level.Summary().IslandCount == 1 && level.Summary().FloorArea > 990 * 990, level.Summary().FloorArea);
        }

        public static void ALoneLayerOfGapsIsWalkedRoundAndSeenOver()
        {
            var grid = new TileGrid(new Coordinates(Origin, true));
            foreach (var (x, kind) in new[] { (0, TileKind.Wall), (2, TileKind.Gap), (4, TileKind.Wall), (4, TileKind.Gap) })
                grid.Add(V(x + 0.5f, 0.5f, 0), V(1, 0, 0), V(0, 1, 0), kind);
            using var bake = grid.Begin(LevelDef.Default());
            using var level = bake.Finish();
            Check.That(level.Summary().NodeCount == 2 && level.Summary().IslandCount == 2 && level.VisibleNodes(0).Length == 2);
        }

        public static void AFingerprintChangesOnlyWithWhatIsBaked()
        {
            ulong OfHall(float spacing, params float[] heights)
            {
                var def = LevelDef.Default();
                def.Spacing = spacing;
                return Level.Fingerprint(Hall(heights).ToPolygons(Solid), def: def);
            }
            Check.That(OfHall(1, 0, 4) == OfHall(1, 4, 0) && OfHall(1, 0, 4) != OfHall(1, 0, 5) && OfHall(1, 0) != OfHall(2, 0));

            ulong OfGraph(float x, float wallX, bool oneWay, Access access = Access.Everyone)
            {
                var flat = new Coordinates(Origin, true);
                using var graph = new WaypointGraph(flat);
                var solids = new Geometry(flat);
                solids.AddOutline(Origin, new[] { V(wallX, 5, 0), V(wallX, 9, 0) }, false);
                graph.Link(graph.Add(default), graph.Add(V(3, 0, 0)), oneWay, access);
                graph.Add(V(x, 0, 0));
                graph.Begin(LevelDef.Default(), solids, 0).Dispose();
                return graph.Fingerprint;
            }
            var first = OfGraph(9, 1, false);
            Check.That(first == OfGraph(9, 1, false) && first != OfGraph(8, 1, false) && first != OfGraph(9, 2, false) && first != OfGraph(9, 1, true));
            Check.That(first != OfGraph(9, 1, false, Access.Teleporter));

            ulong OfTiles(float x, TileKind kind)
            {
                var grid = new TileGrid(new Coordinates(Origin, true));
                grid.Add(V(x, 0, 0), V(1, 0, 0), V(0, 1, 0), TileKind.Floor);
                grid.Add(V(x + 1, 0, 0), V(1, 0, 0), V(0, 1, 0), kind);
                grid.Begin(LevelDef.Default()).Dispose();
                return grid.Fingerprint;
            }
            first = OfTiles(0, TileKind.Wall);
            Check.That(first == OfTiles(0, TileKind.Wall) && first != OfTiles(1, TileKind.Wall) && first != OfTiles(0, TileKind.Gap));
        }

        private static float Hills(float x, float z) => 4 * MathF.Abs(MathF.Sin(MathF.PI * x / 20) * MathF.Sin(MathF.PI * z / 40));

        /// <summary>Two flat triangles that stand for <see cref="Hills"/>, and perhaps two for a level storey that is over or under them all.</summary>
        private static NavFloor HillFloor(float? storey = null)
        {
            var floor = new NavFloor(point =>
            {
                var nearest = point.WithY(storey ?? 99);
                for (var i = 0; i < 21 * 21; i++)
                {
                    var (x, z) = (Math.Clamp(point.X + (i % 21 - 10) / 5f, 0, 40), Math.Clamp(point.Z + (i / 21 - 10) / 5f, 0, 40));
                    if ((V(x, Hills(x, z), z) - point).Length < (nearest - point).Length) nearest = V(x, Hills(x, z), z);
                }
                return nearest;
            });
            foreach (var y in storey is float other ? new[] { 0, other } : new[] { 0f })
            {
                floor.Add(V(0, y, 0), V(40, y, 0), V(40, y, 40));
                floor.Add(V(0, y, 0), V(40, y, 40), V(0, y, 40));
            }
            return floor;
        }

        public static void AnObstacleOnAHillCarvesTheHillAndNotTheCellarBelow()
        {
            var floor = HillFloor(-3);
            Check.That(floor.Cut(Crate(Frame.At(V(10, 4.5f, 20)), V(1, 1, 1), 0.5f)));
            var (triangles, areas) = (floor.ToPolygons(Solid), new float[2]);
            for (var i = 0; i < triangles.Indices.Length; i += 3)
            {
                Vec3 Corner(int corner) => triangles.Vertices.Span[triangles.Indices.Span[i + corner]];
                areas[Corner(0).Y < -2 ? 1 : 0] += MathF.Abs((Corner(1) - Corner(0)).Cross(Corner(2) - Corner(0)).Y) / 2;
            }
            Check.That(MathF.Abs(areas[0] - (1600 - 3.83f)) < 0.1f && areas[1] == 1600, (areas[0], areas[1]));
            // This one is in the hill, where only the flat triangles pass.
            Check.That(!HillFloor().Cut(Crate(Frame.At(V(10, 0.5f, 20)), V(1, 1, 1), 0.5f)));
        }

        public static void AFlatNavMeshIsSetOnTheHillsOfItsTerrain()
        {
            var (heights, isSolid) = (new float[65, 65], new bool[64, 64]);
            for (var i = 0; i < 65 * 65; i++) (heights[i / 65, i % 65], isSolid[i / 65 % 64, i % 65 % 64]) = (Hills(i % 65 * 40f / 64, i / 65 * 40f / 64) / 4, true);
            var (floor, solids) = (HillFloor(), new Geometry(Solid));
            solids.AddTerrain(default, V(40, 4, 40), heights, isSolid);
            floor.Cut(Crate(Frame.At(V(20, 0.5f, 8)), V(2, 1, 2), 0.5f));
            floor.Cut(Crate(Frame.At(V(10, 4.5f, 20)), V(2, 1, 2), 0.5f));
            floor.Keep(Region.Box(Origin, new[] { V(0, -9, 0), V(31, 9, 40) }));
            using var level = Level.FromNavmesh(floor.ToPolygons(Solid), default, solids.Triangles);
            var astray = Array.FindAll(level.Positions(), node => MathF.Abs(node.Y - Hills(node.X, node.Z)) > 0.5f);
            Check.That(astray.Length == 0 && level.Summary().IslandCount == 1, string.Join(" ", Array.ConvertAll(astray, node => (node, Hills(node.X, node.Z)))));
            Check.That(!Array.Exists(level.Positions(), node => MathF.Abs(node.X - 10) < 1 && MathF.Abs(node.Z - 20) < 1));
        }

        public static void AMeshIsDecodedFromItsBuffers()
        {
            var vertices = MemoryMarshal.AsBytes<float>(new float[] { 9, 1, 2, 3, 9, 9, 4, 5, 6, 9 });
            Check.Near(MeshBytes.Positions(vertices, 2, 20, 4)[1], V(4, 5, 6));
            Check.That(string.Join(" ", MeshBytes.Indices(MemoryMarshal.AsBytes<ushort>(new ushort[] { 7, 60000, 2, 7 }), false, 1, 2, 10)) == "60010 12");
            Check.That(string.Join(" ", MeshBytes.Indices(MemoryMarshal.AsBytes<int>(new[] { 7, 70000, 2 }), true, 1, 2, 0)) == "70000 2");
        }

        public static void AReportGroupsWhatWasTakenAndWarnsOfIslands()
        {
            var report = new BakeReport();
            report.AddSkipped("triggers", "Exit");
            report.AddSkipped("the layer Props", "Fence", true);
            for (var i = 0; i < 10; i++) report.AddWall("boxes", i.ToString());
            report.AddFloor("NavMesh", "Yard");
            using var level = Level.FromGrid(new byte[] { 1, 1, 1, 0, 1 }, 5);
            report.AddLevel(level, new Coordinates(Frame.At(V(100, 0, 0))));
            var lines = report.ToString().Split('\n');
            Check.That(lines[0] == "Floor, NavMesh: Yard." && lines[1] == "Walls, boxes: 0, 1, 2, 3, 4, 5, 6, 7 and 2 more.", report);
            Check.That(lines[2] == "Skipped, triggers: Exit." && lines[4].StartsWith("Level, nodes: 4", StringComparison.Ordinal), report);
            Check.That(report.Warnings.Count == 2 && report.Warnings[0].Contains("Fence") && report.Warnings[1].Contains("(104.5, 0, 0.5)"), report);
        }
    }
}
