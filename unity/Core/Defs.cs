#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Hunch
{
    public partial struct GuardDef
    {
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
