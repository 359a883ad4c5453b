//! The arena's own distances, sight and walking on a level. They are independent of Hunch's search,
//! so that every squad is judged by the same rules.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use glam::{Vec2, Vec3, Vec3Swizzles};
use hunch::{GuardDef, Level, Zone};

/// The speeds and senses of every guard in the arena, in metres, seconds and radians.
pub const GUARD_SPEED: f32 = 3.0;
pub const SIGHT_RANGE: f32 = 12.0;
const FIELD_OF_VIEW: f32 = 110_f32.to_radians();
const ALL_ROUND_RANGE: f32 = 1.5;
pub const TURN_RATE: f32 = 240_f32.to_radians();
pub const LOOK_ANGLE: f32 = 90_f32.to_radians();

/// A guard with the arena's speeds and sight, and the other settings of `def`.
pub fn guard_def(def: GuardDef) -> GuardDef {
    let zone = |range, width| Zone {
        range,
        width,
        height: std::f32::consts::PI,
        ..Zone::default()
    };
    let def = GuardDef {
        walk_speed: GUARD_SPEED,
        run_speed: GUARD_SPEED,
        turn_rate: TURN_RATE,
        look_angle: LOOK_ANGLE,
        ..def
    };
    def.with_zones(&[
        zone(SIGHT_RANGE, FIELD_OF_VIEW),
        zone(ALL_ROUND_RANGE, std::f32::consts::TAU),
    ])
}

pub struct Board {
    pub level: Arc<Level>,
    /// The nodes of the level's largest connected part.
    pub playable: Vec<u32>,
    /// How many nodes each can see within a guard's range.
    pub exposures: Vec<f32>,
    links: Vec<Vec<(u32, f32)>>,
    /// Each node's view, computed on first use because a large level has many nodes that no guard
    /// ever stands on.
    in_sight: Vec<OnceLock<Vec<u32>>>,
}

impl Board {
    pub fn new(level: Level) -> Self {
        let nodes = 0..level.node_count() as u32;
        let links = nodes
            .clone()
            .map(|node| level.neighbours(node).into_iter().flatten().collect())
            .collect();
        let mut board = Self {
            level: Arc::new(level),
            playable: Vec::new(),
            exposures: Vec::new(),
            links,
            in_sight: vec![OnceLock::new(); nodes.len()],
        };
        board.exposures = nodes
            .clone()
            .map(|node| board.in_range(node, SIGHT_RANGE).count() as f32)
            .collect();

        let (mut field, mut placed) = (Field::new(&board), vec![false; nodes.len()]);
        for node in nodes {
            if !placed[node as usize] {
                field.spread(&board, [node], f32::INFINITY, |_| 1.0);
                field
                    .reached
                    .iter()
                    .for_each(|&node| placed[node as usize] = true);
                if field.reached.len() > board.playable.len() {
                    board.playable.clone_from(&field.reached);
                }
            }
        }
        board
    }

    pub fn position(&self, node: u32) -> Vec3 {
        self.level.positions()[node as usize]
    }

    pub fn straight(&self, from: u32, to: u32) -> f32 {
        self.position(from).distance(self.position(to))
    }

    pub fn links(&self, node: u32) -> &[(u32, f32)] {
        &self.links[node as usize]
    }

    /// The nodes with a clear line to `node`, within `range`.
    pub fn in_range(&self, node: u32, range: f32) -> impl Iterator<Item = u32> {
        self.level
            .visible_nodes(node)
            .into_iter()
            .flatten()
            .filter(move |&other| self.straight(node, other) <= range)
    }

    /// The nodes that a guard at `node` could see by turning, in rising order.
    pub fn in_sight(&self, node: u32) -> &[u32] {
        self.in_sight[node as usize].get_or_init(|| self.in_range(node, SIGHT_RANGE).collect())
    }

    /// The nodes that a guard at `node` sees when it looks along `facing`.
    pub fn view(&self, node: u32, facing: Vec2) -> impl Iterator<Item = u32> {
        self.in_sight(node).iter().copied().filter(move |&other| {
            let offset = (self.position(other) - self.position(node)).xz();
            is_in_view(offset, offset.length(), facing)
        })
    }
}

/// Whether a guard who looks along `facing` sees a node in sight, `distance` away at `offset`.
pub fn is_in_view(offset: Vec2, distance: f32, facing: Vec2) -> bool {
    distance <= ALL_ROUND_RANGE || offset.dot(facing) >= (FIELD_OF_VIEW / 2.0).cos() * distance
}

/// Path distances from some nodes.
pub struct Field {
    distances: Vec<f32>,
    parents: Vec<u32>,
    /// The nodes that were reached, nearest first.
    pub reached: Vec<u32>,
}

impl Field {
    pub fn new(board: &Board) -> Self {
        let count = board.level.node_count();
        Self {
            distances: vec![f32::INFINITY; count],
            parents: vec![0; count],
            reached: Vec::new(),
        }
    }

    /// Computes distances up to `limit`. Stepping onto a node costs the link's length times the
    /// node's `toll`.
    pub fn spread(
        &mut self,
        board: &Board,
        sources: impl IntoIterator<Item = u32>,
        limit: f32,
        toll: impl Fn(u32) -> f32,
    ) {
        self.spread_where(board, sources, |_, distance| distance <= limit, toll);
    }

    /// [`Self::spread`] through the nodes that `admits` at the distance at which they are reached.
    pub fn spread_where(
        &mut self,
        board: &Board,
        sources: impl IntoIterator<Item = u32>,
        admits: impl Fn(u32, f32) -> bool,
        toll: impl Fn(u32) -> f32,
    ) {
        for node in self.reached.drain(..) {
            self.distances[node as usize] = f32::INFINITY;
        }
        let mut open = BinaryHeap::new();
        let offer =
            |field: &mut Self, open: &mut BinaryHeap<_>, node: u32, parent: u32, distance: f32| {
                if distance < field.distances[node as usize] && admits(node, distance) {
                    (field.distances[node as usize], field.parents[node as usize]) =
                        (distance, parent);
                    open.push(Reverse((distance.to_bits(), node)));
                }
            };
        sources
            .into_iter()
            .for_each(|source| offer(self, &mut open, source, source, 0.0));
        while let Some(Reverse((bits, node))) = open.pop() {
            if bits == self.distance(node).to_bits() {
                self.reached.push(node);
                for &(next, length) in board.links(node) {
                    offer(
                        self,
                        &mut open,
                        next,
                        node,
                        f32::from_bits(bits) + length * toll(next),
                    );
                }
            }
        }
    }

    /// The distance to `node`, which is infinite past the limit.
    pub fn distance(&self, node: u32) -> f32 {
        self.distances[node as usize]
    }

    /// The way from the source to `node`, without the source.
    pub fn path_to(&self, mut node: u32) -> VecDeque<u32> {
        let mut path = VecDeque::new();
        while self.parents[node as usize] != node {
            path.push_front(node);
            node = self.parents[node as usize];
        }
        path
    }

    /// The `allowed` nodes whose distance is in `range`. If a small map has none, it gives the
    /// farthest few instead.
    pub fn spots(&self, range: RangeInclusive<f32>, allowed: impl Fn(u32) -> bool) -> Vec<u32> {
        let mut spots: Vec<u32> = self
            .reached
            .iter()
            .copied()
            .filter(|&node| allowed(node))
            .collect();
        if spots.is_empty() {
            spots.clone_from(&self.reached);
        }
        if spots
            .iter()
            .any(|&node| range.contains(&self.distance(node)))
        {
            spots.retain(|&node| range.contains(&self.distance(node)));
            return spots;
        }
        spots.split_off(spots.len() * 3 / 4)
    }
}

/// Someone who moves from node to node.
#[derive(Clone, Debug)]
pub struct Walker {
    pub node: u32,
    pub path: VecDeque<u32>,
    /// Metres walked towards the next node.
    progress: f32,
}

impl Walker {
    pub fn at(node: u32) -> Self {
        Self {
            node,
            path: VecDeque::new(),
            progress: 0.0,
        }
    }

    pub fn walk(&mut self, board: &Board, metres: f32) {
        self.progress += metres;
        while let Some(next) = self
            .path
            .pop_front_if(|next| board.straight(self.node, *next) <= self.progress + 1e-4)
        {
            self.progress -= board.straight(self.node, next);
            self.node = next;
        }
        if self.path.is_empty() {
            self.progress = 0.0;
        }
    }

    /// The walker's position, which may be part of the way to the next node.
    pub fn position(&self, board: &Board) -> Vec3 {
        let here = board.position(self.node);
        self.path.front().map_or(here, |&next| {
            here.move_towards(board.position(next), self.progress)
        })
    }
}

/// Turns `facing` towards `wanted` for `seconds`, but no farther from `heading` than a guard can
/// look.
pub fn turn(facing: Vec2, wanted: Option<Vec2>, heading: Option<Vec2>, seconds: f32) -> Vec2 {
    let wanted = match (heading, wanted) {
        (Some(heading), Some(wanted)) => heading.rotate_towards(wanted, LOOK_ANGLE),
        _ => heading.or(wanted).unwrap_or(facing),
    };
    facing
        .rotate_towards(wanted, TURN_RATE * seconds)
        .normalize()
}

pub fn direction(from: Vec3, to: Vec3) -> Option<Vec2> {
    (to - from).xz().try_normalize()
}
