#nullable enable
using UnityEditor;
using UnityEditor.IMGUI.Controls;

namespace Hunch.Editing
{
    /// <summary>Gives a fixture's box a handle on each face, in the scene view.</summary>
    [CustomEditor(typeof(HunchBox), true), CanEditMultipleObjects]
    internal sealed class BoxEditor : BehaviourEditor
    {
        private readonly BoxBoundsHandle handle = new BoxBoundsHandle();

        private void OnSceneGUI()
        {
            var box = (HunchBox)target;
            using var space = new Handles.DrawingScope(box.transform.localToWorldMatrix);
            (handle.center, handle.size) = (box.centre, box.size);
            EditorGUI.BeginChangeCheck();
            handle.DrawHandle();
            if (!EditorGUI.EndChangeCheck()) return;
            Undo.RecordObject(box, "Resize Box");
            (box.centre, box.size) = (handle.center, handle.size);
            PrefabUtility.RecordPrefabInstancePropertyModifications(box);
        }
    }
}
