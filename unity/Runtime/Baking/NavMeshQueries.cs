#nullable enable
using System;
using Hunch.Staging;
using UnityEngine.AI;

namespace Hunch
{
    /// <summary>Asks Unity about one agent type's NavMesh, or about a copy of it that has been lifted.</summary>
    internal sealed class NavMeshQueries : INavMesh
    {
        /// <summary>The area that Unity gives to every link that it generates.</summary>
        public const int JumpArea = 2;

        private readonly NavMeshBuildSettings agent;
        private readonly NavMeshQueryFilter anywhere, walking, jumping;
        private readonly NavMeshPath path = new NavMeshPath();
        private readonly Vec3 lift;

        public NavMeshQueries(int agentType, int areas, Vec3 lift = default)
        {
            NavMeshQueryFilter Filter(int mask)
            {
                var filter = new NavMeshQueryFilter { agentTypeID = agentType, areaMask = mask };
                // With equal costs, a path takes any link that shortens it.
                for (var area = 0; area < 32; area++) filter.SetAreaCost(area, 1);
                return filter;
            }
            (agent, this.lift) = (NavMesh.GetSettingsByID(agentType), lift);
            (anywhere, walking, jumping) = (Filter(NavMesh.AllAreas), Filter(areas & ~(1 << JumpArea)), Filter(areas | 1 << JumpArea));
        }

        /// <summary>The nearest point within two of the agent's heights.</summary>
        public Vec3? Nearest(Vec3 point) => Nearest(point, 2 * agent.agentHeight);

        public Vec3? Nearest(Vec3 point, float range) =>
            NavMesh.SamplePosition((point + lift).ToUnity(), out var hit, range, anywhere) ? hit.position.ToHunch() - lift : (Vec3?)null;

        public Vec3[] Path(Vec3 from, Vec3 to, bool mayJump) =>
            NavMesh.CalculatePath((from + lift).ToUnity(), (to + lift).ToUnity(), mayJump ? jumping : walking, path) && path.status == NavMeshPathStatus.PathComplete
                ? Array.ConvertAll(path.corners, corner => corner.ToHunch() - lift)
                : Array.Empty<Vec3>();

        public void AddJumps(NavFloor floor) => new JumpFinder(this, agent.agentRadius, agent.ledgeDropHeight, agent.maxJumpAcrossDistance).AddTo(floor);
    }
}
