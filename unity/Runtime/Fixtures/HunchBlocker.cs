#nullable enable
using UnityEngine;

namespace Hunch
{
    /// <summary>A box that nobody can walk into while it is enabled. It stops neither sight nor sound.</summary>
    /// <remarks>Colliders and NavMeshObstacles on its object or below it are not baked.</remarks>
    [AddComponentMenu("Hunch/Hunch Blocker")]
    public sealed class HunchBlocker : HunchBox
    {
        private protected override FixtureKind Kind => FixtureKind.Blocker;
    }
}
