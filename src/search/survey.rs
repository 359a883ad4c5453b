//! Scores the way to every viewpoint near a guard by the belief that it would show.
//!
//! A Dijkstra search over the viewpoints makes a tree of ways. A walk down that tree then adds up,
//! for each way, the worth of the nodes that it is the first to bring into view. Both can stop
//! after any viewpoint.

use glam::{Vec2, Vec3};

use super::{Body, Viewpoints};
use crate::frontier::{Frontier, NO_NODE};
use crate::level::Level;
use crate::math;
use crate::octet::{self, LANES, Lanes, Octet};

/// How many viewpoints make a neighbourhood worth choosing from.
const NEIGHBOURHOOD: u32 = 192;

/// What is shown this many seconds from now counts half, since belief moves and plans change.
const HALF_TIME: f32 = 2.5;

/// What turning right round counts for, in metres. It keeps guards from pacing to and fro.
const ABOUT_TURN: f32 = 2.0;

#[derive(Clone, Copy, Debug, Default)]
struct Branch {
    first_child: Option<u32>,
    next_sibling: Option<u32>,
    /// The worth that the way to here shows, discounted for how long that takes.
    shown: f32,
    /// Whether the way to here passes the guard's present goal.
    loyal: bool,
    /// How much of `Survey::undo` was there before this viewpoint.
    undo_len: u32,
}

/// One way that a guard could take.
pub(super) struct Way {
    pub viewpoint: u32,
    pub metres: f32,
    pub shown: f32,
    pub loyal: bool,
}

pub(super) struct Survey {
    /// What it is worth to the guard to see each node.
    pub worth: Vec<Lanes>,
    frontier: Frontier,
    branches: Vec<Branch>,
    first_root: Option<u32>,
    /// The viewpoint that the walk down the tree comes to next.
    cursor: Option<u32>,
    explored: u32,
    explored_worth: f32,
    total_worth: f32,
    /// For each slice, the nodes that the way so far has not shown.
    unseen: Vec<u8>,
    /// What the way so far has shown, in order: the first `undo_len` entries.
    undo: Vec<Octet>,
    undo_len: usize,
    obstacle: Option<Vec3>,
}

impl Survey {
    pub fn new(node_count: usize) -> Self {
        Self {
            worth: octet::zeros(node_count),
            frontier: Frontier::new(node_count),
            branches: vec![Branch::default(); node_count],
            first_root: None,
            cursor: None,
            explored: 0,
            explored_worth: 0.0,
            total_worth: 0.0,
            unseen: vec![u8::MAX; node_count.div_ceil(LANES)],
            undo: vec![Octet::new(0, 0); node_count + 1],
            undo_len: 0,
            obstacle: None,
        }
    }

    /// `worth` must be filled in by now.
    pub fn begin(
        &mut self,
        level: &Level,
        viewpoints: &Viewpoints,
        body: &Body,
        heading: Vec2,
        obstacle: Option<Vec3>,
    ) {
        self.obstacle = obstacle;
        self.forget(0);
        self.total_worth = octet::sum(self.worth.iter().copied().fold([0.0; LANES], octet::add));
        (
            self.first_root,
            self.cursor,
            self.explored,
            self.explored_worth,
        ) = (None, None, 0, 0.0);
        self.frontier.clear();
        let own = viewpoints.sector(body.node);
        let in_view =
            |&viewpoint: &u32| level.sees(body.node, viewpoints.nodes[viewpoint as usize]);
        for viewpoint in viewpoints.links[own]
            .iter()
            .map(|link| link.0)
            .filter(in_view)
            .chain([own])
        {
            let position = level.position(viewpoints.nodes[viewpoint as usize]);
            let against =
                heading.length_squared() - heading.dot(math::towards(body.position, position));
            let metres = body.position.distance(position) + 0.5 * ABOUT_TURN * against.max(0.0);
            if viewpoint == own || !self.is_barred(body.position, position) {
                self.frontier.offer(viewpoint, NO_NODE, f64::from(metres));
            }
        }
    }

    /// Whether a leg goes past the place where the guard last got stuck.
    fn is_barred(&self, from: Vec3, to: Vec3) -> bool {
        self.obstacle.is_some_and(|obstacle| {
            let nearest = math::nearest_on_segment(obstacle, from, to);
            nearest != from && nearest.distance(obstacle) < 2.0
        })
    }

    /// Grows the tree. True once it reaches `wanted`, or with none wanted, once it holds a fair
    /// share of the worth.
    pub fn explore(
        &mut self,
        level: &Level,
        viewpoints: &Viewpoints,
        wanted: Option<u32>,
        effort: &mut i32,
    ) -> bool {
        while *effort > 0 {
            *effort -= 2;
            let Some((viewpoint, metres)) = self.frontier.settle() else {
                break;
            };
            let first = match self.frontier.parent(viewpoint) {
                Some(parent) => &mut self.branches[parent as usize].first_child,
                None => &mut self.first_root,
            };
            let next_sibling = first.replace(viewpoint);
            self.branches[viewpoint as usize] = Branch {
                next_sibling,
                ..Branch::default()
            };
            self.cursor = self.first_root;
            for &(next, length) in &viewpoints.links[viewpoint] {
                let place = |viewpoint: u32| level.position(viewpoints.nodes[viewpoint as usize]);
                if self.obstacle.is_none() || !self.is_barred(place(viewpoint), place(next)) {
                    self.frontier
                        .offer(next, viewpoint, metres + f64::from(length));
                }
            }

            let worth = self.worth.as_flattened();
            self.explored += 1;
            self.explored_worth += viewpoints.members[viewpoint]
                .iter()
                .map(|&node| worth[node as usize])
                .sum::<f32>();
            let even_share = self.explored as f32 / viewpoints.nodes.len() as f32;
            let enough = self.explored >= NEIGHBOURHOOD
                && self.explored_worth >= 0.7 * even_share * self.total_worth;
            if wanted.map_or(enough, |wanted| wanted == viewpoint) {
                return true;
            }
        }
        *effort > 0
    }

    /// Whether the finished exploration has a way to `viewpoint`.
    pub fn reaches(&self, viewpoint: u32) -> bool {
        self.frontier.cost(viewpoint).is_finite()
    }

    /// Hands each way in the tree to `judge`. True once it has had them all.
    pub fn score(
        &mut self,
        viewpoints: &Viewpoints,
        goal: Option<u32>,
        speed: f32,
        effort: &mut i32,
        mut judge: impl FnMut(Way),
    ) -> bool {
        while let Some(viewpoint) = self.cursor.filter(|_| *effort > 0) {
            *effort -= 1 + viewpoints.sight[viewpoint].len() as i32 / 32;
            let before = self
                .frontier
                .parent(viewpoint)
                .map_or(Branch::default(), |parent| self.branches[parent as usize]);
            let undo_len = self.undo_len as u32;
            let metres = self.frontier.cost(viewpoint) as f32;
            let shown = before.shown
                + self.reveal(&viewpoints.sight[viewpoint]) / (1.0 + metres / speed / HALF_TIME);
            let loyal = before.loyal || goal == Some(viewpoint);
            let branch = &mut self.branches[viewpoint as usize];
            (branch.shown, branch.loyal, branch.undo_len) = (shown, loyal, undo_len);
            judge(Way {
                viewpoint,
                metres,
                shown,
                loyal,
            });

            self.cursor = branch.first_child;
            let mut leaving = Some(viewpoint);
            while let Some(left) = leaving.filter(|_| self.cursor.is_none()) {
                let branch = self.branches[left as usize];
                self.forget(branch.undo_len as usize);
                (self.cursor, leaving) = (branch.next_sibling, self.frontier.parent(left));
            }
        }
        self.cursor.is_none()
    }

    /// Marks `sight` as shown, and gives the worth of what was not already.
    fn reveal(&mut self, sight: &[Octet]) -> f32 {
        // Whether an octet is new is a coin toss, so this does not branch on it.
        let (unseen, undo, mut end) = (&mut self.unseen[..], &mut self.undo[..], self.undo_len);
        for octet in sight {
            let unseen = &mut unseen[octet.slice()];
            let new = octet.and(*unseen);
            *unseen ^= new.mask();
            undo[end] = new;
            end += usize::from(new.mask() != 0);
        }
        let new = &undo[std::mem::replace(&mut self.undo_len, end)..end];
        octet::sum(new.iter().fold([0.0; LANES], |sum, new| {
            octet::add(sum, octet::multiply(self.worth[new.slice()], new.ones()))
        }))
    }

    fn forget(&mut self, keep: usize) {
        for octet in &self.undo[keep..std::mem::replace(&mut self.undo_len, keep)] {
            self.unseen[octet.slice()] |= octet.mask();
        }
    }

    /// The viewpoints from `end` back to the guard.
    pub fn trail(&self, end: u32) -> impl Iterator<Item = u32> {
        self.frontier.trail(end)
    }

    /// Visits what each viewpoint of `way`, in order, is the first to show, with the distance to
    /// it.
    pub fn sweep(
        &mut self,
        viewpoints: &Viewpoints,
        way: impl Iterator<Item = u32>,
        mut visit: impl FnMut(Octet, f32),
    ) {
        self.forget(0);
        for viewpoint in way {
            let before = self.undo_len;
            self.reveal(&viewpoints.sight[viewpoint]);
            self.undo[before..self.undo_len]
                .iter()
                .for_each(|&octet| visit(octet, self.frontier.cost(viewpoint) as f32));
        }
    }
}
