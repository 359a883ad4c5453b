#nullable enable
using UnityEngine;

namespace Hunch
{
    /// <summary>A world's light and sound, and what its guards assume about their targets.</summary>
    [CreateAssetMenu(menuName = "Hunch/World Profile")]
    public sealed class HunchWorldProfile : ScriptableObject
    {
        [Tooltip(Tips.WorldAmbientLight), Range(0, 1)]
        public float ambientLight = 1;
        [Tooltip(Tips.WorldSoundCarry), Range(0, 1)]
        public float soundCarry = 1;
        [Tooltip(Tips.WorldMotion)]
        public MotionModel motion = MotionModel.Flight;
        [Tooltip(Tips.WorldTargetSpeed), Range(0.1f, 50)]
        public float targetSpeed = 4;
        [Tooltip(Tips.WorldRunDistance), Range(1, 500)]
        public float runDistance = 45;
        [Tooltip(Tips.WorldHideShare), Range(0, 1)]
        public float hideShare = 0.4f;
        [Tooltip(Tips.WorldHideTime), Min(1)]
        public float hideTime = 100;
        [Tooltip(Tips.WorldRoamSpeed), Range(0.1f, 10)]
        public float roamSpeed = 1.5f;
        [Tooltip(Tips.WorldHopsPerSecond), Range(0.1f, 120)]
        public float hopsPerSecond = 16;

        public WorldDef ToDef()
        {
            var def = WorldDef.Default();
            def.AmbientLight = ambientLight;
            def.SoundCarry = soundCarry;
            def.Motion = motion;
            def.TargetSpeed = targetSpeed;
            def.RunDistance = runDistance;
            def.HideShare = hideShare;
            def.HideTime = hideTime;
            def.RoamSpeed = roamSpeed;
            def.HopsPerSecond = hopsPerSecond;
            return def;
        }
    }
}
