#nullable enable
using UnityEngine;

namespace Hunch
{
    /// <summary>Moves and turns a guard with its Rigidbody2D. If the body has Freeze Rotation, only the guard's gaze and head turn.</summary>
    [AddComponentMenu("Hunch/Hunch Body Driver 2D"), RequireComponent(typeof(HunchGuard), typeof(Rigidbody2D)), DisallowMultipleComponent]
    public sealed class HunchBodyDriver2D : HunchBehaviour
    {
        private HunchGuard guard = null!;
        private Rigidbody2D body = null!;

        private void OnEnable() => (guard, body) = (GetComponent<HunchGuard>(), GetComponent<Rigidbody2D>());

        private void FixedUpdate()
        {
            if (guard.Guard.IsMovedByGame) return;
            if (guard.Teleports)
            {
                // MovePosition would hit whatever is on the way, and an interpolated transform would be drawn sliding there.
                var exit = guard.Next;
                transform.position = new Vector3(exit.x, exit.y, transform.position.z);
                body.position = new Vector2(exit.x, exit.y);
                return;
            }
            var (step, seconds) = (guard.Velocity, Time.deltaTime);
            body.MovePosition(new Vector2(body.position.x + step.x * seconds, body.position.y + step.y * seconds));
            var turn = guard.Guard.Turn(transform.ToFrame(), seconds, !body.freezeRotation);
            if (!body.freezeRotation) body.MoveRotation(body.rotation + turn * Mathf.Rad2Deg);
        }

        private void Reset() => GetComponent<Rigidbody2D>().gravityScale = 0;
    }
}
