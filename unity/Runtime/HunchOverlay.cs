#nullable enable
using Hunch.Staging;
using UnityEngine;

namespace Hunch
{
    /// <summary>Draws what the guards think, in the game and in the scene view.</summary>
    [AddComponentMenu("Hunch/Hunch Overlay")]
    public sealed class HunchOverlay : HunchBehaviour
    {
        [Tooltip("Belief is a fog over where hunting guards think that their target is. Zones and routes redden as a guard's meter fills.")]
        public LineKind shows = LineKind.Belief | LineKind.Zone | LineKind.Route | LineKind.Sound;
        [Tooltip("The squad whose belief it shows, or empty for all.")]
        public string squad = "";
        [Tooltip("The colour of the fog where it is thickest.")]
        public Color fogColour = new Color(1, 0.15f, 0.3f, 0.8f);
        [Tooltip(MeshView.MaterialTip)]
        public Material? material;
        [Tooltip("Whether it draws only what stands on the storey that the next two settings describe.")]
        public bool showsOneStorey;
        [Tooltip("How far that storey's floor is above the world's object. Metres, any number, default 0. Raise it and a higher storey is shown.")]
        public float storeyFloor;
        [Tooltip("How far the next storey's floor is above that. Metres, from 0, default 3. Raise it and more of the stairs and balconies are shown."), Min(0)]
        public float storeyHeight = 3;

        private Fog fog = null!;
        private Sketch sketch = null!;
        private MeshView fogView = null!, sketchView = null!;

        private void OnEnable()
        {
            (fog, sketch) = (new Fog(), new Sketch());
            (fogView, sketchView) = (new MeshView(this, MeshTopology.Triangles, material), new MeshView(this, MeshTopology.Lines, material));
        }

        private void OnDisable()
        {
            fogView.Dispose();
            sketchView.Dispose();
        }

        private void LateUpdate()
        {
            var world = HunchWorld.Nearest(this);
            if (world == null || !world.HasLevel || world.Stage!.IsPoisoned)
            {
                fogView.Hide();
                sketchView.Hide();
                return;
            }
            var (stage, pose) = (world.Stage, world.Stage.Coordinates.ToEngine);
            var storey = showsOneStorey ? new Storey(storeyFloor, storeyFloor + Mathf.Max(storeyHeight, 0)) : (Storey?)null;
            if ((shows & LineKind.Belief) == 0) fogView.Hide();
            else fogView.Show(fog, fog.Update(stage, squad, fogColour.ToRgba(), storey), pose, material, world.is2D);
            sketch.Update(stage, shows & ~LineKind.Belief, storey);
            sketchView.Show(sketch, true, pose, material, world.is2D);
        }
    }
}
