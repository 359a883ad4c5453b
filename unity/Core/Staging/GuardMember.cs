#nullable enable
using System;

namespace Hunch.Staging
{
    /// <summary>A guard who walks. It decides, and the game moves it.</summary>
    public sealed class GuardMember : Watcher
    {
        /// <summary>With none, it has the defaults for the stage's difficulty.</summary>
        public GuardDef? Def;
        public float FeetOffset;

        /// <summary>Half its body's width in the engine's units, which counts if it is more than its def's.</summary>
        public float BodyRadius;
        public Routine Routine;
        public Route? Route;
        public FixtureMember? Bounds;

        private Routine? sentRoutine;
        private Stop[] stops = Array.Empty<Stop>(), sentStops = Array.Empty<Stop>();
        private Sent<ulong> sentBounds;
        private Vec3 position, velocity;
        private float turnRate;
        private Vec3[] corners = Array.Empty<Vec3>();

        public GuardMember(IHost host) : base(host) { }

        /// <summary>The level velocity that takes it along its route, and never past the next corner in one frame.</summary>
        public Vec3 Velocity => HasOrder ? Stage!.Coordinates.OutwardVector(velocity) : default;

        /// <summary>How fast it should go, in the engine's units a second.</summary>
        public float Speed => HasOrder ? Order.Speed * Stage!.Coordinates.UnitsPerMetre : 0;

        public Vec3 Goal => Outward(Order.Goal);
        public Vec3 Next => Outward(Order.Next);
        public Vec3 LookPoint => Outward(Order.LookAt);

        internal override string Variety => "Guard:" + Squad;

        /// <summary>The radians about <see cref="Coordinates.TurnAxis"/> that it should turn in so long.</summary>
        public float Turn(in Frame pose, float seconds) =>
            HasOrder ? Stage!.Coordinates.TurnTowards(pose, Order.LookAt, turnRate * seconds) : 0;

        /// <summary>The corners that it has yet to pass. They last until this is next called.</summary>
        public ReadOnlySpan<Vec3> Corners()
        {
            if (!HasOrder) return default;
            var count = Stage!.World.Route(GuardId, ref corners).Length;
            for (var i = 0; i < count; i++) corners[i] = Outward(corners[i]);
            return corners.AsSpan(0, count);
        }

        public void ReportUnreachable() => Ready().World.ReportUnreachable(GuardId);

        private Vec3 Outward(Vec3 point) => HasOrder ? Stage!.Coordinates.Outward(point) : Pose.Origin;

        internal override void Send(Stage stage)
        {
            position = stage.Coordinates.Feet(Pose, FeetOffset);
            var facing = stage.Coordinates.Facing(Pose);
            var def = Def ?? stage.GuardDefaults;
            def.Radius = stage.Coordinates.Widen(def.Radius, BodyRadius);
            turnRate = def.TurnRate;
            Place(stage, position, facing, def);
            if (RoutineChanges(stage))
            {
                if (Routine == Routine.Post) stage.World.SetGuardPost(GuardId, position, facing);
                else stage.World.SetGuardPatrol(GuardId, sentStops);
            }
            if (Bounds?.Stage == stage && Bounds.Id == 0) stage.Send(Bounds);
            var area = Bounds?.Stage == stage ? Bounds.Id : 0;
            if (sentBounds.Changes(area)) stage.World.SetGuardBounds(GuardId, new FixtureId(area));
        }

        // Sending it again would drop the guard's plan, so the rounding of a scene that moves must not count.
        private bool RoutineChanges(Stage stage)
        {
            var now = Route == null || Routine == Routine.Post ? default : Route.Stops(stage.Coordinates, ref stops);
            var isSame = sentRoutine == Routine && now.Length == sentStops.Length;
            for (var i = 0; isSame && i < now.Length; i++) isSame = IsNear(now[i], sentStops[i]);
            if (isSame) return false;
            (sentRoutine, sentStops) = (Routine, now.ToArray());
            return true;
        }

        private static bool IsNear(in Stop a, in Stop b) => a.Wait.Equals(b.Wait) &&
            (a.Position.Equals(b.Position) || (a.Position - b.Position).Length < 0.01f) && !((a.Facing - b.Facing).Length > 0.01f);

        internal override void Receive(Stage stage, float seconds)
        {
            base.Receive(stage, seconds);
            var ahead = (Order.Next - position).WithY(0);
            velocity = ahead.Normalized * (seconds > 0 ? MathF.Min(Order.Speed, ahead.Length / seconds) : 0);
            if (stage.Find(Order.Door.Value) is Member door) stage.Post(door, CueKind.OpenRequested, this);
        }

        internal override void Forget()
        {
            base.Forget();
            (sentRoutine, sentBounds) = (null, default);
        }

        // The save has its routine, and sending that again would drop its plan.
        internal override void Resume(Stage stage)
        {
            base.Resume(stage);
            RoutineChanges(stage);
        }
    }
}
