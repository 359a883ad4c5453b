#nullable enable
using Hunch.Staging;
using UnityEngine;
using UnityEngine.Events;

namespace Hunch
{
    /// <summary>A point that names a room or an opening, or marks an exit, a prize or an alarm.</summary>
    /// <remarks>Put it on the floor or above it. It holds after a new bake, since it goes by its place. Disable a prize once it has been taken.</remarks>
    [AddComponentMenu("Hunch/Hunch Marker")]
    public sealed class HunchMarker : HunchMember
    {
        [Tooltip("It names its room, or that room's nearest opening. Or guards expect a target to make for it, and hold the way if it is an exit. Or civilians run to it, if it is an alarm.")]
        public MarkerKind kind;
        [Tooltip("The name that it gives, such as \"the hall\". Several markers may share one.")]
        public string label = "";
        [Tooltip("Whether guards take it as a clue when a prize has been disabled or destroyed.")]
        public bool watched;
        [Tooltip("A civilian has sounded this alarm.")]
        public UnityEvent<HunchGuard> sounded = new UnityEvent<HunchGuard>();

        private MarkerMember? member;

        internal override Member Member => Marker;

        private protected override Color GizmoColour => new Color(0.5f, 0.9f, 0.6f);
        private protected override bool StaysWhileDisabled => watched && kind == MarkerKind.Prize;

        private MarkerMember Marker => member ??= new MarkerMember(this);

        private protected override void Read()
        {
            base.Read();
            (Marker.Kind, Marker.Label) = (kind, label ?? "");
            (Marker.IsWatched, Marker.IsDisabled) = (watched, !isActiveAndEnabled);
        }

        private protected override void Notify(in Notification notification)
        {
            if (notification.Event.Kind == EventKind.Reported) sounded.Invoke(Of<HunchGuard>(notification.Guard));
        }

        private protected override void Outline(Outlines lines, in Frame pose) => lines.Ring(lines.Coordinates.Inward(pose.Origin), 0.4f);
    }
}
