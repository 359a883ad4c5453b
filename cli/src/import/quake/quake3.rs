//! Reads a Quake 3 level from the brushes and patches that the game collides with.
//!
//! What the game draws is no guide: it leaves out invisible walls, and includes flames and banners.

use anyhow::{Context, Result, ensure};
use glam::Vec3;
use qbsp::data::LumpEntry;
use qbsp::reader::{BspByteReader, BspParseContext, BspValue};
use qbsp::{BspValue, read_lump};

use super::brushes::{self, Plane};
use super::entities::Entities;
use super::{Game, patches};
use crate::import::{Geometry, Scene};

/// Bits of a shader's `contents`.
const SOLID: u32 = 1;
const LAVA: u32 = 8;
const PLAYER_CLIP: u32 = 0x1_0000;
const TRANSLUCENT: u32 = 0x2000_0000;

/// A bit of a shader's `surface`.
const SKY: u32 = 4;

/// The `kind` of a curved surface.
const PATCH: u32 = 2;

/// Each side of a brush is cut by all the others. This is the limit on those cuts.
const MAX_CUTS: usize = 50_000_000;

/// A way down the tree that is longer than this must be a loop.
const MAX_DEPTH: usize = 1024;

const MISSING: &str = "it is damaged: one of its parts names another that is not there";

/// Consecutive items of a lump.
#[derive(BspValue)]
struct Span {
    first: u32,
    count: u32,
}

impl Span {
    fn of<'a, T>(&self, items: &'a [T]) -> Result<&'a [T]> {
        let rest = items.get(self.first as usize..).context(MISSING)?;
        rest.get(..self.count as usize).context(MISSING)
    }
}

fn item<T>(items: &[T], index: u32) -> Result<&T> {
    items.get(index as usize).context(MISSING)
}

#[derive(BspValue)]
struct Shader {
    _name: [u8; 64],
    surface: u32,
    contents: u32,
}

impl Shader {
    fn stops_players(&self) -> bool {
        self.contents & (SOLID | PLAYER_CLIP) != 0
    }

    fn stops_sight(&self) -> bool {
        self.contents & (SOLID | TRANSLUCENT) == SOLID
    }
}

#[derive(BspValue)]
struct Node {
    plane: u32,
    /// In front of the plane and behind it. A leaf's index has its bits inverted.
    children: [i32; 2],
    _bounds: [i32; 6],
}

#[derive(BspValue)]
struct Leaf {
    /// Negative inside a wall, or outside the level.
    cluster: i32,
    _unused: [i32; 9],
    brushes: Span,
}

#[derive(BspValue)]
struct Model {
    bounds: [[f32; 3]; 2],
    surfaces: Span,
    brushes: Span,
}

#[derive(BspValue)]
struct Brush {
    sides: Span,
    shader: u32,
}

#[derive(BspValue)]
struct Side {
    plane: u32,
    shader: u32,
}

#[derive(BspValue)]
struct Vertex {
    position: [f32; 3],
    _unused: [u32; 8],
}

#[derive(BspValue)]
struct Surface {
    shader: u32,
    _fog: i32,
    kind: u32,
    vertices: Span,
    _unused: [u32; 19],
    patch_width: u32,
    _patch_height: u32,
}

struct Lumps {
    shaders: Vec<Shader>,
    planes: Vec<Plane>,
    nodes: Vec<Node>,
    leaves: Vec<Leaf>,
    leaf_brushes: Vec<u32>,
    models: Vec<Model>,
    brushes: Vec<Brush>,
    sides: Vec<Side>,
    vertices: Vec<Vertex>,
    surfaces: Vec<Surface>,
}

fn lump<T: BspValue>(bytes: &[u8], entry: LumpEntry, name: &'static str) -> Result<Vec<T>> {
    Ok(read_lump(bytes, entry, name, &BspParseContext::default())?)
}

pub fn read(bytes: &[u8]) -> Result<Scene> {
    let entries: [LumpEntry; 17] =
        BspByteReader::new(&bytes[8..], &BspParseContext::default()).read()?;
    let lumps = Lumps {
        shaders: lump(bytes, entries[1], "shaders")?,
        planes: lump(bytes, entries[2], "planes")?,
        nodes: lump(bytes, entries[3], "nodes")?,
        leaves: lump(bytes, entries[4], "leaves")?,
        leaf_brushes: lump(bytes, entries[6], "leaf brushes")?,
        models: lump(bytes, entries[7], "models")?,
        brushes: lump(bytes, entries[8], "brushes")?,
        sides: lump(bytes, entries[9], "brush sides")?,
        vertices: lump(bytes, entries[10], "vertices")?,
        surfaces: lump(bytes, entries[13], "surfaces")?,
    };
    let bounds = lumps.models.iter().map(|it| it.bounds.map(Vec3::from));
    let entities = Entities::parse(entries[0].get(bytes)?, bounds.collect())?;
    let models = (entities.fixed_models())
        .map(|(model, origin)| Ok((item(&lumps.models, model as u32)?, origin)))
        .collect::<Result<Vec<_>>>()?;
    lumps.check_size(&models)?;

    let (mut solid, mut occluders) = (Geometry::default(), Geometry::default());
    for (model, origin) in models {
        lumps.add_brushes(model, origin, &mut solid, &mut occluders)?;
        lumps.add_patches(model, origin, &mut solid, &mut occluders)?;
    }
    let mut scene = Scene {
        occluders: Some(occluders),
        // A level with a broken tree still has its floors.
        interior: Some(Box::new(move |point| lumps.is_open(point).unwrap_or(true))),
        ..Scene::from(solid)
    };
    entities.add_passages(Game::Quake3, &mut scene)?;
    Ok(scene)
}

impl Lumps {
    /// Refuses too much work before any is done. Models may share brushes, and brushes sides, so
    /// the size of the file is no bound.
    fn check_size(&self, models: &[(&Model, Vec3)]) -> Result<()> {
        let (mut parts, mut cuts) = (0, 0);
        for (model, _) in models {
            for brush in model.brushes.of(&self.brushes)? {
                let sides = brush.sides.of(&self.sides)?.len();
                (parts, cuts) = (parts + sides.max(1), cuts + sides * sides);
            }
            for surface in model.surfaces.of(&self.surfaces)? {
                parts += surface.vertices.of(&self.vertices)?.len().max(1);
            }
            Geometry::check_size(parts)?;
            ensure!(
                cuts <= MAX_CUTS,
                "its brushes have more than the limit of {MAX_CUTS} pairs of sides"
            );
        }
        Ok(())
    }

    fn planes_of(&self, brush: &Brush) -> Result<Vec<Plane>> {
        let sides = brush.sides.of(&self.sides)?.iter();
        (sides.map(|side| item(&self.planes, side.plane).copied())).collect()
    }

    fn add_brushes(
        &self,
        model: &Model,
        origin: Vec3,
        solid: &mut Geometry,
        occluders: &mut Geometry,
    ) -> Result<()> {
        for brush in model.brushes.of(&self.brushes)? {
            let shader = item(&self.shaders, brush.shader)?;
            if !shader.stops_players() {
                continue;
            }
            let planes = self.planes_of(brush)?;
            for (side, plane) in brush.sides.of(&self.sides)?.iter().zip(&planes) {
                let mut corners = brushes::corners(plane, &planes);
                corners.iter_mut().for_each(|corner| *corner += origin);
                let surface = item(&self.shaders, side.shader)?;
                // The bottom of the sky is no floor.
                if surface.surface & SKY == 0 || plane.normal().z <= 0.0 {
                    solid.add_convex(&corners)?;
                }
                // A pane may have glass on its broad sides only, and take its shader from an edge.
                if shader.stops_sight() && surface.contents & TRANSLUCENT == 0 {
                    occluders.add_convex(&corners)?;
                }
            }
        }
        Ok(())
    }

    fn add_patches(
        &self,
        model: &Model,
        origin: Vec3,
        solid: &mut Geometry,
        occluders: &mut Geometry,
    ) -> Result<()> {
        let surfaces = model.surfaces.of(&self.surfaces)?.iter();
        for surface in surfaces.filter(|it| it.kind == PATCH && it.patch_width > 0) {
            let shader = item(&self.shaders, surface.shader)?;
            if !shader.stops_players() {
                continue;
            }
            let controls = surface.vertices.of(&self.vertices)?.iter();
            let controls: Vec<_> = controls
                .map(|it| Vec3::from(it.position) + origin)
                .collect();
            let patch = patches::triangles(&controls, surface.patch_width as usize)?;
            solid.add(patch.vertices.clone(), patch.indices.clone())?;
            if shader.stops_sight() {
                occluders.add(patch.vertices, patch.indices)?;
            }
        }
        Ok(())
    }

    /// Whether a player can be at `point`. Brushes have sides that no player sees, and so give
    /// floors on the level's roof and inside its walls.
    fn is_open(&self, point: Vec3) -> Result<bool> {
        let (point, mut child) = (point.as_dvec3(), 0);
        for _ in 0..MAX_DEPTH {
            let Ok(node) = u32::try_from(child) else {
                break;
            };
            let node = item(&self.nodes, node)?;
            child = node.children[usize::from(item(&self.planes, node.plane)?.height(point) < 0.0)];
        }
        let leaf = item(&self.leaves, !child as u32)?;
        for &brush in leaf.brushes.of(&self.leaf_brushes)? {
            let brush = item(&self.brushes, brush)?;
            let shader = item(&self.shaders, brush.shader)?;
            if (shader.stops_players() || shader.contents & LAVA != 0)
                && (self.planes_of(brush)?.iter()).all(|plane| plane.height(point) <= 0.0)
            {
                return Ok(false);
            }
        }
        Ok(leaf.cluster >= 0)
    }
}
