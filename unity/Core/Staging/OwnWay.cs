#nullable enable
namespace Hunch.Staging
{
    /// <summary>Decides when the engine's own path finding may lead a guard to its goal.</summary>
    /// <remarks>The engine does not know which links are only for targets. So once its path has any link, the guard keeps to Hunch's route until the last leg.</remarks>
    public struct OwnWay
    {
        private bool keepsToRoute;

        /// <summary>Whether the engine was last told to find its own way.</summary>
        public bool IsTaken { get; private set; }

        /// <summary>Whether to give the engine the guard's goal now, rather than its next corner. On the last leg those are the same.</summary>
        public bool Choose(bool isLastLeg, bool enginesPathHasLink)
        {
            keepsToRoute = !isLastLeg && (keepsToRoute || IsTaken && enginesPathHasLink);
            return IsTaken = !isLastLeg && !keepsToRoute;
        }
    }
}
