#nullable enable
using System;
using System.Runtime.CompilerServices;

namespace Hunch
{
    public partial struct Vec3 : IEquatable<Vec3>
    {
        // Mono inlines none of this unasked, and the calls cost more than the sums.
        private const MethodImplOptions Inline = MethodImplOptions.AggressiveInlining;

        [MethodImpl(Inline)]
        public Vec3(float x, float y, float z) => (X, Y, Z) = (x, y, z);

        public static Vec3 Up => new Vec3(0, 1, 0);

        // Mono makes one instruction of Math.Sqrt, but not of MathF.Sqrt. The result is the same.
        public readonly float Length { [MethodImpl(Inline)] get => (float)Math.Sqrt(X * X + Y * Y + Z * Z); }

        /// <summary>The same direction with a length of 1, or zero if it has none.</summary>
        public readonly Vec3 Normalized
        {
            get
            {
                var length = Length;
                return length > 1e-6f ? new Vec3(X / length, Y / length, Z / length) : default;
            }
        }

        [MethodImpl(Inline)]
        public readonly float Dot(Vec3 other) => X * other.X + Y * other.Y + Z * other.Z;

        public readonly Vec3 Cross(Vec3 other) => new Vec3(Y * other.Z - Z * other.Y, Z * other.X - X * other.Z, X * other.Y - Y * other.X);

        [MethodImpl(Inline)]
        public readonly Vec3 WithY(float y) => new Vec3(X, y, Z);

        /// <summary>Turned about Y by some radians, from +X towards +Z.</summary>
        public readonly Vec3 Turned(float yaw)
        {
            float cos = MathF.Cos(yaw), sin = MathF.Sin(yaw);
            return new Vec3(X * cos - Z * sin, Y, X * sin + Z * cos);
        }

        [MethodImpl(Inline)] public static Vec3 operator +(Vec3 a, Vec3 b) => new Vec3(a.X + b.X, a.Y + b.Y, a.Z + b.Z);
        [MethodImpl(Inline)] public static Vec3 operator -(Vec3 a, Vec3 b) => new Vec3(a.X - b.X, a.Y - b.Y, a.Z - b.Z);
        [MethodImpl(Inline)] public static Vec3 operator *(Vec3 a, float b) => new Vec3(a.X * b, a.Y * b, a.Z * b);
        [MethodImpl(Inline)] public static Vec3 operator /(Vec3 a, float b) => new Vec3(a.X / b, a.Y / b, a.Z / b);

        public readonly bool Equals(Vec3 other) => X.Equals(other.X) && Y.Equals(other.Y) && Z.Equals(other.Z);
        public override readonly bool Equals(object? other) => other is Vec3 vector && Equals(vector);
        public override readonly int GetHashCode() => (X.GetHashCode() * 31 + Y.GetHashCode()) * 31 + Z.GetHashCode();
        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }
}
