#nullable enable
using System;
using System.Collections.Generic;
using Hunch.Staging;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Hunch
{
    /// <summary>Reads the open scenes into a bake.</summary>
    internal sealed class SceneReader
    {
        public SceneReader(HunchWorld world) => (World, Coordinates) = (world, world.Coordinates);

        public HunchWorld World { get; }
        public Coordinates Coordinates { get; }
        public BakeReport Report { get; } = new BakeReport();

        public static HunchException Refusal(string message) => new HunchException(Status.InvalidArgument, message);

        public List<T> Find<T>() where T : Component
        {
            var root = World.baking.root;
            return root != null ? new List<T>(root.gameObject.GetComponentsInChildren<T>()) : Scenes.Find<T>();
        }

        public Bake Begin()
        {
            var (def, source) = (World.baking.ToDef(), World.baking.source);
            var graphs = Find<HunchWaypoints>();
            if (source == FloorSource.Auto)
                source = graphs.Count > 0 ? FloorSource.Waypoints : World.is2D ? FloorSource.Tilemap : FloorSource.NavMesh;
            var colliders = new ColliderReader(this);
            return source switch
            {
                FloorSource.Waypoints => FromWaypoints(def, graphs, colliders.Read()),
                FloorSource.Tilemap => FromTiles(def, colliders),
                _ => new NavMeshReader(this, colliders).Begin(def),
            };
        }

        private Bake FromWaypoints(LevelDef def, List<HunchWaypoints> graphs, Geometry solids)
        {
            using var graph = new WaypointGraph(Coordinates);
            var (ids, range) = (new Dictionary<HunchWaypoint, uint>(), 0f);
            foreach (var each in graphs)
            {
                Report.AddFloor("waypoints", each.name);
                range = Math.Max(range, each.linkRange);
                if (each.json != null) graph.AddJson(each.json.text);
                foreach (var waypoint in each.gameObject.GetComponentsInChildren<HunchWaypoint>())
                    if (!ids.ContainsKey(waypoint)) ids[waypoint] = graph.Add(waypoint.transform.position.ToHunch());
            }
            foreach (var from in ids)
                foreach (var link in from.Key.links)
                    if (link.to != null && link.to != from.Key && ids.TryGetValue(link.to, out var to)) graph.Link(from.Value, to, link.oneWay, link.access);
            var bake = graph.Begin(def, solids, range);
            Report.Fingerprint = graph.Fingerprint;
            return bake;
        }

        private Bake FromTiles(LevelDef def, ColliderReader colliders)
        {
            var (grid, walls) = (new TileGrid(Coordinates), colliders.Walls2D());
            foreach (var map in Find<Tilemap>())
            {
                // Tiles that are solid but on a layer that does not stop sight, such as Water, still stop walkers.
                var isSolid = map.TryGetComponent(out TilemapCollider2D collider) && collider.enabled && !collider.isTrigger;
                if (isSolid && ColliderReader.WhyItMoves(collider) != null) continue;
                var (bounds, kind) = (map.cellBounds, !isSolid ? TileKind.Floor : walls.Contains(collider) ? TileKind.Wall : TileKind.Gap);
                if (kind == TileKind.Floor) Report.AddFloor("Tilemaps", map.name);
                else Report.AddWall(kind == TileKind.Wall ? "Tilemaps" : "Tilemaps that guards walk round and see over", map.name);
                Vec3 Centre(int x, int y, int z) => map.GetCellCenterWorld(new Vector3Int(x, y, z)).ToHunch();
                Vec3 across = Centre(1, 0, 0) - Centre(0, 0, 0), up = Centre(0, 1, 0) - Centre(0, 0, 0);
                foreach (var cell in bounds.allPositionsWithin)
                {
                    if (!map.HasTile(cell)) continue;
                    var centre = Centre(cell.x, cell.y, cell.z);
                    var isOpen = map.GetColliderType(cell) == Tile.ColliderType.None || colliders.Solids.IsInDoor(centre);
                    grid.Add(centre, across, up, isOpen ? TileKind.Floor : kind);
                }
            }
            if (grid.IsEmpty) throw Refusal("there are no tiles or waypoints to make a floor from");
            var props = walls.FindAll(each => !each.TryGetComponent(out Tilemap _));
            foreach (var prop in props) Report.AddWall("cells whose centres are covered by", prop.name);
            var bake = grid.Begin(def, point => props.Exists(prop => prop.OverlapPoint(point.ToUnity())) && !colliders.Solids.IsInDoor(point));
            Report.Fingerprint = grid.Fingerprint;
            return bake;
        }
    }
}
