#nullable enable
using System;
using System.Buffers;

namespace Hunch
{
    /// <summary>Polygons of either winding. Their vertices may repeat.</summary>
    public sealed class Polygons
    {
        /// <summary><paramref name="sizes"/> has the number of corners of each, or is empty for triangles.</summary>
        public Polygons(ReadOnlyMemory<Vec3> vertices, ReadOnlyMemory<int> indices, ReadOnlyMemory<int> sizes = default) =>
            (Vertices, Indices, Sizes) = (vertices, indices, sizes);

        public ReadOnlyMemory<Vec3> Vertices { get; }
        public ReadOnlyMemory<int> Indices { get; }
        public ReadOnlyMemory<int> Sizes { get; }
    }

    /// <summary>Holds polygons still while the library reads them.</summary>
    internal sealed unsafe class PinnedPolygons : IDisposable
    {
        private MemoryHandle vertices, indices, sizes;

        public PinnedPolygons(Polygons? polygons)
        {
            if (polygons == null) return;
            (vertices, indices, sizes) = (polygons.Vertices.Pin(), polygons.Indices.Pin(), polygons.Sizes.Pin());
            Raw = new RawMesh
            {
                Vertices = (Vec3*)vertices.Pointer,
                Indices = (uint*)indices.Pointer,
                PolygonSizes = polygons.Sizes.IsEmpty ? null : (uint*)sizes.Pointer,
                VertexCount = (uint)polygons.Vertices.Length,
                IndexCount = (uint)polygons.Indices.Length,
                PolygonCount = (uint)polygons.Sizes.Length,
            };
        }

        public RawMesh? Raw { get; }

        public void Dispose()
        {
            vertices.Dispose();
            indices.Dispose();
            sizes.Dispose();
        }
    }
}
