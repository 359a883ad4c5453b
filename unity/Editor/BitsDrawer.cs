#nullable enable
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Hunch.Editing
{
    /// <summary>Draws a set of keys or disguises as Unity draws a layer mask.</summary>
    [CustomPropertyDrawer(typeof(BitsAttribute))]
    internal sealed class BitsDrawer : PropertyDrawer
    {
        private const int Count = 16, All = (1 << Count) - 1;

        private static readonly string[] Names = Enumerable.Range(1, Count).Select(bit => $"Bit {bit}").ToArray();

        public override void OnGUI(Rect position, SerializedProperty property, GUIContent label)
        {
            label = EditorGUI.BeginProperty(position, label, property);
            EditorGUI.BeginChangeCheck();
            // The menu has -1 for Everything, which the library would refuse.
            var bits = EditorGUI.MaskField(position, label, property.longValue == All ? -1 : (int)property.longValue, Names);
            if (EditorGUI.EndChangeCheck()) property.longValue = bits & All;
            EditorGUI.EndProperty();
        }
    }
}
