// The parts of Unity's API that Hunch calls, declared so that the package can be compiled without Unity.
// What differs between Unity 2022.3 and the newest Unity 6, or is obsolete in either, goes under the symbol that tells them apart.
using System;

namespace UnityEngine
{
    public struct Vector2
    {
        public float x, y;
        public extern Vector2(float x, float y);
        public static extern implicit operator Vector2(Vector3 v);
    }

    public struct Vector3
    {
        public float x, y, z;
        public extern Vector3(float x, float y, float z);
        public static extern float Distance(Vector3 a, Vector3 b);
        public static extern Vector3 operator +(Vector3 a, Vector3 b);
    }

    public struct Rect { public extern Rect(float x, float y, float width, float height); }
    public struct Ray { public extern Ray(Vector3 origin, Vector3 direction); }
    public struct Vector4 { public float x, y, z; }

    public struct Vector3Int
    {
        public extern Vector3Int(int x, int y, int z);
        public extern int x { get; }
        public extern int y { get; }
        public extern int z { get; }
    }

    public struct Quaternion
    {
        public static extern Quaternion identity { get; }
        public static extern Quaternion LookRotation(Vector3 forward, Vector3 up);
        public extern bool Equals(Quaternion other);
        public static extern Quaternion Euler(float x, float y, float z);
    }

    public struct Matrix4x4
    {
        public extern Vector4 GetColumn(int index);
    }

    public struct Bounds
    {
        public extern Bounds(Vector3 centre, Vector3 size);
        public extern Vector3 center { get; }
        public extern Vector3 size { get; }
        public extern Vector3 min { get; }
        public extern Vector3 extents { get; }
    }

    public struct BoundsInt
    {
        public extern PositionEnumerator allPositionsWithin { get; }

        public struct PositionEnumerator
        {
            public extern Vector3Int Current { get; }
            public extern PositionEnumerator GetEnumerator();
            public extern bool MoveNext();
        }
    }

    public struct Color
    {
        public extern Color(float r, float g, float b);
        public extern Color(float r, float g, float b, float a);
        public extern float maxColorComponent { get; }
    }

    public struct LayerMask
    {
        public extern int value { get; }
        public static extern string LayerToName(int layer);
        public static extern implicit operator LayerMask(int bits);
    }

    public struct Color32 { public byte r, g, b, a; public static extern implicit operator Color32(Color c); }

    public struct Mathf
    {
        public const float Rad2Deg = 57.29578f;
        public static extern float Max(float a, float b);
        public static extern float Clamp01(float value);
    }

    public enum HideFlags { HideAndDontSave }
    public enum Space { World }
    public enum PrimitiveType { Capsule, Cube }
    public enum FindObjectsInactive { Include }
    public enum FindObjectsSortMode { None }
    public enum RuntimeInitializeLoadType { SubsystemRegistration }

    public class Object
    {
        public extern string name { get; set; }
        public extern HideFlags hideFlags { get; set; }
        public static extern void Destroy(Object doomed);
#if UNITY_6000_4_OR_NEWER
        public static extern T[] FindObjectsByType<T>(FindObjectsInactive inactive) where T : Object;
#else
        public static extern T[] FindObjectsByType<T>(FindObjectsInactive inactive, FindObjectsSortMode order) where T : Object;
#endif
        public static extern bool operator ==(Object a, Object b);
        public static extern bool operator !=(Object a, Object b);
    }

    public class ScriptableObject : Object { public static extern T CreateInstance<T>() where T : ScriptableObject; }
    public class TextAsset : Object { public extern string text { get; } }

    public sealed class GameObject : Object
    {
        public extern GameObject(string name);
        public extern Transform transform { get; }
        public extern int layer { get; set; }
        public extern bool activeSelf { get; }
        public extern bool activeInHierarchy { get; }
        public extern SceneManagement.Scene scene { get; }
        public static extern GameObject Find(string name);
        public static extern GameObject CreatePrimitive(PrimitiveType type);
        public extern void SetActive(bool isActive);
        public extern T AddComponent<T>() where T : Component;
        public extern T GetComponent<T>();
        public extern bool TryGetComponent<T>(out T found);
        public extern T[] GetComponentsInChildren<T>();
        public extern T[] GetComponentsInChildren<T>(bool includeInactive);
    }

    public class Component : Object
    {
        public extern Transform transform { get; }
        public extern GameObject gameObject { get; }
        public extern T GetComponent<T>();
        public extern bool TryGetComponent<T>(out T found);
        public extern T GetComponentInParent<T>();
        public extern T GetComponentInParent<T>(bool includeInactive);
        public extern T GetComponentInChildren<T>(bool includeInactive);
    }

    public class Behaviour : Component { public extern bool enabled { get; set; } public extern bool isActiveAndEnabled { get; } }
    public class MonoBehaviour : Behaviour { }

    public class Transform : Component
    {
        public extern Vector3 position { get; set; }
        public extern Quaternion rotation { get; }
        public extern Quaternion localRotation { get; set; }
        public extern Vector3 right { get; }
        public extern Vector3 forward { get; }
        public extern Vector3 lossyScale { get; }
        public extern Vector3 localPosition { get; set; }
        public extern Vector3 localScale { get; set; }
        public extern Matrix4x4 localToWorldMatrix { get; }
        public extern Transform parent { get; }
        public extern int childCount { get; }
        public extern Transform GetChild(int index);
        public extern int GetSiblingIndex();
        public extern bool IsChildOf(Transform ancestor);
        public extern void SetParent(Transform parent, bool staysPut);
        public extern void SetPositionAndRotation(Vector3 position, Quaternion rotation);
        public extern void Rotate(Vector3 axis, float degrees, Space space);
    }

    public sealed class Gizmos
    {
        public static extern Color color { get; set; }
        public static extern void DrawLine(Vector3 from, Vector3 to);
        public static extern void DrawLineList(ReadOnlySpan<Vector3> ends);
    }

    public class Application { public static extern bool isPlaying { get; } }
    public class Input { public static extern bool GetKey(string name); }
    public class GUIUtility { public static extern void ExitGUI(); }
    public sealed class GUILayoutOption { }

    public class GUILayout
    {
        public static extern bool Button(string text, params GUILayoutOption[] options);
        public static extern void Label(string text, params GUILayoutOption[] options);
    }

    public class Time
    {
        public static extern float time { get; }
        public static extern float deltaTime { get; }
        public static extern int frameCount { get; }
        public static extern float realtimeSinceStartup { get; }
    }

    public class Debug
    {
        public static extern void Log(object message, Object context);
        public static extern void LogWarning(object message, Object context);
        public static extern void LogError(object message, Object context);
        public static extern void LogException(Exception thrown, Object context);
    }

    public class GUIContent { }
    public abstract class PropertyAttribute : Attribute { }
    public class TooltipAttribute : PropertyAttribute { public extern TooltipAttribute(string text); }
    public sealed class RangeAttribute : PropertyAttribute { public extern RangeAttribute(float least, float most); }
    public sealed class MinAttribute : PropertyAttribute { public extern MinAttribute(float least); }
    public sealed class SerializeField : Attribute { }
    public sealed class HideInInspector : Attribute { }
    public sealed class SerializeReference : Attribute { }
    public sealed class DisallowMultipleComponent : Attribute { }
    public sealed class AddComponentMenu : Attribute { public extern AddComponentMenu(string path); }
    public sealed class RequireComponent : Attribute { public extern RequireComponent(Type only); public extern RequireComponent(Type first, Type second); }
    public sealed class CreateAssetMenuAttribute : Attribute { public extern string menuName { get; set; } }
    public class DefaultExecutionOrder : Attribute { public extern DefaultExecutionOrder(int order); }
    public class RuntimeInitializeOnLoadMethodAttribute : Attribute { public extern RuntimeInitializeOnLoadMethodAttribute(RuntimeInitializeLoadType when); }
}

namespace UnityEngine.SceneManagement
{
    public struct Scene
    {
        public extern string path { get; }
        public extern bool isLoaded { get; }
        public extern bool IsValid();
        public extern GameObject[] GetRootGameObjects();
        public static extern bool operator ==(Scene a, Scene b);
        public static extern bool operator !=(Scene a, Scene b);
    }

    public class SceneManager { public static extern int sceneCount { get; } public static extern Scene GetSceneAt(int index); }
}

namespace UnityEngine.Events
{
    public delegate void UnityAction();
    public delegate void UnityAction<T0>(T0 a);
    public class UnityEvent { public extern void Invoke(); public extern void AddListener(UnityAction listener); }
    public class UnityEvent<T0> { public extern void Invoke(T0 a); public extern void AddListener(UnityAction<T0> listener); }
    public class UnityEvent<T0, T1> { public extern void Invoke(T0 a, T1 b); }
    public class UnityEvent<T0, T1, T2> { public extern void Invoke(T0 a, T1 b, T2 c); }
    public class UnityEvent<T0, T1, T2, T3> { public extern void Invoke(T0 a, T1 b, T2 c, T3 d); }
}

namespace Unity.Jobs
{
    public struct JobHandle { public extern void Complete(); }
}

namespace Unity.Collections
{
    public enum Allocator { TempJob }
    public enum NativeArrayOptions { ClearMemory }

    public struct NativeArray<T> : IDisposable where T : struct
    {
        public extern NativeArray(int length, Allocator allocator, NativeArrayOptions options = NativeArrayOptions.ClearMemory);
        public extern T this[int index] { get; set; }
        public extern void Dispose();
    }
}
