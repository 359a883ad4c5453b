//! How fast a guard notices something, using view zones like those of Thief-style games.
//!
//! The same rate decides whether a target is detected and how much a look rules out.

use glam::Vec3;

use super::target::RUNNING;
use super::{Stance, Target};
use crate::agents::Body;
use crate::base::math;
use crate::environment::{AreaKind, Environment, LEAST_CLARITY, PLAIN_CLARITY, PLAIN_LIGHT};
use crate::settings::{TargetDef, Zone};

/// The visibility and the height of a crouching target, as shares of a standing one's.
pub(super) const CROUCH_VISIBILITY: f32 = 0.5;
pub(super) const CROUCH_SHARE: f32 = crate::level::CROUCH_HEIGHT / 1.6;

pub(super) const BODY_POINTS: usize = 5;
/// The heights of the head, the shoulders, the chest and the knees, as shares of the eyes'.
pub(super) const POINT_HEIGHTS: [f32; 4] = [1.0, 0.8, 0.65, 0.3];

/// A rate that fills the meter within a tick.
const AT_ONCE: f32 = 1000.0;

/// How near a hidden target must be to a spot to be in it, in metres.
const INSIDE_SPOT: f32 = 1.5;

/// What gives a target away to a guard who has it in sight.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Clues {
    /// The quickest of the guard's zones that holds the target.
    pub zone: Zone,
    /// The light on the target, from 0 to 1.
    pub light: f32,
    /// The target's stance.
    pub stance: Stance,
    /// The target's speed, in metres a second.
    pub speed: f32,
    /// The share of the target's body that nothing hides.
    pub in_view: f32,
    /// How suspicious the target looks where it is, from 0 to 1.
    pub suspicion: f32,
    /// The share of sight that smoke or other screens leave of its clearest part, from 0 to 1.
    pub clarity: f32,
}

impl Clues {
    /// Whether a guard who is already suspicious or alert recognises the target at once.
    pub fn are_plain(&self) -> bool {
        self.light >= PLAIN_LIGHT && self.clarity >= PLAIN_CLARITY && self.suspicion >= 1.0
    }

    /// How fast these clues alert a calm guard: 1 divided by the seconds from unaware to alert.
    pub fn rate(&self) -> f32 {
        let stance = match self.stance {
            Stance::Crouching => CROUCH_VISIBILITY,
            _ => 1.0,
        };
        let motion = 1.0 + 0.5 * (self.speed / RUNNING).min(1.0);
        let visibility = visibility(self.light) * stance * motion * self.in_view * self.suspicion;
        rate(&self.zone, visibility * self.clarity)
    }
}

/// What a guard perceives of a target in one tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Percept {
    pub position: Vec3,
    pub velocity: Vec3,
    /// How fast this alerts a calm guard: 1 divided by the seconds from unaware to alert.
    pub rate: f32,
    /// Whether a guard who is already aware recognises the target at once.
    pub plain: bool,
    pub touching: bool,
    /// How near the guard must be to touch the target, in metres.
    pub reach: f32,
    /// The points of the target's body that the level does not hide. All are `None` if the guard
    /// found the target by touch or in a hiding spot.
    pub points: [Option<Vec3>; BODY_POINTS],
    pub clues: Option<Clues>,
}

/// A guard reaches at least this many metres past the distance at which the two bodies touch,
/// because the game's physics keeps them from getting any closer.
const MIN_ARM_LENGTH: f32 = 0.15;

/// Two bodies bump when the gap between them is under this many metres.
const BUMP_GAP: f32 = 0.03;

/// The share of a zone's range that is left in pitch darkness.
pub(super) const DARK_REACH: f32 = 0.15;

/// The share of a zone's range that is left in `light`.
pub(crate) fn reach(light: f32) -> f32 {
    DARK_REACH + (1.0 - DARK_REACH) * light.sqrt()
}

/// How fast `zone` notices something of `visibility`, which is 1 for a lit, standing, still target
/// in full view.
pub(super) fn rate(zone: &Zone, visibility: f32) -> f32 {
    /// Extra seconds that are scaled with the zone's time, so that even an instant zone is slow to
    /// notice what is hard to see.
    const HESITATION: f32 = 0.25;
    let seconds = (zone.notice_time + HESITATION) / visibility - HESITATION;
    1.0 / seconds.max(1.0 / AT_ONCE)
}

/// The visibility factor for `light`. It is never 0, because pitch darkness still shows an outline.
pub(super) fn visibility(light: f32) -> f32 {
    light.max(0.05)
}

/// What a guard perceives of a target now, if anything. `opened` is the hiding spot that the guard
/// is looking into. A guard who `is_tracking` the target has not taken its eyes off it, so no
/// disguise fools it.
pub(super) fn perceive(
    environment: &Environment,
    body: &Body,
    target: &Target,
    opened: Option<Vec3>,
    is_tracking: impl FnOnce() -> bool,
) -> Option<Percept> {
    let pose = (target.pose).filter(|pose| pose.stance != Stance::Hidden || opened.is_some())?;
    let position = pose.position;
    let arm = match body.def.reach {
        0.0 => 0.0,
        reach => reach.max(body.def.radius + target.def.radius + MIN_ARM_LENGTH),
    };
    let farthest = body.sight_range().max(arm) + body.def.eye_height + target.def.eye_height;
    if body.position.distance_squared(position) > farthest * farthest
        || environment.is_in(AreaKind::Safe, position)
    {
        return None;
    }
    let height = target.def.eye_height
        * if pose.stance == Stance::Standing {
            1.0
        } else {
            CROUCH_SHARE
        };
    let at = |share: f32| position + Vec3::Y * (height * share);
    let is_near = math::ground_distance(body.position, position) <= arm;
    let percept = Percept {
        position,
        velocity: pose.velocity,
        rate: AT_ONCE,
        plain: true,
        touching: is_near,
        reach: arm,
        points: [None; BODY_POINTS],
        clues: None,
    };
    if pose.stance == Stance::Hidden {
        return opened
            .filter(|&spot| math::ground_distance(spot, position) <= INSIDE_SPOT)
            .filter(|&spot| environment.is_reached_from_spot(spot, position))
            .map(|_| percept);
    }
    let suspicion = match target.suspicion_to(environment, body, position) {
        ..1.0 if is_tracking() => 1.0,
        suspicion => suspicion,
    };
    // A guard reaches out only for someone who looks wrong. Anyone in disguise must bump into it.
    let bump = body.def.radius + target.def.radius + BUMP_GAP;
    if is_near
        && (suspicion >= 1.0 || math::ground_distance(body.position, position) <= bump)
        && body.can_walk()
        && environment.can_touch(body.position + Vec3::Y * (height / 2.0), at(0.5))
    {
        // A bump always makes a guard suspicious. A disguise then slows its alarm, as it would in a
        // zone that notices at once, and a perfect one gives a rate of 0.
        let zone = Zone {
            notice_time: 0.0,
            ..Zone::default()
        };
        return Some(Percept {
            rate: rate(&zone, suspicion),
            ..percept
        });
    }

    let half_width = 0.125 * target.def.eye_height;
    let shoulder = math::from_xz(math::towards(body.position, position).perp()) * half_width;
    let [head, neck, chest, knees] = POINT_HEIGHTS.map(at);
    let points = [head, chest, neck + shoulder, neck - shoulder, knees];
    let zone_in = |light: f32| {
        let zones = (points.iter()).filter_map(|&point| body.zone_holding(point, reach(light)));
        zones.min_by(|a, b| a.notice_time.total_cmp(&b.notice_time))
    };
    // The light is looked up last, because each lamp that shines on the target costs a ray.
    zone_in(1.0).filter(|_| suspicion > 0.0)?;
    let enough = |clarity: f32| Some(clarity).filter(|&it| it >= LEAST_CLARITY);
    let clarity = |from, to| enough(environment.clarity(from, to));
    let mut clarities = match environment.is_plainly_open(body.eye(), [head, knees], half_width) {
        true => points.map(|point| enough(environment.screened_clarity(body.eye(), point))),
        false => points.map(|point| clarity(body.eye(), point)),
    };
    if let [None, None, left, right, None] = &mut clarities {
        // A shoulder that alone is in view may be poking through a thin wall or a door.
        for (shoulder, point) in [(left, points[2]), (right, points[3])] {
            shoulder.take_if(|_| clarity(neck, point).is_none());
        }
    }
    let clearest = clarities.into_iter().flatten().reduce(f32::max)?;
    let light = target.light(environment, position);
    let clues = Clues {
        zone: *zone_in(light)?,
        light,
        stance: pose.stance,
        speed: pose.velocity.length(),
        in_view: clarities.iter().flatten().sum::<f32>() / clearest / BODY_POINTS as f32,
        suspicion,
        clarity: clearest,
    };
    Some(Percept {
        rate: clues.rate(),
        clues: Some(clues),
        plain: clues.are_plain(),
        touching: false,
        points: std::array::from_fn(|point| clarities[point].map(|_| points[point])),
        ..percept
    })
}

/// How fast a calm guard would notice a target that stood still at `position`.
pub(crate) fn rate_at(
    environment: &Environment,
    body: &Body,
    def: &TargetDef,
    position: Vec3,
    stance: Stance,
) -> f32 {
    let mut target = Target::new(def, None, 0.0);
    target.set_pose(position, stance, 0.0);
    perceive(environment, body, &target, None, || false).map_or(0.0, |it| it.rate)
}

/// How fast a guard notices something that lies on the floor at `position`.
pub(super) fn evidence_rate(environment: &Environment, body: &Body, position: Vec3) -> f32 {
    let light = || environment.light_at(position);
    object_rate(environment, body, position + Vec3::Y * 0.3, light)
}

/// How fast a guard notices something at `point`, on which there is so much `light`.
pub(super) fn object_rate(
    environment: &Environment,
    body: &Body,
    point: Vec3,
    light: impl FnOnce() -> f32,
) -> f32 {
    let underfoot = math::ground_distance(body.position, point) <= body.def.reach;
    if underfoot {
        let is_found =
            !environment.is_hidden(body.eye(), point) || environment.can_touch(body.eye(), point);
        return AT_ONCE * f32::from(is_found);
    }
    // Test in full light first. Most things are out of range in any light, which saves looking their
    // light up.
    let rate_in_view = || {
        body.zone_holding(point, reach(1.0))?;
        let clarity =
            Some(environment.clarity(body.eye(), point)).filter(|&it| it >= LEAST_CLARITY)?;
        let light = light();
        Some(rate(
            body.zone_holding(point, reach(light))?,
            visibility(light) * clarity,
        ))
    };
    rate_in_view().unwrap_or(0.0)
}
