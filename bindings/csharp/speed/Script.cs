#nullable enable
using System;
using System.IO;

namespace Hunch.Speed
{
    /// <summary>All that happens to the guards. `Script::to_bytes` in benches/speed/script.rs has the format.</summary>
    internal sealed class Script
    {
        public readonly int GuardsPerSquad;
        public readonly Vec3[] Leads, Guards;
        public readonly (Vec3 Centre, Vec3 Size)[] Doors;
        public readonly Moment[] Frames;

        public Script(string path)
        {
            using var file = new BinaryReader(File.OpenRead(path));
            int Whole() => (int)file.ReadSingle();
            Vec3 Place() => new Vec3(file.ReadSingle(), file.ReadSingle(), file.ReadSingle());

            var (squads, guardsPerSquad, doors, frames) = (Whole(), Whole(), Whole(), Whole());
            GuardsPerSquad = guardsPerSquad;
            Leads = Repeat(squads, Place);
            Guards = Repeat(squads * guardsPerSquad, Place);
            Doors = Repeat(doors, () => (Place(), Place()));
            Frames = Repeat(frames, () => new Moment
            {
                Target = Place(),
                SquadTold = Whole(),
                Noise = Place(),
                NoiseRange = file.ReadSingle(),
                Door = Whole(),
                DoorState = (DoorState)Whole(),
            });
        }

        private static T[] Repeat<T>(int count, Func<T> read)
        {
            var items = new T[count];
            for (var i = 0; i < count; i++) items[i] = read();
            return items;
        }
    }

    /// <summary>One frame of a script. A squad or a door of -1, or a range of 0, is none.</summary>
    internal struct Moment
    {
        public Vec3 Target, Noise;
        public int SquadTold, Door;
        public float NoiseRange;
        public DoorState DoorState;
    }
}
