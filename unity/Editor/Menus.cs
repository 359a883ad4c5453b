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
            world.AddComponent<HunchWorld>().usesSceneLights = true;
            world.AddComponent<HunchOverlay>();
            Place(world, command);
        }

        [MenuItem("GameObject/Hunch/Guard", false, 10)]
        private static void AddGuard(MenuCommand command)
        {
            // One object, because a NavMeshSurface leaves out an agent's own mesh but would bake in a child's.
            const float HalfHeight = 0.9f;
            var guard = GameObject.CreatePrimitive(PrimitiveType.Capsule);
            guard.name = "Guard";
            var agent = guard.AddComponent<NavMeshAgent>();
            (agent.radius, agent.baseOffset) = (0.5f, 1);
            guard.AddComponent<HunchGuard>().feetOffset = HalfHeight;
            guard.AddComponent<HunchAgentDriver>();
            guard.AddComponent<HunchSightCone>();
            guard.AddComponent<HunchAwarenessMeter>();
            Place(guard, command);
            // Placing it resets its scale, and a parent's scale must not stretch it.
            var (wanted, inherited) = (new Vector3(0.6f, HalfHeight, 0.6f), guard.transform.lossyScale);
            Undo.RecordObjects(new Object[] { guard.transform }, "Create Guard");
            guard.transform.localScale = new Vector3(wanted.x / inherited.x, wanted.y / inherited.y, wanted.z / inherited.z);
            guard.transform.position += new Vector3(0, HalfHeight, 0);
        }

        private static void Place(GameObject added, MenuCommand command)
        {
            Undo.RegisterCreatedObjectUndo(added, "Create " + added.name);
            ObjectFactory.PlaceGameObject(added, command.context as GameObject);
        }
    }
}
