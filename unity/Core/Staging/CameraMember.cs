#nullable enable
using System;

namespace Hunch.Staging
{
    /// <summary>A guard that only turns. Its pose is that of its lens, and its settings are in metres and radians.</summary>
    public sealed class CameraMember : Watcher
    {
        public float Range, FieldOfView, NoticeTime, AlarmRange, SweepAngle, SweepPause, TurnRate;

        private Vec3? heading;
        private Sent<Vec3> sentSweep;

        public CameraMember(IHost host) : base(host) { }

        /// <summary>The radians about <see cref="Coordinates.TurnAxis"/> that it should turn after this step.</summary>
        public float Turn { get; private set; }

        internal override string Variety => "Camera:" + Squad;

        private Vec3 Timing => new Vec3(SweepAngle, SweepPause, TurnRate);

        /// <summary>What it sees. From above, in 2D, there is no up or down to miss.</summary>
        public Zone Zone(bool isFlat) =>
            new Zone { Range = Range, Width = FieldOfView, Height = isFlat ? 2 * MathF.PI : FieldOfView, NoticeTime = NoticeTime };

        internal override void Send(Stage stage)
        {
            Vec3 position = stage.Coordinates.Inward(Pose.Origin), facing = stage.Coordinates.Facing(Pose);
            var def = stage.GuardDefaults;
            (def.WalkSpeed, def.RunSpeed, def.Reach, def.TurnRate, def.ShoutRange) = (0, 0, 0, TurnRate, AlarmRange);
            def.SetZones(stackalloc[] { Zone(stage.Coordinates.IsFlat) });
            if (stage.Level != null && !stage.Coordinates.IsFlat)
            {
                var floor = MathF.Min(stage.Positions[stage.Level.NearestNode(position)].Y, position.Y);
                (def.EyeHeight, position) = (MathF.Min(position.Y - floor, 50), position.WithY(floor));
            }
            Place(stage, position, facing, def);
            heading ??= facing;
            if (!sentSweep.Changes(Timing)) return;
            // The wait at each end includes the turn to it.
            var end = new Stop { Position = position, Wait = SweepAngle / TurnRate + SweepPause };
            Span<Stop> ends = stackalloc[] { end, end };
            (ends[0].Facing, ends[1].Facing) = (heading.Value.Turned(-SweepAngle / 2), heading.Value.Turned(SweepAngle / 2));
            stage.World.SetGuardPatrol(GuardId, ends);
        }

        internal override void Receive(Stage stage, float seconds)
        {
            base.Receive(stage, seconds);
            Turn = HasOrder ? stage.Coordinates.TurnTowards(Pose, Order.LookAt, TurnRate * seconds) : 0;
            if (Turn != 0) stage.Post(this, CueKind.Turn);
        }

        internal override void Forget()
        {
            base.Forget();
            sentSweep = default;
            if (Stage == null) heading = null;
        }

        internal override void Resume(Stage stage)
        {
            base.Resume(stage);
            sentSweep.Changes(Timing);
        }
    }
}
