#nullable enable
using System;
using System.IO;
using System.Linq;

namespace Hunch.Speed
{
    /// <summary>What a level is baked from. `source_file` in benches/speed/calls/features.rs has the format.</summary>
    internal sealed class Source
    {
        private readonly LevelDef def = LevelDef.Default();
        private readonly int width;
        private readonly byte[] cells;
        private readonly Node[] nodes;
        private readonly Link[] links;
        private readonly Wall[] walls;
        private readonly Polygons navmesh, occluders;

        public Source(string path)
        {
            using var file = new BinaryReader(File.OpenRead(path));
            Vec3 Place() => new Vec3(file.ReadSingle(), file.ReadSingle(), file.ReadSingle());
            T[] List<T>(int floatsEach, Func<T> read) => Enumerable.Range(0, (int)file.ReadSingle() / floatsEach).Select(_ => read()).ToArray();
            Polygons Quads(Vec3[] corners) =>
                new Polygons(corners, Enumerable.Range(0, corners.Length).ToArray(), Enumerable.Repeat(4, corners.Length / 4).ToArray());

            var settings = List(1, file.ReadSingle);
            (width, def.SightRange) = ((int)settings[0], settings[1]);
            cells = List(1, () => (byte)file.ReadSingle());
            nodes = List(3, () => new Node { Position = Place() });
            links = List(2, () => new Link { From = (uint)file.ReadSingle(), To = (uint)file.ReadSingle() });
            walls = List(7, () => new Wall { From = Place(), To = Place(), Height = file.ReadSingle() });
            (navmesh, occluders) = (Quads(List(3, Place)), Quads(List(3, Place)));
        }

        public void BuildGraph()
        {
            using var builder = new Builder();
            var ids = Array.ConvertAll(nodes, builder.Add);
            foreach (var link in links) builder.Link(new Link { From = ids[link.From], To = ids[link.To] });
            builder.SetWalls(walls);
        }

        public Level Bake() =>
            cells.Length > 0 ? Level.FromGrid(cells, width, def)
            : nodes.Length > 0 ? Level.FromGraph(nodes, links, walls, def)
            : Level.FromNavmesh(navmesh, default, occluders, def);
    }
}
