#nullable enable
using System;

namespace Hunch.Staging
{
    /// <summary>A colour of a mesh's vertex.</summary>
    public struct Rgba
    {
        public byte R, G, B, A;

        public Rgba(byte r, byte g, byte b, byte a) => (R, G, B, A) = (r, g, b, a);
    }

    /// <summary>The floors from one height up to another, in Hunch's metres.</summary>
    public readonly struct Storey
    {
        /// <summary>A floor this many metres under a storey's bottom still belongs to it, as in <see cref="World.StoreyLines"/>.</summary>
        private const float Slack = 0.5f;

        public Storey(float bottom, float top) => (Bottom, Top) = (bottom, top);

        public float Bottom { get; }
        public float Top { get; }

        public bool Contains(float height) => height + Slack >= Bottom && height + Slack < Top;
    }

    /// <summary>The data of a mesh, for the engine to show. The arrays may be longer than the counts.</summary>
    public abstract class Drawing
    {
        private protected Drawing() { }

        public Vec3[] Vertices { get; private set; } = Array.Empty<Vec3>();
        public Rgba[] Colours { get; private set; } = Array.Empty<Rgba>();
        public int[] Indices { get; private set; } = Array.Empty<int>();
        public int VertexCount { get; private set; }
        public int IndexCount { get; private set; }

        private protected void Resize(int vertices, int indices)
        {
            if (vertices > Vertices.Length) (Vertices, Colours) = (new Vec3[2 * vertices], new Rgba[2 * vertices]);
            if (indices > Indices.Length) Indices = new int[2 * indices];
            (VertexCount, IndexCount) = (vertices, indices);
        }
    }
}
