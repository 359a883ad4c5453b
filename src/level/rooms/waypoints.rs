//! Divides a sparse waypoint graph into parts. Its nodes are too far apart to show the shape of the
//! floor, so its walls are searched for doorways. With no walls, only the pattern of links is left.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Survey;
use crate::base::math;
use crate::base::pace::Pace;
use crate::base::sorting::sort_by;
use crate::level::triangle::{Surface, Triangle};
use crate::level::{Groups, Level};

/// The widest doorway, in metres.
const WIDEST_DOORWAY: f32 = 4.2;
/// Walls are looked for at this height above the floor, in metres, which is over most furniture.
const WALL_HEIGHT: f32 = 1.5;
/// A gap between walls is a doorway if, `DEPTH` metres to one side of it, a wall has drawn back by
/// `WIDENING` metres.
const DEPTH: f32 = 1.2;
const WIDENING: f32 = 0.6;
/// A wall that ends within this many metres of a gap is a pillar.
const PILLAR_WIDTH: f32 = 1.3;
/// A waypoint within this many metres of a doorway stands in it.
const IN_DOORWAY: f32 = 0.7;
/// Only this many walls on each side of a link, the nearest, are tried as the sides of a doorway.
const MOST_WALLS: usize = 12;

/// The ends of the doorway that a link passes, for each pair of nodes, the lower first.
pub(super) type Doorways = BTreeMap<[u32; 2], [Vec3; 2]>;

/// Where a wall's triangle passes through a height, if it does.
fn at_height(triangle: Triangle, height: f32) -> Option<[Vec3; 2]> {
    let [a, b, c] = triangle.corners;
    let mut points = [(a, b), (b, c), (c, a)]
        .into_iter()
        .filter(|(from, to)| (from.y > height) != (to.y > height))
        .map(|(from, to)| from.lerp(to, (height - from.y) / (to.y - from.y)));
    let ends = [points.next()?, points.next()?];
    (triangle.surface == Surface::Wall).then_some(ends)
}

/// The nearest points of two segments that do not cross.
fn nearest_points([a, b]: [Vec3; 2], [c, d]: [Vec3; 2]) -> [Vec3; 2] {
    let from_first = [a, b].map(|end| [end, math::nearest_on_segment(end, c, d)]);
    let from_second = [c, d].map(|end| [math::nearest_on_segment(end, a, b), end]);
    let pairs = from_first.into_iter().chain(from_second);
    (pairs.min_by_key(|[from, to]| from.distance_squared(*to).to_bits())).unwrap_or([a, c])
}

/// Whether the gap between two points on walls is a doorway. Both walls draw back on one side of a
/// doorway, or one wall on both sides. Where only one does on one side, a corridor passes a door.
fn is_doorway(level: &Level, [left, right]: [Vec3; 2]) -> bool {
    let (middle, half) = (left.midpoint(right), left.distance(right) / 2.0);
    let across = math::towards(left, right);
    let is_clear = |from: Vec3, way: Vec2| !level.has_wall(from, from + math::from_xz(way));
    let draws_back = |side: f32, flank: f32| {
        let way = across.perp() * side * DEPTH;
        is_clear(middle, way)
            && is_clear(
                middle + math::from_xz(way),
                across * flank * (half + WIDENING),
            )
    };
    let [a, b, c, d] = [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)]
        .map(|(side, flank)| draws_back(side, flank));
    let is_pillar = |flank: f32| {
        let start = middle + math::from_xz(across * flank * (half + PILLAR_WIDTH));
        let way = across.perp() * DEPTH;
        draws_back(1.0, flank)
            && is_clear(start + math::from_xz(way), -2.0 * way)
            && is_clear(
                middle + math::from_xz(way),
                across * flank * (half + PILLAR_WIDTH),
            )
    };
    (a || c) && (b || d) && !is_pillar(1.0) && !is_pillar(-1.0)
}

/// The narrowest doorway that the link between two places passes, and the effort of finding it.
fn doorway(level: &Level, from: Vec3, to: Vec3) -> (Option<[Vec3; 2]>, usize) {
    let height = from.y.max(to.y) + WALL_HEIGHT;
    let [start, end] = [from, to].map(|end| end.with_y(height));
    let (along, reach) = (
        (end - start).xz(),
        Vec3::new(WIDEST_DOORWAY, 0.01, WIDEST_DOORWAY),
    );
    let aside = |point: Vec3| along.perp_dot((point - start).xz());
    let (mut sides, mut effort) = ([Vec::new(), Vec::new()], 500);
    let bounds = (start.min(end) - reach, start.max(end) + reach);
    level.occluders.uprights.each_within(bounds, |triangle| {
        effort += 60;
        if let Some(wall) = at_height(triangle, height) {
            let [near, on_link] = nearest_points(wall, [start, end]);
            let gap = near.distance(on_link);
            if gap < WIDEST_DOORWAY {
                sides[usize::from(aside(near) > 0.0)].push((gap, wall));
            }
        }
    });
    for walls in &mut sides {
        // Ties go by where the walls are, since their order in the tree may differ between bakes.
        sort_by(walls, |(_, [_, end])| end.to_array().map(f32::to_bits));
        sort_by(walls, |&(gap, [start, _])| {
            [gap, start.x, start.y, start.z].map(f32::to_bits)
        });
        walls.truncate(MOST_WALLS);
    }
    let mut narrowest = (WIDEST_DOORWAY, None);
    for (left, right) in
        (sides[0].iter()).flat_map(|left| sides[1].iter().map(move |it| (left, it)))
    {
        let gap @ [a, b] = nearest_points(left.1, right.1);
        let [before, after] = [start, end].map(|it| math::towards(a, b).perp_dot((it - a).xz()));
        let is_passed = aside(a) * aside(b) < 0.0
            && (before * after <= 0.0 || before.abs().min(after.abs()) < 0.01);
        effort += 60;
        if is_passed && (0.1..narrowest.0).contains(&a.distance(b)) {
            effort += 1500;
            if is_doorway(level, gap) {
                narrowest = (a.distance(b), Some(gap));
            }
        }
    }
    let on_floor = |gap: [Vec3; 2]| gap.map(|end| end.with_y(from.midpoint(to).y));
    (narrowest.1.map(on_floor), effort)
}

/// Fills in the survey's doorways, and the waypoints that stand in them.
pub(super) async fn find_doorways(pace: &Pace, level: &Level, survey: &mut Survey) {
    for node in level.nodes() {
        for to in level.floor_edges(node).map(|edge| edge.to()) {
            if to < node {
                continue;
            }
            let (doorway, effort) = doorway(level, level.position(node), level.position(to));
            if let Some(gap @ [left, right]) = doorway {
                survey.doorways.insert([node, to], gap);
                survey
                    .in_doorways
                    .extend([node, to].into_iter().filter(|&end| {
                        let place = level.position(end);
                        place.distance(math::nearest_on_segment(place, left, right)) < IN_DOORWAY
                    }));
            }
            pace.spend(effort).await;
        }
    }
}

/// The neighbours with which `node` shares the most floor that triangles of links cover. A waypoint
/// in a doorway has such floor on both sides, and takes only one of them.
fn widest_fan(level: &Level, node: u32) -> Vec<u32> {
    let others = Vec::from_iter(level.floor_edges(node).map(|edge| edge.to()));
    let mut fans = Groups::new(others.len());
    for (index, &other) in (0..).zip(&others) {
        let linked = level.floor_edges(other).map(|edge| edge.to());
        let shared = linked.filter_map(|third| others.binary_search(&third).ok());
        shared.for_each(|third| fans.join(index, third as u32));
    }
    let firsts = Vec::from_iter((0..others.len() as u32).map(|index| fans.first(index)));
    let size = |first: u32| firsts.iter().filter(|&&it| it == first).count();
    let widest = firsts.iter().copied().max_by_key(|&first| size(first));
    let widest = widest.filter(|&first| size(first) > 1);
    let members = others
        .iter()
        .zip(&firsts)
        .filter(|it| Some(*it.1) == widest);
    members.map(|(&other, _)| other).collect()
}

/// Joins the ends of each link that passes no doorway. With no walls, it joins the nodes of triangles,
/// and those along a chain of links.
pub(super) async fn divide(pace: &Pace, level: &Level, survey: &Survey) -> Groups {
    let (mut parts, mut fans) = (Groups::new(level.node_count()), Vec::new());
    for node in level.nodes().filter(|_| level.lacks_walls) {
        fans.push(widest_fan(level, node));
        pace.spend(100 + 30 * level.edges[node].len().pow(2)).await;
    }
    let is_open = |from: u32, to: u32| {
        let has = |node: u32, other| fans[node as usize].binary_search(&other).is_ok();
        let is_in_chain =
            |node: u32| level.edges[node].len() == 2 && fans[node as usize].is_empty();
        match level.lacks_walls {
            true => has(from, to) && has(to, from) || is_in_chain(from) && is_in_chain(to),
            false => {
                !survey.doorways.contains_key(&[from, to])
                    && !survey.is_in_doorway(from)
                    && !survey.is_in_doorway(to)
            }
        }
    };
    for node in level.nodes() {
        for to in level.floor_edges(node).map(|edge| edge.to()) {
            let on_stairs = [node, to].map(|end| survey.is_on_stairs[end as usize]);
            let is_climb = (level.position(to).y - level.position(node).y).abs() > WALL_HEIGHT;
            let is_level = on_stairs == [false; 2] && !is_climb;
            if node < to && (on_stairs == [true; 2] || is_level && is_open(node, to)) {
                parts.join(node, to);
            }
        }
        pace.spend(20 + 80 * level.edges[node].len()).await;
    }
    pace.free(fans).await;
    parts
}
