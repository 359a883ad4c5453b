//! The geometry of one door or blocker.
//!
//! To someone outside it, a gate is its whole box. But a box is often thicker than the thing that it
//! stands for, so people do stand inside. They are on one side of its middle, and to them the gate is
//! the half beyond that middle.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::volume::WAIST;
use super::{GateState, Shape};
use crate::base::math;
use crate::level::Level;

/// Whoever is within this many metres of a gate's middle sticks out on both sides.
const STRADDLING: f32 = 0.1;

/// The far half begins this many metres past the middle, so that someone exactly in the middle is
/// outside it.
const PAST_MIDDLE: f32 = 0.01;

/// A way through a gate must be free of walls for this many metres past each face.
const APPROACH: f32 = 0.2;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Gate {
    /// The box, described so that its own X axis points along the way through.
    pub shape: Shape,
    pub is_door: bool,
    /// False for a blocker with no way through, such as a crate in a corner. Someone inside may
    /// leave it in any direction, since one of its halves may be a trap.
    has_sides: bool,
}

impl Gate {
    /// The way through is along the axis that no wall closes. If that leaves a choice, it is along
    /// the thinner axis, and for a square box along the one that more links follow.
    pub fn new(level: &Level, state: &GateState) -> Self {
        let shapes = [state.shape, state.shape.with_axes_swapped()];
        let [first, second] = shapes.map(|shape| (is_walled(level, &shape), shape.half.x));
        let swaps = if first == second {
            let traffic = traffic(level, &shapes);
            traffic[1] > traffic[0]
        } else {
            second < first
        };
        let is_door = state.is_door;
        Self {
            shape: shapes[usize::from(swaps)],
            is_door,
            has_sides: is_door || !(first.0 && second.0),
        }
    }

    pub fn widened(self, margin: f32) -> Self {
        Self {
            shape: self.shape.widened(margin),
            ..self
        }
    }

    /// How far past the middle a point is, along the way through.
    fn depth(&self, point: Vec3) -> f32 {
        (point - self.shape.centre).xz().dot(self.shape.axis)
    }

    /// The part of the box that is solid to someone at `point`.
    pub fn solid_from(&self, point: Vec3) -> Shape {
        let Shape { centre, half, axis } = self.shape;
        if !self.has_sides || !self.shape.contains(point) {
            return self.shape;
        }
        let onwards: Vec2 = if self.depth(point) < 0.0 { axis } else { -axis };
        Shape {
            centre: centre + math::from_xz(onwards * (half.x / 2.0 + PAST_MIDDLE)),
            half: half.with_x(half.x / 2.0),
            axis,
        }
    }

    /// Whether someone who walks between two points on the floor runs into the gate.
    pub fn is_walked_into(&self, from: Vec3, to: Vec3) -> bool {
        self.solid_from(from + WAIST).is_walked_into(from, to)
    }

    /// Whether the gate, while it is impassable, keeps someone at `position` from the node at `place`. A node
    /// inside a locked door is no use, because no link leads to it.
    #[inline]
    pub fn cuts_off(&self, position: Vec3, place: Vec3) -> bool {
        self.is_walked_into(position, place) || self.is_door && self.shape.holds(place)
    }

    /// Whether two points are on opposite sides of the gate.
    #[inline]
    pub fn separates(&self, from: Vec3, to: Vec3) -> bool {
        match self.shape.span(from, to) {
            None => false,
            Some((first, last)) if first > 0.0 && last < 1.0 => true,
            Some((first, _)) => {
                let inside = if first > 0.0 { to } else { from };
                self.has_sides && self.solid_from(inside).is_entered(from, to)
            }
        }
    }

    /// Whether the gate keeps an eye or a hand at `from` from the part of a body at `to`.
    #[inline]
    pub fn shields(&self, from: Vec3, to: Vec3) -> bool {
        self.separates(from, to) && !(self.shape.contains(to) && self.depth(to).abs() <= STRADDLING)
    }

    pub fn is_near(&self, point: Vec3, distance: f32) -> bool {
        self.shape.is_near(point, distance)
    }
}

/// Whether a wall closes the way along the box's own X axis.
fn is_walled(level: &Level, shape: &Shape) -> bool {
    // The way is tested at the box's middle, or higher if the box is sunk into the floor.
    let top = shape.centre.y + shape.half.y;
    let middle = shape
        .centre
        .with_y(shape.centre.y.max(top - 1.0).min(shape.centre.y + 0.5));
    let reach = math::from_xz(shape.axis * (shape.half.x + APPROACH));
    level.has_wall(middle - reach, middle + reach)
}

/// For the same box with either of its axes first, how far the links that enter it run along that
/// axis, in millimetres.
fn traffic(level: &Level, shapes: &[Shape; 2]) -> [u64; 2] {
    let mut totals = [0; 2];
    each_link_near(level, &shapes[0], |_, _, from, to| {
        for (shape, total) in shapes.iter().zip(&mut totals) {
            if shape.is_walked_into(from, to) {
                *total += (1000.0 * (to - from).xz().dot(shape.axis).abs()) as u64;
            }
        }
    });
    totals
}

/// Visits each edge that may touch a box, with its node, its place in that node's row and its ends.
pub(super) fn each_link_near(
    level: &Level,
    shape: &Shape,
    mut visit: impl FnMut(u32, usize, Vec3, Vec3),
) {
    /// Links that stay this many metres clear of the box's bounds are left out.
    const MARGIN: f32 = 0.25;
    let reach = shape.reach() + level.longest_link() + Vec3::Y;
    let half = shape.reach().xz() + MARGIN;
    let (low, high) = (shape.centre.xz() - half, shape.centre.xz() + half);
    level.each_node_near(shape.centre, reach, |node| {
        let from = level.position(node);
        for (index, edge) in level.edges()[node].iter().enumerate() {
            let to = level.position(edge.to());
            let [a, b] = [from.xz(), to.xz()];
            if (a.min(b).cmple(high) & a.max(b).cmpge(low)).all() && !edge.teleports() {
                visit(node, index, from, to);
            }
        }
    });
}
