#nullable enable
using System;

namespace Hunch.Staging
{
    public static class Angles
    {
        /// <summary>Divides first, so that 180 and 360 give exactly the ends of the library's ranges.</summary>
        public static float Radians(float degrees) => degrees / 180 * MathF.PI;

        /// <summary>The radians about the vertical, from +X towards +Z, that turn one direction to another.</summary>
        public static float Between(Vec3 from, Vec3 to) => MathF.Atan2(from.X * to.Z - from.Z * to.X, from.X * to.X + from.Z * to.Z);
    }
}
