#nullable enable
using System;
using System.Runtime.CompilerServices;

namespace Hunch.Tests
{
    internal static class Check
    {
        public static void That(bool holds, object? found = null, [CallerLineNumber] int line = 0)
        {
            if (!holds) throw new Exception($"line {line} does not hold. {found}");
        }

        public static void Near(Vec3 found, Vec3 wanted, [CallerLineNumber] int line = 0) =>
            That((found - wanted).Length < 1e-3f, found, line);

        public static void Near(float found, float wanted, [CallerLineNumber] int line = 0) =>
            That(MathF.Abs(found - wanted) < 1e-3f, found, line);

        public static T Throws<T>(Action action, [CallerLineNumber] int line = 0) where T : Exception
        {
            try { action(); }
            catch (T thrown) { return thrown; }
            throw new Exception($"line {line} threw nothing");
        }

        public static void Refused(Status status, string words, Action action, [CallerLineNumber] int line = 0)
        {
            var refusal = Throws<HunchException>(action, line);
            That(refusal.Status == status && refusal.Message.Contains(words), $"{refusal.Status}: {refusal.Message}", line);
        }
    }
}
