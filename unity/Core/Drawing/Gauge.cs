#nullable enable
using System;

namespace Hunch.Staging
{
    /// <summary>An awareness meter: a ring, 1 wide in its own XY plane, that fills clockwise from the top.</summary>
    public sealed class Gauge : Drawing
    {
        private const int Segments = 24;
        private const float InnerRadius = 0.3f, OuterRadius = 0.5f;

        public void Update(float meter, Rgba filled, Rgba empty)
        {
            Resize(4 * (Segments + 1), 12 * Segments);
            meter = Math.Clamp(meter, 0, 1);
            Arc(0, 0, meter, filled);
            Arc(1, meter, 1, empty);
        }

        private void Arc(int index, float from, float to, Rgba colour)
        {
            ReadOnlySpan<int> quad = stackalloc[] { 0, 1, 3, 0, 3, 2 };
            for (var i = 0; i <= Segments; i++)
            {
                var (angle, first) = (2 * MathF.PI * (from + (to - from) * i / Segments), 2 * (index * (Segments + 1) + i));
                var way = new Vec3(MathF.Sin(angle), MathF.Cos(angle), 0);
                (Vertices[first], Vertices[first + 1]) = (way * InnerRadius, way * OuterRadius);
                Colours[first] = Colours[first + 1] = colour;
                for (var corner = 0; i < Segments && corner < 6; corner++) Indices[6 * (index * Segments + i) + corner] = first + quad[corner];
            }
        }
    }
}
