#nullable enable
using System;

namespace Hunch.Staging
{
    /// <summary>Converts between the engine's coordinates and Hunch's metres, measured from the world's object.</summary>
    /// <remarks>Hunch has no handedness, so 3D axes pass straight through. In 2D the engine's Y is Hunch's Z.</remarks>
    public readonly struct Coordinates
    {
        /// <summary>How tall walls and boxes are in 2D, in metres: enough to hide anyone.</summary>
        public const float FlatHeight = 10;

        private readonly Frame frame;

        public Coordinates(Frame world, bool isFlat = false, float unitsPerMetre = 1)
        {
            if (!(unitsPerMetre >= 1e-3f && unitsPerMetre <= 1e4f))
                throw HunchException.Invalid($"unitsPerMetre: {unitsPerMetre} is not from 0.001 to 10000");
            frame = world.Unscaled;
            if (frame.Right.Length * frame.Up.Length * frame.Forward.Length == 0)
                throw HunchException.Invalid("scale: the world's object has a scale of 0");
            if (isFlat) frame = new Frame(frame.Origin, frame.Right, frame.Forward * -1, frame.Up);
            (IsFlat, UnitsPerMetre) = (isFlat, unitsPerMetre);
        }

        public bool IsFlat { get; }
        public float UnitsPerMetre { get; }

        /// <summary>From Hunch's metres to the engine, as a transform.</summary>
        public Frame ToEngine =>
            new Frame(frame.Origin, frame.Right * UnitsPerMetre, frame.Up * UnitsPerMetre, frame.Forward * UnitsPerMetre);

        /// <summary>Converts a point from the engine's coordinates to Hunch's.</summary>
        public Vec3 Inward(Vec3 point) => InwardVector(point - frame.Origin);

        public Vec3 InwardVector(Vec3 vector) =>
            new Vec3(vector.Dot(frame.Right), IsFlat ? 0 : vector.Dot(frame.Up), vector.Dot(frame.Forward)) / UnitsPerMetre;

        /// <summary>Converts a point from Hunch's coordinates to the engine's.</summary>
        public Vec3 Outward(Vec3 point) => frame.Origin + OutwardVector(point);

        public Vec3 OutwardVector(Vec3 vector) => frame.Vector(IsFlat ? vector.WithY(0) : vector) * UnitsPerMetre;

        /// <summary>The way that an object looks: along its +Z in 3D, and its +X in 2D.</summary>
        public Vec3 Facing(in Frame pose) => InwardVector(IsFlat ? pose.Right : pose.Forward).Normalized;

        /// <summary>Where someone stands whose feet are <paramref name="drop"/> units below their origin.</summary>
        public Vec3 Feet(in Frame pose, float drop)
        {
            var feet = Inward(pose.Origin);
            if (!IsFlat) feet.Y -= drop / UnitsPerMetre;
            return feet;
        }

        /// <summary>The box of that size about an object's origin. It follows the object's scale.</summary>
        public BoxVolume Volume(in Frame pose, Vec3 size)
        {
            var scaled = new Vec3(size.X * pose.Right.Length, size.Y * pose.Up.Length, size.Z * pose.Forward.Length) / UnitsPerMetre;
            var right = InwardVector(pose.Right);
            return new BoxVolume
            {
                Centre = Inward(pose.Origin),
                Size = IsFlat ? new Vec3(scaled.X, FlatHeight, scaled.Y) : scaled,
                Yaw = MathF.Atan2(right.Z, right.X),
            };
        }

        /// <summary>The axis about which Unity's positive angles turn from Hunch's +X towards its +Z.</summary>
        public Vec3 TurnAxis => frame.Up * -1;

        /// <summary>One of Hunch's yaws in the degrees of Unity's inspector: about Y in 3D, where right is positive, and about Z in 2D.</summary>
        public float Degrees(float yaw) => (IsFlat ? yaw : -yaw) * (180 / MathF.PI);

        /// <summary>The radians, up to <paramref name="most"/> either way, that turn an object towards a point in metres.</summary>
        public float TurnTowards(in Frame pose, Vec3 point, float most)
        {
            Vec3 from = Facing(pose), to = (point - Inward(pose.Origin)).WithY(0);
            if (!(to.Length > 1e-3f && most > 0)) return 0;
            return Math.Clamp(Angles.Between(from, to), -most, most);
        }
    }
}
