#nullable enable
using System;

namespace Hunch.Staging
{
    /// <summary>The engine's side of a stage, or of one of its members.</summary>
    public interface IHost
    {
        /// <summary>What a saved game knows it by.</summary>
        string SaveName { get; }

        /// <summary>Puts those of the same name in an order that lasts from one run to the next.</summary>
        int SaveRank { get; }

        /// <summary>Copies its properties to the stage or member. So they need no setters, and may change at any time.</summary>
        void Read();

        /// <summary>Comes after the step, so it may query, command, add or remove anything.</summary>
        void Hear(in Cue cue);

        /// <summary>Logs a wrong property, once, or what a handler threw.</summary>
        void Complain(Exception problem);
    }

    public enum CueKind
    {
        /// <summary>To its guard, to the stage, and to the target or fixture that it is about.</summary>
        Event,
        AwarenessChanged,
        ActivityChanged,
        /// <summary>To a closed door that a guard is about to walk through.</summary>
        OpenRequested,
        DoorChanged,
        /// <summary>To a camera, which should turn by its <see cref="CameraMember.Turn"/>.</summary>
        Turn,
        /// <summary>To the stage: a bug in Hunch has stopped it.</summary>
        Poisoned,
    }

    /// <summary>Something for a host to pass on to the game.</summary>
    public struct Cue
    {
        public CueKind Kind;
        public GuardEvent Event;
        public Member? Guard, Target, Fixture;

        /// <summary>The event's place, in the engine's coordinates.</summary>
        public Vec3 Place;

        /// <summary>Who hears it, or null for the stage's own host.</summary>
        internal Member? Listener;
    }
}
