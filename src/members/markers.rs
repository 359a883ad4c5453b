//! Members that are markers.

use glam::Vec3;

use super::{Members, Variety, send_if_changed};
use crate::base::error::Result;
use crate::base::ids::FixtureId;
use crate::environment::{MarkerKind, Volume};
use crate::world::World;

/// How an engine's object describes a marker, apart from its name.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct MarkerSetup {
    /// The size of this struct in bytes.
    pub size: u32,
    /// What it says about its place.
    pub kind: MarkerKind,
    /// Where it is: on the floor, or above it.
    pub position: Vec3,
    /// 1 to switch it off, or 0.
    pub is_disabled: u32,
    /// 1 if guards take it as a clue when a prize is switched off or removed, or 0.
    pub is_watched: u32,
}

impl Default for MarkerSetup {
    fn default() -> Self {
        Self {
            size: size_of::<Self>() as u32,
            kind: MarkerKind::Room,
            position: Vec3::ZERO,
            is_disabled: 0,
            is_watched: 0,
        }
    }
}

#[derive(Default)]
pub(super) struct Sent {
    position: Option<Vec3>,
    is_enabled: Option<bool>,
    is_watched: Option<bool>,
    name: Option<String>,
}

impl Members {
    /// Describes a marker, and gives its id.
    pub fn sync_marker(
        &mut self,
        world: &mut World,
        key: u64,
        setup: &MarkerSetup,
        name: &str,
    ) -> Result<FixtureId> {
        let add = |world: &mut World| world.add_marker(setup.position, setup.kind, name);
        let variety = Variety::Marker(setup.kind);
        self.sync(world, (key, variety), add, |world, member| {
            let (id, sent) = (member.id.into(), &mut member.sent.marker);
            let moved = send_if_changed(&mut sent.position, setup.position, |&position| {
                world.move_fixture(id, &Volume::new(position, Vec3::ZERO))
            });
            let switched = send_if_changed(&mut sent.is_enabled, setup.is_disabled == 0, |&on| {
                world.set_fixture_enabled(id, on)
            });
            // The name is copied only when it changes, so that a frame allocates nothing.
            let named = match sent.name.as_deref() == Some(name) {
                true => Ok(()),
                false => send_if_changed(&mut sent.name, name.into(), |name| {
                    world.set_marker_name(id, name)
                }),
            };
            let is_watched = setup.is_watched != 0 && setup.kind == MarkerKind::Prize;
            let watched = send_if_changed(&mut sent.is_watched, is_watched, |&on| {
                world.set_fixture_watched(id, on)
            });
            moved.and(switched).and(named).and(watched)
        })
    }
}
