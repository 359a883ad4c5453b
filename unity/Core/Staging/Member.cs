#nullable enable
using System;

namespace Hunch.Staging
{
    /// <summary>A guard, camera, target or fixture of a scene. Its fields are in the engine's coordinates.</summary>
    public abstract class Member
    {
        public Frame Pose = Frame.At(default);

        internal ulong Key; // What the world knows this member by. Unlike its id, it lasts through a restore.
        internal bool WasRefused; // Whether its last description threw, so that the error is logged only once.

        private protected Member(IHost host) => Host = host;

        public IHost Host { get; }
        public Stage? Stage { get; internal set; }

        /// <summary>Its id in the world. After it joins or is restored, this is 0 until the next step or sync.</summary>
        public ulong Id { get; internal set; }

        /// <summary>Sends its properties to the world now, so that a script can command it, and returns the world.</summary>
        public World Sync()
        {
            var stage = Stage ?? throw new InvalidOperationException(
                $"{Host.SaveName} is in no world: it must be enabled, and so must a HunchWorld.");
            stage.Sync();
            return stage.Sync(this);
        }

        /// <summary>Takes it out of its world, if it has one. A guard forgets what it knew.</summary>
        public void Leave()
        {
            if (Stage?.Members.Remove(Key) == true && this is Watcher) Stage.GuardCount--;
            try { Stage?.World.RemoveMember(Key); }
            catch (HunchException bug) when (bug.Status == Status.Panic) { /* The stage's next step reports it. */ }
            Stage = null;
            Reset();
        }

        /// <summary>Describes it to the world, which works out what has changed, and returns its id.</summary>
        internal abstract ulong Send(Stage stage);

        /// <summary>Reads what a step has decided for it.</summary>
        internal virtual void Receive(Stage stage, float seconds) { }

        /// <summary>Drops its id and its last order, which no longer hold.</summary>
        internal virtual void Reset() => Id = 0;
    }
}
