#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Hunch.Staging
{
    /// <summary>Decodes a mesh's buffers as the graphics card holds them.</summary>
    public static class MeshBytes
    {
        /// <summary>Each vertex takes <paramref name="stride"/> bytes, and has three 32-bit floats at <paramref name="offset"/>.</summary>
        public static Vec3[] Positions(ReadOnlySpan<byte> buffer, int count, int stride, int offset)
        {
            var points = new Vec3[count];
            for (var i = 0; i < count; i++) points[i] = MemoryMarshal.Read<Vec3>(buffer.Slice(i * stride + offset));
            return points;
        }

        /// <summary>One submesh's indices, which take 32 bits each if they are wide, and otherwise 16.</summary>
        public static int[] Indices(ReadOnlySpan<byte> buffer, bool isWide, int start, int count, int baseVertex)
        {
            var indices = new int[count];
            for (var i = 0; i < count; i++)
                indices[i] = baseVertex + (isWide ? MemoryMarshal.Read<int>(buffer.Slice(4 * (start + i))) : MemoryMarshal.Read<ushort>(buffer.Slice(2 * (start + i))));
            return indices;
        }
    }
}
