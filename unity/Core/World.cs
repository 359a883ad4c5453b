#nullable enable
using System;
using System.Collections.Generic;
using System.Text;

namespace Hunch
{
    /// <summary>All that changes in one running game on one level. Metres, seconds and radians, with Y up.</summary>
    /// <remarks>
    /// A call that is refused throws <see cref="HunchException"/>. Any call may come from any thread. A call that takes
    /// a buffer returns a span of it, and replaces it with a longer array only if the result does not fit.
    /// </remarks>
    public sealed partial class World : IDisposable
    {
        // Names pass through this, so that reading one seldom has to ask for its length first.
        [ThreadStatic] private static byte[]? nameBuffer;

        private readonly WorldHandle handle;

        public World(Level level, WorldDef? def = null) => handle = Calls.WorldCreate(Limits.AbiVersion, level.Handle, def);

        /// <summary>A world whose level is still being baked. Steps do nothing until <see cref="SetLevel"/>.</summary>
        public World(WorldDef? def = null) => handle = Calls.WorldCreateWithoutLevel(Limits.AbiVersion, def);

        public void Dispose() => handle.Dispose();

        /// <summary>A save in a new array. For frequent saves, <see cref="Save(ref byte[])"/> is quicker and makes no garbage.</summary>
        public byte[] Save()
        {
            var bytes = Array.Empty<byte>();
            var length = Save(ref bytes).Length;
            return Buffers.Trim(bytes, (uint)length);
        }

        /// <summary>The recording in a new array. This puts it together twice, where <see cref="SaveRecording(ref byte[])"/> with enough room does so once.</summary>
        public byte[] SaveRecording()
        {
            var bytes = Array.Empty<byte>();
            var length = SaveRecording(ref bytes).Length;
            return Buffers.Trim(bytes, (uint)length);
        }

        /// <summary>The name of a squad, guard, target or fixture, which is empty if it has none.</summary>
        public string Name(ulong id) => Encoding.UTF8.GetString(Calls.GetName(handle, id, ref NameBuffer));

        /// <summary>The name that a marker gives to one of the level's rooms, which is empty if there is none.</summary>
        public string RoomName(uint room) => Encoding.UTF8.GetString(Calls.GetRoomName(handle, room, ref NameBuffer));

        /// <summary>The name that a marker gives to one of the level's openings, which is empty if there is none.</summary>
        public string OpeningName(uint opening) => Encoding.UTF8.GetString(Calls.GetOpeningName(handle, opening, ref NameBuffer));

        /// <summary>The oldest problem with a member's description, or null. The key is 0 for the world or a squad.</summary>
        public unsafe HunchException? TakeProblem(out ulong key)
        {
            Error problem;
            (key, problem) = Calls.TakeProblem(handle);
            return problem.Status == Status.Ok ? null : HunchException.From(problem.Status, &problem);
        }

        /// <summary>Gives each key the name that a save will know it by. Call it before Save and before RestoreMembers.</summary>
        /// <remarks>Members with the same name are told apart by their order here, which must be the same in every run.</remarks>
        public void NameMembers(ReadOnlySpan<ulong> keys, IEnumerable<string> names)
        {
            var joined = new StringBuilder();
            foreach (var name in names) joined.Append(name).Append('\0');
            Calls.NameMembers(handle, keys, joined.ToString());
        }

        /// <summary>The lines of the debug drawing, of the kinds asked for.</summary>
        public ReadOnlySpan<Line> Draw(LineKind kinds, ref Line[] buffer) =>
            Calls.GetLines(handle, (uint)kinds, ref buffer);

        /// <summary>As <see cref="Draw"/>, for what stands on floors from the height <paramref name="bottom"/> up to <paramref name="top"/>, with 0.5 m of slack downward.</summary>
        public ReadOnlySpan<Line> StoreyLines(LineKind kinds, float bottom, float top, ref Line[] buffer) =>
            Calls.GetStoreyLines(handle, (uint)kinds, bottom, top, ref buffer);

        private static ref byte[] NameBuffer
        {
            get
            {
                nameBuffer ??= Array.Empty<byte>();
                return ref nameBuffer!;
            }
        }

        // Generated/World.g.cs has a method for each call on a world that this file does not make.
    }
}
