#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Hunch.Staging
{
    /// <summary>A value as it was last offered to the library. One that was refused is not offered again.</summary>
    internal struct Sent<T> where T : unmanaged
    {
        private T last;
        private bool isSet;

        /// <summary>Compares bits, so that a NaN equals itself.</summary>
        public bool Changes(T value)
        {
            if (isSet && Bytes(ref last).SequenceEqual(Bytes(ref value))) return false;
            (last, isSet) = (value, true);
            return true;
        }

        private static ReadOnlySpan<byte> Bytes(ref T value) => MemoryMarshal.AsBytes(MemoryMarshal.CreateSpan(ref value, 1));
    }
}
