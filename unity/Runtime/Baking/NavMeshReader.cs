#nullable enable
using System;
using System.Collections.Generic;
using Hunch.Staging;
using UnityEngine;
using UnityEngine.AI;

namespace Hunch
{
    /// <summary>Reads one agent type's NavMesh and its links. The library welds it, mends it and sets it on the ground.</summary>
    internal sealed class NavMeshReader
    {
        private const int NotWalkable = 1;

        /// <summary>How far past a carved hole the floor is taken from to mend it, in metres.</summary>
        private const float Rim = 0.1f;

        private readonly SceneReader scene;
        private readonly ColliderReader colliders;
        private readonly BakeSettings settings;
        private readonly NavMeshTriangles triangles;
        private readonly List<NavLink> links = new List<NavLink>();

        public NavMeshReader(SceneReader scene, ColliderReader colliders)
        {
            (this.scene, this.colliders, settings) = (scene, colliders, scene.World.baking);
            var areas = NavMesh.AllAreas;
            foreach (var name in settings.excludedAreas)
            {
                var area = NavMesh.GetAreaFromName(name);
                if (area < 0) throw SceneReader.Refusal($"excludedAreas: there is none named \"{name}\"");
                areas &= ~(1 << area);
            }
            triangles = new NavMeshTriangles(areas);
        }

        public Bake Begin(LevelDef def)
        {
            var solids = colliders.Read().Triangles;
            foreach (var agentType in AgentTypes())
            {
                NavFloor floor;
                using (triangles) floor = ReadFloor(agentType, solids);
                if (floor.IsEmpty) continue;
                ReadLinks(agentType);
                foreach (var (from, to) in floor.Jumps) links.Add(Link(from, to, false, AccessOf(NavMeshQueries.JumpArea)));
                if (floor.Jumps.Count > 0) scene.Report.AddFloor("jumps and drops that Unity generated", floor.Jumps.Count.ToString());
                var polygons = floor.ToPolygons(scene.Coordinates);
                scene.Report.Fingerprint = Level.Fingerprint(polygons, links.ToArray(), solids, def);
                return Bake.FromNavmesh(polygons, links.ToArray(), solids, def);
            }
            throw SceneReader.Refusal(
                "there is no NavMesh to make a floor from. Bake a NavMeshSurface first, or tick Is 2D. " +
                "If there is one, check the world's Root, Agent Type and Nav Mesh Bounds.");
        }

        /// <summary>The named agent type, or else those of the guards' agents and then the rest.</summary>
        private List<int> AgentTypes()
        {
            var types = new List<int>();
            foreach (var guard in scene.Find<HunchGuard>())
                if (guard.TryGetComponent(out NavMeshAgent agent) && !types.Contains(agent.agentTypeID)) types.Add(agent.agentTypeID);
            for (var i = 0; i < NavMesh.GetSettingsCount(); i++)
                if (!types.Contains(NavMesh.GetSettingsByIndex(i).agentTypeID)) types.Add(NavMesh.GetSettingsByIndex(i).agentTypeID);
            if (settings.agentType != "") types.RemoveAll(type => NavMesh.GetSettingsNameFromID(type) != settings.agentType);
            return types.Count > 0 ? types : throw SceneReader.Refusal($"agentType: there is none named \"{settings.agentType}\"");
        }

        private NavFloor ReadFloor(int agentType, Polygons? solids)
        {
            var surfaces = Surfaces(agentType);
            var own = surfaces.FindAll(surface => settings.root != null && surface.Owner.IsChildOf(settings.root));
            if (own.Count > 0) surfaces = own;
            var floor = triangles.Uncarved(agentType, surfaces, out var box);
            var others = own.Count > 0 ? new NavFloor() : triangles.Loaded(agentType, box);
            var limits = new List<Region>();
            if (settings.root != null && own.Count == 0 && solids != null) limits.Add(Region.Around(scene.Coordinates, solids.Vertices.Span, 2));
            if (settings.Limit(scene.Coordinates) is BoxVolume bounds)
                limits.Add(Region.Around(scene.Coordinates, new[] { bounds.Centre - bounds.Size / 2, bounds.Centre + bounds.Size / 2 }));
            limits.ForEach(floor.Keep);
            limits.ForEach(others.Keep);
            if (floor.IsEmpty && others.IsEmpty) return floor;

            var description = $"NavMesh of the agent type {NavMesh.GetSettingsNameFromID(agentType)}";
            foreach (var surface in surfaces) scene.Report.AddFloor(description, surface.Owner.name);
            if (!others.IsEmpty) scene.Report.AddFloor(description, "one that no NavMeshSurface owns");
            Carve(floor, others, NavMesh.GetSettingsByID(agentType));
            return floor;
        }

        private static List<(NavMeshData Data, Transform Owner)> Surfaces(int agentType)
        {
            var found = new List<(NavMeshData, Transform)>();
    #if HUNCH_NAVIGATION
            foreach (var surface in Unity.AI.Navigation.NavMeshSurface.activeSurfaces)
                if (surface.agentTypeID == agentType && surface.navMeshData != null) found.Add((surface.navMeshData, surface.transform));
    #endif
            return found;
        }

        /// <summary>Joins the floor that Unity has carved to the rest, so that both have only the holes of the obstacles that are there for good.</summary>
        private void Carve(NavFloor floor, NavFloor carved, NavMeshBuildSettings agent)
        {
            var lasting = new List<(Region Hole, string Name)>();
            foreach (var obstacle in scene.Find<NavMeshObstacle>())
            {
                if (!obstacle.enabled || !obstacle.carving) continue;
                var pose = obstacle.transform.ToFrame();
                var (shape, centre) = (new Geometry(new Coordinates(Frame.At(default))), obstacle.center.ToHunch());
                if (obstacle.shape == NavMeshObstacleShape.Box) shape.AddBox(pose, centre, obstacle.size.ToHunch());
                else shape.AddCapsule(pose, centre, obstacle.radius, obstacle.size.y, 1);
                var reason = colliders.Solids.IsInDoor(pose.Point(centre)) ? ColliderReader.DoorLeaf : ColliderReader.WhyItMoves(obstacle);
                var margin = agent.agentRadius + (reason != null ? Rim * scene.Coordinates.UnitsPerMetre : 0);
                var hole = Region.Hole(pose, shape.Triangles!.Vertices.Span, margin, agent.agentHeight);
                if (reason == null) lasting.Add((hole, obstacle.name));
                else
                {
                    scene.Report.AddSkipped($"carving by {reason}", obstacle.name);
                    carved.Fill(hole, agent.agentHeight);
                }
            }
            // These go last, since a mended hole may overlap one of them.
            foreach (var (hole, name) in lasting)
                if (floor.Cut(hole) | carved.Cut(hole)) scene.Report.AddSkipped("floor that obstacles carve for good. Give any that opens a HunchDoor or a HunchBlocker", name);
            floor.Add(carved);
        }

        private void ReadLinks(int agentType)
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
                AddLink(link, from, to, link.bidirectional, link.area);
            }
    #endif
    #if !UNITY_2023_2_OR_NEWER
            foreach (var link in scene.Find<OffMeshLink>())
                if (link.enabled && link.activated && link.startTransform != null && link.endTransform != null)
                    AddLink(link, link.startTransform.position.ToHunch(), link.endTransform.position.ToHunch(), link.biDirectional, link.area);
    #endif
        }

        private void AddLink(Component link, Vec3 from, Vec3 to, bool isTwoWay, int area)
        {
            var isTeleporter = link.TryGetComponent(out HunchTeleporter teleporter);
            var access = isTeleporter ? teleporter.ToAccess(triangles.Allows(area)) : AccessOf(area);
            if (area == NotWalkable) scene.Report.AddSkipped("links that are Not Walkable", link.name);
            else if (access == null) scene.Report.AddSkipped("teleporters that nobody can use", link.name);
            else
            {
                scene.Report.AddFloor(isTeleporter ? "teleporters" : "links", link.name);
                links.Add(Link(from, to, isTwoWay, access.Value));
            }
        }

        private Access AccessOf(int area) => triangles.Allows(area) ? Access.Everyone : Access.TargetsOnly;

        private NavLink Link(Vec3 from, Vec3 to, bool isTwoWay, Access access) => new NavLink
        {
            From = scene.Coordinates.Inward(from),
            To = scene.Coordinates.Inward(to),
            OneWay = !isTwoWay,
            Access = access,
        };
    }
}
