//! Whether the level's own walls and floors lie between two points.

use glam::Vec3;

use super::solids::KNEE_HEIGHT;
use super::{Ground, Level};
use crate::base::error::{Result, check_vector};

impl Level {
    /// The point to test against the occluders in place of `point`. A grid is flat and its walls
    /// have no top or bottom, so there every point is moved to one height.
    #[inline]
    pub(super) fn among_walls(&self, point: Vec3) -> Vec3 {
        match &self.ground {
            Ground::Grid(cells) => point.with_y(cells.origin.y + KNEE_HEIGHT),
            _ => point,
        }
    }

    /// Whether one of the level's own walls lies between two points.
    pub(crate) fn has_wall(&self, from: Vec3, to: Vec3) -> bool {
        !self.is_over_floor_cells(from, to, 0.0)
            && (self.occluders).has_wall(self.among_walls(from), self.among_walls(to))
    }

    /// Whether this is a grid, and a line has floor for `margin` metres all round. No line that near then
    /// meets an occluder, and the cells tell so several times as quickly as a ray.
    #[inline]
    pub(crate) fn is_over_floor_cells(&self, from: Vec3, to: Vec3, margin: f32) -> bool {
        match &self.ground {
            Ground::Grid(cells) => cells.has_floor_around(self.simd, [from, to], margin),
            _ => false,
        }
    }

    /// [`Self::has_wall`] for someone who walks between two points on the floor.
    pub(crate) fn has_wall_underway(&self, from: Vec3, to: Vec3) -> bool {
        let knee = Vec3::Y * KNEE_HEIGHT;
        self.has_wall(from + knee, to + knee)
    }

    /// Whether the level's own walls, floors or occluders lie between two points.
    pub fn is_blocked(&self, from: Vec3, to: Vec3) -> Result<bool> {
        check_vector("from", from)?;
        check_vector("to", to)?;
        Ok(self.is_occluded(from, to))
    }

    pub(crate) fn is_occluded(&self, from: Vec3, to: Vec3) -> bool {
        !self.is_over_floor_cells(from, to, 0.0)
            && (self.occluders).blocked(self.among_walls(from), self.among_walls(to))
            || self.is_out_of_view(from, to)
    }

    /// A test that can spare several of [`Self::is_occluded`]. If it passes, no line within the box from
    /// `low` to `high` is occluded.
    pub(crate) fn is_open_box(&self, low: Vec3, high: Vec3) -> bool {
        !self.lacks_walls
            && !(self.occluders).may_enter((self.among_walls(low), self.among_walls(high)))
    }

    /// Whether an occluder lies between `position` and its nearest node, `node`, at `height` above
    /// both.
    pub(crate) fn hides_own_node(&self, position: Vec3, node: u32, height: f32) -> bool {
        let up = Vec3::Y * height;
        !matches!(&self.ground, Ground::Grid(cells) if cells.node_at(position) == Some(node))
            && self.is_occluded(position + up, self.position(node) + up)
    }
}
