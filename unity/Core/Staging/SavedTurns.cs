#nullable enable
using System;
using System.Globalization;
using System.Text;

namespace Hunch.Staging
{
    /// <summary>Keeps the turn speeds of guards' bodies in a save, so that a guard who was in mid-turn finishes that turn.</summary>
    /// <remarks>
    /// The world knows nothing of bodies' turns, so they go after its own name, which is saved. Each is a guard's id and its
    /// radians a second, as in " 2305843009213759488:-3.5". A name has room for about 130, and any more are left out.
    /// </remarks>
    internal static class SavedTurns
    {
        private const string Label = "\nturning";

        /// <summary>Saves a stage's world with its guards' turns. The world keeps the name that it had.</summary>
        public static byte[] Save(Stage stage)
        {
            var (world, turns) = (stage.World, "");
            var name = world.Name(0);
            var room = Limits.MaxName - Encoding.UTF8.GetByteCount(name + Label);
            foreach (var member in stage.Members.Values)
            {
                if (!(member is GuardMember guard) || guard.TurnSpeed == 0) continue;
                var turn = FormattableString.Invariant($" {guard.Id}:{guard.TurnSpeed:G9}");
                if (turns.Length + turn.Length <= room) turns += turn;
            }
            if (turns == "") return world.Save();
            world.SetName(0, name + Label + turns);
            try { return world.Save(); }
            finally { world.SetName(0, name); }
        }

        /// <summary>Moves the turns from the name of a world that has just been restored to its guards.</summary>
        public static void Restore(Stage stage)
        {
            var name = stage.World.Name(0);
            var start = name.LastIndexOf(Label, StringComparison.Ordinal);
            if (start < 0) return;
            stage.World.SetName(0, name.Substring(0, start));
            foreach (var turn in name.Substring(start).Split(' '))
            {
                var parts = turn.Split(':');
                if (parts.Length == 2 && ulong.TryParse(parts[0], out var id) && stage.Find(id) is GuardMember guard &&
                    float.TryParse(parts[1], NumberStyles.Float, CultureInfo.InvariantCulture, out var speed) && float.IsFinite(speed))
                    guard.TurnSpeed = speed;
            }
        }
    }
}
