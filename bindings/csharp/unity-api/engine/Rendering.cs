using System;

namespace UnityEngine
{
    public sealed class Mesh : Object
    {
        public extern Mesh();
        public extern Rendering.IndexFormat indexFormat { get; set; }
        public extern bool isReadable { get; }
        public extern Bounds bounds { get; }
        public extern int vertexCount { get; }
        public extern int subMeshCount { get; }
        public extern Vector3[] vertices { get; }
        public extern int[] triangles { get; }
        public extern void Clear();
        public extern void MarkDynamic();
        public extern void SetVertices(Vector3[] points, int start, int length);
        public extern void SetColors(Color32[] colours, int start, int length);
        public extern void SetIndices(int[] indices, int start, int length, MeshTopology topology, int submesh, bool findsBounds = true, int baseVertex = 0);
        public extern Rendering.SubMeshDescriptor GetSubMesh(int index);
        public extern Rendering.VertexAttributeFormat GetVertexAttributeFormat(Rendering.VertexAttribute attribute);
        public extern int GetVertexAttributeStream(Rendering.VertexAttribute attribute);
        public extern int GetVertexAttributeOffset(Rendering.VertexAttribute attribute);
        public extern int GetVertexBufferStride(int stream);
        public extern GraphicsBuffer GetVertexBuffer(int stream);
        public extern GraphicsBuffer GetIndexBuffer();
    }

    public sealed class GraphicsBuffer : IDisposable
    {
        public extern int count { get; }
        public extern int stride { get; }
        public extern void GetData(Array data);
        public extern void Dispose();
    }

    public class Material : Object
    {
        public extern Material(Shader shader);
        public extern Color color { get; set; }
        public extern int renderQueue { get; set; }
    }

    public class Renderer : Component
    {
        public extern bool enabled { get; set; }
        public extern Material material { get; set; }
        public extern Material sharedMaterial { get; set; }
        public extern Rendering.ShadowCastingMode shadowCastingMode { get; set; }
        public extern bool receiveShadows { get; set; }
        public extern int sortingLayerID { get; set; }
        public extern int sortingOrder { get; set; }
    }

    public sealed class Light : Behaviour
    {
        public extern LightType type { get; }
        public extern Color color { get; }
        public extern float range { get; }
        public extern float intensity { get; }
        public extern float spotAngle { get; }
        public extern float innerSpotAngle { get; }
        public extern int cullingMask { get; }
    }

    public sealed class Camera : Behaviour
    {
        public static extern Camera main { get; }
        public extern bool orthographic { get; set; }
        public extern float orthographicSize { get; set; }
    }

    public enum LightType { Spot, Point, Rectangle, Disc }
    public enum MeshTopology { Triangles, Lines }
    public sealed class Shader : Object { public static extern Shader Find(string name); }
    public class MeshRenderer : Renderer { }
    public sealed class MeshFilter : Component { public extern Mesh sharedMesh { get; set; } }
    public struct SortingLayer { public extern int id { get; } public static extern SortingLayer[] layers { get; } }
    public class Texture : Object { public virtual extern int width { get; } }
    public sealed class Texture2D : Texture { public static extern Texture2D whiteTexture { get; } }
    public sealed class Sprite : Object { public static extern Sprite Create(Texture2D texture, Rect part, Vector2 pivot, float pixelsPerUnit); }
    public sealed class SpriteRenderer : Renderer { public extern Sprite sprite { get; set; } public extern Color color { get; set; } }
    public sealed class SystemInfo { public static extern Rendering.GraphicsDeviceType graphicsDeviceType { get; } }
}

namespace UnityEngine.Rendering
{
    public enum IndexFormat { UInt32 }
    public enum ShadowCastingMode { Off }
    public enum VertexAttribute { Position }
    public enum VertexAttributeFormat { Float32 }
    public enum GraphicsDeviceType { Null }
    public abstract class RenderPipelineAsset : ScriptableObject { }
    public sealed class GraphicsSettings : Object { public static extern RenderPipelineAsset currentRenderPipeline { get; } }

    public struct SubMeshDescriptor
    {
        public extern MeshTopology topology { get; }
        public extern int indexStart { get; }
        public extern int indexCount { get; }
        public extern int baseVertex { get; }
    }
}

#if HUNCH_URP
namespace UnityEngine.Rendering.Universal
{
    public sealed class Light2D : MonoBehaviour
    {
        public enum LightType { Point }
        public extern LightType lightType { get; }
        public extern Color color { get; }
        public extern float intensity { get; }
        public extern float pointLightInnerAngle { get; }
        public extern float pointLightOuterAngle { get; }
        public extern float pointLightOuterRadius { get; }
    }
}
#endif
