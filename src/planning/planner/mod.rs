//! Makes one guard's plan at a time: a goal, a route to it, and claims on what the route will show.
//!
//! A plan goes through some of the phases of `PlanPhase`. It can pause whenever the tick's effort
//! runs out, and resume in a later tick.

mod blocker_route;
mod routing;

use glam::Vec3;

use super::navigator::{Claim, Goal, Navigator};
use super::regions::Regions;
use super::route::Route;
use super::sights::Sights;
use super::survey::Survey;
use super::{Objective, PlanRequest, Worth};
use crate::base::node_set::{NodeMask, NodeSet};
use crate::environment::Environment;
use crate::graph::NO_NODE;
use crate::level::{CROUCH_HEIGHT, Pathfinder, SECTOR_RADIUS};
use blocker_route::BlockerRoute;

/// The share of a node's worth that is left once a mate is about to see it.
const LEFT_AFTER_CLAIM: f32 = 0.03;

/// A claim is half as strong if the guard needs this many times `Aim::horizon` to get there,
/// because belief moves meanwhile.
const CLAIM_HALF_LIFE: f32 = 8.0;

/// A viewpoint from which a guard can walk to its aim is worth this many times one with only a view.
const WAY_THERE: f32 = 1000.0;

#[derive(Clone, Copy, Debug)]
enum PlanPhase {
    /// Growing the survey's tree of ways.
    Explore,
    /// Choosing the best way.
    Score,
    /// Finding a route among blockers, where the nodes show none.
    RoundBlockers(Goal),
    /// Finding a path of nodes to the goal. If `strict`, it keeps to the chosen way's sectors.
    Trace { strict: bool },
    /// Reducing that path to corners.
    Straighten { index: usize, stride: usize },
    /// Unless `rerouted`, the guard keeps the route that it has.
    Done { rerouted: bool },
    /// No route leads to the goal, although a way through the viewpoints does.
    Failed,
}

/// What a plan needs to know about the viewpoints, beyond what the environment holds.
pub(super) struct Outlook<'a> {
    pub sights: &'a mut Sights,
    pub regions: &'a Regions,
}

pub(crate) struct Planner {
    /// For a search, call `Worth::appraise` on this before `begin`.
    pub worth: Worth,
    survey: Survey,
    pathfinder: Pathfinder,
    blocker_route: BlockerRoute,
    request: Option<PlanRequest>,
    phase: PlanPhase,
    /// The best way so far: its score, its last viewpoint and its `Way::close_by`.
    best: Option<(f32, u32, bool)>,
    goal: Option<Goal>,
    /// The chosen way's viewpoints, and the nodes of its path, each from the goal backwards.
    way: Vec<u32>,
    path: Vec<u32>,
    corridor: NodeSet,
    route: Route,
}

impl Planner {
    pub fn new(environment: &Environment) -> Self {
        let count = environment.level.node_count();
        Self {
            worth: Worth::new(count),
            survey: Survey::new(environment),
            pathfinder: Pathfinder::new(&environment.level),
            blocker_route: BlockerRoute::new(environment),
            request: None,
            phase: PlanPhase::Explore,
            best: None,
            goal: None,
            way: Vec::with_capacity(count),
            path: Vec::with_capacity(count),
            corridor: NodeSet::new(count),
            route: Route::new(),
        }
    }

    pub fn request(&self) -> Option<PlanRequest> {
        self.request
    }

    pub fn begin(&mut self, environment: &Environment, request: PlanRequest) {
        self.survey.begin(environment, &request);
        self.request = Some(PlanRequest {
            effort_spent: 0,
            ..request
        });
        (self.phase, self.best, self.goal) = (PlanPhase::Explore, None, None);
        self.way.clear();
    }

    /// Spends `effort` on the current plan. Returns true once the plan is ready for `deliver`.
    pub(super) fn advance(
        &mut self,
        environment: &Environment,
        outlook: &mut Outlook,
        effort: &mut i32,
    ) -> bool {
        let Some(mut request) = self.request else {
            return false;
        };
        request.effort_spent += *effort;
        while *effort > 0 {
            self.phase = match self.phase {
                PlanPhase::Explore => self.explore(environment, outlook, &request, effort),
                PlanPhase::Score => self.score(environment, outlook, &request, effort),
                PlanPhase::RoundBlockers(goal) => {
                    self.round_blockers(environment, &request, goal, effort)
                }
                PlanPhase::Trace { strict } => self.trace(environment, &request, strict, effort),
                PlanPhase::Straighten { index, stride } => {
                    self.straighten(environment, &request, (index, stride), effort)
                }
                PlanPhase::Done { .. } | PlanPhase::Failed => break,
            };
        }
        request.effort_spent -= *effort;
        self.request = Some(request);
        matches!(self.phase, PlanPhase::Done { .. } | PlanPhase::Failed)
    }

    fn explore(
        &mut self,
        environment: &Environment,
        outlook: &mut Outlook,
        request: &PlanRequest,
        effort: &mut i32,
    ) -> PlanPhase {
        if let Some(place) = request.blind_spot {
            return self.head_for_blind_spot(environment, request, place, effort);
        }
        let aim = request.aim;
        let sector = environment.viewpoints().sector(aim.node);
        // A guard who may not go to its aim's place compares every view of it. Stopping at the place
        // would make the choice depend on where the guard stands.
        let may_go = !request.is_search()
            && request.allows(environment, outlook.regions, aim.node, aim.place);
        // A route that is still good shows that there is a way, unless bounds or an obstacle rule it out.
        let has_route =
            may_go && request.is_unconfined() && request.on_course_for == Some(aim.node);
        let wanted = (!request.is_search()).then_some(if may_go { sector } else { NO_NODE });
        if !has_route
            && !self.survey.explore(
                environment,
                outlook.sights,
                &self.worth,
                request,
                wanted,
                effort,
            )
        {
            return PlanPhase::Explore;
        }
        let is_fenced_off =
            || environment.is_fenced_off(aim.place, aim.node, request.body.def.keys);
        if has_route || may_go && self.survey.reaches(sector) && !is_fenced_off() {
            return self.head_for(environment, request, Goal::at(&aim), effort);
        }
        if may_go
            && (environment.level.is_sparse(aim.node)
                || environment.level.is_sparse(request.body.node))
            && (self.blocker_route).begin(environment, request, aim.place, effort)
        {
            return PlanPhase::RoundBlockers(Goal::at(&aim));
        }
        self.survey.rank(request, effort);
        PlanPhase::Score
    }

    fn score(
        &mut self,
        environment: &Environment,
        outlook: &mut Outlook,
        request: &PlanRequest,
        effort: &mut i32,
    ) -> PlanPhase {
        let (best, regions, range) = (&mut self.best, outlook.regions, outlook.sights.range);
        let done = self.survey.score(
            environment,
            outlook.sights,
            &self.worth,
            request,
            effort,
            |mut way| {
                let node = environment.viewpoints().node(way.viewpoint);
                let place = environment.level.position(node);
                if request.aim.objective == Objective::Reach {
                    way.shown = view_of_aim(environment, (regions, range), request, node);
                    way.close_by = false;
                }
                let score = request.score(&way, place);
                if best.is_none_or(|best| score > best.0)
                    && request.allows(environment, regions, node, place)
                    && !request.is_taken(place)
                {
                    *best = Some((score, way.viewpoint, way.close_by));
                }
                best.map(|best| best.0)
            },
        );
        match self.best {
            _ if !done => PlanPhase::Score,
            None => PlanPhase::Done { rerouted: false },
            Some((_, viewpoint, _))
                if !request.is_search()
                    && leads_to_aim(
                        environment,
                        regions,
                        request,
                        environment.viewpoints().node(viewpoint),
                    ) =>
            {
                let goal = Goal {
                    node: environment.viewpoints().node(viewpoint),
                    position: request.aim.place,
                    viewpoint: None,
                };
                self.head_for(environment, request, goal, effort)
            }
            Some((_, viewpoint, close_by)) => {
                let is_short = outlook.sights.is_short(environment);
                let worth = |&node: &u32| self.worth.of_visit(node, is_short).to_bits();
                let members = environment.viewpoints().nodes_of(viewpoint);
                let close_spot = members
                    .filter(|&node| {
                        let place = environment.level.position(node);
                        close_by
                            && request.allows(environment, regions, node, place)
                            && !request.is_taken(place)
                    })
                    .max_by_key(worth);
                let node = close_spot.unwrap_or(environment.viewpoints().node(viewpoint));
                let position =
                    close_spot.and_then(|node| place_to_comb(environment, request, node));
                self.head_for(
                    environment,
                    request,
                    Goal {
                        node,
                        position: position.unwrap_or(environment.level.position(node)),
                        viewpoint: Some(viewpoint),
                    },
                    effort,
                )
            }
        }
    }

    /// Hands the finished plan to its guard.
    pub(super) fn deliver(
        &mut self,
        environment: &Environment,
        sights: &mut Sights,
        navigator: &mut Navigator,
        effort: &mut i32,
    ) {
        let (request, rerouted) = match (self.request.take(), self.phase, self.goal) {
            (Some(request), PlanPhase::Done { rerouted }, _) => (request, rerouted),
            (Some(request), PlanPhase::Failed, Some(goal)) => {
                return navigator.refuse(goal.position, request.now);
            }
            _ => return,
        };
        navigator.adopt(self.goal, rerouted.then_some(&mut self.route), &request);
        *effort -= 8 + 2 * self.way.len() as i32 * i32::from(self.goal.is_some());
        let Some(Goal {
            viewpoint: Some(viewpoint),
            ..
        }) = self
            .goal
            .filter(|_| request.aim.objective == Objective::Search)
        else {
            return;
        };
        let strength = (1.0 - LEFT_AFTER_CLAIM) * (3.0 * request.aim.skill).min(1.0);
        let members = environment.viewpoints().nodes_of(viewpoint);
        let visited = members.filter(|&node| self.worth.of_visit(node, false) > 0.0);
        visited.for_each(|node| {
            navigator.claim(Claim {
                nodes: NodeMask::of(node),
                strength,
                close_by: true,
            })
        });
        let spacing = environment.level.spacing();
        self.survey.sweep(
            environment,
            sights,
            self.way.iter().rev().copied(),
            |nodes, metres| {
                let seconds = (metres - spacing).max(0.0) / request.body.def.run_speed;
                let strength = match self.way.len() {
                    1 => strength,
                    _ => strength * request.aim.retained_share(metres, spacing),
                };
                navigator.claim(Claim {
                    nodes,
                    strength: strength / (1.0 + seconds / (CLAIM_HALF_LIFE * request.aim.horizon)),
                    close_by: false,
                });
            },
        );
    }
}

/// Where to visit a dark node on open ground. The node stands for more floor than a guard can search
/// from one place, so each visit goes to another part of it.
fn place_to_comb(environment: &Environment, request: &PlanRequest, node: u32) -> Option<Vec3> {
    let level = &environment.level;
    let place = level.place_around(node, request.body.def.radius, request.seed)?;
    let is_free = !environment.hiding_spots().contains(node)
        && request.may_pass(place, 0.0)
        && !request.is_taken(place)
        && !environment.blocks_walk(environment.stand(node), place);
    is_free.then_some(place)
}

/// Whether the guard could walk straight from a viewpoint's `node` to its aim's place. Doors and
/// blockers can cut the place's own node off from the rest, although there is open floor up to it.
fn leads_to_aim(
    environment: &Environment,
    regions: &Regions,
    request: &PlanRequest,
    node: u32,
) -> bool {
    let (aim, place) = (request.aim.place, environment.level.position(node));
    place.distance(aim) <= 2.0 * SECTOR_RADIUS
        && request.allows(environment, regions, node, aim)
        && request.may_take(place, aim)
        && environment.can_cross(place, aim, request.body.def.radius)
}

/// What a viewpoint's `node` is worth to a guard who has no way to its aim's place, and settles for a
/// view of it within `range`.
fn view_of_aim(
    environment: &Environment,
    (regions, range): (&Regions, f32),
    request: &PlanRequest,
    node: u32,
) -> f32 {
    let (aim, place) = (request.aim, environment.level.position(node));
    let (distance, eye) = (
        place.distance(aim.place),
        Vec3::Y * request.body.def.eye_height,
    );
    if leads_to_aim(environment, regions, request, node) {
        return WAY_THERE / (1.0 + distance);
    }
    let is_in_view = distance <= range
        && environment.level.sees(node, aim.node)
        && !environment.is_occluded(place + eye, aim.place + Vec3::Y * CROUCH_HEIGHT);
    f32::from(is_in_view) / (1.0 + distance)
}
