#nullable enable
using System;
using System.Collections.Generic;
using Hunch.Staging;
using static Hunch.Tests.Rig;

namespace Hunch.Tests
{
    internal static class JumpTests
    {
        /// <summary>Stands in for Unity's NavMesh: platforms in a row along X, each 4 m wide, and one-way links between them.</summary>
        private sealed class Platforms : INavMesh
        {
            public readonly List<(Vec3 From, Vec3 To)> Links = new List<(Vec3, Vec3)>();
            public int Questions;

            /// <summary>A roof, a yard below it, another yard across a ditch, and a third behind a wall.</summary>
            private readonly (float Left, float Right, float Y)[] all = { (0, 5, 3), (6, 12, 0), (15, 20, 0), (21.2f, 25, 0) };

            public Platforms()
            {
                foreach (var z in new[] { 0.5f, 1.5f, 2.5f, 3.5f }) Links.Add((V(5, 3, z), V(6.7f, 0, z)));
                Links.Add((V(12, 0, 1), V(15, 0, 1)));
                Links.Add((V(15, 0, 3), V(12, 0, 3)));
            }

            public NavFloor Floor(float dropHeight, float jumpDistance)
            {
                var floor = new NavFloor(point => Nearest(point, 4));
                foreach (var (left, right, y) in all)
                {
                    floor.Add(V(left, y, 0), V(right, y, 0), V(right, y, 4));
                    floor.Add(V(left, y, 0), V(left, y, 4), V(right, y, 4));
                }
                new JumpFinder(this, 0.5f, dropHeight, jumpDistance).AddTo(floor);
                return floor;
            }

            public Vec3? Nearest(Vec3 point, float range)
            {
                Questions++;
                var found = On(Under(point), point);
                return (found - point).Length <= range ? found : (Vec3?)null;
            }

            public Vec3[] Path(Vec3 from, Vec3 to, bool mayJump)
            {
                if (Under(from) == Under(to)) return new[] { from, to };
                var ways = Links.FindAll(link => mayJump && Under(link.From) == Under(from) && Under(link.To) == Under(to));
                ways.Sort((a, b) => (a.From - from).Length.CompareTo((b.From - from).Length));
                return ways.Count == 0 ? Array.Empty<Vec3>() : new[] { from, ways[0].From, ways[0].To, to };
            }

            private Vec3 On(int platform, Vec3 point) => V(Math.Clamp(point.X, all[platform].Left, all[platform].Right), all[platform].Y, Math.Clamp(point.Z, 0, 4));

            private int Under(Vec3 point)
            {
                var best = 0;
                for (var i = 1; i < all.Length; i++)
                    if ((On(i, point) - point).Length < (On(best, point) - point).Length) best = i;
                return best;
            }
        }

        public static void EachGeneratedLinkIsFoundOnceAndNoneIsInvented()
        {
            var mesh = new Platforms();
            foreach (var reach in new[] { 3.5f, 50 })
            {
                var jumps = mesh.Floor(reach, reach).Jumps;
                Check.That(jumps.Count == mesh.Links.Count && mesh.Links.TrueForAll(jumps.Contains), string.Join(" ", jumps));
            }
            mesh.Questions = 0;
            Check.That(mesh.Floor(0, 0).Jumps.Count == 0 && mesh.Questions == 0);
        }

        public static void ALinkGoesWithTheFloorAtEitherEnd()
        {
            var floor = new Platforms().Floor(4, 4);
            floor.Keep(Region.Box(Frame.At(default), new[] { V(-1, -1, -1), V(13, 4, 5) }));
            floor.Cut(Region.Hole(Frame.At(default), new[] { V(6.7f, 0.5f, 0.5f) }, 0.5f, 2));
            Check.That(floor.Jumps.Count == 3, floor.Jumps.Count);
        }

        public static void AGuardDropsFromARoofAndJumpsADitch()
        {
            var (floor, coordinates) = (new Platforms().Floor(4, 4), new Coordinates(Frame.At(default)));
            var solids = new Geometry(coordinates);
            solids.AddBox(Frame.At(V(2.5f, 1.5f, 2)), default, V(6, 3, 5));
            solids.AddBox(Frame.At(V(6, -0.5f, 2)), default, V(13, 1, 5));
            solids.AddBox(Frame.At(V(20, -0.5f, 2)), default, V(11, 1, 5));
            var links = floor.Jumps.ConvertAll(jump => new NavLink { From = jump.From, To = jump.To, OneWay = true }).ToArray();
            using var rig = new Rig(coordinates, false);
            rig.Stage.SetLevel(Level.FromNavmesh(floor.ToPolygons(coordinates), links, solids.Triangles));
            var guard = rig.Add(new GuardMember(new Host("Guard")), 1, 2, 3);
            guard.Send(V(18, 0, 2), false);
            rig.Run(0.5f);
            Check.That((guard.Corners()[^1] - V(18, 0, 2)).Length < 1, guard.Goal);
        }
    }
}
