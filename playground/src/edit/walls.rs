//! Edits a grid's cells.

use anyhow::{Context, Result, bail, ensure};
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use hunch_tools::scene::{Door, Ground, MAX_GRID_CELLS};
use hunch_tools::{Map, Scene};

use super::things;

/// A door fills a gap of up to this many cells.
const WIDEST_DOORWAY: i32 = 4;

fn grid(scene: &Scene) -> Result<&Map> {
    match &scene.ground {
        Ground::Grid(map) => Ok(map),
        Ground::Baked(_) => {
            bail!("a baked level's walls are fixed, so change its source and bake it again")
        }
    }
}

fn cell_at(point: Vec2) -> IVec2 {
    point.floor().as_ivec2()
}

fn is_floor(map: &Map, cell: IVec2) -> bool {
    let is_inside = cell.min_element() >= 0 && (cell.x as usize) < map.width;
    is_inside
        && map.cells.get(
            (cell.y as usize)
                .saturating_mul(map.width)
                .saturating_add(cell.x as usize),
        ) == Some(&1)
}

/// The middle of the floor cell at a point.
pub fn snap(map: &Map, point: Vec2) -> Option<Vec3> {
    let middle = point.floor() + 0.5;
    is_floor(map, cell_at(point)).then_some(Vec3::new(middle.x, 0.0, middle.y))
}

/// Gives the scene a new grid. Whatever is then off the floor is removed, and the start moves to the nearest floor.
fn rebuild(
    scene: &mut Scene,
    [width, height]: [usize; 2],
    has_floor: impl Fn(IVec2) -> bool,
) -> Result<()> {
    let cells =
        (0..width * height).map(|index| IVec2::new((index % width) as i32, (index / width) as i32));
    let map = Map {
        width,
        cells: cells.clone().map(|cell| has_floor(cell).into()).collect(),
    };
    if !is_floor(&map, cell_at(scene.start.xz())) {
        let places = cells.filter_map(|cell| snap(&map, cell.as_vec2()));
        let nearest =
            places.min_by(|a, b| a.distance(scene.start).total_cmp(&b.distance(scene.start)));
        scene.start = nearest.context("a level needs some floor")?;
    }
    things::remove(scene, |_, at| !is_floor(&map, cell_at(at.xz())));
    scene.ground = Ground::grid(map)?;
    Ok(())
}

/// Fills a rectangle with floor, or draws its outline as wall.
pub fn paint(scene: &mut Scene, corners: [Vec2; 2], is_wall: bool) -> Result<()> {
    let (old, [a, b]) = (grid(scene)?.clone(), corners.map(cell_at));
    let (low, high) = (a.min(b), a.max(b));
    rebuild(scene, [old.width, old.cells.len() / old.width], |cell| {
        let is_inside = cell.clamp(low, high) == cell;
        match is_wall {
            true => {
                is_floor(&old, cell) && !(is_inside && (cell.cmpeq(low) | cell.cmpeq(high)).any())
            }
            false => is_floor(&old, cell) || is_inside,
        }
    })
}

/// Cuts the grid's right and bottom edges, or adds wall there.
pub fn resize(scene: &mut Scene, width: usize, height: usize) -> Result<()> {
    ensure!(
        (1..=MAX_GRID_CELLS).contains(&width.saturating_mul(height)),
        "a grid must have from 1 to {MAX_GRID_CELLS} cells"
    );
    let old = grid(scene)?.clone();
    rebuild(scene, [width, height], |cell| is_floor(&old, cell))
}

/// A door across the gap that holds a point. If the point is in a wall, a gap is cut for it.
pub fn door(scene: &mut Scene, point: Vec2) -> Result<Door> {
    paint(scene, [point; 2], false)?;
    let (map, cell) = (grid(scene)?, cell_at(point));
    let reach = |way: IVec2| {
        (1..=WIDEST_DOORWAY)
            .take_while(|&step| is_floor(map, cell.saturating_add(way * step)))
            .count() as f32
    };
    let across = |(way, angle): (IVec2, f32)| {
        let middle = point.floor() + 0.5 + way.as_vec2() * (reach(way) - reach(-way)) / 2.0;
        Door {
            at: Vec3::new(middle.x, 0.0, middle.y),
            width: 1.0 + reach(way) + reach(-way),
            angle,
            open: false,
        }
    };
    let [wide, deep] = [(IVec2::X, 0.0), (IVec2::Y, 90.0)].map(across);
    let door = if wide.width <= deep.width { wide } else { deep };
    ensure!(
        is_floor(map, cell) && door.width <= WIDEST_DOORWAY as f32,
        "a door goes in a wall, or in a gap of up to {WIDEST_DOORWAY} cells"
    );
    Ok(door)
}
