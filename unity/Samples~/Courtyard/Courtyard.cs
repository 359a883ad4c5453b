#nullable enable
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.AI;
using UnityEngine.Rendering;

namespace Hunch.Samples
{
    /// <summary>Put this on any object in a new scene, and press Play. It builds a level, three guards and a thief.</summary>
    public sealed class Courtyard : MonoBehaviour
    {
        private const float Cell = 1.5f;

        // # is a wall, G a guard, T the thief, D a door, L a locker and s shadow.
        internal static readonly string[] Map =
        {
            "#####################",
            "#L....#.......#....L#",
            "#.....D...G...D.....#",
            "#.....#.......#..G..#",
            "###.###..###..###.###",
            "#........###........#",
            "#.##..........##.##.#",
            "#.##...G......##.##.#",
            "#.....###.###.......#",
            "###.###sss..#..###..#",
            "#T....#sssL.D.......#",
            "#####################",
        };

        private readonly List<NavMeshBuildSource> solids = new List<NavMeshBuildSource>();
        private NavMeshDataInstance navMesh;
        private GameObject? root;

        private void Start()
        {
            // The level has a root of its own, because this object may be the camera, which is about to move.
            root = new GameObject("Courtyard");
            var size = new Vector3(Map[0].Length * Cell, 1, Map.Length * Cell);
            AddSolid(new Vector3(0, -0.5f, 0), size, new Color(0.35f, 0.35f, 0.38f));
            foreach (var place in Places('#')) AddSolid(place + new Vector3(0, 1.25f, 0), new Vector3(Cell, 2.5f, Cell), new Color(0.7f, 0.7f, 0.7f), false);
            var settings = NavMesh.GetSettingsByIndex(0);
            settings.agentRadius = 0.35f;
            var bounds = new Bounds(default, size + new Vector3(0, 8, 0));
            navMesh = NavMesh.AddNavMeshData(NavMeshBuilder.BuildNavMeshData(settings, solids, bounds, default, Quaternion.identity));

            // With no level of its own, the world bakes one from the NavMesh and the colliders.
            Add("Hunch World", default).AddComponent<HunchWorld>().gameObject.AddComponent<HunchOverlay>().shows = LineKind.Belief | LineKind.Sound;
            Places('D').ForEach(AddDoor);
            Places('G').ForEach(AddGuard);
            foreach (var place in Places('L'))
                AddModel(Add("Locker", place).AddComponent<HunchHidingSpot>(), PrimitiveType.Cube, new Vector3(1, 0.1f, 1), new Color(0.2f, 0.4f, 0.9f));
            foreach (var place in Places('s'))
            {
                var shadow = Add("Shadow", place).AddComponent<HunchLight>();
                (shadow.size, shadow.brightness) = (new Vector3(Cell, 6, Cell), 0.15f);
                AddModel(shadow, PrimitiveType.Cube, new Vector3(Cell, 0.02f, Cell), new Color(0.1f, 0.1f, 0.12f));
            }
            AddPerson("Thief", Places('T')[0], new Color(0.3f, 0.9f, 0.4f)).AddComponent<Thief>();

            var view = Camera.main != null ? Camera.main : Add("Camera", default).AddComponent<Camera>();
            view.transform.SetPositionAndRotation(new Vector3(0, 22, -8), Quaternion.Euler(72, 0, 0));
        }

        private void OnDestroy()
        {
            NavMesh.RemoveNavMeshData(navMesh);
            if (root != null) Destroy(root);
        }

        private static List<Vector3> Places(char symbol)
        {
            var places = new List<Vector3>();
            for (var row = 0; row < Map.Length; row++)
                for (var column = 0; column < Map[row].Length; column++)
                    if (Map[row][column] == symbol)
                        places.Add(new Vector3((column + 0.5f - Map[row].Length / 2f) * Cell, 0, (Map.Length / 2f - row - 0.5f) * Cell));
            return places;
        }

        private GameObject Add(string title, Vector3 place)
        {
            var added = new GameObject($"{title} {root!.transform.childCount}");
            added.transform.position = place;
            added.transform.SetParent(root.transform, true);
            return added;
        }

        private static GameObject AddModel(Component owner, PrimitiveType shape, Vector3 scale, Color colour, float height = 0)
        {
            var model = GameObject.CreatePrimitive(shape);
            model.transform.SetParent(owner.transform, false);
            (model.transform.localPosition, model.transform.localScale) = (new Vector3(0, height, 0), scale);
            var renderer = model.GetComponent<Renderer>();
            // In a build that has a render pipeline, a primitive has no material. Every build has this unlit shader.
            if (GraphicsSettings.currentRenderPipeline != null) renderer.material = new Material(Shader.Find("Hidden/Internal-Colored")) { renderQueue = 2000 };
            renderer.material.color = colour;
            return model;
        }

        private void AddSolid(Vector3 centre, Vector3 size, Color colour, bool isWalkable = true)
        {
            const int Walkable = 0, NotWalkable = 1;
            var solid = Add("Solid", centre).transform;
            AddModel(solid, PrimitiveType.Cube, size, colour);
            solids.Add(new NavMeshBuildSource
            {
                shape = NavMeshBuildSourceShape.Box,
                size = size,
                transform = solid.localToWorldMatrix,
                area = isWalkable ? Walkable : NotWalkable,
            });
        }

        private void AddDoor(Vector3 place)
        {
            var door = Add("Door", place + new Vector3(0, 1.2f, 0)).AddComponent<HunchDoor>();
            door.size = new Vector3(0.2f, 2.4f, Cell);
            var leaf = AddModel(door, PrimitiveType.Cube, door.size, new Color(0.6f, 0.35f, 0.15f));
            door.stateChanged.AddListener(state => leaf.SetActive(state != DoorState.Open));
        }

        private GameObject AddPerson(string title, Vector3 place, Color colour)
        {
            var person = Add(title, place);
            var agent = person.AddComponent<NavMeshAgent>();
            (agent.radius, agent.acceleration) = (0.3f, 30);
            AddModel(agent, PrimitiveType.Capsule, new Vector3(0.6f, 0.9f, 0.6f), colour, 0.9f);
            return person;
        }

        private void AddGuard(Vector3 place)
        {
            var guard = AddPerson("Guard", place, new Color(1, 0.75f, 0.2f)).AddComponent<HunchGuard>();
            guard.gameObject.AddComponent<HunchAgentDriver>();
            guard.gameObject.AddComponent<HunchSightCone>();
            guard.gameObject.AddComponent<HunchAwarenessMeter>();
            guard.head = AddModel(guard, PrimitiveType.Cube, new Vector3(0.25f, 0.15f, 0.5f), new Color(0.2f, 0.2f, 0.2f), 1.85f).transform;
            guard.events.spotted.AddListener(_ => Debug.Log("There you are!", guard));
            guard.events.gaveUp.AddListener(() => Debug.Log("Must have been the wind.", guard));
        }
    }
}
