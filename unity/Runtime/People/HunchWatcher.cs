#nullable enable
using Hunch.Staging;
using UnityEngine;

namespace Hunch
{
    /// <summary>What guards and cameras share.</summary>
    public abstract class HunchWatcher : HunchPerson
    {
        [Tooltip("Guards with the same squad name pool what they perceive while they are aware, as if by radio. Changing it in play makes the guard forget what it knew.")]
        public string squad = "guards";
        [Tooltip("What happens to it. These come after the step, so a listener may command or destroy anything.")]
        public WatcherEvents events = new WatcherEvents();

        /// <summary>How aware it is of whoever is most on its mind.</summary>
        public Awareness Awareness => Watcher.Order.Awareness;

        /// <summary>The same as a meter, for the player to see: 0.5 on turning suspicious, and 1 on turning alert.</summary>
        public float Meter => Watcher.Order.Meter;

        public Activity Activity => Watcher.Order.Activity;

        /// <summary>Whoever is most on its mind, or null for nobody or someone whom it has only heard.</summary>
        public HunchTarget? Target => Of<HunchTarget>(Watcher.Target);

        private Watcher Watcher => (Watcher)Member;

        /// <summary>For a time, it perceives nothing and stands still. 0 brings it round at once.</summary>
        public void Stun(float seconds) => Watcher.Stun(seconds);

        /// <summary>Takes it over for a cutscene, or gives it back. Meanwhile it perceives nothing and gets no orders.</summary>
        public void TakeOver(bool takenOver) => Watcher.TakeOver(takenOver);

        /// <summary>Sets its awareness of an unknown intruder near a place. Unaware clears its mind.</summary>
        public void MakeAware(Awareness awareness, Vector3 place) => Watcher.MakeAware(awareness, place.ToHunch());

        private protected override void Read()
        {
            base.Read();
            Watcher.Squad = squad;
        }

        private protected override void Hear(in Cue cue)
        {
            if (cue.Kind == CueKind.AwarenessChanged) events.awarenessChanged.Invoke(Awareness);
            if (cue.Kind == CueKind.ActivityChanged) events.activityChanged.Invoke(Activity);
            if (cue.Kind != CueKind.Event) return;
            var place = cue.Place.ToUnity();
            switch (cue.Event.Kind)
            {
                case EventKind.Glimpsed: events.glimpsed.Invoke(place); break;
                case EventKind.Spotted: events.spotted.Invoke(Of<HunchTarget>(cue.Target)); break;
                case EventKind.Lost: events.lost.Invoke(place); break;
                case EventKind.Heard: events.heard.Invoke(place, cue.Event.Noise, cue.Event.Tag); break;
                case EventKind.Shouted: events.shouted.Invoke(); break;
                case EventKind.FoundEvidence: events.foundEvidence.Invoke(Of<HunchEvidence>(cue.Fixture)); break;
                case EventKind.ClearedSpot: events.clearedSpot.Invoke(Of<HunchHidingSpot>(cue.Fixture)); break;
                case EventKind.Baffled: events.baffled.Invoke(); break;
                case EventKind.GaveUp: events.gaveUp.Invoke(); break;
                case EventKind.Caught: events.caught.Invoke(Of<HunchTarget>(cue.Target)); break;
            }
        }

        private protected void Rotate(float radians)
        {
            if (radians != 0) transform.Rotate(Member.Stage!.Coordinates.TurnAxis.ToUnity(), radians * Mathf.Rad2Deg, Space.World);
        }
    }
}
