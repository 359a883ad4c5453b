//! Finds where a guard can head off a running target.
//!
//! A target's *escape* is its path to the place that is farthest from it and from the guard's mates,
//! among those that it can get to ahead of them all the way. The guard makes for the first viewpoint of
//! that path that it can get to in time, or else for the one where it would be least late.
//!
//! The three searches that this takes cover only the viewpoints nearest to the target, so their cost
//! does not depend on the size of the level.

use glam::Vec3;

use crate::agents::{Body, Guard};
use crate::belief::Lead;
use crate::environment::Environment;
use crate::graph::{Flood, NO_NODE};
use crate::level::{Passage, SECTOR_RADIUS};

/// The most viewpoints that are searched.
const MAX_PLACES: usize = 384;

/// The metres that a guard is taken to run while its target runs one. A target who can be outrun needs
/// no cutting off, and against a much faster one a far cut-off is still the only chance.
const PACE: f32 = 0.83;

/// How much an escape's own length counts, beside the distance of its end from the guard's mates. A
/// long escape costs the squad most, and has the most places at which to cut it off.
const LENGTH_WEIGHT: f32 = 3.0;

/// A guard is in time if it is at most this many metres late. It need not stand on the target's very
/// path to turn the target, and walks between viewpoints are only that exact.
const IN_TIME: f32 = 4.0;

/// A guard counts as this many metres later at a place that a mate would get to first. So one who is
/// behind a mate on a ring turns back, although following would keep it nearer.
const LEFT_TO_MATE: f32 = 12.0;

/// A walk of up to this many metres is tested for being straight, which gives its exact length.
const LONGEST_STRAIGHT: f32 = 12.0;

/// The effort of settling a viewpoint, and of testing whether a walk is straight.
const VIEWPOINT_EFFORT: i32 = 2;
const STRAIGHT_EFFORT: i32 = 40;

/// A viewpoint near the target.
#[derive(Clone, Copy)]
struct Place {
    viewpoint: u32,
    /// The index of the place before it on the target's path.
    parent: Option<u16>,
    /// The metres to it for the target, and for the nearest of the guard's mates.
    target: f32,
    mates: f32,
    /// Whether the target can get to it ahead of those mates all the way.
    is_open: bool,
}

/// Working memory. Nothing in it outlasts one guard's choice.
pub(crate) struct Escapes {
    flood: Flood,
    /// Nearest to the target first.
    places: Vec<Place>,
    /// For each viewpoint, its index in `places` plus 1, or 0.
    numbers: Vec<u16>,
    /// The effort spent since this was last taken.
    pub(super) effort: i32,
}

/// The viewpoints by which someone at `position` joins the coarse graph, each with its distance.
fn entries(
    environment: &Environment,
    (position, node): (Vec3, u32),
) -> impl Iterator<Item = (u32, f32)> {
    let viewpoints = environment.viewpoints();
    let own = viewpoints.sector(node);
    let neighbours = environment.open_passages(own, 0).map(|link| link.to);
    let in_view = neighbours.filter(move |&it| environment.level.sees(node, viewpoints.node(it)));
    (in_view.chain([own]))
        .map(move |it| (it, position.distance(environment.viewpoint_position(it))))
}

impl Escapes {
    pub fn new(environment: &Environment) -> Self {
        let level = &environment.level;
        Self {
            flood: level.flood(level.spacing().max(SECTOR_RADIUS)),
            places: Vec::with_capacity(MAX_PLACES),
            numbers: vec![0; level.node_count()],
            effort: 0,
        }
    }

    fn index_of(&self, viewpoint: u32) -> Option<u16> {
        self.numbers[viewpoint as usize].checked_sub(1)
    }

    /// Finds the paths of a target at `lead`, as far as `range` metres. Call this first.
    pub(super) fn trace(&mut self, environment: &Environment, lead: &Lead, range: f32) {
        for place in self.places.drain(..) {
            self.numbers[place.viewpoint as usize] = 0;
        }
        self.flood.clear();
        (self.flood).offer(NO_NODE, entries(environment, (lead.position, lead.node)));
        let is_open = |link: &&Passage| environment.is_open_to_targets(link);
        while let Some((viewpoint, metres)) = self.flood.settle()
            && metres <= range
            && self.places.len() < MAX_PLACES
        {
            let parent = self.flood.parent(viewpoint);
            self.places.push(Place {
                viewpoint,
                parent: parent.and_then(|parent| self.index_of(parent)),
                target: metres,
                mates: f32::INFINITY,
                is_open: false,
            });
            self.numbers[viewpoint as usize] = self.places.len() as u16;
            let links = environment.viewpoints().links(viewpoint).iter();
            let ways = (links.filter(is_open)).map(|link| (link.to, metres + link.length));
            self.flood.offer(viewpoint, ways);
        }
        self.effort += VIEWPOINT_EFFORT * self.places.len() as i32;
    }

    /// The length of the target's path to a guard, or `None` if the guard is out of range.
    pub(super) fn gap(
        &mut self,
        environment: &Environment,
        lead: &Lead,
        body: &Body,
    ) -> Option<f32> {
        let straight = body.position.distance(lead.position);
        if straight < LONGEST_STRAIGHT {
            self.effort += STRAIGHT_EFFORT;
            if environment.clear_walk(body.position, body.node, lead.node, 0.0) {
                return Some(straight);
            }
        }
        let through = |(viewpoint, metres): (u32, f32)| {
            Some(self.places[usize::from(self.index_of(viewpoint)?)].target + metres)
        };
        let ways = entries(environment, (body.position, body.node)).filter_map(through);
        ways.min_by(f32::total_cmp)
    }

    /// The viewpoint at which `guard` should head the target off, or `None` if it does best to run
    /// straight at it.
    pub(super) fn cut_off<'a>(
        &mut self,
        environment: &Environment,
        lead: &Lead,
        guard: &Guard,
        mates: impl Iterator<Item = &'a Body>,
    ) -> Option<u32> {
        self.walk(environment, mates, |_| true);
        let end = self.best_escape()?;

        let bounds = guard.bounds(environment);
        let is_inside = |viewpoint: u32, margin: f32| {
            let place = environment.viewpoint_position(viewpoint);
            bounds.is_none_or(|bounds| bounds.widened(margin).holds(place))
        };
        let own = [&guard.body].into_iter();
        self.walk(environment, own, |it| is_inside(it, SECTOR_RADIUS));
        let next = |place: &&Place| Some(&self.places[usize::from(place.parent?)]);
        let escape = std::iter::successors(Some(&self.places[end]), next);
        let walk = |place: &Place| self.flood.distance(place.viewpoint);
        let lateness = |place: &Place| {
            let penalty = LEFT_TO_MATE * f32::from(walk(place) >= place.mates);
            (walk(place) - PACE * place.target + penalty).max(IN_TIME)
        };
        // The escape runs from its end back to the target, and `max_by` gives the last of equals.
        let best = escape
            .filter(|place| walk(place).is_finite() && is_inside(place.viewpoint, 0.0))
            .max_by(|a, b| lateness(b).total_cmp(&lateness(a)))?;

        // A guard who is there already, or would pass it anyway, closes in.
        let home = environment.viewpoints().sector(lead.node);
        let is_elsewhere = best.parent.is_some()
            && walk(best) > SECTOR_RADIUS
            && self.flood.distance(home).is_finite()
            && self.flood.trail(home).all(|it| it != best.viewpoint);
        is_elsewhere.then_some(best.viewpoint)
    }

    /// Leaves in `flood` the walk from the nearest of `bodies` to each place, by way of those that
    /// `may_pass`.
    fn walk<'a>(
        &mut self,
        environment: &Environment,
        bodies: impl Iterator<Item = &'a Body>,
        may_pass: impl Fn(u32) -> bool,
    ) {
        self.flood.clear();
        let mut shared_keys = u32::MAX;
        for body in bodies {
            shared_keys &= body.def.keys;
            (self.flood).offer(NO_NODE, entries(environment, (body.position, body.node)));
        }
        while let Some((viewpoint, metres)) = self.flood.settle() {
            self.effort += VIEWPOINT_EFFORT;
            if self.index_of(viewpoint).is_some() && may_pass(viewpoint) {
                let links = environment.open_passages(viewpoint, shared_keys);
                (self.flood).offer(viewpoint, links.map(|link| (link.to, metres + link.length)));
            }
        }
    }

    /// The index of the place where the target's escape ends, given the mates' walks in `flood`. A
    /// target who can get out of every guard's reach, as through a vent, cannot be headed off beyond it.
    fn best_escape(&mut self) -> Option<usize> {
        for index in 0..self.places.len() {
            let place = self.places[index];
            let mates = self.flood.distance(place.viewpoint);
            let is_open = mates >= PACE * place.target
                && (place.parent).is_none_or(|parent| self.places[usize::from(parent)].is_open);
            (self.places[index].mates, self.places[index].is_open) = (mates, is_open);
        }
        let places = self.places.iter().enumerate();
        let open = places.filter(|(_, place)| place.is_open && place.mates.is_finite());
        let appeal = |place: &Place| place.mates + LENGTH_WEIGHT * place.target;
        Some(open.max_by_key(|(_, place)| appeal(place).to_bits())?.0)
    }
}
