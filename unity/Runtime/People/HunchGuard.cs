#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Hunch.Staging;
using UnityEngine;

namespace Hunch
{
    /// <summary>A guard's senses and mind. A driver, or your own script, moves its body.</summary>
    /// <remarks>Its body faces along its own +Z in 3D, and +X in 2D. Positions and velocities are Unity's own.</remarks>
    [AddComponentMenu("Hunch/Hunch Guard"), DisallowMultipleComponent]
    public sealed class HunchGuard : HunchWatcher
    {
        [Tooltip("Its body, senses and temper. With none, it has the defaults for the world's difficulty.")]
        public HunchGuardProfile? profile;
        [Tooltip("What it does while calm. On patrol it walks its route, or with none goes to whatever has been unwatched longest. At a post it stands where it was when it took that up.")]
        public Routine routine;
        [Tooltip("The patrol route that it walks.")]
        public HunchPatrolRoute? route;
        [Tooltip("An area of the kind Bounds, which it never leaves.")]
        public HunchArea? bounds;
        [Tooltip(FeetTip)]
        public float feetOffset;
        [Tooltip("A bone or a child that turns to where the guard looks, on top of any animation. With none, its gaze turns all the same.")]
        public Transform? head;
        [Tooltip("Whether a mate who finds it stunned ends the stun. Untick it when the guard is dead.")]
        public bool canBeWoken;

        private GuardMember? member;
        /// <summary>The head's own rotation before and after the last turn, so that turns do not add up where nothing animates it.</summary>
        private (Transform? Bone, Quaternion Before, Quaternion After) turned;

        /// <summary>The horizontal velocity that takes it along its route. It is zero when it should stand.</summary>
        public Vector3 Velocity => Guard.Velocity.ToUnity();

        /// <summary>How fast it should go, in units a second.</summary>
        public float Speed => Guard.Speed;

        /// <summary>Where it is going, or where it stands.</summary>
        public Vector3 Goal => Guard.Goal.ToUnity();

        /// <summary>The place to walk straight to: the next corner of its route, or a step round somebody who is in its way.</summary>
        public Vector3 Next => Guard.Next.ToUnity();

        /// <summary>Whether it has stepped into a teleporter. If your own script moves it, put its feet at <see cref="Next"/> at once.</summary>
        public bool Teleports => Guard.Teleports;

        /// <summary>A point at the height of feet to turn its head towards.</summary>
        public Vector3 LookPoint => Guard.LookPoint.ToUnity();

        /// <summary>What it is reaching out to do. A chore that Hunch's components carry out lasts for only one step.</summary>
        public Chore Chore => Guard.Order.Chore;

        /// <summary>The door, the light or the mate of its chore, or null.</summary>
        public HunchMember? ChoreObject => Of<HunchMember>(Guard.ChoreObject);

        /// <summary>Where the object of its chore is, at the height of feet.</summary>
        public Vector3 ChorePlace => Guard.ChorePlace.ToUnity();

        /// <summary>How sure its hunt is: 1 when the target is pinned to a spot, falling to 0 as it could be anywhere.</summary>
        public float Focus => Guard.Order.Focus;

        /// <summary>The degrees by which its gaze is turned from its body's front: to the right in 3D, and anticlockwise in 2D.</summary>
        public float HeadYaw => Degrees(Guard.Posture.HeadYaw);

        /// <summary>The degrees by which its gaze is tilted up.</summary>
        public float HeadPitch => Guard.Posture.HeadPitch * Mathf.Rad2Deg;

        /// <summary>The degrees between its body's front and the way that it walks, with the sign of <see cref="HeadYaw"/>.</summary>
        public float MoveYaw => Degrees(Guard.Posture.MoveYaw);

        /// <summary>How fast its body turns, in degrees a second, with the sign of <see cref="HeadYaw"/>.</summary>
        public float TurnSpeed => Degrees(Guard.Posture.TurnSpeed);

        internal GuardMember Guard => member ??= new GuardMember(this);
        internal override Member Member => Guard;

        /// <summary>Turns its object along its path and its gaze towards <see cref="LookPoint"/>, as far as they can in that many seconds.</summary>
        public void Turn(float seconds) => Rotate(Guard.Turn(transform.ToFrame(), seconds));

        /// <summary>The corners of its route that it has yet to pass. The next call overwrites them.</summary>
        public ReadOnlySpan<Vector3> Corners() => MemoryMarshal.Cast<Vec3, Vector3>(Guard.Corners());

        /// <summary>Sends it to a place, at a run or a walk, and keeps it there until it is released. It goes on perceiving, but joins no hunt.</summary>
        public void Send(Vector3 place, bool isRunning = false) => Guard.Send(place.ToHunch(), isRunning);

        /// <summary>Lets your script move it until it is released. It goes on perceiving, but joins no hunt, and its driver lets go of it.</summary>
        public void Drive()
        {
            Guard.Drive();
            if (TryGetComponent(out HunchAgentDriver driver)) driver.LetGo();
        }

        /// <summary>Gives it back to its squad, after <see cref="Send"/> or <see cref="Drive"/>.</summary>
        public void Release() => Guard.Release();

        /// <summary>Tells it that it cannot get to its goal, so that it chooses another.</summary>
        public void ReportUnreachable() => Guard.Sync().ReportUnreachable(Guard.GuardId);

        public override IEnumerable<string> Warnings()
        {
            foreach (var warning in base.Warnings()) yield return warning;
            if (routine == Routine.Post && route != null) yield return "It has a route, but its routine is Post, so it will not walk it.";
            if (head != null && (head == transform || !head.IsChildOf(transform))) yield return "Its head should be below its own object.";
            if (bounds != null && bounds.kind != AreaKind.Bounds) yield return "Its bounds are an area whose kind is not Bounds.";
        }

        private protected override void Read()
        {
            base.Read();
            (Guard.FeetOffset, Guard.BodyRadius, Guard.Routine) = (feetOffset, BodyRadius, routine);
            Guard.Route = route != null ? route.ToRoute() : null;
            Guard.Bounds = bounds != null ? bounds.Fixture : null;
            Guard.Def = profile != null ? profile.ToDef() : (GuardDef?)null;
        }

        private protected override void Notify(in Notification notification)
        {
            if (notification.Kind != NotificationKind.Chore) base.Notify(notification);
            else if (notification.Guard == Guard) events.choreBegan.Invoke(notification.Chore, ChoreObject);
            else if (canBeWoken) Stun(0);
        }

        private protected override void Outline(Outlines lines, in Frame pose)
        {
            var (def, feet) = (profile != null ? profile.ToDef() : GuardDef.Default(), lines.Coordinates.Feet(pose, feetOffset));
            lines.Ring(feet, def.Radius);
            foreach (var zone in def.GetZones()) lines.Zone(feet + Vec3.Up * def.EyeHeight, lines.Coordinates.Facing(pose), zone);
        }

        private float Degrees(float yaw) => Guard.Stage?.Coordinates.Degrees(yaw) ?? 0;

        // An Animator has posed the head by now.
        private void LateUpdate()
        {
            if (turned.Bone != null && turned.Bone.localRotation.Equals(turned.After)) turned.Bone.localRotation = turned.Before;
            turned = default;
            if (head == null || head == transform || !Guard.HasOrder) return;
            var (before, coordinates) = (head.localRotation, Guard.Stage!.Coordinates);
            if (!coordinates.IsFlat) head.Rotate(transform.right, -HeadPitch, Space.World);
            head.Rotate(coordinates.TurnAxis.ToUnity(), Guard.Posture.HeadYaw * Mathf.Rad2Deg, Space.World);
            turned = (head, before, head.localRotation);
        }

        private void Reset() => feetOffset = MeasureFeet();
    }
}
