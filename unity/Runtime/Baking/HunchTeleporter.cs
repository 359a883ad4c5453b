#nullable enable
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.AI;

namespace Hunch
{
    /// <summary>Makes the NavMeshLink on its object a teleporter, which takes one step and carries no sound.</summary>
    [AddComponentMenu("Hunch/Hunch Teleporter"), DisallowMultipleComponent]
    public sealed class HunchTeleporter : HunchBehaviour
    {
        [Tooltip("Whether guards can use it.")]
        public bool forGuards = true;
        [Tooltip("Whether targets can use it, so that guards think of looking at its far end.")]
        public bool forTargets = true;

        public override IEnumerable<string> Warnings()
        {
    #if HUNCH_NAVIGATION
            if (TryGetComponent(out Unity.AI.Navigation.NavMeshLink _)) yield break;
    #endif
    #if !UNITY_2023_2_OR_NEWER
            if (TryGetComponent(out OffMeshLink _)) yield break;
    #endif
            yield return "Put this on an object that has a NavMeshLink. Between waypoints, set the link's Access instead.";
        }

        /// <summary>Null if nobody can use it.</summary>
        internal Access? ToAccess(bool areaAllowsGuards) => (forGuards && areaAllowsGuards, forTargets) switch
        {
            (true, true) => Access.Teleporter,
            (true, false) => Access.GuardsTeleporter,
            (false, true) => Access.TargetsTeleporter,
            (false, false) => null,
        };

        /// <summary>The teleporter of the link that an agent is on, or null.</summary>
        internal static HunchTeleporter? Under(NavMeshAgent agent)
        {
            var link = agent.navMeshOwner as Component;
    #if !UNITY_2023_2_OR_NEWER
            if (link == null) link = agent.currentOffMeshLinkData.offMeshLink;
    #endif
            return link != null && link.TryGetComponent(out HunchTeleporter found) ? found : null;
        }
    }
}
