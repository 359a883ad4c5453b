//! Where each node of an earlier level lies on this one, if its floor is still there.

use glam::Vec3;

use super::Environment;
use crate::base::math::ground_distance;
use crate::graph::NO_NODE;

/// A node stands for the floor within this share of the level's spacing, or of its own longest link
/// if that is more. On a grid, both take in a cell's corners and stop short of the next cell's middle.
const SPACING_SHARE: f32 = 0.75;
const LINK_SHARE: f32 = 0.55;
/// A node's floor is within this many metres of its own height, or within its reach if that is more.
const SAME_STOREY: f32 = 1.5;
/// A place with floor this many metres to either side is under something small, such as a new
/// pillar or wall. Whoever was there has only been pushed aside.
const ASIDE: f32 = 2.5;

const NOT_ASKED: u32 = NO_NODE - 1;

pub(crate) struct Moves<'a> {
    environment: &'a Environment,
    old_positions: &'a [Vec3],
    /// The answers so far. Finding a node takes rays, so only nodes that hold something are asked about.
    nodes: Vec<u32>,
    /// The last new node's number minus the old one's. An edit leaves long runs of nodes in order,
    /// so the same difference usually finds the next node too.
    shift: u32,
    /// The corners of a box that holds all the floor.
    bounds: [Vec3; 2],
}

impl<'a> Moves<'a> {
    pub fn new(environment: &'a Environment, old_positions: &'a [Vec3]) -> Self {
        let level = &environment.level;
        let widen = |[low, high]: [Vec3; 2], &it: &Vec3| [low.min(it), high.max(it)];
        let [low, high] = (level.positions().iter()).fold([Vec3::MAX, Vec3::MIN], widen);
        let margin = Vec3::splat(level.longest_link().max(level.spacing())).with_y(f32::INFINITY);
        Self {
            environment,
            old_positions,
            nodes: vec![NOT_ASKED; old_positions.len()],
            shift: 0,
            bounds: [low - margin, high + margin],
        }
    }

    pub fn old_positions(&self) -> &'a [Vec3] {
        self.old_positions
    }

    /// The node that takes the place of an old one. `None` if its floor is gone, or if the old level
    /// had no such node.
    #[inline]
    pub fn of(&mut self, old_node: usize) -> Option<u32> {
        let node = match *self.nodes.get(old_node)? {
            NOT_ASKED => self.find(old_node),
            known => known,
        };
        (node != NO_NODE).then_some(node)
    }

    fn find(&mut self, old_node: usize) -> u32 {
        let place = self.old_positions[old_node];
        let guess = (old_node as u32).wrapping_add(self.shift);
        let node = match self.environment.level.positions().get(guess as usize) {
            Some(&position) if position == place => Some(guess),
            _ => self.node_for(place),
        };
        self.shift = node.map_or(self.shift, |node| node.wrapping_sub(old_node as u32));
        self.nodes[old_node] = node.unwrap_or(NO_NODE);
        self.nodes[old_node]
    }

    /// The node for something that was at `place`, unless the floor there is gone.
    pub fn node_for(&self, place: Vec3) -> Option<u32> {
        let has_floor_at = |place: Vec3| self.nearest(place).is_some_and(|it| it.1);
        let is_between = |way: Vec3| has_floor_at(place + way) && has_floor_at(place - way);
        let (node, is_on_floor) = self.nearest(place)?;
        let is_pushed_aside = || {
            ground_distance(place, self.environment.level.position(node)) <= ASIDE
                && (is_between(ASIDE * Vec3::X) || is_between(ASIDE * Vec3::Z))
        };
        (is_on_floor || is_pushed_aside()).then_some(node)
    }

    /// The nearest node, and whether `place` is on its floor. `None` for a place beyond the level.
    fn nearest(&self, place: Vec3) -> Option<(u32, bool)> {
        let (level, [low, high]) = (&self.environment.level, self.bounds);
        (place.clamp(low, high) == place).then_some(())?;
        let node = level.locate(place);
        let position = level.position(node);
        let links = level.edges()[node].iter().filter(|edge| edge.ordinary());
        let reach = (links.map(|edge| LINK_SHARE * edge.length))
            .fold(SPACING_SHARE * level.spacing(), f32::max);
        let is_level = level.is_grid() || (place.y - position.y).abs() <= reach.max(SAME_STOREY);
        Some((node, is_level && ground_distance(place, position) <= reach))
    }
}
