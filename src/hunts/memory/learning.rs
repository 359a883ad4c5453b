//! Turns a hunt's sightings, and the hiding spots that it opened in vain, into memories.

use glam::{Vec3, Vec3Swizzles};
use smallvec::SmallVec;

use super::{MAX_TRIED, Mark, Memories, Memory};
use crate::base::ids::{FixtureId, TargetId};
use crate::belief::usual_shares;
use crate::environment::Environment;
use crate::hunts::Hunt;
use crate::level::Level;
use crate::settings::WorldDef;

/// A sighting is a find if the target has been out of sight for this many seconds, or for the second
/// if it is in a hiding spot.
const SEARCH_TIME: f64 = 2.0;
const SPOT_SEARCH_TIME: f64 = 0.5;
/// Sightings within this many metres, with no wall between them, are of the same place or way.
const SAME_PLACE: f32 = 3.5;
/// Two ways are the same only if the cosine of the angle between them is over this.
const SAME_DIRECTION: f32 = 0.5;
/// A target has gone some way once it has been seen to move this many metres.
const STRIDE: f32 = 6.0;
/// A target who is found on the move has come straight from the last sighting if the distance between
/// the two is over this share of what its speed allows.
const DIRECT: f32 = 0.3;
/// A target slower than this is still, in metres a second.
const STILL_SPEED: f32 = 0.5;
/// A still target within this many metres of a hiding spot is taken to be in it.
const BY_SPOT: f32 = 1.5;
/// A target with no habits is seen again at a given place with the chance that `PLACE_AREA` square
/// metres have among the level's, but at least `LEAST_LUCK`. For a hiding spot the chance is `SPOT_LUCK`.
const PLACE_AREA: f32 = 40.0;
const LEAST_LUCK: f32 = 0.015;
const SPOT_LUCK: f32 = 0.1;
/// For a target who roams, hides, evades or runs, the chance that it is found moving and that it is
/// found still.
const IF_MOVING: [f32; 4] = [0.9, 0.1, 0.5, 1.0];
const IF_STILL: [f32; 4] = [0.1, 0.9, 0.5, 0.0];
/// The belief may be wrong about a place, so each part counts as at least this share of it.
const STRAY: f32 = 0.03;
/// The chance that a game reports no velocity for a target who is moving.
const UNTOLD: f32 = 0.3;
/// A remembered hiding spot keeps this share of its count after a failed search in which it was empty.
const KEPT_IF_EMPTY: f32 = 0.5;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sighting {
    pub position: Vec3,
    pub velocity: Vec3,
    pub time: f64,
}

/// What one hunt keeps in order to learn from it.
#[derive(Clone, Default)]
pub(crate) struct Track {
    pub sighting: Option<Sighting>,
    /// A place where the target was seen, within `STRIDE` of the last sighting.
    pub milestone: Vec3,
    /// The milestone before that, unless the way from it has been remembered already.
    pub came_from: Option<Vec3>,
    /// Where the target was last found, until it is seen somewhere else. One stay counts as one find,
    /// however often guards look away.
    pub found_at: Option<Vec3>,
    /// The hiding spots that were empty since the last sighting.
    pub opened: SmallVec<[FixtureId; MAX_TRIED]>,
    /// From 0 to 1: how strongly the belief now points to remembered places.
    pub conviction: f32,
}

impl Track {
    pub(in crate::hunts) fn add_opened(&mut self, spot: FixtureId) {
        if self.opened.len() < MAX_TRIED && !self.opened.contains(&spot) {
            self.opened.push(spot);
        }
    }

    /// Drops all that has yet to be added to the memory.
    pub(super) fn drop_lessons(&mut self) {
        self.opened.clear();
        self.came_from = None;
    }
}

impl Sighting {
    fn is_still(&self) -> bool {
        self.velocity.xz().length() < STILL_SPEED
    }

    /// Where the target seems to have come from, to judge by its velocity alone.
    fn behind(&self) -> Option<Vec3> {
        (!self.is_still()).then(|| self.position - STRIDE * self.velocity.normalize_or_zero())
    }
}

/// The chance that a target with no habits is seen again at a given place.
fn luck(level: &Level) -> f32 {
    (PLACE_AREA / level.floor_area()).clamp(LEAST_LUCK, 0.5)
}

fn is_near(level: &Level, old: &Mark, new: &Mark) -> bool {
    old.position.distance(new.position) <= SAME_PLACE
        && (old.node.zip(new.node)).is_some_and(|(old, new)| old == new || level.sees(old, new))
}

impl Memory {
    fn add_way(
        &mut self,
        environment: &Environment,
        sighting: &Sighting,
        origin: Vec3,
        count: f32,
    ) {
        let heading = match sighting.is_still() {
            true => sighting.position - origin,
            false => sighting.velocity,
        };
        let new = Mark {
            position: sighting.position,
            node: Some(environment.locate(sighting.position)),
            direction: heading.xz().normalize_or_zero(),
            origin,
            count,
            ..Mark::default()
        };
        let level = &environment.level;
        self.ways.add(new, luck(level), |old| {
            old.direction.dot(new.direction) > SAME_DIRECTION && is_near(level, old, &new)
        });
    }

    fn add_place(&mut self, level: &Level, new: Mark) {
        if new.spot == FixtureId::NONE {
            let is_same = |old: &Mark| old.spot == new.spot && is_near(level, old, &new);
            return self.places.add(new, luck(level), is_same);
        }
        self.tried.clear();
        (self.places).add(new, SPOT_LUCK, |old| old.spot == new.spot);
    }
}

impl Memories {
    /// Learns from a sighting, before it replaces the hunt's belief. `was_sought` says whether guards
    /// were searching for anyone. If the speed `is_measured`, a velocity of zero means that the target
    /// is still. In a game's report it may only mean that the game does not say.
    pub(in crate::hunts) fn see(
        &mut self,
        (environment, def): (&Environment, &WorldDef),
        hunt: &mut Hunt,
        new: Sighting,
        (was_sought, is_measured): (bool, bool),
    ) {
        let (target, track) = (hunt.subject.target, &mut hunt.track);
        let last = track.sighting.replace(new);
        if last.is_none() || track.milestone.distance(new.position) > STRIDE {
            let before = std::mem::replace(&mut track.milestone, new.position);
            track.came_from = last.map(|_| before).or(new.behind());
        }
        track.opened.clear();
        track.conviction = 0.0;
        (track.found_at).take_if(|place| place.distance(new.position) > SAME_PLACE);
        let unseen = last.map_or(f64::MAX, |last| new.time - last.time);
        // Between sightings that are far apart in time, the target may have gone any way.
        if unseen >= SEARCH_TIME {
            track.came_from = new.behind();
        }
        if !was_sought || unseen < SPOT_SEARCH_TIME || track.found_at.is_some() {
            return;
        }
        let spot = environment.hiding_spot_near(new.position, BY_SPOT);
        let spot = spot.filter(|_| new.is_still());
        let has_moved = last.is_none_or(|last| last.position.distance(new.position) > SAME_PLACE);
        if spot.is_none() && (unseen < SEARCH_TIME || !has_moved) {
            return;
        }
        let node = environment.locate(new.position);
        let memory = self.open(target, new.time);
        let untold = UNTOLD * f32::from(!is_measured && spot.is_none());
        let (parts, [roams, hides, evades]) = (hunt.belief.parts_at(node), hunt.belief.tendencies);
        let evidence = [0, 1, 2, 3].map(|part| {
            let chance = match new.is_still() {
                true => IF_STILL[part] + untold * IF_MOVING[part],
                false => IF_MOVING[part],
            };
            (parts[part] + STRAY) * chance / [roams, hides, evades, 1.0][part]
        });
        let metres = hunt.belief.lead.position.distance(new.position);
        memory.style.add(evidence, usual_shares(def, metres));
        if let Some(behind) = new.behind() {
            let is_direct = |last: &Sighting| {
                last.position.distance(new.position)
                    >= DIRECT * new.velocity.length() * unseen as f32
            };
            let origin = last.filter(is_direct).map_or(behind, |last| last.position);
            track.came_from = None;
            return memory.add_way(environment, &new, origin, 1.0);
        }
        track.came_from = None;
        track.found_at = Some(new.position);
        let still = 1.0 - evidence[3] / evidence.iter().sum::<f32>();
        if let Some(last) = last {
            memory.add_way(environment, &new, last.position, 1.0 - still);
        }
        let place = Mark {
            position: new.position,
            node: Some(node),
            spot: spot.unwrap_or(FixtureId::NONE),
            count: still,
            ..Mark::default()
        };
        memory.add_place(&environment.level, place);
    }

    /// Remembers which way the target went, once it is clear that the squad has lost it.
    pub(super) fn note_loss(&mut self, environment: &Environment, hunt: &mut Hunt, now: f64) {
        if let Some(last) = hunt.track.sighting
            && now - last.time >= SEARCH_TIME
            && let Some(origin) = hunt.track.came_from.take()
        {
            (self.open(hunt.subject.target, now)).add_way(environment, &last, origin, 1.0);
        }
    }

    /// Learns from a hunt that is ending. Wherever its target hid, it was not in the spots that were
    /// opened after the last sighting.
    pub(in crate::hunts) fn note_end(&mut self, hunt: &Hunt) {
        let (target, track) = (hunt.subject.target, &hunt.track);
        let Some(last) = track.sighting.filter(|_| target != TargetId::NONE) else {
            return;
        };
        for &spot in &track.opened {
            let Memory { places, tried, .. } = self.open(target, last.time);
            if let Some(place) = places.list.iter_mut().find(|place| place.spot == spot) {
                place.count *= KEPT_IF_EMPTY;
            } else if let Some((_, count)) = tried.iter_mut().find(|it| it.0 == spot) {
                *count += 1.0;
            } else {
                if tried.len() == MAX_TRIED {
                    tried.remove(0);
                }
                tried.push((spot, 1.0));
            }
        }
    }
}
