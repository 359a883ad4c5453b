//! The slow part of building a level: computing what each node can see. It runs a few nodes at a
//! time, so that an editor can show progress and cancel.

use super::{Ground, Level};
use crate::base::error::{Error, Result, invalid};
use crate::base::node_set::{NodeMask, NodeSet};
use crate::base::ray::{Answer, Ray};
use crate::base::rows::Rows;
use crate::graph::ExactSearch;
use crate::settings::LevelDef;

/// The most node masks in a level's sight table, which then takes half a gigabyte.
const MAX_SIGHT_MASKS: usize = 1 << 27;

/// A bake lists about this many rays at a time for the game to cast.
const RAY_WINDOW: usize = 16_384;

/// A level that is being built. Drop it to cancel.
pub struct Bake {
    level: Level,
    sight: Rows<NodeMask>,
    /// Each node's cell, on a grid.
    cells: Vec<(i32, i32)>,
    seen: NodeSet,
    search: ExactSearch,
    host_rays: Option<HostRays>,
}

/// The batch of rays that the game must cast for the next few nodes.
#[derive(Default)]
struct HostRays {
    /// Each ray's two nodes and, once the game has answered, whether it is blocked.
    rays: Vec<(u32, u32, Option<bool>)>,
    /// The ticket of `rays[0]`, less 1.
    base: u32,
    /// The index of the next ray to hand out. It wraps round, so that a ray whose answer was lost
    /// is handed out again.
    cursor: usize,
}

impl Bake {
    pub(super) fn new(level: Level, def: &LevelDef) -> Result<Self> {
        let mut level = level.without_leaks()?;
        level.sight_range = def.sight_range;
        let mut host_rays = (def.host_rays != 0).then(HostRays::default);
        host_rays
            .iter_mut()
            .for_each(|first| first.refill(&level, 0));
        Ok(Self {
            sight: Rows::default(),
            cells: if let Ground::Grid(cells) = &level.ground {
                cells.floor().collect()
            } else {
                Vec::new()
            },
            seen: NodeSet::new(level.node_count()),
            search: level.exact_search(),
            host_rays,
            level,
        })
    }

    /// The share of the bake that is done, from 0 to exactly 1.
    pub fn progress(&self) -> f32 {
        self.sight.len() as f32 / self.level.node_count() as f32
    }

    /// Works on up to `nodes` more nodes, and gives the progress. A hundred nodes take a few
    /// hundredths of a second.
    ///
    /// With `host_rays`, it gets only as far as the rays that have been answered.
    pub fn advance(&mut self, nodes: u32) -> Result<f32> {
        let end = self
            .level
            .node_count()
            .min(self.sight.len().saturating_add(nodes as usize));
        while self.sight.len() < end
            && self.sight.items().len() <= MAX_SIGHT_MASKS
            && self.see_from(self.sight.len() as u32)
        {
            self.seen.sort();
            self.sight.push(self.seen.node_masks());
            let node = self.sight.len() as u32 - 1;
            self.level
                .exposures
                .push(self.level.measure_exposure(node, &self.sight[node]));
        }
        // Reaching the limit would take minutes, so the bake also fails early if the nodes so far
        // put it on course for twice the limit.
        let node_masks = self.sight.items().len();
        let is_heading_over = self.sight.len() >= 64
            && node_masks as f32 > 2.0 * self.progress() * MAX_SIGHT_MASKS as f32;
        if node_masks > MAX_SIGHT_MASKS || is_heading_over {
            let problem =
                "the nodes see too many others; shorten it or space them more widely".into();
            return Err(Error::TooLarge {
                argument: "def.sight_range",
                problem,
            });
        }
        Ok(self.progress())
    }

    /// Fills `seen` with what `node` sees. Returns false if some of the node's rays have yet to be
    /// answered.
    fn see_from(&mut self, node: u32) -> bool {
        self.seen.clear();
        self.seen.insert(node);
        let Some(host_rays) = &mut self.host_rays else {
            let cell = self.cells.get(node as usize).copied().unwrap_or_default();
            self.level.work_out_sight(
                node,
                cell,
                self.level.sight_range,
                &mut self.search,
                &mut self.seen,
            );
            return true;
        };
        if host_rays.rays.last().is_none_or(|last| last.0 < node) {
            host_rays.refill(&self.level, node);
        }
        let own = host_rays.rays[host_rays.rays.partition_point(|ray| ray.0 < node)..]
            .iter()
            .take_while(|ray| ray.0 == node);
        own.clone()
            .filter(|ray| ray.2 == Some(false))
            .for_each(|ray| self.seen.insert(ray.1));
        own.clone().all(|ray| ray.2.is_some())
    }

    /// With `host_rays`, fills `rays` with rays that have yet to be answered, and returns their
    /// number.
    pub fn take_rays(&mut self, rays: &mut [Ray]) -> usize {
        let Some(host_rays) = &mut self.host_rays else {
            return 0;
        };
        let unanswered = (host_rays.cursor..host_rays.rays.len())
            .chain(0..host_rays.cursor)
            .filter(|&index| host_rays.rays[index].2.is_none());
        let mut count = 0;
        for (ray, index) in rays.iter_mut().zip(unanswered) {
            let (from, to) = self
                .level
                .sight_line(host_rays.rays[index].0, host_rays.rays[index].1);
            *ray = Ray {
                ticket: host_rays.base + 1 + index as u32,
                from,
                to,
            };
            (count, host_rays.cursor) = (count + 1, index + 1);
        }
        count
    }

    /// Takes the game's answers, which may come late and in any order. An answer that is no longer
    /// needed is ignored.
    pub fn answer_rays(&mut self, answers: &[Answer]) {
        let Some(host_rays) = &mut self.host_rays else {
            return;
        };
        for answer in answers {
            if let Some(ray) = host_rays
                .rays
                .get_mut(answer.ticket.wrapping_sub(host_rays.base + 1) as usize)
            {
                ray.2.get_or_insert(answer.blocked != 0);
            }
        }
    }

    pub(crate) fn complete(&mut self) -> Result<()> {
        let last_node = self.level.node_count() as u32 - 1;
        let is_waiting = |HostRays { rays, .. }: &HostRays| {
            rays.iter().any(|ray| ray.2.is_none())
                || rays.last().is_none_or(|ray| ray.0 < last_node)
        };
        if self.host_rays.as_ref().is_some_and(is_waiting) {
            return Err(invalid(
                "def.host_rays",
                "the bake is waiting for the game to answer its rays",
            ));
        }
        while self.advance(256)? < 1.0 {}
        Ok(())
    }

    /// Does whatever is left, and gives the level.
    pub fn finish(mut self) -> Result<Level> {
        self.complete()?;
        self.sight.shrink_to_fit();
        Ok(Level {
            sight: self.sight,
            ..self.level
        })
    }
}

impl HostRays {
    fn refill(&mut self, level: &Level, first: u32) {
        self.base = (self.base + self.rays.len() as u32) % (1 << 30);
        self.rays.clear();
        self.cursor = 0;
        for node in first..level.node_count() as u32 {
            // A node's ray to itself starts out answered. It is listed so that every node has at
            // least one entry.
            level.each_in_range(node, level.sight_range, |other| {
                self.rays
                    .push((node, other, (other == node).then_some(false)))
            });
            if self.rays.len() >= RAY_WINDOW {
                break;
            }
        }
    }
}
