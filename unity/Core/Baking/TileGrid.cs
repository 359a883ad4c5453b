#nullable enable
using System;
using System.Collections.Generic;

namespace Hunch.Staging
{
    /// <summary>What a tile is. Where layers overlap, the last of these counts.</summary>
    public enum TileKind
    {
        Floor,
        /// <summary>Water or a pit, which is walked round and seen over.</summary>
        Gap,
        Wall,
    }

    /// <summary>Gathers the tiles of any number of layers into one grid.</summary>
    /// <remarks>If no tile is floor, the floor is what lies between the tiles.</remarks>
    public sealed class TileGrid
    {
        private const float Slack = 0.01f;

        private readonly Coordinates coordinates;
        private readonly List<(int X, int Z, TileKind Kind)> tiles = new List<(int, int, TileKind)>();
        private Vec3 anchor;
        private float spacing;

        public TileGrid(Coordinates coordinates) => this.coordinates = coordinates;

        public bool IsEmpty => tiles.Count == 0;

        /// <summary>The fingerprint of all that the last <see cref="Begin"/> baked from.</summary>
        public ulong Fingerprint { get; private set; }

        /// <summary>Adds a tile, given its centre and the steps to its neighbours in the engine's coordinates.</summary>
        public void Add(Vec3 centre, Vec3 across, Vec3 up, TileKind kind)
        {
            (centre, across, up) = (coordinates.Inward(centre), coordinates.InwardVector(across), coordinates.InwardVector(up));
            if (IsEmpty) (anchor, spacing) = (centre, across.Length);
            var cell = (centre - anchor) / spacing;
            if (!IsStep(across / spacing) || !IsStep(up / spacing) || !IsWhole(cell.X) || !IsWhole(cell.Z))
            {
                throw HunchException.Invalid(
                    "tiles: must be squares of one size, in line with each other and with the world's object. " +
                    "Check the world's Is 2D, or use HunchWaypoints for other tiles.");
            }
            tiles.Add(((int)MathF.Round(cell.X), (int)MathF.Round(cell.Z), kind));
        }

        /// <summary><paramref name="isBlocked"/> says whether anything else stands on a point of the engine's.</summary>
        public Bake Begin(LevelDef def, Predicate<Vec3>? isBlocked = null)
        {
            if (IsEmpty) throw HunchException.Invalid("tiles: there are none");
            int left = 0, right = 0, near = 0, far = 0;
            foreach (var (x, z, _) in tiles)
                (left, right, near, far) = (Math.Min(left, x), Math.Max(right, x), Math.Min(near, z), Math.Max(far, z));
            long width = (long)right - left + 1, height = (long)far - near + 1;
            if ((double)width * height > Limits.MaxCells)
                throw new HunchException(Status.TooLarge, $"tiles: span {width} by {height} cells, and the most is {Limits.MaxCells}");

            var cells = new byte[width * height];
            if (tiles.TrueForAll(tile => tile.Kind != TileKind.Floor)) cells.AsSpan().Fill(1);
            foreach (var (layer, cell) in new[] { (TileKind.Floor, 1), (TileKind.Gap, Limits.GapCell), (TileKind.Wall, 0) })
                foreach (var (x, z, kind) in tiles)
                    if (kind == layer) cells[(z - near) * width + x - left] = (byte)cell;
            var first = anchor + new Vec3(left, 0, near) * spacing;
            for (var i = 0; isBlocked != null && i < cells.Length; i++)
                if (cells[i] != 0 && isBlocked(coordinates.Outward(first + new Vec3(i % width, 0, i / width) * spacing))) cells[i] = 0;
            (def.Spacing, def.Origin) = (spacing, first - new Vec3(0.5f, 0, 0.5f) * spacing);
            def.HasGaps = true;
            Fingerprint = Level.Fingerprint(cells, (int)width, def);
            return Bake.FromGrid(cells, (int)width, def);
        }

        private static bool IsWhole(float value) => MathF.Abs(value - MathF.Round(value)) < Slack;

        private static bool IsStep(Vec3 step) => IsWhole(step.X) && IsWhole(step.Z) && MathF.Abs(step.WithY(0).Length - 1) < Slack;
    }
}
