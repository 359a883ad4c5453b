#nullable enable
using Hunch.Staging;
using UnityEngine;

namespace Hunch
{
    /// <summary>Between Unity's types and Hunch's. The numbers stay as they are: see <see cref="Coordinates"/>.</summary>
    public static class Conversions
    {
        /// <summary>The same numbers as Hunch's vector.</summary>
        public static Vec3 ToHunch(this Vector3 vector) => new Vec3(vector.x, vector.y, vector.z);

        /// <summary>The same numbers as Unity's vector.</summary>
        public static Vector3 ToUnity(this Vec3 vector) => new Vector3(vector.X, vector.Y, vector.Z);

        internal static Frame ToFrame(this Transform transform) => transform.localToWorldMatrix.ToFrame();

        internal static Frame ToFrame(this Matrix4x4 matrix) => new Frame(Column(matrix, 3), Column(matrix, 0), Column(matrix, 1), Column(matrix, 2));

        internal static Rgba ToRgba(this Color colour)
        {
            Color32 bytes = colour;
            return new Rgba(bytes.r, bytes.g, bytes.b, bytes.a);
        }

        private static Vec3 Column(Matrix4x4 matrix, int index)
        {
            var column = matrix.GetColumn(index);
            return new Vec3(column.x, column.y, column.z);
        }
    }
}
