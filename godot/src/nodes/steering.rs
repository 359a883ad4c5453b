//! The parts of a guard's order that a script steers by.

use hunch::{GuardId, Order, Vec3};

use crate::space::Space;
use crate::stage::Stage;

/// Its values are kept in metres and converted when read, since most scripts read only some of them.
pub struct Steering {
    pub space: Space,
    pub velocity: Vec3,
    pub goal: Vec3,
    pub next: Vec3,
    pub look_point: Vec3,
    pub chore_place: Vec3,
    pub turn_rate: f32,
}

impl Steering {
    /// With no order, the guard stands at `position`.
    pub fn new(
        space: &Space,
        position: Vec3,
        order: Option<Order>,
        turn_rate: f32,
        seconds: f32,
    ) -> Self {
        let place = |field: fn(Order) -> Vec3| order.map_or(position, field);
        let walk = order.filter(|order| order.teleports == 0);
        let velocity = walk.map_or(Vec3::ZERO, |order| {
            let ahead = (order.next - position).with_y(0.0);
            // The speed is capped so that a long frame does not carry the guard past the corner.
            ahead.normalize_or_zero() * order.speed.min(ahead.length() / seconds)
        });
        Self {
            space: *space,
            velocity,
            goal: place(|order| order.goal),
            next: place(|order| order.next),
            look_point: place(|order| order.look_at),
            chore_place: place(|order| order.chore_place),
            turn_rate,
        }
    }
}

/// Where the route of a guard who stands at `position` first enters a teleporter.
pub fn first_entrance(stage: &Stage, guard: GuardId, position: Vec3) -> Option<Vec3> {
    let entrance = stage.world.read(|world| {
        let corners = world.route(guard)?;
        let mut legs = std::iter::once(&position).chain(corners).zip(corners);
        let leg = legs.find(|&(&from, &to)| world.level().teleports(from, to));
        Ok(leg.map(|(&from, _)| from))
    });
    entrance.ok()?
}
