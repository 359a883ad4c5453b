//! Where each node of an earlier level lies on this one, if its floor is still there.

use glam::Vec3;

use super::Environment;
use crate::base::math::ground_distance;
use crate::graph::NO_NODE;

/// A node stands for the floor within this share of the level's spacing, or of its own longest link
/// if that is more. On a grid, both take in a cell's corners and stop short of the next cell's middle.
const SPACING_SHARE: f32 = 0.75;
const LINK_SHARE: f32 = 0.55;
/// A longer link, such as a lift or a teleporter, counts as this many times the spacing.
const LONGEST_LINK: f32 = 16.0;
/// A node's floor is within this many metres of its own height, plus `SLOPE` for each metre along it.
const SAME_STOREY: f32 = 1.2;
const SLOPE: f32 = 0.5;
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
}

impl<'a> Moves<'a> {
    pub fn new(environment: &'a Environment, old_positions: &'a [Vec3]) -> Self {
        Self {
            environment,
            old_positions,
            nodes: vec![NOT_ASKED; old_positions.len()],
            shift: 0,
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
        let level = &self.environment.level;
        // A grid is flat, and its floor is at any height.
        let place = if level.is_grid() {
            place.with_y(level.position(0).y)
        } else {
            place
        };
        let is_between = |way| self.has_floor_at(place + way) && self.has_floor_at(place - way);
        let is_pushed_aside = || {
            self.has_node_near(place, ASIDE, |_| ASIDE)
                && (is_between(ASIDE * Vec3::X) || is_between(ASIDE * Vec3::Z))
        };
        // Locating a place that is far from any floor takes many rays, so that comes last.
        (self.has_floor_at(place) || is_pushed_aside()).then(|| level.locate(place))
    }

    fn has_floor_at(&self, place: Vec3) -> bool {
        let level = &self.environment.level;
        let least = SPACING_SHARE * level.spacing();
        let most = LINK_SHARE * level.longest_link().min(LONGEST_LINK * level.spacing());
        let reach = |node: u32| {
            let links = level.edges()[node].iter().filter(|edge| edge.ordinary());
            links.fold(0.0, |reach, edge| (LINK_SHARE * edge.length).max(reach))
        };
        self.has_node_near(place, least, |_| least) || self.has_node_near(place, most, reach)
    }

    /// Whether a node on the storey of `place` is within both `most` metres and its own `reach` of it.
    fn has_node_near(&self, place: Vec3, most: f32, reach: impl Fn(u32) -> f32) -> bool {
        let (level, mut is_found) = (&self.environment.level, false);
        let half = Vec3::new(most, SAME_STOREY + SLOPE * most, most);
        level.each_node_near(place, half, |node| {
            let position = level.position(node);
            let distance = ground_distance(place, position);
            is_found = is_found
                || distance <= most
                    && (place.y - position.y).abs() <= SAME_STOREY + SLOPE * distance
                    && distance <= reach(node);
        });
        is_found
    }
}
