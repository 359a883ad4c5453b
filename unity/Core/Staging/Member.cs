#nullable enable
using System;

namespace Hunch.Staging
{
    internal enum IdKind : byte { Squad, Guard, Target, Fixture }

    /// <summary>An object that takes part in a world. Its fields are in the engine's coordinates.</summary>
    public abstract class Member
    {
        public Frame Pose = Frame.At(default);

        internal string? Complaint;

        private protected Member(IHost host) => Host = host;

        public IHost Host { get; }

        public Stage? Stage { get; internal set; }

        /// <summary>0 until it is first sent, so that a script can place an object after making it.</summary>
        public ulong Id { get; internal set; }

        internal abstract IdKind IdKind { get; }

        /// <summary>Tells apart members of one name that cannot stand in for each other in a saved game.</summary>
        internal abstract string Variety { get; }

        /// <summary>Brings it up to date, so that a script can command it, and gives its stage.</summary>
        public Stage Ready()
        {
            var stage = Stage ?? throw new InvalidOperationException(
                $"{Host.SaveName} is in no world: it must be enabled, and so must a HunchWorld.");
            stage.Refresh();
            stage.Send(this);
            return stage;
        }

        /// <summary>Takes it out of its world, if it has one. It forgets what it knew.</summary>
        public void Leave() => Stage?.Remove(this);

        /// <summary>Adds it to the world if it has no id, and sends whatever has changed.</summary>
        internal abstract void Send(Stage stage);

        /// <summary>Reads what a step has decided.</summary>
        internal virtual void Receive(Stage stage, float seconds) { }

        /// <summary>Its id has been taken away or replaced, so all must be sent again.</summary>
        internal abstract void Forget();

        /// <summary>It has taken its id from a saved game.</summary>
        internal virtual void Resume(Stage stage) { }
    }
}
