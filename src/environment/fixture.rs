//! The things that a game puts in a level, and changes during play.

use serde::{Deserialize, Serialize};

use super::{Lamp, MarkerKind, Shape};
use crate::base::ids::GuardId;
use crate::base::math::is_share;
use crate::settings::ScreenDef;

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
    /// Stops sight and halves sound, and only a guard who has one of its keys can pass.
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
    Lamp(Lamp),
    Screen(ScreenDef),
    Marker(MarkerKind),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fixture {
    pub kind: Kind,
    pub shape: Shape,
    pub enabled: bool,
    /// For a door, the keys that take a guard through it while it is locked.
    pub keys: u16,
}

impl Fixture {
    pub fn new(kind: Kind, shape: Shape) -> Self {
        Self {
            kind,
            shape,
            enabled: true,
            keys: 0,
        }
    }

    /// The same fixture in another box. A hiding spot, a lamp, a marker or evidence takes only the
    /// centre. A move within the tolerance is ignored, and so is that of a carried lamp.
    pub fn moved_to(self, shape: Shape) -> Self {
        let shape = match self.kind {
            Kind::HidingSpot | Kind::Evidence { .. } | Kind::Lamp(_) | Kind::Marker(_) => {
                Shape::point(shape.centre)
            }
            _ => shape,
        };
        let is_carried = self.lamp().is_some_and(|it| it.carrier != GuardId::NONE);
        if is_carried || self.shape.is_almost(&shape) {
            self
        } else {
            Self { shape, ..self }
        }
    }

    /// Whether the public calls could have made this fixture. Saves are checked with it.
    pub fn is_valid(&self) -> bool {
        self.shape.is_valid()
            && match self.kind {
                Kind::Light { brightness } => is_share(brightness),
                Kind::Lamp(lamp) => lamp.is_valid(),
                Kind::Screen(def) => def.check().is_ok(),
                _ => true,
            }
    }

    pub fn lamp(&self) -> Option<Lamp> {
        match self.kind {
            Kind::Lamp(lamp) => Some(lamp),
            _ => None,
        }
    }

    /// A door's state. A door that is switched off, and any other fixture, counts as open.
    pub fn door_state(&self) -> DoorState {
        match self.kind {
            Kind::Door(state) if self.enabled => state,
            _ => DoorState::Open,
        }
    }

    /// Whether a guard who carries `keys` has one of this door's.
    pub fn has_key_among(&self, keys: u32) -> bool {
        u32::from(self.keys) & keys != 0
    }

    /// The brightness of a lamp or a light box, whether it is on or not.
    pub fn brightness(&self) -> f32 {
        match self.kind {
            Kind::Light { brightness } => brightness,
            Kind::Lamp(lamp) => lamp.def.brightness,
            _ => 0.0,
        }
    }

    fn is_solid_screen(&self) -> bool {
        matches!(self.kind, Kind::Screen(def) if def.is_solid != 0)
    }

    fn is_muffling_screen(&self) -> bool {
        matches!(self.kind, Kind::Screen(def) if def.is_muffling != 0)
    }

    /// Whether this is a screen that muffles sound now.
    pub fn is_muffling(&self) -> bool {
        self.enabled && self.is_muffling_screen()
    }

    /// Whether it can stop lamplight now.
    pub fn casts_shadow(&self) -> bool {
        self.is_shut()
            || self.enabled && matches!(self.kind, Kind::Screen(def) if def.opacity > 0.0)
    }

    /// Whether this is a door, a blocker, or a screen that stops walkers or sound, in any state.
    pub fn is_gate(&self) -> bool {
        matches!(self.kind, Kind::Door(_) | Kind::Blocker)
            || self.is_solid_screen()
            || self.is_muffling_screen()
    }

    pub fn is(&self, kind: Kind) -> bool {
        self.enabled && self.kind == kind
    }

    pub fn is_impassable(&self) -> bool {
        self.is(Kind::Blocker)
            || self.is(Kind::Door(DoorState::Locked))
            || self.enabled && self.is_solid_screen()
    }

    pub fn is_shut(&self) -> bool {
        self.door_state() != DoorState::Open
    }
}
