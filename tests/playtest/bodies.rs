//! How guards carry out their orders, and what stops them.

use glam::{Vec2, Vec3, Vec3Swizzles};
use hunch::Order;

use crate::dice::direction;
use crate::guards::Guard;
use crate::site::{Jump, Material, PANE, Site, lift, storey};

/// The distance between the centres of two people who touch, in metres.
pub const TOUCHING: f32 = 0.6;

/// How near a solid body's centre can come to a wall. It is less than the body's radius, because
/// the centres of a fine grid's cells are only 0.25 m from its walls.
const WALL_CLEARANCE: f32 = 0.24;

/// A long frame's move is made in steps of at most this many metres, so that nobody tunnels.
pub const STRIDE: f32 = 0.2;

/// How fast people jump out and fall, in metres a second.
const JUMP_SPEED: f32 = 5.0;

/// Hunch joins the nodes nearest to a jump's two ends, which lie within this many metres of them.
const JUMP_REACH: f32 = 2.0;

pub struct Physics<'a> {
    pub site: &'a Site,
    /// Whether walls and people block guards. If not, only a door that it has asked for stops one.
    pub is_solid: bool,

    pub seconds: f32,
}

impl Physics<'_> {
    /// Moves and turns a guard among the `others`.
    pub fn obey(&self, guard: &mut Guard, others: &[Vec3]) {
        let order = guard.order;
        self.turn(guard);
        guard.crossed = None;
        guard.jump = guard
            .jump
            .or_else(|| self.ordered_jump(guard.position, &order));
        if let Some(jump) = guard.jump {
            let foot = landing(jump.foot, others.iter().copied());
            guard.position = fall(guard.position, foot, self.seconds);
            guard.jump = (guard.position != foot).then_some(jump);
            return;
        }
        let mut left = order.speed * self.seconds;
        while left > 0.0 && guard.position.xz() != order.next.xz() {
            let (from, stride) = (guard.position, left.min(STRIDE));
            let wanted = from.xz().move_towards(order.next.xz(), stride);
            let to = self.slide(from, wanted, &order, others);
            let crossed = self.site.crossed(from, to);
            if self.is_solid && crossed.is_some() {
                break;
            }
            guard.crossed = guard.crossed.or(crossed);
            guard.position = self.site.settle(from, to);
            left -= stride;
        }
    }

    fn turn(&self, guard: &mut Guard) {
        let Some(wanted) = (guard.order.look_at - guard.position).xz().try_normalize() else {
            return;
        };
        let limit = direction(guard.def.turn_rate * self.seconds);
        guard.facing = if guard.facing.dot(wanted) >= limit.x {
            wanted
        } else {
            let side = guard.facing.perp_dot(wanted).signum();
            limit
                .with_y(limit.y * side)
                .rotate(guard.facing)
                .normalize()
        };
    }

    /// The jump that an order means, if any.
    fn ordered_jump(&self, position: Vec3, order: &Order) -> Option<Jump> {
        if order.speed == 0.0 || storey(position) <= storey(order.next) {
            return None;
        }

        (self.site.jumps.iter().copied()).find(|jump| {
            jump.top.distance(position) < JUMP_REACH && jump.foot.distance(order.next) < JUMP_REACH
        })
    }

    /// Where a step ends, once it has slid along whatever is in its way.
    fn slide(&self, from: Vec3, wanted: Vec2, order: &Order, others: &[Vec3]) -> Vec2 {
        let start = from.xz();
        let people = others
            .iter()
            .filter(|other| self.is_solid && (other.y - from.y).abs() < 1.5);
        let mut to = people.clone().fold(wanted, |to, other| {
            keep_off(start, to, other.xz(), TOUCHING)
        });
        for barrier in self.site.near(from) {
            let clearance = match barrier.material {
                material if !self.site.is_solid(material) => continue,
                Material::Door(door) if self.site.doors[door].id == order.door => {
                    WALL_CLEARANCE + PANE / 2.0
                }
                _ if !self.is_solid => continue,
                Material::Wall | Material::Ledge => WALL_CLEARANCE,
                Material::Door(_) | Material::Window => WALL_CLEARANCE + PANE / 2.0,
            };
            to = keep_off(start, to, barrier.nearest(to), clearance);
        }
        // A wall may have pushed the body back into someone, and then there is no way through.
        let mut people = people;
        let is_wedged = people.any(|other| {
            other.xz().distance(to) < other.xz().distance(start).min(TOUCHING - 0.02) - 1e-4
        });
        if is_wedged { start } else { to }
    }
}

/// Keeps the end of a step `clearance` from an obstacle, or as far from it as the step began.
fn keep_off(from: Vec2, to: Vec2, obstacle: Vec2, clearance: f32) -> Vec2 {
    if to.distance_squared(obstacle) >= clearance * clearance {
        return to;
    }
    let least = from
        .distance(obstacle)
        .min(clearance)
        .max(to.distance(obstacle));
    (to - obstacle)
        .try_normalize()
        .map_or(from, |away| obstacle + away * least)
}

/// Where to come down at the foot of a jump, so as not to land on anyone.
pub fn landing(foot: Vec3, people: impl Iterator<Item = Vec3> + Clone) -> Vec3 {
    let offsets = [
        (0, 0),
        (1, 0),
        (0, 1),
        (-1, 0),
        (0, -1),
        (1, 1),
        (-1, -1),
        (1, -1),
        (-1, 1),
    ];
    let is_free = |place: &Vec3| {
        people
            .clone()
            .all(|other| other.distance(*place) > TOUCHING)
    };
    let mut places =
        (offsets.into_iter()).map(|(x, z)| foot + Vec3::new(x as f32, 0.0, z as f32) * 0.7);
    places.find(is_free).unwrap_or(foot)
}

/// The next position of someone who jumps out over `foot`, and then falls to it.
pub fn fall(position: Vec3, foot: Vec3, seconds: f32) -> Vec3 {
    let above = lift(foot.xz(), position.y);
    position.move_towards(
        if position == above { foot } else { above },
        JUMP_SPEED * seconds,
    )
}
