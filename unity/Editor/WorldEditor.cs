#nullable enable
using System;
using System.IO;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;

namespace Hunch.Editing
{
    /// <summary>A world's inspector, with its buttons and the report of its last bake.</summary>
    [CustomEditor(typeof(HunchWorld))]
    internal sealed class WorldEditor : BehaviourEditor
    {
        private const uint NodesPerSlice = 100;

        /// <summary>The check reads the whole scene, so it is made only once each time that the inspector opens.</summary>
        [NonSerialized] private bool? isStale;

        public override void OnInspectorGUI()
        {
            var world = (HunchWorld)target;
            var isPressed = !EditorUtility.IsPersistent(world) && GUILayout.Button("Bake");
            if (!EditorUtility.IsPersistent(world) && GUILayout.Button("Save for Check")) CheckButton.Press(world);
            isStale ??= !EditorApplication.isPlayingOrWillChangePlaymode && !EditorUtility.IsPersistent(world) &&
                PrefabStageUtility.GetPrefabStage(world.gameObject) == null && Staleness.IsStale(world);
            if (isStale == true) EditorGUILayout.HelpBox(Staleness.Warning, MessageType.Warning);
            base.OnInspectorGUI();
            if (world.Report != "") EditorGUILayout.HelpBox(world.Report, MessageType.None);
            if (!isPressed) return;
            try
            {
                if (EditorApplication.isPlaying) world.BeginBake();
                else BakeToAsset(world);
            }
            catch (Exception problem) when (IsOurs(problem))
            {
                Debug.LogError($"Hunch cannot bake {world.name}: {problem.Message}", world);
            }
            finally { EditorUtility.ClearProgressBar(); }
            // The progress bar and the import have disturbed this pass of the layout.
            GUIUtility.ExitGUI();
        }

        private void BakeToAsset(HunchWorld world)
        {
            using var bake = world.ReadScene(out var report);
            for (var progress = 0f; progress < 1; progress = bake.Advance(NodesPerSlice))
                if (EditorUtility.DisplayCancelableProgressBar("Hunch", "Working out what each place can see", progress)) return;
            using var level = bake.Finish();
            report.AddLevel(level, world.Coordinates);
            var asset = AssetFor(world);
            asset.Store(level, report);
            EditorUtility.SetDirty(asset);
            AssetDatabase.SaveAssetIfDirty(asset);
            serializedObject.Update();
            serializedObject.FindProperty(nameof(HunchWorld.level)).objectReferenceValue = asset;
            serializedObject.ApplyModifiedProperties();
            isStale = false;
            Debug.Log($"Hunch baked {world.name}.\n{report}", world);
            foreach (var warning in report.Warnings) Debug.LogWarning($"Hunch baked {world.name}. {warning}", world);
        }

        /// <summary>An asset beside the scene. One that came with a copied scene belongs to the original, and is left alone.</summary>
        private static HunchLevel AssetFor(HunchWorld world)
        {
            var scene = world.gameObject.scene.path;
            var isSaved = !string.IsNullOrEmpty(scene) && scene.StartsWith("Assets/", StringComparison.Ordinal);
            var stem = (isSaved ? Path.ChangeExtension(scene, null) : "Assets/Untitled") + "-HunchLevel";
            if (isSaved && world.level != null && AssetDatabase.GetAssetPath(world.level).StartsWith(stem, StringComparison.Ordinal))
                return world.level;
            var asset = CreateInstance<HunchLevel>();
            AssetDatabase.CreateAsset(asset, AssetDatabase.GenerateUniqueAssetPath(stem + ".asset"));
            return asset;
        }
    }
}
