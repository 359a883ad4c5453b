#nullable enable
using System;
using Hunch.Staging;
using UnityEngine;

namespace Hunch
{
    /// <summary>A guard's body, senses and temper. A new one has the defaults for normal difficulty.</summary>
    [CreateAssetMenu(menuName = "Hunch/Guard Profile")]
    public sealed class HunchGuardProfile : ScriptableObject
    {
        [Tooltip(Tips.GuardWalkSpeed), Range(0, 50)]
        public float walkSpeed = 1.5f;
        [Tooltip(Tips.GuardRunSpeed), Range(0, 50)]
        public float runSpeed = 3.5f;
        [Tooltip("How fast it turns. Degrees a second, 1 to 5700, default 240. Raise it and guards glance about more."), Min(1)]
        public float turnRate = 240;
        [Tooltip("How far off its heading it may look while walking. Degrees, 0 to 180, default 90. Raise it and guards check side rooms without stopping."), Range(0, 180)]
        public float lookAngle = 90;
        [Tooltip(Tips.GuardRadius), Range(0, 5)]
        public float radius = 0.3f;
        [Tooltip(Tips.GuardReach), Range(0, 10)]
        public float reach = 0.8f;
        [Tooltip(Tips.GuardEyeHeight), Range(0, 50)]
        public float eyeHeight = 1.6f;
        [Tooltip(Tips.GuardAlertAcuity), Range(1, 10)]
        public float alertAcuity = 2;
        [Tooltip(Tips.GuardFaintLoudness), Min(0.1f)]
        public float faintLoudness = 1;
        [Tooltip(Tips.GuardClearLoudness), Min(0.1f)]
        public float clearLoudness = 3;
        [Tooltip(Tips.GuardSearchTime), Min(0.1f)]
        public float searchTime = 10;
        [Tooltip(Tips.GuardInvestigateTime), Min(0.1f)]
        public float investigateTime = 4.5f;
        [Tooltip(Tips.GuardWaryTime), Min(0.1f)]
        public float waryTime = 120;
        [Tooltip(Tips.GuardShoutRange), Range(0, 200)]
        public float shoutRange = 20;
        [Tooltip(Tips.GuardFollowRange), Range(0, 50)]
        public float followRange = 4;
        [Tooltip(Tips.GuardZones)]
        public SightZone[] zones =
        {
            new SightZone { range = 5, noticeTime = 0 },
            new SightZone(),
            new SightZone { range = 7, yaw = -70, width = 40 },
            new SightZone { range = 7, yaw = 70, width = 40 },
        };

        public GuardDef ToDef()
        {
            var def = GuardDef.Default();
            def.WalkSpeed = walkSpeed;
            def.RunSpeed = runSpeed;
            def.TurnRate = Angles.Radians(turnRate);
            def.LookAngle = Angles.Radians(lookAngle);
            def.Radius = radius;
            def.Reach = reach;
            def.EyeHeight = eyeHeight;
            def.AlertAcuity = alertAcuity;
            def.FaintLoudness = faintLoudness;
            def.ClearLoudness = clearLoudness;
            def.SearchTime = searchTime;
            def.InvestigateTime = investigateTime;
            def.WaryTime = waryTime;
            def.ShoutRange = shoutRange;
            def.FollowRange = followRange;
            var converted = zones.Length <= Limits.MaxZones ? stackalloc Zone[zones.Length] : new Zone[zones.Length].AsSpan();
            for (var i = 0; i < zones.Length; i++) converted[i] = zones[i].ToZone();
            def.SetZones(converted);
            return def;
        }
    }

    /// <summary>Part of a guard's field of view.</summary>
    [Serializable]
    public sealed class SightZone
    {
        [Tooltip("How far it reaches in full light. Metres, 0 to 200, default 15. Raise it and the player is seen from farther away."), Range(0, 200)]
        public float range = 15;
        [Tooltip("How far its middle is turned from the guard's facing. Degrees, -180 to 180, default 0. Raise it and it lies farther to the guard's left."), Range(-180, 180)]
        public float yaw;
        [Tooltip("Its angle from side to side. Degrees, 0 to 360, default 100. Raise it and guards are harder to slip past."), Range(0, 360)]
        public float width = 100;
        [Tooltip("Its angle from top to bottom. Degrees, 0 to 360, default 110. Raise it and guards notice more on ledges and in pits."), Range(0, 360)]
        public float height = 110;
        [Tooltip("How long a lit, standing, still target takes to alert the guard. Seconds, 0 to 600, default 1. Raise it and the player has longer to duck back."), Min(0)]
        public float noticeTime = 1;

        internal Zone ToZone() => new Zone
        {
            Range = range,
            Yaw = Angles.Radians(yaw),
            Width = Angles.Radians(width),
            Height = Angles.Radians(height),
            NoticeTime = noticeTime,
        };
    }
}
