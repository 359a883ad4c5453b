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
