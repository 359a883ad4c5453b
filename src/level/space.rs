//! Finding the space that a point in the air belongs to, such as a noise or a camera's lens.
//!
//! Unlike someone's feet, such a point may be just under a ceiling, on a wall, or a little way
//! inside one.

use glam::Vec3;

use super::locate::{Heights, MAX_DEPTH, graze};
use super::solids::KNEE_HEIGHT;
use super::triangle::Surface;
use super::{Ground, Level};

/// A point that has sunk no more than this many metres into a floor is still on top of it.
pub(crate) const SUNK: f32 = 0.03;

/// A point in the air belongs to the floor below it, however far down that is.
const AIRBORNE: Heights = Heights {
    above: 0.0,
    above_cost: 0.25,
    below: 0.0,
    below_cost: 12.0,
};

/// The floor under a point is its node's floor if their heights differ by no more than this many
/// metres.
const SAME_FLOOR: f32 = 1.0;

/// A point on or in a wall is visited from this many metres out.
const STAND_OFF: f32 = 0.4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Space {
    pub node: u32,
    /// The point, moved clear of any surface that it was on or just inside.
    pub air: Vec3,
    /// Where someone would stand to be at the point.
    pub foot: Vec3,
    /// Whether the point is walled off from every node nearby, its own included.
    pub is_shut_away: bool,
}

impl Level {
    /// The space that holds the point `lift` above `position`, and a second one if the point is on
    /// a wall of no thickness. A node is chosen only if `allowed` accepts its position, unless no
    /// node nearby is accepted.
    pub(crate) fn spaces(
        &self,
        position: Vec3,
        lift: f32,
        allowed: impl Fn(Vec3) -> bool,
    ) -> (Space, Option<Space>) {
        let point = position + Vec3::Y * lift;
        let space = |node| self.space(position, lift, node);
        if let Ground::Grid(cells) = &self.ground
            && let Some(node) = cells.node_at(position)
            && allowed(self.position(node))
        {
            return (space(node), None);
        }
        let from = self.among_walls(point);
        let nearest = self.nearest(from, AIRBORNE);
        let node = self.nearest_in_reach((from, from), AIRBORNE, nearest, &allowed);
        let first = space(node.unwrap_or(nearest.1));

        let behind = 2.0 * point - first.air;
        if self.is_grid() || !self.occluders.has_wall(first.air, behind) {
            return (first, None);
        }
        let is_beyond = |place: Vec3| {
            let beside = point.move_towards(place + Vec3::Y * KNEE_HEIGHT, 2.0 * graze(point));
            self.occluders.has_wall(first.air, beside)
                && !self
                    .occluders
                    .blocked(beside, place + Vec3::Y * KNEE_HEIGHT)
                && allowed(place)
        };
        let radius = nearest.0 + 2.0 * self.spacing.max(1.0);
        let second = self.nearest_within(point, AIRBORNE, radius, |node, _| {
            is_beyond(self.position(node)).then_some(0.0)
        });
        (first, second.map(|(_, node)| space(node)))
    }

    /// The floor under a point in the air.
    pub(crate) fn floor_under(&self, position: Vec3) -> Space {
        self.spaces(position, SUNK, |_| true).0
    }

    fn space(&self, position: Vec3, lift: f32, node: u32) -> Space {
        let (point, home) = (position + Vec3::Y * lift, self.position(node));
        let knee = home + Vec3::Y * KNEE_HEIGHT;
        let [from, to] = [point, knee].map(|end| self.among_walls(end));
        let (way, graze) = ((to - from).normalize_or_zero(), graze(point));
        let mut depth = None::<f32>;
        self.occluders.each_face(from - way * graze, to, |face| {
            let reach = (face.point - from).dot(way);
            if face.surface != Surface::Floor || reach > 0.0 {
                depth = Some(depth.map_or(reach, |depth| depth.max(reach)));
            }
        });
        // A point that is farther in is shut away, and stays where it is.
        let way_out = depth.filter(|&depth| depth <= MAX_DEPTH);
        let air = point + way * way_out.map_or(0.0, |depth| depth.max(0.0) + 2.0 * graze);

        let under = match way_out {
            Some(_) => air.move_towards(home.with_y(air.y), STAND_OFF),
            None => position,
        };
        let floor = (self.walkway)
            .floor_below(under.with_y(air.y), air.y - home.y + SAME_FLOOR)
            .map(|gap| air.y - gap)
            .filter(|floor| (floor - home.y).abs() <= SAME_FLOOR)
            .unwrap_or(home.y);
        // A position that is already on the floor keeps its exact height.
        let is_on_floor = (position.y - floor).abs() <= lift + 0.15;
        let foot = under.with_y(if is_on_floor { position.y } else { floor });
        let is_shut_away = depth.is_some() && way_out.is_none();
        let is_cut_off = is_shut_away || foot != position && self.has_wall_underway(foot, home);
        Space {
            node,
            air,
            foot: if is_cut_off { home } else { foot },
            is_shut_away,
        }
    }
}
