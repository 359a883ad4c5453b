#nullable enable
using System.Collections.Generic;

namespace Hunch.Staging
{
    /// <summary>A stage's squads. Each begins to exist when a guard first names it.</summary>
    public sealed class Squads
    {
        /// <summary>With none, squads have the defaults for the stage's difficulty.</summary>
        public SquadDef? Def;

        /// <summary>The def of each squad that differs.</summary>
        public readonly Dictionary<string, SquadDef> Overrides = new Dictionary<string, SquadDef>();

        internal readonly List<Squad> All = new List<Squad>();

        private readonly World world;

        internal Squads(World world) => this.world = world;

        /// <summary>The squad of that name, or all of them if it is empty.</summary>
        public List<SquadId> Matching(string name)
        {
            var ids = new List<SquadId>();
            foreach (var squad in All)
                if (name == "" || squad.Name == name) ids.Add(squad.Id);
            return ids.Count > 0 || name == "" ? ids : throw HunchException.Invalid($"squad: no guard is in \"{name}\"");
        }

        internal SquadId Named(string name)
        {
            if (string.IsNullOrEmpty(name)) throw HunchException.Invalid("squad: is empty");
            foreach (var squad in All)
                if (squad.Name == name) return squad.Id;
            All.Add(new Squad(name, world.AddSquad()));
            return All[All.Count - 1].Id;
        }

        internal void Send(Preset difficulty)
        {
            var shared = Def ?? SquadDef.Default(difficulty);
            foreach (var squad in All)
            {
                var def = Overrides.TryGetValue(squad.Name, out var own) ? own : shared;
                if (squad.Sent.Changes(def)) world.SetSquadDef(squad.Id, def);
            }
        }

        internal sealed class Squad
        {
            public readonly string Name;
            public readonly SquadId Id;
            public Sent<SquadDef> Sent;

            public Squad(string name, SquadId id) => (Name, Id) = (name, id);
        }
    }
}
