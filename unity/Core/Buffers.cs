#nullable enable
using System;
using System.Text;

namespace Hunch
{
    internal static class Buffers
    {
        /// <summary>The bytes of stack that a call sets aside for each string.</summary>
        public const int TextRoom = 1024;

        /// <summary>Encodes a string, with null as an empty one. It makes garbage only if the room is too small.</summary>
        public static ReadOnlySpan<byte> Utf8(string? text, Span<byte> room)
        {
            if (text is null || text.Length == 0) return default;
            if (Encoding.UTF8.GetByteCount(text) > room.Length) return Encoding.UTF8.GetBytes(text);
            return room.Slice(0, Encoding.UTF8.GetBytes(text.AsSpan(), room));
        }

        /// <summary>Makes room for a list that did not fit, and says whether to ask for it again.</summary>
        public static bool Grow<T>(ref T[] buffer, Status status, uint count)
        {
            if (status != Status.Ok && status != Status.BufferTooSmall || count <= buffer.Length) return false;
            buffer = new T[Math.Max(count, 2L * buffer.Length)];
            return true;
        }

        public static T[] Trim<T>(T[] buffer, uint count)
        {
            Array.Resize(ref buffer, (int)count);
            return buffer;
        }
    }
}
