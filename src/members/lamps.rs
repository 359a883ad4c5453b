//! Members that are lamps.

use glam::Vec3;

use super::{Members, Variety, send_if_changed};
use crate::base::error::Result;
use crate::base::ids::{FixtureId, GuardId};
use crate::level::CROUCH_HEIGHT;
use crate::settings::LampDef;
use crate::world::World;

/// How an engine's object describes a lamp, apart from its def.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct LampSetup {
    /// The size of this struct in bytes.
    pub size: u32,
    /// Where its bulb is.
    pub position: Vec3,
    /// Which way its cone points.
    pub direction: Vec3,
    /// 1 to switch it off, or 0.
    pub is_disabled: u32,
    /// 1 in a game that is seen from above, where the position is on the floor. The lamp is then
    /// raised to the height at which light is measured. Otherwise 0.
    pub is_flat: u32,
    /// 1 if guards take it as a clue when it is out, or 0.
    pub is_watched: u32,
}

impl Default for LampSetup {
    fn default() -> Self {
        Self {
            size: size_of::<Self>() as u32,
            position: Vec3::ZERO,
            direction: Vec3::ZERO,
            is_disabled: 0,
            is_flat: 0,
            is_watched: 0,
        }
    }
}

#[derive(Default)]
pub(super) struct Sent {
    def: Option<LampDef>,
    pose: Option<(Vec3, Vec3)>,
    is_enabled: Option<bool>,
    is_watched: Option<bool>,
    carrier: Option<GuardId>,
    /// The key of the member that is to carry it, or 0.
    carrier_key: u64,
}

impl Members {
    /// Describes a lamp, and gives its id. `carrier` is the key of the guard or camera that carries
    /// it, or 0. That member may be described before the lamp or after it.
    pub fn sync_lamp(
        &mut self,
        world: &mut World,
        key: u64,
        carrier: u64,
        setup: &LampSetup,
        def: &LampDef,
    ) -> Result<FixtureId> {
        let lift = Vec3::Y * CROUCH_HEIGHT * f32::from(setup.is_flat != 0);
        let (position, direction) = (setup.position + lift, setup.direction);
        let guard = (carrier != 0).then(|| GuardId::from(self.id_of(carrier)));
        let guard = guard.filter(|&id| world.contains(u64::from(id)));
        let add = |world: &mut World| world.add_lamp(position, direction, def);
        self.sync(world, (key, Variety::Lamp), add, |world, member| {
            let (id, sent) = (member.id.into(), &mut member.sent.lamp);
            sent.carrier_key = carrier;
            let handed = send_if_changed(&mut sent.carrier, guard.unwrap_or_default(), |&guard| {
                // A lamp that is put down goes back to where its object is.
                sent.pose = None;
                world.set_lamp_carrier(id, guard)
            });
            let moved = send_if_changed(&mut sent.pose, (position, direction), |_| {
                world.set_lamp_pose(id, position, direction)
            });
            let switched = send_if_changed(&mut sent.is_enabled, setup.is_disabled == 0, |&on| {
                world.set_fixture_enabled(id, on)
            });
            let defined = send_if_changed(&mut sent.def, *def, |def| world.set_lamp_def(id, def));
            let watched = send_if_changed(&mut sent.is_watched, setup.is_watched != 0, |&on| {
                world.set_fixture_watched(id, on)
            });
            handed.and(moved).and(switched).and(defined).and(watched)
        })
    }

    /// Gives a guard that has just been added the lamps that name its key.
    pub(super) fn hand_lamps_to(&mut self, world: &mut World, key: u64) {
        let guard = self.id_of(key).into();
        for member in self.by_key.values_mut() {
            let sent = &mut member.sent.lamp;
            if sent.carrier_key == key && world.set_lamp_carrier(member.id.into(), guard).is_ok() {
                sent.carrier = Some(guard);
            }
        }
    }
}
