#nullable enable
using System;
using System.Collections.Generic;

namespace Hunch.Staging
{
    /// <summary>A patrol route, in the engine's coordinates.</summary>
    public sealed class Route
    {
        /// <summary>Whether guards go on from the last stop to the first. If not, they go back the way that they came.</summary>
        public bool Loops = true;

        private readonly List<(Frame Pose, float Wait, bool Faces)> stops = new List<(Frame, float, bool)>();

        public void Clear() => stops.Clear();

        public void Add(in Frame pose, float wait = 0, bool facesForwards = false) => stops.Add((pose, wait, facesForwards));

        /// <summary>One whole round, in Hunch's metres.</summary>
        public ReadOnlySpan<Stop> Stops(in Coordinates coordinates, ref Stop[] buffer)
        {
            var count = Loops || stops.Count < 3 ? stops.Count : 2 * stops.Count - 2;
            Buffers.Grow(ref buffer, Status.Ok, (uint)count);
            for (var i = 0; i < count; i++)
            {
                var (pose, wait, faces) = stops[i < stops.Count ? i : count - i];
                buffer[i] = new Stop
                {
                    Position = coordinates.Inward(pose.Origin),
                    Facing = faces ? coordinates.Facing(pose) : default,
                    Wait = wait,
                };
            }
            return buffer.AsSpan(0, count);
        }
    }
}
