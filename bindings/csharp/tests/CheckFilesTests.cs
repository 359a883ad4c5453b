#nullable enable
using System;
using System.IO;
using Hunch.Staging;
using static Hunch.Tests.Rig;

namespace Hunch.Tests
{
    internal static class CheckFilesTests
    {
        /// <summary>The suite runs the command in this folder's command.sh, and looks for the mistake at the place in start.json.</summary>
        private static string Folder => Environment.GetEnvironmentVariable("HUNCH_CHECK_FOLDER")!;

        public static void NothingIsWrittenWithoutALevelAPlayerAndAName()
        {
            using var rig = new Rig(hasLevel: false);
            var stem = Path.Combine(Folder, "refused", "level");
            Check.Refused(Status.InvalidArgument, "no level", () => CheckFiles.Write(rig.Stage, stem));
            rig.Stage.SetLevel(Rooms());
            Check.Refused(Status.InvalidArgument, "no player", () => CheckFiles.Write(rig.Stage, stem));
            rig.Target(6, 3.5f);
            Check.Refused(Status.InvalidArgument, "end in a name", () => CheckFiles.Write(rig.Stage, stem + "/"));
            Check.That(!Directory.Exists(Path.GetDirectoryName(stem)));
        }

        public static void TheFilesAreInTheWorldsOwnMetres()
        {
            using var rig = new Rig(new Coordinates(Frame.At(V(100, 50, 0)), isFlat: true, unitsPerMetre: 2));
            rig.Guard(1.5f, 3.5f);
            rig.Target(5.5f, 3.5f);
            var command = CheckFiles.Write(rig.Stage, Path.Combine(Folder, "it's \"$HOME\"", "the keep"));
            Check.That(command.StartsWith("hunch check '", StringComparison.Ordinal), command);
            File.WriteAllText(Path.Combine(Folder, "command.sh"), command);
            File.WriteAllText(Path.Combine(Folder, "start.json"), "[5.5, 0, 3.5]");
        }
    }
}
