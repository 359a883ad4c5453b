#nullable enable
namespace Hunch.Staging
{
    /// <summary>Someone whom guards hunt.</summary>
    public sealed class TargetMember : Member
    {
        /// <summary>With none, it has the defaults.</summary>
        public TargetDef? Def;
        public float FeetOffset;

        /// <summary>Half its body's width in the engine's units, which counts if it is more than its def's.</summary>
        public float BodyRadius;
        public Stance Stance;

        private Sent<TargetDef> sentDef;

        public TargetMember(IHost host) : base(host) { }

        public TargetId TargetId => new TargetId(Id);

        internal override IdKind IdKind => IdKind.Target;
        internal override string Variety => "Target";

        internal override void Send(Stage stage)
        {
            if (Id == 0) stage.Bind(this, stage.World.AddTarget().Value);
            stage.World.SetTargetPose(TargetId, stage.Coordinates.Feet(Pose, FeetOffset), Stance);
            var def = Def ?? TargetDef.Default();
            def.Radius = stage.Coordinates.Widen(def.Radius, BodyRadius);
            if (sentDef.Changes(def)) stage.World.SetTargetDef(TargetId, def);
        }

        internal override void Forget() => sentDef = default;
    }
}
