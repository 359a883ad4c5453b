#nullable enable
using System;

namespace Hunch.Staging
{
    /// <summary>The shapes of an editor's gizmos. It takes Hunch's metres, and draws in the engine's coordinates.</summary>
    public sealed class Outlines
    {
        private readonly Action<Vec3, Vec3> draw;

        public Outlines(Coordinates coordinates, Action<Vec3, Vec3> draw) => (Coordinates, this.draw) = (coordinates, draw);

        public Coordinates Coordinates { get; }

        public void Line(Vec3 from, Vec3 to) => draw(Coordinates.Outward(from), Coordinates.Outward(to));

        public void Arrow(Vec3 from, Vec3 to)
        {
            var back = (from - to).Normalized * 0.3f;
            Line(from, to);
            Line(to, to + back.Turned(0.4f));
            Line(to, to + back.Turned(-0.4f));
        }

        public void Ring(Vec3 centre, float radius) => Arc(centre, new Vec3(radius, 0, 0), 2 * MathF.PI);

        public void Zone(Vec3 eye, Vec3 facing, in Zone zone)
        {
            var middle = facing.Turned(zone.Yaw) * zone.Range;
            Arc(eye, middle, zone.Width);
            Line(eye, eye + middle.Turned(zone.Width / 2));
            Line(eye, eye + middle.Turned(-zone.Width / 2));
        }

        /// <summary>A lamp's range: a ring for a point light, and for a spot light its cone, or in 2D its wedge.</summary>
        public void Beam(Vec3 bulb, Vec3 direction, float range, float coneAngle)
        {
            const int Sides = 24;
            if (coneAngle >= 2 * MathF.PI - 1e-3f) Ring(bulb, range);
            else if (Coordinates.IsFlat) Zone(bulb, direction, new Zone { Range = range, Width = coneAngle });
            else
            {
                var flat = direction.WithY(0).Length > 1e-3f ? direction.WithY(0).Normalized : new Vec3(1, 0, 0);
                Vec3 across = flat.Turned(MathF.PI / 2), up = Vec3.Up * direction.Dot(flat) - flat * direction.Y;
                Vec3 Rim(int side) => bulb + (direction * MathF.Cos(coneAngle / 2) +
                    (across * MathF.Cos(2 * MathF.PI * side / Sides) + up * MathF.Sin(2 * MathF.PI * side / Sides)) * MathF.Sin(coneAngle / 2)) * range;
                for (var side = 0; side < Sides; side++) Line(Rim(side), Rim(side + 1));
                for (var side = 0; side < Sides; side += Sides / 4) Line(bulb, Rim(side));
            }
        }

        public void Box(BoxVolume box)
        {
            Vec3 Corner(int i) => box.Centre +
                new Vec3(box.Size.X * (i % 2 - 0.5f), box.Size.Y * (i / 2 % 2 - 0.5f), box.Size.Z * (i / 4 - 0.5f)).Turned(box.Yaw);
            for (var corner = 0; corner < 8; corner++)
                for (var axis = 1; axis < 8; axis *= 2)
                    if ((corner & axis) == 0) Line(Corner(corner), Corner(corner | axis));
        }

        private void Arc(Vec3 centre, Vec3 middle, float angle)
        {
            const int Segments = 24;
            for (var i = -Segments / 2; i < Segments / 2; i++)
                Line(centre + middle.Turned(angle * i / Segments), centre + middle.Turned(angle * (i + 1) / Segments));
        }
    }
}
