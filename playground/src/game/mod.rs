//! The game: steal every prize and reach an exit, without being caught.

mod actions;
mod fixtures;
mod guards;
mod player;
mod showing;
mod speech;

use std::rc::Rc;

use anyhow::Result;
use glam::{Vec2, Vec3};
use hunch::{EventKind, World};
use hunch_tools::Scene;
use hunch_tools::scene::{Defs, Ids};
use serde::{Deserialize, Serialize};

use crate::site::{Site, is_within};
pub use actions::Action;
use actions::{Bottle, Ripple};
use fixtures::Fixtures;
use guards::Body;
use player::Player;
pub use showing::Status;
use speech::Speech;

/// A longer step is divided, so that nobody walks through a wall.
const LONGEST_STRIDE: f32 = 0.04;
const MAX_STEP: f32 = 1.0;

/// The recording keeps at least this many seconds.
const RECORDED: f32 = 60.0;

/// The player takes a prize, or leaves by an exit, from this many metres.
const TOUCH: f32 = 0.8;

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Gait {
    #[default]
    Walk,
    Run,
    Crouch,
}

/// What the player is holding down.
#[derive(Clone, Copy, Default, Deserialize)]
pub struct Controls {
    /// The way to go, as X and Z, or zero.
    way: Vec2,
    gait: Gait,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
enum Outcome {
    Caught,
    Escaped,
}

pub struct Game {
    scene: Scene,
    site: Rc<Site>,
    world: World,
    ids: Ids,
    defs: Defs,
    seconds: f32,
    player: Player,
    guards: Vec<Body>,
    fixtures: Fixtures,
    bottle: Option<Bottle>,
    ripples: Vec<Ripple>,
    speech: Speech,
    was_spotted: bool,
    /// Whether the player has been away from every exit. One who begins at an exit has not yet escaped by it.
    has_entered: bool,
    outcome: Option<Outcome>,
}

impl Game {
    pub fn new(scene: &Scene, site: Rc<Site>) -> Result<Self> {
        let (mut world, ids) = scene.world(site.level.clone())?;
        world.record(RECORDED)?;
        let nearest = site.level.positions()[site.level.nearest_node(scene.start)? as usize];
        let start = site.level.walk(nearest, scene.start, crate::site::RADIUS)?;
        Ok(Self {
            player: Player::new(start.unwrap_or(nearest)),
            guards: (scene.guards.iter().zip(&ids.guards))
                .map(|(guard, &id)| Body::new(id, guard))
                .collect(),
            fixtures: Fixtures::new(scene, &ids),
            defs: scene.defs()?,
            scene: scene.clone(),
            site,
            world,
            ids,
            seconds: 0.0,
            bottle: None,
            ripples: Vec::new(),
            speech: Speech::default(),
            was_spotted: false,
            has_entered: false,
            outcome: None,
        })
    }

    /// Changes the settings in the middle of play.
    pub fn retune(&mut self, defs: Defs) -> Result<()> {
        self.world.set_def(&defs.world)?;
        self.world.set_squad_def(self.ids.squad, &defs.squad)?;
        self.world.set_target_def(self.ids.player, &defs.target)?;
        for &guard in &self.ids.guards {
            self.world.set_guard_def(guard, &defs.guard)?;
        }
        self.defs = defs;
        Ok(())
    }

    pub fn recording(&self) -> Result<Vec<u8>> {
        Ok(self.world.save_recording()?)
    }

    pub fn step(&mut self, seconds: f32, controls: Controls) -> Result<()> {
        let seconds = seconds.clamp(0.0, MAX_STEP);
        let strides = (seconds / LONGEST_STRIDE).ceil();
        for _ in 0..strides as u32 {
            if self.outcome.is_none() {
                self.stride(seconds / strides, controls)?;
            }
        }
        Ok(())
    }

    fn stride(&mut self, seconds: f32, controls: Controls) -> Result<()> {
        self.seconds += seconds;
        self.move_player(seconds, controls)?;
        self.age_noises(seconds)?;
        self.fixtures.swing_doors(seconds);
        self.world.step(seconds)?;
        for guard in &mut self.guards {
            guard.follow_order(&mut self.world, &mut self.fixtures, seconds)?;
        }
        for event in self.world.events() {
            self.speech.hear(&self.world, event, self.seconds)?;
            self.was_spotted |= event.kind == EventKind::Spotted;
            if event.kind == EventKind::Caught {
                self.outcome = Some(Outcome::Caught);
            }
        }
        self.steal_and_escape()
    }

    fn steal_and_escape(&mut self) -> Result<()> {
        let is_touched = |at: Vec3| is_within(at, self.player.position, TOUCH);
        for (id, _) in self
            .fixtures
            .prizes
            .extract_if(.., |prize| is_touched(prize.1))
        {
            self.world.set_fixture_enabled(id, false)?;
        }
        let is_at_exit = self.scene.exits.iter().copied().any(is_touched);
        self.has_entered |= !is_at_exit;
        if is_at_exit && self.has_entered && self.fixtures.prizes.is_empty() {
            self.outcome.get_or_insert(Outcome::Escaped);
        }
        Ok(())
    }
}
