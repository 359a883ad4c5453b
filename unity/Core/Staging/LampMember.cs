#nullable enable
namespace Hunch.Staging
{
    /// <summary>A point or spot light, which moves with its object unless a guard or a camera carries it.</summary>
    public sealed class LampMember : Member
    {
        public LampDef? Def;
        public Watcher? Carrier;
        public bool IsDisabled, IsWatched;

        public LampMember(IHost host) : base(host) { }

        internal override ulong Send(Stage stage)
        {
            var setup = new LampSetup { IsFlat = stage.Coordinates.IsFlat, IsDisabled = IsDisabled, IsWatched = IsWatched };
            (setup.Position, setup.Direction) = (stage.Coordinates.Inward(Pose.Origin), stage.Coordinates.Facing(Pose));
            var carrier = Carrier?.Stage == stage ? Carrier.Key : 0;
            return stage.World.SyncLamp(Key, carrier, setup, Def ?? LampDef.Default()).Value;
        }
    }
}
