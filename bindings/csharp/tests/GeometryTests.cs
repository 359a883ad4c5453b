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
            solid[0, 0] = true;
            Check.Near(Reach(it => it.AddTerrain(V(1, 2, 3), V(50, 9, 70), new float[513, 513], solid)), V(51, 2, 73));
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

        public static void ARouteThatDoesNotLoopComesBackTheSameWay()
        {
            using var rig = new Rig();
            var (guard, route, visits) = (rig.Guard(1.5f, 1.5f), new Route { Loops = false }, "");
            Vec3[] corners = { V(1.5f, 0, 1.5f), V(7.5f, 0, 1.5f), V(7.5f, 0, 5.5f), V(1.5f, 0, 5.5f) };
            for (var i = 0; i < 4; i++) route.Add(Frame.At(corners[i]), 0.1f * i, i == 3);
            var stops = route.Stops(Solid);
            Check.That(stops.Length == 4 && stops[2].Wait == 0.2f && stops[3].Facing.Z == 1 && stops[2].Facing.Z == 0);
            (guard.Routine, guard.Route) = (Routine.Patrol, route);
            for (int tenth = 0, last = -1; tenth < 400; tenth++)
            {
                var at = Array.FindIndex(corners, corner => (corner - guard.Pose.Origin).Length < 1);
                if (at >= 0 && at != last) visits += last = at;
                rig.Run(0.1f);
            }
            Check.That(visits.StartsWith("01232101", StringComparison.Ordinal), visits);
        }
    }
}
