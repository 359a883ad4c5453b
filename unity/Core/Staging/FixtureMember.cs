#nullable enable
using System;

namespace Hunch.Staging
{
    /// <summary>A door, a light or the like. It follows its object. Each kind reads only its own fields.</summary>
    public sealed class FixtureMember : Member
    {
        public FixtureKind Kind;
        public Vec3 Size;
        public DoorState State;
        public float Brightness;
        public AreaKind AreaKind;
        public uint Tag;

        private (FixtureKind, AreaKind, uint) identity;
        private BoxVolume? sentVolume;
        private Sent<Frame> sentPose;
        private Sent<Vec3> sentSize;
        private int coordinatesVersion;
        private Sent<float> sentValue;
        private DoorState? toldState;

        public FixtureMember(IHost host, FixtureKind kind) : base(host) => Kind = kind;

        public FixtureId FixtureId => new FixtureId(Id);

        internal override IdKind IdKind => IdKind.Fixture;
        internal override string Variety => Kind == FixtureKind.Area ? "Area:" + AreaKind : Kind + ":" + Tag;

        internal override void Send(Stage stage)
        {
            var world = stage.World;
            if (Id != 0 && identity != (Kind, AreaKind, Tag)) stage.Release(this);
            if (Id == 0)
            {
                var volume = stage.Coordinates.Volume(Pose, Size);
                stage.Bind(this, Add(world, volume).Value);
                (identity, sentVolume) = ((Kind, AreaKind, Tag), volume);
            }
            if (Kind == FixtureKind.Door && sentValue.Changes((int)State)) world.SetDoor(FixtureId, State);
            if (Kind == FixtureKind.Light && sentValue.Changes(Brightness)) world.SetLight(FixtureId, Brightness);
            if (!(coordinatesVersion == stage.CoordinatesVersion && sentPose.Is(Pose) && sentSize.Is(Size))) Move(stage);
        }

        private void Move(Stage stage)
        {
            var volume = stage.Coordinates.Volume(Pose, Size);
            if (!(sentVolume is BoxVolume sent && IsNear(sent, volume)))
            {
                stage.World.MoveFixture(FixtureId, volume);
                sentVolume = volume;
            }
            sentPose.Changes(Pose);
            sentSize.Changes(Size);
            coordinatesVersion = stage.CoordinatesVersion;
        }

        // Moving a door is slow, so the rounding of a scene that moves must not count.
        private static bool IsNear(in BoxVolume a, in BoxVolume b) =>
            (a.Centre - b.Centre).Length + (a.Size - b.Size).Length + MathF.Abs(MathF.Sin(a.Yaw - b.Yaw)) < 0.005f;

        private FixtureId Add(World world, in BoxVolume volume) => Kind switch
        {
            FixtureKind.Door => world.AddDoor(volume, State),
            FixtureKind.Blocker => world.AddBlocker(volume),
            FixtureKind.Light => world.AddLight(volume, Brightness),
            FixtureKind.Area => world.AddArea(volume, AreaKind),
            FixtureKind.HidingSpot => world.AddHidingSpot(volume.Centre),
            _ => world.AddEvidence(volume.Centre, Tag),
        };

        internal override void Receive(Stage stage, float seconds)
        {
            if (toldState != null && toldState != State) stage.Post(this, CueKind.DoorChanged);
            toldState = State;
        }

        internal override void Forget() => (sentVolume, sentPose, sentValue) = (null, default, default);

        internal override void Resume(Stage stage) => identity = (Kind, AreaKind, Tag);
    }
}
