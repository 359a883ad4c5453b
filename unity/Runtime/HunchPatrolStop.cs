#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace Hunch
{
    /// <summary>A place where guards pause. Make it a child of a patrol route, on the floor.</summary>
    [AddComponentMenu("Hunch/Hunch Patrol Stop"), DisallowMultipleComponent]
    public sealed class HunchPatrolStop : HunchBehaviour
    {
        [Tooltip("How long a guard waits here. Seconds, 0 to 1e9, default 2. Raise it and the player has longer to get past elsewhere."), Min(0)]
        public float wait = 2;
        [Tooltip("Whether a guard looks the way that this object faces meanwhile: along its +Z in 3D, and its +X in 2D.")]
        public bool facesForwards;

        public override IEnumerable<string> Warnings()
        {
            if (transform.parent == null || !transform.parent.TryGetComponent(out HunchPatrolRoute _))
                yield return "Make this a child of a HunchPatrolRoute.";
        }
    }
}
