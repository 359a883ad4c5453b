#nullable enable
using System.IO;

namespace Hunch.Staging
{
    /// <summary>Writes the two files that the command <c>hunch check</c> reads.</summary>
    public static class CheckFiles
    {
        /// <summary>Writes PATH.hunchlevel and PATH.hunchsave, and returns the command that checks them.</summary>
        public static string Write(Stage stage, string path)
        {
            if (string.IsNullOrEmpty(Path.GetFileName(path))) throw HunchException.Invalid("path: must end in a name for the files");
            if (stage.Level == null) throw HunchException.Invalid("world: has no level yet");
            var save = stage.SaveState();
            if (!HasPlayer(stage)) throw HunchException.Invalid("world: has no player, so add a HunchTarget where the player starts");
            var stem = Path.GetFullPath(path);
            Directory.CreateDirectory(Path.GetDirectoryName(stem)!);
            File.WriteAllBytes(stem + ".hunchlevel", stage.Level.Save());
            File.WriteAllBytes(stem + ".hunchsave", save);
            return $"hunch check {Quoted(stem + ".hunchlevel")} --world {Quoted(stem + ".hunchsave")} --out {Quoted(stem + ".html")}";
        }

        private static bool HasPlayer(Stage stage)
        {
            foreach (var member in stage.Members.Values)
                if (member is TargetMember && member.Id != 0) return true;
            return false;
        }

        /// <summary>A path as one word of a command, whatever it holds.</summary>
        private static string Quoted(string path)
        {
            if (Path.DirectorySeparatorChar == '/') return "'" + path.Replace("'", @"'\''") + "'";
            // On Windows, only PowerShell's single quotes keep all of these as text.
            return path.IndexOfAny(new[] { '$', '`', '%' }) < 0 ? $"\"{path}\"" : "'" + path.Replace("'", "''") + "'";
        }
    }
}
