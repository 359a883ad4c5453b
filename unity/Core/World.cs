#nullable enable
using System;

namespace Hunch
{
    /// <summary>All that changes in one running game on one level. Metres, seconds and radians, with Y up.</summary>
    /// <remarks>
    /// A call that is refused throws <see cref="HunchException"/>. Any call may come from any thread. One that takes
    /// a buffer gives a view of it, and replaces it with a longer one only if the list does not fit.
    /// </remarks>
    public sealed partial class World : IDisposable
    {
        private readonly WorldHandle handle;

        public World(Level level, WorldDef? def = null) => handle = Calls.WorldCreate(Limits.AbiVersion, level.Handle, def);

        public void Dispose() => handle.Dispose();

        /// <summary>The debug drawing.</summary>
        public ReadOnlySpan<Line> Draw(LineKind kinds, ref Line[] buffer) =>
            Calls.GetLines(handle, (uint)kinds, ref buffer);

        // Generated/World.g.cs has a method for each call on a world that this file does not make.
    }
}
