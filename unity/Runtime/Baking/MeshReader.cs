#nullable enable
using System;
using System.Collections.Generic;
using Hunch.Staging;
using UnityEngine;
using UnityEngine.Rendering;

namespace Hunch
{
    /// <summary>Reads each mesh once. In play, one that lacks Read/Write is read back from the graphics card.</summary>
    internal sealed class MeshReader
    {
        private readonly Dictionary<Mesh, Polygons?> known = new Dictionary<Mesh, Polygons?>();
        private readonly Dictionary<Mesh, Polygons?> hulls = new Dictionary<Mesh, Polygons?>();

        /// <summary>Its triangles in its own space, or null if they cannot be had.</summary>
        public Polygons? Read(Mesh mesh)
        {
            if (known.TryGetValue(mesh, out var triangles)) return triangles;
            var isReadable = mesh.isReadable || !Application.isPlaying;
            return known[mesh] = isReadable ? new Polygons(Array.ConvertAll(mesh.vertices, Conversions.ToHunch), mesh.triangles) : ReadBack(mesh);
        }

        /// <summary>The same for its convex hull.</summary>
        public Polygons? ReadHull(Mesh mesh) =>
            hulls.TryGetValue(mesh, out var hull) ? hull : hulls[mesh] = Read(mesh) is Polygons triangles ? Hull.Of(triangles) : null;

        private static Polygons? ReadBack(Mesh mesh)
        {
            const VertexAttribute Position = VertexAttribute.Position;
            if (SystemInfo.graphicsDeviceType == GraphicsDeviceType.Null || mesh.GetVertexAttributeFormat(Position) != VertexAttributeFormat.Float32)
                return null;
            var stream = mesh.GetVertexAttributeStream(Position);
            byte[]? vertices = Download(mesh.GetVertexBuffer(stream)), indices = Download(mesh.GetIndexBuffer());
            if (vertices == null || indices == null) return null;
            var triangles = new List<int>();
            for (var i = 0; i < mesh.subMeshCount; i++)
            {
                var part = mesh.GetSubMesh(i);
                if (part.topology == MeshTopology.Triangles)
                    triangles.AddRange(MeshBytes.Indices(indices, mesh.indexFormat == IndexFormat.UInt32, part.indexStart, part.indexCount, part.baseVertex));
            }
            // A card that cannot copy a buffer back leaves it all zeros.
            if (triangles.TrueForAll(index => index == 0)) return null;
            var points = MeshBytes.Positions(vertices, mesh.vertexCount, mesh.GetVertexBufferStride(stream), mesh.GetVertexAttributeOffset(Position));
            return new Polygons(points, triangles.ToArray());
        }

        private static byte[]? Download(GraphicsBuffer? buffer)
        {
            if (buffer == null) return null;
            using (buffer)
            {
                var bytes = new byte[buffer.count * buffer.stride];
                buffer.GetData(bytes);
                return bytes;
            }
        }
    }
}
