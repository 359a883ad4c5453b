//! How much one look rules out: for each node, the chance that a crouching, still target there
//! would have been noticed.
//!
//! The chance is 1 only where all of a node's floor is lit and in view, so the node of an
//! undetected target is never ruled out. A node passes that test if it and its neighbours are lit,
//! are behind no thick screen, and are visible from each of the nodes that the guard stands between.
//! On open ground a shadow may fall between the sparse nodes, so no look at one or from one passes.

use fearless_simd::{f32x8, prelude::*};

use super::sight::{self, CROUCH_VISIBILITY, DARK_REACH};
use crate::agents::{Body, GLIMPSE};
use crate::base::ids::GuardId;
use crate::base::lanes::{self, LANES, Lanes};
use crate::base::node_set::{NodeMask, NodeSet};
use crate::base::simd::vectorised;
use crate::environment::{Environment, LEAST_CLARITY, PLAIN_CLARITY, PLAIN_LIGHT};
use crate::level::CROUCH_HEIGHT;

/// The chance for a node that is only partly in view.
const PARTLY_SEEN: f32 = 0.5;

/// How many nodes' views `keep_only` intersects in one pass. A guard on a grid stands between at
/// most this many nodes.
const SIGHTS_AT_ONCE: usize = 4;

pub(crate) struct Look {
    /// The nodes in plain view, whose chance is 1. There is one mask for each slice (group of eight
    /// nodes) that the look touches.
    pub plain: Vec<NodeMask>,
    /// For each of those slices, the chance for each node.
    pub chances: Vec<Lanes>,
    /// For each of those slices, the light on each node. If a screen is near, also the clarity of each
    /// node's middle, and of the worst part of its floor.
    lights: Vec<Lanes>,
    clarities: Vec<Lanes>,
    worst_clarities: Vec<Lanes>,
    lit: NodeSet,
    masks: Vec<[u8; SIGHTS_AT_ONCE]>,
}

impl Look {
    pub fn new(node_count: usize) -> Self {
        let slices = node_count.div_ceil(LANES);
        Self {
            chances: Vec::with_capacity(slices),
            plain: Vec::with_capacity(slices),
            lights: Vec::with_capacity(slices),
            clarities: Vec::with_capacity(slices),
            worst_clarities: Vec::with_capacity(slices),
            lit: NodeSet::new(node_count),
            masks: vec![[0; SIGHTS_AT_ONCE]; slices],
        }
    }

    /// Computes a look that lasts `seconds`, by a guard who notices things `acuity` times as fast
    /// as a calm one. It covers no more than `range` metres. Returns the effort, in the units of
    /// `planning::budget`.
    pub fn take(
        &mut self,
        environment: &Environment,
        (guard, body): (GuardId, &Body),
        range: f32,
        acuity: f32,
        seconds: f32,
    ) -> i32 {
        self.chances.clear();
        self.plain.clear();
        // A guard whose head is inside or behind a wall does not have its node's view, so it rules
        // nothing out.
        if environment
            .level
            .hides_own_node(body.position, body.node, body.def.eye_height)
        {
            return 0;
        }
        body.rough_view(environment, range, &mut self.plain);
        let (eye, range) = (body.eye(), body.sight_range().max(body.def.reach));
        let clarities = [&mut self.clarities, &mut self.worst_clarities];
        let screens = environment.screen_view((eye, range), &self.plain, clarities);
        let rays = environment.light_view(guard, &self.plain, &self.clarities, &mut self.lights);
        vectorised!(environment.level.simd(), simd => self.weigh(simd, environment, body, acuity * seconds));

        let effort =
            (3 * self.plain.len() + screens * self.plain.len() / 4) as i32 + 4 * rays as i32;

        if environment.level.is_sparse(body.node) {
            (self.plain.iter_mut()).for_each(|node_mask| *node_mask = node_mask.and(0));
            return effort;
        }
        let here = environment.level.position(body.node);
        let around = environment.edges()[body.node].iter().filter(|edge| {
            let stray = (body.position - here).dot(environment.level.position(edge.to()) - here);
            edge.ordinary() && !edge.muffled() && stray > 0.01 * edge.length
        });
        self.keep_only(around.map(|edge| environment.level.sight(edge.to())));
        self.lit.clear();
        self.plain
            .iter()
            .for_each(|&node_mask| self.lit.add(node_mask));
        for (node_mask, chances) in self.plain.iter_mut().zip(&mut self.chances) {
            *node_mask = wholly_seen(environment, *node_mask, &self.lit);
            *chances = lanes::add(*chances, node_mask.splat(1.0 - PARTLY_SEEN));
        }
        effort
    }

    /// Fills `chances` as if every node in `plain` were only partly in view, and narrows `plain` to
    /// the lit nodes that are in a zone.
    #[inline(always)]
    fn weigh<S: Simd>(&mut self, simd: S, environment: &Environment, body: &Body, seconds: f32) {
        let rise = CROUCH_HEIGHT - body.def.eye_height;
        for (place, node_mask) in self.plain.iter_mut().enumerate() {
            let (searched, light) = (
                environment.outside_safe_areas(*node_mask),
                self.lights[place],
            );
            let [x, y, z] = environment
                .level
                .offsets(simd, node_mask.slice(), body.position);
            let reach = f32x8::load_array(simd, light).sqrt() * (1.0 - DARK_REACH) + DARK_REACH;
            let zones = body.zones_holding([x, y + rise, z], reach);
            let held = zones.iter().fold(0, |all, zone| all | zone);
            let felt = (x * x + y * y + z * z).simd_le(body.def.reach * body.def.reach);
            let (mut dim, mut felt) = (lanes::below(light, PLAIN_LIGHT), felt.to_bitmask() as u8);
            let mut clarity = [1.0; LANES];
            if let Some(&worst) = self.worst_clarities.get(place) {
                clarity = self.clarities[place];
                dim |= lanes::below(worst, PLAIN_CLARITY);
                for node in searched
                    .and(felt & lanes::below(clarity, PLAIN_CLARITY))
                    .nodes()
                {
                    if environment.blocks_walk(body.position, environment.level.position(node)) {
                        felt &= !NodeMask::of(node).mask();
                    }
                }
            }

            *node_mask = searched.and(held & !dim);
            let partly_seen = searched.and(node_mask.mask() | felt).ones();
            let chances = (self.chances)
                .push_mut((f32x8::load_array(simd, partly_seen) * PARTLY_SEEN).to_array());
            for node in searched
                .and(held & dim & !felt & !lanes::below(clarity, LEAST_CLARITY))
                .nodes()
            {
                let lane = node as usize % LANES;
                let zone = zones
                    .iter()
                    .take_while(|&zone| zone >> lane & 1 == 0)
                    .count();
                let visibility = sight::visibility(light[lane]) * CROUCH_VISIBILITY * clarity[lane];
                let rate = sight::rate(&body.def.zones[zone], visibility);
                chances[lane] = (rate * seconds / GLIMPSE).clamp(1e-6, PARTLY_SEEN);
            }
            // A guard who feels about in the dark covers a square metre of a sparse node's floor.
            let touched = searched.and(felt & dim);
            for node in touched
                .and(!environment.level.dense(touched).mask())
                .nodes()
            {
                chances[node as usize % LANES] /= environment.level.area(node).max(1.0);
            }
        }
    }

    /// Narrows `plain` to the nodes that are in every one of `sights`.
    fn keep_only<'a>(&mut self, sights: impl Iterator<Item = &'a [NodeMask]>) {
        let (masks, mut sights) = (&mut self.masks[..], sights.peekable());
        while sights.peek().is_some() {
            let group: [_; SIGHTS_AT_ONCE] = std::array::from_fn(|_| sights.next());
            let start = group.map(|sight| sight.map_or(u8::MAX, |_| 0));
            self.plain
                .iter()
                .for_each(|node_mask| masks[node_mask.slice()] = start);
            for (index, sight) in group.into_iter().enumerate() {
                for node_mask in sight.unwrap_or_default() {
                    masks[node_mask.slice()][index] = node_mask.mask();
                }
            }
            for node_mask in &mut self.plain {
                *node_mask = masks[node_mask.slice()]
                    .into_iter()
                    .fold(*node_mask, NodeMask::and);
            }
        }
    }
}

/// The dense nodes of `node_mask` whose neighbours are all in `lit`.
#[inline]
fn wholly_seen(environment: &Environment, node_mask: NodeMask, lit: &NodeSet) -> NodeMask {
    let node_mask = environment.level.dense(node_mask);
    let is_surrounded = |node| {
        environment
            .target_edges(node)
            .all(|edge| lit.contains(edge.to()))
    };
    // Two kinds of node need a slower test. Beside a blocked edge, the level's precomputed
    // neighbours are out of date. A tiny navmesh node has too few neighbours to show that the floor
    // around it is in view, so its neighbours' neighbours must be lit too.
    let tiny = environment.level.smaller_than(
        node_mask,
        0.3 * environment.level.spacing() * environment.level.spacing(),
    );
    let special =
        node_mask.and(tiny.mask() | environment.blocked_edge_ends(node_mask.slice()).mask());
    let mut seen = environment.level.surrounded_by(node_mask, lit).mask() & !special.mask();
    for node in special.nodes().filter(|&node| is_surrounded(node)) {
        let own = NodeMask::of(node).mask();
        if own & tiny.mask() == 0
            || environment
                .target_edges(node)
                .all(|edge| is_surrounded(edge.to()))
        {
            seen |= own;
        }
    }
    node_mask.and(seen)
}
