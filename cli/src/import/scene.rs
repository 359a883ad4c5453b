//! What a geometry file says about a level.

use anyhow::{Result, ensure};
use glam::Vec3;
use hunch::{Bake, LevelDef};

use super::passages::{self, Passage};
use super::{Geometry, Space};

/// Says whether a player can be at a point.
pub type Interior = Box<dyn Fn(Vec3) -> bool>;

#[derive(Default)]
pub struct Scene {
    /// What stops a walker.
    pub solid: Geometry,
    /// What stops sight and sound, or `None` if that is the same.
    pub occluders: Option<Geometry>,
    pub passages: Vec<Passage>,
    /// `None` if a player can be anywhere.
    pub interior: Option<Interior>,
}

impl From<Geometry> for Scene {
    fn from(solid: Geometry) -> Self {
        Self {
            solid,
            ..Self::default()
        }
    }
}

impl Scene {
    /// Converts the scene from `space` to metres, with Y up.
    pub fn convert(self, space: Space) -> Result<Self> {
        ensure!(!self.solid.indices.is_empty(), "it has no faces");
        let passages = self.passages.into_iter();
        Ok(Self {
            solid: self.solid.convert(space)?,
            occluders: self.occluders.map(|it| it.convert(space)).transpose()?,
            passages: passages.map(|passage| passage.convert(space)).collect(),
            interior: (self.interior)
                .map(|has| Box::new(move |point| has(space.to_file(point))) as Interior),
        })
    }

    /// Whether a player could stand on the floor at `place`.
    pub fn is_in_play(&self, place: Vec3) -> bool {
        const KNEE_HEIGHT: f32 = 0.5;
        (self.interior.as_ref()).is_none_or(|has| has(place + Vec3::Y * KNEE_HEIGHT))
    }

    pub fn bake(&self, navmesh: &Geometry, def: &LevelDef) -> Result<Bake> {
        let links = passages::links(&self.passages, navmesh, &self.solid, def)?;
        let occluders = self.occluders.as_ref().unwrap_or(&self.solid).mesh();
        Ok(Bake::from_navmesh(
            &navmesh.mesh(),
            &links,
            &occluders,
            def,
        )?)
    }
}
