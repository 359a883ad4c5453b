#nullable enable
using System;
using System.Collections.Generic;

namespace Hunch.Staging
{
    /// <summary>What a bake took as floor and as wall, what it skipped and why, and what is wrong with the level, in words.</summary>
    public sealed class BakeReport
    {
        /// <summary>The most things that a line names. It counts the rest.</summary>
        private const int MostNames = 8;

        private enum Part { Floor, Walls, Skipped, Level }

        private readonly List<Entry> entries = new List<Entry>();

        /// <summary>Changes when what was read does, so a level that was baked with another is stale.</summary>
        public ulong Fingerprint { get; set; }

        /// <summary>The lines that a designer is likely to have to act on.</summary>
        public List<string> Warnings => entries.FindAll(entry => entry.IsWarning).ConvertAll(entry => entry.ToString());

        /// <summary>Things that are added with the same description share a line.</summary>
        public void AddFloor(string description, string name) => Add(Part.Floor, description, name, false);

        public void AddWall(string description, string name) => Add(Part.Walls, description, name, false);

        public void AddSkipped(string reason, string name, bool isWarning = false) => Add(Part.Skipped, reason, name, isWarning);

        /// <summary>Adds the finished level's size, and its notes with their places in the engine's coordinates.</summary>
        public void AddLevel(Level level, in Coordinates coordinates)
        {
            var summary = level.Summary();
            Add(Part.Level, "nodes", FormattableString.Invariant($"{summary.NodeCount}, on {summary.FloorArea:0} square metres of floor"), false);
            if (summary.WallSource == WallSource.Borders) Add(Part.Walls, "the NavMesh's borders", "no collider was found", true);
            // The first island is the main one.
            var islands = 0;
            foreach (var note in level.Notes())
            {
                var problem = note.Kind switch
                {
                    NoteKind.Island when islands++ > 0 => "floor that is cut off from the rest",
                    NoteKind.DroppedLink => "links that were left out, because an end has no floor near it",
                    NoteKind.CutLink => "links that were left out, because they run through a wall",
                    NoteKind.MaybeCentimetres => "floor that has nothing as small as a person, so check its scale",
                    _ => null,
                };
                var size = note.Kind == NoteKind.Island ? $"{note.Count} nodes " : "";
                if (problem != null) Add(Part.Level, problem, $"{size}at {coordinates.Outward(note.Position)}", true);
            }
        }

        /// <summary>One line for each description: floors, walls, what was skipped, and then the level.</summary>
        public override string ToString()
        {
            var lines = new List<Entry>();
            for (var part = Part.Floor; part <= Part.Level; part++) lines.AddRange(entries.FindAll(entry => entry.Part == part));
            return string.Join("\n", lines);
        }

        private void Add(Part part, string description, string name, bool isWarning)
        {
            var entry = entries.Find(each => each.Part == part && each.Description == description);
            if (entry == null) entries.Add(entry = new Entry { Part = part, Description = description, IsWarning = isWarning });
            if (entry.Count++ < MostNames) entry.Names.Add(name);
        }

        private sealed class Entry
        {
            public readonly List<string> Names = new List<string>();
            public Part Part;
            public string Description = "";
            public bool IsWarning;
            public int Count;

            public override string ToString() =>
                $"{Part}, {Description}: {string.Join(", ", Names)}{(Count > MostNames ? $" and {Count - MostNames} more" : "")}.";
        }
    }
}
