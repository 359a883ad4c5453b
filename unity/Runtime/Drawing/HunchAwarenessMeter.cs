#nullable enable
using Hunch.Staging;
using UnityEngine;

namespace Hunch
{
    /// <summary>Shows the player a ring over a guard or a camera, which fills as its awareness does. It is hidden while it is empty.</summary>
    [AddComponentMenu("Hunch/Hunch Awareness Meter"), DisallowMultipleComponent]
    public sealed class HunchAwarenessMeter : HunchDisplay
    {
        [Tooltip("How far its centre is above a guard's feet or a camera's lens. In 2D that is up the screen. Metres, any number, default 2.2. Raise it and it clears a taller model.")]
        public float height = 2.2f;
        [Tooltip("The ring's diameter. Metres, from 0, default 0.5. Raise it and the player can read it from farther away."), Min(0)]
        public float diameter = 0.5f;
        [Tooltip("The colour of the part that has yet to fill.")]
        public Color emptyColour = new Color(0, 0, 0, 0.5f);
        [Tooltip("The camera that it faces. With none, that is the main camera.")]
        public Camera? viewer;

        private readonly Gauge gauge = new Gauge();

        private protected override Drawing? Draw(Watcher watcher, Rgba colour, out Frame pose)
        {
            var (coordinates, eye) = (watcher.Stage!.Coordinates, viewer != null ? viewer : Camera.main);
            pose = default;
            if (watcher.Order.Meter <= 0 || eye == null || !(diameter > 0)) return null;
            var (axes, width) = (eye.transform.ToFrame().Unscaled, diameter * coordinates.UnitsPerMetre);
            // The member's pose is from before this frame's movement.
            var feet = coordinates.Feet(((Component)watcher.Host).transform.ToFrame(), watcher is GuardMember guard ? guard.FeetOffset : 0);
            var centre = coordinates.Outward(feet) + (coordinates.IsFlat ? axes.Up * coordinates.UnitsPerMetre : coordinates.ToEngine.Up) * height;
            pose = new Frame(centre, axes.Right * width, axes.Up * width, axes.Forward * width);
            gauge.Update(watcher.Order.Meter, colour, emptyColour.ToRgba());
            return gauge;
        }
    }
}
