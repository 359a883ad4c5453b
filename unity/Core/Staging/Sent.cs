#nullable enable
namespace Hunch.Staging
{
    /// <summary>A value as it was last offered to the library. One that was refused is not offered again.</summary>
    /// <remarks>Its size must be a multiple of four bytes.</remarks>
    internal struct Sent<T> where T : unmanaged
    {
        private T last;
        private bool isSet;

        public bool Changes(in T value)
        {
            if (Is(value)) return false;
            (last, isSet) = (value, true);
            return true;
        }

        /// <summary>Compares bits, so that a NaN equals itself. Spans would do that several times slower on Mono.</summary>
        public readonly unsafe bool Is(in T value)
        {
            fixed (T* old = &last, now = &value)
            {
                for (uint* a = (uint*)old, b = (uint*)now, end = (uint*)(old + 1); a < end; a++, b++)
                    if (*a != *b) return false;
            }
            return isSet;
        }
    }
}
