//! The small habits that make a guard look alive: pausing, and glancing about while it stands.

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::agents::Body;
use crate::base::math;

/// How long a standing guard looks ahead between glances, and how long a glance lasts: the least
/// and the most seconds of each.
const AHEAD_TIME: (f64, f64) = (3.5, 7.0);
const GLANCE_TIME: (f64, f64) = (1.5, 3.0);
/// How long a searcher pauses where a new view opens up: the least and the most seconds.
const PAUSE_TIME: (f64, f64) = (0.6, 1.1);
/// The fewest seconds from the end of one pause to the start of another.
const BETWEEN_PAUSES: f64 = 3.0;

/// A change of heading whose cosine is under this is an about-turn.
const ABOUT_TURN: f32 = -0.3;
/// About-turns are in a row while each is within this many metres and seconds of the last.
const TURNING_DISTANCE: f32 = 3.0;
const TURNING_TIME: f64 = 8.0;
/// Before an about-turn, a guard stops for this many seconds for each earlier one in the row, up to
/// the second figure.
const HESITATION: (f64, f64) = (0.7, 1.8);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Manner {
    seed: u64,
    /// Whether the guard's last duty was its routine.
    pub is_on_routine: bool,
    paused_until: f64,
    /// Since when the guard has stood before a door that it has asked for.
    pub at_door_since: Option<f64>,
    /// The guard's node when it last checked for a new view.
    pub last_node: Option<u32>,
    stance: Option<Standing>,
    turns: Turns,
}

/// A guard's latest about-turns.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Turns {
    /// The direction in which the guard last walked.
    heading: Vec2,
    /// How many there have been in a row, and the place and time of the last.
    count: u8,
    last: (Vec3, f64),
    has_hesitated: bool,
}

/// Where a standing guard looks.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Standing {
    /// The middle of its arc.
    ahead: Vec3,
    /// The share of its `glance_angle` by which its head is turned, from -1 to 1, and until when.
    turn: f32,
    until: f64,
    /// The side of its last glance: 1 or -1.
    side: f32,
}

impl Turns {
    fn in_a_row(&self, position: Vec3, now: f64) -> u8 {
        let (place, time) = self.last;
        let is_recent = place.distance(position) <= TURNING_DISTANCE && now - time <= TURNING_TIME;
        self.count * u8::from(is_recent)
    }
}

impl Manner {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            seed,
            is_on_routine: true,
            paused_until: -BETWEEN_PAUSES,
            at_door_since: None,
            last_node: None,
            stance: None,
            turns: Turns::default(),
        }
    }

    pub(super) fn fits(&self, node_count: usize) -> bool {
        self.last_node
            .is_none_or(|node| (node as usize) < node_count)
    }

    fn random(&mut self, (least, most): (f64, f64)) -> f64 {
        let mut random = fastrand::Rng::with_seed(self.seed);
        let share = random.f64();
        self.seed = random.get_seed();
        least + share * (most - least)
    }

    pub fn is_paused(&self, now: f64) -> bool {
        now < self.paused_until
    }

    pub fn may_pause(&self, now: f64) -> bool {
        now >= self.paused_until + BETWEEN_PAUSES
    }

    pub fn pause_until(&mut self, time: f64) {
        self.paused_until = time;
    }

    pub fn pause_to_look(&mut self, now: f64) {
        self.paused_until = now + self.random(PAUSE_TIME);
    }

    /// Call when the guard is about to walk along `heading`. A guard who keeps turning back pauses
    /// first, and for longer each time, so that it looks before it runs. If a pause begins, this
    /// returns how many about-turns there have been in a row.
    pub fn hesitate_to_turn(&mut self, position: Vec3, heading: Vec2, now: f64) -> Option<u8> {
        let turns = &mut self.turns;
        if heading.dot(turns.heading) < ABOUT_TURN {
            turns.count = turns.in_a_row(position, now);
            if turns.count > 0 && !std::mem::replace(&mut turns.has_hesitated, true) {
                self.paused_until = now + (HESITATION.0 * f64::from(turns.count)).min(HESITATION.1);
                return Some(turns.count);
            }
            (turns.count, turns.last) = (turns.count.saturating_add(1), (position, now));
        }
        (turns.heading, turns.has_hesitated) = (heading, false);
        None
    }

    /// Whether [`Self::hesitate_to_turn`] would begin a pause.
    pub(super) fn would_hesitate(&self, position: Vec3, heading: Vec2, now: f64) -> bool {
        heading.dot(self.turns.heading) < ABOUT_TURN
            && !self.turns.has_hesitated
            && self.turns.in_a_row(position, now) > 0
    }

    pub fn end_pause(&mut self, now: f64) {
        self.paused_until = self.paused_until.min(now);
    }

    /// Call while the guard stands at a post or a stop. A `facing` of zero means the way that it
    /// faced on arriving.
    pub fn stand(&mut self, body: &Body, facing: Vec3, now: f64) {
        if self.stance.is_some_and(|stance| now < stance.until) {
            return;
        }
        let mut stance = self.stance.unwrap_or(Standing {
            ahead: facing.normalize_or(math::from_xz(body.facing)),
            turn: 1.0,
            until: now,
            side: if self.seed.is_multiple_of(2) {
                1.0
            } else {
                -1.0
            },
        });
        let time = if stance.turn == 0.0 {
            // The sides mostly take turns, but not always, so that a player cannot be sure.
            stance.side *= if self.random((0.0, 1.0)) < 0.8 {
                -1.0
            } else {
                1.0
            };
            stance.turn = stance.side * self.random((0.6, 1.0)) as f32;
            GLANCE_TIME
        } else {
            stance.turn = 0.0;
            AHEAD_TIME
        };
        stance.until = now + self.random(time);
        self.stance = Some(stance);
    }

    pub fn stop_standing(&mut self) {
        self.stance = None;
    }

    /// The direction in which a standing guard looks.
    pub fn standing_look(&self, body: &Body) -> Option<Vec3> {
        let Standing { ahead, turn, .. } = self.stance?;
        let turned = match turn * body.def.glance_angle {
            0.0 => ahead.xz(),
            angle => ahead.xz().rotate(math::direction(angle)),
        };
        Some(math::from_xz(turned).with_y(ahead.y))
    }
}
