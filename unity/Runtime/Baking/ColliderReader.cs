#nullable enable
using System;
using System.Collections.Generic;
using Hunch.Staging;
using UnityEngine;
using UnityEngine.AI;
using UnityEngine.Tilemaps;

namespace Hunch
{
    /// <summary>Reads the colliders that stand still and stop sight, and reports those that it skips.</summary>
    internal sealed class ColliderReader
    {
        public const string DoorLeaf = "the leaves of doors";

        /// <summary>How far a tree's colliders are taken to reach from its foot, in metres.</summary>
        private const float WidestTree = 10;

        private readonly SceneReader scene;
        private readonly MeshReader meshes = new MeshReader();
        private List<TerrainCollider> terrains = new List<TerrainCollider>();

        public ColliderReader(SceneReader scene)
        {
            (this.scene, Solids) = (scene, new Geometry(scene.Coordinates));
            foreach (var door in scene.Find<HunchDoor>()) Solids.AddDoor(door.BoxPose, door.size.ToHunch());
            // Objects that a script has only just placed.
            Physics.SyncTransforms();
            Physics2D.SyncTransforms();
        }

        public Geometry Solids { get; }

        /// <summary>What an object is part of, if that can move or go away in play, and otherwise null.</summary>
        public static string? WhyItMoves(Component part) =>
            PhysicsCaster.IsPerson(part) ? "guards, cameras and targets" :
            part.GetComponentInParent<HunchDoor>() != null ? DoorLeaf :
            part.GetComponentInParent<HunchBlocker>() != null || part.GetComponentInParent<HunchScreen>() != null ? "blockers and screens" :
            part.GetComponentInParent<NavMeshAgent>() != null || part.GetComponentInParent<CharacterController>() != null ? "characters" :
            part.GetComponentInParent<Rigidbody>() != null || HasMovingBody2D(part) ? "things that move with a Rigidbody" : null;

        public Geometry Read()
        {
            if (scene.World.is2D) Walls2D().ForEach(Add);
            else
            {
                var walls = scene.Find<Collider>().FindAll(collider => IsWall(collider, collider.enabled, collider.isTrigger));
                terrains = walls.FindAll(wall => wall is TerrainCollider { terrainData: var land } && land != null).ConvertAll(wall => (TerrainCollider)wall);
                foreach (var collider in walls)
                {
                    var leaves = Solids.LeafCount;
                    if (Add(collider, collider.transform.ToFrame()) is string problem) scene.Report.AddSkipped(problem, collider.name, true);
                    else Report(collider, leaves);
                }
                // Trees go last, since they take whatever room is left.
                terrains.ForEach(AddTrees);
            }
            return Solids;
        }

        public List<Collider2D> Walls2D() => scene.Find<Collider2D>().FindAll(collider => IsWall(collider, collider.enabled, collider.isTrigger));

        // A Tilemap is often given a Kinematic body only because its CompositeCollider2D needs one.
        private static bool HasMovingBody2D(Component part)
        {
            var body = part.GetComponentInParent<Rigidbody2D>();
            if (body == null || body.bodyType == RigidbodyType2D.Static) return false;
            return body.bodyType != RigidbodyType2D.Kinematic || !part.TryGetComponent(out Tilemap _);
        }

        private bool IsWall(Component collider, bool isEnabled, bool isTrigger)
        {
            var (reason, layer) = (!isEnabled ? "disabled colliders" : isTrigger ? "triggers" : WhyItMoves(collider), collider.gameObject.layer);
            if (reason != null) scene.Report.AddSkipped(reason, collider.name);
            else if ((scene.World.collisionMask.value >> layer & 1) != 0) return true;
            else
            {
                reason = $"colliders that guards see through, because the Collision Mask lacks the layer {LayerMask.LayerToName(layer)}";
                scene.Report.AddSkipped(reason, collider.name, (HunchWorld.SolidLayers >> layer & 1) != 0);
            }
            return false;
        }

        private void Report(Component collider, int leavesBefore)
        {
            if (Solids.LeafCount > leavesBefore) scene.Report.AddSkipped(DoorLeaf, collider.name);
            else scene.Report.AddWall(collider.GetType().Name, collider.name);
        }

        /// <summary>Adds the colliders of each tree's prefab. They count as being on the terrain's layer.</summary>
        private void AddTrees(TerrainCollider terrain)
        {
            var (land, corner) = (terrain.terrainData, terrain.transform.position.ToHunch());
            var (prefabs, size) = (Array.ConvertAll(land.treePrototypes, kind => kind.prefab), land.size.ToHunch());
            var parts = Array.ConvertAll(prefabs, prefab => prefab == null ? null :
                Array.FindAll(prefab.GetComponentsInChildren<Collider>(true), part => part.enabled && !part.isTrigger && part.gameObject.activeSelf));
            var (limit, outcomes) = (scene.World.baking.Limit(scene.Coordinates), new HashSet<(int, string?)>());
            foreach (var tree in land.treeInstances)
            {
                var (kind, foot) = (tree.prototypeIndex, corner + new Vec3(size.X * tree.position.x, size.Y * tree.position.y, size.Z * tree.position.z));
                if ((uint)kind >= parts.Length || parts[kind] is not Collider[] solids || limit is BoxVolume box && IsBeside(box, foot)) continue;
                var problem = solids.Length == 0 ? "trees that guards see through, because their prefabs have no collider" :
                    Solids.IsFull ? "trees that a level has no room for. Set the Nav Mesh Bounds round the part that is played on" : null;
                var (pose, root) = (Frame.OfTree(foot, tree.rotation, tree.widthScale, tree.heightScale), prefabs[kind].transform.ToFrame());
                foreach (var part in solids) problem ??= Add(part, pose.Placing(part.transform.ToFrame(), root), true);
                if (!outcomes.Add((kind, problem))) continue;
                if (problem == null) scene.Report.AddWall("trees", prefabs[kind].name);
                else scene.Report.AddSkipped(problem, prefabs[kind].name, true);
            }
        }

        /// <summary>Whether a tree is well outside the box that holds the floor, as seen from above.</summary>
        private bool IsBeside(BoxVolume box, Vec3 foot)
        {
            var offset = scene.Coordinates.Inward(foot) - box.Centre;
            return MathF.Max(MathF.Abs(offset.X) - box.Size.X / 2, MathF.Abs(offset.Z) - box.Size.Z / 2) > WidestTree;
        }

        /// <summary>Returns why it could not be added, or null.</summary>
        private string? Add(Collider collider, in Frame pose, bool isTree = false)
        {
            switch (collider)
            {
                case BoxCollider box:
                    Solids.AddBox(pose, box.center.ToHunch(), box.size.ToHunch());
                    return null;
                case SphereCollider sphere:
                    Solids.AddSphere(pose, sphere.center.ToHunch(), sphere.radius);
                    return null;
                case CapsuleCollider capsule:
                    Solids.AddCapsule(pose, capsule.center.ToHunch(), capsule.radius, capsule.height, capsule.direction, isTree);
                    return null;
                case MeshCollider { sharedMesh: var mesh, convex: var isConvex } when mesh != null:
                    var triangles = isConvex ? meshes.ReadHull(mesh) : meshes.Read(mesh);
                    if (triangles == null) return isTree ? "trees whose meshes cannot be read in play. Give their prefabs capsule colliders" : Probe(collider, mesh, pose);
                    Solids.AddMesh(pose, triangles.Vertices.Span, triangles.Indices.Span);
                    return null;
                case TerrainCollider { terrainData: var land } when land != null:
                    var side = land.heightmapResolution;
                    if (!Solids.AddTerrain(pose.Origin, land.size.ToHunch(), land.GetHeights(0, 0, side, side), land.GetHoles(0, 0, side - 1, side - 1), terrains.Count))
                        scene.Report.AddSkipped("small bumps, of terrains that have more of them than a level has room for", collider.name, true);
                    return null;
                default:
                    return "colliders that have no shape that Hunch can read";
            }
        }

        /// <summary>Adds a mesh that only physics still has, as on a headless server. Returns why it could not be added, or null.</summary>
        private string? Probe(Collider collider, Mesh mesh, in Frame pose)
        {
            float? Cast(Vec3 from, Vec3 direction, float range) =>
                collider.Raycast(new Ray(from.ToUnity(), direction.ToUnity()), out var hit, range) ? hit.distance : (float?)null;
            var net = new SurfaceNet(pose, mesh.bounds.center.ToHunch(), mesh.bounds.size.ToHunch(), scene.Coordinates.UnitsPerMetre, Cast);
            if (net.IsCoarse) scene.Report.AddSkipped("small details, of meshes over 200 m wide that cannot be read in play. Tick their Read/Write", collider.name, true);
            return net.AddTo(Solids) ? null : "meshes that cannot be read in play, and that no ray hits";
        }

        private void Add(Collider2D collider)
        {
            if (collider.shapeCount == 0) return;
            var group = new PhysicsShapeGroup2D();
            var count = collider.GetShapes(group);
            var (pose, leaves) = (group.localToWorldMatrix.ToFrame(), Solids.LeafCount);
            for (var i = 0; i < count; i++)
            {
                var shape = group.GetShape(i);
                var points = new Vec3[shape.vertexCount];
                for (var corner = 0; corner < points.Length; corner++)
                {
                    var point = group.GetShapeVertex(i, corner);
                    points[corner] = new Vec3(point.x, point.y, 0);
                }
                if (shape.shapeType == PhysicsShapeType2D.Circle || shape.shapeType == PhysicsShapeType2D.Capsule)
                    Solids.AddRoundOutline(pose, points[0], points[points.Length - 1], shape.radius);
                else Solids.AddOutline(pose, points, shape.shapeType == PhysicsShapeType2D.Polygon);
            }
            Report(collider, leaves);
        }
    }
}
