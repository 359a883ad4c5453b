#nullable enable
using System;
using System.Diagnostics;
using System.IO;
using System.Linq;

namespace Hunch.Speed
{
    /// <summary>What a level is baked from. This is the twin of benches/speed/calls/source.rs, which describes the file.</summary>
    internal sealed class Source
    {
        private readonly LevelDef def = LevelDef.Default();
        private readonly int width;
        private readonly byte[] cells;
        private readonly Node[] nodes;
        private readonly Link[] links, linksAndTeleporters;
        private readonly NavLink[] teleporters;
        private readonly Wall[] walls;
        private readonly Polygons navmesh, occluders;
        private readonly Builder graph;

        public Source(string path, uint[] ends, Vec3[] places)
        {
            using var file = new BinaryReader(File.OpenRead(path));
            Vec3 Place() => new Vec3(file.ReadSingle(), file.ReadSingle(), file.ReadSingle());
            T[] List<T>(int floatsEach, Func<T> read) => Enumerable.Range(0, (int)file.ReadSingle() / floatsEach).Select(_ => read()).ToArray();
            Polygons Mesh(int sides, Vec3[] corners) =>
                new Polygons(corners, Enumerable.Range(0, corners.Length).ToArray(), Enumerable.Repeat(sides, corners.Length / sides).ToArray());

            var settings = List(1, file.ReadSingle);
            (width, def.SightRange) = ((int)settings[0], settings[1]);
            cells = List(1, () => (byte)file.ReadSingle());
            nodes = List(3, () => new Node { Position = Place() });
            links = List(2, () => new Link { From = (uint)file.ReadSingle(), To = (uint)file.ReadSingle() });
            walls = List(7, () => new Wall { From = Place(), To = Place(), Height = file.ReadSingle() });
            (navmesh, occluders) = (Mesh(4, List(3, Place)), Mesh(3, List(3, Place)));
            var pairs = Enumerable.Range(0, 32);
            teleporters = pairs.Select(i => new NavLink { From = places[i], To = places[i + 32], Access = Access.Teleporter }).ToArray();
            linksAndTeleporters = links.Concat(pairs.Select(i => new Link { From = ends[i], To = ends[i + 32], Access = Access.Teleporter })).ToArray();
            graph = BuildGraph();
        }

        public Builder BuildGraph()
        {
            var builder = new Builder();
            var ids = Array.ConvertAll(nodes, builder.Add);
            foreach (var link in links) builder.Link(new Link { From = ids[link.From], To = ids[link.To] });
            builder.SetWalls(walls);
            return builder;
        }

        public Level Bake(bool hasTeleporters) =>
            cells.Length > 0 ? Level.FromGrid(cells, width, def)
            : nodes.Length > 0 ? Level.FromGraph(nodes, hasTeleporters ? linksAndTeleporters : links, walls, def)
            : Level.FromNavmesh(navmesh, hasTeleporters ? teleporters : default, occluders, def);

        /// <summary>The level, and the seconds of the longest step.</summary>
        public (Level, double) BakeInSlices(bool hasRays)
        {
            var (rays, answers, settings) = (new SightRay[4096], new Answer[4096], def);
            var (last, longest) = (Stopwatch.GetTimestamp(), 0L);
            void Lap()
            {
                var now = Stopwatch.GetTimestamp();
                (last, longest) = (now, Math.Max(longest, now - last));
            }

            settings.HostRays = hasRays;
            var bake = cells.Length > 0 ? Hunch.Bake.FromGrid(cells, width, settings)
                : nodes.Length > 0 ? graph.Bake(settings)
                : Hunch.Bake.FromNavmesh(navmesh, default, occluders, settings);
            do
            {
                Lap();
                if (!hasRays) continue;
                var count = bake.TakeRays(rays);
                for (var i = 0; i < count; i++)
                {
                    answers[i].Ticket = rays[i].Ticket;
                    answers[i].Blocked = (int)rays[i].From.X >> 3 != (int)rays[i].To.X >> 3;
                }
                bake.AnswerRays(answers.AsSpan(0, count));
            }
            while (bake.Advance(100) < 1);
            Lap();
            var level = bake.Finish();
            bake.Dispose();
            Lap();
            return (level, (double)longest / Stopwatch.Frequency);
        }
    }
}
