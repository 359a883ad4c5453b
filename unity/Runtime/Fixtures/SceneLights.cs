#nullable enable
using System;
using System.Collections.Generic;
using Hunch.Staging;
using UnityEngine;
using UnityEngine.Rendering;
#if HUNCH_URP
using UnityEngine.Rendering.Universal;
#endif

namespace Hunch
{
    /// <summary>Gives a world a lamp for each point, spot and area light in the loaded scenes.</summary>
    internal sealed class SceneLights
    {
        /// <summary>The intensities of the High Definition Render Pipeline's new point light, in candelas, and new area light, in nits.</summary>
        private const float NewPointIntensity = 48, NewAreaIntensity = 255;

        private readonly HunchWorld world;
        private readonly Dictionary<Behaviour, Lamp> lamps = new Dictionary<Behaviour, Lamp>();
        private readonly List<Behaviour> gone = new List<Behaviour>();
        private float nextSearch = float.NegativeInfinity;

        /// <summary>The Default layer and those of the targets. A light for other layers, such as a held weapon's, shows nobody.</summary>
        private int litLayers;

        public SceneLights(HunchWorld world) => this.world = world;

        public void Update()
        {
            if (Time.realtimeSinceStartup < nextSearch && world.usesSceneLights || lamps.Count == 0 && !world.usesSceneLights) return;
            nextSearch = Time.realtimeSinceStartup + Scenes.SearchInterval;
            litLayers = 1 | HunchMember.TargetLayers(world.Stage!);
            foreach (var light in lamps.Keys)
                if (!Counts(light)) gone.Add(light);
            foreach (var light in gone)
                if (lamps.Remove(light, out var lamp)) lamp.Member.Leave();
            gone.Clear();
            foreach (var light in Scenes.FindAll<Light>()) Add(light);
    #if HUNCH_URP
            foreach (var light in Scenes.FindAll<Light2D>()) Add(light);
    #endif
        }

        /// <summary>The first light on a component's object or below it, whether or not that is switched on.</summary>
        public static Behaviour? FirstBelow(Component top)
        {
            Behaviour found = top.GetComponentInChildren<Light>(true);
    #if HUNCH_URP
            if (found == null) found = top.GetComponentInChildren<Light2D>(true);
    #endif
            // The editor may give a placeholder that only compares equal to null.
            return found != null ? found : null;
        }

        /// <summary>Null for a kind of light that is no lamp, such as the sun.</summary>
        private static SceneLight? Describe(Behaviour source, bool hasPhysicalUnits = false)
        {
            var pose = source.transform.ToFrame().Unscaled;
            if (source is Light light && Cone(light) is (float outer, float inner))
            {
                var fullLight = !hasPhysicalUnits ? 1 : light.type is LightType.Point or LightType.Spot ? NewPointIntensity : NewAreaIntensity;
                return new SceneLight
                {
                    Position = pose.Origin,
                    Direction = source.transform.forward.ToHunch(),
                    Range = light.range,
                    Brightness = light.intensity * light.color.maxColorComponent / fullLight,
                    OuterAngle = outer,
                    InnerAngle = inner,
                };
            }
    #if HUNCH_URP
            if (source is Light2D flat && flat.lightType == Light2D.LightType.Point)
            {
                return new SceneLight
                {
                    Position = pose.Origin,
                    Direction = pose.Up,
                    Range = flat.pointLightOuterRadius,
                    Brightness = flat.intensity * flat.color.maxColorComponent,
                    OuterAngle = flat.pointLightOuterAngle,
                    InnerAngle = flat.pointLightInnerAngle,
                };
            }
    #endif
            return null;
        }

        private static (float Outer, float Inner)? Cone(Light light) => light.type switch
        {
            LightType.Point => (360, 360),
            LightType.Spot => (light.spotAngle, light.innerSpotAngle),
            // A panel shines to its front, and ever less towards its own plane.
            LightType.Rectangle or LightType.Disc => (180, 0),
            _ => null,
        };

        // A HunchLamp on a light's object, or above or below it, takes that light's place, even while it is disabled.
        private bool Counts(Behaviour light) => world.usesSceneLights && light != null && Describe(light) != null &&
            (light is not Light masked || (masked.cullingMask & litLayers) != 0) &&
            light.GetComponentInParent<HunchLamp>(true) == null && light.GetComponentInChildren<HunchLamp>(true) == null && HunchWorld.Nearest(light) == world;

        private void Add(Behaviour light)
        {
            if (lamps.ContainsKey(light) || !Counts(light)) return;
            world.Stage!.Add((lamps[light] = new Lamp(light)).Member);
        }

        private sealed class Lamp : IHost
        {
            public readonly LampMember Member;

            private readonly Behaviour light;
            // The pipeline goes by its name, so that the package need not refer to its assembly.
            private readonly bool hasPhysicalUnits = GraphicsSettings.currentRenderPipeline?.GetType().Name == "HDRenderPipelineAsset";

            public Lamp(Behaviour light) =>
                (this.light, Member, SaveName, SaveRank) = (light, new LampMember(this), HunchBehaviour.PathOf(light.transform), light.transform.GetSiblingIndex());

            // These are kept, because a light may be destroyed between two searches.
            public string SaveName { get; }
            public int SaveRank { get; }

            public void Read()
            {
                var shining = light != null && light.isActiveAndEnabled ? Describe(light, hasPhysicalUnits) : null;
                Member.IsDisabled = shining == null;
                shining?.CopyTo(Member, Member.Stage!.Coordinates);
            }

            public void Notify(in Notification notification) { }

            public void LogError(Exception problem) => Debug.LogError($"{SaveName}, as a lamp of Hunch's: {problem.Message}", light);
        }
    }
}
