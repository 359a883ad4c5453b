//! What the player does at the press of a button.

use anyhow::Result;
use glam::Vec3;
use hunch::NoiseKind;
use serde::Deserialize;

use super::Game;
use super::fixtures::cut_short;
use crate::site::{Place, is_within};

/// The player uses things from this many metres. Hunch finds someone who hides within 1.5 m of a locker.
const REACH: f32 = 1.4;
/// A click means a thing that is within this many metres of it.
const CLICK_RANGE: f32 = 0.6;

/// The longest throw and one with no aim, in metres, and a bottle's speed in metres a second.
const LONGEST_THROW: f32 = 12.0;
const BLIND_THROW: f32 = 8.0;
const BOTTLE_SPEED: f32 = 14.0;

/// How many metres each noise carries.
const CLATTER: f32 = 15.0;
const SHOUT: f32 = 60.0;
/// The seconds for which a noise is shown.
pub const RIPPLE_TIME: f32 = 0.9;

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Action {
    /// Goes to a place, and uses a locker or a lamp that is there, or a door that is within reach.
    Click {
        at: Place,
    },
    /// Goes to a place, and uses nothing.
    Go {
        at: Place,
    },
    /// Uses the nearest thing, or comes out of hiding.
    Use,
    /// With no place, it throws straight ahead.
    Throw {
        at: Option<Place>,
    },
    Shout,
}

/// Each number is an index into the scene's list.
#[derive(Clone, Copy, PartialEq)]
pub enum Usable {
    Door(usize),
    Lamp(usize),
    Locker(usize),
}

pub struct Bottle {
    pub from: Vec3,
    pub to: Vec3,
    /// The share of its flight that is done.
    pub progress: f32,
}

/// A noise that is being shown.
pub struct Ripple {
    pub at: Vec3,
    pub range: f32,
    pub made_at: f32,
}

impl Game {
    pub fn act(&mut self, action: Action) -> Result<()> {
        let position = self.player.position;
        match action {
            _ if self.outcome.is_some() => {}
            Action::Click { at } => self.click(at)?,
            Action::Go { at } => self.go(self.site.floor_near(at)?, None)?,
            Action::Use => self
                .usable()
                .map_or(Ok(()), |(thing, _)| self.use_thing(thing))?,
            Action::Throw { at } if self.bottle.is_none() => {
                let aim = at.map_or(self.player.facing * BLIND_THROW, |at| {
                    Vec3::new(at.x, position.y, at.z) - position
                });
                self.throw(aim.clamp_length_max(LONGEST_THROW))?;
            }
            Action::Throw { .. } => {}
            Action::Shout => self.make_noise(position, SHOUT, NoiseKind::Shout)?,
        }
        Ok(())
    }

    /// The nearest thing that can be used from `position`, within `metres`. A door counts from its nearest part.
    fn usable_near(&self, position: Vec3, metres: f32) -> Option<(Usable, Vec3)> {
        let doors = self.fixtures.doors.iter().enumerate().map(|(index, door)| {
            let [hinge, latch] = door.shape.jambs();
            let share = (position - hinge).dot(latch - hinge) / hinge.distance_squared(latch);
            (
                Usable::Door(index),
                hinge.lerp(latch, share.clamp(0.2, 0.8)),
            )
        });
        let lamps = (0..)
            .map(Usable::Lamp)
            .zip(self.scene.lamps.iter().map(|lamp| lamp.at));
        let lockers = (0..)
            .map(Usable::Locker)
            .zip(self.scene.lockers.iter().copied());
        let is_in_view =
            |at: Vec3| self.site.level.is_blocked(position + Vec3::Y, at + Vec3::Y) == Ok(false);
        let near = (lockers.chain(doors).chain(lamps))
            .filter(|it| is_within(it.1, position, metres) && is_in_view(it.1));
        near.min_by(|a, b| a.1.distance(position).total_cmp(&b.1.distance(position)))
    }

    /// What the player would use now, and where it is.
    pub(super) fn usable(&self) -> Option<(Usable, Vec3)> {
        let position = self.player.position;
        self.usable_near(position, REACH).filter(|it| match it.0 {
            Usable::Door(index) => {
                !(self.fixtures.doors[index].shape.open
                    && self.fixtures.doors[index].holds(position))
            }
            _ => true,
        })
    }

    pub(super) fn use_thing(&mut self, thing: Usable) -> Result<()> {
        let (fixtures, player) = (&mut self.fixtures, &mut self.player);
        match thing {
            Usable::Door(index) => {
                fixtures.set_door(&mut self.world, index, !fixtures.doors[index].shape.open)?
            }
            Usable::Lamp(index) => {
                fixtures.set_lamp(&mut self.world, index, !fixtures.lamps[index].is_lit)?
            }
            Usable::Locker(_) if player.hid_from.is_some() => player.come_out(),
            Usable::Locker(index) => {
                player.stop();
                player.hid_from = Some(std::mem::replace(
                    &mut player.position,
                    self.scene.lockers[index],
                ));
            }
        }
        Ok(())
    }

    fn click(&mut self, at: Place) -> Result<()> {
        let floor = self.site.floor_near(at)?;
        match self.usable_near(floor, CLICK_RANGE) {
            Some((thing, _)) if self.usable().is_some_and(|it| it.0 == thing) => {
                self.use_thing(thing)
            }
            None | Some((Usable::Door(_), _)) => self.go(floor, None),
            Some((thing, _)) => self.go(floor, Some(thing)),
        }
    }

    fn go(&mut self, to: Vec3, errand: Option<Usable>) -> Result<()> {
        let player = &mut self.player;
        player.route = self
            .site
            .route(player.hid_from.unwrap_or(player.position), to)?
            .into();
        player.errand = errand.filter(|_| !player.route.is_empty());
        Ok(())
    }

    /// The bottle drops short of the first wall or shut door.
    fn throw(&mut self, aim: Vec3) -> Result<()> {
        let (from, way) = (self.player.position, aim.normalize_or(self.player.facing));
        let hand = from + Vec3::Y * 1.4;
        let is_clear = |metres| self.site.level.is_blocked(hand, hand + way * metres) == Ok(false);
        let end = from + way * hunch_tools::replay::clear_length(aim.length(), is_clear);
        let end = cut_short(
            from,
            end,
            &self.fixtures.shut_doors_near(from, LONGEST_THROW),
        );
        self.player.facing = way;
        self.bottle = Some(Bottle {
            from,
            to: end.move_towards(from, 0.3),
            progress: 0.0,
        });
        Ok(())
    }

    fn make_noise(&mut self, at: Vec3, range: f32, kind: NoiseKind) -> Result<()> {
        self.ripples.push(Ripple {
            at,
            range,
            made_at: self.seconds,
        });
        Ok(self.world.make_noise(at, range, kind, 0)?)
    }

    /// Flies the bottle on, and forgets the noises that have faded.
    pub(super) fn age_noises(&mut self, seconds: f32) -> Result<()> {
        self.ripples
            .retain(|ripple| self.seconds - ripple.made_at < RIPPLE_TIME);
        let landed = self.bottle.take_if(|bottle| {
            bottle.progress += seconds * BOTTLE_SPEED / bottle.from.distance(bottle.to).max(4.0);
            bottle.progress >= 1.0
        });
        landed.map_or(Ok(()), |bottle| {
            self.make_noise(bottle.to, CLATTER, NoiseKind::Distraction)
        })
    }
}
