#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using Hunch.Staging;
using static Hunch.Tests.Rig;

namespace Hunch.Tests
{
    internal static class SavingTests
    {
        /// <summary>A state that release 0.1.0 saved.</summary>
        private static byte[] Sample(string name) => File.ReadAllBytes($"bindings/csharp/tests/{name}.hunchstate");

        /// <summary>Two guards of one name, of whom the first is stunned and the second is alert.</summary>
        private static (GuardMember, GuardMember) Populate(Rig rig, bool isReversed = false)
        {
            GuardMember one = rig.Guard(2.5f, 1.5f, rank: isReversed ? 1 : 0), other = rig.Guard(2.5f, 1.5f, rank: isReversed ? 0 : 1);
            rig.Fixture(FixtureKind.Door, 10.5f, 3.5f, V(1, 2, 0.2f));
            rig.Target(18.5f, 6.5f);
            return isReversed ? (other, one) : (one, other);
        }

        private static byte[] Save(Rig rig, GuardMember stunned, GuardMember alert)
        {
            stunned.Sync().Stun(stunned.GuardId, 100);
            alert.MakeAware(Awareness.Alert, V(8, 0, 5));
            rig.Run(1);
            // A state does not hold how fast a body is turning, so only a guard who is not turning goes on bit for bit.
            for (var frame = 0; frame < 600 && alert.Posture.TurnSpeed != 0; frame++) rig.Run(Tick);
            return rig.Stage.SaveState();
        }

        private static byte[] Join(params byte[][] parts)
        {
            var whole = new List<byte>();
            foreach (var part in parts) whole.AddRange(part);
            return whole.ToArray();
        }

        /// <summary>A saved state with any body, whose CRC-32 is right.</summary>
        private static byte[] Sealed(byte[] state, byte[] body)
        {
            var crc = uint.MaxValue;
            for (var bit = 0; bit < 8 * body.Length; bit++)
                crc = ((crc ^ (uint)body[bit / 8] >> bit % 8) & 1) == 0 ? crc >> 1 : crc >> 1 ^ 0xEDB88320;
            return Join(state.AsSpan(0, 12).ToArray(), BitConverter.GetBytes(~crc), body);
        }

        public static void AFreshSceneGoesOnBitForBitWhateverOrderItJoinedIn()
        {
            using Rig rig = new Rig(), fresh = new Rig();
            var ((first, second), (newFirst, newSecond)) = (Populate(rig), Populate(fresh, true));
            var bytes = Save(rig, first, second);
            (newFirst.Pose, newSecond.Pose) = (first.Pose, second.Pose);
            fresh.Stage.RestoreState(bytes);
            rig.Run(3);
            fresh.Run(3);
            Check.That(newFirst.Order.Activity == Activity.Stunned && newSecond.Order.Awareness == Awareness.Alert);
            Check.That(fresh.Stage.World.StateHash() == rig.Stage.World.StateHash());
        }

        public static void StrangersBeginAfreshAndTheMissingAreRemoved()
        {
            using Rig rig = new Rig(), fresh = new Rig();
            var (first, second) = Populate(rig);
            var (bytes, stranger) = (Save(rig, first, second), fresh.Guard(1.5f, 1.5f, "Stranger"));
            fresh.Run(0.1f);
            fresh.Stage.RestoreState(bytes);
            fresh.Run(0.1f);
            Check.That(stranger.HasOrder && stranger.Order.Activity != Activity.Stunned);
            Check.Refused(Status.StaleId, "guard", () => fresh.Stage.World.Order(second.GuardId));
        }

        public static void ARestoredGuardKeepsToItsBoundsUntilTheyAreCleared()
        {
            using var rig = new Rig();
            var guard = rig.Guard(2.5f, 3.5f);
            guard.Bounds = rig.Fixture(FixtureKind.Area, 3, 3.5f, V(7, 4, 6));
            rig.Stage.RestoreState(rig.Stage.SaveState());
            rig.Stage.RaiseAlarm(V(17.5f, 0, 3.5f));
            rig.Run(3);
            Check.That(guard.Pose.Origin.X < 6.1f, guard.Pose.Origin);
            guard.Bounds = null;
            rig.Run(4);
            Check.That(guard.Pose.Origin.X > 7, guard.Pose.Origin);
        }

        public static void AGuardWhoseBoundsWereClearedSinceTheSaveIsFree()
        {
            using var rig = new Rig();
            var guard = rig.Guard(2.5f, 3.5f);
            guard.Bounds = rig.Fixture(FixtureKind.Area, 3, 3.5f, V(7, 4, 6));
            var bytes = rig.Stage.SaveState();
            guard.Bounds = null;
            rig.Stage.RestoreState(bytes);
            rig.Stage.RaiseAlarm(V(17.5f, 0, 3.5f));
            rig.Run(4);
            Check.That(guard.Pose.Origin.X > 7, guard.Pose.Origin);
        }

        public static void EveryTruncationIsRefused()
        {
            using var rig = new Rig();
            Populate(rig);
            var (bytes, before) = (rig.Stage.SaveState(), rig.Stage.World.StateHash());
            for (var length = 0; length < bytes.Length; length++)
                Check.Refused(Status.BadFile, "bytes", () => rig.Stage.RestoreState(bytes.AsSpan(0, length)));
            Check.That(rig.Stage.World.StateHash() == before);
        }

        public static void EveryTruncationOfTheFirstFormatIsRefusedEvenWithTheRightChecksum()
        {
            using var rig = new Rig();
            Populate(rig);
            rig.Stage.SaveState();
            var (bytes, before) = (Sample("state-1"), rig.Stage.World.StateHash());
            for (var length = 0; length < bytes.Length; length++)
            {
                var cut = bytes.AsSpan(0, length).ToArray();
                Check.Refused(Status.BadFile, "bytes", () => rig.Stage.RestoreState(cut));
                if (length >= 16) Check.Refused(Status.BadFile, "bytes", () => rig.Stage.RestoreState(Sealed(bytes, cut.AsSpan(16).ToArray())));
            }
            Check.That(rig.Stage.World.StateHash() == before);
            rig.Stage.RestoreState(Sealed(bytes, bytes.AsSpan(16).ToArray()));
        }

        public static void AbsurdCountsAreRefusedWithoutALargeAllocation()
        {
            using var rig = new Rig();
            var (state, world) = (Sample("state-1"), rig.Stage.World.Save());
            byte[] Entry(byte kind, params byte[] nameLength) => Join(new byte[] { 1, 0, 0, 0, kind }, new byte[8], nameLength);
            byte[][] openings =
            {
                BitConverter.GetBytes(int.MaxValue),
                BitConverter.GetBytes(-1),
                Entry(1, 0xFF, 0xFF, 0xFF, 0x7F),
                Entry(1, 0xFF, 0xFF, 0xFF, 0xFF, 0x07),
                Entry(1, 0xFF, 0xFF, 0xFF, 0xFF, 0x0F),
                Entry(1, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF),
            };
            foreach (var opening in openings)
            {
                var (bytes, before) = (Sealed(state, Join(opening, world)), GC.GetAllocatedBytesForCurrentThread());
                Check.Refused(Status.BadFile, "bytes", () => rig.Stage.RestoreState(bytes));
                var allocated = GC.GetAllocatedBytesForCurrentThread() - before;
                Check.That(allocated < 1 << 20, allocated);
            }
        }

        public static void AKeptBufferGetsTheSameSaveWithNoGarbage()
        {
            using var rig = new Rig();
            var (first, second) = Populate(rig);
            var (wanted, buffer) = (Save(rig, first, second), new byte[10]);
            Check.That(rig.Stage.SaveState(ref buffer).SequenceEqual(wanted));
            var kept = buffer = new byte[2 * wanted.Length];
            var before = GC.GetAllocatedBytesForCurrentThread();
            var saved = rig.Stage.World.Save(ref buffer);
            Check.That(GC.GetAllocatedBytesForCurrentThread() == before);
            Check.That(buffer == kept && saved.SequenceEqual(wanted));
        }

        public static void DamagedBytesAreRefusedAndChangeNothing()
        {
            using Rig rig = new Rig(), unbaked = new Rig(hasLevel: false);
            var (first, second) = Populate(rig);
            var (bytes, before) = (Save(rig, first, second), rig.Stage.World.StateHash());
            for (var at = 0; at < bytes.Length; at += 1 + at / 8)
            {
                var damaged = (byte[])bytes.Clone();
                damaged[at] ^= 0x10;
                Check.Refused(Status.BadFile, "bytes", () => rig.Stage.RestoreState(damaged));
            }
            Check.That(rig.Stage.World.StateHash() == before && second.HasOrder);
            Check.Throws<InvalidOperationException>(() => unbaked.Stage.RestoreState(bytes));
        }

        public static void TheFirstFormatStillLoads()
        {
            using var rig = new Rig();
            var (first, second) = Populate(rig);
            rig.Stage.RestoreState(Sample("state-1"));
            rig.Run(Tick);
            Check.That(first.Order.Activity == Activity.Stunned && second.Order.Awareness == Awareness.Alert);
        }

        public static void EveryKindOfMemberInTheFirstFormatGetsItsSavedIdAndAwareness()
        {
            const ulong FirstGuard = 0x2000000000010000, FirstTarget = 0x3000000000010000, FirstFixture = 0x4000000000010000;
            using var rig = new Rig();
            GuardMember Guard(float x, float z, string name, int rank, string squad) =>
                rig.Add(new GuardMember(new Host(name, rank)) { Routine = Routine.Post, Squad = squad }, x, z);

            // They join in another order than in the saved game, so only their names can lead to the saved ids.
            var camera = rig.Add(new CameraMember(new Host("Yard/Camera")) { Squad = "cameras" }, 12.5f, 0.5f, 2);
            var porter = Guard(18.5f, 3.5f, "Yard/" + new string('\u00e9', 70), 0, "porters");
            GuardMember hunter = Guard(8.1f, 3.5f, "Yard/Guard", 1, "guards"), stunned = Guard(1.5f, 1.5f, "Yard/Guard", 0, "guards");
            GuardMember cook = Guard(16.2f, 1.8f, "Yard/Guard", 2, "cooks"), stunnedCook = Guard(16.5f, 5.5f, "Yard/Guard", 3, "cooks");
            var door = rig.Fixture(FixtureKind.Door, 10.5f, 3.5f, V(1, 2, 0.2f));
            var body = rig.Fixture(FixtureKind.Evidence, 0.5f, 6.5f);
            var safe = rig.Fixture(FixtureKind.Area, 19.5f, 6.5f, V(1, 4, 1));
            var bounds = porter.Bounds = rig.Fixture(FixtureKind.Area, 15.5f, 3.5f, V(7, 4, 9));
            var target = rig.Target(19.5f, 6.5f);
            (door.Setup.DoorState, body.Setup.Tag, safe.Setup.AreaKind) = (DoorState.Locked, 5, AreaKind.Safe);

            var (world, belief) = (rig.Stage.World, Array.Empty<float>());
            rig.Stage.RestoreState(Sample("state-1-full"));
            var guards = new SquadId(world.FindId("guards"));
            Check.Near(world.Belief(guards, new TargetId(FirstTarget), ref belief)[61], 0.1206f);
            rig.Run(Tick);

            (Watcher Guard, Awareness Awareness, Activity Activity)[] saved =
            {
                (stunned, Awareness.Unaware, Activity.Stunned),
                (stunnedCook, Awareness.Unaware, Activity.Stunned),
                (hunter, Awareness.Alert, Activity.Chase),
                (cook, Awareness.Suspicious, Activity.Investigate),
                (porter, Awareness.Unaware, Activity.Idle),
                (camera, Awareness.Suspicious, Activity.Investigate),
            };
            for (var i = 0u; i < saved.Length; i++)
            {
                var (guard, awareness, activity) = saved[i];
                Check.That(guard.Id == FirstGuard + i && guard.Order.Awareness == awareness && guard.Order.Activity == activity, i);
            }
            Member[] fixtures = { bounds, safe, body, door };
            for (var i = 0u; i < fixtures.Length; i++) Check.That(fixtures[i].Id == FirstFixture + i, i);
            Check.That(target.Id == FirstTarget && hunter.Target == target && rig.Stage.Squads().Length == 4);
        }

        public static void ObjectsMayBePutBackAfterTheRestore()
        {
            using Rig rig = new Rig(), fresh = new Rig();
            var ((first, second), (newFirst, newSecond)) = (Populate(rig), Populate(fresh));
            fresh.Stage.RestoreState(Save(rig, first, second));
            (newFirst.Pose, newSecond.Pose) = (first.Pose, second.Pose);
            rig.Run(1);
            fresh.Run(1);
            Check.That(fresh.Stage.World.StateHash() == rig.Stage.World.StateHash());
        }
    }
}
