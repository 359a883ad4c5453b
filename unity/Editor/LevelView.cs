#nullable enable
using System;
using System.Runtime.InteropServices;
using Hunch.Staging;
using UnityEditor;
using UnityEngine;

namespace Hunch.Editing
{
    /// <summary>Marks the nodes of the selected world's baked level, in the scene view.</summary>
    internal static class LevelView
    {
        /// <summary>Loading a level is too slow for every repaint, so the marks are kept with what they were made from.</summary>
        private static (HunchLevel Level, ulong Fingerprint, Matrix4x4 Pose, bool Is2D, float Scale)? source;
        private static Vec3[] marks = Array.Empty<Vec3>();

        [DrawGizmo(GizmoType.Active)]
        private static void Draw(HunchWorld world, GizmoType _)
        {
            if (world.level == null || world.level.IsEmpty) return;
            var wanted = (world.level, world.level.Fingerprint, world.transform.localToWorldMatrix, world.is2D, world.unitsPerMetre);
            if (!wanted.Equals(source)) (source, marks) = (wanted, Marks(world, world.level));
            Gizmos.color = new Color(0.4f, 0.9f, 0.9f);
            Gizmos.DrawLineList(MemoryMarshal.Cast<Vec3, Vector3>(marks));
        }

        private static Vec3[] Marks(HunchWorld world, HunchLevel asset)
        {
            try
            {
                using var level = asset.Load();
                return NodeMarks.Of(level, world.Coordinates);
            }
            catch (Exception problem) when (BehaviourEditor.IsOurs(problem))
            {
                Debug.LogError($"Hunch cannot show the level of {world.name}: {problem.Message}", world);
                return Array.Empty<Vec3>();
            }
        }
    }
}
