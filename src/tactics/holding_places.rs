//! Where a guard who holds a way out stands, where it looks, and what it closes.

use glam::Vec3;

use super::outflow::{Branch, Outflow};
use crate::agents::Station;
use crate::base::math;
use crate::environment::Environment;

/// A holder closes the viewpoints that it sees within this many metres.
const HELD_RADIUS: f32 = 6.0;

/// A holder watches the way by which most belief would come, up to this many metres along it.
const WATCHED_DISTANCE: f32 = 9.0;
/// It looks this many radians to either side of that in turn, for about `GLANCE_TIME` seconds each.
const GLANCES: [f32; 4] = [0.0, 0.5, 0.0, -0.5];
const GLANCE_TIME: f64 = 1.5;

/// Whether a guard at `station` would stop a target who came by a viewpoint.
pub(super) fn closes(environment: &Environment, station: &Station, viewpoint: u32) -> bool {
    let viewpoints = environment.viewpoints();
    let node = viewpoints.node(viewpoint);
    let distance = environment.level.position(node).distance(station.place);
    distance < HELD_RADIUS && environment.level.sees(station.node, node)
        || viewpoints.sector(station.node) == viewpoint
}

/// The node from which to hold the way out at `branch`: that of the guard's `own` station if it will
/// do, or else the `exit`, or the node just inside the opening by which the way enters the branch's room.
pub(super) fn stand_at(
    environment: &Environment,
    outflow: &Outflow,
    branch: &Branch,
    own: Option<Station>,
    exit: u32,
) -> u32 {
    if let Some(own) = own.filter(|own| closes(environment, own, branch.viewpoint)) {
        return own.node;
    }
    let Some(inward) = outflow.onward(branch).and(outflow.inward(branch)) else {
        return exit;
    };
    let (level, room) = (&environment.level, branch.room(environment));
    let [from, to] = [inward, branch].map(|it| environment.viewpoint_position(it.viewpoint));
    let nodes = (level.openings().iter()).filter_map(|opening| {
        let own_side = (opening.room == room).then_some(opening.node);
        own_side.or((opening.other_room == room).then_some(opening.other_node))
    });
    let detour =
        |node: u32| level.position(node).distance(from) + level.position(node).distance(to);
    let nearest = nodes.min_by_key(|&node| detour(node).to_bits());
    nearest.unwrap_or(environment.viewpoints().node(branch.viewpoint))
}

/// The place that a guard at `node` looks at now, to hold the way out at `branch`.
pub(super) fn watch_from(
    environment: &Environment,
    outflow: &Outflow,
    branch: &Branch,
    node: u32,
    now: f64,
) -> Vec3 {
    /// The way in is followed for this many viewpoints.
    const STEPS: usize = 5;
    let (level, place) = (&environment.level, environment.level.position(node));
    let way_in = std::iter::successors(outflow.inward(branch), |it| outflow.inward(it));
    let way_in = (way_in.take(STEPS)).map(|it| environment.viewpoints().node(it.viewpoint));
    let is_in_view = |&other: &u32| {
        (1.0..=WATCHED_DISTANCE).contains(&level.position(other).distance(place))
            && level.sees(node, other)
    };
    let watched = (way_in.clone().filter(is_in_view).last()).or(way_in.clone().next());
    let watched = watched.unwrap_or(level.rooms()[level.room_of(node) as usize].node);
    let way = math::towards(place, level.position(watched));
    let glance = GLANCES[(now / GLANCE_TIME) as usize % GLANCES.len()];
    place + math::from_xz(way.rotate(math::direction(glance))) * WATCHED_DISTANCE
}
