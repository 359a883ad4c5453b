//! Makes one guard's plan at a time: a goal, a route to it, and a claim on what it will show.
//!
//! The work is counted in units of effort, each about one viewpoint of a survey, and can stop after
//! any unit.

use std::task::Poll;

use super::route::Route;
use super::searcher::{Claim, Goal, Searcher};
use super::survey::Survey;
use super::{Job, Viewpoints, Worth};
use crate::level::Pathfinder;
use crate::octet::{NodeSet, Octet};
use crate::site::Site;

/// The share of a node's worth that is left once a mate is about to see it.
const CLAIMED: f32 = 0.03;

/// A claim is half as strong if the mate will take this many horizons, since belief moves meanwhile.
const CLAIM_HALF_LIFE: f32 = 8.0;

/// The most nodes of a path that are skipped at once when it is pulled taut.
const MAX_STRIDE: usize = 8;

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
        stride: usize,
    },
    /// Unless `rerouted`, the guard keeps the route that it has.
    Done {
        rerouted: bool,
    },
}

pub(crate) struct Planner {
    /// It must be appraised before a job that searches is begun.
    pub worth: Worth,
    survey: Survey,
    pathfinder: Pathfinder,
    job: Option<Job>,
    stage: Stage,
    /// The best way so far: its score, its viewpoint, and whether it is for the sake of something
    /// close by.
    best: Option<(f32, u32, bool)>,
    goal: Option<Goal>,
    /// The chosen way's viewpoints, and the nodes of its path, each from the goal backwards.
    way: Vec<u32>,
    path: Vec<u32>,
    corridor: NodeSet,
    route: Route,
}

impl Planner {
    pub fn new(site: &Site) -> Self {
        let count = site.node_count();
        Self {
            worth: Worth::new(count),
            survey: Survey::new(site),
            pathfinder: Pathfinder::new(site),
            job: None,
            stage: Stage::Explore,
            best: None,
            goal: None,
            way: Vec::with_capacity(count),
            path: Vec::with_capacity(count),
            corridor: NodeSet::new(count),
            route: Route::new(),
        }
    }

    pub fn job(&self) -> Option<Job> {
        self.job
    }

    /// Takes up a job, new or saved.
    pub fn begin(&mut self, site: &Site, viewpoints: &Viewpoints, job: Job) {
        self.survey.begin(site, viewpoints, &job);
        self.job = Some(Job {
            effort_spent: 0,
            ..job
        });
        (self.stage, self.best, self.goal) = (Stage::Explore, None, None);
        self.advance(site, viewpoints, &mut { job.effort_spent });
    }

    /// Goes on with the plan. True once it is ready to deliver.
    pub fn advance(&mut self, site: &Site, viewpoints: &Viewpoints, effort: &mut i32) -> bool {
        let Some(mut job) = self.job else {
            return false;
        };
        job.effort_spent += *effort;
        while *effort > 0 {
            self.stage = match self.stage {
                Stage::Explore => self.explore(site, viewpoints, &job, effort),
                Stage::Score => self.score(site, viewpoints, &job, effort),
                Stage::Trace { strict } => self.trace(site, viewpoints, &job, strict, effort),
                Stage::Straighten { index, stride } => {
                    self.straighten(site, &job, (index, stride), effort)
                }
                Stage::Done { .. } => break,
            };
        }
        job.effort_spent -= *effort;
        self.job = Some(job);
        matches!(self.stage, Stage::Done { .. })
    }

    fn explore(
        &mut self,
        site: &Site,
        viewpoints: &Viewpoints,
        job: &Job,
        effort: &mut i32,
    ) -> Stage {
        let aim = job.aim;
        let wanted = aim.direct.then(|| viewpoints.sector(aim.node));
        if !self
            .survey
            .explore(site, viewpoints, &self.worth, job, wanted, effort)
        {
            return Stage::Explore;
        }
        match wanted.filter(|&sector| self.survey.reaches(sector) && job.allows(aim.place)) {
            Some(_) => self.head_for(
                viewpoints,
                job,
                Goal {
                    node: aim.node,
                    position: aim.place,
                    viewpoint: None,
                },
            ),
            None => {
                self.survey.rank(job, effort);
                Stage::Score
            }
        }
    }

    fn score(
        &mut self,
        site: &Site,
        viewpoints: &Viewpoints,
        job: &Job,
        effort: &mut i32,
    ) -> Stage {
        let best = &mut self.best;
        let done = self
            .survey
            .score(site, viewpoints, &self.worth, job, effort, |mut way| {
                let node = viewpoints.nodes[way.viewpoint as usize];
                let place = site.position(node);
                // One that cannot get to its place settles for a view of it.
                if job.aim.direct {
                    let in_view = site.sees(node, job.aim.node)
                        && place.distance(job.aim.place) <= viewpoints.range;
                    (way.shown, way.close_by) = (
                        if in_view {
                            1.0 / (1.0 + place.distance(job.aim.place))
                        } else {
                            0.0
                        },
                        false,
                    );
                }
                let score = job.judge(&way, place);
                if best.is_none_or(|best| score > best.0) && job.allows(place) {
                    *best = Some((score, way.viewpoint, way.close_by));
                }
                best.map(|best| best.0)
            });
        match self.best {
            _ if !done => Stage::Score,
            None => Stage::Done { rerouted: false },
            Some((_, viewpoint, close_by)) => {
                let worth = |&node: &u32| self.worth.close_by(node).to_bits();
                let members = viewpoints.nodes_of(viewpoint);
                let nook = members
                    .filter(|&node| close_by && job.allows(site.position(node)))
                    .max_by_key(worth);
                let node = nook.unwrap_or(viewpoints.nodes[viewpoint as usize]);
                self.head_for(
                    viewpoints,
                    job,
                    Goal {
                        node,
                        position: site.position(node),
                        viewpoint: Some(viewpoint),
                    },
                )
            }
        }
    }

    fn head_for(&mut self, viewpoints: &Viewpoints, job: &Job, goal: Goal) -> Stage {
        self.goal = Some(goal);
        self.way.clear();
        self.way
            .extend(self.survey.trail(viewpoints.sector(goal.node)));
        if job.on_course_for == Some(goal.node) {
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
        site: &Site,
        viewpoints: &Viewpoints,
        job: &Job,
        strict: bool,
        effort: &mut i32,
    ) -> Stage {
        let allowed = |node| {
            (!strict || self.corridor.contains(viewpoints.sector(node)))
                && job.may_pass(site.position(node))
        };
        match (
            self.pathfinder.advance(site, site.edges(), effort, allowed),
            self.goal,
        ) {
            (Poll::Pending, _) => Stage::Trace { strict },
            (Poll::Ready(true), _) => {
                self.path.clear();
                self.path.extend(self.pathfinder.trail());
                self.route.restart(job.body.position);
                Stage::Straighten {
                    index: self.path.len() - 1,
                    stride: self.path.len(),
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

    /// Pulls the path taut. `path[index]` can be walked to from the last corner, and is a corner
    /// unless a later node can too. It tries `stride` nodes on, and gallops while that works.
    fn straighten(
        &mut self,
        site: &Site,
        job: &Job,
        (index, stride): (usize, usize),
        effort: &mut i32,
    ) -> Stage {
        *effort -= 1;
        let (from, from_node) = self
            .route
            .last()
            .unwrap_or((job.body.position, job.body.node));
        if index == 0 {
            self.route
                .push(self.goal.map_or(from, |goal| goal.position), self.path[0]);
            return Stage::Done { rerouted: true };
        }
        let next = index.saturating_sub(stride);
        let (index, stride) =
            if site.clear_walk(from, from_node, self.path[next], job.body.def.radius) {
                (next, (2 * stride).min(MAX_STRIDE))
            } else if stride > 1 {
                (index, (stride / 4).clamp(1, MAX_STRIDE))
            } else if self
                .route
                .push(site.position(self.path[index]), self.path[index])
            {
                (next, 2)
            } else {
                return Stage::Done { rerouted: true };
            };
        Stage::Straighten { index, stride }
    }

    /// Hands the finished plan to its guard.
    pub fn deliver(
        &mut self,
        spacing: f32,
        viewpoints: &Viewpoints,
        searcher: &mut Searcher,
        effort: &mut i32,
    ) {
        let (Some(job), Stage::Done { rerouted }) = (self.job.take(), self.stage) else {
            return;
        };
        searcher.adopt(self.goal, rerouted.then_some(&mut self.route), &job);
        *effort -= 8 + 2 * self.way.len() as i32 * i32::from(self.goal.is_some());
        let Some(Goal {
            viewpoint: Some(viewpoint),
            ..
        }) = self.goal.filter(|_| !job.aim.direct)
        else {
            return;
        };
        let strength = (1.0 - CLAIMED) * (3.0 * job.aim.skill).min(1.0);
        let members = viewpoints.nodes_of(viewpoint);
        let visited = members.filter(|&node| self.worth.close_by(node) > 0.0);
        visited.for_each(|node| {
            searcher.claim(Claim {
                nodes: Octet::of(node),
                strength,
                close_by: true,
            })
        });
        self.survey.sweep(
            viewpoints,
            self.way.iter().rev().copied(),
            |nodes, metres| {
                let seconds = (metres - spacing).max(0.0) / job.body.def.run_speed;
                let strength = match self.way.len() {
                    1 => strength,
                    _ => strength * job.aim.lasting(metres, spacing),
                };
                searcher.claim(Claim {
                    nodes,
                    strength: strength / (1.0 + seconds / (CLAIM_HALF_LIFE * job.aim.horizon)),
                    close_by: false,
                });
            },
        );
    }
}
