#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace Hunch
{
    /// <summary>A waypoint graph, as a level's floor. Its waypoints are the HunchWaypoint objects below it.</summary>
    [AddComponentMenu("Hunch/Hunch Waypoints"), DisallowMultipleComponent]
    public sealed class HunchWaypoints : HunchBehaviour
    {
        [Tooltip("The bake also links waypoints this near that have a clear walk between them. Metres, 0 (only your own links) to 1000, default 8. Raise it and guards take more short cuts."), Min(0)]
        public float linkRange = 8;
        [Tooltip("A graph in Hunch's JSON format to add to them, in metres from the world's object.")]
        public TextAsset? json;

        public override IEnumerable<string> Warnings()
        {
            if (json == null && gameObject.GetComponentsInChildren<HunchWaypoint>().Length == 0)
                yield return "It has no waypoints. Give it children with a HunchWaypoint, on the floor.";
        }
    }
}
