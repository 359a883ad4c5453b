#nullable enable
using System;

namespace Hunch.Staging
{
    /// <summary>One of the engine's point, spot or area lights, in its own units and degrees.</summary>
    public struct SceneLight
    {
        private const float MostRange = 100, MostBrightness = 10;

        public Vec3 Position, Direction;
        public float Range, Brightness;

        /// <summary>The angles of its cone and of the cone's fully lit core, from edge to edge. A point light has 360 for both.</summary>
        public float OuterAngle, InnerAngle;

        /// <summary>Makes a lamp stand for it. Values past a lamp's limits are clamped, since the engine allows them.</summary>
        public readonly void CopyTo(LampMember lamp, in Coordinates coordinates)
        {
            var def = LampDef.Default();
            var (range, outer) = (Range, Math.Clamp(OuterAngle, 0, 360));
            var axis = coordinates.ToEngine.Unscaled.Up;
            if (coordinates.IsFlat && outer < 180 && MathF.Abs(Direction.Normalized.Dot(axis)) > 0.7f)
            {
                // A spot that shines onto a 2D game's plane lights a disc there.
                var distance = (coordinates.ToEngine.Origin - Position).Dot(axis) / Direction.Normalized.Dot(axis);
                var rim = MathF.Sqrt(MathF.Max(range * range - distance * distance, 0));
                (range, outer) = (Math.Clamp(distance * MathF.Tan(Angles.Radians(outer) / 2), 0, rim), 360);
                lamp.Pose = Frame.At(Position + Direction.Normalized * distance);
            }
            else lamp.Pose = new Frame(Position, Direction, Vec3.Up, Direction);
            def.Range = Math.Clamp(range / coordinates.UnitsPerMetre, 0, MostRange);
            def.Brightness = Math.Clamp(Brightness, 0, MostBrightness);
            def.ConeAngle = Angles.Radians(outer);
            def.Softness = outer > 0 && outer < 360 ? Math.Clamp(1 - InnerAngle / outer, 0, 1) : 0;
            lamp.Def = def;
        }
    }
}
