//! What a civilian has seen, and whom it is running to tell.
//!
//! The names of the fields here are part of the format of saves.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::ItemId;
use crate::base::ids::TargetId;

/// Where an intruder was, and roughly when.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct News {
    /// `TargetId::NONE` unless the intruder itself was seen.
    pub target: TargetId,
    pub place: Vec3,
    /// The earliest and the latest time at which the intruder can have been there.
    pub times: [f64; 2],
    /// The item or the evidence that gave it away, if any did.
    pub source: Option<ItemId>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Fright {
    pub news: News,
    pub told_at: Option<f64>,
    /// The id of the guard or the alarm that it is running to, or 0 if it is only getting away.
    pub help: u64,
    /// Where it is running to, or `None` if it stands.
    pub refuge: Option<Vec3>,
    /// When it next thinks again about where to run.
    pub review_at: f64,
    /// When it got to its alarm.
    pub at_alarm_since: Option<f64>,
}

impl Fright {
    pub fn new(news: News) -> Self {
        Self {
            news,
            told_at: None,
            help: 0,
            refuge: None,
            review_at: 0.0,
            at_alarm_since: None,
        }
    }
}
