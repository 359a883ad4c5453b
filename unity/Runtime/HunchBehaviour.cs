#nullable enable
using System;
using System.Collections.Generic;
using Hunch.Staging;
using UnityEngine;

namespace Hunch
{
    /// <summary>What all of Hunch's components share: gizmos, warnings, and a name in saved games.</summary>
    public abstract class HunchBehaviour : MonoBehaviour, IHost
    {
        string IHost.SaveName => PathOf(transform);

        int IHost.SaveRank => transform.GetSiblingIndex();

        private protected virtual Color GizmoColour => new Color(1, 0.78f, 0.25f);

        /// <summary>What it lacks, for its inspector.</summary>
        public virtual IEnumerable<string> Warnings() => Array.Empty<string>();

        void IHost.Read() => Read();

        void IHost.Hear(in Cue cue) => Hear(cue);

        void IHost.Complain(Exception problem) => Complain(problem);

        private protected void Complain(Exception problem)
        {
            if (problem is HunchException) Debug.LogError($"{PathOf(transform)} ({GetType().Name}): {problem.Message}", this);
            else Debug.LogException(problem, this);
        }

        private protected virtual void Read() { }

        private protected virtual void Hear(in Cue cue) { }

        private protected virtual void Outline(Outlines lines, in Frame pose) { }

        private protected void OnDrawGizmos()
        {
            try
            {
                var world = HunchWorld.Nearest(this);
                var coordinates = world != null ? world.Coordinates : new Coordinates(Frame.At(default));
                Gizmos.color = GizmoColour;
                Outline(new Outlines(coordinates, (from, to) => Gizmos.DrawLine(from.ToUnity(), to.ToUnity())), transform.ToFrame());
            }
            catch (Exception problem) when (HunchWorld.IsOurs(problem))
            {
                // The game logs it once, where a gizmo would on every repaint.
            }
        }

        private static string PathOf(Transform step) => step.parent == null ? step.name : PathOf(step.parent) + "/" + step.name;
    }
}
