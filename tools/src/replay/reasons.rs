//! Puts calls, events and orders into words, each with its reason.

use anyhow::Result;
use glam::{Vec3, Vec3Swizzles};
use hunch::{
    Activity, Awareness, Call, Cause, ClueKind, CueKind, DoorState, Event, EventKind, FixtureId,
    GuardId, InspectedGuard, NoiseKind, Order, Replay, Stance, TargetId,
};

pub struct Teller<'a> {
    pub replay: &'a Replay<'a>,
    /// Every target so far.
    pub targets: &'a [TargetId],
    pub has_storeys: bool,
}

fn noise(kind: NoiseKind) -> &'static str {
    match kind {
        NoiseKind::Footstep => "footsteps",
        NoiseKind::Distraction => "a clatter",
        NoiseKind::Violence => "violence",
        NoiseKind::Shout => "a shout",
        _ => "a noise",
    }
}

fn percent(share: f32) -> String {
    match share {
        ..0.005 => "under 1%".into(),
        _ => format!("{:.0}%", 100.0 * share),
    }
}

impl Teller<'_> {
    fn place(&self, place: Vec3) -> String {
        let world = self.replay.world();
        let room = (world.level().room_at(place)).and_then(|room| world.room_name(room));
        let room = match room.unwrap_or_default() {
            "" => String::new(),
            name => format!(" in {name}"),
        };
        // Adding zero takes the sign off -0.
        let Vec3 { x, y, z } = (place * 10.0).round() / 10.0 + 0.0;
        match self.has_storeys {
            true => format!("({x:.1}, {y:.1}, {z:.1}){room}"),
            false => format!("({x:.1}, {z:.1}){room}"),
        }
    }

    fn target(&self, target: TargetId) -> String {
        match self.targets.iter().position(|&other| other == target) {
            Some(index) if self.targets.len() > 1 => format!("target {}", index + 1),
            Some(_) => "the target".into(),
            None => "whoever it was".into(),
        }
    }

    /// The guard that a call concerns, and a description of the call if it is worth reporting.
    pub fn call(&self, call: &Call) -> (Option<GuardId>, Option<String>) {
        let (guard, text) = match *call {
            Call::MakeNoise(at, range, kind, _) if kind != NoiseKind::Footstep => (
                None,
                format!(
                    "There is {} at {}, which carries {range:.0} m",
                    noise(kind),
                    self.place(at)
                ),
            ),
            Call::SetDoor(_, DoorState::Locked) => (None, "The game locks a door".into()),
            Call::RaiseAlarm(_, at) => (
                None,
                format!("The game raises an alarm at {}", self.place(at)),
            ),
            Call::CallOff(_) => (None, "The game calls a squad off".into()),
            Call::ForgetHabits(..) => (
                None,
                "The game makes a squad forget what it has learnt".into(),
            ),
            Call::RemoveTarget(target) => {
                (None, format!("The game removes {}", self.target(target)))
            }
            Call::Restore(_) => (None, "The game restores a save".into()),
            Call::SetLevel(_) => (
                None,
                "The game changes the level, so guards plan anew".into(),
            ),
            Call::RemoveGuard(guard) => (Some(guard), "is removed by the game".into()),
            Call::Stun(guard, seconds) => (
                Some(guard),
                format!("is stunned by the game for {seconds} s"),
            ),
            Call::TakeOver(guard, true) => (Some(guard), "is taken over by the game".into()),
            Call::TakeOver(guard, false) => (Some(guard), "is given back by the game".into()),
            Call::DriveGuard(guard) => (Some(guard), "is driven by the game".into()),
            Call::ReleaseGuard(guard) => (Some(guard), "is released by the game".into()),
            Call::ReportUnreachable(guard) => (
                Some(guard),
                "drops its goal, which the game says it cannot reach".into(),
            ),
            _ => return (None, None),
        };
        (guard, Some(text))
    }

    /// Describes an event, unless another of the guard's events already covers it.
    pub fn event(&self, event: &Event, was_aware: bool) -> Option<String> {
        let (there, target) = (self.place(event.place), self.target(event.target));
        Some(match event.kind {
            EventKind::AwarenessChanged => {
                let why = match (event.cause, event.awareness) {
                    (
                        Cause::Sight | Cause::Touch | Cause::Evidence | Cause::Memory | Cause::Clue,
                        _,
                    )
                    | (Cause::Time, Awareness::Unaware) => return None,
                    (Cause::Time, _) => {
                        return Some("calms down to suspicious, as it has had no news".into());
                    }
                    (Cause::Game, Awareness::Unaware) => "the game has ended its hunt",
                    (Cause::Game, _) => "the game says so",
                    (Cause::Sound, Awareness::Alert) => "the noise was clear, or violent",
                    (Cause::Sound, _) => "there was a noise",
                    (Cause::Ally, _) => "a mate has told it",
                    (Cause::Shout, _) => "there was a shout",
                    (Cause::Alarm, _) => "there is an alarm",
                    (Cause::Witness, _) => "a civilian has told it",
                    (Cause::Stun, Awareness::Unaware) => "it is stunned, and forgets what it saw",
                    (Cause::Stun, _) => "it has come round from a stun",
                    _ => "it has had news",
                };
                let level = ["unaware", "suspicious", "alert"][event.awareness as usize];
                format!("turns {level}, as {why}")
            }
            EventKind::Glimpsed => format!(
                "glimpses {target} at {there}:\n{}",
                self.giveaway(event, was_aware)
            ),
            EventKind::Spotted => format!(
                "spots {target} at {there}:\n{}",
                self.giveaway(event, was_aware)
            ),
            EventKind::Lost => format!("loses sight of {target}, last seen at {there}"),
            EventKind::Heard => format!(
                "hears {}, which seemed to come from {there}",
                noise(event.noise)
            ),
            EventKind::Shouted => "shouts for help".into(),
            EventKind::FoundEvidence => format!("finds evidence at {there}, and so is alert"),
            EventKind::ClearedSpot => format!("finds nobody in the hiding spot at {there}"),
            EventKind::Baffled => {
                "is baffled, as its squad has ruled out everywhere that it thought of".into()
            }
            EventKind::GaveUp => "gives up, as it has had no news for too long".into(),
            EventKind::Caught => format!("catches {target} at {there}"),
            EventKind::Remembered => {
                format!("goes to look at {there}, as its squad has found someone there before")
            }
            EventKind::Stranded => format!("is stranded: its routine at {there} is cut off"),
            EventKind::CuttingOff => {
                format!("makes for {there} to head {target} off, as a mate is nearer and follows")
            }
            EventKind::Holding => {
                format!(
                    "makes for {there} to hold it, as {target} would most likely leave that way"
                )
            }
            EventKind::PhaseChanged => {
                let phase = format!("{:?}", event.phase()?).to_lowercase();
                format!("and its squad are now in the {phase} phase")
            }
            EventKind::SuspectsThrower => {
                format!("looks for a thrower around {there}, as it has heard too many clatters")
            }
            EventKind::DismissedNoise => {
                format!("takes no more notice of the noise at {there}, as it keeps coming")
            }
            EventKind::FoundClue => {
                let clue = match event.clue()? {
                    ClueKind::Door => "a door that is not as it should be",
                    ClueKind::Lamp => "a light that is out",
                    ClueKind::Prize => "that a prize is gone",
                    ClueKind::EmptyPost => "that a mate is not at its post",
                    _ => "someone lying stunned",
                };
                let verdict = match event.awareness {
                    Awareness::Alert => "which with any earlier clues is enough to alert it",
                    _ => "and is suspicious",
                };
                format!("notices {clue} at {there}, {verdict}")
            }
            EventKind::Reported if event.fixture == FixtureId::NONE => {
                format!("tells a guard that {target} was at {there}")
            }
            EventKind::Reported => format!("sounds an alarm, as {target} was at {there}"),
            EventKind::Arrived => format!("arrives at {there}"),
            EventKind::Cue => match event.cue()? {
                CueKind::Clear => format!("says that the room at {there} is clear"),
                CueKind::Checking => format!("says that it will check the room at {there}"),
                CueKind::Suspects => format!("says that {target} must be in the room at {there}"),
                CueKind::GoingRound => format!("says that it will go round by {there}"),
                CueKind::Holding => format!("says that it will hold {there}"),
                _ => format!("says that {target} may be at {there} again"),
            },
            other => format!("has the event {other:?} at {there}"),
        })
    }

    /// Describes the clues that gave a target away to a guard.
    fn giveaway(&self, event: &Event, was_aware: bool) -> String {
        let inspection = self.replay.world().inspect();
        let guard = inspection.guards().find(|guard| guard.id == event.guard);
        let Some((guard, clues)) = guard.zip(inspection.clues(event.guard, event.target)) else {
            return "within its reach, or in the hiding spot that it has opened".into();
        };
        let offset = event.place - guard.position;
        let aside = guard.facing.xz().angle_to(offset.xz()).abs().to_degrees();
        let stance = if clues.stance == Stance::Crouching {
            "crouching"
        } else {
            "standing"
        };
        let mut facts = vec![
            format!(
                "{:.1} m away and {aside:.0}° off its facing, in its {:.0} m zone",
                offset.length(),
                clues.zone.range
            ),
            format!("{} lit", percent(clues.light)),
            match clues.speed {
                ..0.1 => format!("{stance} still"),
                speed => format!("{stance} and moving at {speed:.1} m/s"),
            },
            format!("{} in view", percent(clues.in_view)),
        ];
        facts.extend(
            (clues.clarity < 1.0)
                .then(|| format!("{} clear through a screen", percent(clues.clarity))),
        );
        facts.extend(
            (clues.suspicion < 1.0).then(|| format!("{} suspicious", percent(clues.suspicion))),
        );
        let time = match 1.0 / clues.rate() {
            ..0.05 => "at once".into(),
            seconds => format!("in {seconds:.1} s"),
        };
        let verdict = match (was_aware, clues.are_plain()) {
            (true, true) => "It was already looking, and so made that out at once".into(),
            (true, false) => format!("That alerts a calm guard {time}, and this one was on edge"),
            (false, _) => format!("That alerts a calm guard {time}"),
        };
        format!("{}.\n{verdict}", facts.join(", "))
    }

    /// Describes where an order sends a guard.
    pub fn order(&self, guard: &InspectedGuard, order: &Order) -> Result<String> {
        let (goal, target) = (self.place(order.goal), self.target(order.target));
        let world = self.replay.world();
        Ok(match order.activity {
            Activity::Patrol if order.awareness > Awareness::Unaware => {
                format!("roams towards {goal}, as {target} could by now be anywhere")
            }
            Activity::Patrol if guard.stop.is_some() => format!("walks its route, to {goal}"),
            Activity::Patrol => {
                format!("patrols towards {goal}, to see what has gone unwatched longest")
            }
            Activity::Investigate => {
                format!("goes to look at {goal}, as it is suspicious and among the nearest")
            }
            Activity::Follow => format!("follows an alert mate who came by, to {goal}"),
            Activity::Search => {
                let belief = world.belief(guard.squad, order.target)?;
                let in_view = world.level().visible_nodes(order.goal_node)?;
                let share = percent(in_view.map(|node| belief[node as usize]).sum());
                format!("searches towards {goal}, which overlooks {share} of where {target} may be")
            }
            Activity::Chase if guard.def.keep_range > 0.0 => {
                format!("makes for {goal}, to keep {target} in view and within its range")
            }
            Activity::Sent => format!("goes to {goal}, as the game has sent it there"),
            Activity::Chore => format!("goes to {goal}, to put right something that it has seen"),
            Activity::Flee => format!("flees to {goal}, as it is a civilian and has had a fright"),
            Activity::Driven => "goes wherever the game moves it".into(),
            Activity::Chase => {
                format!("gives chase to {goal}, as its squad is all but sure where {target} is")
            }
            Activity::Return => format!("goes back to {goal}, as it has no part in any hunt"),
            Activity::Idle | Activity::Stunned | Activity::TakenOver => {
                format!("keeps its post at {goal}")
            }
            other => format!("goes to {goal}, with the activity {other:?}"),
        })
    }
}
