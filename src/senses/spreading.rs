//! The path that a noise takes along the level's links, round corners and up stairs.
//!
//! One A* search for each noise serves every listener. It turns towards each in turn, and goes no
//! farther than the noise could carry to them. It runs over the nodes for listeners near the noise, and
//! over the viewpoints for those farther off, so that a shot costs little more than a footstep.

use crate::environment::Environment;
use crate::graph::{ExactSearch, NO_NODE};

/// The factor by which a shut door multiplies the distance that a noise seems to have come.
const DOOR_MUFFLING: f32 = 2.0;

/// The most nodes that the search settles before it turns to the viewpoints. A listener who is more
/// than `NEAR_SPACINGS` from the noise is sought among the viewpoints from the start.
const NEAR_NODES: i32 = 500;
const NEAR_SPACINGS: f32 = 20.0;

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
    /// The places that have been offered a path, except for some that have since been settled.
    open: Vec<u32>,
    has_begun: bool,
    settled: i32,
    /// How many open places have been given a new goal.
    redirected: usize,
}

impl Search {
    fn new(environment: &Environment) -> Self {
        Self {
            search: environment.level.exact_search(),
            muffling: vec![1.0; environment.level.node_count()],
            open: Vec::with_capacity(environment.level.node_count()),
            has_begun: false,
            settled: 0,
            redirected: 0,
        }
    }

    fn begin(&mut self, sources: impl Iterator<Item = Source>) {
        self.search.clear();
        self.open.clear();
        self.has_begun = true;
        for (place, metres, muffling) in sources {
            self.offer(
                (place, NO_NODE),
                (metres * muffling).into(),
                muffling,
                || 0.0,
            );
        }
    }

    #[inline]
    fn offer(&mut self, (to, from): (u32, u32), cost: f64, muffling: f32, left: impl Fn() -> f64) {
        let is_new = self.search.cost(to).is_infinite();
        if (self.search).offer_with(to, from, cost, || left() * f64::from(muffling)) {
            self.muffling[to as usize] = muffling;
            self.open.extend(is_new.then_some(to));
        }
    }

    /// The cost of `goal`, or infinity if that is over `limit`. If finding it would settle over `most`
    /// places in all, the error is the least that it could be. `left` gives the fewest metres from a
    /// place to the goal. `links` gives each link's far end and length, and whether a door is shut on it.
    fn reach<Links: Iterator<Item = (u32, f32, bool)>>(
        &mut self,
        (goal, limit): (u32, f32),
        most: i32,
        left: impl Fn(u32) -> f64,
        links: impl Fn(u32) -> Links,
    ) -> Result<f64, f64> {
        let mut least = 0.0;
        if !self.search.is_settled(goal) && self.settled < most {
            let muffled = |place| left(place) * f64::from(self.muffling[place as usize]);
            self.search.redirect(&mut self.open, muffled);
            self.redirected += self.open.len();
        }
        while !self.search.is_settled(goal) {
            if least >= f64::from(limit) {
                return Ok(f64::INFINITY);
            } else if self.settled >= most {
                return Err(least);
            }
            let Some((from, cost)) = self.search.settle() else {
                return Ok(f64::INFINITY);
            };
            self.settled += 1;
            let muffling = self.muffling[from as usize];
            least = cost + left(from) * f64::from(muffling);
            for (to, length, is_shut) in links(from) {
                let door = if is_shut { DOOR_MUFFLING } else { 1.0 };
                let cost = (cost + f64::from(length * muffling)) * f64::from(door);
                self.offer((to, from), cost, muffling * door, || left(to));
            }
        }
        Ok(self.search.cost(goal))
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
            (search.has_begun, search.settled, search.redirected) = (false, 0, 0);
        }
    }

    pub fn has_begun(&self) -> bool {
        self.near.has_begun
    }

    pub fn begin(&mut self, sources: [Option<Source>; 2]) {
        self.sources = sources;
        self.near.begin(sources.into_iter().flatten());
    }

    /// The work done for this noise, in the units of `planning::budget`.
    pub fn effort(&self) -> i32 {
        let effort = |search: &Search| 3 * search.settled + (search.redirected / 4) as i32;
        effort(&self.near) + effort(&self.far)
    }

    /// How the noise gets to `node`, if the cost of that is under `limit`.
    pub fn arrival(&mut self, environment: &Environment, node: u32, limit: f32) -> Option<Arrival> {
        let edges = environment.edges();
        let links = |from| {
            (edges[from].iter().filter(|edge| !edge.teleports()))
                .map(|edge| (edge.to(), edge.length, edge.muffled()))
        };
        let (level, goal) = (&environment.level, environment.level.position(node));
        let left = |from| level.least_distance(from, goal);
        let is_near = |source: &Source| left(source.0) as f32 <= NEAR_SPACINGS * level.spacing();
        let near = match self.sources.iter().flatten().any(is_near) {
            true => self.near.reach((node, limit), NEAR_NODES, left, links),
            false => Err(0.0),
        };
        let (place, cost) = match near {
            Ok(cost) => (node, cost),
            Err(least) => {
                let (viewpoint, cost) = self.far_cost(environment, node, limit);
                (viewpoint, cost.max(least))
            }
        };
        let is_far = near.is_err();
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
        if !self.far.has_begun {
            let sources = self.sources.into_iter().flatten();
            (self.far).begin(
                sources.map(|(node, metres, muffling)| (viewpoints.sector(node), metres, muffling)),
            );
        }
        let links = |from| {
            viewpoints.links(from).iter().filter_map(|link| {
                let edge = link.special_edge(environment.edges());
                let is_shut = edge.is_some_and(|edge| edge.muffled());
                let carries = edge.is_none_or(|edge| !edge.teleports());
                carries.then_some((link.to, STRAIGHTENING * link.length, is_shut))
            })
        };
        let goal = viewpoints.sector(node);
        let place = |viewpoint| environment.viewpoint_position(viewpoint);
        let left = |from| f64::from(STRAIGHTENING * place(from).distance(place(goal)));
        let (Ok(cost) | Err(cost)) = self.far.reach((goal, limit), i32::MAX, left, links);
        (goal, cost)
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
