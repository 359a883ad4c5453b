#nullable enable
using System;

namespace Hunch.Staging
{
    public static class Angles
    {
        /// <summary>Divides first, so that 180 and 360 give exactly the ends of the library's ranges.</summary>
        public static float Radians(float degrees) => degrees / 180 * MathF.PI;
    }
}
