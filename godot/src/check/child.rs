//! The second Godot that runs and checks a scene. It answers through files, so the editor needs no
//! thread and never waits.

use std::fs::{self, File};
use std::io::{Read, Take};
use std::path::{Path, PathBuf};
use std::process::{self, Command, Stdio};

use godot::classes::{EditorInterface, Os, ProjectSettings};
use godot::prelude::*;

use super::findings::Findings;
use super::game::PROGRESS_LENGTH;

/// The most bytes of the log that are searched for errors. A scene may write to it in every frame.
const MAX_LOG: u64 = 1 << 18;

/// A check that is under way. Dropping it stops it.
pub struct Child {
    process: process::Child,
    /// The file that it will write its findings to. Its log and its progress are beside that.
    answer: PathBuf,
    /// The start of its log, and the file that the rest comes from.
    log: (Vec<u8>, Take<File>),
}

fn on_disk(path: &GString) -> PathBuf {
    let path = ProjectSettings::singleton().globalize_path(path);
    path.to_string().into()
}

/// The first error in a log that begins with `label`, and the line that says where it was.
fn first_error(log: &str, label: &str) -> Option<String> {
    let mut lines = log.lines().skip_while(|line| !line.starts_with(label));
    let error = lines.next()?[label.len()..].trim();
    let place = lines.next().and_then(|it| it.trim().strip_prefix("at: "));
    Some(place.map_or(error.into(), |place| format!("{error}\nAt {place}")))
}

impl Child {
    /// `world` is a path from the scene's root. With none, the first world is checked.
    pub fn start(scene: &GString, world: Option<NodePath>) -> Result<Self, String> {
        let paths = EditorInterface::singleton().get_editor_paths();
        // The editor's own folder in the project is left out of exports and version control.
        let folder = paths.map(|it| it.get_project_settings_dir());
        let folder = on_disk(&folder.unwrap_or_default()).join("hunch");
        Self::spawn(scene, world, &folder)
            .map_err(|error| format!("Godot could not be run in {}: {error}", folder.display()))
    }

    fn spawn(scene: &GString, world: Option<NodePath>, folder: &Path) -> std::io::Result<Self> {
        let answer = folder.join("check.json");
        fs::create_dir_all(folder)?;
        File::create(&answer)?;
        File::create(answer.with_extension("progress"))?;
        let log = File::create(answer.with_extension("log"))?;
        let reader = File::open(answer.with_extension("log"))?.take(MAX_LOG);
        let stem = folder.join(scene.get_file().get_basename().to_string());
        // One core is left for the editor.
        let threads = (Os::singleton().get_processor_count() - 1).max(1);
        let process = Command::new(Os::singleton().get_executable_path().to_string())
            .args(["--headless", "--fixed-fps", "60", "--path"])
            .arg(on_disk(&"res://".into()))
            .args(["--main-loop", "HunchCheck", &scene.to_string(), "--"])
            .arg(format!("--files={}", stem.display()))
            .arg(format!("--findings={}", answer.display()))
            .args(world.map(|path| format!("--world={path}")))
            .env("RAYON_NUM_THREADS", threads.to_string())
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(log)
            .spawn()?;
        Ok(Self {
            process,
            answer,
            log: (Vec::new(), reader),
        })
    }

    /// From 0 to 1. It is 0 while the scene starts and bakes.
    pub fn progress(&self) -> f64 {
        let file = fs::metadata(self.answer.with_extension("progress"));
        file.map_or(0.0, |it| it.len() as f64 / PROGRESS_LENGTH as f64)
    }

    /// Gives the findings, or a sentence that says why there are none, once it has ended.
    pub fn poll(&mut self) -> Option<Result<Findings, String>> {
        let has_ended = !matches!(self.process.try_wait(), Ok(None));
        let (log, reader) = &mut self.log;
        if reader.read_to_end(log).unwrap_or(0) == 0 && !has_ended {
            return None;
        }
        let log = String::from_utf8_lossy(log);
        // A scene whose script has failed may be half built, so its findings would mislead.
        if let Some(error) = first_error(&log, "SCRIPT ERROR:") {
            return Some(Err(format!("a script failed as the scene ran. {error}")));
        }
        has_ended.then(|| {
            let answer = fs::read(&self.answer).unwrap_or_default();
            serde_json::from_slice(&answer).unwrap_or_else(|_| {
                let error = first_error(&log, "ERROR:").unwrap_or_default();
                Err(format!(
                    "the scene quit before it could be checked. {error}"
                ))
            })
        })
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        // Waiting frees the process's entry in the system's table.
        drop(self.process.kill().and_then(|()| self.process.wait()));
    }
}
