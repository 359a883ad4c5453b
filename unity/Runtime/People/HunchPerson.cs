#nullable enable
using UnityEngine;

namespace Hunch
{
    /// <summary>A guard, a camera or a target. Colliders on its object or below it never stop sight.</summary>
    public abstract class HunchPerson : HunchMember
    {
        private protected const string FeetTip =
            "In 3D, how far below this object's origin the feet are. Units, from 0, default 0, or as its collider has it " +
            "when it is added. Raise it and the eyes are lower.";

        /// <summary>How far its collider reaches below its origin.</summary>
        private protected float MeasureFeet() =>
            TryGetComponent(out Collider body) && body.enabled && gameObject.activeInHierarchy ? transform.position.y - body.bounds.min.y : 0;
    }
}
