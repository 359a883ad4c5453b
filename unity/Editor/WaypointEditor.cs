#nullable enable
using UnityEditor;
using UnityEngine;

namespace Hunch.Editing
{
    /// <summary>Adds, links and unlinks waypoints. Unity's own tools move and delete them.</summary>
    [CustomEditor(typeof(HunchWaypoint)), CanEditMultipleObjects]
    internal sealed class WaypointEditor : BehaviourEditor
    {
        public override void OnInspectorGUI()
        {
            base.OnInspectorGUI();
            var first = (HunchWaypoint)targets[0];
            if (targets.Length == 1 && !EditorUtility.IsPersistent(first) && GUILayout.Button("Add Linked Waypoint")) Extend(first);
            if (targets.Length != 2) return;
            var second = (HunchWaypoint)targets[1];
            var isLinked = first.links.Exists(link => link.to == second) || second.links.Exists(link => link.to == first);
            if (!GUILayout.Button(isLinked ? "Unlink" : "Link")) return;
            Undo.RecordObjects(targets, isLinked ? "Unlink Waypoints" : "Link Waypoints");
            first.links.RemoveAll(link => link.to == second);
            second.links.RemoveAll(link => link.to == first);
            if (!isLinked) first.links.Add(new WaypointLink { to = second });
            foreach (var each in targets) PrefabUtility.RecordPrefabInstancePropertyModifications(each);
        }

        private static void Extend(HunchWaypoint from)
        {
            var added = new GameObject("Waypoint");
            added.transform.SetParent(from.transform.parent, false);
            added.transform.position = from.transform.position + new Vector3(2, 0, 0);
            added.AddComponent<HunchWaypoint>().links.Add(new WaypointLink { to = from });
            Undo.RegisterCreatedObjectUndo(added, "Add Waypoint");
            Selection.activeGameObject = added;
        }
    }
}
