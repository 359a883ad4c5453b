#nullable enable
using UnityEngine;
using UnityEngine.AI;

namespace Hunch.Samples
{
    /// <summary>The player of the courtyard.</summary>
    [RequireComponent(typeof(HunchTarget), typeof(NavMeshAgent))]
    public sealed class Thief : MonoBehaviour
    {
        private enum Key { W, A, S, D, Shift, Space }

        private HunchTarget target = null!;
        private NavMeshAgent agent = null!;
        private HunchDoor[] doors = null!;
        private HunchHidingSpot[] lockers = null!;
        private Vector3 home;
        private float nextThrow;

        private void Start()
        {
            (target, agent, home) = (GetComponent<HunchTarget>(), GetComponent<NavMeshAgent>(), transform.position);
            var scene = transform.parent.gameObject;
            (doors, lockers) = (scene.GetComponentsInChildren<HunchDoor>(), scene.GetComponentsInChildren<HunchHidingSpot>());
            target.caught.AddListener(_ =>
            {
                agent.Warp(home);
                HunchWorld.Nearest(this)!.CallOff();
            });
        }

        private void Update()
        {
            var way = new Vec3(Held(Key.D) - Held(Key.A), 0, Held(Key.W) - Held(Key.S)).Normalized;
            var isSneaking = Held(Key.Shift) > 0;
            agent.Move((way * (isSneaking ? 1.5f : 4) * Time.deltaTime).ToUnity());
            target.stance = isSneaking ? Stance.Crouching : Stance.Standing;
            foreach (var locker in lockers)
                if (isSneaking && way.Length == 0 && IsNear(locker, 1)) target.stance = Stance.Hidden;
            foreach (var door in doors)
                if (IsNear(door, 1.6f)) door.state = DoorState.Open;
            if (Held(Key.Space) == 0 || way.Length == 0 || Time.time < nextThrow) return;
            nextThrow = Time.time + 1;
            HunchWorld.Nearest(this)!.MakeNoise(transform.position + (way * 7).ToUnity(), 15);
        }

        private void OnGUI() => GUILayout.Label("WASD runs. Shift sneaks, or hides on a blue square. Space throws a bottle the way that you move.");

        private bool IsNear(Component other, float range) => Vector3.Distance(other.transform.position, transform.position) < range;

        // A project has one input system or the other, or both.
        private static float Held(Key key)
        {
    #if ENABLE_INPUT_SYSTEM && HUNCH_INPUT_SYSTEM
            var keyboard = UnityEngine.InputSystem.Keyboard.current;
            if (keyboard == null) return 0;
            var control = key switch
            {
                Key.W => keyboard.wKey,
                Key.A => keyboard.aKey,
                Key.S => keyboard.sKey,
                Key.D => keyboard.dKey,
                Key.Shift => keyboard.leftShiftKey,
                _ => keyboard.spaceKey,
            };
            return control.isPressed ? 1 : 0;
    #else
            return Input.GetKey(key == Key.Shift ? "left shift" : key.ToString().ToLowerInvariant()) ? 1 : 0;
    #endif
        }
    }
}
