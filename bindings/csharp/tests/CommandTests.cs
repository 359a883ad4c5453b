#nullable enable
using static Hunch.Tests.Rig;

namespace Hunch.Tests
{
    internal static class CommandTests
    {
        public static void AnAlarmStartsASearchWithACountdown()
        {
            using var rig = new Rig();
            rig.Guard(1.5f, 1.5f);
            rig.Stage.RaiseAlarm(V(4.5f, 0, 1.5f));
            rig.Run(0.2f);
            Check.That(rig.Stage.Phase() == Phase.Search && rig.Stage.PhaseTimeLeft("guards") > 10);
        }

        public static void AGuardIsSentDrivenAndReleased()
        {
            using var rig = new Rig();
            var guard = rig.Guard(1.5f, 1.5f);
            rig.Run(Tick);
            guard.Send(V(4.5f, 0, 1.5f), true);
            rig.Run(0.2f);
            Check.That(guard.Order.Activity == Activity.Sent && guard.Speed > 3 && !guard.IsMovedByGame);
            guard.Drive();
            Check.That(guard.IsMovedByGame);
            rig.Run(0.2f);
            Check.That(guard.Order.Activity == Activity.Driven && guard.Speed == 0 && guard.IsMovedByGame);
            guard.Release();
            Check.That(!guard.IsMovedByGame);
        }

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
