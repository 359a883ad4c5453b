//! What a guard makes of what it perceives: a meter for each target, with named levels.
//!
//! A meter fills to ½ for suspicious and to 1 for alert. On the way down, a guard stays alert until
//! ½ and suspicious until 0. This hysteresis keeps a barely visible target from making the level
//! flicker.

use glam::Vec3;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::base::ids::TargetId;
use crate::settings::GuardDef;

/// A guard turns suspicious after this share of the time that it takes to turn alert.
pub(crate) const GLIMPSE: f32 = 0.2;
/// The value of a meter at which a guard turns suspicious.
const HALF: f64 = 0.5;

/// How much a meter falls each second when the target disappears before the meter has reached the
/// next level.
const FADING: f64 = 1.0;

/// How aware a guard is of someone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[repr(u32)]
pub enum Awareness {
    /// The guard suspects nothing.
    #[default]
    Unaware = 0,
    /// Partly aware: it glimpsed or heard something, or its search is winding down.
    Suspicious = 1,
    /// Fully aware: it knows that there is an intruder.
    Alert = 2,
}

/// One guard's awareness of one *subject*: a target, or `TargetId::NONE` for someone whom the guard
/// has only heard.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Meter {
    pub subject: TargetId,
    /// From 0 to 1. It is an `f64` because in an `f32` the slowest decay would round to nothing.
    pub value: f64,
    pub level: Awareness,
    /// Whether the guard has been alert since it was last unaware.
    pub was_alert: bool,
    /// When the guard last recognised the target, or `None` once it has lost sight of it.
    pub seen_at: Option<f64>,
    /// Where the guard last saw the target, if it ever has.
    pub seen_place: Option<Vec3>,
    /// Whether a mate who sees the target has pointed it out.
    pub is_pointed_out: bool,
    /// Whether the guard has caught the target and is still beside it, so that one catch gives one
    /// event.
    pub caught: bool,
    /// Progress towards recognising what the guard now sees, from 0 to 1. At 1 the guard is at
    /// least suspicious.
    pub glimpse: f64,
    /// Whether the guard has perceived the target in this tick.
    pub perceived: bool,
}

impl Meter {
    /// Fills the meter for `seconds` of seeing the target, and returns whether the guard now
    /// recognises it. `rate` is 1 divided by the seconds from unaware to alert, and `at_once` skips
    /// the delay before the first glimpse.
    pub fn see(&mut self, rate: f32, at_once: bool, seconds: f64) -> bool {
        let progress = f64::from(rate) * seconds;
        let glimpse = self.glimpse + progress / f64::from(GLIMPSE);
        let beyond_glimpse = (glimpse - 1.0).max(0.0) * f64::from(GLIMPSE);
        (self.glimpse, self.perceived) = (if at_once { 1.0 } else { glimpse.min(1.0) }, true);
        self.value = self.value.max(HALF * self.glimpse);
        if self.glimpse < 1.0 {
            return false;
        }
        let value = self.value + HALF * beyond_glimpse / f64::from(1.0 - GLIMPSE);
        self.raise(if self.level == Awareness::Alert || value >= 1.0 {
            Awareness::Alert
        } else {
            Awareness::Suspicious
        });
        self.value = self.value.max(value).min(1.0);
        true
    }

    /// Whether the guard is alert to the target, and it or a mate has yet to lose sight of it.
    pub fn is_tracking(&self) -> bool {
        self.level == Awareness::Alert && (self.seen_at.is_some() || self.is_pointed_out)
    }

    /// Raises the meter to `level`, if it is lower.
    pub fn raise(&mut self, level: Awareness) {
        self.join(level, HALF * f64::from(level as u32));
    }

    /// Raises the meter to a mate's level and value, and no higher, so that guards cannot keep each
    /// other alert.
    pub fn join(&mut self, level: Awareness, value: f64) {
        (self.level, self.value) = (self.level.max(level), self.value.max(value));
        self.was_alert |= level == Awareness::Alert;
    }

    pub fn set(&mut self, level: Awareness) {
        *self = Self {
            subject: self.subject,
            ..Self::default()
        };
        self.raise(level);
    }

    /// The seconds that [`Self::decay`] would take to empty the meter.
    pub fn time_left(&self, (investigate_time, search_time): (f32, f32)) -> f32 {
        let halves = (self.value / HALF) as f32;
        match self.level {
            Awareness::Alert => (halves - 1.0) * search_time + investigate_time,
            _ => halves.min(1.0) * investigate_time,
        }
    }

    /// Lowers the meter for `seconds` of time. A guard who is `on_its_way` to a lead
    /// does not lose interest.
    pub fn decay(
        &mut self,
        (investigate_time, search_time): (f32, f32),
        on_its_way: bool,
        seconds: f64,
    ) {
        let perceived = std::mem::take(&mut self.perceived);
        if !perceived {
            self.glimpse = (self.glimpse - FADING / HALF * seconds).max(0.0);
        }
        let fall = |time: f32| HALF * seconds / f64::from(time);
        self.value = match self.level {
            _ if perceived && self.glimpse == 1.0 => self.value,
            Awareness::Unaware => HALF * self.glimpse,
            Awareness::Suspicious if self.value > HALF => (self.value - FADING * seconds).max(HALF),
            Awareness::Suspicious if on_its_way => HALF,
            Awareness::Suspicious => (self.value - fall(investigate_time)).max(0.0),
            Awareness::Alert if on_its_way => self.value,
            Awareness::Alert => (self.value - fall(search_time)).max(HALF),
        };
        match self.level {
            Awareness::Alert if self.value <= HALF => self.level = Awareness::Suspicious,
            Awareness::Suspicious if self.value <= 0.0 => self.set(Awareness::Unaware),
            _ => {}
        }
    }
}

/// All of one guard's meters.
#[derive(Clone, Debug, Default)]
pub(crate) struct Mind {
    /// One meter for each subject that the guard has any awareness of.
    pub meters: SmallVec<[Meter; 4]>,
    /// 1 while the guard is alert. It then falls to 0 over `GuardDef::wary_time`.
    pub wariness: f64,
}

impl Mind {
    #[inline]
    pub fn meter(&self, subject: TargetId) -> Option<&Meter> {
        self.meters.iter().find(|meter| meter.subject == subject)
    }

    pub fn meter_mut(&mut self, subject: TargetId) -> &mut Meter {
        let index = self
            .meters
            .iter()
            .position(|meter| meter.subject == subject)
            .unwrap_or_else(|| {
                self.meters.push(Meter {
                    subject,
                    ..Meter::default()
                });
                self.meters.len() - 1
            });
        &mut self.meters[index]
    }

    pub fn level_for(&self, subject: TargetId) -> Awareness {
        self.meter(subject)
            .map_or(Awareness::Unaware, |meter| meter.level)
    }

    /// A copy of the highest meter, or an empty one if there are none.
    pub fn highest_meter(&self) -> Meter {
        self.meters
            .iter()
            .copied()
            .max_by_key(|meter| (meter.level, meter.value.to_bits()))
            .unwrap_or_default()
    }

    pub fn is_aware(&self) -> bool {
        self.meters
            .iter()
            .any(|meter| meter.level > Awareness::Unaware)
    }

    fn is_alert(&self) -> bool {
        self.meters
            .iter()
            .any(|meter| meter.level == Awareness::Alert)
    }

    /// Makes the guard as aware of `target` as it is of strangers.
    pub fn suspect(&mut self, target: TargetId) {
        if let Some(&unknown) = self.meter(TargetId::NONE) {
            let meter = self.meter_mut(target);
            meter.join(unknown.level, unknown.value);
            meter.was_alert |= unknown.was_alert;
        }
    }

    /// Merges the meter for strangers into the meter for `target`.
    pub fn identify(&mut self, target: TargetId) {
        self.suspect(target);
        self.meters.retain(|meter| meter.subject != TargetId::NONE);
    }

    /// How many times as fast as a calm guard this one notices things.
    pub fn acuity(&self, def: &GuardDef) -> f32 {
        1.0 + (def.alert_acuity - 1.0)
            * if self.is_alert() {
                1.0
            } else {
                0.5 * self.wariness as f32
            }
    }

    /// Lowers the wariness for `seconds` of time, and drops empty meters.
    pub fn decay(&mut self, def: &GuardDef, seconds: f64) {
        self.wariness = if self.is_alert() {
            1.0
        } else {
            (self.wariness - seconds / f64::from(def.wary_time)).max(0.0)
        };
        self.meters
            .retain(|meter| meter.value > 0.0 || meter.level > Awareness::Unaware);
    }
}
