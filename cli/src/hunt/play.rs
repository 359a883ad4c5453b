//! A small game. It sends Hunch poses and noises, and obeys the orders that come back.
//!
//! An intruder knocks something over, is spotted by the guard who comes to look, and runs. It ends
//! when the guards are calm again, whether they caught the intruder or gave up.

use anyhow::Result;
use fastrand::Rng;
use glam::{Vec2, Vec3};
use hunch::{
    Awareness, Event, EventKind, FOREVER, GuardDef, GuardId, NoiseKind, Order, SquadDef, Stance,
    TargetDef, TargetId, World, WorldDef,
};

use super::Options;
use crate::arena::board::{Board, Field, Walker, direction, turn};
use crate::arena::target::{RUN_SPEED, Target};
use crate::arena::{CUT_OFF, pick};

const STEPS_PER_SECOND: u32 = 30;
const STEP: f32 = 1.0 / STEPS_PER_SECOND as f32;

/// Seconds: of calm at the start and at the end, and between the noises of an intruder whom nobody
/// has seen.
const CALM_TIME: f64 = 3.0;
const NOISE_INTERVAL: f64 = 8.0;

/// Players are quicker than guards. Metres a second.
const SPRINT: f32 = 5.5;

/// The intruder counts as lost only after this many seconds out of sight. A shorter gap is still
/// part of the chase.
const LOST_FOR_GOOD: f64 = 2.0;

#[derive(Default)]
pub struct Outcome {
    pub recording: Vec<u8>,
    /// What the game has to add to the story, and when.
    pub remarks: Vec<(f64, String)>,
    /// Seconds from losing the intruder to finding it, unless it escaped.
    pub found_after: Option<f64>,
}

struct Guard {
    id: GuardId,
    position: Vec3,
    facing: Vec2,
    sees_intruder: bool,
}

enum Intruder {
    Prowling {
        noise_at: f64,
    },
    Fleeing {
        script: Box<Target>,
        lost_at: Option<f64>,
    },
    Cornered,
    Gone,
}

struct Game<'a> {
    board: &'a Board,
    options: &'a Options,
    random: Rng,
    world: World,
    guards: Vec<Guard>,
    target: TargetId,
    intruder: Intruder,
    walker: Walker,
    outcome: Outcome,
}

pub fn play(board: &Board, options: &Options) -> Result<Outcome> {
    let mut game = Game::new(board, options)?;
    let mut calm_since = 0.0;
    for step in 0..2 * CUT_OFF as u32 * STEPS_PER_SECOND {
        let now = f64::from(step) / f64::from(STEPS_PER_SECOND);
        game.move_intruder(now)?;
        game.world.step(STEP)?;
        let now = now + f64::from(STEP);
        for event in game.world.events().to_vec() {
            game.react(&event, now)?;
        }
        let orders = game.move_guards()?;
        if matches!(game.intruder, Intruder::Prowling { .. })
            || orders
                .iter()
                .any(|order| order.awareness > Awareness::Unaware)
        {
            calm_since = now;
        } else if now - calm_since > CALM_TIME {
            let ending = if game.outcome.found_after.is_some() {
                "The hunt is over."
            } else {
                "The hunt is over, and the intruder got away."
            };
            game.outcome.remarks.push((now, ending.into()));
            break;
        }
    }
    Ok(Outcome {
        recording: game.world.save_recording()?,
        ..game.outcome
    })
}

impl<'a> Game<'a> {
    /// Guard 1 has a post, with the intruder out of sight nearby, and the others patrol.
    fn new(board: &'a Board, options: &'a Options) -> Result<Self> {
        let mut random = Rng::with_seed(options.seed);
        let hideout = pick(&mut random, &board.playable);
        let mut field = Field::new(board);
        field.spread(board, [hideout], 50.0, |_| 1.0);
        let in_sight: Vec<u32> = board.in_range(hideout, f32::INFINITY).collect();
        let spots = |range| field.spots(range, |node| in_sight.binary_search(&node).is_err());

        let mut world = World::new(
            board.level.clone(),
            &WorldDef {
                target_speed: SPRINT,
                ..WorldDef::default()
            },
        )?;
        world.record(FOREVER)?;
        let preset = options.preset.into();
        let squad = world.add_squad(&SquadDef::preset(preset))?;
        let mut guards = Vec::new();
        for index in 0..options.guards {
            let position = board.position(pick(
                &mut random,
                &spots(if index == 0 { 14.0..=20.0 } else { 25.0..=50.0 }),
            ));
            let facing = Vec2::from_angle(random.f32() * std::f32::consts::TAU);
            let id = world.add_guard(
                squad,
                position,
                Vec3::new(facing.x, 0.0, facing.y),
                &GuardDef::preset(preset),
            )?;
            if index > 0 {
                world.set_guard_patrol(id, &[])?;
            }
            guards.push(Guard {
                id,
                position,
                facing,
                sees_intruder: false,
            });
        }
        let (target, intruder) = (
            world.add_target(&TargetDef::default())?,
            Intruder::Prowling {
                noise_at: CALM_TIME,
            },
        );
        Ok(Self {
            board,
            options,
            random,
            world,
            guards,
            target,
            intruder,
            walker: Walker::at(hideout),
            outcome: Outcome::default(),
        })
    }

    fn guard_nodes(&self) -> Result<Vec<u32>> {
        self.guards
            .iter()
            .map(|guard| Ok(self.board.level.nearest_node(guard.position)?))
            .collect()
    }

    fn flee(&mut self) -> Result<()> {
        let script = Target::new(
            self.board,
            self.options.target,
            self.walker.node,
            &self.guard_nodes()?,
            self.random.fork(),
        );
        let lost_at = match self.intruder {
            Intruder::Fleeing { lost_at, .. } => lost_at,
            _ => None,
        };
        self.intruder = Intruder::Fleeing {
            script: Box::new(script),
            lost_at,
        };
        Ok(())
    }

    fn move_intruder(&mut self, now: f64) -> Result<()> {
        let guards = self.guard_nodes()?;
        match &mut self.intruder {
            Intruder::Prowling { noise_at } if now >= *noise_at => {
                *noise_at += NOISE_INTERVAL;
                let position = self.walker.position(self.board);
                self.world
                    .make_noise(position, 24.0, NoiseKind::Distraction, 0)?;
            }
            Intruder::Fleeing { script, lost_at } => {
                let is_pursued = lost_at.is_none_or(|time| now - time < LOST_FOR_GOOD);
                script.advance(self.board, &guards, STEP * SPRINT / RUN_SPEED);
                self.walker.clone_from(&script.walker);
                // An intruder who is still being chased runs on, and does not stop to hide.
                if self.walker.path.is_empty() && is_pursued {
                    self.flee()?;
                }
            }
            Intruder::Gone => return Ok(()),
            _ => {}
        }
        Ok(self.world.set_target_pose(
            self.target,
            self.walker.position(self.board),
            Stance::Standing,
        )?)
    }

    fn react(&mut self, event: &Event, now: f64) -> Result<()> {
        let index = self
            .guards
            .iter()
            .position(|guard| guard.id == event.guard)
            .unwrap_or_default();
        if let EventKind::Spotted | EventKind::Lost = event.kind {
            self.guards[index].sees_intruder = event.kind == EventKind::Spotted;
        }
        match (event.kind, &mut self.intruder) {
            (EventKind::Spotted, Intruder::Prowling { .. }) => self.flee()?,
            (EventKind::Lost, Intruder::Fleeing { lost_at, .. })
                if self.guards.iter().all(|guard| !guard.sees_intruder) =>
            {
                *lost_at = Some(now)
            }
            (EventKind::Spotted, Intruder::Fleeing { lost_at, .. }) => {
                if let Some(seconds) = lost_at
                    .take()
                    .map(|time| now - time)
                    .filter(|&seconds| seconds >= LOST_FOR_GOOD)
                {
                    self.outcome.found_after = Some((seconds * 100.0).round() / 100.0);
                    self.outcome.remarks.push((
                        now,
                        format!("Found after {seconds:.1} s, the intruder gives in."),
                    ));
                    self.intruder = Intruder::Cornered;
                }
            }
            (EventKind::Caught, Intruder::Fleeing { .. } | Intruder::Cornered) => {
                self.outcome.found_after.get_or_insert(0.0);
                self.intruder = Intruder::Gone;
                self.world.remove_target(self.target)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn move_guards(&mut self) -> Result<Vec<Order>> {
        let mut orders = Vec::new();
        for guard in &mut self.guards {
            let order = self.world.order(guard.id)?;
            // One who is waiting on its route is free to look behind it.
            let heading = direction(guard.position, order.next).filter(|_| order.speed > 0.0);
            guard.position = hunch_tools::moved(&order, guard.position, STEP);
            guard.facing = turn(
                guard.facing,
                direction(guard.position, order.look_at),
                heading,
                STEP,
            );
            self.world.set_guard_pose(
                guard.id,
                guard.position,
                Vec3::new(guard.facing.x, 0.0, guard.facing.y),
            )?;
            orders.push(order);
        }
        Ok(orders)
    }
}
