#nullable enable
namespace Hunch.Staging
{
    /// <summary>An object's transform in the engine's own coordinates. The axes carry its scale.</summary>
    public struct Frame
    {
        public Vec3 Origin, Right, Up, Forward;

        public Frame(Vec3 origin, Vec3 right, Vec3 up, Vec3 forward) => (Origin, Right, Up, Forward) = (origin, right, up, forward);

        /// <summary>One that is neither turned nor scaled.</summary>
        public static Frame At(Vec3 origin) => new Frame(origin, new Vec3(1, 0, 0), Vec3.Up, new Vec3(0, 0, 1));

        public readonly Frame Unscaled => new Frame(Origin, Right.Normalized, Up.Normalized, Forward.Normalized);

        public readonly Vec3 Vector(Vec3 local) => new Vec3(
            Right.X * local.X + Up.X * local.Y + Forward.X * local.Z,
            Right.Y * local.X + Up.Y * local.Y + Forward.Y * local.Z,
            Right.Z * local.X + Up.Z * local.Y + Forward.Z * local.Z);

        public readonly Vec3 Point(Vec3 local) => Origin + Vector(local);

        /// <summary>The same axes, with their origin at one of its own points.</summary>
        public readonly Frame MovedTo(Vec3 local) => new Frame(Point(local), Right, Up, Forward);
    }
}
