#nullable enable
namespace Hunch.Staging
{
    /// <summary>A door, a light or another fixture, which moves with its object.</summary>
    public sealed class FixtureMember : Member
    {
        /// <summary>Its kind and its settings. The volume in it is worked out from the pose and the size.</summary>
        public FixtureSetup Setup;
        public Vec3 Size;

        private DoorState? lastState;

        public FixtureMember(IHost host, FixtureKind kind) : base(host) => Setup.Kind = kind;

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
