//! Keeps a guard's head from flicking to and fro, whatever it is that draws its eye.

use glam::Vec2;
use serde::{Deserialize, Serialize};

/// A head that has begun to swing one way is not turned back for this many seconds.
const DWELL_TIME: f64 = 0.6;
/// After `BUSY_SWINGS` in a row that each began within `BUSY_TIME` seconds of the last dwell's end, a head
/// dwells for `LONG_DWELL_TIME` instead.
const BUSY_SWINGS: u8 = 3;
const BUSY_TIME: f64 = 0.3;
const LONG_DWELL_TIME: f64 = 1.0;
/// A head has begun a new swing once it has turned back by an angle with this sine, about 8°.
const LEAST_SWING: f32 = 0.14;

/// The current swing of a guard's head, as its poses show it.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Head {
    /// 1 if the swing is from +X towards +Z, -1 if it is the other way, and 0 before the first.
    way: f32,
    /// The facing at the far end of the swing so far.
    end: Vec2,
    dwell_until: f64,
    /// How many swings in a row have been hard on the heels of the one before.
    #[serde(default)]
    busy_swings: u8,
}

impl Head {
    /// Takes note of the guard's latest facing.
    pub fn watch(&mut self, facing: Vec2, now: f64) {
        let sine = self.end.perp_dot(facing);
        let is_far = sine.abs() > LEAST_SWING || self.end.dot(facing) < 0.0;
        if sine * self.way > 0.0 || self.end == Vec2::ZERO {
            self.end = facing;
        } else if is_far {
            let is_busy = now < self.dwell_until + BUSY_TIME;
            self.busy_swings = self.busy_swings.saturating_add(1) * u8::from(is_busy);
            let dwell = match self.busy_swings {
                ..BUSY_SWINGS => DWELL_TIME,
                _ => LONG_DWELL_TIME,
            };
            (self.way, self.end, self.dwell_until) = (sine.signum(), facing, now + dwell);
        }
    }

    /// The direction to keep looking in, if it is too soon to turn back towards `wanted`.
    pub fn held(&self, wanted: Vec2, now: f64) -> Option<Vec2> {
        let is_back = self.end.perp_dot(wanted) * self.way < 0.0;
        (is_back && now < self.dwell_until).then_some(self.end)
    }
}
