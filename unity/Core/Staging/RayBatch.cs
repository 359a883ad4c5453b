#nullable enable
using System;

namespace Hunch.Staging
{
    /// <summary>A ray in the engine's coordinates. Its direction has a length of 1, and its distance is not 0.</summary>
    public struct Cast
    {
        public Vec3 Origin, Direction;
        public float Distance;
        public bool IsBlocked;
    }

    /// <summary>Marks as blocked each cast that meets anything solid other than a person.</summary>
    public delegate void RayCaster(Span<Cast> casts);

    /// <summary>Carries a world's rays to the engine's physics, and the answers back.</summary>
    internal sealed class RayBatch
    {
        private const uint MostRays = 4096;

        private SightRay[] rays = Array.Empty<SightRay>();
        private Cast[] casts = Array.Empty<Cast>();
        private Answer[] answers = Array.Empty<Answer>();

        public void Serve(World world, in Coordinates coordinates, uint maxRays, RayCaster caster)
        {
            var most = Math.Min(maxRays, MostRays);
            if (most > rays.Length) (rays, casts, answers) = (new SightRay[most], new Cast[most], new Answer[most]);
            var count = world.TakeRays(rays);
            // A ray that is too short to have a direction is not cast. Its answer, which is clear, goes at the back.
            int front = 0, back = count;
            foreach (ref readonly var ray in rays.AsSpan(0, count))
            {
                var along = coordinates.OutwardVector(ray.To - ray.From);
                var index = along.Length > 1e-4f ? front++ : --back;
                answers[index] = new Answer { Ticket = ray.Ticket };
                casts[index] = new Cast { Origin = coordinates.Outward(ray.From), Direction = along.Normalized, Distance = along.Length };
            }
            if (front > 0) caster(casts.AsSpan(0, front));
            for (var i = 0; i < front; i++) answers[i].Blocked = casts[i].IsBlocked;
            world.AnswerRays(answers.AsSpan(0, count));
        }
    }
}
