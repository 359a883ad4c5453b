//! Scores the way to every viewpoint near a guard by the worth that it would show.
//!
//! A Dijkstra search over the viewpoints makes a tree of ways. A walk down that tree then adds up,
//! for each way, the worth of the nodes that it is the first to bring into view. Both can stop
//! after any viewpoint.

use glam::Vec3;

use super::{Job, Viewpoints, Worth};
use crate::frontier::{Frontier, NO_NODE};
use crate::math;
use crate::octet::{self, LANES, Lanes, Octet};
use crate::site::Site;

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
    /// The worth that only a stop here would show.
    close_by: f32,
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
    /// Whether something at its end that needs a close look is a fair part of that.
    pub close_by: bool,
    pub loyal: bool,
}

/// How far an exploration has got.
#[derive(Clone, Copy, Debug, Default)]
struct Progress {
    first_root: Option<u32>,
    /// The viewpoint that the walk down the tree comes to next.
    cursor: Option<u32>,
    explored: u32,
    explored_worth: f32,
    total_worth: f32,
}

pub(super) struct Survey {
    frontier: Frontier,
    branches: Vec<Branch>,
    progress: Progress,
    /// For each slice, the nodes that the way so far has not shown.
    unseen: Vec<u8>,
    /// What the way so far has shown, in order: the first `undo_len` entries.
    undo: Vec<Octet>,
    undo_len: usize,
}

/// Whether a guard may take a leg. It may not go past the place where it last got stuck.
fn may_take(job: &Job, from: Vec3, to: Vec3) -> bool {
    job.obstacle.is_none_or(|obstacle| {
        let nearest = math::nearest_on_segment(obstacle, from, to);
        nearest == from || nearest.distance(obstacle) >= 2.0
    })
}

impl Survey {
    pub fn new(node_count: usize) -> Self {
        Self {
            frontier: Frontier::with_links_of(4.0, node_count),
            branches: vec![Branch::default(); node_count],
            progress: Progress::default(),
            unseen: vec![u8::MAX; node_count.div_ceil(LANES)],
            undo: vec![Octet::new(0, 0); node_count + 1],
            undo_len: 0,
        }
    }

    pub fn begin(&mut self, site: &Site, viewpoints: &Viewpoints, worth: &Worth, job: &Job) {
        let total =
            |part: &[Lanes]| octet::sum(part.iter().copied().fold([0.0; LANES], octet::add));
        let total_worth = if job.aim.direct {
            0.0
        } else {
            total(&worth.afar) + total(&worth.close_by)
        };
        self.progress = Progress {
            total_worth,
            ..Progress::default()
        };
        self.forget(0);
        self.frontier.clear();

        let (body, heading) = (&job.body, job.heading);
        let own = viewpoints.sector(body.node);
        let in_reach = |&viewpoint: &u32| {
            let node = viewpoints.nodes[viewpoint as usize];
            site.sees(body.node, node) && may_take(job, body.position, site.position(node))
        };
        let neighbours = viewpoints.links[own]
            .iter()
            .filter(|link| link.is_open(site))
            .map(|link| link.to);
        for viewpoint in neighbours.filter(in_reach).chain([own]) {
            let position = site.position(viewpoints.nodes[viewpoint as usize]);
            let against =
                heading.length_squared() - heading.dot(math::towards(body.position, position));
            let metres = body.position.distance(position) + 0.5 * ABOUT_TURN * against.max(0.0);
            self.frontier.offer(viewpoint, NO_NODE, f64::from(metres));
        }
    }

    /// Grows the tree. True once it reaches `wanted`, or with none wanted, once it holds a fair
    /// share of the worth.
    pub fn explore(
        &mut self,
        site: &Site,
        viewpoints: &Viewpoints,
        worth: &Worth,
        job: &Job,
        wanted: Option<u32>,
        effort: &mut i32,
    ) -> bool {
        let place = |viewpoint: u32| site.position(viewpoints.nodes[viewpoint as usize]);
        let is_free = job.obstacle.is_none() && job.aim.bounds.is_none();
        let progress = &mut self.progress;
        while *effort > 0 {
            *effort -= 2;
            let Some((viewpoint, metres)) = self.frontier.settle() else {
                return true;
            };
            // A sector whose viewpoint is out of bounds may be partly within them, so it can be
            // entered but not left.
            let parent = self.frontier.parent(viewpoint);
            let may_leave = is_free || parent.is_none() || job.may_pass(place(viewpoint));
            for link in viewpoints.links[viewpoint]
                .iter()
                .filter(|link| may_leave && link.is_open(site))
            {
                if is_free || may_take(job, place(viewpoint), place(link.to)) {
                    self.frontier
                        .offer(link.to, viewpoint, metres + f64::from(link.length));
                }
            }

            let (mut afar, mut close_by) = (0.0, 0.0);
            for &node in viewpoints.members[viewpoint]
                .iter()
                .filter(|_| wanted.is_none())
            {
                afar += worth.afar.as_flattened()[node as usize];
                close_by += worth.close_by.as_flattened()[node as usize];
            }
            let first = parent.map_or(&mut progress.first_root, |parent| {
                &mut self.branches[parent as usize].first_child
            });
            let next_sibling = first.replace(viewpoint);
            self.branches[viewpoint as usize] = Branch {
                next_sibling,
                close_by,
                ..Branch::default()
            };
            progress.cursor = progress.first_root;
            progress.explored += 1;
            progress.explored_worth += afar + close_by;

            let even_share = progress.explored as f32 / viewpoints.nodes.len() as f32;
            let enough = progress.explored >= NEIGHBOURHOOD
                && progress.explored_worth >= 0.7 * even_share * progress.total_worth;
            if wanted.map_or(enough, |wanted| wanted == viewpoint) {
                return true;
            }
        }
        false
    }

    /// Whether the finished exploration has a way to `viewpoint`.
    pub fn reaches(&self, viewpoint: u32) -> bool {
        self.frontier.cost(viewpoint).is_finite()
    }

    /// Hands each way in the tree to `judge`. True once it has had them all.
    pub fn score(
        &mut self,
        viewpoints: &Viewpoints,
        worth: &Worth,
        job: &Job,
        effort: &mut i32,
        mut judge: impl FnMut(Way),
    ) -> bool {
        while let Some(viewpoint) = self.progress.cursor.filter(|_| *effort > 0) {
            *effort -= 1 + viewpoints.sight[viewpoint].len() as i32 / 32;
            let before = self
                .frontier
                .parent(viewpoint)
                .map_or(Branch::default(), |parent| self.branches[parent as usize]);
            let undo_len = self.undo_len as u32;
            let metres = self.frontier.cost(viewpoint) as f32;
            let discount = 1.0 + metres / job.body.def.run_speed / HALF_TIME;
            let add = |sum, new: &Octet| {
                octet::add(sum, octet::multiply(worth.afar[new.slice()], new.ones()))
            };
            let new = octet::sum(
                self.reveal(&viewpoints.sight[viewpoint])
                    .iter()
                    .fold([0.0; LANES], add),
            );

            let branch = &mut self.branches[viewpoint as usize];
            let (shown, close_by) = (before.shown + new / discount, branch.close_by / discount);
            let loyal = before.loyal || job.present == Some(viewpoint);
            (branch.shown, branch.loyal, branch.undo_len) = (shown, loyal, undo_len);
            judge(Way {
                viewpoint,
                metres,
                shown: shown + close_by,
                close_by: close_by > 0.2 * shown,
                loyal,
            });

            self.progress.cursor = branch.first_child;
            let mut leaving = Some(viewpoint);
            while let Some(left) = leaving.filter(|_| self.progress.cursor.is_none()) {
                let branch = self.branches[left as usize];
                self.forget(branch.undo_len as usize);
                (self.progress.cursor, leaving) = (branch.next_sibling, self.frontier.parent(left));
            }
        }
        self.progress.cursor.is_none()
    }

    /// Marks `sight` as shown, and gives what was not already.
    fn reveal(&mut self, sight: &[Octet]) -> &[Octet] {
        // Whether an octet is new is a coin toss, so this does not branch on it.
        let (unseen, undo, mut end) = (&mut self.unseen[..], &mut self.undo[..], self.undo_len);
        for octet in sight {
            let unseen = &mut unseen[octet.slice()];
            let new = octet.and(*unseen);
            *unseen ^= new.mask();
            undo[end] = new;
            end += usize::from(new.mask() != 0);
        }
        &undo[std::mem::replace(&mut self.undo_len, end)..end]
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
            let metres = self.frontier.cost(viewpoint) as f32;
            self.reveal(&viewpoints.sight[viewpoint])
                .iter()
                .for_each(|&octet| visit(octet, metres));
        }
    }
}
