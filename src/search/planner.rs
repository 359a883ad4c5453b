//! Makes one guard's plan at a time: a goal, a route to it, and a claim on what it will show.
//!
//! The work is counted in units of effort, each about one node of a path search, and can stop after
//! any unit.

use std::task::Poll;

use glam::Vec3;

use super::route::Route;
use super::searcher::{Aim, Claim, Goal, Searcher};
use super::survey::{Survey, Way};
use super::{Body, Viewpoints};
use crate::belief::{Belief, TINY};
use crate::level::{Level, Pathfinder};
use crate::octet::{self, LANES, NodeSet};

/// Added to every way's time, in seconds. Without it guards would nibble at whatever is nearest.
const OVERHEAD: f32 = 8.0;

/// How much better another way must be before a guard leaves its goal for it.
const LOYALTY: f32 = 1.3;

/// The share of a node's worth that is left once a mate is about to see it.
const CLAIMED: f32 = 0.03;

/// A claim is half as strong if the mate will take this many seconds, since belief moves meanwhile.
const CLAIM_HALF_TIME: f32 = 60.0;

/// How far from the last lead a guard with no cunning pokes about, in metres. It grows a metre a
/// second.
const LEASH: f32 = 15.0;

#[derive(Clone, Copy, Debug)]
enum Stage {
    Explore,
    Score,
    /// Finding the nodes of the way. `strict` keeps to the way's own sectors.
    Trace {
        strict: bool,
    },
    Straighten {
        index: usize,
    },
    /// Unless `rerouted`, the guard keeps the route that it has.
    Done {
        rerouted: bool,
    },
}

/// The guard as it was when its plan was begun.
#[derive(Clone, Copy, Debug)]
struct Job {
    body: Body,
    aim: Aim,
    /// How far from the lead it would stay if it had no cunning.
    leash: f32,
    whim: u64,
    now: f64,
}

pub(crate) struct Planner {
    survey: Survey,
    pathfinder: Pathfinder,
    job: Option<Job>,
    stage: Stage,
    best: Option<(f32, u32)>,
    goal: Option<Goal>,
    /// The chosen way's viewpoints, and the nodes of its path, each from the goal backwards.
    way: Vec<u32>,
    path: Vec<u32>,
    corridor: NodeSet,
    route: Route,
}

impl Planner {
    pub fn new(level: &Level) -> Self {
        Self {
            survey: Survey::new(level.node_count()),
            pathfinder: Pathfinder::new(level),
            job: None,
            stage: Stage::Explore,
            best: None,
            goal: None,
            way: Vec::with_capacity(level.node_count()),
            path: Vec::with_capacity(level.node_count()),
            corridor: NodeSet::new(level.node_count()),
            route: Route::new(),
        }
    }

    /// Sets what each node is worth: the squad's beliefs, less what the guard's mates have claimed.
    pub fn appraise<'a>(
        &mut self,
        beliefs: impl Iterator<Item = &'a Belief>,
        mates: impl Iterator<Item = &'a Searcher>,
        effort: &mut i32,
    ) {
        let worth = &mut self.survey.worth;
        worth.fill([0.0; LANES]);
        beliefs.for_each(|belief| belief.add_to(worth));
        *effort -= worth.len() as i32 / 8;
        for claims in mates.map(|mate| &mate.claims) {
            *effort -= claims.len() as i32 / 16;
            for claim in claims {
                let worth = &mut worth[claim.nodes.slice()];
                *worth = octet::reduce(*worth, claim.nodes.splat(claim.strength), TINY);
            }
        }
    }

    pub fn begin(
        &mut self,
        level: &Level,
        viewpoints: &Viewpoints,
        body: &Body,
        searcher: &Searcher,
        aim: Aim,
        now: f64,
    ) {
        self.survey.begin(
            level,
            viewpoints,
            body,
            searcher.heading(body),
            searcher.obstacle(now),
        );
        let leash = if searcher.has_visited(&aim.lead) {
            LEASH + (now - aim.lead.time) as f32
        } else {
            0.0
        };
        self.job = Some(Job {
            body: *body,
            aim,
            leash,
            whim: searcher.whim,
            now,
        });
        (self.stage, self.best, self.goal) = (Stage::Explore, None, None);
    }

    /// Goes on with the plan. Once it is made, hands it to `searcher` and returns true.
    pub fn advance(
        &mut self,
        level: &Level,
        viewpoints: &Viewpoints,
        searcher: &mut Searcher,
        effort: &mut i32,
    ) -> bool {
        let Some(job) = self.job else {
            return true;
        };
        while *effort > 0 {
            self.stage = match self.stage {
                Stage::Explore => self.explore(level, viewpoints, searcher, &job, effort),
                Stage::Score => self.score(level, viewpoints, searcher, &job, effort),
                Stage::Trace { strict } => self.trace(level, viewpoints, &job, strict, effort),
                Stage::Straighten { index } => self.straighten(level, &job.body, index, effort),
                Stage::Done { rerouted } => {
                    searcher.adopt(
                        self.goal,
                        rerouted.then_some(&mut self.route),
                        job.aim.chase,
                    );
                    self.claim(viewpoints, searcher, &job, effort);
                    return true;
                }
            };
        }
        false
    }

    fn explore(
        &mut self,
        level: &Level,
        viewpoints: &Viewpoints,
        searcher: &Searcher,
        job: &Job,
        effort: &mut i32,
    ) -> Stage {
        let lead = job.aim.lead;
        let wanted = (job.aim.chase && !searcher.shuns(lead.position, job.now))
            .then(|| viewpoints.sector(lead.node));
        if !self.survey.explore(level, viewpoints, wanted, effort) {
            return Stage::Explore;
        }
        match wanted.filter(|&sector| self.survey.reaches(sector)) {
            Some(_) => self.head_for(
                viewpoints,
                searcher,
                job,
                Goal {
                    node: lead.node,
                    position: lead.position,
                    viewpoint: None,
                },
            ),
            None => Stage::Score,
        }
    }

    fn score(
        &mut self,
        level: &Level,
        viewpoints: &Viewpoints,
        searcher: &Searcher,
        job: &Job,
        effort: &mut i32,
    ) -> Stage {
        let place = |viewpoint: u32| level.position(viewpoints.nodes[viewpoint as usize]);
        let best = &mut self.best;
        let present = searcher.goal.and_then(|goal| goal.viewpoint);
        let done = self
            .survey
            .score(viewpoints, present, job.body.def.run_speed, effort, |way| {
                let score = job.judge(&way, place(way.viewpoint));
                if best.is_none_or(|best| score > best.0)
                    && !searcher.shuns(place(way.viewpoint), job.now)
                {
                    *best = Some((score, way.viewpoint));
                }
            });
        match self.best {
            _ if !done => Stage::Score,
            None => Stage::Done { rerouted: false },
            Some((_, viewpoint)) => {
                let node = viewpoints.nodes[viewpoint as usize];
                self.head_for(
                    viewpoints,
                    searcher,
                    job,
                    Goal {
                        node,
                        position: level.position(node),
                        viewpoint: Some(viewpoint),
                    },
                )
            }
        }
    }

    fn head_for(
        &mut self,
        viewpoints: &Viewpoints,
        searcher: &Searcher,
        job: &Job,
        goal: Goal,
    ) -> Stage {
        self.goal = Some(goal);
        self.way.clear();
        self.way
            .extend(self.survey.trail(viewpoints.sector(goal.node)));
        if searcher.route.leads_to(job.body.position, goal.node) {
            return Stage::Done { rerouted: false };
        }
        self.corridor.clear();
        for &sector in self.way.iter().chain([&viewpoints.sector(job.body.node)]) {
            self.corridor.insert(sector);
        }
        self.pathfinder.start(job.body.node, goal.node);
        Stage::Trace { strict: true }
    }

    fn trace(
        &mut self,
        level: &Level,
        viewpoints: &Viewpoints,
        job: &Job,
        strict: bool,
        effort: &mut i32,
    ) -> Stage {
        let allowed = |node| !strict || self.corridor.contains(viewpoints.sector(node));
        match (self.pathfinder.advance(level, effort, allowed), self.goal) {
            (Poll::Pending, _) => Stage::Trace { strict },
            (Poll::Ready(true), _) => {
                self.path.clear();
                self.path.extend(self.pathfinder.trail());
                self.route.restart(job.body.position);
                Stage::Straighten {
                    index: self.path.len() - 1,
                }
            }
            // A sector can be in two pieces, where a nearer viewpoint took the nodes between.
            (Poll::Ready(false), Some(goal)) if strict => {
                self.pathfinder.start(job.body.node, goal.node);
                Stage::Trace { strict: false }
            }
            (Poll::Ready(false), _) => {
                self.goal = None;
                Stage::Done { rerouted: false }
            }
        }
    }

    /// Pulls the path taut: `path[index]` can be walked to from the last corner, and is a corner
    /// unless the next can too.
    fn straighten(&mut self, level: &Level, body: &Body, index: usize, effort: &mut i32) -> Stage {
        *effort -= 2;
        let (from, from_node) = self.route.last().unwrap_or((body.position, body.node));
        let clear =
            |index: usize| level.clear_walk(from, from_node, self.path[index], body.def.radius);
        let at_start = index == self.path.len() - 1;
        if index == 0 || (at_start && clear(0)) {
            self.route
                .push(self.goal.map_or(from, |goal| goal.position), self.path[0]);
            return Stage::Done { rerouted: true };
        }
        if !clear(index - 1)
            && !self
                .route
                .push(level.position(self.path[index]), self.path[index])
        {
            return Stage::Done { rerouted: true };
        }
        Stage::Straighten { index: index - 1 }
    }

    fn claim(
        &mut self,
        viewpoints: &Viewpoints,
        searcher: &mut Searcher,
        job: &Job,
        effort: &mut i32,
    ) {
        if self.goal.is_none_or(|goal| goal.viewpoint.is_none()) {
            return;
        }
        *effort -= 2 * self.way.len() as i32;
        let strength = (1.0 - CLAIMED) * (2.0 * job.aim.cunning).min(1.0);
        self.survey.sweep(
            viewpoints,
            self.way.iter().rev().copied(),
            |nodes, metres| {
                if searcher.claims.len() < Searcher::MAX_CLAIMS {
                    let seconds = metres / job.body.def.run_speed;
                    searcher.claims.push(Claim {
                        nodes,
                        strength: strength / (1.0 + seconds / CLAIM_HALF_TIME),
                    });
                }
            },
        );
    }
}

impl Job {
    /// Higher is better. With full cunning it is the belief shown per second; with none, a whim
    /// near the lead.
    fn judge(&self, way: &Way, place: Vec3) -> f32 {
        let from_lead = place.distance(self.aim.lead.position);
        // With nothing that it can get to see, a guard still gets as near as it can.
        let shown = way.shown + 1e-15 / (1.0 + from_lead * from_lead);
        let seconds = way.metres / self.body.def.run_speed + OVERHEAD;
        let rate = shown / seconds * if way.loyal { LOYALTY } else { 1.0 };
        if self.aim.cunning >= 1.0 {
            return rate;
        }
        let whim = fastrand::Rng::with_seed(self.whim ^ u64::from(way.viewpoint) << 32).f32();
        let straying = ((from_lead - self.leash) / 4.0).clamp(0.0, 8.0);
        let dullness = 1.0 - self.aim.cunning;
        self.aim.cunning * libm::logf(rate)
            + dullness * dullness * dullness * (4.0 * whim - straying)
    }
}
