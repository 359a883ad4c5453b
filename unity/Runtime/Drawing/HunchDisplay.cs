#nullable enable
using System.Collections.Generic;
using Hunch.Staging;
using UnityEngine;

namespace Hunch
{
    /// <summary>Shows the player something of the guard or the camera that is on its object or above it.</summary>
    public abstract class HunchDisplay : HunchBehaviour
    {
        [Tooltip("Its colour while the guard's meter is empty. It blends into the next two as the meter fills.")]
        public Color calmColour = new Color(0.4f, 0.9f, 0.5f);
        [Tooltip("Its colour as the guard turns suspicious.")]
        public Color suspiciousColour = new Color(1, 0.85f, 0.2f);
        [Tooltip("Its colour once the guard is alert.")]
        public Color alertColour = new Color(1, 0.2f, 0.15f);
        [Tooltip(MeshView.MaterialTip)]
        public Material? material;

        private MeshView view = null!;

        public override IEnumerable<string> Warnings()
        {
            if (GetComponentInParent<HunchWatcher>(true) == null) yield return "Put this on a HunchGuard or a HunchCamera, or below one.";
        }

        /// <summary>Gives what to show and where, or null for nothing.</summary>
        private protected abstract Drawing? Draw(Watcher watcher, Rgba colour, out Frame pose);

        private protected void OnEnable() => view = new MeshView(this, MeshTopology.Triangles, material);

        private protected void OnDisable() => view.Dispose();

        private protected void LateUpdate()
        {
            var owner = GetComponentInParent<HunchWatcher>();
            var palette = new Palette(calmColour.ToRgba(), suspiciousColour.ToRgba(), alertColour.ToRgba());
            if (owner != null && owner.Member is Watcher { HasOrder: true } watcher && Draw(watcher, palette.At(owner.Meter), out var pose) is Drawing drawing)
                view.Show(drawing, true, pose, material, watcher.Stage!.Coordinates.IsFlat);
            else view.Hide();
        }
    }
}
