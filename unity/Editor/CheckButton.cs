#nullable enable
using System;
using System.IO;
using Hunch.Staging;
using UnityEditor;
using UnityEngine;

namespace Hunch.Editing
{
    /// <summary>What a world's Save for Check button does. Guards exist only in play, so it plays the scene for a moment if it must.</summary>
    internal static class CheckButton
    {
        /// <summary>Entering play reloads every script, so the place of the world that asked is kept in the editor's session.</summary>
        private const string PendingKey = "Hunch.SaveForCheck";

        /// <summary>The frames for which the scene plays first, so that its scripts have added their guards and the player.</summary>
        private const int SettlingFrames = 30;

        public static void Press(HunchWorld world)
        {
            if (EditorApplication.isPlaying)
            {
                Save(world);
                return;
            }
            SessionState.SetString(PendingKey, "/" + ((IHost)world).SaveName);
            EditorApplication.EnterPlaymode();
        }

        private static void Save(HunchWorld world)
        {
            var scene = Path.GetFileNameWithoutExtension(world.gameObject.scene.path);
            try
            {
                // Logs is beside Assets, so Unity imports nothing from it, and version control usually ignores it.
                var command = world.SaveForCheck(Path.Combine("Logs", "Hunch", string.IsNullOrEmpty(scene) ? "Untitled" : scene));
                Debug.Log($"Hunch wrote the files for a check. Run:\n{command}", world);
            }
            catch (Exception problem) when (problem is HunchException || problem is InvalidOperationException ||
                problem is IOException || problem is UnauthorizedAccessException)
            {
                Debug.LogError($"Hunch cannot write the files for a check of {world.name}: {problem.Message}", world);
            }
        }

        [InitializeOnLoadMethod]
        private static void Listen() => EditorApplication.update += SaveIfPending;

        private static void SaveIfPending()
        {
            var place = SessionState.GetString(PendingKey, "");
            var isSettled = EditorApplication.isPlaying && Time.frameCount > SettlingFrames;
            if (place == "" || (EditorApplication.isPlayingOrWillChangePlaymode && !isSettled)) return;
            // If play has stopped, or never began because a script does not compile, the request is dropped.
            SessionState.EraseString(PendingKey);
            if (!isSettled) return;
            EditorApplication.ExitPlaymode();
            var holder = GameObject.Find(place);
            if (holder != null && holder.TryGetComponent<HunchWorld>(out var world)) Save(world);
            else Debug.LogError($"Hunch cannot write the files for a check, because the playing scene has no world at {place}.", null);
        }
    }
}
