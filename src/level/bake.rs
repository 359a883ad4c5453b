//! Builds a level a slice at a time, so that a game can go on meanwhile, and an editor can show
//! progress and cancel.

use std::pin::Pin;
use std::sync::Arc;
use std::task::Poll;

use super::Level;
use super::host_rays::HostRays;
use super::survey::NODE_EFFORT;
use crate::base::error::{Error, Result, invalid};
use crate::base::pace::Pace;
use crate::base::ray::{Answer, Ray};
use crate::settings::LevelDef;

/// The effort that the call which begins a bake may spend. That is enough to place the nodes of a
/// small level.
const FIRST_EFFORT: u64 = 300_000;

/// The share of the progress that stands for placing the nodes. The rest is for their sight.
const PLACING_SHARE: f32 = 0.2;

/// Placing the nodes shows as half done after this effort, since its whole cost is not known
/// beforehand.
const USUAL_PLACING_EFFORT: f32 = 1e8;

/// A level that is being built. Drop it to cancel.
pub struct Bake {
    pace: Arc<Pace>,
    stage: Stage,
    /// Whether the game has yet to answer the rays that give the level its sight.
    needs_rays: bool,
    progress: f32,
}

type Work = Pin<Box<dyn Future<Output = Result<Level>> + Send + Sync>>;

enum Stage {
    Working(Work),
    /// The nodes are placed, and the game is casting rays between them.
    Casting(Box<HostRays>),
    Done(Box<Level>),
    Failed(Error),
}

impl Bake {
    /// Begins a bake. `place_nodes` gives the level without its sight.
    pub(super) fn new<F>(def: &LevelDef, place_nodes: impl FnOnce(Arc<Pace>) -> F) -> Result<Self>
    where
        F: Future<Output = Result<Level>> + Send + Sync + 'static,
    {
        let pace = Arc::<Pace>::default();
        Self::begin(def, pace.clone(), Box::pin(place_nodes(pace)))
    }

    /// This is not generic, so that every source of levels shares one copy of the later steps.
    fn begin(def: &LevelDef, pace: Arc<Pace>, placing: Work) -> Result<Self> {
        let (sight_range, uses_host_rays) = (def.sight_range, def.host_rays != 0);
        let mut bake = Self {
            pace: pace.clone(),
            stage: Stage::Working(Box::pin(async move {
                let level = placing.await?.without_leaks(&pace).await?;
                let mut level = level.with_rooms(&pace).await;
                level.sight_range = sight_range;
                match uses_host_rays {
                    true => Ok(level),
                    false => {
                        // This ends the first slice, so that sight is worked out only in `advance`.
                        pace.spend(FIRST_EFFORT as usize).await;
                        let level = level.with_sight(&pace).await?;
                        Ok(level.with_world_tables(&pace).await)
                    }
                }
            })),
            needs_rays: uses_host_rays,
            progress: 0.0,
        };
        bake.work(FIRST_EFFORT)?;
        Ok(bake)
    }

    fn work(&mut self, effort: u64) -> Result<()> {
        if let Stage::Working(work) = &mut self.stage
            && let Poll::Ready(outcome) = self.pace.run(effort, work.as_mut())
        {
            self.stage = match outcome {
                Ok(level) if self.needs_rays => Stage::Casting(Box::new(HostRays::new(level))),
                Ok(level) => Stage::Done(Box::new(level)),
                Err(error) => Stage::Failed(error),
            };
        }
        match &self.stage {
            Stage::Failed(error) => Err(error.clone()),
            _ => Ok(()),
        }
    }

    /// The share of the bake that is done, from 0 to exactly 1.
    pub fn progress(&self) -> f32 {
        self.progress
    }

    /// Does the work of up to `nodes` more nodes, and gives the progress. A hundred take about 2 ms,
    /// whatever the level: the first calls go to placing the nodes, the last to the tables that the
    /// level's worlds share, and a node that sees far counts as several. A level that turns out to be
    /// past a limit is refused here.
    ///
    /// With `host_rays`, it gets only as far as the rays that have been answered.
    pub fn advance(&mut self, nodes: u32) -> Result<f32> {
        if let Stage::Casting(host_rays) = &mut self.stage {
            host_rays.advance(nodes)?;
            self.pace.set_surveyed(host_rays.surveyed());
            if host_rays.surveyed() == 1.0 {
                self.end_casting();
            }
        }
        if nodes == 0 {
            return Ok(self.progress);
        }
        self.work(u64::from(nodes) * NODE_EFFORT as u64)?;
        let (surveyed, is_done) = (self.pace.surveyed(), matches!(self.stage, Stage::Done(_)));
        let spent = self.pace.spent() as f32;
        let share = match surveyed > 0.0 {
            true => PLACING_SHARE + (1.0 - PLACING_SHARE) * surveyed,
            false => PLACING_SHARE * spent / (spent + USUAL_PLACING_EFFORT),
        };
        self.progress = if is_done {
            1.0
        } else {
            share.min(1_f32.next_down())
        };
        Ok(self.progress)
    }

    /// Goes on from the game's rays to the last step.
    fn end_casting(&mut self) {
        let idle = Stage::Working(Box::pin(std::future::pending()));
        if let Stage::Casting(host_rays) = std::mem::replace(&mut self.stage, idle) {
            let (level, pace) = (host_rays.into_level(), self.pace.clone());
            let work = async move { Ok(level.with_world_tables(&pace).await) };
            (self.stage, self.needs_rays) = (Stage::Working(Box::pin(work)), false);
        }
    }

    /// With `host_rays`, fills `rays` with rays that have yet to be answered, and returns their
    /// number. There are none until [`advance`](Self::advance) has placed the nodes.
    pub fn take_rays(&mut self, rays: &mut [Ray]) -> usize {
        match &mut self.stage {
            Stage::Casting(host_rays) => host_rays.take(rays),
            _ => 0,
        }
    }

    /// Takes the game's answers, which may come late and in any order. An answer that is no longer
    /// needed is ignored.
    pub fn answer_rays(&mut self, answers: &[Answer]) {
        if let Stage::Casting(host_rays) = &mut self.stage {
            host_rays.answer(answers);
        }
    }

    pub(crate) fn complete(&mut self) -> Result<()> {
        let is_waiting = match &self.stage {
            Stage::Working(_) => self.needs_rays,
            Stage::Casting(host_rays) => host_rays.is_waiting(),
            Stage::Done(_) | Stage::Failed(_) => false,
        };
        if is_waiting {
            return Err(invalid(
                "def.host_rays",
                "the bake is waiting for the game to answer its rays",
            ));
        }
        while self.advance(u32::MAX)? < 1.0 {}
        Ok(())
    }

    /// Does whatever is left, and gives the level.
    pub fn finish(mut self) -> Result<Level> {
        self.complete()?;
        match self.stage {
            Stage::Done(level) => Ok(*level),
            _ => unreachable!("the bake is complete"),
        }
    }
}
