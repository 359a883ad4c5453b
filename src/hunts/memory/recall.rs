//! Puts a squad's memories to use in its hunts.

use smallvec::SmallVec;

use super::marks::MAX_MARKS;
use super::{Mark, Memories, Memory};
use crate::agents::Subject;
use crate::base::ids::{FixtureId, SquadId};
use crate::base::sorting::pack;
use crate::belief::{Lure, LureKind, Lures, usual_shares};
use crate::environment::Environment;
use crate::hunts::{Hunt, Hunts, SquadHunts};
use crate::settings::SquadDef;

/// A squad's memories fade, and act on its beliefs, once in this many ticks.
pub(crate) const RECALL_TICKS: u64 = 30;

/// A lure has this many times the odds that its mark is given, because ordinary destinations lie mostly
/// near the lead, where guards look first anyway. A hiding spot has more, since players return to those.
/// A way has less, since any target is found on some way.
const GAIN: f32 = 4.0;
const SPOT_GAIN: f32 = 8.0;
const WAY_GAIN: f32 = 2.0;
/// A player expects guards to try first the hiding spot where they found it last time. So that spot has
/// these odds at least, until later finds speak against any habit.
const LATEST_SPOT_ODDS: f32 = 10.0;
/// A target who returns to a place stops within this many metres of it.
pub(super) const PLACE_RADIUS: f32 = 2.5;
/// The odds against a hiding spot, for each failed search in which it was empty.
const TRIED_ODDS: f32 = 30.0;
/// Only this many ways become lures, those with the highest counts, because each slows a flight.
const MAX_WAYS: usize = 4;
/// A hunt's conviction is 1 once remembered places hold this share of its belief.
const CONVINCED: f32 = 0.2;

/// A mark whose odds are under this is not worth the effort.
const LEAST_ODDS: f32 = 0.01;
/// A guard who goes to a remembered place is worth an event if the place has these odds, and holds
/// this share of the belief.
const NOTABLE_ODDS: f32 = 0.1;
const NOTABLE_SHARE: f32 = 0.08;
/// The seconds before an event tells of the same place again: the first if the target has been seen
/// since, and the second if it has not.
const RETELL_AFTER: [f64; 2] = [10.0, 60.0];

/// How much a squad relies on its memory, from 0 to 1.
fn reliance(def: &SquadDef) -> f32 {
    def.cunning * def.cunning * f32::from(def.memory_time > 0.0)
}

impl Memory {
    /// The lure of each remembered place that matters, with the place's index.
    fn place_lures(
        &self,
        environment: &Environment,
        reliance: f32,
    ) -> impl Iterator<Item = (usize, Lure)> {
        let (old, new) = self.places.chances();
        let lure = move |(index, place): (usize, &Mark)| {
            let odds = reliance * place.count * old / new;
            let (node, radius, odds) = match environment.hiding_spot_node(place.spot) {
                Some(node) => {
                    let is_latest = index + 1 == self.places.list.len();
                    let latest = LATEST_SPOT_ODDS * place.count.min(1.0) * self.places.credit();
                    (
                        node,
                        0.0,
                        (SPOT_GAIN * odds).max(reliance * latest * f32::from(is_latest)),
                    )
                }
                None => (place.node?, PLACE_RADIUS, GAIN * odds),
            };
            let kind = LureKind::Place;
            (odds >= LEAST_ODDS).then_some((
                index,
                Lure {
                    node,
                    radius,
                    odds,
                    kind,
                },
            ))
        };
        self.places.list.iter().enumerate().filter_map(lure)
    }
}

impl Memories {
    /// The index of the memory that bears on a hunt. A minor noise brings none to mind.
    fn index_for_hunt(&self, hunt: &Hunt) -> Option<usize> {
        (self.index_for(hunt.subject.target))
            .filter(|_| hunt.is_grave || !hunt.subject.is_stranger())
    }

    pub(in crate::hunts) fn add_lures(
        &self,
        environment: &Environment,
        def: &SquadDef,
        hunt: &Hunt,
        lures: &mut Lures,
    ) {
        let Some(index) = self.index_for_hunt(hunt) else {
            return;
        };
        let (memory, reliance) = (&self.list[index], reliance(def));
        (memory.place_lures(environment, reliance)).for_each(|(_, lure)| lures.add(lure));
        let mut add = |node, radius, odds: f32, kind| {
            if reliance * odds >= LEAST_ODDS {
                lures.add(Lure {
                    node,
                    radius,
                    odds: reliance * odds,
                    kind,
                });
            }
        };
        let (old, new) = memory.ways.chances();
        // A target with favourite places is often found on its way to one, though seldom twice at the
        // same point. So the ways get the places' trust, if that is higher.
        let (shared_old, shared_new) = memory.ways.chances_if(memory.places.trust);
        let odds = WAY_GAIN * (old / new).max(shared_old / shared_new);
        let ways: SmallVec<[_; MAX_MARKS]> = memory.ways.on_level().collect();
        let key =
            |(index, (way, node)): (u32, &(&Mark, u32))| pack([!way.count.to_bits(), *node, index]);
        let mut keys: SmallVec<[_; MAX_MARKS]> = (0..).zip(&ways).map(key).collect();
        keys.sort_unstable();
        for &key in keys.iter().take(MAX_WAYS) {
            let (way, node) = ways[key as u32 as usize];
            add(node, 0.0, odds * way.count, LureKind::Way(way.origin));
        }
        for &(spot, count) in &memory.tried {
            if let Some(node) = environment.hiding_spot_node(spot) {
                add(node, 0.0, TRIED_ODDS * count, LureKind::Unlikely);
            }
        }
    }
}

impl Hunts {
    /// Fades a squad's memories, and weighs them against its beliefs. `tell` is offered each
    /// remembered place that holds much belief, with its node and its hiding spot. It returns whether
    /// it has told the game that a guard is going there.
    pub fn recall(
        &mut self,
        environment: &Environment,
        (squad, def): (SquadId, &SquadDef),
        now: f64,
        mut tell: impl FnMut(Subject, &Mark, u32, FixtureId) -> bool,
    ) {
        let SquadHunts {
            active, memories, ..
        } = &mut self.squads[squad];
        (active.iter_mut()).for_each(|hunt| memories.note_loss(environment, hunt, now));
        if !memories.list.is_empty() {
            memories.fade(def.memory_time, now);
        }
        for hunt in active {
            hunt.track.conviction = 0.0;
            let index = memories.index_for_hunt(hunt);
            hunt.belief.tendencies = index.map_or([1.0; 3], |index| {
                (memories.list[index].style).tendencies(
                    usual_shares(&self.model.def, self.model.def.run_distance),
                    reliance(def),
                )
            });
            let Some(index) = index.filter(|_| !hunt.in_sight(now)) else {
                continue;
            };
            let (memory, mut told, mut belief) = (&mut memories.list[index], 0_u32, 0.0);
            for (index, lure) in memory.place_lures(environment, reliance(def)) {
                let place = &memory.places.list[index];
                let share = hunt.belief.share_at(&environment.level, &lure);
                belief += share * (lure.odds / NOTABLE_ODDS).min(1.0);
                let is_news = place.recalled_at.is_none_or(|time| {
                    let was_seen = hunt.track.sighting.is_some_and(|it| it.time > time);
                    now - time > RETELL_AFTER[usize::from(!was_seen)]
                });
                let spot = environment.hiding_spot_node(place.spot).map(|_| place.spot);
                let is_told = is_news
                    && lure.odds >= NOTABLE_ODDS
                    && share >= NOTABLE_SHARE
                    && tell(
                        hunt.subject,
                        place,
                        lure.node,
                        spot.unwrap_or(FixtureId::NONE),
                    );
                told |= u32::from(is_told) << index;
            }
            for (index, place) in memory.places.list.iter_mut().enumerate() {
                if told >> index & 1 == 1 {
                    place.recalled_at = Some(now);
                }
            }
            hunt.track.conviction = (belief / CONVINCED).min(1.0);
        }
    }
}
