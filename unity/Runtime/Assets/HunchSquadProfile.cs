#nullable enable
using UnityEngine;

namespace Hunch
{
    /// <summary>How a squad searches.</summary>
    [CreateAssetMenu(menuName = "Hunch/Squad Profile")]
    public sealed class HunchSquadProfile : ScriptableObject
    {
        [Tooltip(Tips.SquadCunning), Range(0, 1)]
        public float cunning = 0.7f;
        [Tooltip(Tips.SquadMaxSearchers)]
        public uint maxSearchers = 64;
        [Tooltip(Tips.SquadMaxInvestigators)]
        public uint maxInvestigators = 1;

        public SquadDef ToDef()
        {
            var def = SquadDef.Default();
            def.Cunning = cunning;
            def.MaxSearchers = maxSearchers;
            def.MaxInvestigators = maxInvestigators;
            return def;
        }
    }
}
