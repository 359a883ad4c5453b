#nullable enable
using System;
using System.Collections.Generic;
using Hunch.Staging;
using UnityEngine;
using UnityEngine.AI;

namespace Hunch
{
    /// <summary>Reads one agent type's NavMesh and its links. The library welds and mends it.</summary>
    internal sealed class NavMeshReader
    {
        private readonly SceneReader scene;
        private readonly List<NavLink> links = new List<NavLink>();
        private readonly int agentType, areas = NavMesh.AllAreas;

        public NavMeshReader(SceneReader scene)
        {
            this.scene = scene;
            var settings = scene.World.baking;
            int? found = null;
            for (var i = 0; found == null && i < NavMesh.GetSettingsCount(); i++)
            {
                var id = NavMesh.GetSettingsByIndex(i).agentTypeID;
                if (settings.agentType == "" || settings.agentType == NavMesh.GetSettingsNameFromID(id)) found = id;
            }
            agentType = found ?? throw SceneReader.Refusal($"agentType: there is none named \"{settings.agentType}\"");
            foreach (var name in settings.excludedAreas)
            {
                var area = NavMesh.GetAreaFromName(name);
                if (area < 0) throw SceneReader.Refusal($"excludedAreas: there is none named \"{name}\"");
                areas &= ~(1 << area);
            }
        }

        public Bake Begin(LevelDef def, Geometry solids)
        {
            var mesh = NavMesh.CalculateTriangulation();
            var (points, kept) = (Array.ConvertAll(mesh.vertices, Conversions.ToHunch), new List<int>());
            // Unity merges the meshes of every agent type, and does not say which is which.
            var (isMixed, filter) = (NavMesh.GetSettingsCount() > 1, new NavMeshQueryFilter { agentTypeID = agentType, areaMask = areas });
            for (var i = 0; i < mesh.areas.Length; i++)
            {
                int a = mesh.indices[3 * i], b = mesh.indices[3 * i + 1], c = mesh.indices[3 * i + 2];
                var middle = ((points[a] + points[b] + points[c]) / 3).ToUnity();
                if (Allows(mesh.areas[i]) && (!isMixed || NavMesh.SamplePosition(middle, out _, 0.5f, filter))) kept.AddRange(new[] { a, b, c });
            }
            var floor = new Geometry(scene.Coordinates);
            floor.AddMesh(Frame.At(default), points, kept.ToArray());
            ReadLinks();
            return Bake.FromNavmesh(
                floor.Triangles ?? throw SceneReader.Refusal("there is no NavMesh to make a floor from. Bake a NavMeshSurface first, or tick Is 2D."),
                links.ToArray(), solids.Triangles, def);
        }

        private bool Allows(int area) => (areas >> area & 1) != 0;

        private void ReadLinks()
        {
    #if HUNCH_NAVIGATION
            foreach (var link in scene.Find<Unity.AI.Navigation.NavMeshLink>())
            {
                if (!link.enabled || link.agentTypeID != agentType) continue;
                var pose = link.transform.ToFrame().Unscaled;
                Vec3 from = pose.Point(link.startPoint.ToHunch()), to = pose.Point(link.endPoint.ToHunch());
    #if HUNCH_NAVIGATION_2
                if (!link.activated) continue;
                if (link.startTransform != null) from = link.startTransform.position.ToHunch();
                if (link.endTransform != null) to = link.endTransform.position.ToHunch();
    #endif
                AddLink(from, to, link.bidirectional, link.area);
            }
    #endif
    #if !UNITY_2023_2_OR_NEWER
            foreach (var link in scene.Find<OffMeshLink>())
                if (link.enabled && link.activated && link.startTransform != null && link.endTransform != null)
                    AddLink(link.startTransform.position.ToHunch(), link.endTransform.position.ToHunch(), link.biDirectional, link.area);
    #endif
        }

        private void AddLink(Vec3 from, Vec3 to, bool isTwoWay, int area) => links.Add(new NavLink
        {
            From = scene.Coordinates.Inward(from),
            To = scene.Coordinates.Inward(to),
            OneWay = !isTwoWay,
            Access = Allows(area) ? Access.Everyone : Access.TargetsOnly,
        });
    }
}
