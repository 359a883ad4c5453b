//! Runs a scene until its world is ready, and then writes that world's files or checks it.

use std::fs::File;
use std::path::Path;
use std::time::{Duration, Instant};

use godot::classes::{ISceneTree, Os, SceneTree};
use godot::prelude::*;
use hunch::World;
use parking_lot::Mutex;

use super::findings::Findings;
use crate::failure::{Failure, Outcome, Report};
use crate::nodes::world::{WORLDS, stage_of};
use crate::space::Space;
use crate::stage::Shared;
use crate::{baking, check_files};

/// The physics frames for which a ready scene runs on, so that bodies come to rest on the floor.
const SETTLING_FRAMES: u32 = 30;

/// How long a scene's scripts have to add a world, a floor and a player. A bake does not count.
const PATIENCE: Duration = Duration::from_secs(5);

/// The editor reads the progress from the length of a file, which is this when all is done.
pub const PROGRESS_LENGTH: u64 = 100;

/// Runs a scene until its level is baked, writes the files that `hunch check` reads, and quits.
///
/// Only Godot's editor has this class. Name it as the main loop: `godot --headless --fixed-fps 60
/// --main-loop HunchCheck level.tscn -- --files=build/level`. In a scene that has several worlds,
/// add `--world=` and the path to one from the scene's root.
#[derive(GodotClass)]
#[class(init, base = SceneTree)]
pub struct HunchCheck {
    ready_frames: u32,
    waiting_since: Option<Instant>,
    has_ended: bool,
    base: Base<SceneTree>,
}

/// The value of `--NAME=VALUE` among the user's arguments.
fn argument(name: &str) -> Option<String> {
    let (arguments, start) = (
        Os::singleton().get_cmdline_user_args(),
        format!("--{name}="),
    );
    (arguments.as_slice().iter()).find_map(|it| Some(it.to_string().strip_prefix(&start)?.into()))
}

fn find_stage(tree: &Gd<SceneTree>) -> Outcome<Shared> {
    let (node, lack) = match argument("world") {
        Some(path) => (
            (tree.get_current_scene()).and_then(|scene| scene.get_node_or_null(&path)),
            format!("the running scene has no world at {path}"),
        ),
        None => (
            tree.get_first_node_in_group(WORLDS),
            "the scene has no world, so add a HunchWorld2D or a HunchWorld3D".into(),
        ),
    };
    let stage = node.and_then(|node| stage_of(&node));
    stage.ok_or_else(|| Failure::unconfigured(lack))
}

/// Why a scene cannot be baked, which says more than that its world has no level.
fn flaw(stage: &Shared) -> Option<Failure> {
    baking::review(stage);
    let stage = stage.borrow();
    let flaw = stage.baker.flaw.as_ref().filter(|_| stage.level.is_none());
    flaw.map(Failure::unconfigured)
}

fn check(world: &World, space: &Space, command: String, path: &Path) -> Outcome<Findings> {
    let progress = File::create(path.with_extension("progress")).ok();
    let furthest = Mutex::new(0);
    let report = hunch_check::check(world, &Default::default(), &|share| {
        let (mut furthest, length) = (furthest.lock(), (share * PROGRESS_LENGTH as f32) as u64);
        if let Some(file) = progress.as_ref().filter(|_| length > *furthest) {
            *furthest = length;
            // The check is still of use if its progress cannot be shown.
            drop(file.set_len(length));
        }
    });
    let report = report.map_err(|error| Failure::invalid(format_args!("{error:#}")))?;
    Ok(Findings::new(&report, world.level(), space, command))
}

fn finish(stage: Outcome<Shared>) -> Outcome {
    let written = stage.and_then(|stage| {
        let stem = argument("files")
            .ok_or_else(|| Failure::invalid("say where to write, as in -- --files=build/level"))?;
        let world = check_files::snapshot(&mut stage.borrow_mut())?;
        let command = check_files::write(&world, &GString::from(&stem))?;
        godot_print!("{command}");
        let space = stage.borrow().settings.space;
        Ok((world, space, command))
    });
    // Only the editor asks for findings.
    let Some(path) = argument("findings") else {
        return written.map(drop);
    };
    let findings = written
        .and_then(|(world, space, command)| check(&world, &space, command, path.as_ref()))
        .map_err(|failure| failure.message);
    let json = serde_json::to_vec(&findings).map_err(Failure::invalid)?;
    crate::files::write(&GString::from(&path), &json)
}

impl HunchCheck {
    /// Gives the stage once it has settled, or what it lacks once the time is up.
    fn wait(&mut self) -> Option<Outcome<Shared>> {
        let stage = find_stage(&self.to_gd().upcast());
        let is_baking = |stage: &Shared| stage.borrow().baker.progress().is_some();
        if stage.as_ref().is_ok_and(is_baking) {
            (self.ready_frames, self.waiting_since) = (0, None);
            return None;
        }
        let is_checkable = |stage: Shared| check_files::ensure_checkable(&mut stage.borrow_mut());
        let Err(lack) = stage.clone().and_then(is_checkable) else {
            self.ready_frames += 1;
            return (self.ready_frames > SETTLING_FRAMES).then_some(stage);
        };
        self.ready_frames = 0;
        let since = self.waiting_since.get_or_insert_with(Instant::now);
        (since.elapsed() > PATIENCE)
            .then(|| Err(stage.ok().and_then(|it| flaw(&it)).unwrap_or(lack)))
    }
}

#[godot_api]
impl ISceneTree for HunchCheck {
    fn physics_process(&mut self, _delta: f64) -> bool {
        // This is set first, so that a panic below ends the run and is not repeated in every frame.
        if std::mem::replace(&mut self.has_ended, true) {
            self.base_mut().quit_ex().exit_code(1).done();
        } else if let Some(stage) = self.wait() {
            let code = i32::from(finish(stage).logged().is_none());
            self.base_mut().quit_ex().exit_code(code).done();
            return true;
        } else {
            self.has_ended = false;
        }
        false
    }
}
