//! Fills a level's table of sight from the game's own ray casts.

use super::Level;
use super::survey::{MAX_MASKS, too_much_sight};
use crate::base::error::Result;
use crate::base::node_set::NodeSet;
use crate::base::ray::{Answer, Ray};

/// About this many rays are listed at a time for the game to cast.
const RAY_WINDOW: usize = 16_384;

pub(super) struct HostRays {
    pub level: Level,
    /// The rays for the next few nodes. Each has its two nodes and, once the game has answered,
    /// whether it is blocked.
    rays: Vec<(u32, u32, Option<bool>)>,
    /// The ticket of `rays[0]`, less 1.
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

    /// The share of the nodes whose sight is known.
    pub fn surveyed(&self) -> f32 {
        self.level.sight.own.len() as f32 / self.level.node_count() as f32
    }

    /// Whether any ray has yet to be listed or answered.
    pub fn is_waiting(&self) -> bool {
        let last_node = self.level.node_count() as u32 - 1;
        self.rays.iter().any(|ray| ray.2.is_none())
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
            if own.iter().any(|ray| ray.2.is_none()) {
                break;
            }
            self.seen.clear();
            let clear = own.iter().filter(|ray| ray.2 == Some(false));
            clear.for_each(|ray| self.seen.insert(ray.1));
            self.seen.sort();
            self.level.sight.own.push(self.seen.node_masks());
            let exposure = self.level.measure_exposure(node, self.level.sight(node));
            self.level.exposures.push(exposure);
        }
        // Only the game knows what blocks its rays, so the estimate comes from the nodes so far.
        let rows = &self.level.sight.own;
        let masks = rows.items().len() as f64;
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
            .filter(|&index| self.rays[index].2.is_none());
        let mut count = 0;
        for (ray, index) in rays.iter_mut().zip(unanswered) {
            let (from, to) = self
                .level
                .sight_line(self.rays[index].0, self.rays[index].1);
            let ticket = self.base + 1 + index as u32;
            *ray = Ray { ticket, from, to };
            (count, self.cursor) = (count + 1, index + 1);
        }
        count
    }

    pub fn answer(&mut self, answers: &[Answer]) {
        for answer in answers {
            let index = answer.ticket.wrapping_sub(self.base + 1) as usize;
            if let Some(ray) = self.rays.get_mut(index) {
                ray.2.get_or_insert(answer.blocked != 0);
            }
        }
    }

    fn refill(&mut self, first: u32) {
        self.base = (self.base + self.rays.len() as u32) % (1 << 30);
        self.rays.clear();
        self.cursor = 0;
        for node in first..self.level.node_count() as u32 {
            // A node's ray to itself starts out answered. It is listed so that every node has at
            // least one entry.
            let list = |other| (self.rays).push((node, other, (other == node).then_some(false)));
            self.level.each_in_range(node, self.level.sight_range, list);
            if self.rays.len() >= RAY_WINDOW {
                break;
            }
        }
    }
}
