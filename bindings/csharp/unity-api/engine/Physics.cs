using Unity.Collections;
using Unity.Jobs;

namespace UnityEngine
{
    public class Collider : Component
    {
        public extern bool enabled { get; }
        public extern bool isTrigger { get; }
        public extern Bounds bounds { get; }
        public extern bool Raycast(Ray ray, out RaycastHit hit, float range);
    }

    public class BoxCollider : Collider { public extern Vector3 center { get; } public extern Vector3 size { get; } }
    public class SphereCollider : Collider { public extern Vector3 center { get; } public extern float radius { get; } }
    public class MeshCollider : Collider { public extern Mesh sharedMesh { get; } public extern bool convex { get; } }
    public class TerrainCollider : Collider { public extern TerrainData terrainData { get; } }
    public class CharacterController : Collider { }
    public class Rigidbody : Component { }

    public class CapsuleCollider : Collider
    {
        public extern Vector3 center { get; }
        public extern float radius { get; }
        public extern float height { get; }
        public extern int direction { get; }
    }

    public sealed class TreePrototype { public extern GameObject prefab { get; } }
    public struct TreeInstance { public Vector3 position; public float widthScale, heightScale, rotation; public int prototypeIndex; }

    public sealed class TerrainData : Object
    {
        public extern TreePrototype[] treePrototypes { get; }
        public extern TreeInstance[] treeInstances { get; }
        public extern int heightmapResolution { get; }
        public extern Vector3 size { get; }
        public extern float[,] GetHeights(int x, int y, int width, int height);
        public extern bool[,] GetHoles(int x, int y, int width, int height);
    }

    public class Physics { public static extern void SyncTransforms(); }
    public enum QueryTriggerInteraction { Ignore }
    public struct RaycastHit { public extern Collider collider { get; } public extern float distance { get; } }
    public struct QueryParameters { public extern QueryParameters(int layers, bool manyFaces, QueryTriggerInteraction triggers, bool backFaces); }

    public struct RaycastCommand
    {
        public extern RaycastCommand(Vector3 from, Vector3 direction, QueryParameters query, float distance);
        public static extern JobHandle ScheduleBatch(
            NativeArray<RaycastCommand> commands, NativeArray<RaycastHit> hits, int perJob, int maxHits, JobHandle after = default);
    }

    public class Collider2D : Behaviour
    {
        public extern bool isTrigger { get; }
        public extern Bounds bounds { get; }
        public extern int shapeCount { get; }
        public extern int GetShapes(PhysicsShapeGroup2D group);
        public extern bool OverlapPoint(Vector2 point);
    }

    public sealed class CircleCollider2D : Collider2D { public extern float radius { get; set; } }

    public sealed class Rigidbody2D : Component
    {
        public extern RigidbodyType2D bodyType { get; }
        public extern Vector2 position { get; set; }
        public extern float rotation { get; }
        public extern bool freezeRotation { get; set; }
        public extern float gravityScale { get; set; }
        public extern void MovePosition(Vector2 position);
        public extern void MoveRotation(float degrees);
    }

    public class PhysicsShapeGroup2D
    {
        public extern PhysicsShapeGroup2D(int shapes = 1, int vertices = 8);
        public extern Matrix4x4 localToWorldMatrix { get; }
        public extern PhysicsShape2D GetShape(int shape);
        public extern Vector2 GetShapeVertex(int shape, int vertex);
    }

    public struct PhysicsShape2D
    {
        public extern PhysicsShapeType2D shapeType { get; }
        public extern float radius { get; }
        public extern int vertexCount { get; }
    }

    public enum RigidbodyType2D { Kinematic, Static }
    public enum PhysicsShapeType2D { Circle, Capsule, Polygon }
    public struct ContactFilter2D { public bool useLayerMask; public LayerMask layerMask; }
    public struct RaycastHit2D { public extern Collider2D collider { get; } }

    public class Physics2D
    {
        public static extern void SyncTransforms();
        public static extern int Linecast(Vector2 from, Vector2 to, ContactFilter2D filter, RaycastHit2D[] hits);
    }

    public class GridLayout : Behaviour { }
    public sealed class Grid : GridLayout { }
}

namespace UnityEngine.Tilemaps
{
    public abstract class TileBase : ScriptableObject { }

    public class Tile : TileBase
    {
        public enum ColliderType { None, Grid }
        public extern Sprite sprite { get; set; }
        public extern Color color { get; set; }
        public extern ColliderType colliderType { get; set; }
    }

    public sealed class TilemapRenderer : Renderer { }
    public sealed class TilemapCollider2D : Collider2D { }

    public sealed class Tilemap : GridLayout
    {
        public extern BoundsInt cellBounds { get; }
        public extern void SetTile(Vector3Int cell, TileBase tile);
        public extern bool HasTile(Vector3Int cell);
        public extern Vector3 GetCellCenterWorld(Vector3Int cell);
        public extern Tile.ColliderType GetColliderType(Vector3Int cell);
    }
}
