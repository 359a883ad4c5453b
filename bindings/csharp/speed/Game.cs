#nullable enable
using System;
using System.Diagnostics;
using Hunch.Staging;

namespace Hunch.Speed
{
    /// <summary>The twin of benches/speed/game.rs, on a stage, as Unity's components would play it.</summary>
    internal sealed class Game : IDisposable
    {
        private const float Tick = 1f / 60;

        private readonly Stage stage = new Stage(new Actor());
        private readonly TargetMember target = new TargetMember(new Actor());
        private readonly Door[] doors;
        private readonly Guard[] guards;
        private readonly SquadId[] squads;

        public Game(byte[] level, Script script)
        {
            var (squadDef, guardDef) = (SquadDef.Default(), GuardDef.Default());
            (squadDef.Cunning, squadDef.MaxSearchers, guardDef.SearchTime) = (1, (uint)script.GuardsPerSquad, 1e9f);
            stage.SquadDef = squadDef;
            stage.SetLevel(Level.Load(level));

            doors = Array.ConvertAll(script.Doors, door => new Door(door.Centre, door.Size));
            foreach (var door in doors) Join(door.Member);
            target.Pose.Origin = script.Frames[0].Target;
            Join(target);
            guards = new Guard[script.Guards.Length];
            for (var i = 0; i < guards.Length; i++)
            {
                guards[i] = new Guard((i / script.GuardsPerSquad).ToString(), script.Guards[i], guardDef);
                Join(guards[i].Member);
            }
            squads = stage.Squads();
            for (var i = 0; i < squads.Length; i++) stage.World.ReportSighting(squads[i], new TargetId(target.Id), script.Leads[i]);
        }

        public int AlertGuards => Array.FindAll(guards, guard => guard.Member.Order.Awareness == Awareness.Alert).Length;

        /// <summary>The seconds that the frame spends in Hunch.</summary>
        public double Play(in Moment frame)
        {
            var began = Stopwatch.GetTimestamp();
            target.Pose.Origin = frame.Target;
            if (frame.SquadTold >= 0) stage.World.ReportSighting(squads[frame.SquadTold], new TargetId(target.Id), frame.Target);
            if (frame.NoiseRange > 0) stage.MakeNoise(frame.Noise, frame.NoiseRange, NoiseKind.Distraction, 0);
            if (frame.Door >= 0) doors[frame.Door].Member.Setup.DoorState = frame.DoorState;
            stage.Step(Tick);
            foreach (var guard in guards) guard.Steer(Tick);
            var took = Stopwatch.GetTimestamp() - began;
            foreach (var guard in guards) guard.Settle();
            return (double)took / Stopwatch.Frequency;
        }

        /// <summary>Times a save and a restore through the stage, which also names and resets its members.</summary>
        public void TimeSaving(Action<string, Action> time)
        {
            var save = stage.SaveState();
            time("Save, with the scene", () => stage.SaveState());
            var buffer = new byte[save.Length];
            time("Save, with the scene, into a kept buffer", () => stage.SaveState(ref buffer));
            time("Restore, with the scene", () => stage.RestoreState(save));
        }

        public void Dispose() => stage.Dispose();

        private void Join(Member member)
        {
            stage.Add(member);
            member.Sync();
        }
    }
}
