#nullable enable
using System;
using System.Collections.Generic;
using Hunch.Staging;
using UnityEngine;

namespace Hunch
{
    /// <summary>A point on the floor, below a HunchWaypoints.</summary>
    [AddComponentMenu("Hunch/Hunch Waypoint"), DisallowMultipleComponent]
    public sealed class HunchWaypoint : HunchBehaviour
    {
        [Tooltip("Ways from here to other waypoints. Each needs to be listed at only one of its ends.")]
        public List<WaypointLink> links = new List<WaypointLink>();

        private protected override Color GizmoColour => new Color(0.4f, 0.9f, 0.9f);

        public override IEnumerable<string> Warnings()
        {
            if (GetComponentInParent<HunchWaypoints>() == null) yield return "Put this below a HunchWaypoints.";
        }

        private protected override void Outline(Outlines lines, in Frame pose)
        {
            var here = lines.Coordinates.Inward(pose.Origin);
            lines.Ring(here, 0.25f);
            foreach (var link in links)
            {
                if (link.to == null) continue;
                var there = lines.Coordinates.Inward(link.to.transform.position.ToHunch());
                if (link.oneWay) lines.Arrow(here, there);
                else lines.Line(here, there);
            }
        }
    }

    /// <summary>A way from one waypoint to another.</summary>
    [Serializable]
    public sealed class WaypointLink
    {
        [Tooltip("The other end.")]
        public HunchWaypoint? to;
        [Tooltip("Whether there is no way back, as with a drop.")]
        public bool oneWay;
        [Tooltip("Who may take it, and whether it is a teleporter.")]
        public Access access;
    }
}
