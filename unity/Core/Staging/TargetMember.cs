#nullable enable
namespace Hunch.Staging
{
    /// <summary>Someone whom guards hunt.</summary>
    public sealed class TargetMember : Member
    {
        /// <summary>With none, it keeps what it last had, which at first is the defaults.</summary>
        public TargetDef? Def;
        public float FeetOffset;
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
            if (Def is TargetDef def && sentDef.Changes(def)) stage.World.SetTarget(TargetId, def);
        }

        internal override void Forget() => sentDef = default;
    }
}
