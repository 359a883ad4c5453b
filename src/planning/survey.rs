//! Scores the way to every viewpoint near a guard by the worth that it would show.
//!
//! `explore` runs a Dijkstra search over the viewpoints, which makes a tree of ways. `score` then
//! walks that tree depth first, and adds up the worth of the nodes that each way brings into view,
//! counting each node once. It prunes branches whose sectors hold too little worth to beat the best
//! way so far. Both can pause after any viewpoint.

use super::sights::Sights;
use super::{Objective, PlanRequest, Worth};
use crate::base::lanes::{self, LANES};
use crate::base::math;
use crate::base::node_set::NodeMask;
use crate::environment::Environment;
use crate::graph::Flood;
use crate::graph::NO_NODE;
use crate::level::{Passage, SECTOR_RADIUS};

/// A search explores at least this many viewpoints, so that it has enough to choose from.
const NEIGHBOURHOOD: usize = 44;

/// Worth that is seen this many seconds from now counts half, because belief moves and plans
/// change.
const HALF_TIME: f32 = 2.2;

/// Turning right round counts as this many extra metres, which keeps guards from pacing to and fro.
const ABOUT_TURN: f32 = 1.5;

/// A way seldom shows more than this many times the worth of the sectors that it crosses. Pruning
/// relies on this estimate.
const SIGHT_OVER_SECTORS: f32 = 3.6;

/// A search keeps exploring until its sectors hold, on average, this share of the level's mean
/// worth per sector. So a guard in an empty region looks farther afield.
const FAIR_SHARE: f32 = 0.7;

/// One viewpoint in the tree of ways.
#[derive(Clone, Copy, Debug, Default)]
struct Branch {
    first_child: Option<u32>,
    next_sibling: Option<u32>,
    /// The worth that the way to here shows, discounted for how long that takes.
    shown: f32,
    /// The worth in this sector that a guard finds only by walking up to it. For a guard who sees
    /// less than a sector, that is all of it.
    close_by: f32,
    /// `own` is the worth of this sector. `beyond` is the most that the sectors of any one way
    /// onwards add to that. Both are discounted for distance.
    own: f32,
    beyond: f32,
    /// Whether the guard's current goal is on the way to here (`passes_goal`), and whether it is
    /// here or further down the tree (`leads_to_goal`).
    passes_goal: bool,
    leads_to_goal: bool,
    /// `Survey::undo_len` before this viewpoint's view was revealed.
    undo_len: u32,
}

/// One way that a guard could take.
pub(super) struct Way {
    pub viewpoint: u32,
    pub metres: f32,
    pub shown: f32,
    /// Whether hiding spots or dark corners in the last sector are a large part of `shown`. If so,
    /// the guard walks to the best of them instead of the viewpoint.
    pub close_by: bool,
    /// The worth of the way's last sector.
    pub end_worth: f32,
    /// Whether the way passes the guard's current goal.
    pub passes_goal: bool,
}

/// How far an exploration has got.
#[derive(Clone, Copy, Debug, Default)]
struct Progress {
    /// The next viewpoint to score.
    cursor: Option<u32>,
    explored_worth: f32,
    /// The worth in sectors that the guard cannot reach but might see from any way, such as a ledge
    /// or a room behind bars.
    out_of_reach: f32,
    /// The score of the best way so far.
    best: Option<f32>,
}

pub(super) struct Survey {
    flood: Flood,
    branches: Vec<Branch>,
    /// The viewpoints in the tree, nearest first.
    explored: Vec<u32>,
    progress: Progress,
    /// For each slice, the nodes that the way so far has not shown.
    unseen: Vec<u8>,
    /// The first `undo_len` entries are the nodes that the way so far has shown, in order. They are
    /// put back into `unseen` when the walk backs up the tree.
    undo: Vec<NodeMask>,
    undo_len: usize,
}

/// The factor for worth that is seen `metres` along a way.
#[inline]
fn discount(request: &PlanRequest, metres: f32) -> f32 {
    let half_way = request.body.def.run_speed * HALF_TIME;
    half_way / (half_way + metres)
}

impl Survey {
    pub fn new(environment: &Environment) -> Self {
        let node_count = environment.level.node_count();
        Self {
            flood: environment
                .level
                .flood(environment.level.spacing().max(SECTOR_RADIUS)),
            branches: vec![Branch::default(); node_count],
            explored: Vec::with_capacity(node_count),
            progress: Progress::default(),
            unseen: vec![u8::MAX; node_count.div_ceil(LANES)],
            undo: vec![NodeMask::new(0, 0); node_count + 1],
            undo_len: 0,
        }
    }

    pub fn begin(&mut self, environment: &Environment, request: &PlanRequest) {
        self.progress = Progress::default();
        self.explored.clear();
        self.undo_to(0);
        self.flood.clear();

        let (body, heading) = (&request.body, request.heading);
        let own = environment.viewpoints().sector(body.node);
        let in_reach = |&viewpoint: &u32| {
            let node = environment.viewpoints().node(viewpoint);
            environment.level.sees(body.node, node)
                && request.may_take(body.position, environment.level.position(node))
        };
        let neighbours = environment.open_passages(own, 0).map(|link| link.to);
        for viewpoint in neighbours.filter(in_reach).chain([own]) {
            let position = environment.viewpoint_position(viewpoint);
            let against =
                heading.length_squared() - heading.dot(math::towards(body.position, position));
            let turning = 0.5 * ABOUT_TURN * against.max(0.0) * request.aim.horizon_share();
            let metres = body.position.distance(position) + turning;
            self.flood.offer(NO_NODE, [(viewpoint, metres)].into_iter());
        }
    }

    /// Grows the tree, and returns true when it is large enough or cannot grow. With a `wanted`
    /// viewpoint, that is when the tree reaches it. Otherwise the tree must satisfy `NEIGHBOURHOOD`
    /// and `FAIR_SHARE`, and must include the current goal, because a goal that dropped in and out
    /// of successive plans would make the guard pace to and fro.
    pub fn explore(
        &mut self,
        environment: &Environment,
        sights: &Sights,
        worth: &Worth,
        request: &PlanRequest,
        wanted: Option<u32>,
        effort: &mut i32,
    ) -> bool {
        let place = |viewpoint: u32| environment.viewpoint_position(viewpoint);
        let is_unconfined = request.is_unconfined();
        let (viewpoints, is_short) = (environment.viewpoints(), sights.is_short(environment));
        let progress = &mut self.progress;
        while *effort > 0 {
            *effort -= 2;
            let Some((viewpoint, metres)) = self.flood.settle() else {
                progress.out_of_reach = (worth.total - progress.explored_worth).max(0.0);
                return true;
            };
            let links = environment.open_passages(viewpoint, request.body.def.keys);
            let way = |link: &Passage| (link.to, metres + link.length);
            // A sector whose viewpoint is out of bounds may lie partly within them.
            if is_unconfined {
                self.flood.offer(viewpoint, links.map(way));
            } else if self.flood.parent(viewpoint).is_none()
                || request.may_pass(place(viewpoint), SECTOR_RADIUS)
            {
                let links = links.filter(|link| request.may_take(place(viewpoint), place(link.to)));
                self.flood.offer(viewpoint, links.map(way));
            }

            if wanted == Some(viewpoint) {
                return true;
            }
            let [afar, close_by] = match wanted {
                None => worth.of(viewpoints.members(viewpoint)),
                Some(_) => [0.0; 2],
            };
            let discount = discount(request, metres);
            self.branches[viewpoint as usize] = Branch {
                close_by: if is_short { afar + close_by } else { close_by } * discount,
                own: (afar + close_by) * discount,
                ..Branch::default()
            };
            self.explored.push(viewpoint);
            progress.explored_worth += afar + close_by;

            let even_share = self.explored.len() as f32 / viewpoints.bare_count() as f32;
            if wanted.is_none()
                && self.explored.len() >= NEIGHBOURHOOD
                && progress.explored_worth >= FAIR_SHARE * even_share * worth.total
                && request
                    .current_goal
                    .is_none_or(|goal| self.flood.distance(goal).is_finite())
            {
                return true;
            }
        }
        false
    }

    /// Links the explored viewpoints into a tree for `score`. Each viewpoint's most promising child
    /// comes first, so that a good score is found early and prunes more.
    pub fn rank(&mut self, request: &PlanRequest, effort: &mut i32) {
        *effort -= self.explored.len() as i32 / 8;
        let mut root = Branch::default();
        for &viewpoint in self.explored.iter().rev() {
            let branch = self.branches[viewpoint as usize];
            let parent = (self.flood.parent(viewpoint))
                .map_or(&mut root, |parent| &mut self.branches[parent as usize]);
            let promise = branch.own + branch.beyond;
            let leads_to_goal = branch.leads_to_goal || request.current_goal == Some(viewpoint);
            parent.leads_to_goal |= leads_to_goal;
            let next_sibling = match parent.first_child.filter(|_| promise < parent.beyond) {
                Some(best) => (self.branches[best as usize].next_sibling).replace(viewpoint),
                None => {
                    parent.beyond = promise;
                    parent.first_child.replace(viewpoint)
                }
            };
            self.branches[viewpoint as usize] = Branch {
                next_sibling,
                leads_to_goal,
                ..branch
            };
        }
        self.progress.cursor = root.first_child;
    }

    /// Whether the finished exploration has a way to `viewpoint`.
    pub fn reaches(&self, viewpoint: u32) -> bool {
        self.flood.distance(viewpoint).is_finite()
    }

    /// Passes each way that is not pruned to `score_way`, which returns the best score so far.
    /// Returns true when the whole tree is done.
    pub fn score(
        &mut self,
        environment: &Environment,
        sights: &mut Sights,
        worth: &Worth,
        request: &PlanRequest,
        effort: &mut i32,
        mut score_way: impl FnMut(Way) -> Option<f32>,
    ) -> bool {
        while let Some(viewpoint) = self.progress.cursor.filter(|_| *effort > 0) {
            let parent = self.flood.parent(viewpoint);
            let before = parent.map_or(Branch::default(), |parent| self.branches[parent as usize]);
            let (undo_len, metres) = (self.undo_len as u32, self.flood.distance(viewpoint));
            let mut branch = self.branches[viewpoint as usize];
            branch.passes_goal = before.passes_goal || request.current_goal == Some(viewpoint);
            let most = before.shown
                + SIGHT_OVER_SECTORS * (branch.own + branch.beyond)
                + self.progress.out_of_reach;
            let cannot_win = |best| {
                request.score_bound(most, metres, branch.passes_goal) < best
                    && !branch.leads_to_goal
            };
            self.progress.cursor = None;
            if request.aim.objective == Objective::Reach
                || parent.is_none()
                || !self.progress.best.is_some_and(cannot_win)
            {
                let sight = sights.of(environment, viewpoint);
                *effort -= 1 + sight.len() as i32 / 32;
                let (place, spacing) = (
                    environment.viewpoint_position(viewpoint),
                    environment.level.spacing(),
                );
                let new =
                    lanes::sum_over(&worth.afar, self.reveal(sight)) * request.own_share(place);
                // Staying put means waiting for belief to arrive, which takes about as long as
                // walking one link. So no way counts as shorter than that.
                let (retained_share, metres) = (
                    request.aim.retained_share(metres, spacing),
                    metres.max(spacing),
                );
                let shown = before.shown + new * discount(request, metres);
                branch.shown = shown * retained_share;
                self.progress.best = score_way(Way {
                    viewpoint,
                    metres,
                    shown: shown + branch.close_by,
                    end_worth: branch.own,
                    close_by: branch.close_by > 0.2 * shown,
                    passes_goal: branch.passes_goal,
                });
                self.progress.cursor = branch.first_child;
            }
            self.branches[viewpoint as usize] = Branch { undo_len, ..branch };

            let mut leaving = Some(viewpoint);
            while let Some(left) = leaving.filter(|_| self.progress.cursor.is_none()) {
                let branch = self.branches[left as usize];
                self.undo_to(branch.undo_len as usize);
                (self.progress.cursor, leaving) = (branch.next_sibling, self.flood.parent(left));
            }
        }
        self.progress.cursor.is_none()
    }

    /// Marks the nodes of `sight` as shown, and returns those that were not shown already.
    fn reveal(&mut self, sight: &[NodeMask]) -> &[NodeMask] {
        // The CPU cannot predict whether a mask has new nodes, so this loop always writes the entry
        // and advances `end` without a branch.
        let (unseen, undo, mut end) = (&mut self.unseen[..], &mut self.undo[..], self.undo_len);
        for node_mask in sight {
            let unseen = &mut unseen[node_mask.slice()];
            let new = node_mask.and(*unseen);
            *unseen ^= new.mask();
            undo[end] = new;
            end += usize::from(new.mask() != 0);
        }
        &undo[std::mem::replace(&mut self.undo_len, end)..end]
    }

    /// Marks as unseen again all but the first `length` entries of `undo`.
    fn undo_to(&mut self, length: usize) {
        for node_mask in &self.undo[length..std::mem::replace(&mut self.undo_len, length)] {
            self.unseen[node_mask.slice()] |= node_mask.mask();
        }
    }

    /// The viewpoints from `end` back to the guard.
    pub fn trail(&self, end: u32) -> impl Iterator<Item = u32> {
        self.flood.trail(end)
    }

    /// Goes along `way`, and calls `visit` with the nodes that each viewpoint newly brings into
    /// view and the distance to that viewpoint.
    pub fn sweep(
        &mut self,
        environment: &Environment,
        sights: &mut Sights,
        way: impl Iterator<Item = u32>,
        mut visit: impl FnMut(NodeMask, f32),
    ) {
        self.undo_to(0);
        for viewpoint in way {
            let metres = self.flood.distance(viewpoint);
            self.reveal(sights.of(environment, viewpoint))
                .iter()
                .for_each(|&node_mask| visit(node_mask, metres));
        }
    }
}
