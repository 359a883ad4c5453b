#nullable enable
using System.Collections.Generic;
using Hunch.Staging;
using UnityEngine;

namespace Hunch
{
    /// <summary>A round for calm guards to walk. Its active children are its stops, in order.</summary>
    [AddComponentMenu("Hunch/Hunch Patrol Route"), DisallowMultipleComponent]
    public sealed class HunchPatrolRoute : HunchBehaviour
    {
        [Tooltip("Whether guards go on from the last stop to the first. If not, they go back the way that they came.")]
        public bool loops = true;

        private readonly Route route = new Route();

        private protected override Color GizmoColour => new Color(1, 0.6f, 0.8f);

        public override IEnumerable<string> Warnings()
        {
            if (transform.childCount == 0) yield return "It has no stops. Give it children, with a HunchPatrolStop where guards should wait.";
        }

        internal Route ToRoute()
        {
            route.Clear();
            route.Loops = loops;
            for (var i = 0; i < transform.childCount; i++)
            {
                var child = transform.GetChild(i);
                if (!child.gameObject.activeSelf) continue;
                if (child.TryGetComponent(out HunchPatrolStop stop)) route.Add(child.ToFrame(), stop.wait, stop.facesForwards);
                else route.Add(child.ToFrame());
            }
            return route;
        }

        private protected override void Outline(Outlines lines, in Frame pose)
        {
            var stops = ToRoute().Stops(lines.Coordinates);
            for (var i = 0; i < stops.Length; i++)
            {
                lines.Ring(stops[i].Position, 0.25f);
                lines.Arrow(stops[i].Position, stops[i].Position + stops[i].Facing * 1.5f);
                if (loops || i + 1 < stops.Length) lines.Arrow(stops[i].Position, stops[(i + 1) % stops.Length].Position);
                if (!loops && i > 0) lines.Arrow(stops[i].Position, stops[i - 1].Position);
            }
        }
    }
}
