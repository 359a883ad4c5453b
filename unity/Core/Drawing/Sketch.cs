#nullable enable
using System;

namespace Hunch.Staging
{
    /// <summary>The library's debug lines: sight zones, routes, noises, fixtures, rooms and openings.</summary>
    public sealed class Sketch : Drawing
    {
        private Line[] lines = Array.Empty<Line>();

        public void Update(Stage stage, LineKind kinds, Storey? storey = null)
        {
            var drawn = storey is Storey only ? stage.World.StoreyLines(kinds, only.Bottom, only.Top, ref lines) : stage.World.Draw(kinds, ref lines);
            Resize(2 * drawn.Length, 2 * drawn.Length);
            var (guardId, guard) = (default(GuardId), default(Watcher));
            for (var i = 0; i < VertexCount; i++)
            {
                ref readonly var line = ref drawn[i / 2];
                // A guard's lines come one after another, and each Find is a call into the library.
                if (line.Guard != guardId) (guardId, guard) = (line.Guard, stage.Find(line.Guard.Value) as Watcher);
                var point = i % 2 == 0 ? line.From : line.To;
                Vertices[i] = point.WithY((stage.Coordinates.IsFlat ? 0 : point.Y) + 0.06f);
                (Colours[i], Indices[i]) = (Colour(guard, line), i);
            }
        }

        private static Rgba Colour(Watcher? guard, in Line line)
        {
            if (line.Kind == LineKind.Sound) return new Rgba(90, 200, 255, 255);
            if (line.Kind == LineKind.Room || line.Kind == LineKind.Opening) return new Rgba(130, 230, 150, 255);
            if (guard == null) return new Rgba(240, 140, 80, (byte)(line.Value > 0 ? 255 : 80));
            // From green through yellow to red, as the meter fills.
            var meter = Math.Clamp(guard.Order.Meter, 0, 1);
            return new Rgba((byte)MathF.Min(255, 80 + 350 * meter), (byte)MathF.Min(230, 400 - 350 * meter), 60, 200);
        }
    }
}
