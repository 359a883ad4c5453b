#nullable enable
namespace Hunch
{
    /// <summary>The native library.</summary>
    public static class Library
    {
        /// <summary>The ABI version of the library that is loaded.</summary>
        public static int AbiVersion => (int)Imports.hunch_abi_version();

        /// <summary>Throws if the loaded library is older than <paramref name="needed"/>.</summary>
        /// <remarks>Whatever makes a level, a bake, a builder or a def calls this first.</remarks>
        public static void Check(int needed = Limits.AbiVersion)
        {
            if (AbiVersion >= needed) return;
            throw new HunchException(
                Status.WrongVersion,
                $"Hunch's native library has ABI version {AbiVersion}, and its C# needs {needed}. " +
                "If you have just updated Hunch, restart the editor.");
        }
    }
}
