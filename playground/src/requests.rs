//! The requests that the page can make. One that fails changes nothing.

use anyhow::{Context, Result};
use hunch_tools::Scene;
use hunch_tools::scene::link;
use serde::Deserialize;
use serde_json::to_string;

use crate::document::Document;
use crate::edit::Edit;
use crate::game::{Action, Controls};
use crate::review::Review;
use crate::view::Data;
use crate::wasm::tell_progress;
use crate::{check, files, plan, summary};

#[derive(Deserialize)]
#[serde(tag = "call", rename_all = "camelCase")]
enum Request {
    /// Opens the attachment, which is a level of any kind or a recording. `name` is its file's.
    Open {
        name: String,
    },
    OpenLink {
        link: String,
    },
    New,
    Save,
    Link,
    Summary,
    Plan,
    Edit {
        edit: Edit,
    },
    Undo,
    Redo,
    Restart,
    Step {
        seconds: f32,
        controls: Controls,
    },
    Act {
        action: Action,
    },
    /// With no storey, it shows the player's.
    View {
        storey: Option<usize>,
    },
    Glows,
    /// This takes seconds, so the page makes it of an instance in a worker.
    Check,
    Recording,
    /// Opens the recording of the present game.
    ReviewGame,
    ReviewStory,
    ReviewPlan,
    /// `frame` may lie between two. With no storey, it shows that of `guard`, or else the first target's.
    ReviewView {
        frame: f64,
        storey: Option<usize>,
        guard: Option<usize>,
    },
}

#[derive(Default)]
pub struct Playground {
    document: Option<Document>,
    review: Option<Review>,
}

impl Playground {
    /// Answers a request with JSON. Long lists of numbers, and files, go in `data`.
    pub fn call(
        &mut self,
        request: &[u8],
        attachment: &[u8],
        data: &mut Vec<u8>,
    ) -> Result<String> {
        let mut data = Data(data);
        Ok(match serde_json::from_slice(request)? {
            Request::Open { .. } if attachment.starts_with(b"HUNCHREC") => {
                self.review = Some(Review::new(attachment)?);
                to_string("recording")?
            }
            Request::Open { name } => self.open(files::open(&name, attachment)?)?,
            Request::OpenLink { link } => self.open_scene(link::open(&link)?)?,
            Request::New => self.open_scene(files::blank()?)?,
            Request::Save => to_string(&self.document()?.scene.to_json()?)?,
            Request::Link => to_string(&link::make(&self.document()?.scene)?)?,
            Request::Summary => to_string(&summary::of(self.document()?)?)?,
            Request::Plan => to_string(&plan::of(&self.document()?.site, &mut data)?)?,
            Request::Edit { edit } => to_string(&self.document()?.edit(edit)?)?,
            Request::Undo => to_string(&self.document()?.undo()?)?,
            Request::Redo => to_string(&self.document()?.redo()?)?,
            Request::Restart => to_string(&self.document()?.restart()?)?,
            Request::Step { seconds, controls } => {
                to_string(&self.document()?.game.step(seconds, controls)?)?
            }
            Request::Act { action } => to_string(&self.document()?.game.act(action)?)?,
            Request::View { storey } => to_string(&self.document()?.game.view(storey, &mut data)?)?,
            Request::Glows => to_string(&self.document()?.game.glows(&mut data))?,
            Request::Check => to_string(&check::run(self.document()?, &mut data, &tell_progress)?)?,
            Request::Recording => {
                *data.0 = self.document()?.game.recording()?;
                to_string(&())?
            }
            Request::ReviewGame => {
                self.review = Some(Review::new(&self.document()?.game.recording()?)?);
                to_string("recording")?
            }
            Request::ReviewStory => to_string(&self.review()?.story())?,
            Request::ReviewPlan => to_string(&plan::of(&self.review()?.site, &mut data)?)?,
            Request::ReviewView {
                frame,
                storey,
                guard,
            } => to_string(&self.review()?.view(frame, storey, guard, &mut data))?,
        })
    }

    fn open(&mut self, document: Document) -> Result<String> {
        self.document = Some(document);
        Ok(to_string("level")?)
    }

    fn open_scene(&mut self, scene: Scene) -> Result<String> {
        let level = scene.level()?;
        self.open(Document::new(scene, level.into())?)
    }

    fn document(&mut self) -> Result<&mut Document> {
        self.document.as_mut().context("no level is open")
    }

    fn review(&self) -> Result<&Review> {
        self.review.as_ref().context("no recording is open")
    }
}
