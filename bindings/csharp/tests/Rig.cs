#nullable enable
using System;
using System.Collections.Generic;
using Hunch.Staging;

namespace Hunch.Tests
{
    /// <summary>Stands in for a component.</summary>
    internal sealed class Host : IHost
    {
        public readonly List<Notification> Notified = new List<Notification>(4096);
        public readonly List<Exception> Errors = new List<Exception>();
        public Action<Notification>? OnNotified;
        public Action? OnRead;

        public Host(string name, int rank = 0) => (SaveName, SaveRank) = (name, rank);

        public string SaveName { get; }
        public int SaveRank { get; }

        public static Host Of(Member member) => (Host)member.Host;

        public void Read() => OnRead?.Invoke();
        public void LogError(Exception problem) => Errors.Add(problem);
        public bool Had(EventKind kind) => Notified.Exists(notification => notification.Kind == NotificationKind.Event && notification.Event.Kind == kind);
        public int Count(NotificationKind kind) => Notified.FindAll(notification => notification.Kind == kind).Count;

        public void Notify(in Notification notification)
        {
            Notified.Add(notification);
            OnNotified?.Invoke(notification);
        }
    }

    /// <summary>Stands in for a scene: two rooms, 20 by 7 m in all, with a doorway at (10.5, 3.5).</summary>
    internal sealed class Rig : IDisposable
    {
        public const float Tick = 1f / 60;

        public readonly Host Host = new Host("World");
        public readonly Stage Stage;

        private readonly List<GuardMember> guards = new List<GuardMember>();

        public Rig(Coordinates? coordinates = null, bool hasLevel = true)
        {
            Stage = new Stage(Host);
            Stage.Coordinates = coordinates ?? Stage.Coordinates;
            if (hasLevel) Stage.SetLevel(Rooms());
        }

        public static Vec3 V(float x, float y, float z) => new Vec3(x, y, z);

        public static byte[] Cells()
        {
            var cells = new byte[20 * 7];
            for (var i = 0; i < cells.Length; i++) cells[i] = (byte)(i % 20 == 10 && i / 20 != 3 ? 0 : 1);
            return cells;
        }

        public static Level Rooms() => Level.FromGrid(Cells(), 20);

        /// <summary>What Unity's Transform.Rotate does, by the same formula as its quaternions.</summary>
        public static Frame Rotated(Frame pose, Vec3 axis, float angle)
        {
            Vec3 Turn(Vec3 v) => v * MathF.Cos(angle) + axis * (axis.Dot(v) * (1 - MathF.Cos(angle))) +
                V(axis.Y * v.Z - axis.Z * v.Y, axis.Z * v.X - axis.X * v.Z, axis.X * v.Y - axis.Y * v.X) * MathF.Sin(angle);
            return new Frame(pose.Origin, Turn(pose.Right), Turn(pose.Up), Turn(pose.Forward));
        }

        /// <summary>Puts a member at a place given in Hunch's metres, facing Hunch's +X.</summary>
        public T Add<T>(T member, float x, float z, float y = 0) where T : Member
        {
            var axes = Stage.Coordinates.ToEngine.Unscaled;
            var origin = Stage.Coordinates.Outward(V(x, y, z));
            member.Pose = Stage.Coordinates.IsFlat
                ? new Frame(origin, axes.Right, axes.Forward, axes.Up * -1)
                : new Frame(origin, axes.Forward * -1, axes.Up, axes.Right);
            Stage.Add(member);
            if (member is GuardMember guard) guards.Add(guard);
            return member;
        }

        public GuardMember Guard(float x, float z, string name = "Guard", int rank = 0) =>
            Add(new GuardMember(new Host(name, rank)) { Routine = Routine.Post }, x, z);

        public TargetMember Target(float x, float z) => Add(new TargetMember(new Host("Target")), x, z);

        public FixtureMember Fixture(FixtureKind kind, float x, float z, Vec3 size = default) =>
            Add(new FixtureMember(new Host(kind.ToString()), kind) { Size = size }, x, z, 1);

        public void Run(float seconds)
        {
            for (var frame = 0; frame < MathF.Round(seconds / Tick); frame++)
            {
                Stage.Step(Tick);
                foreach (var guard in guards)
                {
                    guard.Pose = Rotated(guard.Pose, Stage.Coordinates.TurnAxis, guard.Turn(guard.Pose, Tick));
                    guard.Pose.Origin = guard.Teleports ? guard.Next : guard.Pose.Origin + guard.Velocity * Tick;
                }
            }
        }

        public void Dispose() => Stage.Dispose();
    }

    internal sealed class Caster
    {
        public Func<Cast, bool> Blocks = _ => false;

        public void Cast(Span<Cast> casts)
        {
            foreach (ref var cast in casts) cast.IsBlocked = Blocks(cast);
        }
    }
}
