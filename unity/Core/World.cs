#nullable enable
using System;

namespace Hunch
{
    /// <summary>All that changes in one running game on one level. Metres, seconds and radians, with Y up.</summary>
    /// <remarks>
    /// A call that is refused throws <see cref="HunchException"/>. Any call may come from any thread. One that takes
    /// a buffer gives a view of it, and replaces it with a longer one only if the list does not fit.
    /// </remarks>
    public sealed class World : IDisposable
    {
        private readonly WorldHandle handle;

        public World(Level level, WorldDef? def = null) => handle = Calls.WorldCreate(Limits.AbiVersion, level.Handle, def);

        public void Dispose() => handle.Dispose();

        // Who is in it

        /// <summary>Changes its light and sound, or what its guards assume. It costs as much as a change of level.</summary>
        public void SetDef(WorldDef def) => Calls.WorldSetDef(handle, def);

        /// <summary>Adds a squad: guards who, while they are aware, pool what they perceive as if by radio.</summary>
        public SquadId AddSquad(SquadDef? def = null) => Calls.AddSquad(handle, def);

        public void SetSquadDef(SquadId squad, SquadDef def) => Calls.SetSquadDef(handle, squad, def);

        /// <summary>Removes a squad, and its guards with it.</summary>
        public void RemoveSquad(SquadId squad) => Calls.RemoveSquad(handle, squad);

        /// <summary>Adds a guard. Where it stands and which way it faces (null for +X) are also its post.</summary>
        public GuardId AddGuard(SquadId squad, Vec3 position, Vec3? facing = null, GuardDef? def = null) =>
            Calls.AddGuard(handle, squad, position, facing, def);

        public void SetGuardDef(GuardId guard, GuardDef def) => Calls.SetGuardDef(handle, guard, def);

        public void RemoveGuard(GuardId guard) => Calls.RemoveGuard(handle, guard);

        /// <summary>Adds someone who can be hunted. Guards cannot perceive it until it has a pose.</summary>
        public TargetId AddTarget(TargetDef? def = null) => Calls.AddTarget(handle, def);

        public void SetTargetDef(TargetId target, TargetDef def) => Calls.SetTargetDef(handle, target, def);

        /// <summary>Removes a target, which ends every hunt for it.</summary>
        public void RemoveTarget(TargetId target) => Calls.RemoveTarget(handle, target);

        // Fixtures

        /// <summary>Adds a door, as a box that fills its doorway.</summary>
        public FixtureId AddDoor(BoxVolume volume, DoorState state) => Calls.AddDoor(handle, volume, state);

        /// <summary>Adds a box that nobody can walk into. It stops neither sight nor sound.</summary>
        public FixtureId AddBlocker(BoxVolume volume) => Calls.AddBlocker(handle, volume);

        /// <summary>Adds a box of light or shadow, from 0 (pitch dark) to 1. Where they overlap, the smallest counts.</summary>
        public FixtureId AddLight(BoxVolume volume, float brightness) => Calls.AddLight(handle, volume, brightness);

        /// <summary>Adds a box that sets where a guard may go, where a target is safe, or where it trespasses.</summary>
        public FixtureId AddArea(BoxVolume volume, AreaKind kind) => Calls.AddArea(handle, volume, kind);

        /// <summary>Adds a locker or the like. Put it within 1.5 m of a target inside.</summary>
        public FixtureId AddHidingSpot(Vec3 position) => Calls.AddHidingSpot(handle, position);

        /// <summary>Adds a body or the like. The first guard of each squad to see it raises a search from there.</summary>
        public FixtureId AddEvidence(Vec3 position, uint tag = 0) => Calls.AddEvidence(handle, position, tag);

        public void SetDoor(FixtureId door, DoorState state) => Calls.SetDoor(handle, door, state);

        public void SetLight(FixtureId light, float brightness) => Calls.SetLight(handle, light, brightness);

        /// <summary>Switches a fixture on or off. One that is off has no effect.</summary>
        public void SetFixtureEnabled(FixtureId fixture, bool enabled) =>
            Calls.SetFixtureEnabled(handle, fixture, enabled ? 1u : 0u);

        /// <summary>Gives a fixture a new box. Moving a door or a blocker costs as much as adding one.</summary>
        public void MoveFixture(FixtureId fixture, BoxVolume volume) => Calls.MoveFixture(handle, fixture, volume);

        public void RemoveFixture(FixtureId fixture) => Calls.RemoveFixture(handle, fixture);

        /// <summary>The light, from 0 to 1, on someone whose feet are there.</summary>
        public float LightAt(Vec3 position) => Calls.GetLightAt(handle, position);

        // Each frame

        /// <summary>Says where a guard's feet are and which way it looks. With no facing it keeps the last one.</summary>
        public void SetGuardPose(GuardId guard, Vec3 position, Vec3? facing = null) =>
            Calls.SetGuardPose(handle, guard, position, facing);

        /// <summary>Says where a target's feet are and how it holds itself. Only the guards' senses ever read this.</summary>
        public void SetTargetPose(TargetId target, Vec3 position, Stance stance = Stance.Standing) =>
            Calls.SetTargetPose(handle, target, position, stance);

        /// <summary>Makes a noise that a default guard just hears at that range: about 15 m for a bottle and 100 for a shot.</summary>
        public void MakeNoise(Vec3 position, float range, NoiseKind kind = NoiseKind.Distraction, uint tag = 0) =>
            Calls.MakeNoise(handle, position, range, kind, tag);

        /// <summary>Lets time pass: guards perceive, beliefs spread, and there are new orders and events.</summary>
        public void Step(float seconds) => Calls.Step(handle, seconds);

        /// <summary>What a guard should do now.</summary>
        public Order Order(GuardId guard) => Calls.GetOrder(handle, guard);

        /// <summary>The corners that a guard has yet to pass.</summary>
        public ReadOnlySpan<Vec3> Route(GuardId guard, ref Vec3[] buffer) => Calls.GetRoute(handle, guard, ref buffer);

        /// <summary>What happened in the last step, and in the calls since the step before, in order of time.</summary>
        public ReadOnlySpan<GuardEvent> Events(ref GuardEvent[] buffer) => Calls.GetEvents(handle, ref buffer);

        /// <summary>A guard's awareness of one target, or by default of someone unseen.</summary>
        public (Awareness Awareness, float Meter) Awareness(GuardId guard, TargetId target = default) =>
            Calls.GetAwareness(handle, guard, target);

        /// <summary>The squad's probability for each node. With no target, it is the mean over all that the squad hunts.</summary>
        public ReadOnlySpan<float> Belief(SquadId squad, TargetId target, ref float[] buffer) =>
            Calls.GetBelief(handle, squad, target, ref buffer);

        /// <summary>The debug drawing.</summary>
        public ReadOnlySpan<Line> Draw(LineKind kinds, ref Line[] buffer) =>
            Calls.GetLines(handle, (uint)kinds, ref buffer);

        /// <summary>For cover that moves: gives the most pressing rays, and their count. Call it once after each step.</summary>
        public int TakeRays(Span<SightRay> rays) => Calls.TakeRays(handle, rays);

        /// <summary>Takes the game's answers, in any order and whenever they come.</summary>
        public void AnswerRays(ReadOnlySpan<Answer> answers) => Calls.AnswerRays(handle, answers);

        // Telling guards what to do

        /// <summary>Has a calm guard stand there.</summary>
        public void SetGuardPost(GuardId guard, Vec3 position, Vec3? facing = null) =>
            Calls.SetGuardPost(handle, guard, position, facing);

        /// <summary>Has a calm guard walk from stop to stop. With none it goes to whatever has been unwatched longest.</summary>
        public void SetGuardPatrol(GuardId guard, ReadOnlySpan<Stop> stops = default) =>
            Calls.SetGuardPatrol(handle, guard, stops);

        /// <summary>Keeps a guard within an area of the kind Bounds, or with none lets it go anywhere.</summary>
        public void SetGuardBounds(GuardId guard, FixtureId area) => Calls.SetGuardBounds(handle, guard, area);

        /// <summary>Alerts every guard of a squad to an intruder near a place.</summary>
        public void RaiseAlarm(SquadId squad, Vec3 position) => Calls.RaiseAlarm(handle, squad, position);

        /// <summary>Ends all of a squad's hunts, and makes its guards unaware.</summary>
        public void CallOff(SquadId squad) => Calls.CallOff(handle, squad);

        /// <summary>Sets a guard's awareness of a target, or of an unknown intruder. Any new hunt begins at the position.</summary>
        public void SetAwareness(GuardId guard, TargetId target, Awareness awareness, Vec3 position) =>
            Calls.SetAwareness(handle, guard, target, awareness, position);

        /// <summary>For a time, a guard perceives nothing and stands still. 0 brings it round at once.</summary>
        public void Stun(GuardId guard, float seconds) => Calls.Stun(handle, guard, seconds);

        /// <summary>Takes a guard over for a cutscene, or gives it back.</summary>
        public void TakeOver(GuardId guard, bool takenOver) => Calls.TakeOver(handle, guard, takenOver ? 1u : 0u);

        /// <summary>The guard cannot get to its goal, and takes another.</summary>
        public void ReportUnreachable(GuardId guard) => Calls.ReportUnreachable(handle, guard);

        // For games with their own perception

        /// <summary>The squad sees the target. Report it every frame: the search begins when the reports stop.</summary>
        public void ReportSighting(SquadId squad, TargetId target, Vec3 position, Vec3? velocity = null) =>
            Calls.ReportSighting(handle, squad, target, position, velocity);

        /// <summary>The squad heard something within a radius of there. Trust is the chance that a target made it.</summary>
        public void ReportHeard(SquadId squad, Vec3 position, float radius, float trust) =>
            Calls.ReportHeard(handle, squad, position, radius, trust);

        /// <summary>The squad looked at these nodes and saw nobody, with that chance of seeing anyone who was there.</summary>
        public void ReportEmpty(SquadId squad, ReadOnlySpan<uint> nodes, float chance = 1) =>
            Calls.ReportEmpty(handle, squad, nodes, chance);

        /// <summary>The same for every node in a guard's zones.</summary>
        public void ReportViewEmpty(GuardId guard, float chance = 1) => Calls.ReportViewEmpty(handle, guard, chance);

        // Saving and recording

        /// <summary>The whole world but its level, as versioned and checksummed bytes.</summary>
        public byte[] Save() => Calls.WorldSave(handle);

        /// <summary>A checksum of all that a save would hold, and as slow. It is the same on every platform.</summary>
        public ulong StateHash() => Calls.WorldStateHash(handle);

        /// <summary>Replaces all that is in the world with a saved one, whose ids all work again.</summary>
        public void Restore(ReadOnlySpan<byte> bytes) => Calls.WorldRestore(handle, bytes);

        /// <summary>Moves to another level. Every id keeps working, and belief moves to the nearest nodes.</summary>
        public void SetLevel(Level level) => Calls.WorldSetLevel(handle, level.Handle);

        /// <summary>Records every call from now on, and keeps at least the last so many seconds. 0 stops, and forgets it.</summary>
        public void Record(float seconds) => Calls.WorldRecord(handle, seconds);

        /// <summary>The recording so far, as a file for the replay command. A poisoned world still gives it.</summary>
        public byte[] SaveRecording() => Calls.WorldSaveRecording(handle);
    }
}
