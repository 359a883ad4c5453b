#nullable enable
using System;
using Hunch.Staging;
using static Hunch.Tests.Rig;

namespace Hunch.Tests
{
    /// <summary>Tests of colliders whose meshes cannot be read.</summary>
    internal static class ProbingTests
    {
        private static readonly Frame Origin = Frame.At(default);
        private static readonly Coordinates Solid = new Coordinates(Origin);

        /// <summary>The distance to the nearest triangle, by Möller and Trumbore's test. Like Unity's rays, it can miss the backs of faces.</summary>
        private static float? Hit(Polygons mesh, Vec3 from, Vec3 direction, float range, bool hitsBacks)
        {
            float? nearest = null;
            var (points, indices) = (mesh.Vertices, mesh.Indices);
            for (var i = 0; i < indices.Length; i += 3)
            {
                Vec3 a = points.Span[indices.Span[i]], b = points.Span[indices.Span[i + 1]] - a, c = points.Span[indices.Span[i + 2]] - a;
                Vec3 p = direction.Cross(c), q = (from - a).Cross(b);
                var facing = b.Dot(p);
                if ((hitsBacks ? MathF.Abs(facing) : facing) < 1e-9f) continue;
                float u = (from - a).Dot(p) / facing, v = direction.Dot(q) / facing, distance = c.Dot(q) / facing;
                if (u >= -1e-5f && v >= -1e-5f && u + v <= 1 + 1e-5f && distance >= 0 && distance <= (nearest ?? range)) nearest = distance;
            }
            return nearest;
        }

        private static Polygons Placed(Polygons mesh, Frame pose)
        {
            var solids = new Geometry(Solid);
            solids.AddMesh(pose, mesh.Vertices.Span, mesh.Indices.Span);
            return solids.Triangles!;
        }

        private static Polygons Probed(Polygons mesh, Frame pose, Vec3 centre, Vec3 size)
        {
            var (solids, real) = (new Geometry(Solid), Placed(mesh, pose));
            var net = new SurfaceNet(pose, centre, size, 1, (from, direction, range) => Hit(real, from, direction, range, false));
            Check.That(net.AddTo(solids) && !net.IsCoarse);
            return solids.Triangles!;
        }

        /// <summary>One mesh, 12 m by 6: a floor, and a wall across it that has a doorway 1.2 m wide in its middle.</summary>
        private static Polygons House(float thickness, float turn)
        {
            var (house, wall) = (new Geometry(Solid), Rotated(Frame.At(V(6.03f, 0, 3)), Vec3.Up, turn));
            house.AddBox(Origin, V(6, -0.15f, 3), V(12, 0.3f, 6));
            foreach (var side in new[] { -1, 1 }) house.AddBox(wall, V(0, 1.5f, side * 1.75f), V(thickness, 3, 2.3f));
            house.AddBox(wall, V(0, 2.6f, 0), V(thickness, 0.8f, 1.2f));
            return house.Triangles!;
        }

        public static void AWallOfAnyThicknessStopsSightAndItsDoorwayDoesNot()
        {
            foreach (var (thickness, turn) in new[] { (0.3f, 0), (0.02f, 0), (0.3f, 0.6f), (0.02f, 0.6f) })
            {
                var pose = Rotated(Frame.At(V(40, 7, -20)), Vec3.Up, 1);
                var (found, wall) = (Probed(House(thickness, turn), pose, V(6, 1.35f, 3), V(12, 3.3f, 6)), Rotated(Frame.At(V(6.03f, 0, 3)), Vec3.Up, turn));
                for (var z = -2.6f; z < 2.6f; z += 0.037f)
                {
                    foreach (var y in new[] { 0.05f, 0.9f, 1.6f })
                    {
                        var distance = Hit(found, pose.Point(wall.Point(V(-1, y, z))), pose.Vector(wall.Right), 2, true);
                        if (MathF.Abs(z) > 0.8f) Check.That(distance > 0.65f && distance < 1.1f, (thickness, turn, y, z, distance));
                        if (MathF.Abs(z) < 0.4f && y > 0.5f) Check.That(distance == null, (thickness, turn, y, z));
                    }
                }
                Check.Near(Hit(found, pose.Point(V(2, 1, 2)), Vec3.Up * -1, 2, true) ?? 0, 1);
                Check.That(found.Indices.Length / 3 < 6000, found.Indices.Length / 3);
            }
        }

        public static void ScaledPanelsThatMeetLeaveNoGap()
        {
            var box = new Geometry(Solid);
            box.AddBox(Origin, default, V(1, 1, 1));
            var sheet = new Polygons(new[] { V(0, -0.5f, -0.5f), V(0, 0.5f, -0.5f), V(0, 0.5f, 0.5f), V(0, -0.5f, 0.5f) }, new[] { 0, 1, 2, 0, 2, 3 });
            foreach (var (mesh, size) in new[] { (box.Triangles!, V(1, 1, 1)), (sheet, V(0, 1, 1)) })
            {
                var found = Probed(mesh, new Frame(V(5, 1.5f, 0), V(0.1f, 0, 0), V(0, 3, 0), V(0, 0, -4.1f)), default, size);
                foreach (var z in new[] { -2.06f, -2.04f, 0, 2.04f, 2.06f })
                    Check.That(Hit(found, V(0, 1, z), V(1, 0, 0), 9, true) != null == MathF.Abs(z) < 2.05f, (size, z));
            }
        }

        public static void AGuardDoesNotSeeThroughAProbedWall()
        {
            var floor = new Polygons(new[] { V(0, 0, 0), V(12, 0, 0), V(12, 0, 6), V(0, 0, 6) }, new[] { 0, 1, 2, 0, 2, 3 });
            var walls = Probed(House(0.1f, 0), Origin, V(6, 1.35f, 3), V(12, 3.3f, 6));
            foreach (var z in new[] { 1f, 3f })
            {
                using var rig = new Rig(null, false);
                rig.Stage.SetLevel(Level.FromNavmesh(floor, default, walls));
                var guard = rig.Guard(3, z);
                rig.Target(9, z);
                rig.Run(3);
                Check.That(Host.Of(guard).Had(EventKind.Spotted) == (z == 3) && rig.Stage.Level!.Summary().IslandCount == 1, z);
            }
        }

        public static void AColliderThatNoRayHitsOrThatIsHugeSaysSo()
        {
            var net = new SurfaceNet(Origin, default, V(300, 0, 1), 1, (_, _, _) => null);
            Check.That(net.IsCoarse && !net.AddTo(new Geometry(Solid)));
        }
    }
}
