//! What free patrols are after: whatever has gone unwatched longest, in their own part of the
//! level.

use glam::Vec3;

use super::squad::Squad;
use crate::octet::{self, LANES, Lanes};
use crate::simd::vectorised;
use crate::site::Site;

/// How long everything counts as having gone unwatched when a squad first patrols, in seconds.
const FIRST_UNWATCHED: f32 = 200.0;

/// The share of its worth that a place keeps when a mate is nearer to it.
const MATES_PART: f32 = 0.02;

/// The most mates that a patrol keeps clear of.
const MAX_MATES: usize = 16;

/// The times at which each node was last viewed, for a squad that has not patrolled yet.
pub(super) fn never_viewed(site: &Site, now: f64) -> Vec<Lanes> {
    octet::pack(site.nodes().map(|_| now as f32 - FIRST_UNWATCHED))
}

/// What it is worth to view the nodes of a slice.
///
/// It grows so steeply with the time unwatched that one forgotten corner outweighs a hall seen a
/// minute ago.
#[inline(always)]
pub(super) fn staleness(site: &Site, squad: &Squad, slice: usize, now: f64) -> Lanes {
    let minutes =
        squad.viewed[slice].map(|viewed| ((now as f32 - viewed) * (1.0 / 60.0)).clamp(0.01, 20.0));
    let squared = octet::multiply(minutes, minutes);
    octet::multiply(
        octet::multiply(squared, squared),
        octet::multiply(site.area_slices()[slice], [1e-3; LANES]),
    )
}

/// Writes the worth of every node to a guard at `own`, whose mates on patrol are at `mates`.
pub(super) fn appraise(
    site: &Site,
    squad: &Squad,
    own: Vec3,
    mut mates: impl Iterator<Item = Vec3>,
    now: f64,
    worth: &mut [Lanes],
) {
    let mates: [Option<Vec3>; MAX_MATES] = std::array::from_fn(|_| mates.next());
    // A mate is nearer to whatever lies beyond the plane halfway to it.
    let planes = mates.map(|mate| {
        let way = mate.unwrap_or(own) - own;
        way.extend(way.length_squared() / 2.0)
    });
    let planes: [[f32; MAX_MATES]; 4] = [0, 1, 2, 3].map(|axis| planes.map(|plane| plane[axis]));
    vectorised!(site.simd(), _simd => {
        for (slice, worth) in worth.iter_mut().enumerate() {
            let (place, [x, y, z, halfway]) = (site.positions()[slice * LANES] - own, &planes);
            let is_nearer = |mate: usize| x[mate] * place.x + y[mate] * place.y + z[mate] * place.z > halfway[mate];
            let is_a_mates = (0..MAX_MATES).fold(false, |any, mate| any | is_nearer(mate));
            let share = if is_a_mates { MATES_PART } else { 1.0 };
            *worth = octet::multiply(staleness(site, squad, slice, now), [share; LANES]);
        }
    });
}
