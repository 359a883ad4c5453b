#nullable enable
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Hunch
{
    /// <summary>Searches the open scenes. Unity's own ways to do so differ from release to release.</summary>
    internal static class Scenes
    {
        /// <summary>Unity does not announce a new light or obstacle, so those are sought this often, in seconds.</summary>
        public const float SearchInterval = 0.5f;

        /// <summary>Every component of a type, in no order. Inactive ones are included, so that one can count from the frame in which it is switched on.</summary>
        public static T[] FindAll<T>() where T : Component =>
    #if UNITY_6000_4_OR_NEWER
            Object.FindObjectsByType<T>(FindObjectsInactive.Include);
    #else
            Object.FindObjectsByType<T>(FindObjectsInactive.Include, FindObjectsSortMode.None);
    #endif

        /// <summary>The components of a type that are on active objects, in the order of the hierarchy.</summary>
        public static List<T> Find<T>() where T : Component
        {
            var found = new List<T>();
            for (var i = 0; i < SceneManager.sceneCount; i++)
            {
                var scene = SceneManager.GetSceneAt(i);
                if (!scene.isLoaded && !Application.isPlaying) continue;
                foreach (var root in scene.GetRootGameObjects())
                    if (root.activeInHierarchy) found.AddRange(root.GetComponentsInChildren<T>());
            }
            return found;
        }
    }

    /// <summary>The worlds of the open scenes outside play. Every gizmo asks for them on every repaint, so they are sought once a second.</summary>
    internal static class EditedWorlds
    {
        private static List<HunchWorld> worlds = new List<HunchWorld>();
        private static float? searchedAt;

        public static List<HunchWorld> All()
        {
            var now = Time.realtimeSinceStartup;
            if (!(now >= searchedAt && now < searchedAt + 1)) (worlds, searchedAt) = (Scenes.Find<HunchWorld>(), now);
            worlds.RemoveAll(world => world == null);
            return worlds;
        }
    }
}
