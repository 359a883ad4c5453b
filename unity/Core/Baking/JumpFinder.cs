#nullable enable
using System;
using System.Collections.Generic;

namespace Hunch.Staging
{
    /// <summary>Questions about an engine's navmesh, in the engine's coordinates.</summary>
    public interface INavMesh
    {
        /// <summary>The nearest point of its true surface, if there is one in range.</summary>
        Vec3? Nearest(Vec3 point, float range);

        /// <summary>The corners of the shortest path, which include the ends of its links. There are none if it does not arrive.</summary>
        Vec3[] Path(Vec3 from, Vec3 to, bool mayJump);
    }

    /// <summary>Finds the jump and drop links that Unity's NavMesh bake generates, which Unity does not list.</summary>
    /// <remarks>It asks for a path from each stretch of the border to where a jump or a drop would land. A leg of that path is a link if it cannot be walked.</remarks>
    public sealed class JumpFinder
    {
        /// <summary>A walk counts as a detour if it is this many times as long as the way with jumps.</summary>
        private const float Detour = 1.05f;

        /// <summary>Unity's drops land two radii and four voxels out, and by default a voxel is a third of a radius.</summary>
        private const float DropReach = 2 + 4 / 3f;

        /// <summary>The most places that are tried for one landing, since a designer may give any height or distance.</summary>
        private const int MostTries = 256;

        private readonly INavMesh mesh;
        private readonly float radius, dropHeight, jumpDistance;
        // A dictionary, since Mono keeps HashSet in System.Core, which the tests with full AOT do not have.
        private readonly Dictionary<(Vec3, Vec3), bool> tested = new Dictionary<(Vec3, Vec3), bool>();

        /// <summary>The lengths are those of the agent type, in the engine's units.</summary>
        public JumpFinder(INavMesh mesh, float radius, float dropHeight, float jumpDistance) =>
            (this.mesh, this.radius, this.dropHeight, this.jumpDistance) = (mesh, MathF.Max(radius, 0.05f), dropHeight, jumpDistance);

        /// <summary>Adds the links that begin on a floor's border to its <see cref="NavFloor.Jumps"/>.</summary>
        public void AddTo(NavFloor floor)
        {
            if (dropHeight <= 0 && jumpDistance <= 0) return;
            foreach (var (edge, outwards) in floor.Border(2 * radius))
            {
                // The floor goes on past the seam between two tiles.
                if (mesh.Nearest(edge + outwards * radius, radius / 2) != null) continue;
                if (Landing(edge + outwards * (DropReach * radius), Vec3.Up * -1, dropHeight) is Vec3 below) Probe(edge, below, floor);
                if (Landing(edge + outwards * (2 * radius), outwards, jumpDistance) is Vec3 across) Probe(edge, across, floor);
            }
        }

        private Vec3? Landing(Vec3 start, Vec3 direction, float distance)
        {
            var stride = MathF.Max(radius, distance / MostTries);
            for (var gone = 0f; distance > 0 && gone < distance + stride; gone += stride)
                if (mesh.Nearest(start + direction * gone, stride) is Vec3 found) return found;
            return null;
        }

        private void Probe(Vec3 from, Vec3 to, NavFloor floor)
        {
            var path = mesh.Path(from, to, true);
            if (path.Length < 2 || CanWalk(from, to, Length(path))) return;
            for (var i = 1; i < path.Length; i++)
            {
                var (leg, length) = ((path[i - 1], path[i]), (path[i] - path[i - 1]).Length);
                if (length > radius && tested.TryAdd(leg, true) && !CanWalk(path[i - 1], path[i], length)) floor.Jumps.Add(leg);
            }
        }

        private bool CanWalk(Vec3 from, Vec3 to, float length)
        {
            var path = mesh.Path(from, to, false);
            return path.Length > 0 && Length(path) < Detour * length;
        }

        private static float Length(Vec3[] path)
        {
            var length = 0f;
            for (var i = 1; i < path.Length; i++) length += (path[i] - path[i - 1]).Length;
            return length;
        }
    }
}
