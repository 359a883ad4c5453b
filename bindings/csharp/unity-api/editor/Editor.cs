using System;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public class Editor : ScriptableObject
    {
        public extern Object target { get; }
        public extern Object[] targets { get; }
        public extern SerializedObject serializedObject { get; }
        public extern bool DrawDefaultInspector();
        public virtual extern void OnInspectorGUI();
        public virtual extern bool RequiresConstantRepaint();
    }

    public class SerializedObject
    {
        public extern void Update();
        public extern bool ApplyModifiedProperties();
        public extern SerializedProperty FindProperty(string path);
    }

    public sealed class EditorGUI
    {
        public static extern void BeginChangeCheck();
        public static extern bool EndChangeCheck();
        public static extern GUIContent BeginProperty(Rect position, GUIContent label, SerializedProperty property);
        public static extern void EndProperty();
        public static extern int MaskField(Rect position, GUIContent label, int mask, string[] options);
    }

    public class EditorUtility
    {
        public static extern bool IsPersistent(Object thing);
        public static extern void SetDirty(Object thing);
        public static extern bool DisplayCancelableProgressBar(string title, string text, float progress);
        public static extern void ClearProgressBar();
    }

    public sealed class AssetDatabase
    {
        public static extern void CreateAsset(Object asset, string path);
        public static extern void SaveAssetIfDirty(Object asset);
        public static extern string GetAssetPath(Object asset);
        public static extern string GenerateUniqueAssetPath(string path);
    }

    public class Undo
    {
        public static extern void RecordObject(Object thing, string title);
        public static extern void RecordObjects(Object[] things, string title);
        public static extern void RegisterCreatedObjectUndo(Object thing, string title);
    }

    public sealed class EditorApplication
    {
        public static extern bool isPlaying { get; }
        public static extern bool isPlayingOrWillChangePlaymode { get; }
        public static extern event Action<PlayModeStateChange> playModeStateChanged;
        public delegate void CallbackFunction();
        public static CallbackFunction update;
        public static extern void EnterPlaymode();
        public static extern void ExitPlaymode();
    }

    public class SessionState
    {
        public static extern string GetString(string key, string fallback);
        public static extern void SetString(string key, string value);
        public static extern void EraseString(string key);
    }

    public sealed class PluginImporter
    {
        public extern bool isNativePlugin { get; }
        public extern string assetPath { get; }
        public static extern PluginImporter[] GetImporters(BuildTarget platform);
    }

    public sealed class Handles { public struct DrawingScope : IDisposable { public extern DrawingScope(Matrix4x4 space); public extern void Dispose(); } }
    public abstract class PropertyDrawer { public virtual extern void OnGUI(Rect position, SerializedProperty property, GUIContent label); }
    public sealed class CustomPropertyDrawer : Attribute { public extern CustomPropertyDrawer(Type type); }
    public enum GizmoType { Active }
    public sealed class DrawGizmo : Attribute { public extern DrawGizmo(GizmoType when); }
    public enum BuildTarget { Android, WebGL }
    public enum AndroidArchitecture : uint { ARM64 }
    public sealed class PlayerSettings
    {
        public class Android { public static extern AndroidArchitecture targetArchitectures { get; } }
        public class WebGL { public static extern bool wasm2023 { get; } }
    }
    public static class ObjectFactory { public static extern void PlaceGameObject(GameObject thing, GameObject parent = null); }
    public enum MessageType { None, Warning }
    public class SerializedProperty { public extern Object objectReferenceValue { get; set; } public extern long longValue { get; set; } }
    public enum PlayModeStateChange { ExitingEditMode }
    public class InitializeOnLoadMethodAttribute : Attribute { }
    public sealed class EditorGUILayout { public static extern void HelpBox(string text, MessageType type); }
    public sealed class PrefabUtility { public static extern void RecordPrefabInstancePropertyModifications(Object thing); }
    public sealed class Selection { public static extern GameObject activeGameObject { get; set; } }
    public sealed class MenuCommand { public Object context; }
    public sealed class MenuItem : Attribute { public extern MenuItem(string path, bool validates, int priority); }
    public sealed class CanEditMultipleObjects : Attribute { }
    public class CustomEditor : Attribute { public extern CustomEditor(Type type); public extern CustomEditor(Type type, bool andSubclasses); }
}

namespace UnityEditor.IMGUI.Controls
{
    public abstract class PrimitiveBoundsHandle { public extern Vector3 center { get; set; } public extern void DrawHandle(); }
    public class BoxBoundsHandle : PrimitiveBoundsHandle { public extern Vector3 size { get; set; } }
}

namespace UnityEditor.SceneManagement
{
    public sealed class PrefabStage : ScriptableObject { }
    public static class PrefabStageUtility { public static extern PrefabStage GetPrefabStage(GameObject thing); }
}

namespace UnityEditor.Build
{
    public interface IOrderedCallback { int callbackOrder { get; } }
    public interface IPreprocessBuildWithReport : IOrderedCallback { void OnPreprocessBuild(Reporting.BuildReport report); }
    public class BuildFailedException : Exception { public extern BuildFailedException(string message); }
}

namespace UnityEditor.Build.Reporting
{
    public struct BuildSummary { public extern BuildTarget platform { get; } }
    public sealed class BuildReport : Object { public extern BuildSummary summary { get; } }
}
