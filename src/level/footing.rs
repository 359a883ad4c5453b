//! Where a body can stand and walk between the nodes.
//!
//! Routes run from node to node, but a guard who steps round someone goes to any point. These tests
//! answer no wherever the level does not show that there is floor.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::solids::{KNEE_HEIGHT, Solids};
use super::{Ground, Level};
use crate::base::error::{MAX_COORDINATE, Result, check_range, check_vector};
use crate::base::math;

/// How far above and below a point its floor may be, in metres. `BELOW` is the larger because some
/// games give the position of a body's middle.
const ABOVE: f32 = 0.6;
const BELOW: f32 = 1.2;

/// The floor of a waypoint graph is tested at intervals of `STRIDE` metres, and may rise or fall by
/// `STEP` metres in each.
const STRIDE: f32 = 0.2;
const STEP: f32 = 0.25;
/// A longer walk over a waypoint graph is refused, which bounds the cost of a test.
const MAX_STRIDES: u32 = 64;

/// A link shows that there is floor to each side of it, for this many times a walker's radius. It
/// is just over 1, so that two guards can pass on one link.
const LINK_WIDTH: f32 = 1.15;

/// Engines shrink a navmesh away from the walls, often by more than a guard's radius. A guard may
/// step these distances into that *margin*, if a wall within `MARGIN_WALL` explains it. Metres.
const MARGIN_DEPTHS: [f32; 4] = [0.1, 0.2, 0.3, 0.45];
const MARGIN_WALL: f32 = 0.8;

const COMPASS: [Vec2; 4] = [
    Vec2::X,
    Vec2::Y,
    Vec2::new(FRAC_1_SQRT_2, FRAC_1_SQRT_2),
    Vec2::new(FRAC_1_SQRT_2, -FRAC_1_SQRT_2),
];

impl Level {
    /// The floor at `to`, if a body of `radius` (0 to 5) metres can walk straight there from `from`,
    /// and has room to stand. It takes no account of fixtures, and suits a tool that has no physics
    /// of its own.
    pub fn walk(&self, from: Vec3, to: Vec3, radius: f32) -> Result<Option<Vec3>> {
        check_vector("from", from)?;
        check_vector("to", to)?;
        check_range("radius", radius, 0.0..=5.0)?;
        Ok((self.footing(to, radius)).filter(|&foot| self.can_cross(from, foot, radius)))
    }

    /// The triangles of the level's navmesh, for drawing. A grid or a waypoint graph has none.
    pub fn navmesh_triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        let (floors, mut triangles) = (&self.walkway.floors, Vec::new());
        if matches!(self.ground, Ground::Navmesh) {
            let everywhere = (
                Vec3::splat(-2.0 * MAX_COORDINATE),
                Vec3::splat(2.0 * MAX_COORDINATE),
            );
            floors.each_within(everywhere, |triangle| triangles.push(triangle.corners));
        }
        triangles.into_iter()
    }

    /// The floor at `point`, if a body of `radius` has room to stand there.
    pub(crate) fn footing(&self, point: Vec3, radius: f32) -> Option<Vec3> {
        let (foot, walls) = match &self.ground {
            Ground::Grid(cells) => {
                let foot = point.with_y(cells.origin.y);
                return cells
                    .clear_walk(self.simd, [foot; 2], radius)
                    .then_some(foot);
            }
            Ground::Navmesh => {
                let anchor = self.navmesh_anchor(point)?;
                (point.with_y(anchor.y), &self.occluders)
            }
            _ => (self.graph_floor(point, radius)?, &self.walkway),
        };
        let is_clear = |way: &Vec2| {
            let arm = math::from_xz(*way * radius);
            walls.clear_walk(foot - arm, foot + arm, 0.0)
        };
        COMPASS.iter().all(is_clear).then_some(foot)
    }

    /// Whether a body of `radius` can walk straight between two points. It may start or end closer
    /// than that to a wall, as routes and the game's physics sometimes leave it.
    pub(crate) fn can_cross(&self, from: Vec3, to: Vec3, radius: f32) -> bool {
        let middle = |from: Vec3, to: Vec3| {
            let trim = radius.min(from.distance(to) / 2.0);
            (from.move_towards(to, trim), to.move_towards(from, trim))
        };
        let has_room = |walls: &Solids, from: Vec3, to: Vec3| {
            let (start, end) = middle(from, to);
            walls.clear_walk(from, to, 0.0) && walls.clear_walk(start, end, radius)
        };
        match &self.ground {
            Ground::Grid(cells) => {
                // The grid slides a square, whose corners reach farther than a round body does.
                let (start, end) = middle(from, to);
                cells.clear_walk(self.simd, [from, to], 0.0)
                    && cells.clear_walk(self.simd, [start, end], 0.8 * radius)
            }
            Ground::Navmesh => {
                let Some((start, end)) = self.navmesh_anchor(from).zip(self.navmesh_anchor(to))
                else {
                    return false;
                };
                let is_on_mesh = start.xz() == from.xz() && end.xz() == to.xz();
                self.is_clear_on_mesh(start, end)
                    && (is_on_mesh
                        || has_room(&self.occluders, from.with_y(start.y), to.with_y(end.y)))
            }
            _ => self
                .graph_floor(from, radius)
                .zip(self.graph_floor(to, radius))
                .is_some_and(|(from, to)| {
                    has_room(&self.walkway, from, to) && self.has_graph_floor(from, to, radius)
                }),
        }
    }

    /// Whether a wall runs between two people who stand close together, rather than only a corner.
    pub(crate) fn parts(&self, a: Vec3, b: Vec3, radius: f32) -> bool {
        let side = math::from_xz(math::towards(a, b).perp() * radius);
        let is_blocked = |offset: Vec3| self.has_wall_underway(a + offset, b + offset);
        [Vec3::ZERO, side, -side].into_iter().all(is_blocked)
    }

    /// The navmesh under `point`, or beside it if `point` is in the margin along a wall.
    fn navmesh_anchor(&self, point: Vec3) -> Option<Vec3> {
        floor_at(&self.walkway, point).or_else(|| {
            let knee = Vec3::Y * KNEE_HEIGHT;
            let outwards = COMPASS.into_iter().flat_map(|way| [way, -way]);
            outwards.map(math::from_xz).find_map(|out| {
                let start = point + knee;
                if !self.occluders.blocked(start, start + out * MARGIN_WALL) {
                    return None;
                }
                let mut depths = MARGIN_DEPTHS.into_iter();
                let anchor =
                    depths.find_map(|depth| floor_at(&self.walkway, point - out * depth))?;
                let foot = point.with_y(anchor.y);
                // Occluders that include the floor show whether it goes on into the margin.
                let has_floor = floor_at(&self.occluders, foot)
                    .map_or(floor_at(&self.occluders, anchor).is_none(), |floor| {
                        (floor.y - anchor.y).abs() <= KNEE_HEIGHT
                    });
                (has_floor && self.occluders.clear_walk(anchor, foot, 0.0)).then_some(anchor)
            })
        })
    }

    /// The floor of a waypoint graph at `point`. Without walls, only the links show where it is.
    fn graph_floor(&self, point: Vec3, radius: f32) -> Option<Vec3> {
        match self.ground {
            Ground::Walled => floor_at(&self.walkway, point)
                .filter(|floor| (floor.y - point.y).abs() <= STEP)
                .or_else(|| self.floor_by_links(point, 0.5 * radius))
                .or_else(|| floor_at(&self.walkway, point)),
            _ => self.floor_by_links(point, LINK_WIDTH * radius),
        }
    }

    fn has_graph_floor(&self, from: Vec3, to: Vec3, radius: f32) -> bool {
        let strides = ((from.distance(to) / STRIDE) as u32).saturating_add(1);
        let mut height = from.y;
        strides <= MAX_STRIDES
            && (1..=strides).all(|stride| {
                let foot = from.lerp(to, stride as f32 / strides as f32);
                self.graph_floor(foot, radius).is_some_and(|floor| {
                    (floor.y - std::mem::replace(&mut height, floor.y)).abs() <= STEP
                })
            })
    }

    /// The floor at `point`, if it is within `width` of a link or inside a triangle of links.
    fn floor_by_links(&self, point: Vec3, width: f32) -> Option<Vec3> {
        let linked = |node: u32| {
            let edges = self.edges[node].iter().filter(|edge| edge.ordinary());
            edges.map(|edge| edge.to())
        };
        let offset = |node: u32| (self.position(node) - point).xz();
        let is_left = |from: u32, to: u32| offset(from).perp_dot(offset(to)) > 0.0;
        let floor_along = |from: u32, to: u32| {
            let (start, along) = (offset(from), offset(to) - offset(from));
            let share = (-start.dot(along) / along.length_squared().max(1e-12)).clamp(0.0, 1.0);
            let height = self.position(from).lerp(self.position(to), share).y;
            let closes_triangle = |third| {
                is_left(to, third) && is_left(third, from) && linked(to).any(|n| n == third)
            };
            let is_covered = (start + along * share).length_squared() <= width * width
                || is_left(from, to) && linked(from).any(closes_triangle);
            (is_covered && (-BELOW..=ABOVE).contains(&(height - point.y))).then_some(height)
        };
        let reach = (0.5 * self.longest_link).min(4.0 * self.spacing) + width;
        // Nodes are visited in no set order, so the lowest one that shows floor decides its height.
        let mut found: Option<(u32, f32)> = None;
        self.each_node_near(point, Vec3::new(reach, reach + BELOW, reach), |node| {
            let is_near =
                (self.position(node) - point)
                    .abs()
                    .cmple(Vec3::new(reach, reach + BELOW, reach));
            if is_near.all() && found.is_none_or(|found| node < found.0) {
                let height = linked(node).find_map(|to| floor_along(node, to));
                found = height.map(|height| (node, height)).or(found);
            }
        });
        found.map(|(_, height)| point.with_y(height))
    }
}

fn floor_at(solids: &Solids, point: Vec3) -> Option<Vec3> {
    solids.floor_between(point, ABOVE, BELOW)
}
