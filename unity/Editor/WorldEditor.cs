#nullable enable
using System;
using System.IO;
using UnityEditor;
using UnityEngine;

namespace Hunch.Editing
{
    /// <summary>A world's inspector, with its Bake button.</summary>
    [CustomEditor(typeof(HunchWorld))]
    internal sealed class WorldEditor : BehaviourEditor
    {
        private const uint NodesPerSlice = 100;
        private const int MostNotes = 10;

        public override void OnInspectorGUI()
        {
            var world = (HunchWorld)target;
            var isPressed = !EditorUtility.IsPersistent(world) && GUILayout.Button("Bake");
            base.OnInspectorGUI();
            if (!isPressed) return;
            try
            {
                if (EditorApplication.isPlaying) world.BeginBake();
                else BakeToAsset(world);
            }
            catch (Exception problem) when (problem is HunchException || problem is DllNotFoundException)
            {
                Debug.LogError($"Hunch cannot bake {world.name}: {problem.Message}", world);
            }
            finally { EditorUtility.ClearProgressBar(); }
            // The progress bar and the import have disturbed this pass of the layout.
            GUIUtility.ExitGUI();
        }

        private void BakeToAsset(HunchWorld world)
        {
            using var bake = world.ReadScene();
            for (var progress = 0f; progress < 1; progress = bake.Advance(NodesPerSlice))
                if (EditorUtility.DisplayCancelableProgressBar("Hunch", "Working out what each place can see", progress)) return;
            using var level = bake.Finish();
            var asset = AssetFor(world);
            asset.Store(level);
            EditorUtility.SetDirty(asset);
            AssetDatabase.SaveAssetIfDirty(asset);
            serializedObject.Update();
            serializedObject.FindProperty(nameof(HunchWorld.level)).objectReferenceValue = asset;
            serializedObject.ApplyModifiedProperties();
            Report(world, level);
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

        private static void Report(HunchWorld world, Level level)
        {
            Debug.Log($"Hunch baked {level.Positions().Length} nodes.", world);
            // The first island is the main one.
            var (islands, shown) = (0, 0);
            foreach (var note in level.Notes())
            {
                var problem = note.Kind switch
                {
                    NoteKind.Island when islands++ > 0 => $"{note.Count} nodes are cut off from the rest",
                    NoteKind.DroppedLink => "a link has no NavMesh near its end, and was left out",
                    NoteKind.CutLink => "a link runs through a wall, and was left out",
                    NoteKind.MaybeCentimetres => "the NavMesh has nothing as small as a person, so check its scale",
                    _ => null,
                };
                if (problem != null && shown++ < MostNotes) Debug.LogWarning($"Hunch: at {world.Coordinates.Outward(note.Position)}, {problem}.", world);
            }
            if (shown > MostNotes) Debug.LogWarning($"Hunch: there are {shown - MostNotes} more such places.", world);
        }
    }
}
