#nullable enable
using System;
using System.Runtime.InteropServices;
using Hunch.Staging;
using UnityEngine;
using UnityEngine.AI;

namespace Hunch
{
    /// <summary>Reads the colliders that stand still and stop sight.</summary>
    internal sealed class ColliderReader
    {
        private readonly SceneReader scene;

        public ColliderReader(SceneReader scene)
        {
            (this.scene, Solids) = (scene, new Geometry(scene.Coordinates));
            foreach (var door in scene.Find<HunchDoor>()) Solids.AddDoor(door.transform.ToFrame(), door.size.ToHunch());
            // Objects that a script has only just placed.
            Physics.SyncTransforms();
            Physics2D.SyncTransforms();
        }

        public Geometry Solids { get; }

        public Geometry Read()
        {
            if (scene.World.is2D) scene.Find<Collider2D>().FindAll(IsWall).ForEach(Add);
            else scene.Find<Collider>().FindAll(IsWall).ForEach(Add);
            return Solids;
        }

        public bool IsWall(Collider2D collider)
        {
            var body = collider.GetComponentInParent<Rigidbody2D>();
            return collider.enabled && !collider.isTrigger && (body == null || body.bodyType == RigidbodyType2D.Static) && IsScenery(collider);
        }

        private bool IsWall(Collider collider) => collider.enabled && !collider.isTrigger && IsScenery(collider) &&
            collider.GetComponentInParent<Rigidbody>() == null && collider.GetComponentInParent<CharacterController>() == null;

        private bool IsScenery(Component collider) =>
            (scene.World.collisionMask.value >> collider.gameObject.layer & 1) != 0 && !PhysicsCaster.IsPerson(collider) &&
            collider.GetComponentInParent<HunchDoor>() == null && collider.GetComponentInParent<NavMeshAgent>() == null;

        private void Add(Collider collider)
        {
            var pose = collider.transform.ToFrame();
            switch (collider)
            {
                case BoxCollider box:
                    Solids.AddBox(pose, box.center.ToHunch(), box.size.ToHunch());
                    break;
                case SphereCollider sphere:
                    Solids.AddSphere(pose, sphere.center.ToHunch(), sphere.radius);
                    break;
                case CapsuleCollider capsule:
                    Solids.AddCapsule(pose, capsule.center.ToHunch(), capsule.radius, capsule.height, capsule.direction);
                    break;
                case MeshCollider { sharedMesh: var mesh } when mesh != null:
                    if (Application.isPlaying && !mesh.isReadable)
                        throw SceneReader.Refusal($"{collider.name}: its mesh cannot be read in play. Press Bake in the editor, or tick the mesh's Read/Write.");
                    Solids.AddMesh(pose, MemoryMarshal.Cast<Vector3, Vec3>(mesh.vertices.AsSpan()), mesh.triangles);
                    break;
                case TerrainCollider { terrainData: var land } when land != null:
                    var side = land.heightmapResolution;
                    Solids.AddTerrain(pose.Origin, land.size.ToHunch(), land.GetHeights(0, 0, side, side), land.GetHoles(0, 0, side - 1, side - 1));
                    break;
            }
        }

        private void Add(Collider2D collider)
        {
            if (collider.shapeCount == 0) return;
            var group = new PhysicsShapeGroup2D();
            var count = collider.GetShapes(group);
            var pose = group.localToWorldMatrix.ToFrame();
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
        }
    }
}
