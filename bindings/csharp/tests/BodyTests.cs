#nullable enable
using static Hunch.Tests.Rig;

namespace Hunch.Tests
{
    internal static class BodyTests
    {
        public static void AGuardIsTakenOverBeforeTheNextStep()
        {
            using var rig = new Rig();
            var guard = rig.Guard(1.5f, 1.5f);
            rig.Run(Tick);
            guard.TakeOver(true);
            Check.That(guard.IsTakenOver && guard.Order.Activity != Activity.TakenOver);
            rig.Run(Tick);
            Check.That(guard.IsTakenOver && guard.Order.Activity == Activity.TakenOver);
            guard.TakeOver(false);
            Check.That(!guard.IsTakenOver);
        }
    }
}
