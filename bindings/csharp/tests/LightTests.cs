#nullable enable
using Hunch.Staging;
using static Hunch.Tests.Rig;

namespace Hunch.Tests
{
    internal static class LightTests
    {
        private static LampMember Shine(Rig rig, SceneLight light)
        {
            var lamp = new LampMember(new Host("Light"));
            rig.Stage.Def.AmbientLight = 0;
            rig.Stage.Add(lamp);
            light.CopyTo(lamp, rig.Stage.Coordinates);
            rig.Run(Tick);
            Check.That(Host.Of(lamp).Errors.Count == 0);
            return lamp;
        }

        public static void ASpotLightsWhatItPointsAtUntilItGoesOut()
        {
            using var rig = new Rig();
            var lamp = Shine(rig, new SceneLight { Position = V(5.5f, 1, 3.5f), Direction = V(-1, 0, 0), Range = 5000, Brightness = 600, OuterAngle = 60, InnerAngle = 40 });
            Check.That(rig.Stage.LightAt(V(2.5f, 0, 3.5f)) == 1 && rig.Stage.LightAt(V(8.5f, 0, 3.5f)) == 0);
            lamp.IsDisabled = true;
            rig.Run(Tick);
            Check.That(rig.Stage.LightAt(V(2.5f, 0, 3.5f)) == 0);
        }

        public static void In2DASpotIsAWedgeAlongThePlaneAndADiscAcrossIt()
        {
            var flat = new Coordinates(Frame.At(default), true, 2);
            using Rig along = new Rig(flat), across = new Rig(flat);
            Shine(along, new SceneLight { Position = V(11, 3, 0), Direction = V(0, 1, 0), Range = 8, Brightness = 1, OuterAngle = 90, InnerAngle = 90 });
            Check.That(along.Stage.LightAt(V(11, 6, 0)) > 0.5f && along.Stage.LightAt(V(11, 12, 0)) == 0 && along.Stage.LightAt(V(14, 3, 0)) == 0);
            Shine(across, new SceneLight { Position = V(11, 7, -4), Direction = V(0, 0, 1), Range = 20, Brightness = 1, OuterAngle = 90, InnerAngle = 90 });
            Check.That(across.Stage.LightAt(V(10, 7, 0)) > 0.5f && across.Stage.LightAt(V(11, 8, 0)) > 0.5f && across.Stage.LightAt(V(16, 7, 0)) == 0);
        }
    }
}
