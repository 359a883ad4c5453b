#nullable enable
using Hunch.Staging;
using UnityEngine;
using UnityEngine.Events;

namespace Hunch
{
    /// <summary>Someone whom guards hunt, such as the player. Its footsteps follow from how fast it moves.</summary>
    [AddComponentMenu("Hunch/Hunch Target"), DisallowMultipleComponent]
    public sealed class HunchTarget : HunchPerson
    {
        [Tooltip("Crouching makes it lower, half as noticeable and almost silent. Hidden puts it in a hiding spot within 1.5 m.")]
        public Stance stance;
        [Tooltip(Tips.TargetEyeHeight), Min(0.1f)]
        public float eyeHeight = 1.6f;
        [Tooltip(Tips.TargetSuspicion), Range(0, 1)]
        public float suspicion = 1;
        [Tooltip(Tips.TargetFootstepRange), Range(0, 100)]
        public float footstepRange = 8;
        [Tooltip(Tips.TargetLight)]
        public float lightLevel = -1;
        [Tooltip(FeetTip)]
        public float feetOffset;

        [Tooltip("A guard or a camera is alert, and sees it.")]
        public UnityEvent<HunchWatcher> spotted = new UnityEvent<HunchWatcher>();
        [Tooltip("An alert guard has reached it.")]
        public UnityEvent<HunchWatcher> caught = new UnityEvent<HunchWatcher>();

        private TargetMember? member;

        internal override Member Member => member ??= new TargetMember(this);

        private protected override Color GizmoColour => new Color(0.4f, 1, 0.55f);

        private protected override void Read()
        {
            base.Read();
            var def = TargetDef.Default();
            (def.EyeHeight, def.Suspicion, def.FootstepRange, def.Light) = (eyeHeight, suspicion, footstepRange, lightLevel);
            (member!.Def, member.Stance, member.FeetOffset, member.BodyRadius) = (def, stance, feetOffset, BodyRadius);
        }

        private protected override void Notify(in Notification notification) =>
            (notification.Event.Kind == EventKind.Caught ? caught : spotted).Invoke(Of<HunchWatcher>(notification.Guard));

        private protected override void Outline(Outlines lines, in Frame pose)
        {
            var feet = lines.Coordinates.Feet(pose, feetOffset);
            lines.Ring(feet, 0.4f);
            lines.Ring(feet + Vec3.Up * eyeHeight, 0.15f);
        }

        private void Reset() => feetOffset = MeasureFeet();
    }
}
