#nullable enable
using System;
using System.Collections.Generic;

namespace Hunch.Staging
{
    /// <summary>Turns a terrain into few triangles, which keep within a tolerance of its heights and have no cracks.</summary>
    /// <remarks>A right triangle is halved across its longest side until it is close enough. See Evans, Kirkpatrick and Townsend, "Right-Triangulated Irregular Networks", 2001.</remarks>
    internal sealed class Heightmap
    {
        private readonly Vec3 size;
        private readonly int cells;
        private readonly float[,] heights;
        private readonly bool[,] isSolid;

        /// <summary>For each point, the most that the two triangles which it would halve can be off.</summary>
        private readonly float[,] errors;

        public Heightmap(Vec3 size, float[,] heights, bool[,] isSolid)
        {
            (this.size, this.heights, this.isSolid, cells) = (size, heights, isSolid, heights.GetLength(0) - 1);
            if (cells < 1 || (cells & cells - 1) != 0 || heights.GetLength(1) != cells + 1 || isSolid.GetLength(0) != cells || isSolid.GetLength(1) != cells)
                throw HunchException.Invalid("heights: must be a square whose cells a side are a power of two");
            errors = new float[cells + 1, cells + 1];
            for (var half = 1; half < cells; half *= 2)
            {
                for (var z = 0; z <= cells; z += half)
                    for (var x = z / half % 2 == 0 ? half : 0; x <= cells; x += 2 * half) MeasureSide(x, z, half);
                for (var z = half; z < cells; z += 2 * half)
                    for (var x = half; x < cells; x += 2 * half) MeasureSquare(x, z, half);
            }
        }

        /// <summary>How many triangles a tolerance gives, or slightly more.</summary>
        public int Count(float tolerance)
        {
            var count = 2;
            foreach (var error in errors) count += error > tolerance ? 2 : 0;
            return count;
        }

        public Polygons Triangles(float tolerance)
        {
            var (points, indices, numbers) = (new List<Vec3>(), new List<int>(), new Dictionary<int, int>());
            void AddCorner((int X, int Z) at)
            {
                var key = at.Z * (cells + 1) + at.X;
                if (numbers.TryAdd(key, points.Count)) points.Add(new Vec3(size.X * at.X / cells, size.Y * heights[at.Z, at.X], size.Z * at.Z / cells));
                indices.Add(numbers[key]);
            }
            void Add((int X, int Z) from, (int X, int Z) to, (int X, int Z) apex)
            {
                var (x, z) = ((from.X + to.X) / 2, (from.Z + to.Z) / 2);
                var isSmallest = Math.Abs(from.X - to.X) == 1;
                if (!isSmallest && errors[z, x] > tolerance)
                {
                    Add(apex, from, (x, z));
                    Add(to, apex, (x, z));
                }
                else if (!isSmallest || isSolid[z, x])
                {
                    AddCorner(from);
                    AddCorner(to);
                    AddCorner(apex);
                }
            }
            Add((0, 0), (cells, cells), (cells, 0));
            Add((cells, cells), (0, 0), (0, cells));
            return new Polygons(points.ToArray(), indices.ToArray());
        }

        /// <summary>The point in the middle of a square's side. One beside a hole is always kept.</summary>
        private void MeasureSide(int x, int z, int half)
        {
            var most = 0f;
            for (var corner = 0; corner < 4; corner++)
            {
                // These are the middles of the four smaller squares round it, or at the finest size the four cells.
                int column = x - (half + 1) / 2 + corner % 2 * half, row = z - (half + 1) / 2 + corner / 2 * half;
                if (column < 0 || row < 0 || column >= cells || row >= cells) continue;
                most = MathF.Max(most, half > 1 ? errors[row, column] : isSolid[row, column] ? 0 : float.PositiveInfinity);
            }
            errors[z, x] = most + (z / half % 2 == 0 ? Sag(x, z, half, 0) : Sag(x, z, 0, half));
        }

        /// <summary>The point in the middle of a square. The squares' diagonals alternate, as on a chessboard.</summary>
        private void MeasureSquare(int x, int z, int half)
        {
            var most = MathF.Max(MathF.Max(errors[z - half, x], errors[z + half, x]), MathF.Max(errors[z, x - half], errors[z, x + half]));
            errors[z, x] = most + Sag(x, z, half, (x / (2 * half) + z / (2 * half)) % 2 == 0 ? half : -half);
        }

        private float Sag(int x, int z, int across, int up) => size.Y * MathF.Abs(heights[z, x] - (heights[z - up, x - across] + heights[z + up, x + across]) / 2);
    }
}
