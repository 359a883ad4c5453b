//! Finding the node that a position belongs to.

use glam::{Vec3, Vec4};

use super::solids::KNEE_HEIGHT;
use super::triangle::Surface;
use super::{Edge, Ground, Level};
use crate::base::error::{Result, check_vector};
use crate::base::math;
use crate::base::rows::Rows;

/// How a difference in height counts towards the distance to a node.
#[derive(Clone, Copy)]
pub(super) struct Heights {
    /// How far a position may be above or below a node, in metres, and still count as level with it.
    pub above: f32,
    pub below: f32,
    /// Each metre of height beyond those allowances counts as this many metres along the floor.
    pub above_cost: f32,
    pub below_cost: f32,
}

impl Heights {
    /// The distances from four nodes to a position, given the X, Y and Z of its offsets from them.
    #[inline(always)]
    fn distance(self, [x, rise, z]: [Vec4; 3]) -> Vec4 {
        let above = (rise - self.above) * self.above_cost;
        let excess = above.max((-rise - self.below) * self.below_cost);
        // Every difference in height counts a little, to tell apart nodes that are directly
        // above each other, as on a ladder.
        (x * x + z * z).sqrt() + excess.max(Vec4::ZERO) + 0.25 * rise.abs()
    }

    /// A box round the nodes that are within `distance` of `position`.
    fn around(self, position: Vec3, distance: f32) -> (Vec3, Vec3) {
        let reach = |height: f32| Vec3::splat(distance).with_y(height);
        (
            position - reach(self.above + distance / self.above_cost),
            position + reach(self.below + distance / self.below_cost),
        )
    }
}

/// Feet may be farther above a node than below, because people jump and some games give the position
/// of a body's middle, but few sink into the floor.
const FEET: Heights = Heights {
    above: 1.0,
    below: 0.5,
    above_cost: 4.0,
    below_cost: 12.0,
};

/// A point up to this many metres behind a surface has sunk into it from the near side.
pub(super) const MAX_DEPTH: f32 = 0.3;

/// Each metre of that depth counts as this many metres along the floor, so that a point inside a
/// wall belongs to the side that it is nearer to.
const DEPTH_COST: f32 = 20.0;

/// A ceiling is at least this many metres below the floor above it.
const THINNEST_SLAB: f32 = 0.05;

/// A surface within this many metres of `point` touches it, and does not hide it from either side.
pub(super) fn graze(point: Vec3) -> f32 {
    0.003 + 5e-7 * point.abs().max_element()
}

impl Level {
    /// The nearest node on the same side of the walls and on the same storey as `position`.
    ///
    /// If the position is walled in, or inside a wall, it is a near node behind the fewest walls.
    pub fn nearest_node(&self, position: Vec3) -> Result<u32> {
        check_vector("position", position)?;
        Ok(self.locate(position))
    }

    pub(crate) fn locate(&self, position: Vec3) -> u32 {
        if let Ground::Grid(cells) = &self.ground
            && let Some(node) = cells.node_at(position)
        {
            return node;
        }
        let nearest = self.nearest(position, FEET);
        let (knee, home) = (Vec3::Y * KNEE_HEIGHT, self.position(nearest.1));
        if matches!(&self.ground, Ground::Grid(cells) if cells.is_gap_at(position)) {
            let knee = self.among_walls(position);
            self.nearest_in_reach((position, knee), FEET, nearest, |_| true)
                .unwrap_or(nearest.1)
        } else if self.is_grid() || self.is_off_level(position, nearest.1) {
            nearest.1
        } else {
            let is_under_slab = self.is_under_slab(position, home.y);
            if !is_under_slab && !self.occluders.blocked(position + knee, home + knee) {
                return nearest.1;
            }
            let feet = self.out_of_floor(position, home.y);
            if is_under_slab && feet == position {
                return self.floor_under(position).node;
            }
            self.nearest_in_reach((position, feet + knee), FEET, nearest, |_| true)
                .unwrap_or(nearest.1)
        }
    }

    /// Lifts feet that have sunk into a floor at about the height `floor` back onto it,
    /// unless there is a storey below. From underneath, that floor would hide every node, and the
    /// walls that stand on it would hide none.
    fn out_of_floor(&self, position: Vec3, floor: f32) -> Vec3 {
        if floor <= position.y + THINNEST_SLAB {
            return position;
        }
        let (mut surface, top) = (f32::MAX, floor + self.spacing);
        self.each_floor(position, top, |height| {
            if (height - floor).abs() < (surface - floor).abs() {
                surface = height;
            }
        });
        match surface <= top && !self.has_storey_below(position, surface) {
            true => position.with_y(surface),
            false => position,
        }
    }

    /// Whether `position`, which is below a floor at the height `floor`, may be in a room and not in that floor.
    /// A surface beneath it may be only the floor's own underside, so there must also be a ceiling
    /// over it or a node in view below it.
    fn has_storey_below(&self, position: Vec3, floor: f32) -> bool {
        let (knee, depth) = (Vec3::Y * KNEE_HEIGHT, self.longest_way_round());
        let has_surface_below = |point| self.occluders.floor_below(point, depth).is_some();
        if !has_surface_below(position + knee) {
            return false;
        }
        let width = self.longest_link.max(3.0 * self.spacing).min(depth);
        let corners = [(-width, -depth), (width, KNEE_HEIGHT)];
        let [low, high] = corners.map(|(aside, up)| position + Vec3::splat(aside).with_y(up));
        let eye = position.with_y((position.y + KNEE_HEIGHT).min(floor - THINNEST_SLAB / 2.0));
        let mut is_found = self.is_under_slab(position, floor) && has_surface_below(position);
        self.node_boxes.each_within(low, high, |node| {
            let (place, floors) = (self.position(node), &self.occluders.floors);
            is_found = is_found
                || (place.cmpge(low) & place.cmple(high)).all()
                    && !floors.is_hit(eye, place + knee, |_| true);
        });
        is_found
    }

    /// Whether a position is so far from its nearest node that walls no longer matter to the choice.
    fn is_off_level(&self, position: Vec3, nearest: u32) -> bool {
        position.distance(self.position(nearest)) > 2.0 * self.longest_way_round()
    }

    /// [`Self::locate`] among the nearby nodes whose positions `allowed` accepts, if there are any. It
    /// passes over a stray node, from which no route would lead anywhere.
    pub(crate) fn locate_among(&self, position: Vec3, allowed: impl Fn(Vec3) -> bool) -> u32 {
        let node = self.nearest_allowed(position, &allowed);
        (self.instead_of_stray(position, node, allowed)).unwrap_or(node)
    }

    /// If `node` has no links or is on an islet, the nearest node of the rest of the level to which
    /// someone at `position` can walk straight. A graph may have no walls to keep its islands apart,
    /// so there the position must also be nearer to that node's links than to those of `node`.
    fn instead_of_stray(
        &self,
        position: Vec3,
        node: u32,
        allowed: impl Fn(Vec3) -> bool,
    ) -> Option<u32> {
        let is_stray = |node: u32| self.is_on_islet(node) || self.edges[node].is_empty();
        if self.is_grid() || !is_stray(node) {
            return None;
        }
        let to_links = |node: u32| {
            let walks = self.edges[node].iter().filter(|it| !it.teleports());
            let ends = walks.map(|it| self.position(it.to()));
            let nearest =
                ends.map(|end| math::nearest_on_segment(position, self.position(node), end));
            nearest.fold(f32::MAX, |least, it| least.min(it.distance(position)))
        };
        let (reach, own) = match self.ground {
            Ground::Navmesh => (self.spacing, f32::MAX),
            _ => (self.longest_link / 2.0, to_links(node)),
        };
        let toll = |other: u32, _| {
            let place = self.position(other);
            (!is_stray(other)
                && self.islands()[other as usize] != self.islands()[node as usize]
                && to_links(other) < own
                && allowed(place)
                && self.is_clear_on_mesh(position, place))
            .then_some(0.0)
        };
        let radius = position.distance(self.position(node)) + reach;
        Some(self.nearest_within(position, FEET, radius, toll)?.1)
    }

    fn nearest_allowed(&self, position: Vec3, allowed: impl Fn(Vec3) -> bool) -> u32 {
        let node = self.locate(position);
        if allowed(self.position(node)) {
            return node;
        }
        let lifted = self.out_of_floor(position, self.position(node).y);
        let knee = self.among_walls(lifted + Vec3::Y * KNEE_HEIGHT);
        let feet = if self.is_grid() { knee } else { position };
        self.nearest_in_reach((feet, knee), FEET, self.nearest(feet, FEET), allowed)
            .unwrap_or(node)
    }

    /// Whether both a ceiling and a floor lie over `position`, up to about the height `floor`. Feet
    /// may sink below a floor, but not below the ceiling under it.
    fn is_under_slab(&self, position: Vec3, floor: f32) -> bool {
        if floor - position.y < THINNEST_SLAB {
            return false;
        }
        let (mut lowest, mut highest) = (f32::MAX, f32::MIN);
        self.each_floor(position, floor + THINNEST_SLAB, |height| {
            (lowest, highest) = (lowest.min(height), highest.max(height));
        });
        highest >= lowest + THINNEST_SLAB
    }

    /// Visits the height of each floor from `point` up to the height `top`, in no set order.
    fn each_floor(&self, point: Vec3, top: f32, mut visit: impl FnMut(f32)) {
        self.occluders.each_face(point, point.with_y(top), |face| {
            if face.surface == Surface::Floor {
                visit(face.point.y);
            }
        });
    }

    /// Visits the nodes that are not linked to `node`, but that someone at `node` could be nearest
    /// to after one more step. `edges` are the level's, or a world's copy of them.
    ///
    /// Only a navmesh has such nodes. Where it bends round a wall, nodes side by side may be
    /// several links apart.
    pub(crate) fn each_node_beside(
        &self,
        edges: &Rows<Edge>,
        node: u32,
        mut visit: impl FnMut(u32),
    ) {
        let (Ground::Navmesh, from) = (&self.ground, self.position(node)) else {
            return;
        };
        let reach = 1.6 * self.spacing;
        let ways = |from: u32| {
            edges[from]
                .iter()
                .filter(|it| it.targets())
                .map(|it| it.to())
        };
        self.each_node_near(from, Vec3::splat(reach), |other| {
            let is_linked = |from: u32, to: u32| ways(from).any(|next| next == to);
            let within_three_links = || {
                ways(node).any(|first| {
                    ways(first).any(|second| second == other || is_linked(second, other))
                })
            };
            if from.distance(self.position(other)) <= reach
                && !is_linked(node, other)
                && within_three_links()
            {
                visit(other);
            }
        });
    }

    /// The nearest node whatever is in the way, and its distance.
    pub(super) fn nearest(&self, position: Vec3, heights: Heights) -> (f32, u32) {
        // Most positions have a node close by, which a box finds much sooner than a search by distance.
        let (close, mut best) = (0.75 * self.spacing, (f32::MAX, 0));
        let (low, high) = heights.around(position, close);
        self.node_boxes.each_within(low, high, |node| {
            let offset = (position - self.position(node)).to_array();
            let found = (heights.distance(offset.map(Vec4::splat)).x, node);
            best = if found < best { found } else { best };
        });
        if best.0 <= close {
            return best;
        }
        // Only a NaN position finds no node.
        (self.nearest_within(position, heights, f32::MAX, |_, _| Some(0.0))).unwrap_or((0.0, 0))
    }

    /// How many metres farther than the nearest node a search for a better one looks.
    pub(crate) fn longest_way_round(&self) -> f32 {
        (4.0 * self.spacing).max(12.0)
    }

    /// The nearest allowed node to `position`, where each surface between it and `eye` counts as a
    /// long way round. `nearest` is what [`Self::nearest`] gave.
    pub(super) fn nearest_in_reach(
        &self,
        (position, eye): (Vec3, Vec3),
        heights: Heights,
        nearest: (f32, u32),
        allowed: impl Fn(Vec3) -> bool,
    ) -> Option<u32> {
        let way_round = self.longest_way_round();
        let toll = |node: u32, most: f32| {
            let place = Some(self.position(node)).filter(|&place| allowed(place))?;
            let knee = place + Vec3::Y * KNEE_HEIGHT;
            let from = eye.move_towards(knee, graze(eye));
            if most < way_round {
                return (!self.occluders.blocked(from, knee)).then_some(0.0);
            }
            let (mut count, mut depth) = (0.0, MAX_DEPTH);
            self.occluders.each_face(from, knee, |face| {
                (count, depth) = (count + 1.0, depth.min(face.point.distance(eye)));
            });
            Some(count * way_round + f32::from(count > 0.0) * depth * DEPTH_COST)
        };
        if toll(nearest.1, 0.0).is_some() {
            return Some(nearest.1);
        }
        let (mut extra, mut best) = (self.spacing, None);
        while extra < 2.0 * way_round {
            let radius = nearest.0 + extra.min(way_round);
            best = self.nearest_within(position, heights, radius, toll);
            if best.is_some_and(|(cost, _)| cost <= radius) {
                break;
            }
            extra *= 2.0;
        }
        best.map(|(_, node)| node)
    }

    /// The node within `radius` whose distance plus toll is least, and that sum. `toll` is given a
    /// node and the highest toll with which it could still win, and may refuse the node.
    pub(super) fn nearest_within(
        &self,
        position: Vec3,
        heights: Heights,
        radius: f32,
        toll: impl Fn(u32, f32) -> Option<f32>,
    ) -> Option<(f32, u32)> {
        let mut best: Option<(f32, u32)> = None;
        self.node_boxes
            .each_nearby((position, |it| heights.distance(it)), radius, |node| {
                let offset = position - self.position(node);
                let distance = heights.distance(offset.to_array().map(Vec4::splat)).x;
                let beats = |cost: f32| best.is_none_or(|best| (cost, node) < best);
                if distance <= radius
                    && beats(distance)
                    && let Some(toll) = toll(node, best.map_or(f32::MAX, |best| best.0 - distance))
                    && beats(distance + toll)
                {
                    best = Some((distance + toll, node));
                }
                best.map_or(radius, |best| best.0.min(radius))
            });
        best
    }
}
