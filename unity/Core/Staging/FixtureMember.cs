#nullable enable
using System;

namespace Hunch.Staging
{
    /// <summary>A door, a light or another fixture, which moves with its object.</summary>
    public sealed class FixtureMember : Member
    {
        /// <summary>Its kind and its settings. The volume in it is worked out from the pose and the size.</summary>
        public FixtureSetup Setup;
        public Vec3 Size;

        /// <summary>The library tests a point 0.5 m above the feet. With these margins, in metres, it meets whatever is between a walker's ankles and head.</summary>
        private const float AboveObstacle = 0.4f, BelowObstacle = 1.3f;

        private DoorState? lastState;

        public FixtureMember(IHost host, FixtureKind kind) : base(host) => Setup.Kind = kind;

        /// <summary>Makes it the upright box that keeps walkers out of an obstacle, which may be tilted, low or hanging.</summary>
        public void Enclose(in Frame pose, Vec3 size, in Coordinates coordinates)
        {
            Vec3 x = pose.Right * size.X, y = pose.Up * size.Y, z = pose.Forward * size.Z, up = coordinates.ToEngine.Unscaled.Up;
            float Width(Vec3 axis) => MathF.Abs(x.Dot(axis)) + MathF.Abs(y.Dot(axis)) + MathF.Abs(z.Dot(axis));
            var forward = (MathF.Abs(pose.Right.Normalized.Dot(up)) < 0.7f ? pose.Right : pose.Forward).Cross(up).Normalized;
            var (right, metre) = (up.Cross(forward), coordinates.UnitsPerMetre);
            Pose = new Frame(pose.Origin + up * ((AboveObstacle - BelowObstacle) / 2 * metre), right, up, forward);
            Size = new Vec3(Width(right), Width(up) + (AboveObstacle + BelowObstacle) * metre, Width(forward));
        }

        /// <summary>The state that a door should take if it does what a guard asks in a notification.</summary>
        /// <remarks>A door stays locked if a handler has locked it since the step, because the guard may have no key.</remarks>
        public DoorState StateAfter(in Notification asked, DoorState state)
        {
            if (state == DoorState.Locked && lastState != DoorState.Locked) return state;
            if (asked.Kind == NotificationKind.OpenRequested) return DoorState.Open;
            return asked.Chore switch
            {
                Chore.ShutDoor => DoorState.Closed,
                Chore.LockDoor => DoorState.Locked,
                Chore.OpenDoor => DoorState.Open,
                _ => state,
            };
        }

        internal override ulong Send(Stage stage)
        {
            Setup.Volume = stage.Coordinates.Volume(Pose, Size);
            return stage.World.SyncFixture(Key, Setup).Value;
        }

        internal override void Receive(Stage stage, float seconds)
        {
            if (lastState != null && lastState != Setup.DoorState) stage.Queue(this, NotificationKind.DoorChanged);
            lastState = Setup.DoorState;
        }
    }
}
