#nullable enable
namespace Hunch.Staging
{
    /// <summary>A security camera, which is a guard that only turns. Its pose is that of its lens.</summary>
    public sealed class CameraMember : Watcher
    {
        public CameraDef? Def;

        public CameraMember(IHost host) : base(host) { }

        /// <summary>The radians that it should turn about <see cref="Coordinates.TurnAxis"/> after this step.</summary>
        public float Turn { get; private set; }

        internal override ulong Send(Stage stage)
        {
            var setup = new CameraSetup { Difficulty = stage.Difficulty, IsFlat = stage.Coordinates.IsFlat };
            (setup.Position, setup.Facing) = (stage.Coordinates.Inward(Pose.Origin), stage.Coordinates.Facing(Pose));
            return stage.World.SyncCamera(Key, SquadId = stage.SyncSquad(Squad), setup, Def ?? CameraDef.Default()).Value;
        }

        internal override void Receive(Stage stage, float seconds)
        {
            base.Receive(stage, seconds);
            var most = (Def ?? CameraDef.Default()).TurnRate * seconds;
            Turn = HasOrder ? stage.Coordinates.TurnTowards(Pose, Order.LookAt, most) : 0;
            if (Turn != 0) stage.Queue(this, NotificationKind.Turn);
        }
    }
}
