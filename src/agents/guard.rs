//! One guard.

use glam::Vec3;

use super::{Body, Mind, Routine, Stop};
use crate::base::ids::{FixtureId, GuardId, SquadId, TargetId};

/// How long a sight or a noise keeps a guard's head turned towards it, in seconds.
const ATTENTION_TIME: f64 = 2.0;

/// The job that a guard's squad has given it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Duty {
    /// Keeps to its post or its patrol.
    Routine,
    /// Keeps up with an alert mate, as it has done `since` that time.
    Follow { leader: GuardId, since: f64 },
    /// Looks for `subject`. The `scout` is the one guard who goes to the hunt's *lead*, the last
    /// place where the subject was seen or heard. The others search around it.
    Hunt { subject: TargetId, scout: bool },
}

pub(crate) struct Guard {
    pub squad: SquadId,
    pub body: Body,
    pub mind: Mind,
    pub routine: Routine,
    pub duty: Duty,
    /// Whether it has yet to get back to its routine after another duty.
    pub returning: bool,
    pub stunned_until: f64,
    pub taken_over: bool,
    /// The area that it must stay in, if any.
    pub bounds: FixtureId,
    /// The place that last turned its head, and until when.
    pub attention: Option<(Vec3, f64)>,
    /// The earliest time at which it may shout again.
    pub next_shout_at: f64,
    /// The position of the hiding spot that it is looking into.
    pub opened_spot: Option<Vec3>,
    /// The evidence that it is starting to notice, and its progress from 0 to 1.
    pub noticing: (FixtureId, f32),
}

impl Guard {
    /// A calm guard whose post is where it stands.
    pub fn new(squad: SquadId, body: Body, facing: Vec3) -> Self {
        Self {
            squad,
            body,
            mind: Mind::default(),
            routine: Routine::Post(Stop::post(body.position, facing)),
            duty: Duty::Routine,
            returning: false,
            stunned_until: 0.0,
            taken_over: false,
            bounds: FixtureId::NONE,
            attention: None,
            next_shout_at: 0.0,
            opened_spot: None,
            noticing: (FixtureId::NONE, 0.0),
        }
    }

    /// Whether it perceives and takes orders, rather than being stunned or taken over.
    pub fn is_active(&self, now: f64) -> bool {
        !self.taken_over && now >= self.stunned_until
    }

    /// The subject of the hunt that it is on.
    pub fn hunted(&self) -> Option<TargetId> {
        match self.duty {
            Duty::Hunt { subject, .. } => Some(subject),
            _ => None,
        }
    }

    /// How many times faster than a calm guard it notices things.
    pub fn acuity(&self) -> f32 {
        self.mind.acuity(&self.body.def)
    }

    /// Turns its head towards `place` for a moment.
    pub fn attend_to(&mut self, place: Vec3, now: f64) {
        self.attention = Some((place, now + ATTENTION_TIME));
    }

    /// The place that still has its attention.
    pub fn attention(&self, now: f64) -> Option<Vec3> {
        self.attention
            .filter(|attention| now < attention.1)
            .map(|attention| attention.0)
    }
}
