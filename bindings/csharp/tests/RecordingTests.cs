#nullable enable
using System.Text;
using static Hunch.Tests.Rig;

namespace Hunch.Tests
{
    internal static class RecordingTests
    {
        /// <summary>The size of the recording so far.</summary>
        private static int Recorded(Rig rig)
        {
            var bytes = rig.Stage.SyncAll().SaveRecording();
            Check.That(Encoding.ASCII.GetString(bytes, 0, 8) == "HUNCHREC");
            return bytes.Length;
        }

        public static void ARecordingBeginsWithTheLevelAndOutlastsABakeAndARestore()
        {
            using var rig = new Rig(hasLevel: false);
            rig.Stage.RecordSeconds = 60;
            rig.Guard(1.5f, 3.5f);
            Check.Refused(Status.InvalidArgument, "not recording", () => Recorded(rig));
            rig.Stage.SetLevel(Rooms());
            var saved = rig.Stage.SaveState();
            rig.Run(10);
            var played = Recorded(rig);
            rig.Stage.SetLevel(Rooms());
            rig.Run(Tick);
            var baked = Recorded(rig);
            rig.Stage.RestoreState(saved);
            rig.Run(Tick);
            Check.That(played < baked && baked < Recorded(rig));
        }

        public static void AWrongLengthIsLoggedOnceAndZeroStops()
        {
            using var rig = new Rig();
            rig.Stage.World.Record(60);
            rig.Run(Tick);
            rig.Stage.RecordSeconds = -1;
            rig.Run(1);
            Check.That(rig.Host.Errors.Count == 1 && Recorded(rig) > 0);
            rig.Stage.RecordSeconds = 0;
            Check.Refused(Status.InvalidArgument, "not recording", () => Recorded(rig));
        }

        public static void APoisonedStageGivesItsRecording()
        {
            using var rig = new Rig();
            rig.Guard(1.5f, 3.5f);
            rig.Target(6, 3.5f);
            rig.Stage.Caster = _ => throw new HunchException(Status.Panic, "a bug");
            (rig.Stage.RecordSeconds, rig.Stage.Def.MaxRays) = (60, 4);
            rig.Run(1);
            Check.That(rig.Stage.IsPoisoned && Recorded(rig) > 0);
        }
    }
}
