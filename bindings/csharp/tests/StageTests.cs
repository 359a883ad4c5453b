#nullable enable
using System;
using Hunch.Staging;
using static Hunch.Tests.Rig;

namespace Hunch.Tests
{
    internal static class StageTests
    {
        private static readonly Coordinates[] Scenes =
        {
            new Coordinates(Frame.At(default)),
            new Coordinates(Rotated(Frame.At(V(100, 7, -40)), Vec3.Up, 1)),
            new Coordinates(Rotated(Frame.At(V(-30, 8, 2)), V(0, 0, 1), 2), true, 3),
        };

        public static void WideBodiesAreCaughtWhereTheyTouch()
        {
            using var rig = new Rig();
            var (guard, target) = (rig.Guard(2.5f, 2.5f), rig.Target(3.55f, 2.5f));
            (guard.BodyRadius, target.BodyRadius) = (0.5f, 0.5f);
            rig.Stage.Step(0.2f);
            Check.That(Host.Of(target).Had(EventKind.Caught));
        }

        public static void AGuardWalksRoundASentryUnlessTheEngineAvoids()
        {
            foreach (var engineAvoids in new[] { false, true })
            {
                using var rig = new Rig();
                var (guard, sentry) = (rig.Guard(1.5f, 3.5f), rig.Guard(4.5f, 3.5f));
                guard.EngineAvoids = engineAvoids;
                guard.Sync().SetGuardPost(guard.GuardId, V(8.5f, 0, 3.5f), V(1, 0, 0));
                var gap = float.MaxValue;
                for (var frame = 0; frame < 600; frame++)
                {
                    rig.Run(Tick);
                    gap = MathF.Min(gap, (guard.Pose.Origin - sentry.Pose.Origin).Length);
                }
                Check.That(guard.Pose.Origin.X > 8 && guard.Avoids != engineAvoids, guard.Pose.Origin);
                Check.That(gap > 0.59f != engineAvoids, gap);
            }
        }

        public static void ABodyWiderThanAnyDefAllowsIsNotAnError()
        {
            using var rig = new Rig();
            var (guard, target) = (rig.Guard(1.5f, 2.5f), rig.Target(6.5f, 2.5f));
            target.BodyRadius = 20;
            guard.MakeAware(Awareness.Alert, target.Pose.Origin);
            rig.Stage.Step(0.25f);
            rig.Stage.Step(0.25f);
            Check.That(Host.Of(target).Errors.Count == 0 && Host.Of(target).Had(EventKind.Caught));
        }

        public static void AGuardTurnsToANoiseAndCatchesTheTargetWhereverTheSceneIs()
        {
            foreach (var scene in Scenes)
            {
                using var rig = new Rig(scene);
                var (guard, target) = (rig.Guard(8.5f, 1.5f), rig.Target(2.5f, 5.5f));
                rig.Run(1);
                Check.That(guard.Order.Awareness == Awareness.Unaware);
                rig.Stage.MakeNoise(target.Pose.Origin, 30, NoiseKind.Distraction, 7);
                rig.Run(8);
                Check.That(Host.Of(guard).Notified.Exists(notification => notification.Event.Tag == 7) && guard.Target == target);
                Check.That(Host.Of(target).Had(EventKind.Caught) && rig.Host.Had(EventKind.Spotted));
                Check.That(Host.Of(guard).Count(NotificationKind.AwarenessChanged) == 2 && rig.Host.Errors.Count == 0);
            }
        }

        public static void ASquadRemembersWhereItFoundTheTargetWhereverTheSceneIs()
        {
            foreach (var scene in Scenes)
            {
                using var rig = new Rig(scene);
                var (guard, target) = (rig.Guard(2.5f, 1.5f), rig.Target(17.5f, 5.5f));
                rig.Stage.RaiseAlarm(target.Pose.Origin);
                rig.Run(10);
                rig.Stage.CallOff();
                var place = rig.Stage.Habits().Find(habit => habit.Kind == HabitKind.Place);
                var offset = rig.Stage.Coordinates.InwardVector(place.Position - target.Pose.Origin);
                Check.That(Host.Of(guard).Had(EventKind.Spotted) && rig.Stage.Find(place.Target.Value) == target && offset.Dot(offset) < 0.01f);
                rig.Stage.ForgetHabits();
                Check.That(rig.Stage.Habits().Count == 0);
            }
        }

        public static void AMemberIsPlacedAfterItJoinsAndCommandedBeforeThereIsALevel()
        {
            using var rig = new Rig(hasLevel: false);
            var (guard, gone) = (rig.Guard(0, 0), rig.Guard(1, 1));
            guard.Pose.Origin = V(4.5f, 0, 1.5f);
            // A sentry would be missed from its post.
            gone.Routine = Routine.Patrol;
            gone.MakeAware(Awareness.Alert, V(1, 0, 1));
            gone.Leave();
            rig.Stage.RaiseAlarm(V(17.5f, 0, 3.5f));
            rig.Run(1);
            Check.Near(guard.Goal, V(4.5f, 0, 1.5f));
            rig.Stage.SetLevel(Rooms());
            rig.Run(1);
            Check.That(guard.Goal.X > 10 && guard.Corners().Length > 0, guard.Goal);
            Check.Throws<InvalidOperationException>(() => gone.Sync());
            Check.Refused(Status.InvalidArgument, "cooks", () => rig.Stage.CallOff("cooks"));
            rig.Stage.CallOff("guards");
            rig.Run(8);
            Check.That((guard.Pose.Origin - V(4.5f, 0, 1.5f)).Length < 0.5f, guard.Pose.Origin);
        }

        public static void AHandlerMayRemoveThrowOrEndTheWorld()
        {
            using var rig = new Rig();
            var (first, second, target) = (rig.Guard(1.5f, 2.5f), rig.Guard(1.5f, 4.5f), rig.Target(4.5f, 3.5f));
            Host.Of(first).OnNotified = _ =>
            {
                second.Leave();
                rig.Stage.Step(1);
            };
            Host.Of(target).OnNotified = _ => rig.Dispose();
            rig.Run(1);
            Check.That(Host.Of(first).Errors[0] is InvalidOperationException && Host.Of(second).Notified.Count == 0);
            Check.That(Host.Of(target).Notified.Count == 1 && first.Stage == null && first.Velocity.Length == 0);
            first.Leave();

            using var next = new Rig();
            Host.Of(first).OnNotified = null;
            next.Stage.Add(first);
            next.Run(0.1f);
            Check.That(first.HasOrder && first.Order.Awareness == Awareness.Unaware);
        }

        public static void ALampGoesWithItsCarrierAndSmokeDimsIt()
        {
            using var rig = new Rig();
            rig.Stage.Def.AmbientLight = 0;
            var lamp = rig.Add(new LampMember(new Host("Lamp")), 1.5f, 1.5f, 0.9f);
            rig.Run(Tick);
            Check.Near(rig.Stage.LightAt(V(6.5f, 0, 1.5f)), 0.5625f);
            var smoke = rig.Fixture(FixtureKind.Screen, 4, 1.5f, V(1, 4, 1));
            smoke.Setup.Opacity = 0.5f;
            rig.Run(Tick);
            Check.Near(rig.Stage.LightAt(V(6.5f, 0, 1.5f)), 0.28125f);
            lamp.Carrier = rig.Guard(6.5f, 1.5f);
            rig.Run(Tick);
            Check.That(rig.Stage.LightAt(V(6.5f, 0, 1.5f)) > 0.95f && Host.Of(lamp).Errors.Count == 0);
        }

        public static void AWrongPropertyIsLoggedOnceAndCanBeMended()
        {
            using var rig = new Rig();
            var (guard, lamp) = (rig.Guard(1.5f, 1.5f), rig.Fixture(FixtureKind.Light, 3, 3, V(4, 4, 4)));
            var def = GuardDef.Default();
            def.WalkSpeed = float.NaN;
            (guard.Def, guard.Routine, lamp.Setup.Brightness, rig.Stage.Def.AmbientLight) = (def, Routine.Patrol, 7, -1);
            rig.Run(1);
            // A patrol stands now and then, to look round.
            for (var tick = 0; tick < 180 && guard.Speed == 0; tick++) rig.Run(Tick);
            foreach (var host in new[] { Host.Of(guard), Host.Of(lamp), rig.Host }) Check.That(host.Errors.Count == 1);
            Check.That(Host.Of(guard).Errors[0].Message.Contains("walk_speed") && guard.Speed == 1.5f, guard.Speed);
            def.WalkSpeed = 1;
            (guard.Def, lamp.Setup.Brightness, rig.Stage.Def.AmbientLight) = (def, 0.5f, 0.75f);
            rig.Run(0.1f);
            Check.That(guard.Speed == 1 && rig.Stage.LightAt(V(3, 0, 3)) == 0.5f);
            lamp.Pose.Origin = V(15, 1, 3);
            rig.Run(Tick);
            Check.Near(rig.Stage.LightAt(V(3, 0, 3)), 0.75f);
        }

        public static void ADescriptionThatCannotBeMadeIsLoggedOnceAndStopsNobodyElse()
        {
            using var rig = new Rig();
            var (broken, other) = (rig.Guard(1.5f, 1.5f), rig.Guard(1.5f, 5.5f));
            Host.Of(broken).OnRead = () => GuardDef.Default().SetZones(new Zone[Limits.MaxZones + 1]);
            rig.Run(1);
            Check.That(Host.Of(broken).Errors.Count == 1 && !broken.HasOrder && other.HasOrder);
            Host.Of(broken).OnRead = null;
            rig.Run(Tick);
            Check.That(broken.HasOrder);
            broken.Def = new GuardDef();
            rig.Run(1);
            Check.That(Host.Of(broken).Errors.Count == 2 && rig.Host.Errors.Count == 0);
        }

        public static void AnEventWhoseGuardIsNoMemberGoesOnlyToTheStage()
        {
            foreach (var scene in Scenes)
            {
                using var rig = new Rig(scene);
                var (world, target) = (rig.Stage.World, rig.Target(5.5f, 3.5f));
                var guard = world.AddGuard(world.AddSquad(), V(1.5f, 0, 3.5f));
                rig.Run(2);
                var spotted = rig.Host.Notified.FindAll(each => each.Event.Kind == EventKind.Spotted);
                Check.That(spotted.Count == 1 && spotted[0].Guard == null && spotted[0].Event.Guard == guard, spotted.Count);
                Check.That(spotted[0].Target == target && Host.Of(target).Notified.Count == 0);
                Check.Near(spotted[0].Place, target.Pose.Origin);
            }
        }

        public static void ASquadTakesItsOverrideOrElseTheSharedDef()
        {
            using var rig = new Rig();
            var (guard, cook, def) = (rig.Guard(1.5f, 1.5f), rig.Guard(1.5f, 5.5f), SquadDef.Default());
            (cook.Squad, def.MaxSearchers) = ("cooks", 0);
            (rig.Stage.SquadDef, rig.Stage.SquadOverrides["cooks"]) = (def, SquadDef.Default());
            rig.Stage.RaiseAlarm(V(17.5f, 0, 3.5f));
            rig.Run(2);
            Check.That(guard.Pose.Origin.X < 2 && cook.Pose.Origin.X > 4, (guard.Pose.Origin, cook.Pose.Origin));
        }

        public static void AGuardWalksItsRouteThroughADoorThatItAsksToOpen()
        {
            using var rig = new Rig();
            var (guard, door) = (rig.Guard(7.5f, 3.5f), rig.Fixture(FixtureKind.Door, 10.5f, 3.5f, V(1, 2.4f, 0.2f)));
            (guard.Routine, guard.Route, door.Setup.DoorState) = (Routine.Patrol, new Route(), DoorState.Closed);
            guard.Route.Add(Frame.At(V(14.5f, 0, 3.5f)), 100);
            Host.Of(door).OnNotified = notification => door.Setup.DoorState = notification.Guard == guard ? DoorState.Open : door.Setup.DoorState;
            rig.Run(7);
            Check.That(guard.Pose.Origin.X > 14 && Host.Of(door).Count(NotificationKind.DoorChanged) == 1, guard.Pose.Origin);
            guard.Route.Clear();
            guard.Route.Add(Frame.At(V(18.5f, 0, 3.5f)), 100);
            rig.Run(4);
            Check.That(guard.Pose.Origin.X > 18, guard.Pose.Origin);
        }

        public static void ARouteThatDoesNotLoopComesBackTheSameWay()
        {
            using var rig = new Rig();
            var (guard, route, visits) = (rig.Guard(1.5f, 1.5f), new Route { Loops = false }, "");
            Vec3[] corners = { V(1.5f, 0, 1.5f), V(7.5f, 0, 1.5f), V(7.5f, 0, 5.5f), V(1.5f, 0, 5.5f) };
            for (var i = 0; i < 4; i++) route.Add(Frame.At(corners[i]), 0.1f * i, i == 3);
            var stops = route.Stops(rig.Stage.Coordinates);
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

        public static void AGuardKeepsToItsBoundsUntilTheyLeave()
        {
            using var rig = new Rig();
            var guard = rig.Guard(2.5f, 3.5f);
            guard.Bounds = rig.Fixture(FixtureKind.Area, 3, 3.5f, V(7, 4, 6));
            rig.Stage.RaiseAlarm(V(17.5f, 0, 3.5f));
            rig.Run(3);
            Check.That(guard.Pose.Origin.X < 6.1f, guard.Pose.Origin);
            guard.Bounds.Leave();
            rig.Run(4);
            Check.That(guard.Pose.Origin.X > 7 && Host.Of(guard).Errors.Count == 0, guard.Pose.Origin);
        }

        public static void EvidenceIsToldThatItWasFound()
        {
            using var rig = new Rig();
            var (guard, body) = (rig.Guard(1.5f, 3.5f), rig.Fixture(FixtureKind.Evidence, 4.5f, 3.5f));
            body.Setup.Tag = 5;
            rig.Run(2);
            Check.That(Host.Of(body).Notified.Exists(notification => notification.Guard == guard && notification.Event.Tag == 5));
        }

        public static void AGuardThatChangesSquadForgetsWhatItKnew()
        {
            using var rig = new Rig();
            var guard = rig.Guard(1.5f, 3.5f);
            guard.MakeAware(Awareness.Alert, V(8, 0, 3));
            rig.Run(0.1f);
            Check.That(guard.Order.Awareness == Awareness.Alert);
            guard.Squad = "cooks";
            rig.Run(0.1f);
            Check.That(guard.HasOrder && guard.Order.Awareness == Awareness.Unaware);
        }

        public static void AGuardThatIsRemovedByItsIdJoinsAgain()
        {
            using var rig = new Rig();
            var guard = rig.Guard(1.5f, 3.5f);
            guard.Sync().RemoveGuard(guard.GuardId);
            rig.Run(0.1f);
            Check.That(guard.HasOrder && Host.Of(guard).Errors.Count == 0);
        }

        public static void ACameraSweepsUntilItSpotsSomeone()
        {
            foreach (var scene in Scenes)
            {
                using var rig = new Rig(scene);
                var camera = rig.Add(new CameraMember(new Host("Camera")), 1.5f, 1.5f, 2);
                var def = CameraDef.Default();
                (def.Range, def.FieldOfView, def.SweepAngle, def.SweepPause, def.TurnRate) = (12, 0.8f, 2, 1, 1);
                camera.Def = def;
                Host.Of(camera).OnNotified = notification =>
                    camera.Pose = Rotated(camera.Pose, scene.TurnAxis, notification.Kind == NotificationKind.Turn ? camera.Turn : 0);
                var target = rig.Target(4.5f, 6.5f);
                rig.Run(1);
                Check.That(!Host.Of(target).Had(EventKind.Spotted));
                rig.Run(7);
                Check.That(Host.Of(target).Had(EventKind.Spotted) && Host.Of(camera).Errors.Count == 0);
            }
        }

        public static void RaysReachThePhysicsInItsOwnCoordinatesAndCanHideATarget()
        {
            foreach (var scene in Scenes)
            {
                using var rig = new Rig(scene);
                var (guard, target, caster) = (rig.Guard(1.5f, 3.5f), rig.Target(5.5f, 3.5f), new Caster());
                (rig.Stage.Caster, rig.Stage.Def.MaxRays) = (caster.Cast, 16);
                caster.Blocks = cast =>
                {
                    Check.Near(cast.Direction.Length, 1);
                    Check.Near(scene.Inward(cast.Origin).WithY(0), V(1.5f, 0, 3.5f));
                    return (scene.Inward(cast.Origin + cast.Direction * cast.Distance).WithY(0) - V(5.5f, 0, 3.5f)).Length < 0.5f;
                };
                rig.Run(2);
                Check.That(guard.Order.Awareness == Awareness.Unaware);
                caster.Blocks = _ => false;
                rig.Run(1);
                Check.That(Host.Of(target).Had(EventKind.Spotted));
            }
        }

        public static void APoisonedWorldSaysSoOnceAndItsGuardsStand()
        {
            using var rig = new Rig();
            var guard = rig.Guard(1.5f, 3.5f);
            rig.Target(6, 3.5f);
            rig.Run(0.5f);
            Check.That(guard.Velocity.Length > 0);
            rig.Stage.Caster = _ => throw new HunchException(Status.Panic, "a bug");
            rig.Stage.Def.MaxRays = 4;
            rig.Run(1);
            Check.That(rig.Stage.IsPoisoned && guard.Velocity.Length == 0);
            Check.That(rig.Host.Count(NotificationKind.Poisoned) == 1 && rig.Host.Errors.Count == 1);
        }

        public static void AFrameMakesNoGarbage()
        {
            using var rig = new Rig();
            var (guard, fog, sketch) = (rig.Guard(1.5f, 3.5f), new Fog(), new Sketch());
            var walker = rig.Guard(15.5f, 1.5f);
            (walker.Routine, walker.Route, walker.Def, walker.Squad) = (Routine.Patrol, new Route(), GuardDef.Default(), "cooks");
            walker.Route.Add(Frame.At(V(12, 0, 1)));
            walker.Route.Add(Frame.At(V(18, 0, 1)));
            rig.Target(7.5f, 3.5f).Def = TargetDef.Default();
            rig.Fixture(FixtureKind.Door, 10.5f, 3.5f, V(1, 2, 0.2f));
            rig.Add(new CameraMember(new Host("Camera")), 1, 1, 2);
            (rig.Stage.Caster, rig.Stage.Def.MaxRays) = (new Caster().Cast, 16);
            long Play()
            {
                var before = GC.GetAllocatedBytesForCurrentThread();
                for (var frame = 0; frame < 300; frame++)
                {
                    if (frame == 100) rig.Stage.MakeNoise(V(3, 0, 3), 20, NoiseKind.Distraction, 0);
                    rig.Run(Tick);
                    guard.Corners();
                    fog.Update(rig.Stage, "", default);
                    sketch.Update(rig.Stage, LineKind.Zone | LineKind.Route | LineKind.Fixture);
                }
                return GC.GetAllocatedBytesForCurrentThread() - before;
            }
            Check.That(Play() > 0);
            var garbage = Play();
            Check.That(garbage == 0, garbage);
        }
    }
}
