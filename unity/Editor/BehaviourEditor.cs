#nullable enable
using System;
using UnityEditor;

namespace Hunch.Editing
{
    /// <summary>The inspector of any of Hunch's components: what it lacks, and in play what it thinks.</summary>
    [CustomEditor(typeof(HunchBehaviour), true), CanEditMultipleObjects]
    internal class BehaviourEditor : Editor
    {
        /// <summary>Whether Hunch refused something, or its native library is missing or out of date.</summary>
        internal static bool IsOurs(Exception problem) => problem is HunchException or DllNotFoundException or EntryPointNotFoundException;

        public override bool RequiresConstantRepaint() => EditorApplication.isPlaying && target is HunchWatcher;

        public override void OnInspectorGUI()
        {
            foreach (var warning in ((HunchBehaviour)target).Warnings()) EditorGUILayout.HelpBox(warning, MessageType.Warning);
            if (EditorApplication.isPlaying && target is HunchWatcher guard)
                EditorGUILayout.HelpBox($"{guard.Activity}, {guard.Awareness}, meter {guard.Meter:0.00}", MessageType.None);
            DrawDefaultInspector();
        }
    }
}
