#nullable enable
namespace Hunch.Staging
{
    /// <summary>What guards and cameras share.</summary>
    public abstract class Watcher : Member
    {
        /// <summary>The name of its squad. Changing it makes the guard forget what it knew.</summary>
        public string Squad = "guards";

        internal SquadId SquadId;
        private Order order;
        private bool isDriven;

        private protected Watcher(IHost host) : base(host) { }

        public GuardId GuardId => new GuardId(Id);

        /// <summary>Its order from the last step, in Hunch's metres. It is all zeros while there is none.</summary>
        public ref readonly Order Order => ref order;
        public bool HasOrder => order.Size != 0;

        /// <summary>Whether the game has it. Unlike its order, this changes as soon as <see cref="TakeOver"/> is called.</summary>
        public bool IsTakenOver { get; private set; }

        /// <summary>Whether the game moves it, as it does while the guard is taken over or driven.</summary>
        public bool IsMovedByGame => IsTakenOver || isDriven;

        /// <summary>The target that it is most aware of, or null for nobody or an intruder whom it has not seen.</summary>
        public Member? Target => Stage?.Find(order.Target.Value);

        /// <summary>Sets its awareness of an unknown intruder near a place. Unaware makes it forget every target.</summary>
        public void MakeAware(Awareness awareness, Vec3 place) =>
            Sync().SetAwareness(GuardId, default, awareness, Stage!.Coordinates.Inward(place));

        public void TakeOver(bool takenOver)
        {
            Sync().TakeOver(GuardId, takenOver);
            IsTakenOver = takenOver;
        }

        /// <summary>Sends it to a place in the engine's coordinates, and keeps it there until it is released.</summary>
        public void Send(Vec3 place, bool isRunning)
        {
            Sync().SendGuard(GuardId, Stage!.Coordinates.Inward(place), isRunning);
            isDriven = false;
        }

        public void Drive()
        {
            Sync().DriveGuard(GuardId);
            isDriven = true;
        }

        public void Release()
        {
            Sync().ReleaseGuard(GuardId);
            isDriven = false;
        }

        internal override void Receive(Stage stage, float seconds)
        {
            var (awareness, activity) = (order.Awareness, order.Activity);
            order = Id == 0 ? default : stage.World.Order(GuardId);
            (IsTakenOver, isDriven) = (order.Activity == Activity.TakenOver, order.Activity == Activity.Driven);
            if (order.Awareness != awareness) stage.Queue(this, NotificationKind.AwarenessChanged);
            if (order.Activity != activity) stage.Queue(this, NotificationKind.ActivityChanged);
        }

        internal override void Reset() => (Id, order, IsTakenOver, isDriven) = (0, default, false, false);
    }
}
