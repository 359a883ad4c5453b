#nullable enable
using System;
using Hunch.Staging;
using static Hunch.Tests.Rig;

namespace Hunch.Tests
{
    internal static class BodyTests
    {
        /// <summary>The way that the world has a guard looking.</summary>
        private static Vec3 Gaze(GuardMember guard) => guard.Sync().Posture(guard.GuardId, default, 0, 0).Facing;

        /// <summary>A yard 40 m square, with nine blocks in it.</summary>
        private static Level Yard()
        {
            var cells = new byte[40 * 40];
            for (var i = 0; i < cells.Length; i++) cells[i] = (byte)(i % 40 % 12 >= 7 && i / 40 % 12 >= 7 ? 0 : 1);
            return Level.FromGrid(cells, 40);
        }

        public static void APatrollingBodyFacesItsPathWhileItsHeadLooksAbout()
        {
            foreach (var isFlat in new[] { false, true })
            {
                using var rig = new Rig(new Coordinates(Frame.At(default), isFlat), false);
                rig.Stage.SetLevel(Yard());
                var (guard, coordinates) = (rig.Guard(1.5f, 1.5f), rig.Stage.Coordinates);
                guard.Routine = Routine.Patrol;
                int walking = 0, sideways = 0, looking = 0;
                for (var frame = 0; frame < 7200; frame++)
                {
                    rig.Run(Tick);
                    if (guard.Velocity.Length == 0) continue;
                    var (body, limit) = (coordinates.Facing(guard.Pose), Angles.Radians(30));
                    walking++;
                    if (MathF.Abs(Angles.Between(body, coordinates.InwardVector(guard.Velocity))) > limit) sideways++;
                    if (MathF.Abs(Angles.Between(body, Gaze(guard))) > limit) looking++;
                    Check.Near(Gaze(guard), guard.Posture.Facing);
                }
                Check.That(walking > 3000 && sideways < walking / 10 && looking > walking / 4, (walking, sideways, looking));
            }
        }

        public static void AHeadsYawHasTheSignOfUnitysAngles()
        {
            foreach (var isFlat in new[] { false, true })
            {
                using var rig = new Rig(new Coordinates(Frame.At(default), isFlat));
                var (guard, coordinates) = (rig.Guard(5.5f, 1.5f), rig.Stage.Coordinates);
                guard.Routine = Routine.Patrol;
                for (var frame = 0; frame < 3600 && MathF.Abs(guard.Posture.HeadYaw) < 0.2f; frame++) rig.Run(Tick);
                var degrees = coordinates.Degrees(guard.Posture.HeadYaw);
                Check.That(MathF.Abs(degrees) > 10, degrees);
                Check.Near(coordinates.Facing(Rotated(guard.Pose, isFlat ? V(0, 0, 1) : Vec3.Up, Angles.Radians(degrees))), Gaze(guard));
            }
        }

        public static void AGuardIsToldToTeleportOnlyWhileHunchMovesIt()
        {
            foreach (var isFlat in new[] { false, true })
            {
                var coordinates = new Coordinates(Frame.At(V(7, 3, 5)), isFlat, 4);
                using var rig = new Rig(coordinates, false);
                using var graph = new WaypointGraph(coordinates);
                var ids = Array.ConvertAll(new[] { 0, 4, 60, 64 }, x => graph.Add(coordinates.Outward(V(x, 0, 0))));
                graph.Link(ids[1], ids[2], false, Access.Teleporter);
                using (var bake = graph.Begin(LevelDef.Default(), new Geometry(coordinates), 8)) rig.Stage.SetLevel(bake.Finish());
                var guard = rig.Guard(0, 0);
                float Along() => coordinates.Inward(guard.Pose.Origin).X;
                guard.Send(coordinates.Outward(V(64, 0, 0)), true);
                for (var frame = 0; frame < 300 && !guard.Teleports; frame++) rig.Run(Tick);
                Check.That(guard.Teleports && MathF.Abs(Along() - 60) < 0.01f, Along());
                guard.TakeOver(true);
                Check.That(!guard.Teleports);
                guard.TakeOver(false);
                guard.Send(coordinates.Outward(default), true);
                rig.Run(4);
                Check.That(!guard.Teleports && Along() < 0.5f, Along());
            }
        }

        public static void AGuardWalksRoundAnObstacleThatIsLowHangingOrToppled()
        {
            var floor = new Polygons(new[] { V(0, 0, 0), V(20, 0, 0), V(20, 0, 7), V(0, 0, 7) }, new[] { 0, 1, 2, 0, 2, 3 });
            // Each has a footprint of 1 m by 2. The last two are overhead and under the floor.
            var obstacles = new[]
            {
                (0f, V(1, 1, 2), 0f, true), (0.1f, V(1, 0.2f, 2), 0, true), (1.5f, V(1, 0.4f, 2), 0, true), (0.5f, V(1, 2, 1), MathF.PI / 2, true),
                (2.5f, V(1, 1, 2), 0, false), (-0.5f, V(1, 1, 2), 0, false),
            };
            foreach (var (height, size, tilt, isInTheWay) in obstacles)
            {
                for (var shift = 0f; shift < 1; shift += 0.13f)
                {
                    using var rig = new Rig(null, false);
                    rig.Stage.SetLevel(Level.FromNavmesh(floor));
                    var (guard, centre, nearest) = (rig.Guard(4, 3.5f), V(10 + shift, height, 3 + shift), float.MaxValue);
                    rig.Fixture(FixtureKind.Blocker, 0, 0).Enclose(Rotated(Frame.At(centre), V(1, 0, 0), tilt), size, rig.Stage.Coordinates);
                    guard.Send(V(16, 0, 3.5f), true);
                    for (var frame = 0; frame < 360; frame++)
                    {
                        rig.Run(Tick);
                        var offset = guard.Pose.Origin - centre;
                        nearest = MathF.Min(nearest, MathF.Max(MathF.Abs(offset.X) - 0.5f, MathF.Abs(offset.Z) - 1));
                    }
                    Check.That(guard.Pose.Origin.X > 15.5f && (isInTheWay ? nearest > 0.2f : nearest < 0), (height, shift, nearest, guard.Pose.Origin));
                }
            }
        }

        public static void ATargetWhoLeansOnAnObstacleIsCaught()
        {
            using var rig = new Rig();
            var (guard, target) = (rig.Guard(1.5f, 3.5f), rig.Target(5.8f, 3.5f));
            rig.Fixture(FixtureKind.Blocker, 0, 0).Enclose(Frame.At(V(5, 0.5f, 3.5f)), V(1, 1, 1), rig.Stage.Coordinates);
            rig.Run(8);
            Check.That(Host.Of(target).Had(EventKind.Caught), guard.Pose.Origin);
        }

        public static void TheEngineLeadsAGuardOnlyWhileItsPathHasNoLink()
        {
            foreach (var hasLink in new[] { false, true })
            {
                // Three sides of a square. The engine's own path to the last corner is the fourth, which is a teleporter if it has a link.
                using var rig = new Rig(null, false);
                using var graph = new WaypointGraph(rig.Stage.Coordinates);
                var corners = new[] { V(0, 0, 0), V(0, 0, 8), V(8, 0, 8), V(8, 0, 0) };
                var ids = Array.ConvertAll(corners, corner => graph.Add(corner));
                for (var i = 0; i < 3; i++) graph.Link(ids[i], ids[i + 1], false, Access.Everyone);
                graph.Link(ids[0], ids[3], false, Access.TargetsTeleporter);
                using (var bake = graph.Begin(LevelDef.Default(), new Geometry(rig.Stage.Coordinates), 0)) rig.Stage.SetLevel(bake.Finish());
                var (guard, ownWay) = (rig.Guard(0, 0), new OwnWay());
                foreach (var goal in new[] { corners[3], corners[0] })
                {
                    int own = 0, routed = 0;
                    guard.Send(goal, true);
                    for (var frame = 0; frame < 600; frame++)
                    {
                        rig.Run(Tick);
                        var isLastLeg = (guard.Next - guard.Goal).Length < 0.1f;
                        if (guard.Speed == 0) continue;
                        if (ownWay.Choose(isLastLeg, hasLink && ownWay.IsTaken)) own++;
                        else if (!isLastLeg) routed++;
                    }
                    // The engine is asked once on each trip.
                    Check.That(hasLink ? own == 1 && routed > 100 : own > 100 && routed == 0, (hasLink, own, routed));
                    Check.That((guard.Pose.Origin - goal).Length < 0.5f, guard.Pose.Origin);
                }
            }
        }

        public static void ABodyThatCannotTurnStillLooksBehindIt()
        {
            using var rig = new Rig(new Coordinates(Frame.At(default), true));
            var (guard, target) = (rig.Guard(8.5f, 3.5f), rig.Target(3.5f, 3.5f));
            guard.MakeAware(Awareness.Suspicious, target.Pose.Origin);
            for (var frame = 0; frame < 600; frame++)
            {
                rig.Stage.Step(Tick);
                Check.That(guard.Turn(guard.Pose, Tick, false) == 0);
            }
            Check.That(Host.Of(guard).Had(EventKind.Spotted) && MathF.Abs(guard.Posture.HeadYaw) > 3, guard.Posture.HeadYaw);
        }

        public static void ARestoredGuardLooksWhereItDidUntilTheGameTurnsIt()
        {
            using Rig rig = new Rig(), fresh = new Rig();
            var (guard, copy) = (rig.Guard(1.5f, 1.5f), fresh.Guard(1.5f, 1.5f));
            guard.Routine = copy.Routine = Routine.Patrol;
            for (var frame = 0; frame < 3600 && MathF.Abs(guard.Posture.HeadYaw) < 0.5f; frame++) rig.Run(Tick);
            Check.That(MathF.Abs(guard.Posture.HeadYaw) >= 0.5f);
            fresh.Stage.RestoreState(rig.Stage.SaveState());
            copy.Pose = guard.Pose;
            Check.Near(Gaze(copy), Gaze(guard));
            for (var frame = 0; frame < 30; frame++) fresh.Stage.Step(Tick);
            Check.Near(Gaze(copy), copy.Pose.Forward);
        }
    }
}
