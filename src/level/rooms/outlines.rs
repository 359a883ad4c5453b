//! Measures each node's *clearance*: its distance from the nearest wall or edge of the floor.
//!
//! The links alone show where the floor ends. Following them, always by the next link round each
//! node, traces the *outline* of a building or of something that stands in it. Pillars and furniture
//! are left out, so that the gaps between them are not taken for doorways.

use glam::{Vec2, Vec3Swizzles};

use super::Survey;
use crate::base::math;
use crate::base::pace::Pace;
use crate::base::rows::Rows;
use crate::base::sorting::{ordered, sort_by};
use crate::graph::NO_NODE;
use crate::level::Level;

/// These sizes of an obstacle are in units of `Level::room_unit`. One that is no longer than
/// `PILLAR_LENGTH` is furniture whatever its shape.
const PILLAR_LENGTH: f32 = 2.2;
/// A longer obstacle is furniture up to `FURNITURE_LENGTH`, if it fills `LEAST_FILL` of the box round
/// it, which walls that meet do not, or if it is thicker than a wall on average.
const FURNITURE_LENGTH: f32 = 11.5;
const LEAST_FILL: f32 = 0.7;
/// An obstacle that is thinner than `WALL_THICKNESS` and longer than `WALL_LENGTH` is a wall between
/// two doorways.
const WALL_THICKNESS: f32 = 1.5;
const WALL_LENGTH: f32 = 3.5;

/// An outline with fewer corners than this is only a flaw in the lattice.
const LEAST_CORNERS: usize = 5;

/// The clearance of a node that no outline is near, in metres.
const FAR: f32 = 1e4;

/// A cheap stand-in for the angle of a direction, which rises from -2 to 2.
fn angle(way: Vec2) -> f32 {
    (1.0 - way.x / way.abs().element_sum().max(1e-9)).copysign(way.y)
}

/// Each node's neighbours on the floor, in order of their directions.
async fn fans(pace: &Pace, level: &Level) -> Rows<u32> {
    let mut fans = Rows::with_capacity(level.node_count(), level.edges.items().len());
    let mut fan = Vec::new();
    for node in level.nodes() {
        let way = |to: u32| (level.position(to) - level.position(node)).xz();
        fan.extend((level.floor_edges(node)).map(|edge| (angle(way(edge.to())), edge.to())));
        sort_by(&mut fan, |it| [ordered(it.0)]);
        pace.spend(20 + 25 * fan.len()).await;
        fans.push(fan.drain(..).map(|(_, to)| to));
    }
    fans
}

/// How far `node` is from a wall that lies between its links to `first` and to `second`, which are
/// next to each other in its fan. `None` if there is floor between them.
fn gap(level: &Level, node: u32, [first, second]: [u32; 2]) -> Option<f32> {
    let [a, b] = [first, second].map(|to| (level.position(to) - level.position(node)).xz());
    let is_narrow = a.perp_dot(b) > (-a.dot(b)).max(0.0);
    match is_narrow {
        true if level.edge(first, second).is_some() => None,
        // Only the corner of a wall fits between them, and it is diagonally across from the node.
        true => Some(0.7 * level.spacing),
        false => Some(0.5 * level.spacing),
    }
}

/// The least and the greatest of some places' distances along an axis.
fn range_along(places: impl Iterator<Item = Vec2>, axis: Vec2) -> (f32, f32) {
    let along = places.map(|place| place.dot(axis));
    along.fold((0.0, 0.0), |(low, high), it| (it.min(low), it.max(high)))
}

/// The least of an outline's widths at three places along `axis`. A stub or a cupboard on a wall does not
/// change it.
fn least_width(places: impl Iterator<Item = Vec2> + Clone, axis: Vec2) -> f32 {
    let (low, high) = range_along(places.clone(), axis);
    let widths = [0.27, 0.5, 0.73].map(|share| {
        let cut = axis * (low + share * (high - low));
        let local = (places.clone()).map(|place| axis.with_y(-axis.y).rotate(place - cut));
        let sides = local.clone().zip(local.cycle().skip(1));
        let cut_sides = sides.filter(|(a, b)| (a.x < 0.0) != (b.x < 0.0));
        let heights = cut_sides.map(|(a, b)| a.perp_dot(b) / (a.x - b.x).abs());
        heights.sum::<f32>().abs()
    });
    widths.into_iter().fold(f32::MAX, f32::min)
}

/// `corners` are the places of an outline's nodes, with the obstacle on their right.
fn is_furniture(level: &Level, corners: &[Vec2]) -> bool {
    // The outline is half a spacing outside the obstacle on each side.
    let (unit, margin) = (level.room_unit(), level.spacing / level.room_unit());
    let places = || corners.iter().map(|&corner| (corner - corners[0]) / unit);
    let area = -0.5 * (places().zip(places().skip(1)).map(|(a, b)| a.perp_dot(b))).sum::<f32>();
    let boxes = (0..8).map(|turn| {
        let axis = math::direction(turn as f32 * std::f32::consts::PI / 16.0);
        let ranges = [axis, axis.perp()].map(|axis| range_along(places(), axis));
        (axis, Vec2::from(ranges.map(|(low, high)| high - low)))
    });
    let smallest = boxes.min_by_key(|(_, size)| size.element_product().to_bits());
    let (axis, size) = smallest.unwrap_or_default();
    let long_axis = if size.x >= size.y { axis } else { axis.perp() };
    let length = size.max_element() - margin;
    let is_wall =
        length > WALL_LENGTH && least_width(places(), long_axis) - margin < WALL_THICKNESS;
    let is_block = area >= LEAST_FILL * size.element_product() && !is_wall;
    let perimeter: f32 = (places().zip(places().skip(1)).map(|(a, b)| a.distance(b))).sum();
    let is_heap = 2.0 * area >= (WALL_THICKNESS + margin) * perimeter;
    area > 0.0 && (length <= PILLAR_LENGTH || length <= FURNITURE_LENGTH && (is_block || is_heap))
}

/// The nodes beside the level's walls, each with its distance from them. This also marks the nodes
/// that are beside furniture.
async fn borders(pace: &Pace, level: &Level, is_by_furniture: &mut [bool]) -> Vec<(u32, f32)> {
    /// No furniture has a longer outline than this, in nodes.
    const MOST_CORNERS: usize = 512;
    let fans = fans(pace, level).await;
    let mut is_traced = pace.map(fans.items().len(), 1, |_| false).await;
    let pair = |node: u32, index: usize| {
        let fan = &fans[node];
        [fan[index], *fan.get(index + 1).unwrap_or(&fan[0])]
    };
    let (mut borders, mut corners) = (Vec::new(), Vec::new());
    for start in level.nodes() {
        for index in 0..fans[start].len() {
            if gap(level, start, pair(start, index)).is_none() {
                continue;
            }
            let (first, mut next) = (borders.len(), Some((start, index)));
            corners.clear();
            while let Some((node, index)) = next {
                let slot = fans.starts()[node as usize] as usize + index;
                if std::mem::replace(&mut is_traced[slot], true) {
                    break;
                }
                let links @ [_, onward] = pair(node, index);
                if let Some(distance) = gap(level, node, links) {
                    borders.push((node, distance));
                    corners.push(level.position(node).xz());
                }
                let back = fans[onward].iter().position(|&to| to == node);
                next = back.map(|index| (onward, index));
                pace.spend(100 + fans[onward].len()).await;
            }
            if corners.len() < LEAST_CORNERS && fans[start].len() > 2 {
                borders.truncate(first);
            } else if (1..=MOST_CORNERS).contains(&corners.len()) && is_furniture(level, &corners) {
                (borders.drain(first..))
                    .for_each(|(node, _)| is_by_furniture[node as usize] = true);
            }
        }
        pace.spend(10 + 20 * fans[start].len()).await;
    }
    borders
}

/// Fills in the survey's clearances, and the nodes that are beside furniture.
pub(super) async fn measure(pace: &Pace, level: &Level, survey: &mut Survey) {
    let borders = borders(pace, level, &mut survey.is_by_furniture).await;
    let mut flood = level.flood(level.spacing / 2.0);
    pace.spend(10 * level.node_count()).await;
    for some in borders.chunks(1024) {
        flood.offer(NO_NODE, some.iter().copied());
        pace.spend(10 * some.len()).await;
    }
    while let Some((node, distance)) = flood.settle() {
        let edges = level.floor_edges(node);
        flood.offer(node, edges.map(|edge| (edge.to(), distance + edge.length)));
        pace.spend(40 + 15 * level.edges[node].len()).await;
    }
    let clearance = |node: usize| flood.distance(node as u32).min(FAR);
    survey.clearances = pace.map(level.node_count(), 3, clearance).await;
}
