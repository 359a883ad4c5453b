#nullable enable
using System;
using System.Collections.Generic;
using System.IO;

namespace Hunch.Staging
{
    /// <summary>Binds one world to the objects of a scene, for any engine. Use it on one thread.</summary>
    /// <remarks>A frame reads every host, steps, hands out the orders, and only then tells the hosts what happened.</remarks>
    public sealed class Stage : IDisposable
    {
        public Coordinates Coordinates = new Coordinates(Frame.At(default));
        public Preset Difficulty = Preset.Normal;
        public WorldDef Def = WorldDef.Default();

        /// <summary>The seconds of play that it keeps for <see cref="SaveRecording"/> once it has a level, or 0 for none.</summary>
        public float RecordSeconds;

        /// <summary>Answers the world's rays, if its def allows any.</summary>
        public IRayCaster? Caster;

        internal readonly List<Member> Members = new List<Member>();

        /// <summary>The defaults for its difficulty.</summary>
        internal GuardDef GuardDefaults = GuardDef.Default();

        // Room for a shout that every guard hears and reacts to, so that such a frame makes no garbage either.
        private const int EventsPerGuard = 8, CuesPerEvent = 3;

        private readonly IHost host;
        private readonly Dictionary<ulong, Member> byId = new Dictionary<ulong, Member>();
        private readonly List<Action<World>> earlyNews = new List<Action<World>>();
        private readonly List<Cue> cues = new List<Cue>();
        private readonly RayBatch rays = new RayBatch();
        private GuardEvent[] events = Array.Empty<GuardEvent>();
        private int guardCount;
        private Sent<WorldDef> sentDef;
        private Sent<float> sentRecordSeconds;
        private Sent<Coordinates> lastCoordinates;
        private string? readComplaint, sendComplaint;
        private bool isStepping, isDisposed;

        public Stage(IHost host)
        {
            this.host = host;
            // Until there is a level the world stands on one cell, so that scripts can give commands from the start.
            using var cell = Level.FromGrid(new byte[] { 1 }, 1);
            World = new World(cell);
            Squads = new Squads(World);
            sentRecordSeconds.Changes(0);
        }

        /// <summary>The whole library by id, in Hunch's metres. The stage owns it.</summary>
        public World World { get; }

        public Squads Squads { get; }

        /// <summary>Null until it is given one. Meanwhile it does not step.</summary>
        public Level? Level { get; private set; }

        /// <summary>Whether a bug in Hunch has stopped it. Its guards then stand still.</summary>
        public bool IsPoisoned { get; private set; }

        /// <summary>Goes up whenever <see cref="Coordinates"/> changes.</summary>
        internal int CoordinatesVersion { get; private set; }

        internal Vec3[] Positions { get; private set; } = Array.Empty<Vec3>();

        /// <summary>Takes over a level, and disposes of the last one. Every guard and hunt is kept.</summary>
        public void SetLevel(Level level)
        {
            if (level == Level) return;
            World.SetLevel(level);
            Level?.Dispose();
            (Level, Positions) = (level, level.Positions());
            if (earlyNews.Count > 0) Squads.Matching("").ForEach(World.CallOff);
            foreach (var news in earlyNews)
            {
                try { news(World); }
                catch (HunchException refusal) when (refusal.Status == Status.StaleId) { /* Its guard has since left. */ }
            }
            earlyNews.Clear();
        }

        public void Add(Member member)
        {
            if (isDisposed) throw new ObjectDisposedException(nameof(Stage));
            if (member.Stage == this) return;
            member.Leave();
            member.Stage = this;
            Members.Add(member);
            if (member is Watcher && Buffers.Grow(ref events, Status.Ok, (uint)(++guardCount * EventsPerGuard)))
                cues.Capacity = Math.Max(cues.Capacity, events.Length * CuesPerEvent);
        }

        /// <summary>The member that has an id, or null.</summary>
        public Member? Find(ulong id) => id != 0 && byId.TryGetValue(id, out var member) ? member : null;

        public void Step(float seconds)
        {
            if (isStepping) throw new InvalidOperationException("A handler cannot step the world that called it.");
            if (Level == null || IsPoisoned || isDisposed) return;
            isStepping = true;
            try
            {
                Decide(seconds);
                for (var i = 0; i < cues.Count; i++) Play(cues[i]);
            }
            finally
            {
                cues.Clear();
                isStepping = false;
            }
        }

        public void MakeNoise(Vec3 place, float range, NoiseKind kind, uint tag)
        {
            Refresh();
            World.MakeNoise(Coordinates.Inward(place), range, kind, tag);
        }

        /// <summary>The light, from 0 to 1, on someone whose feet are there.</summary>
        public float LightAt(Vec3 place)
        {
            Refresh();
            return World.LightAt(Coordinates.Inward(place));
        }

        /// <summary>Alerts a squad, or with no name all of them, to an intruder near a place.</summary>
        public void RaiseAlarm(Vec3 place, string squad = "")
        {
            SendAll();
            var (ids, position) = (Squads.Matching(squad), Coordinates.Inward(place));
            Inform(world => ids.ForEach(id => world.RaiseAlarm(id, position)));
        }

        /// <summary>Ends the hunts of a squad, or with no name of all of them.</summary>
        public void CallOff(string squad = "")
        {
            SendAll();
            var ids = Squads.Matching(squad);
            Inform(world => ids.ForEach(world.CallOff));
        }

        /// <summary>What the guards know and plan, with the name that each id belongs to.</summary>
        public byte[] SaveState()
        {
            SendAll();
            return SavedState.Write(this);
        }

        /// <summary>Members that the save does not know begin afresh, and whatever has lost its member is removed.</summary>
        public void RestoreState(ReadOnlySpan<byte> bytes)
        {
            var ids = SavedState.Read(bytes, out var world);
            if (Level == null) throw new InvalidOperationException("The world has no level yet: finish its bake first.");
            Refresh();
            foreach (var member in Members) Read(member);
            World.Restore(world);
            byId.Clear();
            cues.Clear();
            Squads.All.Clear();
            sentDef = default;
            foreach (var (name, member) in SavedState.Names(Members))
            {
                member.Id = 0;
                member.Forget();
                var index = ids.FindIndex(saved => saved.Kind == member.IdKind && saved.Name == name);
                if (index < 0) continue;
                Bind(member, ids[index].Id);
                ids.RemoveAt(index);
            }
            foreach (var saved in ids)
            {
                if (saved.Kind == IdKind.Squad) Squads.All.Add(new Squads.Squad(saved.Name, new SquadId(saved.Id)));
                else Erase(saved.Kind, saved.Id);
            }
            foreach (var member in Members)
                if (member.Id != 0) member.Resume(this);
        }

        /// <summary>Writes the recording so far to a file, and goes on recording. A poisoned stage still does so.</summary>
        public void SaveRecording(string path)
        {
            Refresh();
            File.WriteAllBytes(path, World.SaveRecording());
        }

        /// <summary>Lets go of its members, who may then join another.</summary>
        public void Dispose()
        {
            isDisposed = true;
            foreach (var member in Members)
            {
                (member.Stage, member.Id) = (null, 0);
                member.Forget();
            }
            Members.Clear();
            byId.Clear();
            cues.Clear();
            World.Dispose();
            Level?.Dispose();
            Level = null;
        }

        private void Decide(float seconds)
        {
            try
            {
                SendAll();
                World.Step(seconds);
                if (Caster != null) rays.Serve(World, Coordinates, (int)Def.MaxRays, Caster);
                foreach (var member in Members) Receive(member, seconds);
                foreach (ref readonly var happening in World.Events(ref events)) Tell(happening);
            }
            catch (HunchException bug) when (bug.Status == Status.Panic)
            {
                IsPoisoned = true;
                foreach (var member in Members) member.Forget();
                host.Complain(bug);
                cues.Clear();
                Post(null, CueKind.Poisoned);
            }
        }

        // A guard that a script has removed by its id must not stop the rest. It joins again.
        private void Receive(Member member, float seconds)
        {
            try { member.Receive(this, seconds); }
            catch (HunchException refusal) when (refusal.Status == Status.StaleId) { Release(member); }
        }

        private void Tell(in GuardEvent happening)
        {
            var cue = new Cue
            {
                Event = happening,
                Place = Coordinates.Outward(happening.Place),
                Guard = Find(happening.Guard.Value),
                Target = Find(happening.Target.Value),
                Fixture = Find(happening.Fixture.Value),
            };
            if (cue.Guard == null) return;
            Post(cue.Guard, cue);
            var other = happening.Kind == EventKind.Spotted || happening.Kind == EventKind.Caught ? cue.Target : cue.Fixture;
            if (other != null) Post(other, cue);
            Post(null, cue);
        }

        private void Play(in Cue cue)
        {
            if (HasLeft(cue.Listener) || HasLeft(cue.Guard) || HasLeft(cue.Target) || HasLeft(cue.Fixture)) return;
            var listener = cue.Listener?.Host ?? host;
            try { listener.Hear(cue); }
            catch (Exception thrown) { listener.Complain(thrown); }
        }

        private bool HasLeft(Member? member) => member != null && member.Stage != this;

        // Makes the cue here, since a caller that had one would clear it on every call.
        internal void Post(Member? listener, CueKind kind, Member? guard = null) => Post(listener, new Cue { Kind = kind, Guard = guard });

        private void Post(Member? listener, Cue cue)
        {
            cue.Listener = listener;
            cues.Add(cue);
        }

        /// <summary>Reads the properties of the world's own object again.</summary>
        internal void Refresh()
        {
            try
            {
                host.Read();
                GuardDefaults = GuardDef.Default(Difficulty);
                if (Level != null && sentRecordSeconds.Changes(RecordSeconds)) World.Record(RecordSeconds);
                readComplaint = null;
            }
            catch (HunchException refusal) { Complain(host, ref readComplaint, refusal); }
            if (lastCoordinates.Changes(Coordinates)) CoordinatesVersion++;
        }

        private void SendAll()
        {
            Refresh();
            foreach (var member in Members) Send(member);
            try
            {
                if (sentDef.Changes(Def)) World.SetDef(Def);
                Squads.Send(Difficulty);
                sendComplaint = null;
            }
            catch (HunchException refusal) { Complain(host, ref sendComplaint, refusal); }
        }

        internal void Send(Member member)
        {
            try
            {
                member.Host.Read();
                member.Send(this);
                member.Complaint = null;
            }
            catch (HunchException refusal) { Complain(member.Host, ref member.Complaint, refusal); }
        }

        private static void Read(Member member)
        {
            try { member.Host.Read(); }
            catch (HunchException refusal) { Complain(member.Host, ref member.Complaint, refusal); }
        }

        // A poisoned world says so once, when it next steps.
        private static void Complain(IHost culprit, ref string? last, HunchException refusal)
        {
            if (refusal.Status == Status.Panic || refusal.Message == last) return;
            last = refusal.Message;
            culprit.Complain(refusal);
        }

        /// <summary>Starts or ends a hunt. That happens again once there is a level, if there is none yet.</summary>
        internal void Inform(Action<World> news)
        {
            news(World);
            if (Level == null) earlyNews.Add(news);
        }

        internal void Bind(Member member, ulong id) => byId[member.Id = id] = member;

        /// <summary>Takes a member out of the world, until it is next sent.</summary>
        internal void Release(Member member)
        {
            if (byId.Remove(member.Id)) Erase(member.IdKind, member.Id);
            member.Id = 0;
            member.Forget();
        }

        internal void Remove(Member member)
        {
            Members.Remove(member);
            if (member is Watcher) guardCount--;
            member.Stage = null;
            Release(member);
        }

        private void Erase(IdKind kind, ulong id)
        {
            try
            {
                if (kind == IdKind.Guard) World.RemoveGuard(new GuardId(id));
                else if (kind == IdKind.Target) World.RemoveTarget(new TargetId(id));
                else World.RemoveFixture(new FixtureId(id));
            }
            catch (HunchException refusal) when (refusal.Status == Status.StaleId || refusal.Status == Status.Panic)
            {
                // A script has removed it by its id, or the world has stopped.
            }
        }
    }
}
