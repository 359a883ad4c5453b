//! Refuses a navmesh that is past the limits before its nodes are placed, from its size and then
//! from a sample of its floor.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::cut::{measure, strip};
use super::grading::{Grading, block_width};
use super::mend::Floor;
use super::patches::SCRAP;
use crate::base::error::{Error, Result, check_count};
use crate::base::lanes::LANES;
use crate::base::math;
use crate::base::pace::Pace;
use crate::level::MAX_NODES;
use crate::level::sight::{CROUCH_HEIGHT, EYE_HEIGHT, NEAR_RANGE};
use crate::level::solids::Solids;
use crate::level::survey::{MAX_MASKS, MAX_PAIRS, too_much_sight};
use crate::level::units::CENTIMETRES;
use crate::settings::LevelDef;

/// The total length of a mesh's edges, in spacings, may be `MAX_EDGE_LENGTH` plus
/// `EDGE_LENGTH_PER_TRIANGLE` for each triangle. This bounds the cost of long, thin triangles.
const MAX_EDGE_LENGTH: usize = 6 * MAX_NODES;
const EDGE_LENGTH_PER_TRIANGLE: usize = 4;

/// A floor of fewer cells than this is not sampled, since placing its nodes is quick.
const FEW_CELLS: f64 = 150_000.0;

/// The places at which the nodes' density is sampled, and the lines of sight from each.
const SAMPLES: usize = 1024;
const LINES: usize = 8;

/// Borders, and the bends round corners, add up to this factor to the nodes that an area implies.
const EXTRA_NODES: f64 = 1.1;

/// A row of sight in the open has about this many nodes in each mask.
const NODES_PER_MASK: f64 = 0.8 * LANES as f64;

pub(super) fn check_nodes(count: usize) -> Result<()> {
    if count <= MAX_NODES {
        return Ok(());
    }
    Err(Error::TooLarge {
        argument: "the navmesh's nodes at this spacing",
        problem: format!("about {count} is more than the limit of {MAX_NODES}. {CENTIMETRES}"),
    })
}

/// Checks a floor of `area` square metres, whose triangles have `edge_length` metres of sides.
pub(super) fn check_size(
    area: f64,
    edge_length: f64,
    triangles: usize,
    def: &LevelDef,
) -> Result<()> {
    let cell = f64::from(def.spacing);
    let block = cell * f64::from(block_width(def));
    check_nodes((EXTRA_NODES * area / (block * block)) as usize)?;
    check_count(
        "the length of the navmesh's edges, in spacings",
        (edge_length / cell) as usize,
        MAX_EDGE_LENGTH + EDGE_LENGTH_PER_TRIANGLE * triangles,
    )
}

/// Checks the number of nodes, and how much they would see. `occluders` are `None` if the game
/// casts the rays.
pub(super) async fn check_sample(
    pace: &Pace,
    floor: &Floor,
    grading: &mut Grading<'_>,
    (walkway, occluders): (&Solids, Option<&Solids>),
    range: f32,
) -> Result<()> {
    if floor.area / f64::from(grading.spacing * grading.spacing) < FEW_CELLS {
        return Ok(());
    }
    let mut random = fastrand::Rng::with_seed(0);
    let (stride, mut ahead) = (floor.area / SAMPLES as f64, 0.5);
    // The sums over the samples of the nodes per square metre, and of that times the nodes in view
    // within the near range and within the whole range.
    let (mut nodes, mut pairs) = (0.0, [0.0; 2]);
    for &[a, b, c] in &floor.triangles {
        ahead -= 0.5 * f64::from((b - a).xz().perp_dot((c - a).xz())) / stride;
        while ahead < 0.0 {
            ahead += 1.0;
            let (far, across) = (random.f32().sqrt(), random.f32());
            let place = a.lerp(b.lerp(c, across), far);
            let own = density(grading, walkway, place);
            nodes += own;
            for (pairs, range) in pairs.iter_mut().zip([range.min(NEAR_RANGE), range]) {
                let disc = f64::from(std::f32::consts::PI * range * range);
                for _ in 0..occluders.map_or(0, |_| LINES) {
                    let way = math::direction(random.f32() * std::f32::consts::TAU);
                    let offset = way * range * random.f32().sqrt();
                    let seen =
                        occluders.and_then(|it| floor_in_view(walkway, it, place, offset, range));
                    let theirs = seen.map_or(0.0, |seen| density(grading, walkway, seen));
                    *pairs += own * theirs * disc / LINES as f64;
                }
            }
            pace.spend(30_000 + std::mem::take(&mut grading.effort))
                .await;
        }
        pace.spend(10).await;
    }
    check_nodes((EXTRA_NODES * nodes * stride) as usize)?;
    let [near, all] = pairs.map(|pairs| pairs * stride);
    if near / NODES_PER_MASK > MAX_MASKS || all > MAX_PAIRS {
        return Err(too_much_sight());
    }
    Ok(())
}

/// The highest floor at `offset` from `place` and within `range`, if it is in view from there.
fn floor_in_view(
    walkway: &Solids,
    occluders: &Solids,
    place: Vec3,
    offset: Vec2,
    range: f32,
) -> Option<Vec3> {
    let rise = (range * range - offset.length_squared()).max(1.0).sqrt();
    let top = place + math::from_xz(offset) + Vec3::Y * rise;
    let floor = top - Vec3::Y * walkway.floor_below(top, 2.0 * rise)?;
    let (eye, head) = (
        place + Vec3::Y * EYE_HEIGHT,
        floor + Vec3::Y * CROUCH_HEIGHT,
    );
    (!occluders.blocked(eye, head)).then_some(floor)
}

/// The nodes per square metre at a place on the floor.
fn density(grading: &mut Grading, walkway: &Solids, place: Vec3) -> f64 {
    let cell = grading.cell_at(place);
    let layout = grading.layout(grading.block_of(cell));
    let square = grading.square(layout, cell);
    let (width, index) = (
        f32::from(square.width) * grading.spacing,
        square.corner / i32::from(square.width),
    );
    let low = math::from_xz(index.as_vec2() * width).with_y(place.y - width);
    let mut area = 0.0;
    let bounds = (low, low + Vec3::new(width, 2.0 * width, width));
    walkway.floors.each_within(bounds, |triangle| {
        let part = strip(
            &strip(&triangle.corners, 2, index.y, width),
            0,
            index.x,
            width,
        );
        area += measure(&part).map_or(0.0, |part| part.0);
        grading.effort += 150;
    });
    1.0 / f64::from(area.clamp(SCRAP * grading.spacing * grading.spacing, width * width))
}
