//! Chooses where a guard looks: the direction that shows the most worth for the time that turning
//! to it takes.

use std::f32::consts::TAU;

use fearless_simd::{f32x8, i32x8, prelude::*};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::route::Route;
use crate::agents::Body;
use crate::base::lanes::{self, LANES, Lanes};
use crate::base::math;
use crate::base::node_set::NodeMask;
use crate::base::simd::vectorised;
use crate::environment::{Environment, LEAST_CLARITY};
use crate::level::{CROUCH_HEIGHT, Wedge};

const DIRECTIONS: usize = 24;
const STEP: f32 = TAU / DIRECTIONS as f32;

/// Turning takes time, so the gaze is chosen for where the guard will be in this many seconds.
const LOOK_AHEAD_TIME: f32 = 0.35;

/// Added to every turn's time, in seconds, so that a slight turn is not infinitely better than a
/// large one.
const TURN_OVERHEAD: f32 = 2.0;

/// The extra worth for each radian off the guard's heading. Side views are favoured because what
/// lies ahead can still be seen later.
const SIDEWAYS_BONUS: f32 = 1.6;

/// A direction that shows less worth than this is ignored.
const NEGLIGIBLE: f32 = 1e-5;

/// The effort of a choice, on top of the masks that it reads.
const CHOICE_EFFORT: usize = 80;

/// Working memory. Nothing in it outlasts a tick.
pub(crate) struct Gaze {
    /// Once this runs out, guards keep their gaze until a later tick.
    pub effort_left: i32,
    view: Vec<NodeMask>,
    /// The slices in view that have any worth, each with the worth of its nodes.
    worths: Vec<(usize, Lanes)>,
}

impl Gaze {
    pub fn new(node_count: usize) -> Self {
        let slices = node_count.div_ceil(LANES);
        Self {
            effort_left: 0,
            view: Vec::with_capacity(slices),
            worths: Vec::with_capacity(slices),
        }
    }

    /// The offset of a point to look at, or `None` to look along the route. The guard may turn its head by the
    /// share `freedom` of its `look_angle`.
    pub(super) fn choose(
        &mut self,
        environment: &Environment,
        body: &Body,
        route: &Route,
        freedom: f32,
        worth: impl Fn(usize) -> Lanes,
    ) -> Option<Vec3> {
        let zone = body.main_zone();
        let from = route.ahead(body.position, body.def.run_speed * LOOK_AHEAD_TIME);
        let all_round = [Wedge::all_round(zone.range)];
        let node = environment.locate(from);
        environment.view_for_planning(node, from, &all_round, &mut self.view);
        self.effort_left -= (CHOICE_EFFORT + environment.level.sight_size(node)) as i32;
        let sight = (from + Vec3::Y * body.def.eye_height, zone.range);
        environment.narrow_by_screens(sight, (CROUCH_HEIGHT, LEAST_CLARITY), &mut self.view);
        self.worths.resize(self.view.len(), (0, [0.0; LANES]));
        let mut count = 0;
        for node_mask in &self.view {
            let values = lanes::multiply(worth(node_mask.slice()), node_mask.ones());
            self.worths[count] = (node_mask.slice(), values);
            count += usize::from(lanes::below(values, 1e-8) != u8::MAX);
        }
        self.worths.truncate(count);
        if count == 0 {
            return None;
        }

        let bins = vectorised!(environment.level.simd(), simd => self.by_direction(simd, environment, from));
        let heading = route
            .points()
            .first()
            .map(|&next| (next - body.position).xz());
        let half_width = ((zone.width / 2.0 / STEP + 0.5) as usize).min(DIRECTIONS / 2);
        let way = math::direction(best_bearing(&bins, half_width, body, heading, freedom)?);
        let cosine = libm::cosf(((half_width as f32 + 0.6) * STEP).min(TAU / 2.0));
        let mean = vectorised!(environment.level.simd(), simd => self.mean_place(simd, environment, from, way, cosine));
        Some(math::from_xz(way * mean.x.max(4.0)) + Vec3::Y * mean.y)
    }

    /// The total worth in each direction from `from`.
    #[inline(always)]
    fn by_direction<S: Simd>(
        &self,
        simd: S,
        environment: &Environment,
        from: Vec3,
    ) -> [f32; DIRECTIONS] {
        // Each lane has its own bins. Neighbouring nodes usually lie in the same direction, so with
        // shared bins each addition would wait for the one before.
        let mut bins = [[0.0; LANES]; DIRECTIONS.next_power_of_two()];
        for (slice, worths) in &self.worths {
            let [x, _, z] = environment.level.offsets(simd, *slice, from);
            let nearest: i32x8<S> = (bearing_in_steps(x, z) + 0.5).to_int();
            for (lane, bin) in nearest.to_array().into_iter().enumerate() {
                bins[bin as usize % bins.len()][lane] += worths[lane];
            }
        }
        bins[0] = lanes::add(bins[0], bins[DIRECTIONS]);
        std::array::from_fn(|direction| lanes::sum(bins[direction]))
    }

    /// The mean distance and height of the nodes in a wedge, weighted by their worth.
    #[inline(always)]
    fn mean_place<S: Simd>(
        &self,
        simd: S,
        environment: &Environment,
        from: Vec3,
        way: Vec2,
        cosine: f32,
    ) -> Vec2 {
        let zero = f32x8::splat(simd, 0.0);
        let (mut whole, mut distances, mut heights) = (zero, zero, zero);
        for (slice, worths) in &self.worths {
            let [x, y, z] = environment.level.offsets(simd, *slice, from);
            let (distance, worths) = ((x * x + z * z).sqrt(), f32x8::load_array_ref(simd, worths));
            let inside = (x * way.x + z * way.y).simd_ge(distance * cosine) & worths.simd_gt(1e-8);
            let worths = inside.select(worths, zero);
            (whole, distances, heights) = (
                whole + worths,
                distances + worths * distance,
                heights + worths * y,
            );
        }
        let sums = Vec2::new(
            lanes::sum(distances.to_array()),
            lanes::sum(heights.to_array()),
        );
        sums / lanes::sum(whole.to_array()).max(1e-8)
    }
}

fn best_bearing(
    bins: &[f32; DIRECTIONS],
    half_width: usize,
    body: &Body,
    heading: Option<Vec2>,
    freedom: f32,
) -> Option<f32> {
    // Worth at the edges of the view counts for less, so that the guard looks straight at it.
    let (mut shown, thrice) = ([0.0; DIRECTIONS], [*bins; 3]);
    for index in 0..=2 * half_width {
        let off_centre = index.abs_diff(half_width) as f32 / (half_width + 1) as f32;
        let turned = &thrice.as_flattened()[DIRECTIONS + index - half_width..][..DIRECTIONS];
        for (shown, worth) in shown.iter_mut().zip(turned) {
            *shown += worth * (1.0 - 0.8 * off_centre * off_centre);
        }
    }
    let (facing, heading) = (math::bearing(body.facing), heading.map(math::bearing));
    let mut scores = [0.0; DIRECTIONS];
    for ((score, shown), direction) in scores.iter_mut().zip(shown).zip(0..) {
        let bearing = direction as f32 * STEP;
        let aside = heading.map_or(0.0, |heading| math::turn(heading, bearing));
        let seconds = math::turn(facing, bearing) / body.def.turn_rate + TURN_OVERHEAD;
        let is_worth_it = (shown > NEGLIGIBLE) & (aside <= body.def.look_angle * freedom);
        *score = shown * (1.0 + SIDEWAYS_BONUS * aside) / seconds * f32::from(is_worth_it);
    }
    let best = (0..DIRECTIONS).max_by_key(|&direction| scores[direction].to_bits())?;
    (scores[best] > 0.0).then_some(best as f32 * STEP)
}

/// Bearings on a scale from 0 to `DIRECTIONS`, from an approximate arctangent that is accurate to a
/// third of a degree.
#[inline(always)]
fn bearing_in_steps<S: Simd>(x: f32x8<S>, z: f32x8<S>) -> f32x8<S> {
    const EIGHTH: f32 = DIRECTIONS as f32 / 8.0;
    let slope =
        lanes::smaller(x.abs(), z.abs()) / lanes::larger(lanes::larger(x.abs(), z.abs()), 1e-9);
    let steps = slope * ((-slope + 1.0) * (0.273 / STEP) + EIGHTH);
    let steps = z
        .abs()
        .simd_gt(x.abs())
        .select(-steps + 2.0 * EIGHTH, steps);
    let steps = x.simd_lt(0.0).select(-steps + 4.0 * EIGHTH, steps);
    z.simd_lt(0.0).select(-steps + 8.0 * EIGHTH, steps)
}
