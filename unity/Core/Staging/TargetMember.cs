#nullable enable
namespace Hunch.Staging
{
    /// <summary>Someone whom guards hunt. Its lengths are in engine units, and a null def means the defaults.</summary>
    public sealed class TargetMember : Member
    {
        public TargetDef? Def;
        public float FeetOffset, BodyRadius;
        public Stance Stance;

        public TargetMember(IHost host) : base(host) { }

        internal override ulong Send(Stage stage)
        {
            var (feet, radius) = (stage.Coordinates.Feet(Pose, FeetOffset), BodyRadius / stage.Coordinates.UnitsPerMetre);
            var setup = new TargetSetup { Position = feet, Stance = Stance, BodyRadius = radius };
            return stage.World.SyncTarget(Key, setup, Def ?? TargetDef.Default()).Value;
        }
    }
}
