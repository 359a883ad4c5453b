#nullable enable
using System;
using static Hunch.Tests.Rig;

namespace Hunch.Tests
{
    internal static class LibraryTests
    {
        private static readonly Vec3[] Square = { V(0, 0, 0), V(6, 0, 0), V(6, 0, 6), V(0, 0, 6) };

        public static void ARefusalCarriesTheLibrarysMessageAndChangesNothing()
        {
            using var level = Rooms();
            using var world = new World(level);
            var squad = world.AddSquad();
            var guard = world.AddGuard(squad, V(1, 0, 1));
            world.RemoveGuard(guard);
            var before = world.StateHash();
            Check.Refused(Status.InvalidArgument, "position", () => world.AddGuard(squad, V(float.NaN, 0, 0)));
            Check.Refused(Status.StaleId, "guard", () => world.Order(guard));
            Check.Refused(Status.InvalidArgument, "size", () => world.AddGuard(squad, default, def: new GuardDef()));
            Check.Refused(Status.InvalidArgument, "state", () => world.AddDoor(default, (DoorState)9));
            Check.Refused(Status.BadFile, "bytes", () => world.Restore(new byte[40]));
            Check.Refused(Status.InvalidArgument, "width", () => Level.FromGrid(new byte[7], 2));
            Check.Refused(Status.InvalidArgument, "width", () => Bake.FromGrid(new byte[7], -7));
            Check.Refused(Status.WrongVersion, "restart", () => Library.Check(Library.AbiVersion + 1));
            Check.That(world.StateHash() == before);
        }

        public static void TheExampleOfTheFirstReleaseChasesThePlayerInFrontOfIt()
        {
            var cells = new byte[6 * 3];
            Array.Fill(cells, (byte)1);
            var order = Example.FirstOrder(cells, 6);
            Check.That(order.Activity == Activity.Chase, order.Activity);
            Check.Near(order.LookAt, V(4.5f, 0, 1.5f));
        }

        public static void AWorldOutlivesItsLevelAndIsSafeOnceDisposedOf()
        {
            var level = Rooms();
            var world = new World(level);
            level.Dispose();
            world.Step(1);
            Check.Throws<ObjectDisposedException>(() => level.Positions());
            world.Dispose();
            world.Dispose();
            Check.Throws<ObjectDisposedException>(() => world.Step(1));
        }

        public static void ZonesAreReadAndWrittenInPlace()
        {
            var def = GuardDef.Default(Preset.Hard);
            Check.That(def.GetZones().Length == 4 && def.GetZones()[1].Range == 15 && def.SearchTime == 16);
            var zones = new Zone[Limits.MaxZones];
            zones[7].NoticeTime = 3;
            def.SetZones(zones);
            Check.That(Staging.Angles.Radians(360) == 2 * MathF.PI && Staging.Angles.Radians(180) == MathF.PI);
            Check.That(def.GetZones()[7].NoticeTime == 3 && def.AlertAcuity == 2);
            Check.Refused(Status.InvalidArgument, "zones", () => def.SetZones(new Zone[9]));
        }

        public static void ALevelIsTheSameWholeBakedInSlicesAndLoaded()
        {
            var floor = new Polygons(Square, new[] { 0, 1, 2, 3 }, new[] { 4 });
            NavLink[] links = { new NavLink { From = V(1, 0, 1), To = V(90, 0, 1), OneWay = true } };
            using var whole = Level.FromNavmesh(floor, links);
            using var bake = Bake.FromNavmesh(floor, links);
            Check.That(bake.Advance(1) < 1);
            using var sliced = bake.Finish();
            using var loaded = Level.Load(sliced.Save());
            Check.That(loaded.Save().AsSpan().SequenceEqual(whole.Save()));
            Check.That(loaded.Notes()[0].Kind == NoteKind.DroppedLink);
            Check.That(loaded.VisibleNodes(0).Length == 36 && loaded.Areas().Length == 36);
            Check.Near(loaded.Positions()[loaded.NearestNode(V(2.4f, 0, 3.6f))], V(2.5f, 0, 3.5f));
        }

        public static void ABakeTakesItsSightFromTheHostsRays()
        {
            var def = LevelDef.Default();
            def.HostRays = true;
            using var bake = Bake.FromNavmesh(new Polygons(Square, new[] { 0, 1, 2, 0, 2, 3 }), def: def);
            var rays = new SightRay[64];
            for (var round = 0; bake.Advance(100) < 1; round++)
            {
                Check.That(round < 1000);
                var taken = rays.AsSpan(0, bake.TakeRays(rays)).ToArray();
                bake.AnswerRays(Array.ConvertAll(taken, ray => new Answer { Ticket = ray.Ticket, Blocked = true }));
            }
            using var level = bake.Finish();
            Check.That(level.VisibleNodes(0).Length < 10);
        }

        public static void AGraphIsEditedAndSurvivesJson()
        {
            using var builder = new Builder();
            var ids = Array.ConvertAll(Square, corner => builder.Add(new Node { Position = corner }));
            builder.Remove(ids[3]);
            builder.Set(ids[0], new Node { Area = 5 });
            Check.That(builder.LinkWhereClear(7, 0.3f) == 2);
            builder.Unlink(ids[0], ids[1]);
            builder.Link(new Link { From = ids[2], To = ids[1], OneWay = true });
            builder.SetWalls(new[] { new Wall { From = V(9, 0, 0), To = V(9, 0, 5), Height = 2 } });
            using var copy = new Builder(builder.ToJson());
            Check.That(copy.Ids().Length == 3 && copy.Waypoints()[0].Area == 5 && copy.Walls()[0].Height == 2);
            Check.That(copy.Links().Length == 1 && copy.Links()[0].OneWay);
            using var level = Level.FromGraph(copy.Waypoints(), new[] { new Link { From = 0, To = 1 } });
            Check.Near(level.Positions()[2], Square[2]);
        }

        public static void AGameWithItsOwnPerceptionMovesTheBelief()
        {
            using var level = Rooms();
            using var world = new World(level);
            var (squad, target) = (world.AddSquad(SquadDef.Default()), world.AddTarget(TargetDef.Default()));
            var guard = world.AddGuard(squad, V(1, 0, 1), V(-1, 0, 0));
            var (node, belief) = (level.NearestNode(V(15.5f, 0, 3.5f)), new float[3]);
            world.ReportSighting(squad, target, V(15.5f, 0, 3.5f));
            Check.That(world.Belief(squad, target, ref belief)[(int)node] > 0.9f && belief.Length == 134);
            Check.That(world.Awareness(guard, target).Awareness == Awareness.Alert);
            world.Step(1);
            world.ReportEmpty(squad, new[] { node });
            world.ReportViewEmpty(guard);
            world.Step(Tick);
            Check.That(world.Belief(squad, target, ref belief)[(int)node] < 1e-4f);
            world.CallOff(squad);
            Check.That(world.Awareness(guard, target).Awareness == Awareness.Unaware);
            world.ReportHeard(squad, V(5, 0, 5), 2, 1);
            Check.That(world.Awareness(guard).Meter == 1);
            world.RemoveSquad(squad);
            Check.Refused(Status.StaleId, "guard", () => world.Stun(guard, 1));
        }

        public static void NamesAreSavedAndLeadBackToTheirIds()
        {
            using var level = Rooms();
            using World world = new World(level), fresh = new World(level);
            var (squad, squads, longName) = (world.AddSquad(), Array.Empty<SquadId>(), new string('\u00e9', 1000));
            var guard = world.AddGuard(squad, V(1, 0, 1));
            world.SetName(squad.Value, "cooks");
            world.SetName(guard.Value, longName);
            Check.Refused(Status.InvalidArgument, "name", () => world.SetName(guard.Value, "cooks"));
            Check.Refused(Status.TooLarge, "name", () => world.SetName(guard.Value, new string('x', Limits.MaxName + 1)));
            fresh.Restore(world.Save());
            Check.That(fresh.FindId(longName) == guard.Value && fresh.Name(guard.Value) == longName);
            Check.That(fresh.Squads(ref squads).Length == 1 && squads[0].Value == fresh.FindId("cooks"));
            fresh.SetName(squad.Value, "");
            Check.That(fresh.FindId("cooks") == 0 && fresh.Name(squad.Value) == "");
        }

        public static void AWorldWithoutALevelKeepsItsCommandsUntilItHasOne()
        {
            using var world = new World();
            var squad = world.AddSquad();
            var guard = world.AddGuard(squad, V(1.5f, 0, 3.5f));
            world.RaiseAlarm(squad, V(17.5f, 0, 3.5f));
            var before = world.StateHash();
            world.Step(1);
            Check.That(world.StateHash() == before);
            using var level = Rooms();
            world.SetLevel(level);
            for (var frame = 0; frame < 30; frame++) world.Step(Tick);
            Check.That(world.Order(guard).Awareness == Awareness.Alert && world.Order(guard).Goal.X > 10, world.Order(guard).Goal);
        }

        public static void AMemberIsKnownByItsKeyAndItsProblemIsGivenOnce()
        {
            using var world = new World();
            var lamp = new FixtureSetup { Kind = FixtureKind.Light, Volume = new BoxVolume { Size = V(4, 4, 4) }, Brightness = 0.5f };
            var id = world.SyncFixture(7, lamp);
            Check.That(world.MemberKey(id.Value) == 7 && world.TakeProblem(out _) == null);
            lamp.Brightness = 9;
            Check.That(world.SyncFixture(7, lamp) == id && world.SyncFixture(7, lamp) == id);
            Check.That(world.TakeProblem(out var key)?.Message.Contains("brightness") == true && key == 7);
            Check.That(world.TakeProblem(out _) == null);
            world.RemoveMember(7);
            Check.That(world.MemberKey(id.Value) == 0);
        }

        public static void AFixtureThatIsOffHasNoEffect()
        {
            using var level = Rooms();
            using var world = new World(level);
            var shadow = world.AddLight(new BoxVolume { Size = V(9, 9, 9) }, 0.25f);
            Check.Near(world.LightAt(V(1, 0, 1)), 0.25f);
            world.SetFixtureEnabled(shadow, false);
            Check.Near(world.LightAt(V(1, 0, 1)), 1);
        }
    }
}
