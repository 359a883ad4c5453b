//! One guard, and what it does when nobody is hunted.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::agents::Body;
use crate::agents::Mind;
use crate::base::ids::{FixtureId, GuardId, SquadId, TargetId};
use crate::planning::{Aim, Navigator};
use crate::senses::Sightline;

/// A point of a patrol route.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[repr(C)]
pub struct Stop {
    /// Where to go.
    pub position: Vec3,
    /// Which way to look while waiting there, or zero for straight on.
    pub facing: Vec3,
    /// How long to wait there. Seconds, from 0.
    pub wait: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Routine {
    Post(Stop),
    Route {
        stops: Vec<Stop>,
        next: usize,
        arrived_at: Option<f64>,
    },
    /// Goes to whatever has been unwatched longest.
    FreePatrol,
}

impl Routine {
    /// The stop that it is at or heading for.
    pub fn stop(&self) -> Option<&Stop> {
        match self {
            Self::Post(stop) => Some(stop),
            Self::Route { stops, next, .. } => stops.get(*next),
            Self::FreePatrol => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Duty {
    Routine,
    Follow {
        leader: GuardId,
        since: f64,
    },
    /// `scout` marks the one who goes to look at the lead itself.
    Hunt {
        subject: TargetId,
        scout: bool,
    },
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Guard {
    pub squad: SquadId,
    pub body: Body,
    pub mind: Mind,
    pub sightlines: Vec<Sightline>,
    #[serde(rename = "searcher")]
    pub navigator: Navigator,
    pub routine: Routine,
    pub duty: Duty,
    /// What it is after in this tick, if it is going anywhere.
    pub aim: Option<Aim>,
    /// Whether it has yet to get back to its routine after other duty.
    pub returning: bool,
    pub stunned_until: f64,
    pub taken_over: bool,
    pub bounds: FixtureId,
    /// Something that has turned its head, and until when.
    pub attention: Option<(Vec3, f64)>,
    /// When it may next shout.
    pub shout_at: f64,
    /// The hiding spot that it has open.
    pub opened: Option<Vec3>,
    /// The evidence that it is making out, and how far it has got, from 0 to 1.
    pub staring: (FixtureId, f32),
}

impl Guard {
    pub fn new(id: GuardId, squad: SquadId, body: Body, facing: Vec3) -> Self {
        Self {
            squad,
            body,
            mind: Mind::new(),
            sightlines: Vec::with_capacity(2),
            navigator: Navigator::new(id.into()),
            routine: Routine::Post(Stop {
                position: body.position,
                facing,
                wait: 0.0,
            }),
            duty: Duty::Routine,
            aim: None,
            returning: false,
            stunned_until: 0.0,
            taken_over: false,
            bounds: FixtureId::NONE,
            attention: None,
            shout_at: 0.0,
            opened: None,
            staring: (FixtureId::NONE, 0.0),
        }
    }

    /// Whether it perceives, and takes orders.
    pub fn is_active(&self, now: f64) -> bool {
        !self.taken_over && now >= self.stunned_until
    }

    /// How often its way needs checking: less when it has a plan and nobody to keep up with.
    pub fn ticks_per_steer(&self, now: f64) -> u64 {
        match self.duty {
            _ if now >= self.navigator.due => 1,
            Duty::Routine if !self.mind.is_aware() => 6,
            Duty::Hunt { .. } if self.aim.is_some_and(|aim| !aim.direct) => 2,
            _ => 1,
        }
    }

    pub fn hunted(&self) -> Option<TargetId> {
        match self.duty {
            Duty::Hunt { subject, .. } => Some(subject),
            _ => None,
        }
    }

    pub fn attention(&self, now: f64) -> Option<Vec3> {
        self.attention
            .filter(|attention| now < attention.1)
            .map(|attention| attention.0)
    }
}
