//! Bakes a scene's level a little in each frame, in the editor or in a game.

use std::time::{Duration, Instant};

use godot::global::{Error, push_warning};
use godot::prelude::*;
use hunch::{Bake, Builder};

use crate::failure::{Outcome, Report};
use crate::import::Scene;
use crate::level::HunchLevel;
use crate::nodes::is_editor;
use crate::stage::{Deferred, Shared};

/// The share of each frame that a bake may take.
const TIME_PER_FRAME: Duration = Duration::from_millis(8);

/// How many of the level's nodes are baked between looks at the clock.
const NODES_PER_SLICE: u32 = 16;

/// Is called with the old level and the new one.
type OnDone = Box<dyn FnOnce(Variant, Gd<HunchLevel>)>;

/// One bake.
#[derive(Default)]
pub struct Job {
    /// A floor to use in place of the scene's own.
    pub graph: Option<Builder>,
    pub on_done: Option<OnDone>,
    /// The bake, and the checksum of its source. It begins in a later frame than the job, once the
    /// scene's scripts have made their navmeshes.
    bake: Option<(Bake, u32)>,
    /// What the bake took from the scene.
    survey: Vec<String>,
}

impl Job {
    /// Bakes for a time, or with none to the end, and gives the progress from 0 to 1.
    fn advance(&mut self, scene: &Scene, time: Option<Duration>) -> Outcome<f32> {
        let start = Instant::now();
        let (bake, _) = match &mut self.bake {
            Some(bake) => bake,
            None if time.is_some() && scene.is_pending() => return Ok(0.0),
            not_begun => {
                let source = match self.graph.take() {
                    Some(graph) => scene.read_with(graph)?,
                    None => scene.read()?,
                };
                let checksum = source.checksum();
                self.survey = scene.survey(&source);
                not_begun.insert((source.bake()?, checksum))
            }
        };
        let has_time = || time.is_none_or(|time| start.elapsed() < time);
        while bake.advance(NODES_PER_SLICE)? < 1.0 && has_time() {}
        Ok(bake.progress())
    }
}

/// A world's bake, if one is under way, and what the editor knows about its scene.
#[derive(Default)]
pub struct Baker {
    job: Option<Job>,
    /// Why the scene cannot be baked, if it cannot.
    pub flaw: Option<String>,
    /// Whether the scene has changed since its level was baked.
    pub is_stale: bool,
    /// Whether a game has yet to compare its scene with the level that was saved with it.
    pub is_unreviewed: bool,
}

impl Baker {
    /// Begins a bake, in place of any that is under way.
    pub fn begin(&mut self) -> &mut Job {
        self.is_unreviewed = false;
        self.job.insert(Job::default())
    }

    /// Stops the bake, and says whether there was one.
    pub fn cancel(&mut self) -> bool {
        self.job.take().is_some()
    }

    /// From 0 to 1, or `None` if no bake is under way.
    pub fn progress(&self) -> Option<f32> {
        let bake = self.job.as_ref()?.bake.as_ref();
        Some(bake.map_or(0.0, |(bake, _)| bake.progress()))
    }

    /// Reads the scene to update `flaw` and `is_stale`. A level that was not baked from a scene has
    /// a checksum of 0, and is never stale.
    fn review(&mut self, scene: &Scene, level: Option<&HunchLevel>) {
        let baked_checksum = level.map_or(0, |level| level.source_checksum);
        // Release 0.1.0 kept no report with a level.
        let is_from_first_release = level.is_some_and(|level| level.source_report.is_empty());
        let checksum = scene.read().map(|source| source.checksum());
        let matches_first_release = || {
            let scene = Scene {
                reads_as_first_release: true,
                ..scene.clone()
            };
            scene
                .read()
                .is_ok_and(|source| source.checksum() == baked_checksum)
        };
        self.is_stale = baked_checksum != 0
            && matches!(checksum, Ok(now) if now != baked_checksum)
            && !(is_from_first_release && matches_first_release());
        self.flaw = checksum.err().map(|failure| failure.message);
    }
}

pub const STALE: &str = "The scene has changed since its level was baked. Press Bake again.";

/// Reads a stage's scene, and says whether it has changed since the level was baked.
pub fn review(stage: &Shared) -> bool {
    let mut stage = stage.borrow_mut();
    let level = stage.node.node().get("level").try_to::<Gd<HunchLevel>>();
    let level = level.as_ref().ok().map(Gd::bind);
    stage.refresh();
    let scene = stage.settings.scene(&stage.node);
    stage.baker.review(&scene, level.as_deref());
    stage.baker.is_stale
}

/// Does one frame's share of a stage's bake.
pub fn run(stage: &Shared) {
    let is_unreviewed = std::mem::take(&mut stage.borrow_mut().baker.is_unreviewed);
    if is_unreviewed && review(stage) {
        let name = stage.borrow().node.node().get_name();
        push_warning(vslice![format!("Hunch: {name}: {STALE}")]);
    }
    if stage.borrow().baker.job.is_some() {
        stage.borrow_mut().refresh();
        work(stage, Some(TIME_PER_FRAME));
    }
}

/// Bakes for a time, or with none to the end, and gives a finished level to the world's node.
pub fn work(stage: &Shared, time: Option<Duration>) -> Error {
    let Some(mut job) = stage.borrow_mut().baker.job.take() else {
        return Error::OK;
    };
    let scene = stage.borrow().settings.scene(&stage.borrow().node);
    let (mut node, mut deferred) = (scene.world.node(), Deferred::default());
    let outcome = job.advance(&scene, time).and_then(|progress| {
        deferred.signal(&node, "bake_progressed", vslice![progress]);
        let Some((bake, checksum)) = job.bake.take_if(|_| progress == 1.0) else {
            stage.borrow_mut().baker.job = Some(job);
            return Ok(());
        };
        let (old, mut level) = (node.get("level"), HunchLevel::of(bake.finish()?));
        level.bind_mut().source_checksum = checksum;
        level.bind_mut().source_report = job.survey.iter().map(GString::from).collect();
        if let Some(warning) = level.bind().island_warning().filter(|_| !is_editor()) {
            push_warning(vslice![format!("Hunch: {}: {warning}", node.get_name())]);
        }
        node.set("level", &level.to_variant());
        if let Some(on_done) = job.on_done {
            on_done(old, level);
        }
        deferred.signal(&node, "bake_finished", &[]);
        Ok(())
    });
    if let Err(failure) = &outcome {
        deferred.signal(&node, "bake_failed", vslice![failure.message]);
    }
    let status = (outcome.map_err(|failure| failure.about(node.get_name()))).status();
    deferred.run();
    status
}
