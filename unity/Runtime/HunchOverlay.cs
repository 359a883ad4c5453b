#nullable enable
using System;
using System.Runtime.InteropServices;
using Hunch.Staging;
using UnityEngine;
using UnityEngine.Rendering;

namespace Hunch
{
    /// <summary>Draws what the guards think, in the game and in the scene view.</summary>
    [AddComponentMenu("Hunch/Hunch Overlay")]
    public sealed class HunchOverlay : HunchBehaviour
    {
        [Tooltip("Belief is a fog over where hunting guards think that their target is. Zones and routes redden as a guard's meter fills.")]
        public LineKind shows = LineKind.Belief | LineKind.Zone | LineKind.Route | LineKind.Sound;
        [Tooltip("The squad whose belief it shows, or empty for all.")]
        public string squad = "";
        [Tooltip("The colour of the fog where it is thickest.")]
        public Color fogColour = new Color(1, 0.15f, 0.3f, 0.8f);
        [Tooltip("A transparent, two-sided material that shows vertex colours. With none, it uses the Sprites/Default shader.")]
        public Material? material;

        private Layer<Fog>? fog;
        private Layer<Sketch>? sketch;
        [NonSerialized] private Material? fallback;

        private void OnEnable()
        {
            (fog, sketch) = (new Layer<Fog>(new Fog(), MeshTopology.Triangles), new Layer<Sketch>(new Sketch(), MeshTopology.Lines));
            var shader = Shader.Find("Sprites/Default");
            if (shader != null) fallback = new Material(shader) { renderQueue = 3100 };
            else if (material == null) Debug.LogError($"{name}: this build lacks the Sprites/Default shader, so give the overlay a material.", this);
        }

        private void OnDisable()
        {
            Destroy(fog!.Mesh);
            Destroy(sketch!.Mesh);
            if (fallback != null) Destroy(fallback);
        }

        private void LateUpdate()
        {
            var (world, paint) = (HunchWorld.Nearest(this), material != null ? material : fallback);
            if (world == null || paint == null || !world.HasLevel || world.Stage!.IsPoisoned) return;
            var matrix = world.Stage.Coordinates.ToEngine.ToMatrix();
            if ((shows & LineKind.Belief) != 0)
            {
                Color32 colour = fogColour;
                fog!.Upload(fog.Drawing.Update(world.Stage, squad, new Rgba(colour.r, colour.g, colour.b, colour.a)));
                Graphics.DrawMesh(fog.Mesh, matrix, paint, gameObject.layer);
            }
            sketch!.Drawing.Update(world.Stage, shows & (LineKind.Zone | LineKind.Route | LineKind.Sound | LineKind.Fixture));
            sketch.Upload(true);
            if (sketch.Drawing.IndexCount > 0) Graphics.DrawMesh(sketch.Mesh, matrix, paint, gameObject.layer);
        }

        /// <summary>A drawing, and the mesh that shows it.</summary>
        private sealed class Layer<T> where T : Drawing
        {
            public readonly T Drawing;
            public readonly Mesh Mesh = new Mesh { indexFormat = IndexFormat.UInt32 };

            private readonly MeshTopology topology;
            private Vector3[] vertices = Array.Empty<Vector3>();
            private Color32[] colours = Array.Empty<Color32>();

            public Layer(T drawing, MeshTopology topology)
            {
                (Drawing, this.topology) = (drawing, topology);
                Mesh.MarkDynamic();
            }

            public void Upload(bool hasNewShape)
            {
                var (room, count) = (Drawing.Vertices.Length, Drawing.VertexCount);
                if (vertices.Length != room) (vertices, colours) = (new Vector3[room], new Color32[room]);
                if (hasNewShape) Mesh.Clear();
                if (count == 0) return;
                if (hasNewShape)
                {
                    MemoryMarshal.Cast<Vec3, Vector3>(Drawing.Vertices.AsSpan(0, count)).CopyTo(vertices);
                    Mesh.SetVertices(vertices, 0, count);
                    Mesh.SetIndices(Drawing.Indices, 0, Drawing.IndexCount, topology, 0);
                }
                MemoryMarshal.Cast<Rgba, Color32>(Drawing.Colours.AsSpan(0, count)).CopyTo(colours);
                Mesh.SetColors(colours, 0, count);
            }
        }
    }
}
