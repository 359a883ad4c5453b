#nullable enable
using System;
using UnityEditor;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Hunch.Editing
{
    /// <summary>Warns, as play begins, of each world whose level no longer matches the open scenes.</summary>
    internal static class Staleness
    {
        public const string Warning = "Its level is stale: the open scenes or its settings have changed since the bake. Press Bake.";

        public static bool IsStale(HunchWorld world)
        {
            // The world itself reports a library that is missing or out of date.
            try { return world.IsStale(); }
            catch (Exception problem) when (BehaviourEditor.IsOurs(problem)) { return false; }
        }

        [InitializeOnLoadMethod]
        private static void Listen() => EditorApplication.playModeStateChanged += change =>
        {
            if (change != PlayModeStateChange.ExitingEditMode) return;
            for (var i = 0; i < SceneManager.sceneCount; i++)
                if (SceneManager.GetSceneAt(i).isLoaded) Array.ForEach(SceneManager.GetSceneAt(i).GetRootGameObjects(), Check);
        };

        private static void Check(GameObject root)
        {
            if (!root.activeInHierarchy) return;
            foreach (var world in root.GetComponentsInChildren<HunchWorld>())
                if (IsStale(world)) Debug.LogWarning($"{world.name} (HunchWorld): {Warning}", world);
        }
    }
}
