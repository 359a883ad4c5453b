#nullable enable
using System;
using System.Runtime.ExceptionServices;
using Hunch.Staging;

namespace Hunch.Speed
{
    /// <summary>Stands in for a component that has nothing to say.</summary>
    internal class Actor : IHost
    {
        public string SaveName => "";
        public int SaveRank => 0;

        public virtual void Read() { }
        public virtual void Notify(in Notification notification) { }
        public void LogError(Exception problem) => ExceptionDispatchInfo.Throw(problem);
    }

    /// <summary>A door that opens for guards.</summary>
    internal sealed class Door : Actor
    {
        public readonly FixtureMember Member;

        public Door(Vec3 centre, Vec3 size) =>
            Member = new FixtureMember(this, FixtureKind.Door) { Pose = Frame.At(centre), Size = size, Setup = { DoorState = DoorState.Closed } };

        public override void Notify(in Notification notification)
        {
            if (notification.Kind == NotificationKind.OpenRequested) Member.Setup.DoorState = DoorState.Open;
        }
    }

    /// <summary>A guard who obeys as `Actor::obey` in tests/common/game.rs does.</summary>
    internal sealed class Guard : Actor
    {
        public readonly GuardMember Member;

        private readonly GuardDef def;
        private Frame pose;
        private float turn, stride;

        public Guard(string squad, Vec3 place, in GuardDef def)
        {
            Member = new GuardMember(this) { Squad = squad, Routine = Routine.Post };
            (this.def, pose) = (def, Facing(place, new Vec3(1, 0, 0)));
        }

        public override void Read()
        {
            Member.Pose = pose;
            Member.Def = def;
        }

        /// <summary>Walks, and asks how far to turn.</summary>
        public void Steer(float seconds)
        {
            pose.Origin = Member.Teleports ? Member.Next : pose.Origin + Member.Velocity * seconds;
            stride = Member.Order.Speed * seconds;
            turn = Member.Turn(pose, seconds);
        }

        /// <summary>The engine's share of obeying: turning the body, and keeping it on a slope.</summary>
        public void Settle()
        {
            var way = Member.Order.Next - pose.Origin;
            var rise = way.Y * stride / Math.Max(way.Length, Math.Max(stride, 1e-6f));
            pose = Facing(pose.Origin + Vec3.Up * rise, pose.Forward.Turned(turn).Normalized);
        }

        private static Frame Facing(Vec3 place, Vec3 way) => new Frame(place, new Vec3(way.Z, 0, -way.X), Vec3.Up, way);
    }
}
