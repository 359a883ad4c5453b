#nullable enable
using System;

namespace Hunch
{
    public partial struct Vec3 : IEquatable<Vec3>
    {
        public Vec3(float x, float y, float z) => (X, Y, Z) = (x, y, z);

        public static Vec3 Up => new Vec3(0, 1, 0);

        public readonly float Length => MathF.Sqrt(Dot(this));

        /// <summary>The same direction with a length of 1, or zero if it has none.</summary>
        public readonly Vec3 Normalized => Length > 1e-6f ? this / Length : default;

        public readonly float Dot(Vec3 other) => X * other.X + Y * other.Y + Z * other.Z;

        public readonly Vec3 WithY(float y) => new Vec3(X, y, Z);

        /// <summary>Turned about Y by some radians, from +X towards +Z.</summary>
        public readonly Vec3 Turned(float yaw)
        {
            float cos = MathF.Cos(yaw), sin = MathF.Sin(yaw);
            return new Vec3(X * cos - Z * sin, Y, X * sin + Z * cos);
        }

        public static Vec3 operator +(Vec3 a, Vec3 b) => new Vec3(a.X + b.X, a.Y + b.Y, a.Z + b.Z);
        public static Vec3 operator -(Vec3 a, Vec3 b) => new Vec3(a.X - b.X, a.Y - b.Y, a.Z - b.Z);
        public static Vec3 operator *(Vec3 a, float b) => new Vec3(a.X * b, a.Y * b, a.Z * b);
        public static Vec3 operator /(Vec3 a, float b) => new Vec3(a.X / b, a.Y / b, a.Z / b);

        public readonly bool Equals(Vec3 other) => X.Equals(other.X) && Y.Equals(other.Y) && Z.Equals(other.Z);
        public override readonly bool Equals(object? other) => other is Vec3 vector && Equals(vector);
        public override readonly int GetHashCode() => (X.GetHashCode() * 31 + Y.GetHashCode()) * 31 + Z.GetHashCode();
        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }
}
