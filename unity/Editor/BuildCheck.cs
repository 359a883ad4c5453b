#nullable enable
using System;
using System.IO;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;

namespace Hunch.Editing
{
    /// <summary>Fails a build that would lack Hunch's native library. Its guards would otherwise just stand still.</summary>
    internal sealed class BuildCheck : IPreprocessBuildWithReport
    {
        public int callbackOrder => 0;

        public void OnPreprocessBuild(BuildReport report)
        {
            var platform = report.summary.platform;
            if (!Array.Exists(PluginImporter.GetImporters(platform), IsHunch))
            {
                throw new BuildFailedException(
                    $"Hunch's package has no native library for {platform}. Install a package that has one in its Plugins folder. " +
                    "Hunch runs on Windows and Linux on x86-64, macOS, Android on ARM64, iOS and the web.");
            }
            if (platform == BuildTarget.Android && PlayerSettings.Android.targetArchitectures != AndroidArchitecture.ARM64)
            {
                throw new BuildFailedException(
                    $"Hunch's library for Android is for ARM64, but this build is for {PlayerSettings.Android.targetArchitectures}. " +
                    "In Player Settings, choose the IL2CPP scripting backend, and tick only ARM64 under Target Architectures.");
            }
            if (platform == BuildTarget.WebGL && !UsesWasm2023)
            {
                throw new BuildFailedException(
                    "Hunch's library for the web needs WebAssembly's SIMD and exceptions. " +
                    "Use Unity 6, and in Player Settings, tick Enable WebAssembly 2023 under Publishing Settings.");
            }
        }

    #if UNITY_2023_2_OR_NEWER
        private static bool UsesWasm2023 => PlayerSettings.WebGL.wasm2023;
    #else
        private static bool UsesWasm2023 => false;
    #endif

        private static bool IsHunch(PluginImporter plugin) =>
            plugin.isNativePlugin && Path.GetFileNameWithoutExtension(plugin.assetPath) is "hunch" or "libhunch";
    }
}
