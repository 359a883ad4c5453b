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

        /// <summary>What is wrong with how it is set up, for its inspector to show.</summary>
        public virtual IEnumerable<string> Warnings() => Array.Empty<string>();

        void IHost.Read() => Read();

        void IHost.Notify(in Notification notification) => Notify(notification);

        void IHost.LogError(Exception problem) => LogError(problem);

        private protected void LogError(Exception problem)
        {
            if (problem is HunchException) Debug.LogError($"{PathOf(transform)} ({GetType().Name}): {problem.Message}", this);
            else Debug.LogException(problem, this);
        }

        private protected virtual void Read() { }

        private protected virtual void Notify(in Notification notification) { }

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
                // The running game logs this problem once. A gizmo would log it on every repaint.
            }
        }

        internal static string PathOf(Transform step) => step.parent == null ? step.name : PathOf(step.parent) + "/" + step.name;
    }
}
