#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using Hunch.Staging;
using UnityEngine;
using UnityEngine.Events;

namespace Hunch
{
    /// <summary>Runs the guards of a scene. Add one, and Hunch's other components find it by themselves.</summary>
    /// <remarks>The level is measured from this object, so move it only with the whole scene.</remarks>
    [AddComponentMenu("Hunch/Hunch World"), DefaultExecutionOrder(-100), DisallowMultipleComponent]
    public sealed class HunchWorld : HunchBehaviour
    {
        /// <summary>Every layer but TransparentFX, Ignore Raycast, Water and UI.</summary>
        internal const int SolidLayers = ~(1 << 1 | 1 << 2 | 1 << 4 | 1 << 5);

        private const int BakeMillisecondsPerFrame = 8;
        private const uint MaxRays = 16, NodesPerSlice = 8;
        private static readonly List<HunchWorld> Running = new List<HunchWorld>();

        [Tooltip("The baked level. With none, it bakes when the game starts. Assigning another in play keeps every guard and hunt.")]
        public HunchLevel? level;
        [Tooltip("The defaults for guards and squads that have no profile. A player who runs and hides gets away about 70%, 40% or 15% of the time.")]
        public Preset difficulty = Preset.Normal;
        [Tooltip("Its light and sound, and what guards assume about the player's speed.")]
        public HunchWorldProfile? profile;
        [Tooltip("How its squads search.")]
        public HunchSquadProfile? squadProfile;
        [Tooltip("A profile for each squad that differs.")]
        public List<SquadOverride> squadOverrides = new List<SquadOverride>();
        [Tooltip("Whether the game is played in the XY plane, with 2D physics. Guards then look along their +X.")]
        public bool is2D;
        [Tooltip("The scale of the scene. Units, 0.001 to 10000, default 1. A guard should be about 0.6 m wide. Raise it and guards walk, see and hear farther. Bake again afterwards.")]
        public float unitsPerMetre = 1;
        [Tooltip("The physics layers that stop sight and sound. Colliders with no Rigidbody are baked, and others count if Physics Rays is on. Guards' and targets' own never count.")]
        public LayerMask collisionMask = SolidLayers;
        [Tooltip("Whether guards also cast physics rays, so that crates and lorries that move can hide a target. Guards then no longer trust one look to clear a place.")]
        public bool physicsRays;
        [Tooltip("Whether the scene's point, spot and area Lights are lamps for guards. Lamps add to the Ambient Light of the world's profile, so lower that from 1 to give the player shadows. It is ticked when a world is added in the editor.")]
        public bool usesSceneLights;
        [Tooltip("Whether it steps in FixedUpdate instead of Update. Tick it if the player moves there, so that footsteps follow an even speed.")]
        public bool stepsInFixedUpdate;
        [Tooltip("How much of the latest play it keeps for SaveRecording, at least. Seconds, 0 (off) to 1e9, default 0. Raise it and a replay goes farther back; each second takes about 3 KB for each guard."), Min(0)]
        public float recordSeconds;
        [Tooltip("How the level is made from the scene.")]
        public BakeSettings baking = new BakeSettings();

        [Tooltip("Something has happened to a guard, at that place.")]
        public UnityEvent<HunchWatcher, EventKind, Cause, Vector3> guardEvent = new UnityEvent<HunchWatcher, EventKind, Cause, Vector3>();
        [Tooltip("Something has happened at that place that concerns no guard, or a guard that has no component, such as one that a script added through Core.")]
        public UnityEvent<GuardEvent, Vector3> worldEvent = new UnityEvent<GuardEvent, Vector3>();
        [Tooltip("The squad with that name is in a new phase.")]
        public UnityEvent<string, Phase> phaseChanged = new UnityEvent<string, Phase>();
        [Tooltip("A bake in play has got this far, from 0 to 1.")]
        public UnityEvent<float> bakeProgressed = new UnityEvent<float>();
        [Tooltip("A bake in play is done, and guards use it.")]
        public UnityEvent bakeFinished = new UnityEvent();
        [Tooltip("A bug in Hunch has stopped this world. Its guards stand still.")]
        public UnityEvent poisoned = new UnityEvent();

        // A recompile in play makes a new stage, so Unity must not carry these over it.
        [NonSerialized] private HunchLevel? loaded;
        [NonSerialized] private bool hasBegunBake;
        [NonSerialized] private string? playReport;
        private Bake? bake;
        private BakeReport? pendingReport;
        private SceneLights? lights;
        private SceneObstacles? obstacles;
        private RayCaster? caster;

        /// <summary>The underlying world, which works by id and in Hunch's metres. This component disposes of it.</summary>
        public World Core => Live.World;

        /// <summary>Converts between Unity's coordinates and those of <see cref="Core"/>.</summary>
        public Coordinates Coordinates => new Coordinates(transform.ToFrame(), is2D, unitsPerMetre);

        /// <summary>Whether guards have a level to move on.</summary>
        public bool HasLevel => Stage?.Level != null;

        /// <summary>What the bake of its level took as floor and as wall, and what it skipped and why.</summary>
        public string Report => playReport ?? (level != null ? level.Report : "");

        internal Stage? Stage { get; private set; }

        private Stage Live => Stage ?? throw new InvalidOperationException($"{name}: a HunchWorld runs only in play, while it is enabled.");

        /// <summary>The world closest in the hierarchy, or else one in the same scene, or else any. Null if there is none.</summary>
        public static HunchWorld? Nearest(Component to)
        {
            var worlds = Application.isPlaying ? Running : EditedWorlds.All();
            for (var ancestor = to.transform; ancestor != null; ancestor = ancestor.parent)
                foreach (var world in worlds)
                    if (world.transform.IsChildOf(ancestor)) return world;
            foreach (var world in worlds)
                if (world.gameObject.scene == to.gameObject.scene) return world;
            return worlds.Count > 0 ? worlds[0] : null;
        }

        /// <summary>Makes a noise that a default guard just hears at that many metres: about 15 for a bottle and 100 for a shot.</summary>
        public void MakeNoise(Vector3 place, float range, NoiseKind kind = NoiseKind.Distraction, uint noiseTag = 0) =>
            Live.MakeNoise(place.ToHunch(), range, kind, noiseTag);

        /// <summary>Alerts a squad to an intruder near a place. An empty name alerts every squad.</summary>
        public void RaiseAlarm(Vector3 place, string squad = "") => Live.RaiseAlarm(place.ToHunch(), squad);

        /// <summary>Ends the hunts of a squad. An empty name ends those of every squad.</summary>
        public void CallOff(string squad = "") => Live.CallOff(squad);

        /// <summary>How alarmed a squad is. An empty name gives the phase of the most alarmed squad.</summary>
        public Phase PhaseOf(string squad = "") => Live.Phase(squad);

        /// <summary>The seconds until <see cref="PhaseOf"/> would fall with no more news, for a countdown.</summary>
        public float PhaseTimeLeft(string squad = "") => Live.PhaseTimeLeft(squad);

        /// <summary>What a squad has learnt of its targets. An empty name gives what every squad has.</summary>
        public List<HunchHabit> Habits(string squad = "") => Live.Habits(squad).ConvertAll(habit => new HunchHabit(habit, Live));

        /// <summary>Makes a squad forget what it has learnt. Its hunts go on. An empty name makes every squad forget.</summary>
        public void ForgetHabits(string squad = "") => Live.ForgetHabits(squad);

        /// <summary>The light, from 0 to 1, on someone whose feet are there: for a light gem.</summary>
        public float LightAt(Vector3 place) => Live.LightAt(place.ToHunch());

        /// <summary>The name that a <see cref="HunchMarker"/> gives to the room that holds a place. It is empty if there is none.</summary>
        public string RoomNameAt(Vector3 place) => Live.RoomNameAt(place.ToHunch());

        /// <summary>A squad's probability that whoever it hunts is in the room, or the rooms, with this name. With no squad it is the highest of any.</summary>
        public float BeliefInRoom(string room, string squad = "") => Live.BeliefInRoom(room, squad);

        /// <summary>What the guards know and plan. Components' own properties, such as positions, are yours to save.</summary>
        public byte[] SaveState() => Live.SaveState();

        /// <summary>As <see cref="SaveState()"/>, into an array that is replaced only if it is too short. That is quicker, and makes no garbage.</summary>
        public ReadOnlySpan<byte> SaveState(ref byte[] buffer) => Live.SaveState(ref buffer);

        /// <summary>Restores what <see cref="SaveState()"/> returned, in this scene or a fresh copy of it. Objects are matched by their paths.</summary>
        public void RestoreState(byte[] bytes)
        {
            if (!HasLevel) FinishBake();
            Live.RestoreState(bytes);
        }

        /// <summary>Writes the last <see cref="recordSeconds"/> or more to a file, by convention NAME.hunchrecording, for <c>hunch replay</c>.</summary>
        /// <remarks>Recording goes on. After <see cref="poisoned"/>, this is the bug report.</remarks>
        public void SaveRecording(string path) => File.WriteAllBytes(path, Live.SyncAll().SaveRecording());

        /// <summary>In play: finishes any bake, writes PATH.hunchlevel and PATH.hunchsave for <c>hunch check</c>, and returns that command.</summary>
        public string SaveForCheck(string path)
        {
            FinishBake();
            return CheckFiles.Write(Live, path);
        }

        /// <summary>Reads the scene as it is now, and gives a bake for the caller to advance and dispose of.</summary>
        public Bake ReadScene() => ReadScene(out _);

        /// <summary>Reads the scene into a bake, and says what it took and what it skipped.</summary>
        public Bake ReadScene(out BakeReport report)
        {
            var scene = new SceneReader(this);
            report = scene.Report;
            return scene.Begin();
        }

        /// <summary>Whether a bake would now read something other than what <see cref="level"/> was baked from. It reads the whole scene.</summary>
        /// <remarks>It is false if there is no level, or if the level has no fingerprint.</remarks>
        public bool IsStale()
        {
            if (level == null || level.Fingerprint == 0) return false;
            try
            {
                ReadScene(out var report).Dispose();
                return report.Fingerprint != level.Fingerprint;
            }
            catch (HunchException refusal) when (refusal.Status == Status.InvalidArgument || refusal.Status == Status.TooLarge)
            {
                // What was baked once can no longer be, so it has changed.
                return true;
            }
        }

        /// <summary>In play: bakes the scene again, for 8 ms of each frame. Guards use the old level meanwhile.</summary>
        public void BeginBake()
        {
            _ = Live; // Throws outside play.
            hasBegunBake = true;
            var next = ReadScene(out var report);
            CancelBake();
            (bake, pendingReport) = (next, report);
        }

        /// <summary>Does the rest of a bake at once, or all of one if there is no level yet.</summary>
        public void FinishBake()
        {
            TakeLevel();
            if (bake == null && !HasLevel) BeginBake();
            if (bake == null) return;
            try { Live.SetLevel(bake.Finish()); }
            finally { CancelBake(); }
            pendingReport!.AddLevel(Live.Level!, Coordinates);
            playReport = pendingReport.ToString();
            foreach (var warning in pendingReport.Warnings) Debug.LogWarning($"Hunch baked {name}. {warning}", this);
            bakeFinished.Invoke();
        }

        public override IEnumerable<string> Warnings()
        {
            if (level != null && level.IsEmpty) yield return "Its level is empty. Press Bake, or clear the level to bake when the game starts.";
            if (level != null && !level.IsEmpty && level.Fingerprint == 0) yield return "Hunch cannot tell whether its level is stale until you press Bake again.";
            if (collisionMask.value == 0) yield return "Its collision mask is empty, so no collider stops sight.";
        }

        /// <summary>Whether Hunch refused something, or its native library is missing or out of date.</summary>
        internal static bool IsOurs(Exception problem) =>
            problem is HunchException || problem is DllNotFoundException || problem is EntryPointNotFoundException;

        private protected override void Read()
        {
            var stage = Live;
            stage.RecordSeconds = recordSeconds;
            var def = profile != null ? profile.ToDef() : WorldDef.Default();
            def.MaxRays = physicsRays ? MaxRays : 0;
            (stage.Def, stage.Difficulty, stage.Caster) = (def, difficulty, caster ??= new PhysicsCaster(this).Cast);
            stage.SquadDef = squadProfile != null ? squadProfile.ToDef() : (SquadDef?)null;
            stage.SquadOverrides.Clear();
            foreach (var each in squadOverrides)
                if (each.profile != null) stage.SquadOverrides[each.squad] = each.profile.ToDef();
            stage.Coordinates = Coordinates;
        }

        private protected override void Outline(Outlines lines, in Frame pose)
        {
            if (baking.Limit(lines.Coordinates) is BoxVolume bounds) lines.Box(bounds);
        }

        private protected override void Notify(in Notification notification)
        {
            var (happened, place) = (notification.Event, notification.Place.ToUnity());
            if (happened.Kind == EventKind.PhaseChanged && notification.Guard is Watcher watcher) phaseChanged.Invoke(watcher.Squad, (Phase)happened.Tag);
            if (notification.Kind == NotificationKind.Poisoned) poisoned.Invoke();
            else if (notification.Guard == null) worldEvent.Invoke(happened, place);
            else guardEvent.Invoke((HunchWatcher)notification.Guard.Host, happened.Kind, happened.Cause, place);
        }

        // A recompile in play calls only OnDisable and OnEnable, so those two create and free everything native.
        private void OnEnable()
        {
            try { Stage = new Stage(this); }
            catch (Exception problem) when (IsOurs(problem))
            {
                Debug.LogError($"Hunch cannot start, because its native library is missing or out of date. {problem.Message}", this);
                return;
            }
            (lights, obstacles) = (new SceneLights(this), new SceneObstacles(this));
            Running.Add(this);
            HunchMember.Gather();
        }

        private void OnDisable()
        {
            CancelBake();
            Stage?.Dispose();
            (Stage, loaded, hasBegunBake, playReport, lights, obstacles) = (null, null, false, null, null, null);
            Running.Remove(this);
            HunchMember.Gather();
        }

        private void Update()
        {
            if (Stage == null || Stage.IsPoisoned) return;
            lights!.Update();
            obstacles!.Update();
            try
            {
                TakeLevel();
                if (!HasLevel && !hasBegunBake) BeginBake();
                AdvanceBake();
            }
            catch (HunchException refusal)
            {
                CancelBake();
                LogError(refusal);
            }
            if (!stepsInFixedUpdate && Time.deltaTime > 0) Stage?.Step(Time.deltaTime);
        }

        private void FixedUpdate()
        {
            if (stepsInFixedUpdate) Stage?.Step(Time.deltaTime);
        }

        // Unity calls this only as a designer adds a world, so one in an older scene does not begin to use Lights unasked.
        private void Reset() => usesSceneLights = true;

        private void TakeLevel()
        {
            if (level == loaded) return;
            loaded = level;
            if (level == null) return;
            Live.SetLevel(level.Load());
            playReport = null;
            CancelBake();
        }

        private void AdvanceBake()
        {
            if (bake == null) return;
            var (clock, progress) = (System.Diagnostics.Stopwatch.StartNew(), 0f);
            while (progress < 1 && clock.ElapsedMilliseconds < BakeMillisecondsPerFrame) progress = bake.Advance(NodesPerSlice);
            if (progress < 1) bakeProgressed.Invoke(progress);
            else FinishBake();
        }

        private void CancelBake()
        {
            bake?.Dispose();
            bake = null;
        }

        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        private static void ForgetLastPlay() => Running.Clear();
    }

    /// <summary>A profile for one squad, in place of the world's.</summary>
    [Serializable]
    public sealed class SquadOverride
    {
        [Tooltip("The squad's name, as its guards have it.")]
        public string squad = "";
        [Tooltip("How it searches.")]
        public HunchSquadProfile? profile;
    }
}
