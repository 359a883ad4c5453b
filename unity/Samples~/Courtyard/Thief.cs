#nullable enable
using UnityEngine;
using UnityEngine.AI;

namespace Hunch.Samples
{
    /// <summary>The player of the courtyard. It moves with its NavMeshAgent, or in 2D with its Rigidbody2D.</summary>
    [RequireComponent(typeof(HunchTarget))]
    public sealed class Thief : MonoBehaviour
    {
        private enum Key { W, A, S, D, Shift, Space }

        private HunchTarget target = null!;
        private NavMeshAgent? agent;
        private Rigidbody2D? body;
        private HunchDoor[] doors = null!;
        private HunchHidingSpot[] lockers = null!;
        private Vector3 home;
        private Vec3 velocity;
        private float nextThrow;

        private void Start()
        {
            (target, home) = (GetComponent<HunchTarget>(), transform.position);
            (agent, body) = (GetComponent<NavMeshAgent>(), GetComponent<Rigidbody2D>());
            if (body != null) body.freezeRotation = true;
            var scene = transform.parent.gameObject;
            (doors, lockers) = (scene.GetComponentsInChildren<HunchDoor>(), scene.GetComponentsInChildren<HunchHidingSpot>());
            target.caught.AddListener(_ =>
            {
                if (agent != null) agent.Warp(home);
                if (body != null) (body.position, transform.position) = (home, home);
                HunchWorld.Nearest(this)!.CallOff();
            });
        }

        private void Update()
        {
            var (right, ahead) = (Held(Key.D) - Held(Key.A), Held(Key.W) - Held(Key.S));
            var way = (body != null ? new Vec3(right, ahead, 0) : new Vec3(right, 0, ahead)).Normalized;
            var isSneaking = Held(Key.Shift) > 0;
            velocity = way * (isSneaking ? 1.5f : 4);
            if (agent != null) agent.Move((velocity * Time.deltaTime).ToUnity());
            target.stance = isSneaking ? Stance.Crouching : Stance.Standing;
            foreach (var locker in lockers)
                if (isSneaking && way.Length == 0 && IsNear(locker, 1)) target.stance = Stance.Hidden;
            foreach (var door in doors)
                if (IsNear(door, 1.6f)) door.state = DoorState.Open;
            if (Held(Key.Space) == 0 || way.Length == 0 || Time.time < nextThrow) return;
            nextThrow = Time.time + 1;
            HunchWorld.Nearest(this)!.MakeNoise(transform.position + (way * 7).ToUnity(), 15);
        }

        private void FixedUpdate()
        {
            if (body != null) body.MovePosition(new Vector2(body.position.x + velocity.X * Time.deltaTime, body.position.y + velocity.Y * Time.deltaTime));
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
