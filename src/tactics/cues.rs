//! Chooses what a squad says of its belief and its plans.
//!
//! A cue is worked out from the state of the hunt at the moment when it is given, so it is never stale.

use super::hunters::hunters;
use crate::agents::{Agents, Guard, Purpose, temperament};
use crate::base::ids::{FixtureId, GuardId, SquadId};
use crate::environment::Environment;
use crate::events::{Cause, CueKind, EventKind, Events};
use crate::hunts::{Cue, Hunt, Hunts, Speech};
use crate::planning::{Objective, Scheduler};

/// A squad may give a cue once in this many ticks. It adds up its belief by room half as often.
pub(crate) const TICKS_PER_CUE: u64 = 30;

/// Nobody speaks of rooms until the last news is this many seconds old. Until then the belief only
/// repeats that news.
const THINKING_TIME: f64 = 1.0;
/// A squad keeps track of its belief by room only from this many seconds before it may speak, which is
/// long enough to be sure of a room or to see one cleared.
const FORETHOUGHT: f64 = 3.0;
/// A guard says that it will check a room that holds this share, unless it is within `LEAST_TIME_LEFT`
/// seconds of giving up.
const WORTH_CHECKING: f32 = 0.1;
const LEAST_TIME_LEFT: f32 = 4.0;
/// A guard speaks of a remembered place only within this many seconds of setting out for it.
const LONGEST_WAIT: f64 = 4.0;

/// Working memory: the belief in each room. Nothing in it outlasts a call.
pub(crate) struct RoomShares(Vec<f32>);

impl RoomShares {
    pub fn new(environment: &Environment) -> Self {
        Self(vec![0.0; environment.level.rooms().len()])
    }
}

/// What one squad could say of one hunt.
struct Talk<'a> {
    environment: &'a Environment,
    agents: &'a Agents,
    scheduler: &'a Scheduler,
    squad: SquadId,
    hunt: &'a Hunt,
    speech: &'a Speech,
    now: f64,
}

/// Has a squad give its most telling cue, if it has any and its last has had time to be spoken. `turn`
/// counts the calls. Returns the effort.
pub(crate) fn give_cue(
    (RoomShares(shares), scheduler): (&mut RoomShares, &Scheduler),
    hunts: &mut Hunts,
    agents: &Agents,
    events: &mut Events,
    environment: &Environment,
    (squad, turn): (SquadId, u64),
    now: f64,
) -> i32 {
    let is_hunted = |hunt: &&Hunt| {
        (agents.members(squad)).any(|(_, guard)| guard.hunted() == Some(hunt.subject))
    };
    let latest = (hunts.of(squad).iter().filter(is_hunted))
        .max_by(|a, b| a.belief.lead.time.total_cmp(&b.belief.lead.time));
    let Some(hunt) = latest else {
        return 0;
    };
    let lead = (hunt.subject, hunt.belief.lead.time);
    let gap = agents.squads[squad].def.cue_gap;
    let may_speak_soon = hunts.speech(squad).is_quiet(gap, now + FORETHOUGHT)
        && hunters(agents, squad, hunt, now).next().is_some();
    if !may_speak_soon {
        return 0;
    }
    let has_shares = turn.is_multiple_of(2) && shares.len() > 1 && !hunt.in_sight(now);
    if has_shares {
        shares.fill(0.0);
        hunt.add_up_by_room(&environment.level, shares);
        hunts.speech_mut(squad).note_belief(lead, shares);
    }
    let speech = hunts.speech(squad);
    let talk = (hunts.find(squad, lead.0)).filter(|_| speech.is_quiet(gap, now));
    let talk = talk.map(|hunt| Talk {
        environment,
        agents,
        scheduler,
        squad,
        hunt,
        speech,
        now,
    });
    let cue = talk.and_then(|talk| {
        let may_infer = has_shares && now - lead.1 >= THINKING_TIME;
        (talk.remembrance().or_else(|| talk.station()))
            .or_else(|| may_infer.then(|| talk.inference(shares))?)
    });
    if let Some(cue) = cue {
        hunts.speech_mut(squad).note_said(&cue, now);
        let (kind, cause) = (EventKind::Cue, Cause::Ally);
        let event = events.emit(agents, kind, cue.speaker, cue.target, cause, cue.place);
        (event.fixture, event.tag) = (cue.fixture, cue.kind as u32);
    }
    i32::from(has_shares) * (environment.level.node_count() / 64) as i32
}

impl Talk<'_> {
    /// The hunt's guards who can speak.
    fn speakers(&self) -> impl Iterator<Item = (GuardId, &Guard)> {
        hunters(self.agents, self.squad, self.hunt, self.now)
    }

    /// A cue about the room of `node`, if it would be news.
    fn cue(&self, kind: CueKind, speaker: GuardId, node: u32) -> Option<Cue> {
        let level = &self.environment.level;
        let cue = Cue {
            kind,
            speaker,
            target: self.hunt.subject.target,
            fixture: FixtureId::NONE,
            room: level.room_of(node),
            place: level.position(node),
        };
        self.speech.is_news(&cue, self.now).then_some(cue)
    }

    fn remembrance(&self) -> Option<Cue> {
        let (cue, since) = self.speech.waiting?;
        let holds = self.now - since <= LONGEST_WAIT
            && self.hunt.belief.lead.time <= since
            && self.speakers().any(|(id, _)| id == cue.speaker);
        (holds && self.speech.is_news(&cue, self.now)).then_some(cue)
    }

    /// A cue from a guard who is on its way to a cut-off, or to a way out.
    fn station(&self) -> Option<Cue> {
        self.speakers().find_map(|(id, guard)| {
            let station = guard.station?;
            let kind = match station.purpose {
                Purpose::CutOff => CueKind::GoingRound,
                Purpose::Hold => CueKind::Holding,
                Purpose::Fire => return None,
            };
            let is_on_its_way = !self.scheduler.navigators[id].route.points().is_empty();
            self.cue(kind, id, station.node).filter(|_| is_on_its_way)
        })
    }

    /// A cue about the belief, of which each room holds one of `shares`.
    fn inference(&self, shares: &[f32]) -> Option<Cue> {
        let level = &self.environment.level;
        let middle = |room: u32| level.rooms()[room as usize].node;
        let clear = self.speech.cleared_rooms(shares).find_map(|room| {
            let (speaker, _) = self.nearest_speaker(middle(room), |guard| {
                let node = guard.body.node;
                level.room_of(node) == room || level.sees(node, middle(room))
            })?;
            self.cue(CueKind::Clear, speaker, middle(room))
        });
        let sure = || {
            let room = self.speech.sure_room()?;
            let (speaker, _) = self.nearest_speaker(middle(room), |_| true)?;
            self.cue(CueKind::Suspects, speaker, middle(room))
        };
        let checking = |(id, guard): (GuardId, &Guard)| {
            let navigator = &self.scheduler.navigators[id];
            let room = level.room_of(navigator.goal?.node);
            let meter = guard.mind.meter(self.hunt.subject.target)?;
            let is_telling = navigator.plan.objective == Objective::Search
                && meter.time_left(temperament::patience(id, &guard.body)) >= LEAST_TIME_LEFT
                && room != level.room_of(guard.body.node)
                && shares[room as usize] >= WORTH_CHECKING;
            (self.cue(CueKind::Checking, id, middle(room))).filter(|_| is_telling)
        };
        (clear.or_else(sure)).or_else(|| self.speakers().find_map(checking))
    }

    fn nearest_speaker(
        &self,
        node: u32,
        is_able: impl Fn(&Guard) -> bool,
    ) -> Option<(GuardId, &Guard)> {
        let place = self.environment.level.position(node);
        let able = self.speakers().filter(|(_, guard)| is_able(guard));
        able.min_by_key(|(_, guard)| guard.body.position.distance(place).to_bits())
    }
}
