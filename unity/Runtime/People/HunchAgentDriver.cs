#nullable enable
using System;
using Hunch.Staging;
using UnityEngine;
using UnityEngine.AI;

namespace Hunch
{
    /// <summary>Moves a guard with its NavMeshAgent. It lets go of the agent while the guard is taken over or driven.</summary>
    /// <remarks>Hunch and the agent would fight if both steered round people, so it lets only one of them do that.</remarks>
    [AddComponentMenu("Hunch/Hunch Agent Driver"), RequireComponent(typeof(HunchGuard), typeof(NavMeshAgent)), DisallowMultipleComponent]
    public sealed class HunchAgentDriver : HunchBehaviour
    {
        /// <summary>How far the destination must move, in units, to be worth a new path.</summary>
        private const float Slack = 0.1f;

        /// <summary>The seconds for which a pace holds. It spans the longest frame that Unity allows by default.</summary>
        private const float MostPaceAge = 0.5f;

        [Tooltip("Whether the agent finds its own way to the goal, and avoids people by itself. Where that way would take a link, or if this is off, it follows Hunch's route corner by corner, which respects locked doors, blockers and bounds, and leads round people.")]
        public bool findsOwnWay;

        private HunchGuard guard = null!;
        private NavMeshAgent agent = null!;
        private Vector3 destination;
        /// <summary>The agent's own settings, while the driver has it.</summary>
        [NonSerialized] private (float Speed, float StoppingDistance, bool AutoBraking, bool UpdateRotation)? own;
        [NonSerialized] private bool hasDestination;
        [NonSerialized] private OwnWay ownWay;
        /// <summary>The agent's own setting, while the driver has turned it off.</summary>
        [NonSerialized] private ObstacleAvoidanceType? ownAvoidance;
        /// <summary>The speed of the animation's root motion, and the time at which that was measured.</summary>
        [NonSerialized] private (float Speed, float Time)? pace;

        /// <summary>Whether root motion sets the agent's speed. It does not once the Animator has stopped, as a culled one does.</summary>
        internal bool IsPaced => own != null && Time.time - pace?.Time < MostPaceAge;

        internal void SetPace(float speed) => pace = (speed, Time.time);

        private void OnEnable() => (guard, agent) = (GetComponent<HunchGuard>(), GetComponent<NavMeshAgent>());

        private void OnDisable() => LetGo();

        private void Update()
        {
            if (!guard.Guard.HasOrder || guard.Guard.IsMovedByGame || !agent.isOnNavMesh)
            {
                LetGo();
                return;
            }
            own ??= (agent.speed, agent.stoppingDistance, agent.autoBraking, agent.updateRotation);
            guard.Guard.EngineAvoids = findsOwnWay;
            LetAgentAvoid(findsOwnWay || !guard.Guard.Avoids);
            (agent.updateRotation, agent.stoppingDistance) = (false, 0);
            guard.Turn(Time.deltaTime);
            // An agent that stood at a link's end is on it before its path can be looked at.
            var hasStrayed = ownWay.IsTaken && agent.isOnOffMeshLink;
            if (hasStrayed) BackOffLink();
            else if (Teleport() || agent.isOnOffMeshLink) return;
            var isLastLeg = Vector3.Distance(guard.Next, guard.Goal) < Slack;
            if (!findsOwnWay) ownWay = default;
            var wanted = findsOwnWay && ownWay.Choose(isLastLeg, hasStrayed || agent.nextOffMeshLinkData.valid) ? guard.Goal : guard.Next;
            // Slowing down gradually would carry it into the person or the door that it has stopped for.
            if (guard.Speed == 0 && !agent.isStopped) agent.velocity = default;
            (agent.speed, agent.isStopped) = (IsPaced ? pace!.Value.Speed : guard.Speed, guard.Speed == 0);
            agent.autoBraking = Vector3.Distance(wanted, guard.Goal) < Slack;
            var isNew = !hasDestination || Vector3.Distance(wanted, destination) > Slack || !agent.hasPath && !agent.pathPending;
            if (!isNew || guard.Speed == 0) return;
            (destination, hasDestination) = (wanted, true);
            // A guard that then makes no headway gives up by itself.
            if (!agent.SetDestination(wanted)) guard.ReportUnreachable();
        }

        /// <summary>Puts the agent at a teleporter's exit, if the guard's order or the path to its next corner has led into one.</summary>
        private bool Teleport()
        {
            if (guard.Teleports)
            {
                hasDestination = false;
                return agent.Warp(guard.Next);
            }
            if (!agent.isOnOffMeshLink || HunchTeleporter.Under(agent) is not HunchTeleporter teleporter) return false;
            if (teleporter.forGuards) agent.CompleteOffMeshLink();
            else
            {
                // Unity takes it for the cheapest way even to the next corner, so the guard must choose another goal.
                BackOffLink();
                guard.ReportUnreachable();
            }
            return true;
        }

        private void BackOffLink()
        {
            agent.Warp(agent.currentOffMeshLinkData.startPos);
            hasDestination = false;
        }

        private void LetAgentAvoid(bool isAllowed)
        {
            if (isAllowed == (ownAvoidance == null)) return;
            var before = agent.obstacleAvoidanceType;
            agent.obstacleAvoidanceType = ownAvoidance ?? ObstacleAvoidanceType.NoObstacleAvoidance;
            ownAvoidance = isAllowed ? (ObstacleAvoidanceType?)null : before;
        }

        /// <summary>Gives the agent back, with no path and with the settings that it had.</summary>
        internal void LetGo()
        {
            if (guard != null) guard.Guard.EngineAvoids = false;
            if (agent != null) LetAgentAvoid(true);
            var before = own;
            (own, hasDestination, ownWay) = (null, false, default);
            if (before == null || agent == null) return;
            (agent.speed, agent.stoppingDistance, agent.autoBraking, agent.updateRotation) = before.Value;
            if (!agent.isOnNavMesh) return;
            agent.ResetPath();
            agent.isStopped = false;
        }

        // An agent's own acceleration would swing a running guard wide of every corner.
        private void Reset() => GetComponent<NavMeshAgent>().acceleration = 30;
    }
}
