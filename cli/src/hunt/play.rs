//! A small game: the arena's start and targets, with guards that move smoothly and obey their
//! orders.

use anyhow::Result;
use fastrand::Rng;
use glam::{Vec2, Vec3};
use hunch::{Activity, GuardDef, GuardId, SquadDef, World, WorldDef};

use super::Options;
use super::picture::{Figure, Frame};
use crate::arena::board::{Board, direction, turn};
use crate::arena::target::Target;
use crate::arena::{self, CUT_OFF, HEAD_START};

const STEPS_PER_SECOND: i32 = 30;
const STEPS_PER_FRAME: i32 = 5;
pub const SECONDS_PER_FRAME: f32 = STEPS_PER_FRAME as f32 / STEPS_PER_SECOND as f32;

/// A new goal is worth telling of if it is this many metres from the last one told.
const NEWSWORTHY: f32 = 10.0;

pub struct Record {
    /// What happened, and how many seconds after the guards set off.
    pub story: Vec<(f64, String)>,
    pub frames: Vec<Frame>,
    pub found_after: Option<f64>,
}

struct Guard {
    id: GuardId,
    position: Vec3,
    facing: Vec2,
    /// The goal that the story last gave it.
    told: Option<Vec3>,
}

fn place(position: Vec3) -> String {
    format!("({}, {})", position.x as i32, position.z as i32)
}

pub fn play(board: &Board, options: &Options) -> Result<Record> {
    let mut random = Rng::with_seed(options.seed);
    let (last_seen, starts) = arena::start(board, options.guards, &mut random);
    let mut nodes: Vec<u32> = starts.iter().map(|guard| guard.walker.node).collect();
    let mut target = Target::new(board, options.target, last_seen, &nodes, random);

    let mut world = World::new(board.level.clone(), &WorldDef::default())?;
    let squad = world.add_squad(&SquadDef {
        cunning: options.cunning,
        ..SquadDef::default()
    })?;
    let mut guards = Vec::new();
    for start in &starts {
        let position = board.position(start.walker.node);
        let id = world.add_guard(squad, position, &GuardDef::default())?;
        guards.push(Guard {
            id,
            position,
            facing: start.facing,
            told: None,
        });
    }
    let quarry = world.add_target()?;
    world.report_sighting(squad, quarry, board.position(last_seen), Vec3::ZERO)?;

    let opening = format!(
        "Guard 1 loses the target at {}. It has a head start.",
        place(board.position(last_seen))
    );
    let mut record = Record {
        story: vec![(f64::from(-HEAD_START), opening)],
        frames: Vec::new(),
        found_after: None,
    };
    let step_seconds = 1.0 / STEPS_PER_SECOND as f32;
    for step in -(HEAD_START as i32) * STEPS_PER_SECOND..=CUT_OFF as i32 * STEPS_PER_SECOND {
        let seconds = (f64::from(step) / f64::from(STEPS_PER_SECOND) * 100.0).round() / 100.0;
        let hunting = step >= 0;
        target.advance(board, &nodes, step_seconds);
        world.step(step_seconds)?;
        let hideout = target.walker.position(board);
        let hideout_node = board.level.nearest_node(hideout)?;

        for ((guard, node), number) in guards
            .iter_mut()
            .zip(&mut nodes)
            .zip(1..)
            .filter(|_| hunting)
        {
            record.story.extend(
                guard
                    .obey(&mut world, step_seconds)?
                    .map(|news| (seconds, format!("Guard {number} {news}."))),
            );
            *node = board.level.nearest_node(guard.position)?;
            if record.found_after.is_none()
                && board
                    .view(*node, guard.facing)
                    .any(|seen| seen == hideout_node)
            {
                record.found_after = Some(seconds);
                record.story.push((
                    seconds,
                    format!("Guard {number} finds the target at {}.", place(hideout)),
                ));
            }
            world.report_view_empty(guard.id, 1.0)?;
        }
        if record.found_after.is_some() {
            world.report_sighting(squad, quarry, hideout, Vec3::ZERO)?;
        }
        if step % STEPS_PER_FRAME == 0 || record.found_after.is_some() {
            let figure = |guard: &Guard| {
                let route = if hunting {
                    world.route(guard.id)?.to_vec()
                } else {
                    Vec::new()
                };
                Ok(Figure {
                    position: guard.position,
                    facing: guard.facing,
                    looking: hunting,
                    route,
                })
            };
            let figures = guards.iter().map(figure).collect::<Result<_>>()?;
            record.frames.push(Frame::new(
                &world.belief(squad, None)?,
                figures,
                hideout,
                record.found_after.is_some(),
            ));
        }
        if record.found_after.is_some() {
            return Ok(record);
        }
    }
    record
        .story
        .push((CUT_OFF.into(), "The target has escaped.".into()));
    Ok(record)
}

impl Guard {
    /// Carries out its order, and says what is new about it.
    fn obey(&mut self, world: &mut World, seconds: f32) -> Result<Option<String>> {
        let order = world.order(self.id)?;
        let heading = direction(self.position, order.next);
        self.position = self
            .position
            .move_towards(order.next, order.speed * seconds);
        self.facing = turn(
            self.facing,
            direction(self.position, order.look_at),
            heading,
            seconds,
        );
        world.set_guard_pose(
            self.id,
            self.position,
            Vec3::new(self.facing.x, 0.0, self.facing.y),
        )?;

        if self
            .told
            .is_some_and(|told| order.goal.distance(told) < NEWSWORTHY)
        {
            return Ok(None);
        }
        self.told = Some(order.goal);
        let verb = match order.activity {
            Activity::Chase => "gives chase towards",
            Activity::Search => "searches towards",
            Activity::Patrol => "patrols towards",
            Activity::Idle => "stands at",
        };
        Ok(Some(format!("{verb} {}", place(order.goal))))
    }
}
