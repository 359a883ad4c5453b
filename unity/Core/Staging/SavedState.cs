#nullable enable
using System;
using System.Buffers.Binary;
using System.Collections.Generic;
using System.IO;
using System.Text;

namespace Hunch.Staging
{
    /// <summary>A saved world, after the name that each of its ids belongs to.</summary>
    internal static class SavedState
    {
        private const uint Version = 1;
        private const int HeaderSize = 16;
        private static readonly byte[] Magic = Encoding.ASCII.GetBytes("HUNCHUNS");

        public sealed class Entry
        {
            public IdKind Kind;
            public string Name = "";
            public ulong Id;
        }

        /// <summary>A name for each member. Namesakes are numbered by rank, and then in the order that they joined.</summary>
        public static List<(string Name, Member Member)> Names(List<Member> members)
        {
            var ranked = new long[members.Count];
            for (var i = 0; i < ranked.Length; i++) ranked[i] = ((long)members[i].Host.SaveRank << 32) + i;
            Array.Sort(ranked);
            var (names, seen) = (new List<(string, Member)>(), new Dictionary<string, int>());
            foreach (var key in ranked)
            {
                var member = members[(int)(key & uint.MaxValue)];
                var name = member.Host.SaveName + ":" + member.Variety;
                seen.TryGetValue(name, out var count);
                seen[name] = count + 1;
                names.Add((name + ":" + count, member));
            }
            return names;
        }

        public static byte[] Write(Stage stage)
        {
            var entries = stage.Squads.All.ConvertAll(squad => new Entry { Name = squad.Name, Id = squad.Id.Value });
            foreach (var (name, member) in Names(stage.Members))
                if (member.Id != 0) entries.Add(new Entry { Kind = member.IdKind, Name = name, Id = member.Id });
            var stream = new MemoryStream();
            using var writer = new BinaryWriter(stream);
            writer.Write(Magic);
            writer.Write(Version);
            writer.Write(0u);
            writer.Write(entries.Count);
            foreach (var entry in entries)
            {
                writer.Write((byte)entry.Kind);
                writer.Write(entry.Id);
                writer.Write(entry.Name);
            }
            writer.Write(stage.World.Save());
            var bytes = stream.ToArray();
            BinaryPrimitives.WriteUInt32LittleEndian(bytes.AsSpan(12), Crc32(bytes.AsSpan(HeaderSize)));
            return bytes;
        }

        public static List<Entry> Read(ReadOnlySpan<byte> bytes, out byte[] world)
        {
            if (bytes.Length < HeaderSize || !bytes.StartsWith(Magic)) throw BadFile("this is not the saved state of a HunchWorld");
            var version = BinaryPrimitives.ReadUInt32LittleEndian(bytes.Slice(8));
            if (version < 1 || version > Version)
                throw BadFile($"the saved state has version {version}, and this release reads up to {Version}");
            var body = bytes.Slice(HeaderSize).ToArray();
            if (Crc32(body) != BinaryPrimitives.ReadUInt32LittleEndian(bytes.Slice(12))) throw BadFile("the saved state is damaged");
            try
            {
                using var reader = new EntryReader(body);
                var entries = new List<Entry>();
                for (var count = reader.ReadUInt32(); count > 0; count--) entries.Add(reader.ReadEntry());
                world = reader.ReadBytes(body.Length);
                return entries;
            }
            catch (Exception failure) when (failure is IOException || failure is FormatException)
            {
                throw BadFile("the saved state is damaged");
            }
        }

        private static HunchException BadFile(string problem) => new HunchException(Status.BadFile, "bytes: " + problem);

        // .NET Standard 2.1 has none.
        private static uint Crc32(ReadOnlySpan<byte> bytes)
        {
            var crc = uint.MaxValue;
            foreach (var next in bytes)
            {
                crc ^= next;
                for (var bit = 0; bit < 8; bit++) crc = (crc >> 1) ^ (0xEDB88320 * (crc & 1));
            }
            return ~crc;
        }

        private sealed class EntryReader : BinaryReader
        {
            public EntryReader(byte[] body) : base(new MemoryStream(body)) { }

            // ReadString may set aside room for whatever length it is told, before it finds that the bytes are not there.
            public Entry ReadEntry()
            {
                var (kind, id, length) = ((IdKind)ReadByte(), ReadUInt64(), Read7BitEncodedInt());
                if (kind > IdKind.Fixture || (uint)length > BaseStream.Length - BaseStream.Position) throw new FormatException();
                return new Entry { Kind = kind, Id = id, Name = Encoding.UTF8.GetString(ReadBytes(length)) };
            }
        }
    }
}
