#nullable enable
using System.Collections.Generic;
using Hunch.Staging;
using UnityEngine;

namespace Hunch
{
    /// <summary>A component that takes part in the nearest world while it is enabled.</summary>
    public abstract class HunchMember : HunchBehaviour
    {
        private static readonly List<HunchMember> Enabled = new List<HunchMember>();

        /// <summary>Its id in the world's <see cref="HunchWorld.Core"/>, or 0 if it is in none.</summary>
        public ulong Id
        {
            get
            {
                if (Member.Stage != null) Member.Sync();
                return Member.Id;
            }
        }

        internal abstract Member Member { get; }

        /// <summary>Whether it stays in its world as something that is switched off, so that guards can notice that.</summary>
        private protected virtual bool StaysWhileDisabled => false;

        /// <summary>A mask of the layers that a stage's targets are on.</summary>
        internal static int TargetLayers(Stage stage)
        {
            var layers = 0;
            foreach (var each in Enabled)
                if (each is HunchTarget && each != null && each.Member.Stage == stage) layers |= 1 << each.gameObject.layer;
            return layers;
        }

        public override IEnumerable<string> Warnings()
        {
            if (gameObject.scene.IsValid() && HunchWorld.Nearest(this) == null) yield return "It does nothing until there is a HunchWorld.";
        }

        /// <summary>Called when a world is enabled or disabled. Members that have no id yet look for the nearest world again.</summary>
        internal static void Gather()
        {
            foreach (var each in Enabled)
                if (each.Member.Id == 0) each.Join();
        }

        private protected static T Of<T>(Member? member) where T : HunchMember => (T)member?.Host!;

        private protected static void SwitchOn(Behaviour light)
        {
            light.enabled = true;
            light.gameObject.SetActive(true);
        }

        private protected override void Read() => Member.Pose = transform.ToFrame();

        private protected void OnEnable()
        {
            Enabled.Add(this);
            Member.Pose = transform.ToFrame();
            Join();
        }

        private protected void OnDisable()
        {
            Enabled.Remove(this);
            if (!StaysWhileDisabled) Member.Leave();
        }

        private protected void OnDestroy() => Member.Leave();

        private void Join()
        {
            var world = HunchWorld.Nearest(this);
            if (world != null) world.Stage?.Add(Member);
        }

        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        private static void ForgetLastPlay() => Enabled.Clear();
    }
}
