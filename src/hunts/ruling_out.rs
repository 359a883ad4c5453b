//! Takes belief away from the places where a squad has looked and seen nobody.

use super::{Hunt, Hunts};
use crate::agents::{Agents, Guard};
use crate::base::ids::{FixtureId, SquadId};
use crate::base::lanes::{self, LANES};
use crate::belief::BeliefContext;
use crate::environment::{Environment, PLAIN_CLARITY};
use crate::level::CROUCH_HEIGHT;
use crate::senses::{LOOK_TIME, Senses};

/// A look rules out only this share of the usual amount if guards could look at the target and
/// still miss it. That is so when the target is disguised, or when only the game knows its light or
/// its cover.
const OVERLOOKED: f32 = 0.25;

/// A squad's looks are divided among up to this many ticks, so that each part has no more than about
/// `MASKS_PER_PART` masks in view. A look also counts as `LOOK_COST` masks.
pub(crate) const LOOK_PARTS: usize = 3;
const MASKS_PER_PART: usize = 3500;
const LOOK_COST: usize = 150;
/// If a part has more masks than that, its guards take turns to look farther than this many metres.
const NEAR_LOOK: f32 = 19.0;

impl Hunts {
    /// Rules out what the squad's aware guards can see. Most squads do it all in the first `part`. One
    /// that is large or sees far takes more, and watches only part of its view until the last.
    /// Returns the effort, in the units of `planning::budget`.
    pub fn rule_out_views(
        &mut self,
        environment: &Environment,
        agents: &Agents,
        senses: &Senses,
        (squad, part): (SquadId, usize),
        now: f64,
    ) -> i32 {
        let Self {
            model,
            squads,
            scratch,
            look,
            ..
        } = self;
        let hunts = &mut squads[squad].active;
        // A target that was seen in this very tick needs no search.
        let is_searching = |hunt: &&mut Hunt| {
            hunt.uses_senses && !(hunt.belief.lead.seen && hunt.belief.lead.time == now)
        };
        if hunts.iter_mut().find(is_searching).is_none() {
            return 0;
        }
        if part == 0 {
            (hunts.iter_mut().filter(is_searching)).for_each(|hunt| hunt.watch.renew(now));
        }
        let is_looking = |(_, guard): &(_, &Guard)| guard.is_active(now) && guard.mind.is_aware();
        let lookers = agents.members(squad).filter(is_looking);
        let cost =
            |(_, guard): (_, &Guard)| LOOK_COST + environment.level.sight_size(guard.body.node);
        let masks: usize = lookers.clone().map(cost).sum();
        let parts = masks.div_ceil(MASKS_PER_PART).clamp(1, LOOK_PARTS);
        let turns = masks.div_ceil(parts * MASKS_PER_PART).max(1);
        let round = (now / f64::from(LOOK_TIME)) as usize % turns;
        let mut effort = 0;
        for (index, (id, guard)) in lookers.enumerate().filter(|it| it.0 % parts == part) {
            let looks_far = index / parts % turns == round;
            let range = if looks_far { f32::MAX } else { NEAR_LOOK };
            effort += look.take(
                environment,
                (id, &guard.body),
                range,
                guard.acuity(),
                LOOK_TIME,
            );
            for hunt in hunts.iter_mut().filter(is_searching) {
                let target = senses.targets.get(hunt.subject.target);
                if environment.cover().is_some() && guard.body.can_walk() {
                    hunt.swept.sweep(environment, &guard.body, now);
                }
                let may_overlook = model.def.max_rays > 0
                    || target.is_ok_and(|target| target.may_be_overlooked(&guard.body));
                if !may_overlook {
                    hunt.watch.add(look.plain.iter().copied());
                }
                let weight = [if may_overlook { OVERLOOKED } else { 1.0 }; LANES];
                let chances = (look.plain.iter().zip(&look.chances))
                    .map(|(nodes, &chances)| (nodes.slice(), lanes::multiply(chances, weight)));
                let watched = &hunt.watch.nodes;
                hunt.belief.rule_out(
                    &mut BeliefContext {
                        environment,
                        model,
                        watched,
                        scratch,
                        now,
                    },
                    chances,
                );
            }
        }
        effort
    }

    /// Rules out the inside of the hiding spot at `node`.
    pub fn rule_out_spot(
        &mut self,
        environment: &Environment,
        squad: SquadId,
        (spot, node): (FixtureId, u32),
        now: f64,
    ) {
        for index in 0..self.of(squad).len() {
            let (belief, mut context) = self.belief_mut(environment, squad, index, now);
            belief.clear_spot(&mut context, node);
            let hunt = &mut self.of_mut(squad)[index];
            hunt.swept.add_spot(node, now);
            hunt.track.add_opened(spot);
        }
    }

    /// Rules out nodes that the game says are empty. `chance` is how likely the squad was to see
    /// someone who was there.
    pub fn rule_out_nodes(
        &mut self,
        environment: &Environment,
        squad: SquadId,
        nodes: &[u32],
        chance: f32,
        now: f64,
    ) {
        self.reported.clear();
        nodes.iter().for_each(|&node| self.reported.insert(node));
        self.rule_out_reported(environment, squad, chance, now);
    }

    /// [`Self::rule_out_nodes`] for all the nodes in a guard's zones.
    pub fn rule_out_zones(
        &mut self,
        environment: &Environment,
        guard: &Guard,
        chance: f32,
        now: f64,
    ) {
        self.reported.clear();
        self.reported.insert(guard.body.node);
        guard.body.view(environment, &mut self.view);
        let sight = (guard.body.eye(), guard.body.sight_range());
        environment.narrow_by_screens(sight, (CROUCH_HEIGHT, PLAIN_CLARITY), &mut self.view);
        self.view.iter().for_each(|&nodes| self.reported.add(nodes));
        self.rule_out_reported(environment, guard.squad, chance, now);
    }

    fn rule_out_reported(
        &mut self,
        environment: &Environment,
        squad: SquadId,
        chance: f32,
        now: f64,
    ) {
        let Self {
            model,
            squads,
            scratch,
            reported,
            ..
        } = self;
        for hunt in &mut squads[squad].active {
            hunt.watch.renew(now);
            if chance == 1.0 {
                hunt.watch.add(reported.node_masks());
            }
            let chances = reported
                .node_masks()
                .map(|nodes| (nodes.slice(), nodes.splat(chance)));
            let watched = &hunt.watch.nodes;
            hunt.belief.rule_out(
                &mut BeliefContext {
                    environment,
                    model,
                    watched,
                    scratch,
                    now,
                },
                chances,
            );
        }
    }
}
