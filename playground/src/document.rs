//! The open scene, with its history of edits and the game that is being played on it.

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;
use hunch::Level;
use hunch_tools::Scene;

use crate::edit::{self, Edit, Thing};
use crate::game::Game;
use crate::site::Site;

/// How many edits can be undone.
const MAX_HISTORY: usize = 200;

pub struct Document {
    pub scene: Scene,
    pub site: Rc<Site>,
    pub game: Game,
    pub selected: Option<Thing>,
    pub past: VecDeque<Scene>,
    pub future: Vec<Scene>,
    /// What the last edit changed, if more edits of the same should be undone with it.
    undo_group: Option<String>,
}

fn site(scene: &Scene, level: Arc<Level>) -> Rc<Site> {
    let guards = scene.guards.iter().map(|guard| guard.at);
    Site::new(level, guards.chain([scene.start])).into()
}

impl Document {
    pub fn new(scene: Scene, level: Arc<Level>) -> Result<Self> {
        let site = site(&scene, level);
        Ok(Self {
            game: Game::new(&scene, site.clone())?,
            scene,
            site,
            selected: None,
            past: VecDeque::new(),
            future: Vec::new(),
            undo_group: None,
        })
    }

    /// Gives whether the scene has changed, which it has not if the edit only selects something.
    pub fn edit(&mut self, edit: Edit) -> Result<bool> {
        let (mut scene, group) = (self.scene.clone(), edit.undo_group(self.selected));
        let selected = edit::apply(edit, &mut scene, &self.site, self.selected)?;
        let has_changed = scene != self.scene;
        if has_changed {
            scene.check()?;
            let old = self.replace(scene)?;
            if group.is_none() || group != self.undo_group {
                self.past.push_back(old);
            }
            if self.past.len() > MAX_HISTORY {
                self.past.pop_front();
            }
            self.future.clear();
            self.undo_group = group;
        }
        self.selected = selected;
        Ok(has_changed)
    }

    /// Gives whether there was anything to undo.
    pub fn undo(&mut self) -> Result<bool> {
        let Some(scene) = self.past.pop_back() else {
            return Ok(false);
        };
        let old = self.go_back_to(scene)?;
        self.future.push(old);
        Ok(true)
    }

    pub fn redo(&mut self) -> Result<bool> {
        let Some(scene) = self.future.pop() else {
            return Ok(false);
        };
        let old = self.go_back_to(scene)?;
        self.past.push_back(old);
        Ok(true)
    }

    pub fn restart(&mut self) -> Result<()> {
        self.game = Game::new(&self.scene, self.site.clone())?;
        Ok(())
    }

    fn go_back_to(&mut self, scene: Scene) -> Result<Scene> {
        (self.selected, self.undo_group) = (None, None);
        self.replace(scene)
    }

    /// Gives the old scene. The game goes on if only the name or the settings differ.
    fn replace(&mut self, scene: Scene) -> Result<Scene> {
        let mut retuned = self.scene.clone();
        (retuned.name, retuned.preset, retuned.settings) =
            (scene.name.clone(), scene.preset, scene.settings.clone());
        if retuned == scene {
            self.game.retune(scene.defs()?)?;
        } else {
            let site = match scene.ground == self.scene.ground {
                true => self.site.clone(),
                false => site(&scene, scene.level()?.into()),
            };
            self.game = Game::new(&scene, site.clone())?;
            self.site = site;
        }
        Ok(std::mem::replace(&mut self.scene, scene))
    }
}
