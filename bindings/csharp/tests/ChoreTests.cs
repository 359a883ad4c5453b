#nullable enable
using Hunch.Staging;
using static Hunch.Tests.Rig;

namespace Hunch.Tests
{
    internal static class ChoreTests
    {
        /// <summary>A door that does what guards ask, as Unity's does.</summary>
        private static FixtureMember Door(Rig rig, DoorState state)
        {
            var door = rig.Fixture(FixtureKind.Door, 10.5f, 3.5f, V(1, 2, 0.2f));
            door.Setup.DoorState = state;
            Host.Of(door).OnNotified = asked => door.Setup.DoorState = door.StateAfter(asked, door.Setup.DoorState);
            return door;
        }

        private static GuardMember Guard(Rig rig, float x, uint keys = 0, Role role = Role.Guard)
        {
            var (guard, def) = (rig.Guard(x, 3.5f), GuardDef.Default());
            (def.Keys, def.Role) = (keys, role);
            guard.Def = def;
            return guard;
        }

        private static Chore[] Chores(Member member) =>
            Host.Of(member).Notified.FindAll(each => each.Kind == NotificationKind.Chore).ConvertAll(each => each.Chore).ToArray();

        private static Notification Told(Member member, EventKind kind) =>
            Host.Of(member).Notified.Find(each => each.Kind == NotificationKind.Event && each.Event.Kind == kind);

        public static void OnlyAGuardWithTheKeyGetsThroughALockedDoorAndLocksItAgain()
        {
            foreach (var fits in new[] { true, false })
            {
                using var rig = new Rig();
                var (door, guard) = (Door(rig, DoorState.Locked), Guard(rig, 6.5f, fits ? 4u : 1u));
                door.Setup.Keys = 6;
                guard.Send(V(16.5f, 0, 3.5f), false);
                rig.Run(12);
                Check.That(guard.Pose.Origin.X > 15 == fits && door.Setup.DoorState == DoorState.Locked, guard.Pose.Origin);
                Check.That(string.Join(" ", Chores(guard)) == (fits ? "LockDoor" : "") && Chores(door).Length == Chores(guard).Length);
            }
        }

        public static void ADoorThatAHandlerLocksStaysLocked()
        {
            using var rig = new Rig();
            var (door, guard) = (Door(rig, DoorState.Closed), Guard(rig, 6.5f));
            Host.Of(door).OnNotified = asked => door.Setup.DoorState = door.StateAfter(asked, DoorState.Locked);
            guard.Send(V(16.5f, 0, 3.5f), false);
            rig.Run(8);
            Check.That(Host.Of(door).Count(NotificationKind.OpenRequested) == 1 && guard.Pose.Origin.X < 10.5f);
        }

        public static void AWatchedDoorKeepsItsUsualStateThroughASave()
        {
            using Rig rig = new Rig(), fresh = new Rig();
            FixtureMember door = Door(rig, DoorState.Closed), newDoor = Door(fresh, DoorState.Open);
            var guard = Guard(fresh, 3.5f);
            Guard(rig, 3.5f);
            door.Setup.IsWatched = newDoor.Setup.IsWatched = true;
            rig.Run(1);
            door.Setup.DoorState = DoorState.Open;
            fresh.Stage.RestoreState(rig.Stage.SaveState());
            fresh.Run(40);
            var clue = Told(guard, EventKind.FoundClue);
            Check.That(clue.Fixture == newDoor && (ClueKind)clue.Event.Tag == ClueKind.Door);
            Check.That(newDoor.Setup.DoorState == DoorState.Closed && guard.Order.Activity == Activity.Idle, guard.Order.Activity);
        }

        public static void AChoreBeginsOnceHoweverLongItTakesAndAgainAfterALoad()
        {
            using var rig = new Rig();
            var (guard, lamp) = (Guard(rig, 1.5f), rig.Add(new LampMember(new Host("Lamp")) { IsWatched = true }, 7.5f, 3.5f, 2));
            rig.Stage.Def.AmbientLight = 0;
            rig.Run(1);
            lamp.IsDisabled = true;
            for (var frame = 0; frame < 900 && guard.Order.Chore == Chore.None; frame++) rig.Run(Tick);
            rig.Run(1);
            Check.That(guard.ChoreObject == lamp && string.Join(" ", Chores(lamp)) == "LightLamp" && Chores(guard).Length == 1);
            Check.Near(guard.ChorePlace, V(7.5f, 0, 3.5f));
            rig.Stage.RestoreState(rig.Stage.SaveState());
            Host.Of(lamp).OnNotified = _ => lamp.IsDisabled = false;
            rig.Run(1);
            Check.That(Chores(lamp).Length == 2 && guard.Order.Chore == Chore.None && guard.ChoreObject == null);
        }

        public static void AStunnedMateIsToldWhoHasComeToWakeIt()
        {
            using var rig = new Rig();
            GuardMember guard = Guard(rig, 1.5f), mate = Guard(rig, 7.5f);
            mate.Sync().Stun(mate.GuardId, 600);
            Host.Of(mate).OnNotified = asked =>
            {
                if (asked.Chore == Chore.WakeMate && asked.Guard == guard && guard.ChoreObject == mate) mate.Sync().Stun(mate.GuardId, 0);
            };
            rig.Run(8);
            Check.That(mate.Order.Activity != Activity.Stunned && Chores(mate).Length == 1);
        }

        public static void AWatchedPrizeIsMissed()
        {
            using var rig = new Rig();
            var (guard, prize) = (Guard(rig, 1.5f), rig.Add(new MarkerMember(new Host("Prize")) { Kind = MarkerKind.Prize, IsWatched = true }, 5.5f, 3.5f));
            rig.Run(1);
            prize.IsDisabled = true;
            rig.Run(4);
            Check.That(Told(guard, EventKind.FoundClue).Fixture == prize && (ClueKind)Told(prize, EventKind.FoundClue).Event.Tag == ClueKind.Prize);
        }

        public static void ACivilianSoundsAnAlarm()
        {
            using var rig = new Rig();
            var (servant, bell) = (Guard(rig, 14.5f, role: Role.Civilian), rig.Add(new MarkerMember(new Host("Bell")) { Kind = MarkerKind.Alarm }, 4.5f, 3.5f, 1));
            rig.Target(18.5f, 3.5f);
            rig.Run(8);
            Check.That(Told(bell, EventKind.Reported).Guard == servant && servant.Order.Activity == Activity.Flee, servant.Order.Activity);
        }
    }
}
