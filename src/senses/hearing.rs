//! How loud a noise is to a guard, and where it seems to come from.
//!
//! Loudness is the noise's range divided by its distance. A guard hears the louder of two paths:
//! the straight line, which each wall and floor muffles, or the path along the level's links. One Dijkstra
//! search for each noise serves every listener, and goes no farther than the noise could carry to
//! them.

use std::iter::repeat_n;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::agents::Body;
use crate::environment::Environment;
use crate::graph::{ExactSearch, NO_NODE};
use crate::level::{Barriers, SUNK, Space};

/// The share of its loudness that a noise keeps through each wall or shut door, and each floor.
const THROUGH_WALL: f32 = 0.5;
const THROUGH_FLOOR: f32 = 0.15;

/// A noise keeps at least this share, which nobody hears, so that no distance becomes infinite.
const INAUDIBLE: f32 = 1e-12;

/// Nearer than this many metres, a noise gets no louder.
const NEAREST: f32 = 0.5;

/// A noise spreads from at least this many metres above its floor, so that steps and clutter do not
/// muffle it.
const LOWEST: f32 = 0.5;

/// The most that a guard's idea of where a noise came from may be wrong by, in metres.
const MAX_UNCERTAINTY: f32 = 12.0;

/// A guard's estimate of how far a noise has come round corners falls short by this share of its
/// uncertainty.
const SHORTFALL: f32 = 0.4;

/// What sort of noise it is, which decides how guards take it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[repr(u32)]
#[non_exhaustive]
pub enum NoiseKind {
    /// Someone moving about. A faint one makes a guard suspicious, and a clear one alerts it.
    #[default]
    Footstep = 0,
    /// Something thrown or knocked over. However loud, it only makes a guard suspicious, and may be
    /// a decoy.
    Distraction = 1,
    /// A shot, a scream or a fight. However faint, it alerts a guard.
    Violence = 2,
    /// A call for help. However faint, it alerts a guard.
    Shout = 3,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Noise {
    pub position: Vec3,
    /// The distance in the open at which the noise has a loudness of 1.
    pub range: f32,
    pub kind: NoiseKind,
    pub tag: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Heard {
    pub loudness: f32,
    /// Where on the floor the guard thinks that the noise was made, and by how many metres that may
    /// be wrong.
    pub from: Vec3,
    pub uncertainty: f32,
    /// The place that the guard turns to: the corner or door by which the noise reached it, or
    /// `from` if it came straight.
    pub opening: Vec3,
}

pub(crate) struct Acoustics {
    /// A node's cost is the distance in the open at which the noise would be equally loud.
    search: ExactSearch,
    /// For each node, the factor by which shut doors on the path to it multiply distances.
    muffling: Vec<f32>,
    barriers: Barriers,
    /// How far above its position the current noise is made.
    lift: f32,
    /// The spaces that the current noise is in, once a guard has been near enough to need them.
    spaces: Option<(Space, Option<Space>)>,
    /// The cost up to which the search for the current noise is complete, or `None` before it
    /// begins.
    searched: Option<f64>,
    /// How many nodes that search has settled.
    pub effort: i32,
}

impl Acoustics {
    pub fn new(environment: &Environment) -> Self {
        let node_count = environment.level.node_count();
        Self {
            search: environment.level.exact_search(),
            muffling: vec![1.0; node_count],
            barriers: Barriers::new(),
            lift: 0.0,
            spaces: None,
            searched: None,
            effort: 0,
        }
    }

    /// Call before the first guard listens to a noise.
    pub fn next_noise(&mut self, is_at_feet: bool) {
        self.lift = if is_at_feet { LOWEST } else { SUNK };
        (self.spaces, self.searched, self.effort) = (None, None, 0);
    }

    /// What the guard hears of the noise, if anything. `carry` is the share of its loudness that a
    /// noise keeps when it travels along the links.
    pub fn listen(
        &mut self,
        environment: &Environment,
        noise: &Noise,
        body: &Body,
        carry: f32,
    ) -> Option<Heard> {
        let distance = noise.position.distance(body.position).max(NEAREST);
        let earshot = noise.range / body.def.faint_loudness;
        if distance > earshot {
            return None;
        }
        let (first, second) =
            *(self.spaces).get_or_insert_with(|| environment.spaces(noise.position, self.lift));
        let (mut kept, mut from) = (0.0, first.foot);
        for space in [first].into_iter().chain(second) {
            let through = self.kept(environment, &space, body.eye(), body.node);
            if through > kept {
                (kept, from) = (through, space.foot);
            }
        }
        let straight = distance / kept;
        let limit = straight.min(earshot) * carry;
        let path = (limit > distance).then(|| {
            let node = environment.node_within_doors(body.position, body.node);
            let cost = self.cost_along_level(environment, (first, second), node, limit)?;
            Some((node, cost))
        });
        let loudness = match path.flatten() {
            Some((_, cost)) => noise.range * carry / cost.max(distance),
            None => noise.range / straight,
        };
        let faintness = Some(body.def.faint_loudness / loudness).filter(|&it| it <= 1.0)?;
        let blur = 1.0 + 0.25 * distance * faintness;
        Some(match path.flatten() {
            Some((node, _)) => self.trace_back(environment, node, loudness, blur),
            None => Heard {
                loudness,
                from,
                uncertainty: blur.min(MAX_UNCERTAINTY),
                opening: from,
            },
        })
    }

    /// The share of its loudness that a noise keeps on the straight line to `ear`, which is over
    /// `node`.
    fn kept(&mut self, environment: &Environment, space: &Space, ear: Vec3, node: u32) -> f32 {
        let rise = (space.foot.y + LOWEST - space.air.y).clamp(0.0, LOWEST);
        environment.count_barriers(space.air + Vec3::Y * rise, ear, &mut self.barriers);
        let (Barriers { walls, floors, .. }, level) = (&self.barriers, &environment.level);
        if walls + floors == 0 && level.lacks_walls() && !level.sees(space.node, node) {
            return THROUGH_WALL;
        }
        let barriers = repeat_n(THROUGH_WALL, *walls as usize)
            .chain(repeat_n(THROUGH_FLOOR, *floors as usize));
        barriers.fold(1.0, |kept, share| (kept * share).max(INAUDIBLE))
    }

    /// Starts the search from the node of each space. A noise that is shut away from its node is
    /// muffled from the start.
    fn begin_search(&mut self, environment: &Environment, (first, second): (Space, Option<Space>)) {
        self.search.clear();
        for space in [first].into_iter().chain(second) {
            let home = environment.level.position(space.node);
            let muffling = match space.is_shut_away {
                true => 1.0 / self.kept(environment, &space, home + Vec3::Y * LOWEST, space.node),
                false => 1.0,
            };
            let cost = space.air.distance(home.with_y(space.air.y)) * muffling;
            self.search.offer(space.node, NO_NODE, f64::from(cost));
            self.muffling[space.node as usize] = muffling;
        }
    }

    /// The cost of the path from the noise to `node`, if it is under `limit`.
    fn cost_along_level(
        &mut self,
        environment: &Environment,
        spaces: (Space, Option<Space>),
        node: u32,
        limit: f32,
    ) -> Option<f32> {
        let mut searched = self.searched.unwrap_or_else(|| {
            self.begin_search(environment, spaces);
            0.0
        });
        while searched < self.search.cost(node).min(f64::from(limit)) {
            let Some((from, cost)) = self.search.settle() else {
                searched = f64::INFINITY;
                break;
            };
            (searched, self.effort) = (cost, self.effort + 1);
            for edge in &environment.edges()[from] {
                let door = if edge.muffled() {
                    1.0 / THROUGH_WALL
                } else {
                    1.0
                };
                let muffling = self.muffling[from as usize];
                if self.search.offer(
                    edge.to(),
                    from,
                    (cost + f64::from(edge.length * muffling)) * f64::from(door),
                ) {
                    self.muffling[edge.to() as usize] = muffling * door;
                }
            }
        }
        self.searched = Some(searched);
        Some(self.search.cost(node) as f32).filter(|&cost| cost < limit)
    }

    /// What a guard at `node` makes of a noise that has come along the links. `blur` is the
    /// uncertainty that the noise would have had on a straight path.
    fn trace_back(&self, environment: &Environment, node: u32, loudness: f32, blur: f32) -> Heard {
        let (level, search) = (&environment.level, &self.search);
        let first_from = |start: u32, test: &dyn Fn(u32) -> bool| {
            let mut trail = search.trail(start);
            let found = trail.find(|&other| test(other) || search.parent(other).is_none());
            found.unwrap_or(start)
        };
        // The opening is the first node back along the path that is out of view or behind a shut
        // door, because the guard can see that the nearer nodes are empty.
        let opening = first_from(node, &|other| {
            !level.sees(node, other) || self.muffling[other as usize] < self.muffling[node as usize]
        });
        // Loudness tells the guard how far the noise has come, though less exactly the farther
        // that is.
        let uncertainty = (blur + 0.5 * search.cost(opening) as f32).min(MAX_UNCERTAINTY);
        let estimate = first_from(opening, &|other| {
            search.cost(other) as f32 <= SHORTFALL * uncertainty
        });
        Heard {
            loudness,
            from: level.position(estimate),
            uncertainty,
            opening: level.position(opening),
        }
    }
}
