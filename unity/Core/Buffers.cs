#nullable enable
using System;

namespace Hunch
{
    internal static class Buffers
    {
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
