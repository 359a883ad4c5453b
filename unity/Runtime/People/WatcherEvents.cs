#nullable enable
using System;
using UnityEngine;
using UnityEngine.Events;

namespace Hunch
{
    /// <summary>What can happen to a guard or a camera.</summary>
    [Serializable]
    public sealed class WatcherEvents
    {
        [Tooltip("Its awareness has changed.")]
        public UnityEvent<Awareness> awarenessChanged = new UnityEvent<Awareness>();
        [Tooltip("What it is doing has changed.")]
        public UnityEvent<Activity> activityChanged = new UnityEvent<Activity>();
        [Tooltip("It has made something out there, but is not yet sure.")]
        public UnityEvent<Vector3> glimpsed = new UnityEvent<Vector3>();
        [Tooltip("It is alert, and sees the target.")]
        public UnityEvent<HunchTarget> spotted = new UnityEvent<HunchTarget>();
        [Tooltip("It has lost sight of its target, which it last saw there.")]
        public UnityEvent<Vector3> lost = new UnityEvent<Vector3>();
        [Tooltip("It has heard a noise of that kind and tag, which seemed to come from there. A camera hears nothing.")]
        public UnityEvent<Vector3, NoiseKind, uint> heard = new UnityEvent<Vector3, NoiseKind, uint>();
        [Tooltip("It has shouted for help.")]
        public UnityEvent shouted = new UnityEvent();
        [Tooltip("It has found evidence, and a search begins there.")]
        public UnityEvent<HunchEvidence> foundEvidence = new UnityEvent<HunchEvidence>();
        [Tooltip("It has checked a hiding spot, and found nobody.")]
        public UnityEvent<HunchHidingSpot> clearedSpot = new UnityEvent<HunchHidingSpot>();
        [Tooltip("Its squad has ruled out everywhere that it thought of.")]
        public UnityEvent baffled = new UnityEvent();
        [Tooltip("It is going to look at a place where its squad has found the target before.")]
        public UnityEvent<Vector3> remembered = new UnityEvent<Vector3>();
        [Tooltip("It has something of that kind to say, about the room with that name and place. The name is empty unless a marker gives the room one.")]
        public UnityEvent<CueKind, string, Vector3> cue = new UnityEvent<CueKind, string, Vector3>();
        [Tooltip("It has got to where it was sent, or as near as it can.")]
        public UnityEvent arrived = new UnityEvent();
        [Tooltip("It has stopped looking.")]
        public UnityEvent gaveUp = new UnityEvent();
        [Tooltip("It is alert, and has reached the target.")]
        public UnityEvent<HunchTarget> caught = new UnityEvent<HunchTarget>();
        [Tooltip("It is calm, and cannot get to its post or its stop, which is there. Or it has only a small island to keep to.")]
        public UnityEvent<Vector3> stranded = new UnityEvent<Vector3>();
        [Tooltip("It has noticed a clue of that kind there. The component is the door, the light or the prize, or else null.")]
        public UnityEvent<ClueKind, HunchMember?, Vector3> foundClue = new UnityEvent<ClueKind, HunchMember?, Vector3>();
        [Tooltip("It is a civilian, and has told a guard or sounded an alarm about that place.")]
        public UnityEvent<Vector3> reported = new UnityEvent<Vector3>();
        [Tooltip("It has reached out to do that chore to that door, light or mate. This comes once, just before the chore is done. A camera has no chores.")]
        public UnityEvent<Chore, HunchMember?> choreBegan = new UnityEvent<Chore, HunchMember?>();
    }
}
