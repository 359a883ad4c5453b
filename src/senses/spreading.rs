//! The path that a noise takes along the level's links, round corners and up stairs.
//!
//! One Dijkstra search for each noise serves every listener, and goes no farther than the noise could
//! carry to them. It runs over the nodes near the noise, and over the viewpoints for listeners who are
//! farther off, so that a shot costs little more than a footstep.

use crate::environment::Environment;
use crate::graph::{ExactSearch, NO_NODE};

/// The factor by which a shut door multiplies the distance that a noise seems to have come.
const DOOR_MUFFLING: f32 = 2.0;

/// The most nodes that the search settles before it turns to the viewpoints.
const NEAR_NODES: i32 = 600;

/// A path through viewpoints zigzags, so only this share of its length counts.
const STRAIGHTENING: f32 = 0.9;

/// A node from which a noise spreads, the metres that it has come by then, and the factor by which
/// barriers already multiply its distances.
pub(super) type Source = (u32, f32, f32);

/// One step of a noise's path.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub node: u32,
    /// The distance in the open at which the noise would be as loud as it is here.
    pub cost: f32,
    /// The factor by which the shut doors so far multiply distances.
    pub muffling: f32,
}

/// The end of a noise's path: a node, or else a viewpoint.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    place: u32,
    is_far: bool,
    pub cost: f32,
}

/// A search over either the nodes or the viewpoints.
struct Search {
    search: ExactSearch,
    muffling: Vec<f32>,
    /// The cost up to which it is complete, or `None` before it begins.
    searched: Option<f64>,
    settled: i32,
}

impl Search {
    fn new(environment: &Environment) -> Self {
        Self {
            search: environment.level.exact_search(),
            muffling: vec![1.0; environment.level.node_count()],
            searched: None,
            settled: 0,
        }
    }

    fn begin(&mut self, sources: impl Iterator<Item = Source>) {
        self.search.clear();
        self.searched = Some(0.0);
        for (place, metres, muffling) in sources {
            if self
                .search
                .offer(place, NO_NODE, f64::from(metres * muffling))
            {
                self.muffling[place as usize] = muffling;
            }
        }
    }

    /// Searches until the cost of `goal` is known, or is known to be over `limit`. Returns false if
    /// that would settle over `most` places in all. `links` gives each link's far end and length, and
    /// whether a door is shut on it.
    fn reach<Links: Iterator<Item = (u32, f32, bool)>>(
        &mut self,
        (goal, limit): (u32, f32),
        most: i32,
        links: impl Fn(u32) -> Links,
    ) -> bool {
        while self.searched < Some(self.search.cost(goal).min(f64::from(limit))) {
            if self.settled >= most {
                return false;
            }
            let Some((from, cost)) = self.search.settle() else {
                self.searched = Some(f64::INFINITY);
                break;
            };
            (self.searched, self.settled) = (Some(cost), self.settled + 1);
            let muffling = self.muffling[from as usize];
            for (to, length, is_shut) in links(from) {
                let door = if is_shut { DOOR_MUFFLING } else { 1.0 };
                let cost = (cost + f64::from(length * muffling)) * f64::from(door);
                if self.search.offer(to, from, cost) {
                    self.muffling[to as usize] = muffling * door;
                }
            }
        }
        true
    }
}

pub(super) struct Spreading {
    near: Search,
    far: Search,
    sources: [Option<Source>; 2],
}

impl Spreading {
    pub fn new(environment: &Environment) -> Self {
        Self {
            near: Search::new(environment),
            far: Search::new(environment),
            sources: [None; 2],
        }
    }

    /// Forgets the last noise.
    pub fn clear(&mut self) {
        for search in [&mut self.near, &mut self.far] {
            (search.searched, search.settled) = (None, 0);
        }
    }

    pub fn has_begun(&self) -> bool {
        self.near.searched.is_some()
    }

    pub fn begin(&mut self, sources: [Option<Source>; 2]) {
        self.sources = sources;
        self.near.begin(sources.into_iter().flatten());
    }

    /// How many nodes and viewpoints have been settled for this noise.
    pub fn effort(&self) -> i32 {
        self.near.settled + self.far.settled
    }

    /// How the noise gets to `node`, if the cost of that is under `limit`.
    pub fn arrival(&mut self, environment: &Environment, node: u32, limit: f32) -> Option<Arrival> {
        let edges = environment.edges();
        let links =
            |from| (edges[from].iter()).map(|edge| (edge.to(), edge.length, edge.muffled()));
        let is_far = !self.near.reach((node, limit), NEAR_NODES, links);
        let (place, cost) = match is_far {
            true => self.far_cost(environment, node, limit),
            false => (node, self.near.search.cost(node)),
        };
        let cost = cost as f32;
        (cost < limit).then_some(Arrival {
            place,
            is_far,
            cost,
        })
    }

    /// The viewpoint of a node that the search over the nodes has not reached, and its cost.
    fn far_cost(&mut self, environment: &Environment, node: u32, limit: f32) -> (u32, f64) {
        let viewpoints = environment.viewpoints();
        if self.far.searched.is_none() {
            let sources = self.sources.into_iter().flatten();
            (self.far).begin(
                sources.map(|(node, metres, muffling)| (viewpoints.sector(node), metres, muffling)),
            );
        }
        let links = |from| {
            viewpoints.links(from).iter().map(|link| {
                let edge = link.special_edge(environment.edges());
                let is_shut = edge.is_some_and(|edge| edge.muffled());
                (link.to, STRAIGHTENING * link.length, is_shut)
            })
        };
        let goal = viewpoints.sector(node);
        self.far.reach((goal, limit), i32::MAX, links);
        (
            goal,
            self.far
                .search
                .cost(goal)
                .max(self.near.searched.unwrap_or(0.0)),
        )
    }

    /// The noise's path, from its end back to its source.
    pub fn trail<'a>(
        &'a self,
        environment: &'a Environment,
        arrival: Arrival,
    ) -> impl Iterator<Item = Step> + 'a {
        let Search {
            search, muffling, ..
        } = if arrival.is_far {
            &self.far
        } else {
            &self.near
        };
        search.trail(arrival.place).map(move |place| Step {
            node: match arrival.is_far {
                true => environment.viewpoints().node(place),
                false => place,
            },
            cost: search.cost(place) as f32,
            muffling: muffling[place as usize],
        })
    }
}
