#nullable enable
using System;
using Hunch.Staging;
using UnityEngine;

namespace Hunch
{
    /// <summary>A source of noise. Call <see cref="Play"/> from a script, an animation or any UnityEvent.</summary>
    [AddComponentMenu("Hunch/Hunch Noise")]
    public sealed class HunchNoise : HunchBehaviour
    {
        [Tooltip("How far away a default guard just hears it: about 15 for a bottle and 100 for a shot. Metres, 0 to 1000, default 15. Raise it and more guards come, and are surer."), Range(0, 1000)]
        public float range = 15;
        [Tooltip("How guards take it. A distraction only makes them suspicious; violence and shouts alert them.")]
        public NoiseKind kind = NoiseKind.Distraction;
        [Tooltip("Any number of yours. It comes back in the guard's Heard event.")]
        public uint noiseTag;

        private protected override Color GizmoColour => new Color(0.35f, 0.8f, 1);

        /// <summary>Makes the noise once, where its object is now.</summary>
        public void Play()
        {
            var world = HunchWorld.Nearest(this);
            if (world == null) throw new InvalidOperationException($"{name}: there is no HunchWorld to hear it.");
            world.MakeNoise(transform.position, range, kind, noiseTag);
        }

        private protected override void Outline(Outlines lines, in Frame pose) => lines.Ring(lines.Coordinates.Inward(pose.Origin), range);
    }
}
