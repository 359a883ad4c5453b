#nullable enable
using System;
using Hunch.Staging;
using static Hunch.Tests.Rig;

namespace Hunch.Tests
{
    internal static class DrawingTests
    {
        private static readonly Rgba Red = new Rgba(255, 0, 0, 200);

        /// <summary>The opacity over a point of the floor, or 0.</summary>
        private static int Opacity(Drawing drawing, float x, float z)
        {
            for (var i = 0; i < drawing.IndexCount; i += 3)
            {
                float Side(int edge)
                {
                    Vec3 from = drawing.Vertices[drawing.Indices[i + edge]], to = drawing.Vertices[drawing.Indices[i + (edge + 1) % 3]];
                    return (to.X - from.X) * (z - from.Z) - (to.Z - from.Z) * (x - from.X);
                }
                if (Side(0) * Side(1) > 0 && Side(1) * Side(2) > 0) return drawing.Colours[drawing.Indices[i]].A;
            }
            return 0;
        }

        private static Level Yard(params float[] storeys)
        {
            var (floor, solids) = (new NavFloor(), new Geometry(new Coordinates(Frame.At(default))));
            foreach (var y in storeys)
            {
                floor.Add(V(0, y, 0), V(20, y, 0), V(20, y, 12));
                floor.Add(V(0, y, 0), V(20, y, 12), V(0, y, 12));
                solids.AddBox(Frame.At(V(10, y - 0.1f, 6)), default, V(20, 0.2f, 12));
            }
            solids.AddBox(Frame.At(V(5, 0.6f, 5)), default, V(0.2f, 1.2f, 2));
            solids.AddBox(Frame.At(V(5, 1.25f, 7.5f)), default, V(0.2f, 2.5f, 2));
            return Level.FromNavmesh(floor.ToPolygons(new Coordinates(Frame.At(default))), default, solids.Triangles);
        }

        public static void AConeIsCutByWallsAndPaleBehindLowCover()
        {
            using var rig = new Rig(hasLevel: false);
            rig.Stage.SetLevel(Yard(0));
            var (guard, cone) = (rig.Guard(1, 6), new Cone());
            cone.Update(guard, null, 1, Red, 0.5f);
            Check.That(cone.IndexCount == 0);
            rig.Stage.Step(Tick);
            cone.Update(guard, null, 1, Red, 0.5f);
            var found = (Opacity(cone, 4, 5.3f), Opacity(cone, 6, 4.9f), Opacity(cone, 7, 8.1f));
            Check.That(found == (200, 100, 0), found);
        }

        public static void FogIsClearUntilAHuntAndThenThickestAtTheLead()
        {
            using var rig = new Rig();
            var (fog, sketch) = (new Fog(), new Sketch());
            rig.Guard(1.5f, 1.5f);
            rig.Run(Tick);
            Check.That(fog.Update(rig.Stage, "", Red) && fog.VertexCount == 4 * 134 && fog.IndexCount == 6 * 134);
            Check.That(Array.TrueForAll(fog.Colours, colour => colour.A == 0));
            rig.Stage.RaiseAlarm(V(17.5f, 0, 3.5f));
            rig.Run(Tick);
            Check.That(!fog.Update(rig.Stage, "", Red) && fog.Colours[0].A == 0);
            var peak = Array.FindIndex(fog.Colours, colour => colour.A == 200);
            Check.That((fog.Vertices[peak] - V(17.5f, 0, 3.5f)).Length < 3, fog.Vertices[peak]);
            fog.Update(rig.Stage, "cooks", Red);
            Check.That(fog.Colours[peak].A == 0);
            sketch.Update(rig.Stage, LineKind.Zone);
            Check.Near(sketch.Vertices[0].WithY(0), V(1.5f, 0, 1.5f));
        }

        public static void AnOverlayOfOneStoreyLeavesOutTheOthers()
        {
            using var rig = new Rig(hasLevel: false);
            rig.Stage.SetLevel(Yard(0, 3));
            var (fog, sketch) = (new Fog(), new Sketch());
            rig.Guard(1, 6);
            rig.Stage.RaiseAlarm(V(15, 0, 6));
            rig.Run(0.1f);
            foreach (var floor in new[] { 0, 3 })
            {
                fog.Update(rig.Stage, "", Red, new Storey(floor, floor + 3));
                sketch.Update(rig.Stage, LineKind.Zone, new Storey(floor, floor + 3));
                Check.That(Array.Exists(fog.Colours, colour => colour.A == 200) == (floor == 0) && sketch.IndexCount > 0 == (floor == 0), floor);
            }
        }

        public static void ALevelsMarksLieOnItsNodesWhereverTheWorldIs()
        {
            using var level = Rooms();
            foreach (var isFlat in new[] { false, true })
            {
                var marks = NodeMarks.Of(level, new Coordinates(Frame.At(V(100, 0, 0)), isFlat, 2));
                var first = isFlat ? V(101, 1, 0) : V(101, 0.2f, 1);
                Check.That(marks.Length == 4 * (20 * 7 - 6), marks.Length);
                Check.That((marks[0] - first - V(-0.5f, 0, 0)).Length < 1e-3f && ((marks[2] + marks[3]) / 2 - first).Length < 1e-3f, marks[0]);
            }
        }

        public static void AGaugeFillsClockwiseInTheMetersColour()
        {
            var (gauge, palette) = (new Gauge(), new Palette(new Rgba(0, 200, 0, 200), new Rgba(200, 200, 0, 200), Red));
            Check.That(palette.At(0.25f).R == 100 && palette.At(0.75f).G == 100 && palette.At(2).Equals(Red));
            gauge.Update(0.3f, Red, new Rgba(0, 0, 0, 50));
            for (var i = 0; i < gauge.VertexCount; i++) gauge.Vertices[i] = V(gauge.Vertices[i].X, 0, gauge.Vertices[i].Y);
            Check.That(Opacity(gauge, 0.39f, -0.04f) == 200 && Opacity(gauge, 0.3f, -0.27f) == 50 && Opacity(gauge, -0.05f, 0.41f) == 50 && Opacity(gauge, 0.1f, 0.1f) == 0);
        }
    }
}
