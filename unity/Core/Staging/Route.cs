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
        private Stop[] converted = Array.Empty<Stop>();

        public void Clear() => stops.Clear();

        public void Add(in Frame pose, float wait = 0, bool facesForwards = false) => stops.Add((pose, wait, facesForwards));

        /// <summary>Its stops in Hunch's metres. The next call overwrites them.</summary>
        public ReadOnlySpan<Stop> Stops(in Coordinates coordinates)
        {
            Buffers.Grow(ref converted, Status.Ok, (uint)stops.Count);
            for (var i = 0; i < stops.Count; i++)
            {
                var (pose, wait, faces) = stops[i];
                var facing = faces ? coordinates.Facing(pose) : default;
                converted[i] = new Stop { Position = coordinates.Inward(pose.Origin), Facing = facing, Wait = wait };
            }
            return converted.AsSpan(0, stops.Count);
        }
    }
}
