//! The evading part of Flight: belief that waits while guards are far, and moves off as they come near.
//!
//! It moves from sector to sector, down a field that says what it would cost to get to safety. The field
//! comes from two Dijkstra searches over the viewpoints near the guards. The first gives each viewpoint's
//! distance from the nearest guard, and so its *danger*. The second starts from all of them at once, each
//! at the cost of its danger, so a way to safety may lead past a guard if that is worth it.
//!
//! Evading belief neither enters nor leaves a sector that has a watched node, so it never gets past one.

use glam::Vec3;

use super::flight::falloff;
use super::{Belief, BeliefContext, TINY, UPKEEP_INTERVAL, round_tiny_down};
use crate::base::clock::TIME_SLACK;
use crate::base::lanes::{self, Lanes};
use crate::base::math;
use crate::base::node_set::NodeSet;
use crate::environment::Environment;
use crate::graph::{Flood, NO_NODE};
use crate::level::{Passage, SECTOR_RADIUS};

/// Evading belief moves in one of this many upkeeps.
const UPKEEPS_PER_MOVE: f64 = 2.0;

/// Only this many guards, the nearest to the lead, are evaded.
const MAX_GUARDS: usize = 8;

/// A place this many metres from every guard has no danger but its exposure.
const SAFE_DISTANCE: f32 = 36.0;

/// All the belief moves when a guard is within `UNEASY_DISTANCE` metres, and none when the guard is
/// `UNEASY_MARGIN` metres farther.
const UNEASY_DISTANCE: f32 = 23.0;
const UNEASY_MARGIN: f32 = 10.0;

/// Danger is counted in the metres that a target would run to be rid of it. Being a metre nearer to a
/// guard adds the first, and being in view of one more square metre adds the second.
const DANGER_OF_NEARNESS: f32 = 2.9;
const DANGER_OF_EXPOSURE: f32 = 0.05;

/// Each metre of a way counts `PASSING_TOLL` metres more within `PASSING_DISTANCE` of a guard. The toll
/// fades over the next `SECTOR_RADIUS`.
const PASSING_TOLL: f32 = 5.0;
const PASSING_DISTANCE: f32 = 7.0;

/// A way that costs this many metres more than the best gets about a third as much belief.
const INDECISION: f32 = 1.3;

/// A passage goes by way of two viewpoints, and so is about this many times as long as a runner's way.
const PASSAGE_DETOUR: f32 = 1.3;

/// A sector with less evading belief than this keeps it.
const NEGLIGIBLE: f32 = 1e-6;

/// What is known of one sector near the guards.
#[derive(Clone, Copy, Default)]
struct Sector {
    danger: f32,
    /// The cost of each metre of a passage into it. It is 0 if the sector is watched or is not near.
    toll: f32,
    arriving: f32,
}

/// Working memory for [`Belief::evade`].
pub(super) struct Dangers {
    flood: Flood,
    /// The viewpoints of the unwatched sectors near the guards, each with its distance from them.
    near: Vec<(u32, f32)>,
    /// For each viewpoint. All have the default between calls.
    sectors: Vec<Sector>,
}

impl Dangers {
    pub fn new(environment: &Environment) -> Self {
        let level = &environment.level;
        Self {
            flood: level.flood(level.spacing().max(SECTOR_RADIUS)),
            near: Vec::with_capacity(level.node_count()),
            sectors: vec![Sector::default(); level.node_count()],
        }
    }

    /// Fills `near`, and the dangers and tolls of its sectors.
    fn measure(&mut self, environment: &Environment, watched: &NodeSet, guards: &[Option<Vec3>]) {
        let viewpoints = environment.viewpoints();
        self.near.clear();
        self.flood.clear();
        for &guard in guards.iter().flatten() {
            let own = viewpoints.sector(environment.locate(guard));
            let around = environment.open_passages(own, 0).map(|link| link.to);
            let way = |to| (to, environment.viewpoint_position(to).distance(guard));
            self.flood.offer(NO_NODE, around.chain([own]).map(way));
        }
        while let Some((viewpoint, metres)) = self.flood.settle() {
            if metres < SAFE_DISTANCE {
                let links = environment.open_passages(viewpoint, 0);
                (self.flood).offer(viewpoint, links.map(|link| (link.to, metres + link.length)));
            }
            let mut members = viewpoints.members(viewpoint).iter();
            if members.all(|nodes| nodes.mask() & watched.mask(nodes.slice()) == 0) {
                let exposure = environment.level.exposure(viewpoints.node(viewpoint));
                self.sectors[viewpoint as usize] = Sector {
                    danger: DANGER_OF_NEARNESS * (SAFE_DISTANCE - metres).max(0.0)
                        + DANGER_OF_EXPOSURE * exposure,
                    toll: 1.0 + PASSING_TOLL * fading(metres - PASSING_DISTANCE, SECTOR_RADIUS),
                    arriving: 0.0,
                };
                self.near.push((viewpoint, metres));
            }
        }
    }

    /// Leaves in `flood` the cost of getting to safety from each sector of `near`.
    fn find_ways_to_safety(&mut self, environment: &Environment) {
        let Self { flood, sectors, .. } = self;
        flood.clear();
        let start = |&(viewpoint, _): &(u32, f32)| (viewpoint, sectors[viewpoint as usize].danger);
        flood.offer(NO_NODE, self.near.iter().map(start));
        while let Some((viewpoint, cost)) = flood.settle() {
            let toll = sectors[viewpoint as usize].toll;
            let links = ways_on(environment, sectors, viewpoint);
            flood.offer(viewpoint, links.map(|it| (it.to, cost + toll * it.length)));
        }
    }

    /// Takes from each sector the belief that leaves it within `metres` of running.
    fn set_off(&mut self, environment: &Environment, evading: &mut [Lanes], metres: f32) {
        for &(viewpoint, from_guards) in &self.near {
            let unease = fading(from_guards - UNEASY_DISTANCE, UNEASY_MARGIN);
            let members = environment.viewpoints().members(viewpoint);
            let belief = lanes::sum_over(evading, members);
            if unease * belief < NEGLIGIBLE {
                continue;
            }
            let best = self.flood.distance(viewpoint);
            let appeal = |cost: f32| falloff((cost - best).max(0.0) / INDECISION);
            let appeal_of = |sectors: &[Sector], link: &Passage| {
                let toll = sectors[link.to as usize].toll;
                appeal(self.flood.distance(link.to) + toll * link.length)
            };
            let links = ways_on(environment, &self.sectors, viewpoint);
            let staying = appeal(self.sectors[viewpoint as usize].danger);
            let whole = links.fold(staying, |sum, link| sum + appeal_of(&self.sectors, link));
            let mut leaving = 0.0;
            for link in environment.viewpoints().links(viewpoint) {
                if is_way_on(environment, &self.sectors, link) {
                    let arrives = (metres * PASSAGE_DETOUR / link.length).min(0.95);
                    let share = unease * arrives * appeal_of(&self.sectors, link) / whole;
                    self.sectors[link.to as usize].arriving += belief * share;
                    leaving += share;
                }
            }
            for nodes in members {
                let values = &mut evading[nodes.slice()];
                *values = lanes::reduce(*values, nodes.splat(leaving), TINY);
            }
        }
    }

    /// Spreads the belief that has set off over the sectors that it went to.
    fn arrive(&mut self, environment: &Environment, evading: &mut [Lanes]) {
        let areas = environment.level.area_slices();
        for &(viewpoint, _) in &self.near {
            let belief = std::mem::take(&mut self.sectors[viewpoint as usize]).arriving;
            if belief > NEGLIGIBLE * NEGLIGIBLE {
                let members = environment.viewpoints().members(viewpoint);
                let density = round_tiny_down(belief / lanes::sum_over(areas, members));
                for nodes in members {
                    let added = lanes::multiply(areas[nodes.slice()], nodes.splat(density));
                    evading[nodes.slice()] = lanes::add(evading[nodes.slice()], added);
                }
            }
        }
    }
}

/// 1 up to a `distance` of 0, falling to 0 at `length`.
fn fading(distance: f32, length: f32) -> f32 {
    (1.0 - distance / length).clamp(0.0, 1.0)
}

/// Whether evading belief may take a passage.
#[inline(always)]
fn is_way_on(environment: &Environment, sectors: &[Sector], link: &Passage) -> bool {
    sectors[link.to as usize].toll > 0.0 && environment.is_open_to_targets(link)
}

#[inline]
fn ways_on<'a>(
    environment: &'a Environment,
    sectors: &'a [Sector],
    viewpoint: u32,
) -> impl Iterator<Item = &'a Passage> {
    let links = environment.viewpoints().links(viewpoint).iter();
    links.filter(|link| is_way_on(environment, sectors, link))
}

impl Belief {
    /// Call at each upkeep. Moves the evading belief away from `guards`, and returns the effort, in the
    /// units of `planning::budget`.
    pub fn evade(
        &mut self,
        context: &mut BeliefContext,
        guards: impl Iterator<Item = Vec3>,
    ) -> i32 {
        let interval = UPKEEPS_PER_MOVE * UPKEEP_INTERVAL;
        let is_due = (context.now - self.began + TIME_SLACK) % interval < UPKEEP_INTERVAL;
        if !is_due || self.evading.is_empty() {
            return 0;
        }
        let (dangers, environment) = (&mut context.scratch.dangers, context.environment);
        let guards: [_; MAX_GUARDS] = math::nearest(self.lead.position, guards);
        dangers.measure(environment, context.watched, &guards);
        dangers.find_ways_to_safety(environment);
        let metres = context.model.def.target_speed * interval as f32;
        dangers.set_off(environment, &mut self.evading, metres);
        dangers.arrive(environment, &mut self.evading);
        dangers.near.len() as i32
    }
}
