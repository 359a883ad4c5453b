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

        /// <summary>How aware it is of the target that it is most aware of.</summary>
        public Awareness Awareness => Watcher.Order.Awareness;

        /// <summary>Its awareness as a meter to show the player: 0.5 on turning suspicious, and 1 on turning alert.</summary>
        public float Meter => Watcher.Order.Meter;

        /// <summary>What it is doing.</summary>
        public Activity Activity => Watcher.Order.Activity;

        /// <summary>The target that it is most aware of, or null for nobody or an intruder whom it has only heard.</summary>
        public HunchTarget? Target => Of<HunchTarget>(Watcher.Target);

        /// <summary>Whether it sees <see cref="Target"/> at this moment.</summary>
        public bool SeesTarget => Watcher.Order.SeesTarget;

        /// <summary>Whether it sees <see cref="Target"/>, is alert to it, and has no other guard in the way. Let it fire only then.</summary>
        public bool HasClearShot => Watcher.Order.HasClearShot;

        private Watcher Watcher => (Watcher)Member;

        /// <summary>Makes it stand still and perceive nothing for that many seconds. 0 ends a stun at once.</summary>
        public void Stun(float seconds) => Watcher.Sync().Stun(Watcher.GuardId, seconds);

        /// <summary>Takes it over for a cutscene, or gives it back. Meanwhile it perceives nothing and gets no orders.</summary>
        public void TakeOver(bool takenOver)
        {
            Watcher.TakeOver(takenOver);
            // The driver lets go now, so that it cannot undo what the caller does with the agent next.
            if (takenOver && TryGetComponent(out HunchAgentDriver driver)) driver.LetGo();
        }

        /// <summary>Sets its awareness of an unknown intruder near a place. Unaware makes it forget every target.</summary>
        public void MakeAware(Awareness awareness, Vector3 place) => Watcher.MakeAware(awareness, place.ToHunch());

        private protected override void Read()
        {
            base.Read();
            Watcher.Squad = squad ?? "";
        }

        private protected override void Notify(in Notification notification)
        {
            if (notification.Kind == NotificationKind.AwarenessChanged) events.awarenessChanged.Invoke(Awareness);
            if (notification.Kind == NotificationKind.ActivityChanged) events.activityChanged.Invoke(Activity);
            if (notification.Kind != NotificationKind.Event) return;
            var place = notification.Place.ToUnity();
            switch (notification.Event.Kind)
            {
                case EventKind.Glimpsed: events.glimpsed.Invoke(place); break;
                case EventKind.Spotted: events.spotted.Invoke(Of<HunchTarget>(notification.Target)); break;
                case EventKind.Lost: events.lost.Invoke(place); break;
                case EventKind.Heard: events.heard.Invoke(place, notification.Event.Noise, notification.Event.Tag); break;
                case EventKind.Shouted: events.shouted.Invoke(); break;
                case EventKind.FoundEvidence: events.foundEvidence.Invoke(Of<HunchEvidence>(notification.Fixture)); break;
                case EventKind.ClearedSpot: events.clearedSpot.Invoke(Of<HunchHidingSpot>(notification.Fixture)); break;
                case EventKind.Baffled: events.baffled.Invoke(); break;
                case EventKind.Remembered: events.remembered.Invoke(place); break;
                case EventKind.Cue: events.cue.Invoke((CueKind)notification.Event.Tag, notification.Room!, place); break;
                case EventKind.Arrived: events.arrived.Invoke(); break;
                case EventKind.GaveUp: events.gaveUp.Invoke(); break;
                case EventKind.Caught: events.caught.Invoke(Of<HunchTarget>(notification.Target)); break;
                case EventKind.FoundClue: events.foundClue.Invoke((ClueKind)notification.Event.Tag, Of<HunchMember>(notification.Fixture), place); break;
                case EventKind.Reported: events.reported.Invoke(place); break;
                case EventKind.Stranded:
                    Debug.LogWarning($"{PathOf(transform)} is stranded: it cannot get to {notification.Place}, or away from there. Check the world's bake report, locked doors and blockers.", this);
                    events.stranded.Invoke(place);
                    break;
            }
        }

        private protected void Rotate(float radians)
        {
            if (radians != 0) transform.Rotate(Member.Stage!.Coordinates.TurnAxis.ToUnity(), radians * Mathf.Rad2Deg, Space.World);
        }
    }
}
