#nullable enable
using System;
using System.Collections.Generic;

namespace Hunch.Staging
{
    /// <summary>Binds one world to the objects of a scene, for any engine. Use it on one thread.</summary>
    public sealed class Stage : IDisposable
    {
        public Coordinates Coordinates = new Coordinates(Frame.At(default));
        public Preset Difficulty = Preset.Normal;
        public WorldDef Def = WorldDef.Default();
        public float RecordSeconds;
        public RayCaster? Caster;

        /// <summary>The def of each squad that has no override, or null for the defaults of the difficulty.</summary>
        public SquadDef? SquadDef;
        public readonly Dictionary<string, SquadDef> SquadOverrides = new Dictionary<string, SquadDef>();

        internal readonly Dictionary<ulong, Member> Members = new Dictionary<ulong, Member>();
        internal GuardDef GuardDefaults;
        internal uint GuardCount;

        private readonly IHost host;
        private readonly List<(Member? To, Notification What)> queue = new List<(Member?, Notification)>();
        private readonly RayBatch rays = new RayBatch();
        private GuardEvent[] events = Array.Empty<GuardEvent>();
        private (string? Name, SquadId Id) lastSquad;
        private ulong lastKey;
        private bool isStepping, isDisposed, wasOwnRefused;

        public Stage(IHost host) => this.host = host;

        /// <summary>The world itself, which works by id and in Hunch's metres. The stage disposes of it.</summary>
        public World World { get; } = new World();

        /// <summary>Null until <see cref="SetLevel"/>. Meanwhile the stage takes commands, but does not step.</summary>
        public Level? Level { get; private set; }
        public bool IsPoisoned { get; private set; }

        /// <summary>Takes ownership of a level, and disposes of the last one. Every guard and hunt is kept.</summary>
        public void SetLevel(Level level)
        {
            if (level == Level) return;
            World.SetLevel(level);
            Level?.Dispose();
            Level = level;
        }

        public void Add(Member member)
        {
            if (isDisposed) throw new ObjectDisposedException(nameof(Stage));
            if (member.Stage == this) return;
            member.Leave();
            (member.Stage, member.Key) = (this, ++lastKey);
            Members.Add(member.Key, member);
            // Room for every guard to hear a shout and react at once, so that even that frame makes no garbage.
            if (member is Watcher && Buffers.Grow(ref events, Status.Ok, 8 * ++GuardCount))
                queue.Capacity = Math.Max(queue.Capacity, 3 * events.Length);
        }

        public Member? Find(ulong id) => id == 0 ? null : Members.GetValueOrDefault(World.MemberKey(id));

        /// <summary>Reads every host, steps the world, hands out the orders, and only then notifies the hosts.</summary>
        public void Step(float seconds)
        {
            if (isStepping) throw new InvalidOperationException("A handler cannot step the world that called it.");
            if (Level == null || IsPoisoned) return;
            isStepping = true;
            queue.Clear();
            try
            {
                SyncAll();
                while (World.TakeProblem(out var key) is HunchException problem)
                    (key == 0 ? host : Members.GetValueOrDefault(key)?.Host)?.LogError(problem);
                // A step that lacks the memory for a hunt has still run, so its orders and events stand.
                try { World.Step(seconds); }
                catch (HunchException shortage) when (shortage.Status == Status.OutOfMemory) { host.LogError(shortage); }
                if (Caster != null && Def.MaxRays > 0) rays.Serve(World, Coordinates, Def.MaxRays, Caster);
                foreach (var member in Members.Values) member.Receive(this, seconds);
                foreach (ref readonly var happened in World.Events(ref events)) Queue(happened);
                for (var i = 0; i < queue.Count; i++) Deliver(queue[i].To, queue[i].What);
            }
            catch (HunchException bug) when (bug.Status == Status.Panic)
            {
                IsPoisoned = true;
                foreach (var member in Members.Values) member.Reset();
                host.LogError(bug);
                Deliver(null, new Notification { Kind = NotificationKind.Poisoned });
            }
            finally { isStepping = false; }
        }

        public void MakeNoise(Vec3 place, float range, NoiseKind kind, uint tag) =>
            Sync().MakeNoise(Coordinates.Inward(place), range, kind, tag);

        public float LightAt(Vec3 place) => Sync().LightAt(Coordinates.Inward(place));

        public string RoomNameAt(Vec3 place) => SyncAll().RoomName(World.RoomAt(Coordinates.Inward(place)));

        /// <summary>The highest probability that the squad, or any squad if its name is empty, gives to a named room.</summary>
        public float BeliefInRoom(string room, string squad = "")
        {
            var highest = 0f;
            foreach (var id in Squads(squad)) highest = MathF.Max(highest, World.BeliefInRoom(id, default, room));
            return highest;
        }

        public void RaiseAlarm(Vec3 place, string squad = "") =>
            Array.ForEach(Squads(squad), id => World.RaiseAlarm(id, Coordinates.Inward(place)));

        public void CallOff(string squad = "") => Array.ForEach(Squads(squad), World.CallOff);

        /// <summary>How alarmed a squad is, or with an empty name the most alarmed squad.</summary>
        public Phase Phase(string squad = "") => World.Phase(SquadOrAll(squad));

        public float PhaseTimeLeft(string squad = "") => World.PhaseTimeLeft(SquadOrAll(squad));

        private SquadId SquadOrAll(string name) => name == "" ? default : Squads(name)[0];

        /// <summary>What a squad, or every squad, has learnt. Positions and directions are the engine's.</summary>
        public List<Habit> Habits(string squad = "")
        {
            var (habits, buffer) = (new List<Habit>(), Array.Empty<Habit>());
            foreach (var id in Squads(squad))
                foreach (var habit in World.Habits(id, default, ref buffer))
                {
                    var placed = habit;
                    placed.Position = Coordinates.Outward(habit.Position);
                    placed.Direction = Coordinates.OutwardVector(habit.Direction) * (1 / Coordinates.UnitsPerMetre);
                    habits.Add(placed);
                }
            return habits;
        }

        public void ForgetHabits(string squad = "") => Array.ForEach(Squads(squad), id => World.ForgetHabits(id, default));

        /// <summary>The squad that has a name, or every squad if the name is empty.</summary>
        public SquadId[] Squads(string name = "")
        {
            var (named, all) = (new SquadId(SyncAll().FindId(name)), Array.Empty<SquadId>());
            if (name == "") return World.Squads(ref all).ToArray();
            return named.IsNone ? throw HunchException.Invalid($"squad: no guard is in \"{name}\"") : new[] { named };
        }

        public byte[] SaveState() => NameMembers().Save();

        /// <summary>As <see cref="SaveState()"/>, into an array that is replaced only if it is too short.</summary>
        public ReadOnlySpan<byte> SaveState(ref byte[] buffer) => NameMembers().Save(ref buffer);

        /// <summary>Nothing is sent from here until the next step, so the game may still move its objects back.</summary>
        public void RestoreState(ReadOnlySpan<byte> bytes)
        {
            if (Level == null) throw new InvalidOperationException("The world has no level yet: finish its bake first.");
            NameMembers().RestoreMembers(bytes);
            foreach (var member in Members.Values) member.Reset();
            // The game puts each body back, but knows nothing of where its head was turned.
            foreach (var member in Members.Values)
            {
                var id = new GuardId(World.MemberId(member.Key));
                if (member is GuardMember guard && !id.IsNone) guard.FreeGaze = World.Posture(id, default, 0, 0).Facing;
            }
            queue.Clear();
        }

        /// <summary>Disposes of the world and the level. The members may then join another stage.</summary>
        public void Dispose()
        {
            foreach (var member in new List<Member>(Members.Values)) member.Leave();
            World.Dispose();
            Level?.Dispose();
            (Level, isDisposed) = (null, true);
        }

        /// <summary>Sends the properties of every host to the world now, and returns the world.</summary>
        public World SyncAll()
        {
            Sync();
            foreach (var member in Members.Values) Sync(member);
            return World;
        }

        /// <summary>Reads the host of a member, or with null that of the stage, and sends its properties to the world.</summary>
        internal World Sync(Member? member = null)
        {
            ref var wasRefused = ref member != null ? ref member.WasRefused : ref wasOwnRefused;
            try
            {
                HostOf(member).Read();
                if (member != null) member.Id = member.Send(this);
                else World.SyncWorld(Def, RecordSeconds);
                wasRefused = false;
            }
            catch (HunchException refusal)
            {
                // These never reach the world's queue of problems. A profile with too many zones is an example.
                if (!wasRefused && refusal.Status != Status.Panic) HostOf(member).LogError(refusal);
                wasRefused = true;
                member?.Reset();
            }
            if (member == null) (GuardDefaults, lastSquad) = (GuardDef.Default(Difficulty), default);
            return World;
        }

        /// <summary>Describes a squad and returns its id. Squad mates who follow one another share a single call.</summary>
        internal SquadId SyncSquad(string name)
        {
            if (name == lastSquad.Name) return lastSquad.Id;
            var def = SquadOverrides.TryGetValue(name, out var own) ? own : SquadDef ?? Hunch.SquadDef.Default(Difficulty);
            return (lastSquad = (name, World.SyncSquad(name, def))).Id;
        }

        internal void Queue(Member to, NotificationKind kind, Member? guard = null, Chore chore = Chore.None) =>
            queue.Add((to, new Notification { Kind = kind, Guard = guard, Chore = chore }));

        private IHost HostOf(Member? member) => member?.Host ?? host;

        private World NameMembers()
        {
            var ranked = new List<Member>(Members.Values);
            ranked.Sort((a, b) => (a.Host.SaveRank, a.Key).CompareTo((b.Host.SaveRank, b.Key)));
            SyncAll().NameMembers(ranked.ConvertAll(each => each.Key).ToArray(), ranked.ConvertAll(each => each.Host.SaveName));
            return World;
        }

        private void Queue(in GuardEvent happened)
        {
            var what = new Notification { Event = happened, Place = Coordinates.Outward(happened.Place) };
            if (happened.Kind == EventKind.Cue) what.Room = World.RoomName(World.RoomAt(happened.Place));
            what.Guard = Find(happened.Guard.Value);
            (what.Target, what.Fixture) = (Find(happened.Target.Value), Find(happened.Fixture.Value));
            var subject = happened.Kind == EventKind.Spotted || happened.Kind == EventKind.Caught ? what.Target : what.Fixture;
            if (what.Guard != null) queue.Add((what.Guard, what));
            if (what.Guard != null && subject != null) queue.Add((subject, what));
            queue.Add((null, what));
        }

        private void Deliver(Member? to, in Notification what)
        {
            // An earlier handler in this step may have removed a member that the notification names.
            bool HasLeft(Member? member) => member != null && member.Stage != this;
            if (isDisposed || HasLeft(to) || HasLeft(what.Guard) || HasLeft(what.Target) || HasLeft(what.Fixture)) return;
            try { HostOf(to).Notify(what); }
            catch (Exception thrown) { HostOf(to).LogError(thrown); }
        }
    }
}
