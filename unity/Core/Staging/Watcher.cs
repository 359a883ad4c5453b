#nullable enable
namespace Hunch.Staging
{
    /// <summary>What guards and cameras share.</summary>
    public abstract class Watcher : Member
    {
        /// <summary>Changing it makes the guard forget what it knew.</summary>
        public string Squad = "guards";

        private string? sentSquad;
        private Sent<GuardDef> sentDef;
        private Order order;

        private protected Watcher(IHost host) : base(host) { }

        public GuardId GuardId => new GuardId(Id);

        /// <summary>Its last order, in Hunch's metres. It is all zeros while there is none.</summary>
        public ref readonly Order Order => ref order;

        public bool HasOrder => order.Size != 0;

        /// <summary>Whoever is most on its mind, or null for nobody or someone unseen.</summary>
        public Member? Target => Stage?.Find(order.Target.Value);

        internal override IdKind IdKind => IdKind.Guard;

        public void Stun(float seconds) => Ready().World.Stun(GuardId, seconds);

        public void TakeOver(bool takenOver) => Ready().World.TakeOver(GuardId, takenOver);

        /// <summary>Sets its awareness of an unknown intruder near a place. Unaware clears its mind.</summary>
        public void MakeAware(Awareness awareness, Vec3 place)
        {
            var stage = Ready();
            var (id, position) = (GuardId, stage.Coordinates.Inward(place));
            stage.Inform(world => world.SetAwareness(id, default, awareness, position));
        }

        private protected void Place(Stage stage, Vec3 position, Vec3 facing, in GuardDef def)
        {
            if (Id != 0 && sentSquad != Squad) stage.Release(this);
            if (Id == 0)
            {
                // Its own def follows, which can be refused and still leave a guard.
                stage.Bind(this, stage.World.AddGuard(stage.Squads.Named(Squad), position, facing).Value);
                sentSquad = Squad;
            }
            if (sentDef.Changes(def)) stage.World.SetGuardDef(GuardId, def);
            stage.World.SetGuardPose(GuardId, position, facing);
        }

        internal override void Receive(Stage stage, float seconds)
        {
            var (awareness, activity) = (order.Awareness, order.Activity);
            order = Id == 0 ? default : stage.World.Order(GuardId);
            if (order.Awareness != awareness) stage.Post(this, CueKind.AwarenessChanged);
            if (order.Activity != activity) stage.Post(this, CueKind.ActivityChanged);
        }

        internal override void Forget() => (sentDef, order) = (default, default);

        internal override void Resume(Stage stage) => sentSquad = Squad;
    }
}
