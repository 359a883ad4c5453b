#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace Hunch
{
    /// <summary>Has a guard walk at the pace of its animation's root motion, so that its feet do not slide. Put it on the Animator's object.</summary>
    /// <remarks>The HunchAgentDriver still steers and turns the guard, so the guard keeps to the NavMesh.</remarks>
    [AddComponentMenu("Hunch/Hunch Root Motion"), RequireComponent(typeof(Animator)), DisallowMultipleComponent]
    public sealed class HunchRootMotion : HunchBehaviour
    {
        private Animator animator = null!;
        private HunchAgentDriver? driver;

        public override IEnumerable<string> Warnings()
        {
            if (GetComponentInParent<HunchAgentDriver>(true) == null) yield return "Put this on a guard that has a HunchAgentDriver, or below one.";
        }

        private void OnEnable() => (animator, driver) = (GetComponent<Animator>(), GetComponentInParent<HunchAgentDriver>(true));

        // An Animator gives its root motion to a script that has this method, instead of moving its object.
        private void OnAnimatorMove()
        {
            if (driver != null && Time.deltaTime > 0) driver.SetPace(animator.deltaPosition.ToHunch().WithY(0).Length / Time.deltaTime);
        }
    }
}
