//! Gathers the links between each two rooms into openings.

use std::collections::BTreeMap;

use glam::{Vec3, Vec3Swizzles};

use super::{Opening, Survey};
use crate::base::math;
use crate::base::pace::Pace;
use crate::level::{Groups, Level};

/// A link between two rooms.
#[derive(Clone, Copy)]
struct Crossing {
    /// Its node in the lower-numbered room, and its other.
    nodes: [u32; 2],
    /// The ends of the line across it that it stands for, in no set order.
    span: [Vec3; 2],
    is_floor: bool,
}

impl Crossing {
    fn middle(&self) -> Vec3 {
        self.span[0].midpoint(self.span[1])
    }
}

async fn crossings(pace: &Pace, level: &Level, survey: &Survey, rooms: &[u32]) -> Vec<Crossing> {
    let mut crossings = Vec::new();
    for node in level.nodes() {
        let room = rooms[node as usize];
        for edge in &level.edges[node] {
            let (to, other_room) = (edge.to(), rooms[edge.to() as usize]);
            if other_room == room || other_room < room && level.edge(to, node).is_some() {
                continue;
            }
            let [start, end] = [node, to].map(|end| level.position(end));
            let is_floor = level.is_floor(node, edge);
            let width = match survey.is_lattice && is_floor {
                true => edge.length.max(level.spacing),
                false => 1.0,
            };
            let side = math::towards(start, end).perp().normalize_or(glam::Vec2::X);
            let side = math::from_xz(side) * width / 2.0;
            // A drop or a ladder is entered at its start, and its middle is in the air.
            let middle = if is_floor { start.midpoint(end) } else { start };
            let doorway = survey.doorways.get(&[node.min(to), node.max(to)]);
            crossings.push(Crossing {
                nodes: if room < other_room {
                    [node, to]
                } else {
                    [to, node]
                },
                span: *doorway.unwrap_or(&[middle - side, middle + side]),
                is_floor,
            });
        }
        pace.spend(10 + 10 * level.edges[node].len()).await;
    }
    crossings
}

/// The openings between `rooms`, which has each node's room.
pub(super) async fn find(
    pace: &Pace,
    level: &Level,
    survey: &Survey,
    rooms: &[u32],
) -> Vec<Opening> {
    let crossings = crossings(pace, level, survey, rooms).await;
    // Crossings belong together if they join the same rooms, and lie in the same or touching cells.
    let (mut cells, mut groups) = (BTreeMap::new(), Groups::new(crossings.len()));
    let size = if survey.is_lattice {
        level.spacing
    } else {
        1.0
    };
    pace.each(crossings.len(), 900, |index| {
        let crossing = crossings[index];
        let kind = (
            crossing.nodes.map(|it| rooms[it as usize]),
            crossing.is_floor,
        );
        let cell = (crossing.middle().xz() / size + 0.25).floor().as_ivec2();
        let mut meet = |other: u32| {
            let gap = crossings[other as usize].middle() - crossing.middle();
            if gap.y.abs() < 1.5 {
                groups.join(index as u32, other);
            }
        };
        for x in cell.x - 1..=cell.x + 1 {
            let column = cells.range((kind, x, cell.y - 1)..=(kind, x, cell.y + 1));
            column.for_each(|(_, &other)| meet(other));
        }
        cells.insert((kind, cell.x, cell.y), index as u32);
    })
    .await;
    let firsts = (pace.map(crossings.len(), 8, |index| groups.first(index as u32))).await;
    let member = |index: usize| (firsts[index], crossings[index]);
    let members = pace.group(crossings.len(), crossings.len(), &member).await;
    let mut openings = Vec::new();
    for first in 0..crossings.len() as u32 {
        openings.extend(opening(level, rooms, &members[first]));
        pace.spend(5 + 60 * members[first].len()).await;
    }
    openings
}

/// The opening that some crossings make, unless there are none.
fn opening(level: &Level, rooms: &[u32], crossings: &[Crossing]) -> Option<Opening> {
    let origin = crossings.first()?.middle();
    let offsets = crossings.iter().map(|crossing| crossing.middle() - origin);
    let middle = origin + offsets.sum::<Vec3>() / crossings.len() as f32;
    let across = |crossing: &Crossing| {
        let [start, end] = crossing.nodes.map(|node| level.position(node));
        let span = (crossing.span[1] - crossing.span[0]).xz();
        span * span.perp_dot((end - start).xz()).signum()
    };
    let axis = crossings.iter().map(across).sum::<glam::Vec2>();
    let axis = math::from_xz(axis.normalize_or(glam::Vec2::X));
    let ends = || (crossings.iter().flat_map(|it| it.span)).map(|end| (end - middle).dot(axis));
    let ends = [ends().fold(0.0, f32::min), ends().fold(0.0, f32::max)];
    let ends = ends.map(|along| middle + axis * along);
    let length = |crossing: &&Crossing| {
        let [start, end] = crossing.nodes.map(|it| level.position(it).distance(middle));
        (start + end).to_bits()
    };
    let nodes = crossings.iter().min_by_key(length)?.nodes;
    Some(Opening::new(rooms, nodes, ends))
}
