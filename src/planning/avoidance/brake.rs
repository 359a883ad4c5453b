//! The top speed at which a guard cannot walk into anyone during the next step.
//!
//! Each of two guards may close only half of the gap between them, so they cannot overlap whatever
//! the other does. These are the buffered Voronoi cells of Zhou, Wang, Bandyopadhyay and Schwager
//! (2017). The brake never turns a guard, so it cannot send one into a wall.

use glam::{Vec2, Vec3Swizzles};

use super::crowd::{self, Kind, Person};
use super::detour::ARMS_LENGTH;
use super::{Navigators, Scene};
use crate::base::math;

/// The brake allows for a step of at least this many seconds, because frames vary.
const SHORTEST_STEP: f32 = 1.0 / 30.0;
/// A guard closes the last of the gap to its quarry in about this many seconds.
const CLOSING_TIME: f32 = 0.08;
/// A heading whose cosine towards someone is less than this only brushes past.
const BRUSHING: f32 = 0.05;
/// Bodies may sink this many metres into each other, so that rounding does not hold a guard fast.
const GIVE: f32 = 0.01;

/// The guard's top speed, or `None` if nobody limits it.
pub(super) fn top_speed(scene: Scene, navigators: &Navigators, person: &Person) -> Option<f32> {
    let navigator = &navigators[person.id];
    let speed = Some(navigator.speed()).filter(|&speed| speed > 0.0)?;
    let heading = math::towards(person.position, navigator.points_ahead().next()?);
    let seconds = scene.seconds.max(SHORTEST_STEP);
    let range = (2.0 * speed * seconds.max(CLOSING_TIME)).min(4.0) + ARMS_LENGTH;
    let mut top = speed;
    // `closing` is how fast the guard may approach someone in the direction `towards`.
    let mut limit = |towards: Vec2, closing: f32, position| {
        let cosine = heading.dot(towards);
        if cosine > BRUSHING
            && closing < top * cosine
            && !crowd::is_walled_off(scene, person, position)
        {
            top = (closing / cosine).max(0.0);
        }
    };
    scene.crowd.each_near(person, range, |other| {
        let other_navigator = &navigators[other.id];
        if navigator.sidestep.wait.squeezes_past(other.id) {
            return;
        }
        let offset = (other.position - person.position).xz();
        let gap = offset.length() - person.radius - other.radius + GIVE;
        let mut towards = offset.normalize_or_zero();
        // Two who set off inside one another would stay so. The later one lets the other go first.
        if gap < -4.0 * GIVE
            && u64::from(other.id) < u64::from(person.id)
            && other_navigator.speed() > 0.0
            && other_navigator.sidestep.brake != Some(0.0)
            && heading.dot(towards) > -0.5
            && (other_navigator.points_ahead().next())
                .is_some_and(|next| math::towards(other.position, next).dot(towards) > -BRUSHING)
        {
            towards = heading;
        }
        limit(towards, 0.5 * gap / seconds, other.position);
    });
    crowd::each_target_near(scene, navigator, person, range, |target| {
        let towards = math::towards(person.position, target.position);
        let short_of_touching = (target.gap + GIVE) / seconds;
        let fleeing = target.track.velocity().dot(towards).max(0.0);
        let to_arms_length = fleeing + (target.gap - ARMS_LENGTH) / seconds.max(CLOSING_TIME);
        let closing = match target.kind {
            // In long frames, a guard gains on its quarry only by making for where that will be.
            Kind::Quarry if target.gap > 1.5 * ARMS_LENGTH => to_arms_length,
            Kind::Quarry => to_arms_length.min(short_of_touching),
            _ => 0.5 * short_of_touching,
        };
        limit(towards, closing, target.position);
    });
    (top < speed).then_some(top)
}
