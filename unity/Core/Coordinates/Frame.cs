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

        /// <summary>That of a terrain's tree. Unity turns it by <paramref name="rotation"/> radians from +Z towards +X.</summary>
        public static Frame OfTree(Vec3 origin, float rotation, float width, float height) =>
            new Frame(origin, new Vec3(width, 0, 0).Turned(-rotation), Vec3.Up * height, new Vec3(0, 0, width).Turned(-rotation));

        public readonly Frame Unscaled => new Frame(Origin, Right.Normalized, Up.Normalized, Forward.Normalized);

        public readonly Vec3 Vector(Vec3 local) => new Vec3(
            Right.X * local.X + Up.X * local.Y + Forward.X * local.Z,
            Right.Y * local.X + Up.Y * local.Y + Forward.Y * local.Z,
            Right.Z * local.X + Up.Z * local.Y + Forward.Z * local.Z);

        public readonly Vec3 Point(Vec3 local) => Origin + Vector(local);

        /// <summary>Where a part goes when the object that it belongs to is put at this frame. That object keeps its scale, but not its turn.</summary>
        public readonly Frame Placing(in Frame part, in Frame whole)
        {
            var axes = whole.Unscaled;
            Vec3 Local(Vec3 vector) => new Vec3(vector.Dot(axes.Right), vector.Dot(axes.Up), vector.Dot(axes.Forward));
            return new Frame(Point(Local(part.Origin - whole.Origin)), Vector(Local(part.Right)), Vector(Local(part.Up)), Vector(Local(part.Forward)));
        }

        /// <summary>The same axes, with their origin at one of its own points.</summary>
        public readonly Frame MovedTo(Vec3 local) => new Frame(Point(local), Right, Up, Forward);
    }
}
