//! What some games add to a plain one: things that guards watch and put right, keys, civilians, and guards
//! who see through a disguise.

use glam::Vec3;
use hunch::*;

use crate::dice::Dice;
use crate::game::{Act, Hand};
use crate::guards::Guard;
use crate::player::Player;
use crate::site::Site;
use crate::ways::Ways;

/// The player puts out a lamp or takes a prize as it passes within this many metres.
const ARMS_REACH: f32 = 1.0;

/// It leaves a prop alone for this many seconds after it has had the chance.
const BETWEEN_CHANCES: f32 = 20.0;

/// A watched lamp or prize.
pub struct Prop {
    pub id: FixtureId,
    pub place: Vec3,
    /// Whether the player has put it out, or taken it.
    pub is_off: bool,
    next_chance_at: f32,
}

pub struct Household {
    dice: Dice,
    pub props: Vec<Prop>,
    /// The settings of every squad.
    pub squad_def: SquadDef,
    /// Whether the game carries out the chores that orders ask for.
    pub does_chores: bool,
}

impl Household {
    /// That of a plain game, which has nothing.
    pub fn bare(preset: Preset, dice: Dice) -> Self {
        Self {
            dice,
            props: Vec::new(),
            squad_def: SquadDef::preset(preset),
            does_chores: false,
        }
    }

    /// Adds about two thirds of the things that a household can have.
    pub fn furnish(
        &mut self,
        world: &mut World,
        (site, ways): (&mut Site, &Ways),
        guards: &mut [Guard],
    ) -> Result<()> {
        let dice = &mut self.dice;
        let [has_watch, has_keys, has_civilians, has_sharp_eyes] =
            [(); 4].map(|_| dice.chance(0.65));
        self.does_chores = dice.chance(0.85);
        self.squad_def.cue_gap = dice.pick(&[0.0, 1.0, 3.0, 8.0]);
        self.squad_def.caution_time = dice.pick(&[0.0, 5.0, 10.0]);
        for door in &mut site.doors {
            if has_keys && door.state == DoorState::Locked {
                door.keys = dice.pick(&[0b01, 0b10, 0b11]);
                door.delay = dice.pick(&[0.0, 0.5, 1.5]);
                world.set_door_keys(door.id, door.keys)?;
            }
            if has_watch && dice.chance(0.7) {
                world.set_fixture_watched(door.id, true)?;
            }
        }
        for index in 0..5 * usize::from(has_watch) {
            let place = dice.pick(&ways.points);
            let id = match index {
                0 => world.add_marker(place, MarkerKind::Prize, "")?,
                _ => world.add_lamp(place + Vec3::Y * 2.0, Vec3::ZERO, &LampDef::default())?,
            };
            world.set_fixture_watched(id, true)?;
            self.props.push(Prop {
                id,
                place,
                is_off: false,
                next_chance_at: 0.0,
            });
        }
        if has_civilians && dice.chance(0.6) {
            world.add_marker(dice.pick(&ways.points), MarkerKind::Alarm, "")?;
        }
        for guard in guards {
            if has_keys {
                guard.def.keys = dice.pick(&[0, 0, 0b01, 0b10]);
            }
            if has_civilians && !guard.is_camera() && dice.chance(0.35) {
                guard.def.role = Role::Civilian;
            }
            guard.def.sees_through = u32::from(has_sharp_eyes && dice.chance(0.4));
            world.set_guard_def(guard.id, &guard.def)?;
            world.set_squad_def(guard.squad, &self.squad_def)?;
        }
        Ok(())
    }

    /// Has the player meddle with the props that it passes.
    pub fn meddle(&mut self, player: &Player, time: f32, acts: &mut Vec<Act>) {
        for (index, prop) in self.props.iter_mut().enumerate() {
            if time >= prop.next_chance_at && prop.place.distance(player.position) < ARMS_REACH {
                prop.next_chance_at = time + BETWEEN_CHANCES;
                let meddles = !prop.is_off && self.dice.chance(0.7);
                acts.extend(meddles.then_some(Act::Meddle(index)));
            }
        }
    }

    /// What the game does about a guard's chore, if anything.
    pub fn chore(&self, order: &Order, site: &Site, guards: &[Guard]) -> Option<Act> {
        let door = || {
            let index = site
                .doors
                .iter()
                .position(|it| it.id == order.chore_fixture)?;
            site.doors[index].opens_at.is_none().then_some(index)
        };
        match order.chore {
            _ if !self.does_chores => None,
            Chore::ShutDoor => Some(Act::Shut(door()?, Hand::Guard)),
            Chore::LockDoor => Some(Act::Lock(door()?)),
            Chore::OpenDoor => Some(Act::Open(door()?, Hand::Guard)),
            Chore::LightLamp => (self
                .props
                .iter()
                .position(|it| it.id == order.chore_fixture))
            .map(Act::Relight),
            Chore::WakeMate => Some(Act::Stun {
                guard: guards.iter().position(|it| it.id == order.chore_guard)?,
                seconds: 0.0,
            }),
            _ => None,
        }
    }
}
