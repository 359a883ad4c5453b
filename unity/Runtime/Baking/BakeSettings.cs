#nullable enable
using System;
using UnityEngine;

namespace Hunch
{
    /// <summary>What a level's floor is made from.</summary>
    public enum FloorSource { Auto, Waypoints, NavMesh, Tilemap }

    [Serializable]
    public sealed class BakeSettings
    {
        [Tooltip("What the floor is made from. Auto takes waypoints if there are any, and otherwise the NavMesh in 3D and Tilemaps in 2D.")]
        public FloorSource source;
        [Tooltip("Only colliders, tiles, links and waypoints at or below this object are read. With none, all the open scenes are.")]
        public Transform? root;
        [Tooltip("The name of the agent type whose NavMesh guards walk on, or empty for the first.")]
        public string agentType = "";
        [Tooltip("The names of NavMesh areas that guards keep off. Floor there is left out, and links there are for targets only.")]
        public string[] excludedAreas = Array.Empty<string>();
        [Tooltip(Tips.LevelSpacing), Min(0.1f)]
        public float spacing = 1;
        [Tooltip(Tips.LevelSightRange), Range(0, 200)]
        public float sightRange = 20;
        [Tooltip(Tips.LevelEdgeMargin), Range(0.001f, 1)]
        public float edgeMargin = 0.05f;
        [Tooltip(Tips.LevelStepHeight), Range(0, 2)]
        public float stepHeight = 0.6f;

        internal LevelDef ToDef()
        {
            var def = LevelDef.Default();
            (def.Spacing, def.SightRange, def.EdgeMargin, def.StepHeight) = (spacing, sightRange, edgeMargin, stepHeight);
            return def;
        }
    }
}
