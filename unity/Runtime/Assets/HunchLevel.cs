#nullable enable
using System;
using Hunch.Staging;
using UnityEngine;

namespace Hunch
{
    /// <summary>A baked level. A world's Bake button makes one.</summary>
    /// <remarks>It must not prefer binary serialization: Git's usual settings for Unity change the line ends in an .asset.</remarks>
    public sealed class HunchLevel : ScriptableObject
    {
        [SerializeField, HideInInspector] private byte[] bytes = Array.Empty<byte>();
        [SerializeField, HideInInspector] private string report = "";
        [SerializeField, HideInInspector] private ulong fingerprint;

        /// <summary>Whether it has yet to be baked.</summary>
        public bool IsEmpty => bytes.Length == 0;

        /// <summary>What its bake took and skipped, or an empty string if that was not stored.</summary>
        public string Report => report;

        /// <summary>The fingerprint of the scene that it was baked from, or 0 if that was not stored.</summary>
        public ulong Fingerprint => fingerprint;

        /// <summary>Gives a level for the caller to dispose of.</summary>
        public Level Load() => Level.Load(bytes);

        /// <summary>Keeps a copy of a level, in place of any that it had.</summary>
        public void Store(Level level) => (bytes, report, fingerprint) = (level.Save(), "", 0);

        /// <summary>Keeps a copy of a level, with the report that <see cref="HunchWorld.ReadScene(out BakeReport)"/> gave.</summary>
        public void Store(Level level, BakeReport baked) => (bytes, report, fingerprint) = (level.Save(), baked.ToString(), baked.Fingerprint);
    }
}
