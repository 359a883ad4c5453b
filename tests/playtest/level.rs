//! Gives a site to Hunch, as a grid, a navmesh or a waypoint graph.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use hunch::*;

use crate::common::Soup;
use crate::dice::Dice;
use crate::plan::{Cell, Kind, Raster, Rect, STOREY};
use crate::site::{Material, Site, lift};
use crate::ways::Ways;

/// A world with the site's level and fixtures, and nobody in it.
pub fn world(site: &mut Site, ways: &Ways, dice: &mut Dice) -> Result<World> {
    let level = match site.plan.kind {
        Kind::Grid => grid(site),
        Kind::Navmesh => navmesh(site, dice),
        Kind::Waypoints => waypoints(site, ways),
    };
    let mut world = World::new(Arc::new(level?), &WorldDef::default())?;
    for door in &mut site.doors {
        door.id = world.add_door(&door.volume, door.state)?;
    }
    for window in &site.windows {
        world.add_blocker(window)?;
    }
    for &locker in &site.lockers {
        world.add_hiding_spot(locker)?;
    }
    for (shadow, brightness) in &site.shadows {
        world.add_light(shadow, *brightness)?;
    }
    // Half the sites have markers, at places that do not depend on the dice.
    let places = world.level().positions().to_vec();
    let mut random = fastrand::Rng::with_seed(places.len() as u64);
    for kind in [MarkerKind::Exit, MarkerKind::Exit, MarkerKind::Prize] {
        if places.len().is_multiple_of(2) {
            world.add_marker(places[random.u32(..places.len() as u32) as usize], kind, "")?;
        }
    }
    Ok(world)
}

fn grid(site: &Site) -> Result<Level> {
    let ground = &site.plan.storeys[0];
    let cells: Vec<u8> = (ground.cells.iter())
        .map(|&cell| u8::from(cell == Cell::Floor))
        .collect();
    let def = LevelDef {
        spacing: ground.step,
        origin: site.place(Vec2::ZERO, 0),
        ..LevelDef::default()
    };
    Level::from_grid(&cells, ground.width, &def)
}

fn walls(site: &Site) -> impl Iterator<Item = Wall> {
    let walls = site
        .barriers
        .iter()
        .filter(|it| it.material == Material::Wall);
    walls.map(|wall| Wall {
        from: lift(wall.from, STOREY * wall.storey as f32),
        to: lift(wall.to, STOREY * wall.storey as f32),
        height: STOREY,
    })
}

fn waypoints(site: &Site, ways: &Ways) -> Result<Level> {
    let nodes: Vec<Node> = ways.points.iter().copied().map(Node::at).collect();
    let mut links = Vec::new();
    for (from, ways) in ways.links.iter().enumerate() {
        let onward = ways.iter().filter(|way| way.to > from);
        links.extend(onward.map(|way| Link::two_way(from as u32, way.to as u32)));
    }
    let walls: Vec<Wall> = walls(site).collect();
    Level::from_graph(&nodes, &links, &walls, &LevelDef::default())
}

/// As engines bake one, the navmesh keeps a body's radius from the walls, and may hover.
fn navmesh(site: &Site, dice: &mut Dice) -> Result<Level> {
    let (inset, hover) = (dice.pick(&[0.3, 0.3, 0.4]), dice.pick(&[0.0, 0.0, 0.25]));
    let (mut navmesh, mut occluders) = (Soup::default(), Soup::default());
    for (storey, floor) in site.plan.storeys.iter().enumerate() {
        let mut walkable = floor.clone();
        for (border, _) in floor.borders() {
            walkable.fill(border.grown(inset), Cell::Wall);
        }
        for corners in quads(site, walkable, storey) {
            navmesh = navmesh.polygon(&corners.map(|corner| corner + Vec3::Y * hover));
        }
        for corners in quads(site, floor.clone(), storey) {
            occluders = occluders.polygon(&corners);
        }
    }
    for wall in walls(site) {
        occluders = occluders.wall(wall.from.into(), (wall.to + Vec3::Y * wall.height).into());
    }
    let links = site.jumps.iter().map(|jump| NavLink {
        from: jump.top,
        to: jump.foot,
        one_way: 1,
        access: Access::Everyone,
    });
    let def = LevelDef {
        spacing: dice.pick(&[0.75, 1.0, 1.0, 1.0, 1.3, 1.5, 2.0]),
        ..LevelDef::default()
    };
    Level::from_navmesh(
        &navmesh.mesh(),
        &links.collect::<Vec<_>>(),
        &occluders.mesh(),
        &def,
    )
}

/// Covers a storey's floor with flat rectangles. The ramp's slope is counted with the ground floor.
fn quads(site: &Site, mut floor: Raster, storey: usize) -> Vec<[Vec3; 4]> {
    let mut creases = Vec::new();
    if let Some((ramp, (foot, head))) = site.plan.ramp.zip(site.plan.slope()) {
        let others = [ramp.max, ramp.max.with_y(ramp.min.y)][storey];
        floor.fill(Rect::spanning(ramp.min.with_y(head), others), Cell::Wall);
        creases.extend([foot, head].map(|z| (z / floor.step).round() as usize));
    }
    let mut quads = Vec::new();
    // The stretches of floor in the last row, each with the row in which it began.
    let mut growing: Vec<((usize, usize), usize)> = Vec::new();
    for (row, cells) in floor.cells.chunks(floor.width).enumerate() {
        let (mut stretches, mut column) = (Vec::new(), 0);
        for run in cells.chunk_by(|a, b| a == b) {
            stretches.extend((run[0] == Cell::Floor).then_some((column, column + run.len())));
            column += run.len();
        }
        growing.retain(|&((left, right), top)| {
            let goes_on = stretches.contains(&(left, right)) && !creases.contains(&row);
            if goes_on {
                stretches.retain(|stretch| stretch.0 != left);
            } else {
                let corners = [(left, top), (right, top), (right, row), (left, row)];
                let place = |(x, z)| site.place(Vec2::new(x as f32, z as f32) * floor.step, storey);
                quads.push(corners.map(place));
            }
            goes_on
        });
        growing.extend(stretches.into_iter().map(|stretch| (stretch, row)));
    }
    quads
}
