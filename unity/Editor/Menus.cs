#nullable enable
using UnityEditor;
using UnityEngine;
using UnityEngine.AI;

namespace Hunch.Editing
{
    /// <summary>Ready-made objects, under GameObject > Hunch.</summary>
    internal static class Menus
    {
        [MenuItem("GameObject/Hunch/World", false, 10)]
        private static void AddWorld(MenuCommand command)
        {
            var world = new GameObject("Hunch World");
            world.AddComponent<HunchWorld>();
            world.AddComponent<HunchOverlay>();
            Place(world, command);
        }

        [MenuItem("GameObject/Hunch/Guard", false, 10)]
        private static void AddGuard(MenuCommand command)
        {
            // One object, because a NavMeshSurface leaves out an agent's own mesh but would bake in a child's.
            const float HalfHeight = 0.9f;
            var guard = GameObject.CreatePrimitive(PrimitiveType.Capsule);
            (guard.name, guard.transform.localScale) = ("Guard", new Vector3(0.6f, HalfHeight, 0.6f));
            var agent = guard.AddComponent<NavMeshAgent>();
            (agent.radius, agent.baseOffset) = (0.5f, 1);
            guard.AddComponent<HunchGuard>().feetOffset = HalfHeight;
            guard.AddComponent<HunchAgentDriver>();
            Place(guard, command);
            guard.transform.position += new Vector3(0, HalfHeight, 0);
        }

        private static void Place(GameObject added, MenuCommand command)
        {
            GameObjectUtility.SetParentAndAlign(added, command.context as GameObject);
            GameObjectUtility.EnsureUniqueNameForSibling(added);
            Undo.RegisterCreatedObjectUndo(added, "Add " + added.name);
            Selection.activeGameObject = added;
        }
    }
}
