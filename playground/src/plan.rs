//! The shape of a level's floor, for the page to draw.

use anyhow::Result;
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::Serialize;

use crate::site::Site;
use crate::view::{Data, Span};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Plan {
    is_grid: bool,
    spacing: f32,
    /// The least X and Z of the floor, and the greatest.
    bounds: [Vec2; 2],
    /// For each storey, the X and Z of each corner of some quadrilaterals that cover its floor.
    floors: Vec<Span>,
    /// For each storey, the X and Z of both ends of each line across its stairs.
    treads: Vec<Span>,
    /// For each node, its X, Z and floor area, and its storey or -1 if it is not shown.
    nodes: Span,
}

type Quad = [Vec3; 4];

pub fn of(site: &Site, data: &mut Data) -> Result<Plan> {
    let (level, mut quads) = (&site.level, Vec::new());
    for [a, b, c] in level.navmesh_triangles() {
        if site.shows(level.nearest_node((a + b + c) / 3.0)?) {
            quads.push([a, b, c, c]);
        }
    }
    if quads.is_empty() {
        quads = if level.is_grid() {
            rows(site)
        } else {
            links(site)?
        };
    }
    for quad in &mut quads {
        // Overlapping shapes add up on a canvas only if they are wound alike.
        if (quad[1] - quad[0]).xz().perp_dot((quad[2] - quad[0]).xz()) < 0.0 {
            quad.reverse();
        }
    }
    let corners = quads.iter().flatten().map(|corner| corner.xz());
    let (mut floors, mut treads) = (Vec::new(), Vec::new());
    for storey in 0..site.storeys.count() {
        let own = quads
            .iter()
            .filter(|quad| quad.iter().any(|&corner| site.storeys.of(corner) == storey));
        floors.push(data.points(own.clone().flatten().copied()));
        treads.push(
            data.points(
                own.filter(|quad| is_steep(quad))
                    .flat_map(contours)
                    .flatten(),
            ),
        );
    }
    let nodes =
        (level.positions().iter().zip(level.areas()).zip(0..)).flat_map(|((&at, &area), node)| {
            let storey = if site.shows(node) {
                site.storeys.of(at) as f32
            } else {
                -1.0
            };
            [at.x, at.z, area, storey]
        });
    Ok(Plan {
        is_grid: level.is_grid(),
        spacing: level.spacing(),
        bounds: corners.fold([Vec2::MAX, Vec2::MIN], |[low, high], it| {
            [low.min(it), high.max(it)]
        }),
        floors,
        treads,
        nodes: data.numbers(nodes),
    })
}

/// A rectangle for each run of floor in a grid's rows.
fn rows(site: &Site) -> Vec<Quad> {
    let half = site.level.spacing() / 2.0;
    let runs = site
        .level
        .positions()
        .chunk_by(|a, b| a.z == b.z && b.x - a.x < 3.0 * half);
    runs.map(|run| strip(run[0], run[run.len() - 1], half))
        .collect()
}

/// A strip along each link of a waypoint graph.
fn links(site: &Site) -> Result<Vec<Quad>> {
    let (positions, mut quads) = (site.level.positions(), Vec::new());
    for (&from, node) in positions.iter().zip(0..).filter(|node| site.shows(node.1)) {
        quads.push(strip(from, from, 0.6));
        quads.extend(
            site.level
                .neighbours(node)?
                .map(|(other, _)| strip(from, positions[other as usize], 0.4)),
        );
    }
    Ok(quads)
}

/// The rectangle that reaches `half` metres beyond a line on every side.
fn strip(from: Vec3, to: Vec3, half: f32) -> Quad {
    let along = (to - from).with_y(0.0).normalize_or(Vec3::X) * half;
    let across = along.cross(Vec3::Y);
    [
        from - along - across,
        from - along + across,
        to + along + across,
        to + along - across,
    ]
}

fn is_steep([a, b, c, d]: &Quad) -> bool {
    (c - a).cross(d - b).normalize_or(Vec3::Y).y.abs() < 0.97
}

/// The lines along which a quadrilateral is at each multiple of a stair's rise.
fn contours(quad: &Quad) -> impl Iterator<Item = [Vec3; 2]> {
    const RISE: f32 = 0.2;
    const MAX_LINES: usize = 64;
    let heights = quad.map(|corner| corner.y);
    let first = (heights.into_iter().fold(f32::MAX, f32::min) / RISE).ceil();
    (0..MAX_LINES).map_while(move |line| {
        let height = (first + line as f32 + 0.01) * RISE;
        let sides = (0..4).map(|side| (quad[side], quad[(side + 1) % 4]));
        let crossed = sides.filter(|(a, b)| (a.y < height) != (b.y < height));
        let mut ends = crossed.map(|(a, b)| a.lerp(b, (height - a.y) / (b.y - a.y)));
        Some([ends.next()?, ends.next()?])
    })
}
