#nullable enable
using System;
using Hunch.Staging;
using static Hunch.Tests.Rig;

namespace Hunch.Tests
{
    internal static class RoomTests
    {
        public static void ALevelListsItsRoomsAndOpenings()
        {
            using var level = Rooms();
            var (rooms, openings) = (level.Rooms(), level.Openings());
            Check.That(rooms.Length == 2 && rooms[0].Area + rooms[1].Area == level.NodeRooms().Length, rooms.Length);
            Check.That(openings.Length == 1 && openings[0].OtherRoom == 1 && MathF.Abs(openings[0].From.X - 10.5f) < 0.6f);
        }

        public static void AMarkerNamesItsRoomAndBeliefIsReadByThatName()
        {
            using var rig = new Rig();
            rig.Guard(1, 1);
            var marker = rig.Add(new MarkerMember(new Host("Marker")) { Label = "the vault" }, 15, 3);
            rig.Add(new MarkerMember(new Host("Door")) { Kind = MarkerKind.Opening, Label = "the vault door" }, 11, 3);
            rig.Stage.RaiseAlarm(V(18, 0, 5));
            Check.That(rig.Stage.RoomNameAt(V(19, 0, 1)) == "the vault" && rig.Stage.RoomNameAt(V(2, 0, 1)) == "");
            Check.That(rig.Stage.World.OpeningName(0) == "the vault door" && rig.Stage.BeliefInRoom("the vault") > 0.9f);
            marker.Label = "the café";
            rig.Run(Tick);
            Check.That(rig.Stage.RoomNameAt(V(19, 0, 1)) == "the café");
            var sketch = new Sketch();
            sketch.Update(rig.Stage, LineKind.Opening);
            Check.That(sketch.VertexCount == 2);
        }
    }
}
