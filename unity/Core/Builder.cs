#nullable enable
using System;
using System.Text;

namespace Hunch
{
    /// <summary>A waypoint graph that is being edited. Each waypoint has an id from 1 up, and links join ids.</summary>
    public sealed class Builder : IDisposable
    {
        public Builder()
        {
            Library.Check();
            Handle = Calls.BuilderCreate();
        }

        /// <summary>Loads what <see cref="ToJson"/> gave.</summary>
        public Builder(string json)
        {
            Library.Check();
            Handle = Calls.BuilderLoad(Encoding.UTF8.GetBytes(json));
        }

        internal BuilderHandle Handle { get; }

        /// <summary>Its waypoints, links and walls.</summary>
        public string ToJson() => Encoding.UTF8.GetString(Calls.BuilderSave(Handle));

        /// <summary>Adds a waypoint, and gives its id.</summary>
        public uint Add(Node node) => Calls.BuilderAdd(Handle, node);

        /// <summary>Moves a waypoint, or changes its area. It keeps its links.</summary>
        public void Set(uint waypoint, Node node) => Calls.BuilderSet(Handle, waypoint, node);

        /// <summary>Removes a waypoint and its links.</summary>
        public void Remove(uint waypoint) => Calls.BuilderRemove(Handle, waypoint);

        /// <summary>Links two waypoints, in place of any link between them.</summary>
        public void Link(Link link) => Calls.BuilderLink(Handle, link);

        public void Unlink(uint from, uint to) => Calls.BuilderUnlink(Handle, from, to);

        public void SetWalls(ReadOnlySpan<Wall> walls) => Calls.BuilderSetWalls(Handle, walls);

        /// <summary>Replaces its collision triangles, which serve as walls and floors. They are not in its JSON.</summary>
        public void SetOccluders(Polygons occluders)
        {
            using var solids = new PinnedPolygons(occluders);
            Calls.BuilderSetOccluders(Handle, solids.Raw);
        }

        /// <summary>Links waypoints within range that a guard of that radius can walk straight between. Says how many.</summary>
        public int LinkWhereClear(float range, float radius) => (int)Calls.BuilderLinkWhereClear(Handle, range, radius);

        /// <summary>The ids of its waypoints, in rising order.</summary>
        public uint[] Ids() => Calls.BuilderIds(Handle);

        /// <summary>Its waypoints, in the order of their ids.</summary>
        public Node[] Waypoints() => Calls.BuilderWaypoints(Handle);

        public Link[] Links() => Calls.BuilderLinks(Handle);

        public Wall[] Walls() => Calls.BuilderWalls(Handle);

        /// <summary>Begins to build its level, as it stands now.</summary>
        public Bake Bake(LevelDef? def = null) => new Bake(Calls.BuilderBake(Handle, def));

        public void Dispose() => Handle.Dispose();
    }
}
