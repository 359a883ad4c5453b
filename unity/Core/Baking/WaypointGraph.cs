#nullable enable
using System;
using System.Collections.Generic;

namespace Hunch.Staging
{
    /// <summary>Gathers a scene's waypoints, in the engine's coordinates, into one graph.</summary>
    public sealed class WaypointGraph : IDisposable
    {
        private readonly Builder builder = new Builder();
        private readonly Coordinates coordinates;
        private Wall[] walls = Array.Empty<Wall>();

        public WaypointGraph(Coordinates coordinates) => this.coordinates = coordinates;

        /// <summary>The fingerprint of all that the last <see cref="Begin"/> baked from.</summary>
        public ulong Fingerprint { get; private set; }

        /// <summary>Adds a waypoint, and gives its id.</summary>
        public uint Add(Vec3 place) => builder.Add(new Node { Position = coordinates.Inward(place) });

        public void Link(uint from, uint to, bool oneWay, Access access) =>
            builder.Link(new Link { From = from, To = to, OneWay = oneWay, Access = access });

        /// <summary>Adds a graph that was saved as JSON, whose positions are Hunch's metres from the world's object.</summary>
        public void AddJson(string json)
        {
            using var other = new Builder(json);
            var (theirs, ours) = (other.Ids(), Array.ConvertAll(other.Waypoints(), builder.Add));
            foreach (var link in other.Links())
                Link(ours[Array.BinarySearch(theirs, link.From)], ours[Array.BinarySearch(theirs, link.To)], link.OneWay, link.Access);
            AddWalls(other.Walls());
        }

        /// <summary>Begins the bake, after linking all within <paramref name="range"/> metres that have a clear walk.</summary>
        public Bake Begin(LevelDef def, Geometry solids, float range)
        {
            AddWalls(solids.Walls);
            builder.SetWalls(walls);
            var triangles = solids.Triangles;
            if (triangles != null) builder.SetOccluders(triangles);
            if (range != 0) builder.LinkWhereClear(range, GuardDef.Default().Radius);
            Fingerprint = FingerprintWith(triangles, def);
            return builder.Bake(def);
        }

        public void Dispose() => builder.Dispose();

        // The library's fingerprint is for a navmesh, so each waypoint and each wall is given to it as a triangle.
        private ulong FingerprintWith(Polygons? solids, LevelDef def)
        {
            var (ids, nodes, corners) = (builder.Ids(), builder.Waypoints(), new List<Vec3>());
            foreach (var node in nodes) corners.AddRange(new[] { node.Position, node.Position, node.Position + Vec3.Up * node.Area });
            foreach (var wall in walls) corners.AddRange(new[] { wall.From, wall.To, wall.To + Vec3.Up * wall.Height });
            Vec3 Place(uint id) => nodes[Array.BinarySearch(ids, id)].Position;
            var links = Array.ConvertAll(builder.Links(), link => new NavLink { From = Place(link.From), To = Place(link.To), OneWay = link.OneWay, Access = link.Access });
            var indices = new int[corners.Count];
            for (var i = 0; i < indices.Length; i++) indices[i] = i;
            return Level.Fingerprint(new Polygons(corners.ToArray(), indices), links, solids, def);
        }

        private void AddWalls(Wall[] more)
        {
            Array.Resize(ref walls, walls.Length + more.Length);
            more.CopyTo(walls, walls.Length - more.Length);
        }
    }
}
