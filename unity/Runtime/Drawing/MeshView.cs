#nullable enable
using System;
using System.Runtime.InteropServices;
using Hunch.Staging;
using UnityEngine;
using UnityEngine.Rendering;
using Object = UnityEngine.Object;

namespace Hunch
{
    /// <summary>Shows a drawing. It has a hidden renderer of its own, because only a renderer can be sorted above sprites.</summary>
    internal sealed class MeshView : IDisposable
    {
        internal const string MaterialTip = "A transparent, two-sided material that shows vertex colours. With none, it uses the Sprites/Default shader.";

        private readonly Component owner;
        private readonly MeshTopology topology;
        private readonly Mesh mesh = new Mesh { indexFormat = IndexFormat.UInt32 };
        private readonly MeshRenderer renderer;
        private readonly Material? fallback;
        private readonly int topLayer;
        private Vector3[] vertices = Array.Empty<Vector3>();
        private Color32[] colours = Array.Empty<Color32>();

        public MeshView(Component owner, MeshTopology topology, Material? material)
        {
            (this.owner, this.topology) = (owner, topology);
            mesh.MarkDynamic();
            var holder = new GameObject(owner.GetType().Name) { hideFlags = HideFlags.HideAndDontSave };
            holder.AddComponent<MeshFilter>().sharedMesh = mesh;
            renderer = holder.AddComponent<MeshRenderer>();
            (renderer.enabled, renderer.shadowCastingMode, renderer.receiveShadows) = (false, ShadowCastingMode.Off, false);
            var layers = SortingLayer.layers;
            topLayer = layers[layers.Length - 1].id;
            var shader = Shader.Find("Sprites/Default");
            if (shader != null) fallback = new Material(shader) { renderQueue = 3100 };
            else if (material == null) Debug.LogError($"{owner.name}: this build lacks the Sprites/Default shader, so give it a material.", owner);
        }

        public void Hide() => renderer.enabled = false;

        /// <summary>If the drawing has no new shape, only its colours are uploaded. <paramref name="isFlat"/> puts it over every sprite.</summary>
        public void Show(Drawing drawing, bool hasNewShape, in Frame pose, Material? material, bool isFlat)
        {
            Upload(drawing, hasNewShape);
            var paint = material != null ? material : fallback;
            renderer.enabled = paint != null && drawing.IndexCount > 0;
            (renderer.sharedMaterial, renderer.gameObject.layer) = (paint, owner.gameObject.layer);
            (renderer.sortingLayerID, renderer.sortingOrder) = isFlat ? (topLayer, short.MaxValue) : (0, 0);
            var (transform, rotation) = (renderer.transform, Quaternion.LookRotation(pose.Forward.ToUnity(), pose.Up.ToUnity()));
            transform.SetPositionAndRotation(pose.Origin.ToUnity(), rotation);
            // The scale along X is negative if the pose is mirrored.
            transform.localScale = new Vector3(pose.Right.Dot(transform.right.ToHunch()), pose.Up.Length, pose.Forward.Length);
        }

        public void Dispose()
        {
            if (renderer != null) Object.Destroy(renderer.gameObject);
            if (fallback != null) Object.Destroy(fallback);
            Object.Destroy(mesh);
        }

        private void Upload(Drawing drawing, bool hasNewShape)
        {
            var (room, count) = (drawing.Vertices.Length, drawing.VertexCount);
            if (vertices.Length != room) (vertices, colours) = (new Vector3[room], new Color32[room]);
            if (hasNewShape) mesh.Clear();
            if (count == 0) return;
            if (hasNewShape)
            {
                MemoryMarshal.Cast<Vec3, Vector3>(drawing.Vertices.AsSpan(0, count)).CopyTo(vertices);
                mesh.SetVertices(vertices, 0, count);
                mesh.SetIndices(drawing.Indices, 0, drawing.IndexCount, topology, 0);
            }
            MemoryMarshal.Cast<Rgba, Color32>(drawing.Colours.AsSpan(0, count)).CopyTo(colours);
            mesh.SetColors(colours, 0, count);
        }
    }
}
