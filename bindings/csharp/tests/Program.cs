#nullable enable
using System;
using System.Reflection;
using System.Runtime.InteropServices;

namespace Hunch.Tests
{
    /// <summary>Prints the structs' layout, plays the pinned hunt, or runs each public method of each class of tests.</summary>
    internal static class Program
    {
        private static int Main(string[] arguments)
        {
            if (arguments[0] == "test") return RunTests();
            if (arguments[0] == "hunt") Console.WriteLine(Hunt.Play().ToString("x16"));
            else PrintLayout();
            return 0;
        }

        private static void PrintLayout()
        {
            foreach (var type in typeof(World).Assembly.GetTypes())
            {
                if (type.Namespace != "Hunch" || !type.IsValueType || type.IsEnum || type.IsNested) continue;
                if (type.Name.EndsWith("Id", StringComparison.Ordinal)) continue;
                Console.WriteLine($"{type.Name} {Marshal.SizeOf(type)}");
                foreach (var field in type.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic))
                {
                    // With no bool or reference, the marshalled layout is also the one in memory.
                    Check.That(field.FieldType != typeof(bool) && (field.FieldType.IsValueType || field.FieldType.IsPointer));
                    Console.WriteLine($"{type.Name}.{field.Name.ToLowerInvariant()} {Marshal.OffsetOf(type, field.Name).ToInt64()}");
                }
            }
        }

        private static int RunTests()
        {
            int passed = 0, failed = 0;
            foreach (var type in typeof(Program).Assembly.GetTypes())
            {
                if (!type.Name.EndsWith("Tests", StringComparison.Ordinal)) continue;
                foreach (var test in type.GetMethods(BindingFlags.Static | BindingFlags.Public))
                {
                    try
                    {
                        ((Action)test.CreateDelegate(typeof(Action)))();
                        passed++;
                    }
                    catch (Exception failure)
                    {
                        Console.WriteLine($"{type.Name}.{test.Name}: {failure.GetType().Name}: {failure.Message}");
                        failed++;
                    }
                }
            }
            Console.WriteLine($"{passed} C# tests passed, and {failed} did not.");
            return failed == 0 && passed > 0 ? 0 : 1;
        }
    }
}
