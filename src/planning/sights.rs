//! What each viewpoint shows to a guard with a given sight range.
//!
//! A view is computed when a plan first needs it, or else a few in each tick. Whether it was ready
//! changes nothing about the plan, so none of this is saved.

use std::ops::Range;

use glam::Vec3;

use crate::agents::{Agents, Body};
use crate::base::lanes::LANES;
use crate::base::memory;
use crate::base::node_set::NodeMask;
use crate::environment::{Environment, GateChange, PLANNED_DOOR_RANGE};
use crate::level::SECTOR_RADIUS;

/// Plans count on only this share of a guard's sight range, because the guard cuts corners and does
/// not pass exactly through viewpoints.
const RANGE_SHARE: f32 = 0.88;

/// In each tick, views are computed ahead of need until they come to this many masks. Each also
/// counts as `VIEW_COST` masks.
const MASKS_PER_TICK: usize = 1500;
const VIEW_COST: usize = 60;

/// The number of views from which the room for all of them is estimated.
const SAMPLES: usize = 6;

pub(crate) struct Sights {
    /// The sight range that the views are for.
    pub range: f32,
    /// For each viewpoint, where its view begins and ends in `masks`. The end is 0 if it has none yet.
    spans: Vec<[u32; 2]>,
    /// Every view, end to end, after one unused mask. When this is full, all are forgotten.
    masks: Vec<NodeMask>,
    /// The viewpoints that have a view, and where they are.
    known: Vec<(u32, Vec3)>,
    /// The viewpoints that have yet to be given a view ahead of need.
    ahead: Range<u32>,
    /// What the views that have been used would cost to compute, in masks. The scheduler resets it.
    pub used: usize,
    /// Working memory.
    view: Vec<NodeMask>,
}

impl Sights {
    fn new(environment: &Environment) -> Self {
        let count = environment.level.node_count();
        Self {
            range: 0.0,
            spans: vec![[0; 2]; count],
            masks: Vec::new(),
            known: Vec::with_capacity(count),
            ahead: 0..0,
            used: 0,
            view: Vec::with_capacity(count.div_ceil(LANES)),
        }
    }

    fn set_range(&mut self, environment: &Environment, range: f32) {
        let (viewpoints, slices) = (environment.viewpoints(), self.view.capacity());
        let count = viewpoints.bare_count();
        (self.range, self.ahead) = (range, 0..count as u32);
        self.forget_all();
        // Viewpoints are in order of how much they see, so this errs on the large side.
        let mut sampled = 0;
        for sample in 0..SAMPLES {
            self.compute(environment, (sample * count / SAMPLES) as u32);
            sampled += self.view.len();
        }
        let least = 8 * slices + 4096;
        let ample = least + 2 * sampled * count / SAMPLES;
        // With less room, views are only computed more often.
        let has_memory = || memory::check_room(2 * size_of::<NodeMask>() * ample).is_ok();
        let room = if self.masks.capacity() >= ample || has_memory() {
            ample
        } else {
            least
        };
        if self.masks.capacity() < room {
            self.masks = Vec::with_capacity(room);
            self.forget_all();
        }
    }

    fn forget_all(&mut self) {
        for (viewpoint, _) in self.known.drain(..) {
            self.spans[viewpoint as usize] = [0; 2];
        }
        self.masks.clear();
        self.masks.push(NodeMask::new(0, 0));
    }

    fn compute(&mut self, environment: &Environment, viewpoint: u32) {
        let node = environment.viewpoints().node(viewpoint);
        environment.view_with_doors_shut(node, self.range * RANGE_SHARE, &mut self.view);
        self.view.retain(|node_mask| node_mask.mask() != 0);
    }

    /// Whether the guard sees so little that it must walk about a sector to search it.
    pub fn is_short(&self, environment: &Environment) -> bool {
        let radius = SECTOR_RADIUS.min(environment.level.sight_range().floor() / 2.0);
        self.range * RANGE_SHARE < radius
    }

    /// The nodes that a viewpoint sees with every door shut.
    #[inline]
    pub fn of(&mut self, environment: &Environment, viewpoint: u32) -> &[NodeMask] {
        if self.spans[viewpoint as usize][1] == 0 {
            self.learn(environment, viewpoint);
        }
        let node = environment.viewpoints().node(viewpoint);
        self.used = (self.used).saturating_add(VIEW_COST + environment.level.sight_size(node));
        let [start, end] = self.spans[viewpoint as usize];
        &self.masks[start as usize..end as usize]
    }

    #[cold]
    fn learn(&mut self, environment: &Environment, viewpoint: u32) {
        self.compute(environment, viewpoint);
        if self.masks.len() + self.view.len() > self.masks.capacity() {
            self.forget_all();
        }
        let start = self.masks.len();
        self.masks.extend(&self.view);
        self.spans[viewpoint as usize] = [start as u32, self.masks.len() as u32];
        (self.known).push((viewpoint, environment.viewpoint_position(viewpoint)));
    }
}

/// One [`Sights`] for each sight range that guards have.
#[derive(Default)]
pub(super) struct SightCache(Vec<Sights>);

/// Ranges are rounded down to whole metres, so that similar guards share their views.
pub(super) fn planning_range(environment: &Environment, body: &Body) -> f32 {
    let range = body.main_zone().range;
    range.min(environment.level.sight_range()).floor()
}

impl SightCache {
    /// Makes sure that there are views for a guard, in the memory of any that no guard needs now.
    pub fn prepare(&mut self, environment: &Environment, agents: &Agents, body: &Body) {
        let range = planning_range(environment, body);
        if !body.can_walk() || self.0.iter().any(|sights| sights.range == range) {
            return;
        }
        let is_unused = |sights: &Sights| {
            let mut bodies = agents.guards.iter().map(|(_, guard)| &guard.body);
            bodies.all(|body| planning_range(environment, body) != sights.range)
        };
        match self.0.iter().position(is_unused) {
            Some(index) => self.0[index].set_range(environment, range),
            None => _ = self.get(environment, body),
        }
    }

    pub fn get(&mut self, environment: &Environment, body: &Body) -> &mut Sights {
        let range = planning_range(environment, body);
        if let Some(index) = self.0.iter().position(|sights| sights.range == range) {
            return &mut self.0[index];
        }
        let sights = self.0.push_mut(Sights::new(environment));
        sights.set_range(environment, range);
        sights
    }

    /// Computes a few of the views that no plan has needed yet.
    pub fn look_ahead(&mut self, environment: &Environment) {
        let mut masks = 0;
        for sights in &mut self.0 {
            while masks + sights.used < MASKS_PER_TICK
                && let Some(viewpoint) = sights.ahead.next()
            {
                sights.of(environment, viewpoint);
            }
            masks += sights.used;
        }
    }

    /// Resets the count of the views that have been used, and returns it.
    pub fn take_used(&mut self) -> usize {
        let counts = self.0.iter_mut().map(|it| std::mem::take(&mut it.used));
        counts.fold(0, usize::saturating_add)
    }

    /// Forgets the views that a door has come into or left.
    pub fn gate_changed(&mut self, change: &GateChange) {
        let states = change.before.iter().chain(&change.after);
        for door in states.filter(|state| state.is_door && change.has_moved()) {
            for sights in &mut self.0 {
                // The margin covers the height of an eye above its node.
                let range = sights.range.min(PLANNED_DOOR_RANGE) + 2.0;
                sights.known.retain(|&(viewpoint, place)| {
                    let is_near = door.shape.is_near(place, range);
                    if is_near {
                        sights.spans[viewpoint as usize] = [0; 2];
                    }
                    !is_near
                });
            }
        }
    }
}
