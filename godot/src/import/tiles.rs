//! Tile maps. Square tiles whose walls and water fill whole cells make a grid, which is the fastest
//! kind of level. Any others make a graph, with a waypoint on each floor tile and walls where they
//! really are.

use std::collections::BTreeSet;

use godot::classes::tile_set::{TileOffsetAxis, TileShape};
use godot::classes::{Geometry2D, TileMapLayer, TileSet};
use godot::prelude::*;
use hunch::{Builder, GAP_CELL, GuardDef, LevelDef, MAX_CELLS, Node as Waypoint, Vec3, Wall};

use super::collision::Obstacles;
use super::{Geometry, Scene, find, wall};
use crate::failure::{Failure, Outcome};
use crate::nodes::body;
use crate::space::{Spatial, convert};

/// The height of the fence round a tile that can be seen over but not walked on, in metres.
const FENCE: f32 = 0.5;

/// How far off the lines of the grid a wall may lie, in cells.
const SLACK: f32 = 0.05;

/// A row and then a column, so that sets are in the order of a grid's nodes.
type Cell = (i32, i32);

/// The layer with the most tiles, whose cells serve for all the layers.
struct Lattice {
    layer: Gd<TileMapLayer>,
    to_metres: Transform3D,
    /// A cell's outline around its centre, in the layer's pixels.
    corners: Vec<Vector2>,
}

impl Lattice {
    fn centre(&self, (y, x): Cell) -> Vector2 {
        self.layer.map_to_local(Vector2i::new(x, y))
    }

    fn cell_at(&self, point: Vector2) -> Cell {
        let cell = self.layer.local_to_map(point);
        (cell.y, cell.x)
    }

    fn metres(&self, point: Vector2) -> Vec3 {
        convert(self.to_metres * convert::<Vector3>(point))
    }

    fn pixels(&self, point: Vec3) -> Vector2 {
        convert(self.to_metres.affine_inverse() * convert::<Vector3>(point))
    }
}

fn corners(tile_set: &Gd<TileSet>) -> Vec<Vector2> {
    let hexagon = |shoulder: f32| {
        vec![
            (0.0, -0.5),
            (-0.5, -shoulder),
            (-0.5, shoulder),
            (0.0, 0.5),
            (0.5, shoulder),
            (0.5, -shoulder),
        ]
    };
    let corners = match tile_set.get_tile_shape() {
        TileShape::ISOMETRIC => vec![(0.0, -0.5), (-0.5, 0.0), (0.0, 0.5), (0.5, 0.0)],
        TileShape::HEXAGON => hexagon(0.25),
        // Its long sides each meet two neighbours.
        TileShape::HALF_OFFSET_SQUARE => hexagon(0.5),
        _ => vec![(-0.5, -0.5), (-0.5, 0.5), (0.5, 0.5), (0.5, -0.5)],
    };
    let is_upright = tile_set.get_tile_offset_axis() == TileOffsetAxis::VERTICAL;
    let corner = |(x, y)| {
        if is_upright {
            Vector2::new(y, x)
        } else {
            Vector2::new(x, y)
        }
    };
    corners
        .into_iter()
        .map(|point| corner(point) * tile_set.get_tile_size().to_vector2())
        .collect()
}

fn area(outline: &[Vector2]) -> f32 {
    let sides = outline.iter().zip(outline.iter().cycle().skip(1));
    sides
        .map(|(from, to)| (*from - outline[0]).cross(*to - outline[0]))
        .sum::<f32>()
        .abs()
        / 2.0
}

fn bounds(points: impl Iterator<Item = Vector2>) -> Rect2 {
    let rects = points.map(|point| Rect2::new(point, Vector2::ZERO));
    rects.reduce(Rect2::merge).unwrap_or_default()
}

/// Every cell within the rows and columns that `cells` span.
fn span(cells: impl Iterator<Item = Cell>, margin: i32) -> Outcome<impl Iterator<Item = Cell>> {
    let rect = bounds(cells.map(|(y, x)| Vector2::new(x as f32, y as f32))).grow(margin as f32);
    if (rect.size.x + 1.0) * (rect.size.y + 1.0) > MAX_CELLS as f32 {
        return Err(Failure::invalid(format_args!(
            "The tile map spans more than {MAX_CELLS} cells."
        )));
    }
    let (low, high) = (rect.position.to_vector2i(), rect.end().to_vector2i());
    Ok((low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| (y, x))))
}

/// The cells that have a tile, and those of them whose tile has a navigation polygon.
fn tiled_cells(layers: &[Gd<TileMapLayer>], lattice: &Lattice) -> [BTreeSet<Cell>; 2] {
    let [mut used, mut navigable] = [BTreeSet::new(), BTreeSet::new()];
    for layer in layers {
        let to_lattice =
            lattice.layer.get_global_transform().affine_inverse() * layer.get_global_transform();
        let navigation_layers = layer
            .get_tile_set()
            .map_or(0, |set| set.get_navigation_layers_count());
        for own_cell in layer.get_used_cells().iter_shared() {
            let Some(tile) = layer.get_cell_tile_data(own_cell) else {
                continue;
            };
            let cell = lattice.cell_at(to_lattice * layer.map_to_local(own_cell));
            used.insert(cell);
            let mut polygons =
                (0..navigation_layers).filter_map(|index| tile.get_navigation_polygon(index));
            if polygons.any(|polygon| polygon.get_polygon_count() > 0) {
                navigable.insert(cell);
            }
        }
    }
    [used, navigable]
}

/// The physics layers that stop walkers but not sight, such as that of water. They are those that
/// the scene's guards and targets collide with, so that tiles which only trigger something stay
/// floor. In a scene that has nobody yet, every layer counts.
pub fn low_mask(scene: &Scene, root: &Gd<Node>) -> u32 {
    let people = ["HunchGuard2D", "HunchTarget2D"].map(|class| find::<Node>(root, class));
    let bodies = people.iter().flatten().filter_map(body::of);
    let masks = bodies.filter_map(|body| body.get("collision_mask").try_to::<u32>().ok());
    masks.reduce(|all, mask| all | mask).unwrap_or(u32::MAX) & !scene.collision_mask
}

/// The cells whose centres are inside any of some outlines, which are in the lattice's pixels.
fn covered_cells(outlines: &[Vec<Vector2>], lattice: &Lattice) -> Outcome<BTreeSet<Cell>> {
    let mut covered = BTreeSet::new();
    for outline in outlines {
        let (polygon, geometry) = (outline.iter().copied().collect(), Geometry2D::singleton());
        let cells = span(outline.iter().map(|&point| lattice.cell_at(point)), 1)?;
        covered.extend(
            cells.filter(|&cell| geometry.is_point_in_polygon(lattice.centre(cell), &polygon)),
        );
    }
    Ok(covered)
}

pub fn read(
    scene: &Scene,
    root: &Gd<Node>,
    obstacles: &Obstacles,
    def: &mut LevelDef,
) -> Outcome<Geometry> {
    let no_floor =
        || Failure::unconfigured("The scene's TileMapLayers have no floor. Paint some tiles.");
    let mut layers = find::<TileMapLayer>(root, "TileMapLayer");
    layers.retain(|layer| layer.is_enabled() && layer.get_tile_set().is_some());
    let layer = layers
        .iter()
        .rev()
        .max_by_key(|layer| layer.get_used_cells().len())
        .ok_or_else(no_floor)?;
    let tile_set = layer.get_tile_set().ok_or_else(no_floor)?;
    let lattice = Lattice {
        layer: layer.clone(),
        to_metres: scene
            .space
            .transform_of(&Spatial::Flat(layer.clone().upcast())),
        corners: corners(&tile_set),
    };
    let [used, navigable] = tiled_cells(&layers, &lattice);
    if used.is_empty() || !lattice.to_metres.basis.determinant().is_normal() {
        return Err(no_floor());
    }

    let low_scene = Scene {
        collision_mask: low_mask(scene, root),
        ..scene.clone()
    };
    let mut low_obstacles = Obstacles::read(&low_scene, root);
    // A shape that is on both kinds of layer is a wall.
    let bits = |outline: &Vec<Vec3>| {
        Vec::from_iter(
            outline
                .iter()
                .map(|point| point.to_array().map(f32::to_bits)),
        )
    };
    let walls = BTreeSet::from_iter(obstacles.outlines.iter().map(bits));
    (low_obstacles.outlines).retain(|outline| !walls.contains(&bits(outline)));
    let [outlines, low_outlines] = [obstacles, &low_obstacles].map(|obstacles| {
        let in_pixels =
            |outline: &Vec<Vec3>| outline.iter().map(|&at| lattice.pixels(at)).collect();
        Vec::<Vec<Vector2>>::from_iter(obstacles.outlines.iter().map(in_pixels))
    });
    let solid = covered_cells(&outlines, &lattice)?;
    let low = covered_cells(&low_outlines, &lattice)?;
    let is_free = |cell: &Cell| !solid.contains(cell) && !low.contains(cell);
    let walkable = if navigable.is_empty() {
        &used
    } else {
        &navigable
    };
    let mut floor: BTreeSet<Cell> = walkable.iter().copied().filter(is_free).collect();
    if floor.is_empty() {
        // Only the walls are tiles, over a picture of the floor.
        floor.extend(span(used.iter().copied(), 0)?.filter(is_free));
    }
    if floor.is_empty() {
        return Err(no_floor());
    }

    let size = tile_set.get_tile_size().to_vector2();
    let [across, down] = [Vector2::new(size.x, 0.0), Vector2::new(0.0, size.y)]
        .map(|side| lattice.metres(side) - lattice.metres(Vector2::ZERO));
    let is_square = tile_set.get_tile_shape() == TileShape::SQUARE
        && across.abs_diff_eq(Vec3::X * across.length(), 1e-4)
        && down.abs_diff_eq(Vec3::Z * across.length(), 1e-4);
    let has_pits = (used.iter()).any(|cell| !floor.contains(cell) && is_free(cell));
    let mut all_outlines = outlines.iter().chain(&low_outlines);
    if is_square && !has_pits && all_outlines.all(|outline| fills_cells(outline, size)) {
        let cells: Vec<Cell> = span(floor.iter().copied(), 0)?.collect();
        (def.spacing, def.origin) = (
            across.x,
            lattice.metres(lattice.centre(cells[0]) - size / 2.0),
        );
        let width = cells.iter().take_while(|cell| cell.0 == cells[0].0).count();
        let value = |cell| match low.contains(cell) && !solid.contains(cell) {
            true => GAP_CELL,
            false => floor.contains(cell).into(),
        };
        let values = Vec::from_iter(cells.iter().map(value));
        def.has_gaps = values.contains(&GAP_CELL).into();
        return Ok(Geometry::Grid(values, width));
    }

    let mut graph = Builder::default();
    let mut walls = obstacles.walls();
    let fence = |side| Wall {
        height: FENCE,
        ..side
    };
    walls.extend(low_obstacles.walls().into_iter().map(fence));
    let outline: Vec<Vector2> = lattice
        .corners
        .iter()
        .map(|&corner| convert(lattice.metres(corner)))
        .collect();
    for &cell in &floor {
        let centre = lattice.centre(cell);
        graph.add(&Waypoint {
            position: lattice.metres(centre),
            area: area(&outline),
        })?;
        for (&from, &to) in lattice
            .corners
            .iter()
            .zip(lattice.corners.iter().cycle().skip(1))
        {
            let beyond = lattice.cell_at(centre + (from + to) * 0.6);
            let side = wall(lattice.metres(centre + from), lattice.metres(centre + to));
            if !floor.contains(&beyond) && !solid.contains(&beyond) {
                walls.push(if used.contains(&beyond) || low.contains(&beyond) {
                    fence(side)
                } else {
                    side
                });
            }
        }
    }
    graph.set_walls(&walls)?;
    let radius = GuardDef::default()
        .radius
        .min(0.2 * across.length().min(down.length()));
    graph.link_where_clear(
        1.01 * (across + down).length().max((across - down).length()),
        radius,
    )?;
    Ok(Geometry::Graph(graph, Vec::new()))
}

/// Whether an outline is a rectangle of whole cells.
fn fills_cells(outline: &[Vector2], cell_size: Vector2) -> bool {
    let in_cells: Vec<Vector2> = outline.iter().map(|&point| point / cell_size).collect();
    let rect = bounds(in_cells.iter().copied());
    [rect.position, rect.end()]
        .iter()
        .all(|corner| corner.distance_to(corner.round()) < SLACK)
        && area(&in_cells) > (1.0 - SLACK) * rect.area().max(1.0)
}
