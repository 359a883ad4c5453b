#nullable enable
using System;

namespace Hunch
{
    /// <summary>Nodes, links and what each node can see. It never changes, and worlds that use it keep it alive.</summary>
    public sealed class Level : IDisposable
    {
        internal Level(LevelHandle handle) => Handle = handle;

        internal LevelHandle Handle { get; }

        /// <summary>Builds a level from waypoints, which keep their indices.</summary>
        public static Level FromGraph(
            ReadOnlySpan<Node> nodes, ReadOnlySpan<Link> links, ReadOnlySpan<Wall> walls = default, LevelDef? def = null)
        {
            Library.Check();
            return new Level(Calls.LevelCreateGraph(nodes, links, walls, def));
        }

        /// <summary>Builds a level from cells, row by row: 0 is wall and anything else is floor.</summary>
        public static Level FromGrid(ReadOnlySpan<byte> cells, int width, LevelDef? def = null)
        {
            Library.Check();
            return new Level(Calls.LevelCreateGrid(cells, (uint)width, Rows(cells, width), def));
        }

        /// <summary>Builds a level from a navmesh, its links, and the triangles that stop sight and sound.</summary>
        /// <remarks>With no occluders, the navmesh's own borders serve as walls.</remarks>
        public static Level FromNavmesh(
            Polygons navmesh, ReadOnlySpan<NavLink> links = default, Polygons? occluders = null, LevelDef? def = null)
        {
            Library.Check();
            using PinnedPolygons floor = new PinnedPolygons(navmesh), solids = new PinnedPolygons(occluders);
            return new Level(Calls.LevelCreateNavmesh(floor.Raw, links, solids.Raw, def));
        }

        /// <summary>A number that changes when the input of <see cref="FromNavmesh"/> does. Keep it beside a level, to tell when that is stale.</summary>
        public static ulong Fingerprint(Polygons navmesh, ReadOnlySpan<NavLink> links = default, Polygons? occluders = null, LevelDef? def = null)
        {
            Library.Check();
            using PinnedPolygons floor = new PinnedPolygons(navmesh), solids = new PinnedPolygons(occluders);
            return Calls.NavmeshFingerprint(floor.Raw, links, solids.Raw, def);
        }

        /// <summary>A number that changes when the input of <see cref="FromGrid"/> does.</summary>
        public static ulong Fingerprint(ReadOnlySpan<byte> cells, int width, LevelDef? def = null)
        {
            Library.Check();
            return Calls.GridFingerprint(cells, (uint)width, Rows(cells, width), def);
        }

        /// <summary>Loads what <see cref="Save"/> gave. Bytes that are damaged or newer are refused.</summary>
        public static Level Load(ReadOnlySpan<byte> bytes)
        {
            Library.Check();
            return new Level(Calls.LevelLoad(bytes));
        }

        /// <summary>Versioned, checksummed bytes, which are the same on every platform.</summary>
        public byte[] Save() => Calls.LevelSave(Handle);

        /// <summary>The position of every node.</summary>
        public Vec3[] Positions() => Calls.LevelPositions(Handle);

        /// <summary>The floor that each node stands for, in square metres.</summary>
        public float[] Areas() => Calls.LevelAreas(Handle);

        /// <summary>How much floor it has, in how many parts, and what its walls came from.</summary>
        public LevelSummary Summary() => Calls.LevelSummary(Handle);

        /// <summary>What was repaired on the way in, and then the islands, the largest first.</summary>
        public Note[] Notes() => Calls.LevelNotes(Handle);

        /// <summary>The parts that walls set off from each other. A room's index may change at the next bake.</summary>
        public Room[] Rooms() => Each(Summary().RoomCount, number => Calls.LevelRoom(Handle, number));

        /// <summary>The ways between the rooms.</summary>
        public Opening[] Openings() => Each(Summary().OpeningCount, number => Calls.LevelOpening(Handle, number));

        /// <summary>The index of each node's room.</summary>
        public uint[] NodeRooms() => Calls.LevelNodeRooms(Handle);

        /// <summary>The nearest node on the same side of the walls, and on the same storey.</summary>
        public uint NearestNode(Vec3 position) => Calls.LevelNearestNode(Handle, position);

        /// <summary>The nodes that are in view of one, itself included, in rising order.</summary>
        public uint[] VisibleNodes(uint node) => Calls.LevelVisibleNodes(Handle, node);

        public void Dispose() => Handle.Dispose();

        private static T[] Each<T>(uint count, Func<uint, T> read)
        {
            var items = new T[count];
            for (var number = 0u; number < count; number++) items[number] = read(number);
            return items;
        }

        // The library cannot tell how long the array is, so this is all that keeps it within bounds.
        internal static uint Rows(ReadOnlySpan<byte> cells, int width) => width > 0 && cells.Length % width == 0
            ? (uint)(cells.Length / width)
            : throw HunchException.Invalid($"width: {cells.Length} cells do not make whole rows of {width}");
    }
}
