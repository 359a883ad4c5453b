#nullable enable
using System;
using UnityEngine;

namespace Hunch
{
    /// <summary>A baked level. A world's Bake button makes one.</summary>
    [PreferBinarySerialization]
    public sealed class HunchLevel : ScriptableObject
    {
        [SerializeField, HideInInspector] private byte[] bytes = Array.Empty<byte>();

        public bool IsEmpty => bytes.Length == 0;

        /// <summary>Gives a level for the caller to dispose of.</summary>
        public Level Load() => Level.Load(bytes);

        public void Store(Level level) => bytes = level.Save();
    }
}
