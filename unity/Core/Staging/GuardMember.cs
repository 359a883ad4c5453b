#nullable enable
using System;

namespace Hunch.Staging
{
    /// <summary>A guard who walks. Hunch decides where it should go, and the game moves it. Lengths are in engine units.</summary>
    public sealed class GuardMember : Watcher
    {
        /// <summary>Its settings, or null for the defaults of the stage's difficulty.</summary>
        public GuardDef? Def;
        public float FeetOffset, BodyRadius;
        public Routine Routine;
        public Route? Route;
        public FixtureMember? Bounds;
        /// <summary>Whether the engine steers it round people, in which case its <see cref="GuardDef.AvoidanceTime"/> counts as 0.</summary>
        public bool EngineAvoids;

        /// <summary>Its gaze in Hunch's axes while that does not turn with its body, as just after a restore. Otherwise zero.</summary>
        internal Vec3 FreeGaze;

        /// <summary>If nothing calls <see cref="Turn"/> for this many seconds, the game is turning the body, and the gaze goes with that.</summary>
        private const float MostUnturned = 0.25f;

        private Vec3 position, velocity;
        private Posture posture;
        private float unturned;
        private Vec3[] corners = Array.Empty<Vec3>();

        public GuardMember(IHost host) : base(host) { }

        /// <summary>The horizontal velocity that takes it along its route, and never past a corner in one frame.</summary>
        public Vec3 Velocity => HasOrder ? Stage!.Coordinates.OutwardVector(velocity) : default;
        public float Speed => HasOrder ? Order.Speed * Stage!.Coordinates.UnitsPerMetre : 0;
        /// <summary>Whether its orders steer it round people.</summary>
        public bool Avoids { get; private set; }
        public Vec3 Goal => Outward(Order.Goal);
        public Vec3 Next => Outward(Order.Next);
        /// <summary>Whether it has stepped into a teleporter, and should be put at <see cref="Next"/> at once.</summary>
        public bool Teleports => Order.Teleports != 0 && !IsMovedByGame;
        public Vec3 LookPoint => Outward(Order.LookAt);
        public Vec3 ChorePlace => Order.Chore != Chore.None ? Outward(Order.ChorePlace) : Pose.Origin;
        /// <summary>The door, the light or the mate of its chore, or null.</summary>
        public Member? ChoreObject => Stage?.Find(ChoreId);

        private ulong ChoreId => Order.ChoreFixture.IsNone ? Order.ChoreGuard.Value : Order.ChoreFixture.Value;

        /// <summary>Its head's angles and its body's motion, in Hunch's axes, as the last <see cref="Turn"/> left them.</summary>
        public ref readonly Posture Posture => ref posture;

        /// <summary>Turns its gaze, and gives the radians that its body should turn about <see cref="Coordinates.TurnAxis"/> to face its path.</summary>
        /// <remarks>Call it once for each step. If the body cannot turn, the gaze goes all the way round by itself.</remarks>
        public float Turn(in Frame pose, float seconds, bool bodyTurns = true)
        {
            if (!HasOrder || !(seconds > 0)) return 0;
            var heading = Stage!.Coordinates.Facing(pose).WithY(0);
            posture = Stage.World.Posture(GuardId, bodyTurns ? heading : default, posture.TurnSpeed, seconds);
            (unturned, FreeGaze) = (0, bodyTurns ? default : posture.Facing);
            if (bodyTurns) return Angles.Between(heading, posture.Heading);
            (posture.HeadYaw, posture.TurnSpeed) = (Angles.Between(heading, posture.Facing), 0);
            return 0;
        }

        /// <summary>The corners of its route that it has yet to pass. The next call overwrites them.</summary>
        public ReadOnlySpan<Vec3> Corners()
        {
            var count = HasOrder ? Stage!.World.Route(GuardId, ref corners).Length : 0;
            for (var i = 0; i < count; i++) corners[i] = Outward(corners[i]);
            return corners.AsSpan(0, count);
        }

        /// <summary>The way that its eyes look, in Hunch's axes.</summary>
        private Vec3 Gaze(in Coordinates coordinates)
        {
            if (FreeGaze.Length > 0) return FreeGaze;
            var forward = coordinates.Facing(Pose);
            if (posture.Size == 0) return forward;
            return forward.WithY(0).Normalized.Turned(posture.HeadYaw) * MathF.Cos(posture.HeadPitch) + Vec3.Up * MathF.Sin(posture.HeadPitch);
        }

        private Vec3 Outward(Vec3 point) => HasOrder ? Stage!.Coordinates.Outward(point) : Pose.Origin;

        internal override ulong Send(Stage stage)
        {
            // The world must know an area before a guard can be kept in it.
            var bounds = Bounds?.Stage == stage ? Bounds : null;
            if (bounds?.Id == 0) stage.Sync(bounds);
            var def = Def ?? stage.GuardDefaults;
            if (EngineAvoids) def.AvoidanceTime = 0;
            Avoids = def.AvoidanceTime > 0;
            position = stage.Coordinates.Feet(Pose, FeetOffset);
            var setup = new GuardSetup
            {
                Position = position,
                Facing = Gaze(stage.Coordinates),
                BodyRadius = BodyRadius / stage.Coordinates.UnitsPerMetre,
                Routine = Routine,
                TurnsBack = Route?.Loops == false,
            };
            var stops = Route == null ? default : Route.Stops(stage.Coordinates);
            return stage.World.SyncGuard(Key, SquadId = stage.SyncSquad(Squad), bounds?.Key ?? 0, setup, def, stops).Value;
        }

        internal override void Receive(Stage stage, float seconds)
        {
            var (chore, choreId) = (Order.Chore, ChoreId);
            base.Receive(stage, seconds);
            if (unturned > MostUnturned) (posture, FreeGaze) = (default, default);
            unturned += seconds;
            var ahead = (Order.Next - position).WithY(0);
            velocity = ahead.Normalized * (seconds > 0 ? MathF.Min(Order.Speed, ahead.Length / seconds) : 0);
            if (stage.Find(Order.Door.Value) is Member door) stage.Queue(door, NotificationKind.OpenRequested, this);
            if (Order.Chore == Chore.None || Order.Chore == chore && ChoreId == choreId) return;
            stage.Queue(this, NotificationKind.Chore, this, Order.Chore);
            if (ChoreObject is Member other) stage.Queue(other, NotificationKind.Chore, this, Order.Chore);
        }

        internal override void Reset()
        {
            base.Reset();
            (posture, FreeGaze, unturned) = (default, default, 0);
        }
    }
}
