//! The things that a game puts in a level, and changes during play.

use serde::{Deserialize, Serialize};

use super::Shape;
use crate::base::math::is_share;

/// Whether a door lets sight, sound and people through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[repr(u32)]
#[non_exhaustive]
pub enum DoorState {
    /// As if it were not there.
    #[default]
    Open = 0,
    /// Stops sight and halves sound. Anyone may open it.
    Closed = 1,
    /// Stops sight and halves sound, and nobody can pass.
    Locked = 2,
}

/// What an area means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[repr(u32)]
#[non_exhaustive]
pub enum AreaKind {
    /// Guards who are confined to it go nowhere else.
    #[default]
    Bounds = 0,
    /// A target in it cannot be seen, heard or caught, and guards do not search it.
    Safe = 1,
    /// Disguises do not work in it: a target's suspicion counts as 1.
    Trespass = 2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Door(DoorState),
    Blocker,
    Light { brightness: f32 },
    Area(AreaKind),
    HidingSpot,
    Evidence { tag: u32 },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fixture {
    pub kind: Kind,
    pub shape: Shape,
    pub enabled: bool,
}

impl Fixture {
    pub fn new(kind: Kind, shape: Shape) -> Self {
        Self {
            kind,
            shape,
            enabled: true,
        }
    }

    /// The same fixture in another box. A hiding spot or a piece of evidence takes only the centre.
    /// A move within the tolerance is ignored.
    pub fn moved_to(self, shape: Shape) -> Self {
        let shape = match self.kind {
            Kind::HidingSpot | Kind::Evidence { .. } => Shape::point(shape.centre),
            _ => shape,
        };
        if self.shape.is_almost(&shape) {
            self
        } else {
            Self { shape, ..self }
        }
    }

    /// Whether the public calls could have made this fixture. Saves are checked with it.
    pub fn is_valid(&self) -> bool {
        self.shape.is_valid()
            && !matches!(self.kind, Kind::Light { brightness } if !is_share(brightness))
    }

    /// Whether this is a door or a blocker, in any state.
    pub fn is_gate(&self) -> bool {
        matches!(self.kind, Kind::Door(_) | Kind::Blocker)
    }

    pub fn is(&self, kind: Kind) -> bool {
        self.enabled && self.kind == kind
    }

    pub fn is_impassable(&self) -> bool {
        self.is(Kind::Blocker) || self.is(Kind::Door(DoorState::Locked))
    }

    pub fn is_shut(&self) -> bool {
        self.is(Kind::Door(DoorState::Closed)) || self.is(Kind::Door(DoorState::Locked))
    }
}
