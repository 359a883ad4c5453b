//! What free patrols are after: whatever has gone unwatched longest, in their own part of the
//! level.

use fearless_simd::{f32x8, prelude::*};
use glam::{Vec3, Vec4};

use super::squad::Squad;
use crate::base::lanes::{self, LANES, Lanes};
use crate::base::simd::vectorised;
use crate::environment::Environment;

/// How long everything counts as having gone unwatched when a squad first patrols, in seconds.
const FIRST_UNWATCHED: f32 = 200.0;

/// The share of its worth that a place keeps when a mate is nearer to it.
const MATES_PART: f32 = 0.02;

/// The most mates that a patrol keeps clear of.
const MAX_MATES: usize = 2 * LANES;

/// The times at which each node was last viewed, for a squad that has not patrolled yet.
pub(super) fn never_viewed(environment: &Environment, now: f64) -> Vec<Lanes> {
    lanes::pack(
        environment
            .level
            .nodes()
            .map(|_| now as f32 - FIRST_UNWATCHED),
    )
}

/// What it is worth to view the nodes of a slice.
///
/// It grows so steeply with the time unwatched that one forgotten corner outweighs a hall seen a
/// minute ago.
pub(super) fn staleness(environment: &Environment, squad: &Squad, slice: usize, now: f64) -> Lanes {
    staleness_of(
        squad.viewed[slice],
        environment.level.area_slices()[slice],
        now as f32,
        1.0,
    )
}

#[inline(always)]
fn staleness_of(viewed: Lanes, areas: Lanes, now: f32, share: f32) -> Lanes {
    lanes::by_halves(viewed, areas, |viewed, areas| {
        let minutes = ((now - viewed) * (1.0 / 60.0)).clamp(Vec4::splat(0.01), Vec4::splat(20.0));
        (minutes * minutes) * (minutes * minutes) * areas * (1e-3 * share)
    })
}

/// Writes the worth of every node to a guard at `own`, whose mates on patrol are at `mates`.
pub(super) fn appraise(
    environment: &Environment,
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
    let by_axis = [0, LANES].map(|first| {
        [0, 1, 2, 3].map(|axis| std::array::from_fn(|mate| planes[first + mate][axis]))
    });
    vectorised!(environment.level.simd(), simd => {
        let planes = by_axis.map(|planes| planes.map(|axis| f32x8::load_array(simd, axis)));
        let places = environment.level.positions().iter().step_by(LANES);
        for (((worth, &place), &viewed), &areas) in worth.iter_mut().zip(places).zip(&squad.viewed).zip(environment.level.area_slices()) {
            let (place, mut nearer) = (place - own, 0);
            for [x, y, z, halfway] in planes {
                nearer |= (x * place.x + y * place.y + z * place.z).simd_gt(halfway).to_bitmask();
            }
            let share = if nearer == 0 { 1.0 } else { MATES_PART };
            *worth = staleness_of(viewed, areas, now as f32, share);
        }
    });
}
