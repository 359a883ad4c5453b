//! A Quake level's entities: which of its models stand still, and its lifts, teleporters and jump
//! pads.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use glam::Vec3;
use hunch::Access;

use super::Game;
use crate::import::Scene;
use crate::import::passages::Passage;

/// The most lifts, teleporters and jump pads. Each takes up to 2,000 ray casts to follow.
const MAX_PASSAGES: usize = 4096;

/// In units: the highest step that a player can take, and a player's width.
const STEP: f32 = 18.0;
const PLAYER_WIDTH: f32 = 32.0;

/// An entity's keys and values, in lower case because Quake 3 ignores case.
struct Entity(HashMap<String, String>);

impl Entity {
    fn text(&self, key: &str) -> &str {
        self.0.get(key).map_or("", String::as_str)
    }

    /// The numbers in a value. As in the game, a word that is no number counts as 0.
    fn numbers(&self, key: &str) -> impl Iterator<Item = f32> {
        let number = |word: &str| word.parse().ok().filter(|it: &f32| it.is_finite());
        (self.text(key).split_whitespace()).map(move |word| number(word).unwrap_or(0.0))
    }

    fn number(&self, key: &str) -> Option<f32> {
        self.numbers(key).next()
    }

    fn origin(&self) -> Vec3 {
        let mut numbers = self.numbers("origin");
        Vec3::from([(); 3].map(|()| numbers.next().unwrap_or(0.0)))
    }

    fn model(&self) -> Option<usize> {
        self.text("model").strip_prefix('*')?.parse().ok()
    }
}

pub struct Entities {
    entities: Vec<Entity>,
    /// Each model's lowest and highest corner.
    bounds: Vec<[Vec3; 2]>,
}

impl Entities {
    pub fn parse(lump: &[u8], bounds: Vec<[Vec3; 2]>) -> Result<Self> {
        let text = String::from_utf8_lossy(lump).to_ascii_lowercase();
        let (mut entities, mut words) = (Vec::new(), Vec::new());
        // Every second piece is within quotes, where a brace means nothing.
        for (index, piece) in text.split('"').enumerate() {
            if index % 2 == 1 {
                words.push(piece);
            } else if piece.contains('}') {
                let pairs = words.as_chunks().0.iter();
                let pairs = pairs.map(|&[key, value]| (key.into(), value.into()));
                entities.push(Entity(pairs.collect()));
                words.clear();
            }
        }
        ensure!(
            (entities.iter().filter_map(Entity::model)).all(|model| model < bounds.len()),
            "it names a model that is not there"
        );
        Ok(Self { entities, bounds })
    }

    /// The models that always stand in the way, each with its origin. The first is the world.
    pub fn fixed_models(&self) -> impl Iterator<Item = (usize, Vec3)> {
        let walls = (self.entities.iter())
            .filter(|entity| matches!(entity.text("classname"), "func_wall" | "func_static"))
            .filter_map(|entity| Some((entity.model()?, entity.origin())));
        [(0, Vec3::ZERO)].into_iter().chain(walls)
    }

    /// Adds the passages to `scene`, and each lift's deck as a floor at both of its stops.
    pub fn add_passages(&self, game: Game, scene: &mut Scene) -> Result<()> {
        // Where several entities share a name, the game takes the first.
        let named: HashMap<_, _> = (self.entities.iter().rev())
            .filter_map(|entity| Some((entity.0.get("targetname")?, entity)))
            .collect();
        let target = |entity: &Entity| named.get(entity.0.get("target")?).copied();
        let passages = self.entities.iter();
        scene.passages = (passages.filter_map(|it| self.passage(game, it, target))).collect();
        ensure!(
            scene.passages.len() <= MAX_PASSAGES,
            "it has more than the limit of {MAX_PASSAGES} lifts, teleporters and jump pads"
        );
        for passage in &scene.passages {
            if let Passage::Lift { decks } = *passage {
                for [low, high] in decks {
                    let corners = [low, low.with_x(high.x), high, low.with_y(high.y)];
                    scene.solid.add_convex(&corners)?;
                }
            }
        }
        Ok(())
    }

    fn passage<'a>(
        &self,
        game: Game,
        entity: &Entity,
        target: impl Fn(&Entity) -> Option<&'a Entity>,
    ) -> Option<Passage> {
        let bounds = entity.model().map(|model| self.bounds[model]);
        let [low, high] = (bounds.unwrap_or_default()).map(|corner| corner + entity.origin());
        let (trigger, size) = ([low, high], high - low);
        let teleporter = |exit: &Entity, access| Passage::Teleporter {
            trigger,
            // Quake 1 stands a body's feet on the destination, which is often level with the floor.
            exit: exit.origin() + Vec3::Z * STEP,
            access,
        };
        let lift = |rise: f32| {
            let decks = [high.z, high.z + rise].map(|z| [low.with_z(z), high.with_z(z)]);
            (rise.abs() > STEP && size.x.min(size.y) > PLAYER_WIDTH)
                .then_some(Passage::Lift { decks })
        };
        let stroke = size.z - entity.number("lip").unwrap_or(8.0);
        let has_first_flag = entity.number("spawnflags").unwrap_or(0.0) as u32 & 1 != 0;
        match (entity.text("classname"), game) {
            // A platform is drawn at its upper stop.
            ("func_plat", _) => {
                let height = entity.number("height").filter(|&height| height != 0.0);
                lift(-height.unwrap_or(stroke))
            }
            // Many lifts are doors that move up (an angle of -1) or down (-2).
            ("func_door", _) => match entity.number("angle")? {
                -1.0 => lift(stroke),
                -2.0 => lift(-stroke),
                _ => None,
            },
            // The first flag keeps out all but spectators in Quake 3, and monsters in Quake 1.
            ("trigger_teleport", Game::Quake3) if has_first_flag => None,
            ("trigger_teleport", _) if has_first_flag => {
                Some(teleporter(target(entity)?, Access::TargetsTeleporter))
            }
            ("trigger_teleport" | "misc_teleporter", _) => {
                Some(teleporter(target(entity)?, Access::Teleporter))
            }
            ("trigger_multiple", Game::Quake3) => {
                let relay = target(entity).filter(|it| it.text("classname") == "target_teleporter");
                Some(teleporter(target(relay?)?, Access::Teleporter))
            }
            ("trigger_push", Game::Quake3) => Some(Passage::JumpPad {
                trigger,
                apex: target(entity)?.origin(),
            }),
            _ => None,
        }
    }
}
