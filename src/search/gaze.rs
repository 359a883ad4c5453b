//! Where a guard should look: the direction that shows the most belief for the time that it takes
//! to turn.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::route::Route;
use crate::body::Body;
use crate::level::Wedge;
use crate::math;
use crate::octet::{LANES, Lanes};
use crate::site::Site;

const DIRECTIONS: usize = 24;
const STEP: f32 = TAU / DIRECTIONS as f32;

/// A guard looks for what it will see this many seconds along its route, since turning takes time.
const FORESIGHT: f32 = 0.15;

/// Added to every turn's time, in seconds, so that a slight turn is not infinitely better than a
/// large one.
const OVERHEAD: f32 = 1.0;

/// Extra worth for each radian off the guard's heading: what lies ahead can still be seen later.
const SIDELONG: f32 = 0.7;

/// Less belief than this is not worth turning the head for.
const NEGLIGIBLE: f32 = 1e-5;

/// A point to look at, or `None` to look along the route. `freedom` is the share of its look angle
/// that it uses.
pub(super) fn choose(
    site: &Site,
    body: &Body,
    route: &Route,
    freedom: f32,
    worth: impl Fn(usize) -> Lanes,
) -> Option<Vec3> {
    let (def, zone) = (&body.def, body.main_zone());
    let from = route.ahead(body.position, def.run_speed * FORESIGHT);
    // For each direction, the worth that lies that way, and its sums of height and distance.
    let mut bins = [Vec3::ZERO; DIRECTIONS];
    site.view(
        site.locate(from),
        from,
        &[Wedge::all_round(zone.range)],
        |octet| {
            let values = worth(octet.slice());
            for node in octet.nodes() {
                let belief = values[node as usize % LANES];
                if belief > 1e-8 {
                    let offset = site.position(node) - from;
                    bins[bin(offset.xz())] +=
                        belief * Vec3::new(1.0, offset.y, offset.xz().length());
                }
            }
        },
    );

    let facing = math::bearing(body.facing);
    let heading = route
        .points()
        .first()
        .map(|&next| math::bearing((next - body.position).xz()));
    let freedom = def.look_angle * freedom;
    let half_width = ((zone.width / 2.0 / STEP + 0.5) as usize).min(DIRECTIONS / 2);
    let mut best = None;
    let mut best_score = 0.0;
    for direction in 0..DIRECTIONS {
        let bearing = direction as f32 * STEP;
        if heading.is_some_and(|heading| math::turn(heading, bearing) > freedom) {
            continue;
        }
        // The edges of the view count for less, which centres what the guard is after.
        let shown: Vec3 = (0..=2 * half_width)
            .map(|index| {
                let off_centre = index.abs_diff(half_width) as f32 / (half_width + 1) as f32;
                bins[(direction + DIRECTIONS + index - half_width) % DIRECTIONS]
                    * (1.0 - 0.8 * off_centre * off_centre)
            })
            .sum();
        let aside = heading.map_or(0.0, |heading| math::turn(heading, bearing));
        let score = shown.x * (1.0 + SIDELONG * aside)
            / (math::turn(facing, bearing) / def.turn_rate + OVERHEAD);
        if shown.x > NEGLIGIBLE && score > best_score {
            (best, best_score) = (Some((bearing, shown / shown.x)), score);
        }
    }
    best.map(|(bearing, mean)| {
        from + math::level(math::direction(bearing) * mean.z.max(4.0)) + Vec3::Y * mean.y
    })
}

/// The nearest of the directions to `offset`, by an arctangent that is good to a third of a degree.
fn bin(offset: Vec2) -> usize {
    let size = offset.abs();
    let slope = size.min_element() / size.max_element().max(1e-9);
    let eighth = DIRECTIONS as f32 / 8.0;
    let mut steps = slope * (eighth + (0.273 / STEP) * (1.0 - slope));
    steps = if size.y > size.x {
        2.0 * eighth - steps
    } else {
        steps
    };
    steps = if offset.x < 0.0 {
        4.0 * eighth - steps
    } else {
        steps
    };
    steps = if offset.y < 0.0 {
        8.0 * eighth - steps
    } else {
        steps
    };
    (steps + 0.5) as usize % DIRECTIONS
}
