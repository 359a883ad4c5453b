#nullable enable
using UnityEngine;
using UnityEngine.AI;

namespace Hunch
{
    /// <summary>A guard, a camera or a target. Colliders on its object or below it never stop sight.</summary>
    public abstract class HunchPerson : HunchMember
    {
        private protected const string FeetTip =
            "In 3D, how far below this object's origin the feet are. Units, from 0, default 0, or as its collider has it " +
            "when it is added. Raise it and the eyes are lower.";

        [System.NonSerialized] private float? bodyRadius;

        /// <summary>Half the width of its agent or its collider, as that was when it first took part.</summary>
        private protected float BodyRadius => bodyRadius ??=
            TryGetComponent(out NavMeshAgent agent) ? agent.radius * transform.lossyScale.x :
            TryGetComponent(out Collider solid) ? solid.bounds.extents.x :
            TryGetComponent(out Collider2D flat) ? flat.bounds.extents.x : 0;

        /// <summary>How far its collider reaches below its origin.</summary>
        private protected float MeasureFeet() =>
            TryGetComponent(out Collider body) && body.enabled && gameObject.activeInHierarchy ? transform.position.y - body.bounds.min.y : 0;
    }
}
