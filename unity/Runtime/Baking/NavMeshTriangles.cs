#nullable enable
using System;
using System.Collections.Generic;
using Hunch.Staging;
using UnityEngine;
using UnityEngine.AI;

namespace Hunch
{
    /// <summary>Picks out parts of Unity's triangulation, which merges every loaded NavMesh and includes every carved hole.</summary>
    internal sealed class NavMeshTriangles
    {
        /// <summary>Copies are lifted by a multiple of this many units, so that their heights round the same way in every bake.</summary>
        private const float LiftStep = 1024;

        /// <summary>How far to the side, in units, a corner may be from the NavMesh that it belongs to.</summary>
        private const float CornerSlack = 0.1f;

        private readonly NavMeshTriangulation loaded = NavMesh.CalculateTriangulation();
        private readonly int areas;

        public NavMeshTriangles(int areas) => this.areas = areas;

        /// <summary>Some NavMeshes as they were baked, with no carving, and the box that they fill.</summary>
        /// <remarks>It reads copies that it briefly loads above everything else, so no agent loses its path.</remarks>
        public NavFloor Uncarved(List<(NavMeshData Data, Transform Owner)> meshes, out Region? box)
        {
            var floor = new NavFloor();
            box = null;
            if (meshes.Count == 0 || loaded.vertices.Length == 0) return floor;
            var (bottom, top) = (float.MaxValue, float.MinValue);
            foreach (var vertex in loaded.vertices) (bottom, top) = (MathF.Min(bottom, vertex.y), MathF.Max(top, vertex.y));
            var lift = Vec3.Up * (LiftStep * MathF.Ceiling((top - bottom) / LiftStep + 0.5f));

            var copies = meshes.ConvertAll(mesh => NavMesh.AddNavMeshData(mesh.Data, mesh.Owner.position + lift.ToUnity(), mesh.Owner.rotation));
            var all = NavMesh.CalculateTriangulation();
            copies.ForEach(NavMesh.RemoveNavMeshData);

            var corners = new List<Vec3>();
            for (var i = 0; i < all.areas.Length; i++)
            {
                var (a, b, c) = Triangle(all, i);
                if (a.Y < top + LiftStep / 4) continue;
                corners.AddRange(new[] { a - lift, b - lift, c - lift });
                if (Allows(all.areas[i])) floor.Add(a - lift, b - lift, c - lift);
            }
            box = Region.Box(Frame.At(default), corners.ToArray(), CornerSlack, 2);
            return floor;
        }

        /// <summary>An agent type's NavMesh as it is now, apart from what lies in a box.</summary>
        public NavFloor Loaded(int agentType, Region? except)
        {
            var (floor, isMixed) = (new NavFloor(), NavMesh.GetSettingsCount() > 1);
            var nearest = Sampler(agentType, 2);
            // Corners lie on the true surface, whereas a triangle's centre may be deep inside a hill.
            bool IsOwn(Vec3 corner) => !isMixed || nearest(corner) is Vec3 found && (found - corner).WithY(0).Length < CornerSlack;
            for (var i = 0; i < loaded.areas.Length; i++)
            {
                var (a, b, c) = Triangle(loaded, i);
                if (Allows(loaded.areas[i]) && except?.Contains((a + b + c) / 3) != true && IsOwn(a) && IsOwn(b) && IsOwn(c)) floor.Add(a, b, c);
            }
            return floor;
        }

        /// <summary>Finds the nearest point, with its true height, of an agent type's NavMesh within so many of its agent's heights.</summary>
        public static Func<Vec3, Vec3?> Sampler(int agentType, float heights)
        {
            var filter = new NavMeshQueryFilter { agentTypeID = agentType, areaMask = NavMesh.AllAreas };
            var range = heights * NavMesh.GetSettingsByID(agentType).agentHeight;
            return point => NavMesh.SamplePosition(point.ToUnity(), out var hit, range, filter) ? hit.position.ToHunch() : (Vec3?)null;
        }

        public bool Allows(int area) => (areas >> area & 1) != 0;

        private static (Vec3, Vec3, Vec3) Triangle(NavMeshTriangulation mesh, int index)
        {
            Vec3 Corner(int corner) => mesh.vertices[mesh.indices[3 * index + corner]].ToHunch();
            return (Corner(0), Corner(1), Corner(2));
        }
    }
}
