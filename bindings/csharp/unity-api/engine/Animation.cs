namespace UnityEngine
{
    public class Animator : Behaviour
    {
        public extern bool isInitialized { get; }
        public extern RuntimeAnimatorController runtimeAnimatorController { get; }
        public extern AnimatorControllerParameter[] parameters { get; }
        public extern Vector3 deltaPosition { get; }
        public extern void SetFloat(int id, float value);
        public extern void SetFloat(int id, float value, float dampTime, float deltaTime);
        public extern void SetInteger(int id, int value);
    }

    public class AnimatorControllerParameter
    {
        public extern string name { get; }
        public extern int nameHash { get; }
        public extern AnimatorControllerParameterType type { get; }
    }

    public enum AnimatorControllerParameterType { Float, Int }
    public class RuntimeAnimatorController : Object { }
}
