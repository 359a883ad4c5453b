//! How loud a noise is to a guard, and where it seems to come from.
//!
//! Loudness is the noise's range divided by its distance. A guard hears the louder of two paths:
//! the straight line, through any wall or floor, or the path along the level's links. One Dijkstra
//! search for each noise serves every listener, and goes no farther than the noise could carry to
//! them.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::agents::Body;
use crate::environment::Environment;
use crate::graph::{ExactSearch, NO_NODE};
use crate::level::Surface;

/// The share of its loudness that a noise keeps through a wall or a shut door, and through a floor.
const THROUGH_WALL: f32 = 0.5;
const THROUGH_FLOOR: f32 = 0.15;

/// Nearer than this many metres, a noise gets no louder.
const NEAREST: f32 = 0.5;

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
    /// Where the noise seems to come from, and by how many metres that may be wrong.
    pub from: Vec3,
    pub uncertainty: f32,
}

pub(crate) struct Acoustics {
    /// A node's cost is the distance in the open at which the noise would be equally loud.
    search: ExactSearch,
    /// For each node, the factor by which shut doors on the path to it multiply distances.
    muffling: Vec<f32>,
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
            searched: None,
            effort: 0,
        }
    }

    /// Call before the first guard listens to a noise.
    pub fn next_noise(&mut self) {
        (self.searched, self.effort) = (None, 0);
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
        let kept = match environment.occluder(noise.position + Vec3::Y * 0.5, body.eye()) {
            None => 1.0,
            Some(Surface::Floor) => THROUGH_FLOOR,
            Some(_) => THROUGH_WALL,
        };
        let straight = distance / kept;
        let limit = straight.min(earshot) * carry;
        let heard = match (limit > distance)
            .then(|| self.along_level(environment, noise, body.node, limit))
            .flatten()
        {
            Some((cost, opening)) => Heard {
                loudness: noise.range * carry / cost.max(distance),
                from: environment.level.position(opening),
                uncertainty: 1.0 + 0.5 * self.search.cost(opening) as f32,
            },
            None => Heard {
                loudness: noise.range / straight,
                from: noise.position,
                uncertainty: 1.0,
            },
        };
        let faintness = body.def.faint_loudness / heard.loudness;
        let uncertainty = (heard.uncertainty + 0.25 * distance * faintness).min(12.0);
        (faintness <= 1.0).then_some(Heard {
            uncertainty,
            ..heard
        })
    }

    /// The cost of the path from the noise to `node`, if it is under `limit`, and the node that the
    /// noise seems to come from.
    fn along_level(
        &mut self,
        environment: &Environment,
        noise: &Noise,
        node: u32,
        limit: f32,
    ) -> Option<(f32, u32)> {
        let mut searched = self.searched.unwrap_or_else(|| {
            let source = environment.locate(noise.position);
            self.search.clear();
            self.search.offer(
                source,
                NO_NODE,
                f64::from(noise.position.distance(environment.level.position(source))),
            );
            self.muffling[source as usize] = 1.0;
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
        let cost = Some(self.search.cost(node) as f32).filter(|&cost| cost < limit)?;
        // The noise seems to come from the first node back along the path that is out of view or
        // behind a shut door, because the guard can see that the nearer nodes are empty.
        let hidden = |&other: &u32| {
            !environment.level.sees(node, other)
                || self.muffling[other as usize] < self.muffling[node as usize]
        };
        Some((
            cost,
            self.search
                .trail(node)
                .find(hidden)
                .or(self.search.trail(node).last())?,
        ))
    }
}
