#nullable enable
using System;

namespace Hunch.Staging
{
    /// <summary>A square over each node, which thickens where hunting guards think that their target is.</summary>
    public sealed class Fog : Drawing
    {
        /// <summary>The fog's height above the floor in metres, which keeps the two from z-fighting.</summary>
        private const float Lift = 0.05f;

        private Level? level;
        private SquadId[] squads = Array.Empty<SquadId>();
        private float[] areas = Array.Empty<float>(), density = Array.Empty<float>(), belief = Array.Empty<float>();

        /// <summary>Shows the belief of one squad, or of all if the name is empty. Returns whether the vertices changed too.</summary>
        public bool Update(Stage stage, string squad, Rgba colour, Storey? storey = null)
        {
            var isNew = level != stage.Level;
            if (isNew) PlaceSquares(stage);
            Array.Clear(density, 0, density.Length);
            var peak = 0f;
            foreach (var id in stage.World.Squads(ref squads))
            {
                if (!IsHunting(stage, id, squad)) continue;
                var chances = stage.World.Belief(id, default, ref belief);
                for (var i = 0; i < Math.Min(chances.Length, density.Length); i++)
                    peak = MathF.Max(peak, density[i] += chances[i] / MathF.Max(areas[i], 1e-3f));
            }
            for (var i = 0; i < density.Length; i++)
            {
                // The square root keeps faint belief visible beside the peak.
                var shade = colour;
                var isShown = peak > 0 && storey?.Contains(Vertices[4 * i].Y - Lift) != false;
                shade.A = (byte)(isShown ? colour.A * MathF.Sqrt(density[i] / peak) : 0);
                Colours.AsSpan(4 * i, 4).Fill(shade);
            }
            return isNew;
        }

        private static bool IsHunting(Stage stage, SquadId squad, string shownName)
        {
            foreach (var member in stage.Members.Values)
            {
                if (member is Watcher guard && guard.SquadId == squad && guard.Order.Awareness != Awareness.Unaware)
                    return shownName == "" || guard.Squad == shownName;
            }
            return false;
        }

        private void PlaceSquares(Stage stage)
        {
            level = stage.Level;
            areas = level?.Areas() ?? Array.Empty<float>();
            var positions = level?.Positions() ?? Array.Empty<Vec3>();
            density = new float[areas.Length];
            Resize(4 * areas.Length, 6 * areas.Length);
            ReadOnlySpan<int> square = stackalloc[] { 0, 2, 3, 0, 3, 1 };
            for (var i = 0; i < areas.Length; i++)
            {
                var side = MathF.Sqrt(areas[i]);
                for (var corner = 0; corner < 4; corner++)
                    Vertices[4 * i + corner] = positions[i] + new Vec3(side * (corner % 2 - 0.5f), Lift, side * (corner / 2 - 0.5f));
                for (var corner = 0; corner < 6; corner++) Indices[6 * i + corner] = 4 * i + square[corner];
            }
        }
    }
}
