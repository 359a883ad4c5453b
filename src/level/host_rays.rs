//! Fills a level's table of sight from the game's own ray casts.
//!
//! Each pair of nodes gets a ray to a crouching head. If that is blocked, and the level has no walls
//! to test during play, a second ray to a standing head tells low cover from a wall.

use glam::Vec3;

use super::Level;
use super::sight::{CROUCH_HEIGHT, EYE_HEIGHT, Sight};
use super::survey::{MAX_MASKS, too_much_sight};
use crate::base::error::Result;
use crate::base::node_set::{self, NodeSet};
use crate::base::ray::{Answer, Ray};

/// About this many rays are listed at a time for the game to cast.
const RAY_WINDOW: usize = 16_384;

/// What is known of the view from one node to another.
#[derive(Clone, Copy, PartialEq)]
enum Finding {
    AskCrouching,
    AskStanding,
    Seen,
    SeenStanding,
    Hidden,
}

impl Finding {
    fn is_open(self) -> bool {
        matches!(self, Self::AskCrouching | Self::AskStanding)
    }
}

pub(super) struct HostRays {
    level: Level,
    /// The pairs of nodes for the next few rows. Each has two tickets, one for each of its rays.
    rays: Vec<(u32, u32, Finding)>,
    /// The first ticket of `rays[0]`, less 1.
    base: u32,
    /// The index of the next ray to hand out. It wraps round, so that a ray whose answer was lost
    /// is handed out again.
    cursor: usize,
    seen: NodeSet,
}

impl HostRays {
    pub fn new(level: Level) -> Self {
        let mut host_rays = Self {
            seen: NodeSet::new(level.node_count()),
            level,
            rays: Vec::new(),
            base: 0,
            cursor: 0,
        };
        host_rays.refill(0);
        host_rays
    }

    /// The level, once the sight of all its nodes is known.
    pub fn into_level(mut self) -> Level {
        self.level.sight.own.shrink_to_fit();
        self.level.sight.standing.shrink_to_fit();
        self.level
    }

    /// The share of the nodes whose sight is known.
    pub fn surveyed(&self) -> f32 {
        self.level.sight.own.len() as f32 / self.level.node_count() as f32
    }

    /// Whether any ray has yet to be listed or answered.
    pub fn is_waiting(&self) -> bool {
        let last_node = self.level.node_count() as u32 - 1;
        self.rays.iter().any(|ray| ray.2.is_open())
            || self.rays.last().is_none_or(|ray| ray.0 < last_node)
    }

    /// Adds the rows of up to `nodes` more nodes, as far as their rays have been answered.
    pub fn advance(&mut self, nodes: u32) -> Result<()> {
        let first = self.level.sight.own.len() as u32;
        for node in (first..self.level.node_count() as u32).take(nodes as usize) {
            if self.rays.last().is_none_or(|last| last.0 < node) {
                self.refill(node);
            }
            let later = &self.rays[self.rays.partition_point(|ray| ray.0 < node)..];
            let own = &later[..later.partition_point(|ray| ray.0 == node)];
            if own.iter().any(|ray| ray.2.is_open()) {
                break;
            }
            let Sight {
                own: seen,
                standing,
                ..
            } = &mut self.level.sight;
            let tables = [(Finding::Seen, seen), (Finding::SeenStanding, standing)];
            for (finding, table) in tables
                .into_iter()
                .take(1 + usize::from(self.level.lacks_walls))
            {
                self.seen.clear();
                let found = own.iter().filter(|ray| ray.2 == finding);
                found.for_each(|ray| self.seen.insert(ray.1));
                self.seen.sort();
                table.push(self.seen.node_masks());
            }
            let exposure = self.level.measure_exposure(node, self.level.sight(node));
            self.level.exposures.push(exposure);
        }
        // Only the game knows what blocks its rays, so the estimate comes from the nodes so far.
        let rows = &self.level.sight.own;
        let masks = (rows.items().len() + self.level.sight.standing.items().len()) as f64;
        let is_heading_over =
            rows.len() >= 64 && masks > 2.0 * f64::from(self.surveyed()) * MAX_MASKS;
        if masks > MAX_MASKS || is_heading_over {
            return Err(too_much_sight());
        }
        Ok(())
    }

    pub fn take(&mut self, rays: &mut [Ray]) -> usize {
        let unanswered = (self.cursor..self.rays.len())
            .chain(0..self.cursor)
            .filter(|&index| self.rays[index].2.is_open());
        let mut count = 0;
        for (ray, index) in rays.iter_mut().zip(unanswered) {
            let (node, other, finding) = self.rays[index];
            let is_standing = finding == Finding::AskStanding;
            let height = if is_standing {
                EYE_HEIGHT
            } else {
                CROUCH_HEIGHT
            };
            let from = self.level.position(node) + Vec3::Y * EYE_HEIGHT;
            let to = self.level.position(other) + Vec3::Y * height;
            let ticket = self.base + 1 + 2 * index as u32 + u32::from(is_standing);
            *ray = Ray { ticket, from, to };
            (count, self.cursor) = (count + 1, index + 1);
        }
        count
    }

    pub fn answer(&mut self, answers: &[Answer]) {
        for answer in answers {
            let number = answer.ticket.wrapping_sub(self.base + 1) as usize;
            let Some(&(node, other, finding)) = self.rays.get(number / 2) else {
                continue;
            };
            self.rays[number / 2].2 = match (finding, number % 2, answer.blocked != 0) {
                (Finding::AskCrouching, 0, false) => Finding::Seen,
                (Finding::AskCrouching, 0, true) => self.behind_cover(node, other),
                (Finding::AskStanding, 1, false) => Finding::SeenStanding,
                (Finding::AskStanding, 1, true) => Finding::Hidden,
                _ => finding,
            };
        }
    }

    /// The finding for a pair whose ray to a crouching head is blocked. The ray to a standing head
    /// is the same both ways, so it is not cast again if an earlier window has cast it.
    fn behind_cover(&self, node: u32, other: u32) -> Finding {
        let (level, first) = (&self.level, self.rays[0].0);
        if !level.lacks_walls {
            Finding::Hidden
        } else if other >= first || level.sees(other, node) {
            Finding::AskStanding
        } else if node_set::holds(&level.sight.standing[other], node) {
            Finding::SeenStanding
        } else {
            Finding::Hidden
        }
    }

    fn refill(&mut self, first: u32) {
        self.base = (self.base + 2 * self.rays.len() as u32) % (1 << 30);
        self.rays.clear();
        self.cursor = 0;
        for node in first..self.level.node_count() as u32 {
            // A node's ray to itself starts out answered. It is listed so that every node has at
            // least one entry.
            let list = |other| match other == node {
                true => self.rays.push((node, other, Finding::Seen)),
                false => self.rays.push((node, other, Finding::AskCrouching)),
            };
            self.level.each_in_range(node, self.level.sight_range, list);
            if self.rays.len() >= RAY_WINDOW {
                break;
            }
        }
    }
}
