#nullable enable
using System;

namespace Hunch
{
    /// <summary>A level that is being built in slices. Disposing of it cancels it.</summary>
    public sealed class Bake : IDisposable
    {
        private readonly BakeHandle handle;

        internal Bake(BakeHandle handle) => this.handle = handle;

        /// <summary>Begins <see cref="Level.FromNavmesh"/>.</summary>
        public static Bake FromNavmesh(
            Polygons navmesh, ReadOnlySpan<NavLink> links = default, Polygons? occluders = null, LevelDef? def = null)
        {
            Library.Check();
            using PinnedPolygons floor = new PinnedPolygons(navmesh), solids = new PinnedPolygons(occluders);
            return new Bake(Calls.BakeCreateNavmesh(floor.Raw, links, solids.Raw, def));
        }

        /// <summary>Begins <see cref="Level.FromGrid"/>.</summary>
        public static Bake FromGrid(ReadOnlySpan<byte> cells, int width, LevelDef? def = null)
        {
            Library.Check();
            return new Bake(Calls.BakeCreateGrid(cells, (uint)width, Level.Rows(cells, width), def));
        }

        /// <summary>Works on up to so many more nodes, and gives the progress, from 0 to exactly 1.</summary>
        public float Advance(uint nodes) => Calls.BakeAdvance(handle, nodes);

        /// <summary>With <see cref="LevelDef.HostRays"/>, gives some rays that have yet to be answered, and their count.</summary>
        public int TakeRays(Span<SightRay> rays) => Calls.BakeTakeRays(handle, rays);

        /// <summary>Takes the game's answers, in any order.</summary>
        public void AnswerRays(ReadOnlySpan<Answer> answers) => Calls.BakeAnswerRays(handle, answers);

        /// <summary>Does whatever is left, and gives the level.</summary>
        public Level Finish() => new Level(Calls.BakeFinish(handle));

        public void Dispose() => handle.Dispose();
    }
}
