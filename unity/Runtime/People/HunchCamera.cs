#nullable enable
using Hunch.Staging;
using UnityEngine;

namespace Hunch
{
    /// <summary>A security camera. It sweeps, follows what it sees, and calls its squad.</summary>
    /// <remarks>Put it at the lens, clear of the wall, and tilt it down. It turns its own object, and so any model below it.</remarks>
    [AddComponentMenu("Hunch/Hunch Camera"), DisallowMultipleComponent]
    public sealed class HunchCamera : HunchWatcher
    {
        [Tooltip("How far it sees in full light. Metres, 0 to 200, default 12. Raise it and the player is seen from farther away."), Range(0, 200)]
        public float range = 12;
        [Tooltip("The angle that it sees, both ways. Degrees, 0 to 360, default 60. Raise it and it is harder to slip past."), Range(0, 360)]
        public float fieldOfView = 60;
        [Tooltip("How long a lit, standing, still target takes to alert it. Seconds, 0 to 600, default 1. Raise it and the player has longer to duck back."), Min(0)]
        public float noticeTime = 1;
        [Tooltip("The range of its siren. Metres, 0 to 200, default 40. Raise it and more guards come running."), Range(0, 200)]
        public float alarmRange = 40;
        [Tooltip("The angle that it sweeps, about the way that it first faces. Degrees, 0 to 179, default 90. Raise it and it covers more, and each place less often."), Range(0, 179)]
        public float sweepAngle = 90;
        [Tooltip("How long it rests at each end. Seconds, 0 to 600, default 2. Raise it and the player has longer to cross."), Min(0)]
        public float sweepPause = 2;
        [Tooltip("How fast it turns. Degrees a second, 1 to 5700, default 30. Raise it and it is harder to stay ahead of."), Min(1)]
        public float turnRate = 30;

        private CameraMember? member;

        internal override Member Member => Lens;

        private CameraMember Lens => member ??= new CameraMember(this);

        private protected override void Read()
        {
            base.Read();
            (Lens.Range, Lens.NoticeTime, Lens.AlarmRange, Lens.SweepPause) = (range, noticeTime, alarmRange, sweepPause);
            (Lens.FieldOfView, Lens.SweepAngle, Lens.TurnRate) = (Angles.Radians(fieldOfView), Angles.Radians(sweepAngle), Angles.Radians(turnRate));
        }

        private protected override void Hear(in Cue cue)
        {
            if (cue.Kind == CueKind.Turn) Rotate(Lens.Turn);
            else base.Hear(cue);
        }

        private protected override void Outline(Outlines lines, in Frame pose)
        {
            foreach (var width in new[] { fieldOfView, fieldOfView + sweepAngle })
                lines.Zone(lines.Coordinates.Inward(pose.Origin), lines.Coordinates.Facing(pose), new Zone { Range = range, Width = Angles.Radians(width) });
        }
    }
}
