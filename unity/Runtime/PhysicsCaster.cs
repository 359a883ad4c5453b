#nullable enable
using System;
using Hunch.Staging;
using Unity.Collections;
using UnityEngine;

namespace Hunch
{
    /// <summary>Answers a world's rays from Unity's physics, for cover that moves.</summary>
    internal sealed class PhysicsCaster
    {
        /// <summary>The most hits that a ray keeps, which is enough to get past the colliders of a few people.</summary>
        private const int MaxHits = 16;

        private readonly HunchWorld world;
        private readonly RaycastHit2D[] flatHits = new RaycastHit2D[MaxHits];

        public PhysicsCaster(HunchWorld world) => this.world = world;

        /// <summary>Whether a collider is on a guard, a camera or a target, or below one.</summary>
        public static bool IsPerson(Component collider) => collider.GetComponentInParent<HunchPerson>() != null;

        public void Cast(Span<Cast> casts)
        {
            if (world.is2D) CastFlat(casts);
            else CastSolid(casts);
        }

        // The job is waited for at once, so none is ever in flight across a physics step or a reload.
        private void CastSolid(Span<Cast> casts)
        {
            var query = new QueryParameters(world.collisionMask.value, false, QueryTriggerInteraction.Ignore, true);
            var commands = new NativeArray<RaycastCommand>(casts.Length, Allocator.TempJob);
            using var hits = new NativeArray<RaycastHit>(casts.Length * MaxHits, Allocator.TempJob);
            try
            {
                for (var i = 0; i < casts.Length; i++)
                    commands[i] = new RaycastCommand(casts[i].Origin.ToUnity(), casts[i].Direction.ToUnity(), query, casts[i].Distance);
                RaycastCommand.ScheduleBatch(commands, hits, 4, MaxHits).Complete();
            }
            finally { commands.Dispose(); }
            for (var i = 0; i < casts.Length; i++)
            {
                for (var slot = 0; slot < MaxHits && !casts[i].IsBlocked; slot++)
                {
                    var collider = hits[i * MaxHits + slot].collider;
                    if (collider == null) break;
                    casts[i].IsBlocked = !IsPerson(collider);
                }
            }
        }

        private void CastFlat(Span<Cast> casts)
        {
            var filter = new ContactFilter2D { useLayerMask = true, layerMask = world.collisionMask };
            foreach (ref var cast in casts)
            {
                var count = Physics2D.Linecast(cast.Origin.ToUnity(), (cast.Origin + cast.Direction * cast.Distance).ToUnity(), filter, flatHits);
                for (var slot = 0; slot < count && !cast.IsBlocked; slot++) cast.IsBlocked = !IsPerson(flatHits[slot].collider);
            }
        }
    }
}
