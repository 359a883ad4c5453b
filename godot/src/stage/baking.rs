//! Bakes a scene's level a little each frame, in the editor or in a game.

use std::time::{Duration, Instant};

use godot::global::push_warning;
use godot::prelude::*;
use hunch::{Bake, Builder};

use super::{Cues, Shared, Stage, frame, is_editor};
use crate::failure::{Outcome, Report};
use crate::level::HunchLevel;

/// The share of each frame that a bake may take.
const TIME_PER_FRAME: Duration = Duration::from_millis(8);

const NODES_PER_SLICE: u32 = 16;

/// Is given the old level and the new.
type OnDone = Box<dyn FnOnce(Variant, Gd<HunchLevel>)>;

#[derive(Default)]
pub struct Job {
    /// In place of the scene's own source.
    graph: Option<Builder>,
    pub on_done: Option<OnDone>,
    /// The scene is read in a later frame, once its scripts have made their navmeshes.
    bake: Option<(Bake, u32)>,
}

impl From<Builder> for Job {
    fn from(graph: Builder) -> Self {
        Self {
            graph: Some(graph),
            ..Self::default()
        }
    }
}

pub(super) fn run(shared: &Shared) {
    if shared.borrow().job.is_some() {
        frame::refresh(shared);
        Stage::work(shared, Some(TIME_PER_FRAME));
    }
}

impl Stage {
    /// Begins a bake, in place of any that is under way.
    pub fn bake(&mut self, job: Job) {
        self.job = Some(job);
    }

    pub fn cancel_bake(&mut self) -> Option<Job> {
        self.job.take()
    }

    /// Reads the scene, to find whether it could be baked and whether it has changed since it was.
    pub fn review(&mut self, baked_checksum: u32) {
        let checksum = self
            .settings
            .scene(&self.node)
            .read()
            .map(|source| source.checksum());
        // A level from anywhere else has no checksum.
        self.is_stale = baked_checksum != 0
            && checksum
                .as_ref()
                .is_ok_and(|&checksum| checksum != baked_checksum);
        self.flaw = checksum.err().map(|failure| failure.message);
    }

    /// From 0 to 1, while it bakes.
    pub fn progress(&self) -> Option<f32> {
        Some(
            self.job
                .as_ref()?
                .bake
                .as_ref()
                .map_or(0.0, |(bake, _)| bake.progress()),
        )
    }

    /// Bakes for a time or to the end, and says whether all went well.
    pub fn work(shared: &Shared, time: Option<Duration>) -> godot::global::Error {
        let (mut node, Some(mut job)) = (
            { shared.borrow().node.node() },
            shared.borrow_mut().job.take(),
        ) else {
            return godot::global::Error::OK;
        };
        let progress = advance(&shared.borrow(), &mut job, time);
        let mut cues = Cues::default();
        let outcome = progress.and_then(|progress| {
            cues.signal(&node, "bake_progressed", vec![progress.to_variant()]);
            let Some((bake, checksum)) = job.bake.take_if(|_| progress == 1.0) else {
                shared.borrow_mut().job = Some(job);
                return Ok(());
            };
            let (old, mut level) = (node.get("level"), HunchLevel::of(bake.finish()?));
            level.bind_mut().source_checksum = checksum;
            if let Some(split) = level.bind().split().filter(|_| !is_editor()) {
                push_warning(&[format!("Hunch: {}: {split}", node.get_name()).to_variant()]);
            }
            node.set("level", &level.to_variant());
            job.on_done
                .into_iter()
                .for_each(|on_done| on_done(old.clone(), level.clone()));
            cues.signal(&node, "bake_finished", Vec::new());
            Ok(())
        });
        if let Err(failure) = &outcome {
            cues.signal(&node, "bake_failed", vec![failure.message.to_variant()]);
        }
        let status = outcome
            .map_err(|failure| failure.about(node.get_name()))
            .status();
        cues.play();
        status
    }
}

fn advance(stage: &Stage, job: &mut Job, time: Option<Duration>) -> Outcome<f32> {
    let start = Instant::now();
    let (bake, _) = match &mut job.bake {
        Some(bake) => bake,
        unbegun => {
            let scene = stage.settings.scene(&stage.node);
            if time.is_some() && scene.is_pending() {
                return Ok(0.0);
            }
            let source = job
                .graph
                .take()
                .map_or_else(|| scene.read(), |graph| scene.read_with(graph))?;
            let checksum = source.checksum();
            unbegun.insert((source.bake()?, checksum))
        }
    };
    while bake.advance(NODES_PER_SLICE)? < 1.0 && time.is_none_or(|time| start.elapsed() < time) {}
    Ok(bake.progress())
}
