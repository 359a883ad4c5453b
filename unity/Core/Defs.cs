#nullable enable
using System;
using System.Runtime.InteropServices;

// A def holds its own size, so it must begin as the library's defaults. One made by `new` is refused.
namespace Hunch
{
    public partial struct LevelDef
    {
        public static LevelDef Default()
        {
            Library.Check();
            return Calls.LevelDefInit();
        }
    }

    public partial struct WorldDef
    {
        public static WorldDef Default()
        {
            Library.Check();
            return Calls.WorldDefInit();
        }
    }

    public partial struct SquadDef
    {
        public static SquadDef Default(Preset preset = Preset.Normal)
        {
            Library.Check();
            return Calls.SquadDefInit(preset);
        }
    }

    public partial struct TargetDef
    {
        public static TargetDef Default()
        {
            Library.Check();
            return Calls.TargetDefInit();
        }
    }

    public partial struct GuardDef
    {
        public static GuardDef Default(Preset preset = Preset.Normal)
        {
            Library.Check();
            return Calls.GuardDefInit(preset);
        }

        /// <summary>A copy of its field of view.</summary>
        public Zone[] GetZones() => MemoryMarshal.CreateSpan(ref zones0, (int)zoneCount).ToArray();

        /// <summary>Replaces its field of view. The first zone that holds the target counts.</summary>
        public void SetZones(ReadOnlySpan<Zone> zones)
        {
            if (zones.Length > Limits.MaxZones)
                throw HunchException.Invalid($"zones: there are {zones.Length}, and the most is {Limits.MaxZones}");
            var slots = MemoryMarshal.CreateSpan(ref zones0, Limits.MaxZones);
            slots.Clear();
            zones.CopyTo(slots);
            zoneCount = (uint)zones.Length;
        }
    }
}
