#nullable enable
using System;
using System.Collections.Generic;
using Hunch.Staging;
using UnityEngine;
using UnityEngine.AI;

namespace Hunch
{
    /// <summary>Gives a world a blocker for each NavMeshObstacle, so that guards' routes lead round it.</summary>
    /// <remarks>An agent whose avoidance is off ignores an obstacle that does not carve, and by default one that carves stops doing so while it moves.</remarks>
    internal sealed class SceneObstacles
    {
        private readonly HunchWorld world;
        private readonly Dictionary<NavMeshObstacle, Blocker> blockers = new Dictionary<NavMeshObstacle, Blocker>();
        private readonly List<NavMeshObstacle> gone = new List<NavMeshObstacle>();
        private float nextSearch = float.NegativeInfinity;

        public SceneObstacles(HunchWorld world) => this.world = world;

        public void Update()
        {
            if (Time.realtimeSinceStartup < nextSearch || world.is2D) return;
            nextSearch = Time.realtimeSinceStartup + Scenes.SearchInterval;
            var found = Scenes.FindAll<NavMeshObstacle>();
            if (found.Length == 0 && blockers.Count == 0) return;
            var doors = new Geometry(world.Stage!.Coordinates);
            foreach (var door in Scenes.FindAll<HunchDoor>()) doors.AddDoor(door.BoxPose, door.size.ToHunch());
            foreach (var obstacle in blockers.Keys)
                if (!Counts(obstacle, doors)) gone.Add(obstacle);
            foreach (var obstacle in gone)
                if (blockers.Remove(obstacle, out var blocker)) blocker.Member.Leave();
            gone.Clear();
            foreach (var obstacle in found)
                if (!blockers.ContainsKey(obstacle) && Counts(obstacle, doors)) world.Stage.Add((blockers[obstacle] = new Blocker(obstacle)).Member);
        }

        // Guards must be able to reach a person and to plan through a door. A blocker or a screen already stands for its own parts.
        private bool Counts(NavMeshObstacle obstacle, Geometry doors) => obstacle != null &&
            obstacle.GetComponentInParent<HunchPerson>(true) == null && obstacle.GetComponentInChildren<HunchPerson>(true) == null &&
            obstacle.GetComponentInParent<HunchBlocker>(true) == null && obstacle.GetComponentInParent<HunchScreen>(true) == null &&
            obstacle.GetComponentInParent<HunchDoor>(true) == null && !doors.IsInDoor(obstacle.transform.ToFrame().Point(obstacle.center.ToHunch())) &&
            HunchWorld.Nearest(obstacle) == world;

        private sealed class Blocker : IHost
        {
            public readonly FixtureMember Member;

            private readonly NavMeshObstacle obstacle;
            private readonly Frame firstPose;
            private bool moves;

            public Blocker(NavMeshObstacle obstacle)
            {
                (this.obstacle, Member) = (obstacle, new FixtureMember(this, FixtureKind.Blocker) { Size = new Vec3(1, 1, 1) });
                (SaveName, SaveRank) = (HunchBehaviour.PathOf(obstacle.transform), obstacle.transform.GetSiblingIndex());
                (firstPose, moves) = (obstacle.transform.ToFrame(), ColliderReader.WhyItMoves(obstacle) != null);
            }

            // These are kept, because an obstacle may be destroyed between two searches.
            public string SaveName { get; }
            public int SaveRank { get; }

            public void Read()
            {
                Member.Setup.IsDisabled = true;
                if (obstacle == null || !obstacle.isActiveAndEnabled) return;
                var pose = obstacle.transform.ToFrame();
                moves |= !pose.Origin.Equals(firstPose.Origin) || !pose.Forward.Equals(firstPose.Forward);
                // One that carves and stands still is a hole in the NavMesh, which fits it better than a box does.
                if (obstacle.carving && !moves) return;
                Member.Setup.IsDisabled = false;
                var size = obstacle.size.ToHunch();
                if (obstacle.shape == NavMeshObstacleShape.Capsule) size = new Vec3(2 * obstacle.radius, MathF.Max(size.Y, 2 * obstacle.radius), 2 * obstacle.radius);
                Member.Enclose(pose.MovedTo(obstacle.center.ToHunch()), size, Member.Stage!.Coordinates);
            }

            public void Notify(in Notification notification) { }

            public void LogError(Exception problem) => Debug.LogError($"{SaveName}, as a blocker of Hunch's: {problem.Message}", obstacle);
        }
    }
}
