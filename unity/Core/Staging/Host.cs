#nullable enable
using System;

namespace Hunch.Staging
{
    /// <summary>The engine's object that a stage, or one of its members, stands for.</summary>
    public interface IHost
    {
        /// <summary>The name by which a saved game finds the object again, such as its path in the scene.</summary>
        string SaveName { get; }

        /// <summary>Orders objects that have the same name. It must not change from one run of the game to the next.</summary>
        int SaveRank { get; }

        /// <summary>Copies the object's properties to its stage or member. It is called before each use of them.</summary>
        void Read();

        /// <summary>Called after the step has ended, so the game may query, command, add or remove anything.</summary>
        void Notify(in Notification notification);

        /// <summary>Logs a wrong property of the object, or an exception that its <see cref="Notify"/> threw.</summary>
        void LogError(Exception problem);
    }

    public enum NotificationKind
    {
        /// <summary>Goes to the stage. If its guard is a member, the guard and its target or fixture get it first.</summary>
        Event,
        AwarenessChanged,
        ActivityChanged,
        /// <summary>Tells a shut door that a guard is about to walk through it.</summary>
        OpenRequested,
        DoorChanged,
        /// <summary>Tells a camera to turn by its <see cref="CameraMember.Turn"/>.</summary>
        Turn,
        /// <summary>Tells the stage that a bug in Hunch has stopped it.</summary>
        Poisoned,
        /// <summary>Goes once to a guard who reaches out to do a chore, and then to the chore's door, light or mate.</summary>
        Chore,
    }

    /// <summary>Something that happened in a step, for a host to pass on to the game.</summary>
    public struct Notification
    {
        public NotificationKind Kind;
        public GuardEvent Event;
        public Member? Guard, Target, Fixture;

        /// <summary>The event's place, in the engine's coordinates.</summary>
        public Vec3 Place;

        /// <summary>For a cue, the name of its room, which is empty if the room has none.</summary>
        public string? Room;

        /// <summary>For a chore, what the guard is reaching out to do.</summary>
        public Chore Chore;
    }
}
