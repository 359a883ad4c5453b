#nullable enable
using System;
using System.Collections.Generic;
using Hunch.Staging;
using UnityEngine;
using UnityEngine.AI;

namespace Hunch
{
    /// <summary>Picks out parts of Unity's triangulation, which merges every loaded NavMesh and includes every carved hole.</summary>
    internal sealed class NavMeshTriangles : IDisposable
    {
        /// <summary>Copies are lifted by a multiple of this many units, so that their heights round the same way in every bake.</summary>
        private const float LiftStep = 1024;

        /// <summary>How far to the side, in units, a corner may be from the NavMesh that it belongs to.</summary>
        private const float CornerSlack = 0.1f;

        private readonly NavMeshTriangulation loaded = NavMesh.CalculateTriangulation();
        private readonly List<NavMeshDataInstance> copies = new List<NavMeshDataInstance>();
        private readonly int areas;

        public NavMeshTriangles(int areas) => this.areas = areas;

        /// <summary>Some NavMeshes as they were baked, with no carving, and the box that they fill.</summary>
        /// <remarks>It reads copies that it loads above everything else, so no agent loses its path. The floor can be trimmed until <see cref="Dispose"/> unloads them.</remarks>
        public NavFloor Uncarved(int agentType, List<(NavMeshData Data, Transform Owner)> meshes, out Region? box)
        {
            box = null;
            if (meshes.Count == 0 || loaded.vertices.Length == 0) return new NavFloor();
            var (bottom, top) = (float.MaxValue, float.MinValue);
            foreach (var vertex in loaded.vertices) (bottom, top) = (MathF.Min(bottom, vertex.y), MathF.Max(top, vertex.y));
            var lift = Vec3.Up * (LiftStep * MathF.Ceiling((top - bottom) / LiftStep + 0.5f));

            foreach (var (data, owner) in meshes) copies.Add(NavMesh.AddNavMeshData(data, owner.position + lift.ToUnity(), owner.rotation));
            var (all, queries) = (NavMesh.CalculateTriangulation(), new NavMeshQueries(agentType, areas, lift));
            var (floor, corners) = (new NavFloor(queries.Nearest), new List<Vec3>());
            for (var i = 0; i < all.areas.Length; i++)
            {
                var (a, b, c) = Triangle(all, i);
                if (a.Y < top + LiftStep / 4) continue;
                corners.AddRange(new[] { a - lift, b - lift, c - lift });
                if (Allows(all.areas[i])) floor.Add(a - lift, b - lift, c - lift);
            }
            box = Region.Box(Frame.At(default), corners.ToArray(), CornerSlack, 2);
            queries.AddJumps(floor);
            return floor;
        }

        /// <summary>An agent type's NavMesh as it is now, apart from what lies in a box.</summary>
        public NavFloor Loaded(int agentType, Region? except)
        {
            var queries = new NavMeshQueries(agentType, areas);
            var (floor, isMixed) = (new NavFloor(queries.Nearest), NavMesh.GetSettingsCount() > 1);
            // Corners lie on the true surface, whereas a triangle's centre may be deep inside a hill.
            bool IsOwn(Vec3 corner) => !isMixed || queries.Nearest(corner) is Vec3 found && (found - corner).WithY(0).Length < CornerSlack;
            for (var i = 0; i < loaded.areas.Length; i++)
            {
                var (a, b, c) = Triangle(loaded, i);
                if (Allows(loaded.areas[i]) && except?.Contains((a + b + c) / 3) != true && IsOwn(a) && IsOwn(b) && IsOwn(c)) floor.Add(a, b, c);
            }
            queries.AddJumps(floor);
            return floor;
        }

        /// <summary>Unloads the copies.</summary>
        public void Dispose()
        {
            copies.ForEach(NavMesh.RemoveNavMeshData);
            copies.Clear();
        }

        public bool Allows(int area) => (areas >> area & 1) != 0;

        private static (Vec3, Vec3, Vec3) Triangle(NavMeshTriangulation mesh, int index)
        {
            Vec3 Corner(int corner) => mesh.vertices[mesh.indices[3 * index + corner]].ToHunch();
            return (Corner(0), Corner(1), Corner(2));
        }
    }
}
