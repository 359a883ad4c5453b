#nullable enable
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;

namespace Hunch.Speed
{
    /// <summary>The twin of benches/speed/calls/features.rs, which describes the files.</summary>
    internal sealed class Features
    {
        private const float Tick = 1f / 60;
        private const LineKind Kinds = LineKind.Zone | LineKind.Route | LineKind.Belief | LineKind.Sound | LineKind.Fixture;

        private readonly string[] batches;
        private readonly byte[] save;
        private readonly Level level;
        private readonly World world;
        private readonly Dictionary<string, Action<int>> table;
        private Level? otherLevel;
        private double longest;

        public Features(string folder)
        {
            var levelFile = File.ReadAllBytes(Path.Combine(folder, "frame.hunchlevel"));
            var raysSave = File.ReadAllBytes(Path.Combine(folder, "rays.hunchsave"));
            var teleportersFile = File.ReadAllBytes(Path.Combine(folder, "teleporters.hunchlevel"));
            var yard = Level.FromGrid(Enumerable.Repeat((byte)1, 32 * 32).ToArray(), 32);
            level = Level.Load(levelFile);
            batches = File.ReadAllLines(Path.Combine(folder, "frame.batches"));
            save = File.ReadAllBytes(Path.Combine(folder, "frame.hunchsave"));
            world = new World(level);
            world.Restore(save);

            FixtureId Fixture(string name) => new FixtureId(world.FindId(name));
            var (door, blocker, light, lamp, screen) = (Fixture("door"), Fixture("blocker"), Fixture("light"), Fixture("lamp"), Fixture("screen"));
            var (squad, target) = (new SquadId(world.FindId("squad")), new TargetId(world.FindId("target")));
            var guards = Enumerable.Range(0, 32).Select(i => new GuardId(world.FindId($"guard {i}"))).ToArray();
            var positions = level.Positions();
            var nodes = Enumerable.Range(0, 64).Select(i => (uint)(i * positions.Length / 64)).ToArray();
            var places = Array.ConvertAll(nodes, node => positions[node]);
            var source = new Source(Path.Combine(folder, "frame.source"), nodes, places);
            var stops = places.Take(8).Select(place => new Stop { Position = place }).ToArray();
            var (east, lampDef, screenDef, keyholder) = (new Vec3(1, 0, 0), LampDef.Default(), ScreenDef.Default(), GuardDef.Default());
            keyholder.Keys = 1;
            var (route, events, habits, cone, floats, lines) = (new Vec3[0], new GuardEvent[0], new Habit[0], new ConeVertex[0], new float[0], new Line[0]);
            var (bytes, rays, answers) = (new byte[0], new SightRay[16], new Answer[16]);

            GuardId Guard(int i) => guards[i % 32];
            Vec3 Place(int i) => places[i % 64];
            BoxVolume Box(int i) => new BoxVolume { Centre = Place(i), Size = new Vec3(2, 4, 2) };
            float Share(int i) => i % 2 == 0 ? 0.25f : 0.75f;
            void Record(int i) { if (i == 0) world.Record(60); }
            void WantRays(int i) { if (i == 0) world.Restore(raysSave); }

            void AnswerRays()
            {
                var count = world.TakeRays(rays);
                for (var ray = 0; ray < count; ray++) answers[ray].Ticket = rays[ray].Ticket;
                world.AnswerRays(answers.AsSpan(0, count));
            }

            void StepThroughTeleporters(int i)
            {
                if (i == 0) world.SetLevel(otherLevel = Level.Load(teleportersFile));
                world.SetGuardPose(Guard(i), Place(i), east);
                world.SendGuard(Guard(i), Place(i + 32), true);
                world.Step(Tick);
                foreach (var guard in guards)
                {
                    var order = world.Order(guard);
                    if (order.Teleports != 0) world.SetGuardPose(guard, order.Next, east);
                }
            }

            table = new Dictionary<string, Action<int>>
            {
                ["Give a guard's pose"] = i => world.SetGuardPose(Guard(i), Place(i), east),
                ["Give a target's pose"] = i => world.SetTargetPose(target, Place(i)),
                ["Step"] = _ => world.Step(Tick),
                ["Step with the game's rays"] = i => { WantRays(i); world.Step(Tick); AnswerRays(); },
                ["Take and answer 16 rays"] = i => { WantRays(i); AnswerRays(); },
                ["Step through teleporters"] = StepThroughTeleporters,
                ["Read an order or a chore"] = i => world.Order(Guard(i)),
                ["Read a posture"] = i => world.Posture(Guard(i), east, 0, Tick),
                ["Read a route"] = i => world.Route(Guard(i), ref route),
                ["Read the events and cues"] = _ => world.Events(ref events),

                ["Open or shut a door"] = i => world.SetDoor(door, i % 2 == 0 ? DoorState.Open : DoorState.Closed),
                ["Change a door's keys"] = i => world.SetDoorKeys(door, (uint)i % 2),
                ["Watch a door for clues"] = i => world.SetFixtureWatched(door, i % 2 == 1),
                ["Add and remove a door"] = i => world.RemoveFixture(world.AddDoor(Box(i), DoorState.Closed)),
                ["Move a blocker"] = i => world.MoveFixture(blocker, Box(i)),
                ["Dim a light"] = i => world.SetLight(light, Share(i)),
                ["Add and remove a lamp"] = i => world.RemoveFixture(world.AddLamp(Place(i))),
                ["Move a lamp"] = i => world.SetLampPose(lamp, Place(i)),
                ["Dim a lamp"] = i => { lampDef.Brightness = Share(i); world.SetLampDef(lamp, lampDef); },
                ["Move a screen"] = i => world.MoveFixture(screen, Box(i)),
                ["Thin a screen"] = i => { screenDef.Opacity = Share(i); world.SetScreenDef(screen, screenDef); },
                ["Add and remove an area"] = i => world.RemoveFixture(world.AddArea(Box(i), AreaKind.Trespass)),
                ["Add and remove a hiding spot"] = i => world.RemoveFixture(world.AddHidingSpot(Place(i))),
                ["Add and remove evidence"] = i => world.RemoveFixture(world.AddEvidence(Place(i))),
                ["Add and remove a prize"] = i => world.RemoveFixture(world.AddMarker(Place(i), MarkerKind.Prize, "gem")),

                ["Make a noise"] = i => world.MakeNoise(Place(i), 15),
                ["Report a sighting"] = i => world.ReportSighting(squad, target, Place(i)),
                ["Report a sound"] = i => world.ReportHeard(squad, Place(i), 5, 0.5f),
                ["Report 64 nodes empty"] = _ => world.ReportEmpty(squad, nodes, 0.5f),
                ["Report a view empty"] = i => world.ReportViewEmpty(Guard(i), 0.5f),
                ["Raise an alarm and call it off"] = i => { world.RaiseAlarm(squad, Place(i)); world.CallOff(squad); },

                ["Add and remove a guard"] = i => world.RemoveGuard(world.AddGuard(squad, Place(i), east)),
                ["Add and remove a target"] = _ => world.RemoveTarget(world.AddTarget()),
                ["Add and remove a squad"] = _ => world.RemoveSquad(world.AddSquad()),
                ["Give a guard a def with keys"] = i => world.SetGuardDef(Guard(i), keyholder),
                ["Send a guard"] = i => world.SendGuard(Guard(i), Place(i), true),
                ["Drive and release a guard"] = i => { world.DriveGuard(Guard(i)); world.ReleaseGuard(Guard(i)); },
                ["Stun a guard"] = i => world.Stun(Guard(i), 5),
                ["Give a patrol of 8 stops"] = i => world.SetGuardPatrol(Guard(i), stops),

                ["Find the nearest node"] = i => level.NearestNode(Place(i)),
                ["Read the light at a place"] = i => world.LightAt(Place(i)),
                ["Name the room at a place"] = _ => world.RoomName(world.RoomAt(Place(0))),
                ["Find an id by name"] = _ => world.FindId("door"),
                ["Read the phase"] = _ => world.Phase(squad),
                ["Read the habits"] = _ => world.Habits(squad, target, ref habits),
                ["Read what a node sees"] = i => level.VisibleNodes(nodes[i % 64]),
                ["Read a sight cone"] = i => world.SightCone(Guard(i), target, 1, ref cone),
                ["Read a belief"] = _ => world.Belief(squad, target, ref floats),
                ["Read the belief by room"] = _ => world.RoomBelief(squad, target, ref floats),
                ["Read the belief in one room"] = _ => world.BeliefInRoom(squad, target, "vault"),
                ["Read the overlay's lines"] = _ => world.Draw(Kinds, ref lines),
                ["Read every node's position"] = _ => level.Positions(),

                ["Save"] = _ => world.Save(),
                ["Save, into a kept buffer"] = _ => world.Save(ref bytes),
                ["Restore"] = _ => world.Restore(save),
                ["Step while recording"] = i => { Record(i); world.Step(Tick); },
                ["Save a recording"] = i => { Record(i); world.SaveRecording(); },
                ["Save a recording, into a kept buffer"] = i => { Record(i); world.SaveRecording(ref bytes); },
                ["Change level and change back"] = _ => { world.SetLevel(yard); world.SetLevel(level); },
                ["Save the level"] = _ => level.Save(),
                ["Load the level"] = _ => Level.Load(levelFile).Dispose(),
                ["Build a graph"] = _ => source.BuildGraph().Dispose(),
                ["Bake"] = _ => source.Bake(false).Dispose(),
                ["Bake with teleporters"] = _ => otherLevel = source.Bake(true),
                ["Bake in slices"] = _ => (otherLevel, longest) = source.BakeInSlices(false),
                ["Bake with the game's rays"] = _ => (otherLevel, longest) = source.BakeInSlices(true),
            };
        }

        /// <summary>Gives <paramref name="print"/> the name of each batch's work, and the least seconds of a call.</summary>
        public void Time(Action<string, double> print)
        {
            foreach (var batch in batches.Select(line => line.Split('|')))
            {
                var ways = table.Where(way => way.Key.Split(',')[0] == batch[0]).ToList();
                if (ways.Count == 0) throw new InvalidOperationException($"The table lacks \"{batch[0]}\".");
                foreach (var (name, work) in ways)
                {
                    print(name, Least(work, int.Parse(batch[1]), int.Parse(batch[2])));
                    if (name == "Bake in slices") print("The longest of a bake's slices", longest);
                    if (Hash() != ulong.Parse(batch[3])) throw new InvalidOperationException($"\"{name}\" differs from C's.");
                }
            }
        }

        private ulong Hash()
        {
            using var other = otherLevel;
            if (other == null) return world.StateHash();
            otherLevel = null;
            world.SetLevel(other);
            var hash = world.StateHash();
            world.SetLevel(level);
            return hash;
        }

        private double Least(Action<int> work, int tries, int calls)
        {
            world.Record(0);
            world.Restore(save);
            var least = long.MaxValue;
            for (var first = 0; first < tries * calls; first += calls)
            {
                var began = Stopwatch.GetTimestamp();
                for (var i = first; i < first + calls; i++) work(i);
                least = Math.Min(least, Stopwatch.GetTimestamp() - began);
            }
            return (double)least / Stopwatch.Frequency / calls;
        }
    }
}
