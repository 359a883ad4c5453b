#nullable enable
using System;
using System.Diagnostics;
using System.IO;
using System.Linq;

namespace Hunch.Speed
{
    /// <summary>Plays the Rust benchmark's game and makes its calls, from the folder that it is given, and prints its times in ms.</summary>
    internal static class Program
    {
        private const int Runs = 5, Tries = 12;

        private static void Main(string[] arguments)
        {
            var script = Path.Combine(arguments[0], "frame.script");
            if (new FileInfo(script).Length > 0) Play(File.ReadAllBytes(Path.Combine(arguments[0], "frame.hunchlevel")), new Script(script));
            new Features(arguments[0]).Time(Print);
        }

        private static void Play(byte[] level, Script script)
        {
            // Every run does the same work, so the least time for each frame leaves out the machine's interruptions.
            var least = Array.ConvertAll(script.Frames, _ => double.MaxValue);
            for (var run = 0; run < Runs; run++)
            {
                using var game = new Game(level, script);
                for (var i = 0; i < least.Length; i++) least[i] = Math.Min(least[i], game.Play(script.Frames[i]));
                if (game.AlertGuards == 0) throw new InvalidOperationException("The guards have stopped hunting.");
                if (run == Runs - 1) game.TimeSaving(Time);
            }
            Print("Mean frame", least.Average());
        }

        private static void Time(string name, Action work) => Print(name, Enumerable.Range(0, Tries).Min(_ =>
        {
            var began = Stopwatch.GetTimestamp();
            work();
            return (double)(Stopwatch.GetTimestamp() - began) / Stopwatch.Frequency;
        }));

        private static void Print(string name, double seconds) =>
            Console.WriteLine(FormattableString.Invariant($"TIME|{seconds * 1e3}|{name}"));
    }
}
