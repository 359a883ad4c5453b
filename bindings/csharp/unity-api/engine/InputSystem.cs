#if HUNCH_INPUT_SYSTEM
namespace UnityEngine.InputSystem.Controls
{
    public class ButtonControl { public extern bool isPressed { get; } }
    public class KeyControl : ButtonControl { }
}

namespace UnityEngine.InputSystem
{
    using Controls;

    public class Keyboard
    {
        public static extern Keyboard current { get; }
        public extern KeyControl wKey { get; }
        public extern KeyControl aKey { get; }
        public extern KeyControl sKey { get; }
        public extern KeyControl dKey { get; }
        public extern KeyControl leftShiftKey { get; }
        public extern KeyControl spaceKey { get; }
    }
}
#endif
