#nullable enable
using System;

namespace Hunch.Tests
{
    /// <summary>A port of tests/c/hunt.c.</summary>
    internal static class Hunt
    {
        public static ulong Play()
        {
            var cells = new byte[32 * 18];
            for (var cell = 0; cell < cells.Length; cell++)
            {
                int x = cell % 32, z = cell / 32;
                cells[cell] = (byte)(x % 8 == 7 && z % 6 != 2 || z % 6 == 5 && x % 8 != 3 ? 0 : 1);
            }
            using var level = Level.FromGrid(cells, 32);
            using var world = new World(level);
            var squad = world.AddSquad();
            Vec3[] posts = { new Vec3(1.5f, 0, 2.5f), new Vec3(19.5f, 0, 14.5f), new Vec3(27.5f, 0, 8.5f) };
            var guards = Array.ConvertAll(posts, post => world.AddGuard(squad, post, new Vec3(1, 0, 0)));
            var target = world.AddTarget();
            var door = world.AddDoor(new BoxVolume { Centre = new Vec3(15.5f, 1, 2.5f), Size = new Vec3(0.25f, 2, 1) }, DoorState.Open);
            world.AddLight(new BoxVolume { Centre = new Vec3(27.5f, 1, 2.5f), Size = new Vec3(5, 5, 5) }, 0.25f);
            world.AddHidingSpot(new Vec3(9.5f, 0, 0.5f));

            for (var frame = 0; frame < 768; frame++)
            {
                world.SetTargetPose(target, new Vec3(5.5f + Math.Min(frame, 384) / 16f, 0, 2.5f));
                if (frame == 192) world.SetDoor(door, DoorState.Locked);
                if (frame == 448) world.MakeNoise(new Vec3(19.5f, 0, 8.5f), 30, NoiseKind.Distraction, 7);
                world.Step(1f / 64);
                if (frame % 96 != 95) continue;
                foreach (var guard in guards)
                {
                    var order = world.Order(guard);
                    world.SetGuardPose(guard, order.Next, order.LookAt - order.Next);
                }
            }
            return world.StateHash();
        }
    }
}
