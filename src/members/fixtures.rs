//! Members that are doors, blockers, light boxes, screens, areas, hiding spots or evidence.

use super::{Members, send_if_changed};
use crate::base::error::Result;
use crate::base::ids::FixtureId;
use crate::environment::{AreaKind, DoorState, Volume};
use crate::settings::ScreenDef;
use crate::world::World;

/// The sorts of fixture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u32)]
#[non_exhaustive]
pub enum FixtureKind {
    /// A box that fills a doorway.
    #[default]
    Door = 0,
    /// A box that nobody can walk into.
    Blocker = 1,
    /// A box of light or shadow.
    Light = 2,
    /// A box that confines guards, or in which a target is safe or is trespassing.
    Area = 3,
    /// A locker or the like, at the centre of the box.
    HidingSpot = 4,
    /// A body or the like, at the centre of the box.
    Evidence = 5,
    /// A box of smoke, grass, glass or the like.
    Screen = 6,
}

/// How an engine's object describes a fixture. Fields that belong to another kind of fixture are
/// ignored.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct FixtureSetup {
    /// The size of this struct in bytes.
    pub size: u32,
    /// What it is.
    pub kind: FixtureKind,
    /// Where it is.
    pub volume: Volume,
    /// 1 to switch it off, or 0.
    pub is_disabled: u32,
    /// A door's state.
    pub door_state: DoorState,
    /// A light's brightness, from 0 (pitch dark) to 1.
    pub brightness: f32,
    /// What an area means.
    pub area_kind: AreaKind,
    /// The game's tag for evidence.
    pub tag: u32,
    /// The share of sight that each metre of a screen stops, from 0 to 1.
    pub opacity: f32,
    /// 1 if a screen stops walkers, or 0.
    pub is_solid: u32,
    /// 1 if a screen halves sound, or 0.
    pub is_muffling: u32,
    /// 1 if guards take it as a clue when a door is not as it first was, or a light is out, or 0.
    pub is_watched: u32,
    /// The keys that take a guard through a door while it is locked, as bits from 0 to 65535.
    pub keys: u32,
}

impl Default for FixtureSetup {
    fn default() -> Self {
        Self {
            size: size_of::<Self>() as u32,
            kind: FixtureKind::Door,
            volume: Volume::default(),
            is_disabled: 0,
            door_state: DoorState::Open,
            brightness: 0.0,
            area_kind: AreaKind::Bounds,
            tag: 0,
            opacity: 0.0,
            is_solid: 0,
            is_muffling: 0,
            is_watched: 0,
            keys: 0,
        }
    }
}

/// The part of a fixture's setup that cannot change once the fixture has been added to the world.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Variety {
    Door,
    Blocker,
    Light,
    Area(AreaKind),
    HidingSpot,
    Evidence(u32),
    Screen,
}

#[derive(Default)]
pub(super) struct Sent {
    volume: Option<Volume>,
    is_enabled: Option<bool>,
    door_state: Option<DoorState>,
    brightness: Option<f32>,
    screen: Option<ScreenDef>,
    is_watched: Option<bool>,
    keys: Option<u32>,
}

impl Members {
    /// Describes a fixture, and gives its id.
    pub fn sync_fixture(
        &mut self,
        world: &mut World,
        key: u64,
        setup: &FixtureSetup,
    ) -> Result<FixtureId> {
        let variety = match setup.kind {
            FixtureKind::Door => Variety::Door,
            FixtureKind::Blocker => Variety::Blocker,
            FixtureKind::Light => Variety::Light,
            FixtureKind::Area => Variety::Area(setup.area_kind),
            FixtureKind::HidingSpot => Variety::HidingSpot,
            FixtureKind::Evidence => Variety::Evidence(setup.tag),
            FixtureKind::Screen => Variety::Screen,
        };
        let screen = ScreenDef {
            opacity: setup.opacity,
            is_solid: setup.is_solid,
            is_muffling: setup.is_muffling,
            ..ScreenDef::default()
        };
        let volume = &setup.volume;
        let add = |world: &mut World| match variety {
            Variety::Door => world.add_door(volume, setup.door_state),
            Variety::Blocker => world.add_blocker(volume),
            Variety::Light => world.add_light(volume, setup.brightness),
            Variety::Area(kind) => world.add_area(volume, kind),
            Variety::HidingSpot => world.add_hiding_spot(volume.centre),
            Variety::Evidence(tag) => world.add_evidence(volume.centre, tag),
            Variety::Screen => world.add_screen(volume, &screen),
        };
        self.sync(
            world,
            (key, super::Variety::Fixture(variety)),
            add,
            |world, member| {
                let (id, sent) = (member.id.into(), &mut member.sent.fixture);
                let moved = send_if_changed(&mut sent.volume, *volume, |volume| {
                    world.move_fixture(id, volume)
                });
                let switched =
                    send_if_changed(&mut sent.is_enabled, setup.is_disabled == 0, |&on| {
                        world.set_fixture_enabled(id, on)
                    });
                let adjusted = match variety {
                    Variety::Door => {
                        send_if_changed(&mut sent.door_state, setup.door_state, |&state| {
                            world.set_door(id, state)
                        })
                        .and(send_if_changed(
                            &mut sent.keys,
                            setup.keys,
                            |&keys| world.set_door_keys(id, keys),
                        ))
                    }
                    Variety::Light => {
                        send_if_changed(&mut sent.brightness, setup.brightness, |&brightness| {
                            world.set_light(id, brightness)
                        })
                    }
                    Variety::Screen => send_if_changed(&mut sent.screen, screen, |def| {
                        world.set_screen_def(id, def)
                    }),
                    _ => Ok(()),
                };
                let is_watched =
                    setup.is_watched != 0 && matches!(variety, Variety::Door | Variety::Light);
                let watched = send_if_changed(&mut sent.is_watched, is_watched, |&on| {
                    world.set_fixture_watched(id, on)
                });
                moved.and(switched).and(adjusted).and(watched)
            },
        )
    }
}
