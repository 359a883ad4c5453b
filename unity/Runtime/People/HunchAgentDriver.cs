#nullable enable
using System;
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

        [Tooltip("Whether the agent finds its own way to the goal, and avoids people by itself. If not, it follows Hunch's route corner by corner, which respects locked doors, blockers and bounds, and leads round people.")]
        public bool findsOwnWay;

        private HunchGuard guard = null!;
        private NavMeshAgent agent = null!;
        private Vector3 destination;
        /// <summary>The agent's own settings, while the driver has it.</summary>
        [NonSerialized] private (float Speed, float StoppingDistance, bool AutoBraking, bool UpdateRotation)? own;
        [NonSerialized] private bool hasDestination;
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
            var wanted = findsOwnWay ? guard.Goal : guard.Next;
            (agent.updateRotation, agent.stoppingDistance) = (false, 0);
            guard.Turn(Time.deltaTime);
            if (Teleport() || agent.isOnOffMeshLink) return;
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

        /// <summary>Puts the agent at a teleporter's exit, if the guard's order or the agent's own path has led into one.</summary>
        private bool Teleport()
        {
            if (guard.Teleports)
            {
                hasDestination = false;
                return agent.Warp(guard.Next);
            }
            if (!agent.isOnOffMeshLink || !HunchTeleporter.IsUnder(agent)) return false;
            agent.CompleteOffMeshLink();
            return true;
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
            (own, hasDestination) = (null, false);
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
