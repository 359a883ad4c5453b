//! Moves the player.

use std::collections::VecDeque;

use anyhow::Result;
use glam::{Vec2, Vec3};
use hunch::{Level, Stance};

use super::actions::Usable;
use super::{Controls, Gait, Game};
use crate::site::RADIUS;

/// Metres a second. A run is as fast as the guards assume.
const WALK_SPEED: f32 = 2.2;
const CROUCH_SPEED: f32 = 1.4;

/// A door opens when the player is this many metres from walking into it.
const PUSH: f32 = 0.5;

/// The turns, in radians, that are tried when the way ahead is blocked. They slide the player along a wall.
const SLIDES: [f32; 7] = [0.0, 0.4, -0.4, 0.79, -0.79, 1.2, -1.2];
/// A player who walks at a wall is steered into an opening that is up to this many metres to one side.
const NUDGE: f32 = 0.45;

pub struct Player {
    pub position: Vec3,
    pub facing: Vec3,
    pub stance: Stance,
    /// The corners on the way to a place that was clicked.
    pub route: VecDeque<Vec3>,
    /// What to use at the end of the route.
    pub errand: Option<Usable>,
    /// Where the player stood before hiding.
    pub hid_from: Option<Vec3>,
}

impl Player {
    pub fn new(position: Vec3) -> Self {
        Self {
            position,
            facing: Vec3::X,
            stance: Stance::Standing,
            route: VecDeque::new(),
            errand: None,
            hid_from: None,
        }
    }

    pub fn come_out(&mut self) {
        self.position = self.hid_from.take().unwrap_or(self.position);
    }

    pub fn stop(&mut self) {
        self.route.clear();
        self.errand = None;
    }

    fn follow_route(&mut self, level: &Level, mut metres: f32) {
        while let Some(&corner) = self.route.front() {
            let gap = corner - self.position;
            self.facing = gap.with_y(0.0).normalize_or(self.facing);
            self.position = hunch_tools::walk(level, self.position, corner, metres);
            metres -= gap.length();
            if metres < 0.0 {
                return;
            }
            self.route.pop_front();
        }
    }

    fn steer(&mut self, level: &Level, way: Vec2, metres: f32) -> Result<()> {
        let flat = |way: Vec2| Vec3::new(way.x, 0.0, way.y);
        let step = |from: Vec3, way: Vec2| level.walk(from, from + flat(way), RADIUS);
        self.facing = flat(way);
        for turn in SLIDES.map(Vec2::from_angle) {
            if let Some(position) = step(self.position, way.rotate(turn) * turn.x * metres)? {
                self.position = position;
                return Ok(());
            }
        }
        for side in [0.33, -0.33, 0.67, -0.67, 1.0, -1.0].map(|share| way.perp() * share * NUDGE) {
            if let Some(beside) = step(self.position, side)?
                && step(beside, way * RADIUS)?.is_some()
            {
                self.position = self.position.move_towards(beside, metres);
                break;
            }
        }
        Ok(())
    }
}

impl Game {
    pub(super) fn move_player(
        &mut self,
        seconds: f32,
        Controls { way, gait }: Controls,
    ) -> Result<()> {
        let (player, way) = (&mut self.player, way.try_normalize());
        let speed = match gait {
            Gait::Walk => WALK_SPEED.min(self.defs.world.target_speed),
            Gait::Crouch => CROUCH_SPEED.min(self.defs.world.target_speed),
            Gait::Run => self.defs.world.target_speed,
        };
        if way.is_some() || !player.route.is_empty() {
            player.come_out();
            let before = player.position;
            match way {
                Some(way) => {
                    player.stop();
                    player.steer(&self.site.level, way, speed * seconds)?;
                }
                None => player.follow_route(&self.site.level, speed * seconds),
            }
            self.fixtures.push_doors(
                &mut self.world,
                before,
                player.position + player.facing * PUSH,
            )?;
        }
        if let Some(thing) = player.errand.take_if(|_| player.route.is_empty()) {
            self.use_thing(thing)?;
        }
        let player = &mut self.player;
        player.stance = match gait {
            _ if player.hid_from.is_some() => Stance::Hidden,
            Gait::Crouch => Stance::Crouching,
            _ => Stance::Standing,
        };
        // A step into a locker or out of it is made at once, and would sound like a sprint.
        let position = player.hid_from.unwrap_or(player.position);
        Ok(self
            .world
            .set_target_pose(self.ids.player, position, player.stance)?)
    }
}
