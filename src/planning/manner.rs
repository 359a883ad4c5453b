//! The small habits that make a guard look alive: pausing, and glancing about while it stands.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::agents::Body;
use crate::base::math;

/// How long a standing guard looks ahead between glances, and how long a glance lasts: the least
/// and the most seconds of each.
const AHEAD_TIME: (f64, f64) = (3.5, 7.0);
const GLANCE_TIME: (f64, f64) = (1.5, 3.0);
/// A cautious guard glances `CAUTIOUS_WIDTH` times as far, and looks ahead for only `CAUTIOUS_AHEAD_TIME`.
const CAUTIOUS_WIDTH: f32 = 1.5;
const CAUTIOUS_AHEAD_TIME: (f64, f64) = (1.0, 2.5);
/// As it walks, it looks this many times that far to each side in turn, for `SCAN_TIME` seconds each.
const SCAN: [f32; 4] = [0.0, 1.0, 0.0, -1.0];
const SCAN_TIME: f64 = 1.4;
/// How long a searcher pauses where a new view opens up: the least and the most seconds.
const PAUSE_TIME: (f64, f64) = (0.6, 1.1);
/// The fewest seconds from the end of one pause to the start of another.
const BETWEEN_PAUSES: f64 = 3.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Manner {
    seed: u64,
    /// Whether the guard's last duty was its routine.
    pub is_on_routine: bool,
    /// Whether its squad is cautious.
    pub is_cautious: bool,
    paused_until: f64,
    /// Since when the guard has stood before a door that it has asked for.
    pub at_door_since: Option<f64>,
    /// The guard's node when it last checked for a new view.
    pub last_node: Option<u32>,
    stance: Option<Standing>,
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

impl Manner {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            seed,
            is_on_routine: true,
            is_cautious: false,
            paused_until: -BETWEEN_PAUSES,
            at_door_since: None,
            last_node: None,
            stance: None,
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
            if self.is_cautious {
                CAUTIOUS_AHEAD_TIME
            } else {
                AHEAD_TIME
            }
        };
        stance.until = now + self.random(time);
        self.stance = Some(stance);
    }

    pub fn stop_standing(&mut self) {
        self.stance = None;
    }

    fn glance_angle(&self, body: &Body) -> f32 {
        let width = if self.is_cautious {
            CAUTIOUS_WIDTH
        } else {
            1.0
        };
        (width * body.def.glance_angle).min(PI)
    }

    /// The direction in which a guard looks as it walks along `heading` on its routine.
    pub fn walking_look(&self, body: &Body, heading: Vec2, now: f64) -> Vec2 {
        if !self.is_cautious || !self.is_on_routine {
            return heading;
        }
        // The seed keeps guards out of step with each other.
        let step = ((now / SCAN_TIME) as u64).wrapping_add(self.seed) % SCAN.len() as u64;
        let angle = SCAN[step as usize] * self.glance_angle(body).min(body.def.look_angle);
        heading.rotate(math::direction(angle))
    }

    /// The direction in which a standing guard looks.
    pub fn standing_look(&self, body: &Body) -> Option<Vec3> {
        let Standing { ahead, turn, .. } = self.stance?;
        let turned = match turn * self.glance_angle(body) {
            0.0 => ahead.xz(),
            angle => ahead.xz().rotate(math::direction(angle)),
        };
        Some(math::from_xz(turned).with_y(ahead.y))
    }
}
