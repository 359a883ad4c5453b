#nullable enable
using System;

namespace Hunch.Staging
{
    /// <summary>A colour of a mesh's vertex.</summary>
    public struct Rgba
    {
        public byte R, G, B, A;

        public Rgba(byte r, byte g, byte b, byte a) => (R, G, B, A) = (r, g, b, a);
    }

    /// <summary>The floors from one height up to another, in Hunch's metres.</summary>
    public readonly struct Storey
    {
        /// <summary>A floor this many metres under a storey's bottom still belongs to it, as in <see cref="World.StoreyLines"/>.</summary>
        private const float Slack = 0.5f;

        public Storey(float bottom, float top) => (Bottom, Top) = (bottom, top);

        public float Bottom { get; }
        public float Top { get; }

        public bool Contains(float height) => height + Slack >= Bottom && height + Slack < Top;
    }

    /// <summary>The data of an overlay's mesh, in Hunch's metres. The arrays may be longer than the counts.</summary>
    public abstract class Drawing
    {
        private protected Drawing() { }

        public Vec3[] Vertices { get; private set; } = Array.Empty<Vec3>();
        public Rgba[] Colours { get; private set; } = Array.Empty<Rgba>();
        public int[] Indices { get; private set; } = Array.Empty<int>();
        public int VertexCount { get; private set; }
        public int IndexCount { get; private set; }

        private protected void Resize(int vertices, int indices)
        {
            if (vertices > Vertices.Length) (Vertices, Colours) = (new Vec3[2 * vertices], new Rgba[2 * vertices]);
            if (indices > Indices.Length) Indices = new int[2 * indices];
            (VertexCount, IndexCount) = (vertices, indices);
        }
    }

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
