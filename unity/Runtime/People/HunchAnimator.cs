#nullable enable
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.AI;

namespace Hunch
{
    /// <summary>Gives a guard's values to whichever parameters of an Animator have their names.</summary>
    /// <remarks>The floats are Speed, MoveYaw, TurnSpeed, HeadYaw, HeadPitch and Meter. The integers are Awareness, Activity and Chore.</remarks>
    [AddComponentMenu("Hunch/Hunch Animator"), RequireComponent(typeof(HunchGuard)), DisallowMultipleComponent]
    public sealed class HunchAnimator : HunchBehaviour
    {
        [Tooltip("The Animator to drive. With none, it is the first on this object or below it.")]
        public Animator? animator;
        [Tooltip("About how long Speed, MoveYaw and TurnSpeed take to follow a change. Seconds, from 0, default 0.1. Raise it and animations blend more softly, but lag."), Min(0)]
        public float dampTime = 0.1f;

        private readonly List<(string Name, int Id)> parameters = new List<(string, int)>();
        [System.NonSerialized] private RuntimeAnimatorController? controller;
        private HunchGuard guard = null!;

        public override IEnumerable<string> Warnings()
        {
            if (animator == null && GetComponentInChildren<Animator>(true) == null) yield return "It has no Animator to drive.";
        }

        private void OnEnable()
        {
            guard = GetComponent<HunchGuard>();
            if (animator == null) animator = GetComponentInChildren<Animator>(true);
        }

        private void Update()
        {
            if (animator == null || !animator.isActiveAndEnabled || !animator.isInitialized) return;
            if (controller != animator.runtimeAnimatorController) FindParameters(animator);
            // The agent's own speed is right in a cutscene too, and while it is held up. But with root motion it comes from the animation.
            var isPaced = TryGetComponent(out HunchAgentDriver driver) && driver.IsPaced;
            var speed = !isPaced && TryGetComponent(out NavMeshAgent agent) && agent.enabled && agent.hasPath ? agent.velocity.ToHunch().Length : guard.Speed;
            foreach (var (title, id) in parameters)
            {
                switch (title)
                {
                    case "Speed": animator.SetFloat(id, speed, dampTime, Time.deltaTime); break;
                    case "MoveYaw": animator.SetFloat(id, guard.MoveYaw, dampTime, Time.deltaTime); break;
                    case "TurnSpeed": animator.SetFloat(id, guard.TurnSpeed, dampTime, Time.deltaTime); break;
                    case "HeadYaw": animator.SetFloat(id, guard.HeadYaw); break;
                    case "HeadPitch": animator.SetFloat(id, guard.HeadPitch); break;
                    case "Meter": animator.SetFloat(id, guard.Meter); break;
                    case "Awareness": animator.SetInteger(id, (int)guard.Awareness); break;
                    case "Activity": animator.SetInteger(id, (int)guard.Activity); break;
                    case "Chore": animator.SetInteger(id, (int)guard.Chore); break;
                }
            }
        }

        // Unity warns in every frame about a parameter that is missing or has another type.
        private void FindParameters(Animator driven)
        {
            controller = driven.runtimeAnimatorController;
            parameters.Clear();
            foreach (var each in driven.parameters)
            {
                var type = each.name is "Awareness" or "Activity" or "Chore" ? AnimatorControllerParameterType.Int : AnimatorControllerParameterType.Float;
                if (each.type == type) parameters.Add((each.name, each.nameHash));
            }
        }
    }
}
