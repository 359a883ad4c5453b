//! Divides a lattice of nodes into parts by a watershed on clearance (Beucher and Lantuéjoul 1979).
//!
//! Each node joins the neighbour towards which its clearance rises fastest. So each part forms round
//! the middle of a space, and two parts meet where the floor is narrowest. A corridor has no such
//! middle, and falls into many small parts, which `merging` puts together.

use crate::base::pace::Pace;
use crate::level::{Groups, Level};

/// Clearance that rises by less than this for each metre is level.
const LEAST_RISE: f32 = 0.1;

pub(super) async fn divide(
    pace: &Pace,
    level: &Level,
    clearances: &[f32],
    is_on_stairs: &[bool],
) -> Groups {
    let mut parts = Groups::new(level.node_count());
    pace.each(level.node_count(), 100, |node| {
        let mut steepest = (LEAST_RISE, node as u32);
        for edge in level.floor_edges(node as u32) {
            let to = edge.to() as usize;
            let rise = (clearances[to] - clearances[node]) / edge.length;
            match (is_on_stairs[node], is_on_stairs[to]) {
                (true, true) => parts.join(node as u32, edge.to()),
                (false, false) if rise > steepest.0 => steepest = (rise, edge.to()),
                _ => {}
            }
        }
        parts.join(node as u32, steepest.1);
    })
    .await;
    parts
}
