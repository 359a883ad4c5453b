//! The floor on which a guard would see someone, as triangles for a game to draw.
//!
//! The guard's zones are divided into wedges by *spokes*. Two spokes that are alike are joined by
//! triangles. If they differ, the edge of a shadow lies between them, and the wedge is halved. It is also
//! halved if the ground between them rises through those triangles.
//! A slit or a post could lie unnoticed between two that are alike, so each also gets a spoke of its own.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};
use smallvec::SmallVec;

use super::Stance;
use super::ground::LEDGE;
use super::spoke::{Run, Spoke, Viewer, WEDGE};
use crate::agents::Body;
use crate::base::math;
use crate::environment::Environment;
use crate::level::Level;
use crate::settings::MAX_ZONES;

/// A wedge is halved at most this many times, and not once it is under `NARROWEST` metres wide.
const HALVINGS: u32 = 3;
const NARROWEST: f32 = 0.13;
/// A spoke on the edge of a zone is sampled this many radians into its wedge, so that it is clear
/// which zones hold it.
const INSET: f32 = 5e-4;

/// Two spokes are alike if the ends of their runs differ by no more than this many times the width
/// of the wedge there, or by `LEAST_DIFFERENCE` metres.
const MAX_SLANT: f32 = 2.0;
const LEAST_DIFFERENCE: f32 = 0.2;

/// The ends of three runs are on one straight edge if the middle one is within this many metres of it.
const STRAIGHT: f32 = 0.03;

/// A side of a strip gets a corner opposite one of the other side's, unless it has one within this
/// many metres. A longer triangle would cut through uneven ground.
const MAX_SKEW: f32 = 0.6;

/// The ground between two spokes is probed at intervals of this many metres. It may rise `MAX_BURIAL`
/// metres above the cone, which is less than the lift that a cone is drawn with.
const PROBE_STRIDE: f32 = 0.7;
const MAX_BURIAL: f32 = 0.04;

/// A corner of one of a sight cone's triangles.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct ConeVertex {
    /// A point on the floor.
    pub position: Vec3,
    /// The lowest stance in which a target is seen there, which is the same for the whole triangle.
    /// So crouching hides a target wherever this is Standing.
    pub stance: Stance,
}

/// Hands `draw` the corners of the cone in which `body` sees a target whose eyes are `height` high
/// when it stands, and which has `light` on it.
pub(crate) fn sight_cone(
    environment: &Environment,
    body: &Body,
    (height, light): (f32, f32),
    draw: &mut dyn FnMut(ConeVertex),
) {
    let mut cone = Cone {
        viewer: Viewer::new(environment, body, height, light),
        level: &environment.level,
        eye: body.eye(),
        draw,
    };
    let edge = |yaw: f32| body.facing.rotate(math::direction(yaw));
    for pair in zone_edges(body).windows(2) {
        let (from, to) = (pair[0] + INSET, pair[1] - INSET);
        let holding = (body.def.zones().iter())
            .filter(|zone| math::turn(zone.yaw, from.midpoint(to)) <= zone.width / 2.0);
        let range = holding.map(|zone| zone.range).fold(0.0, f32::max);
        if range == 0.0 || to <= from {
            continue;
        }
        let count = ((to - from) / WEDGE) as u32 + 1;
        let yaws = (0..=count).map(|index| from + (to - from) * (index as f32 / count as f32));
        let mut spokes = Vec::from_iter(yaws.map(|yaw| cone.viewer.spoke(yaw, range)));
        spokes[0].bearing = edge(pair[0]);
        spokes[count as usize].bearing = edge(pair[1]);
        let outlines = cone.viewer.outlines(&spokes);
        for sides in spokes.windows(2) {
            let [first, end] =
                [0, 1].map(|side| outlines.partition_point(|&yaw| yaw < sides[side].yaw));
            let mut last = None;
            for gap in outlines[first..end].windows(2) {
                if (gap[1] - gap[0]) * range > NARROWEST {
                    let middle = cone.viewer.spoke(gap[0].midpoint(gap[1]), range);
                    cone.wedge(last.as_ref().unwrap_or(&sides[0]), &middle, range);
                    last = Some(middle);
                }
            }
            cone.wedge(last.as_ref().unwrap_or(&sides[0]), &sides[1], range);
        }
    }
}

/// The yaws at which a zone begins or ends, in rising order from -π to π.
fn zone_edges(body: &Body) -> SmallVec<[f32; 2 * MAX_ZONES + 2]> {
    let mut edges = SmallVec::from_slice(&[-PI, PI]);
    for zone in body.def.zones() {
        edges.extend([-0.5, 0.5].map(|side| match zone.yaw + side * zone.width {
            yaw if yaw.abs() > PI => yaw - TAU.copysign(yaw),
            yaw => yaw,
        }));
    }
    edges.sort_unstable_by(f32::total_cmp);
    edges
}

/// The pairs of two spokes' runs, if they have the same stances in order, and at like heights.
fn pairs<'a>(
    left: &'a Spoke,
    right: &'a Spoke,
) -> Option<impl Iterator<Item = (&'a Run, &'a Run)>> {
    let is_pair = |(a, b): (&Run, &Run)| {
        let [one, other] = [left.points(a), right.points(b)].map(|it| [it[0], it[it.len() - 1]]);
        let is_level = |(from, to): (Vec2, Vec2)| {
            let apart = (right.yaw - left.yaw) * from.x + (from.x - to.x).abs();
            (from.y - to.y).abs() <= LEAST_DIFFERENCE + apart
        };
        a.stance == b.stance && one.into_iter().zip(other).all(is_level)
    };
    let pairs = left.runs.iter().zip(&right.runs);
    (left.runs.len() == right.runs.len() && pairs.clone().all(is_pair)).then_some(pairs)
}

fn are_alike(left: &Spoke, right: &Spoke) -> bool {
    let is_near = |a: f32, b: f32| {
        (a - b).abs() <= (MAX_SLANT * (right.yaw - left.yaw) * a.min(b)).max(LEAST_DIFFERENCE)
    };
    pairs(left, right).is_some_and(|mut pairs| {
        pairs.all(|(a, b)| is_near(a.near, b.near) && is_near(a.far, b.far))
    })
}

/// How far out two spokes differ: at the farthest end of a run that the other has no match for, but
/// at least half way, since the ground also differs between them.
fn farthest_difference(left: &Spoke, right: &Spoke) -> f32 {
    let ends = |run: &Run| [run.near, run.far];
    let unmatched = |one: &Spoke, other: &Spoke| {
        let is_matched = |end: f32| {
            (other.runs.iter().flat_map(ends)).any(|it| (it - end).abs() <= LEAST_DIFFERENCE)
        };
        (one.runs.iter().flat_map(ends)).rfind(|&end| !is_matched(end))
    };
    let farthest = unmatched(left, right)
        .into_iter()
        .chain(unmatched(right, left));
    let last = [left, right].into_iter().filter_map(|it| it.runs.last());
    let reach = last.fold(0.0, |reach, run| run.far.max(reach));
    farthest
        .reduce(f32::max)
        .map_or(reach, |it| it.max(reach / 2.0))
}

/// Whether the runs of three spokes end on straight edges, as along a wall that is seen at a slant.
fn are_in_line([left, middle, right]: [&Spoke; 3]) -> bool {
    let is_straight = |[a, b, c]: [f32; 3]| {
        let (from, to) = (left.bearing * a, right.bearing * c);
        let along = to - from;
        // An edge along a spoke is that of a shadow, whose bearing is yet to be found.
        a.max(c) <= 2.0 * a.min(c)
            && along.perp_dot(middle.bearing * b - from).abs() <= STRAIGHT * along.length()
            && (a.min(c)..=a.max(c)).contains(&b)
            && (b - a.midpoint(c)).abs() <= (a - c).abs() / 4.0
            || (a - b).abs().max((b - c).abs()) <= LEAST_DIFFERENCE
    };
    pairs(left, middle)
        .zip(pairs(middle, right))
        .is_some_and(|(first, second)| {
            (first.zip(second)).all(|((a, b), (_, c))| {
                is_straight([a.near, b.near, c.near]) && is_straight([a.far, b.far, c.far])
            })
        })
}

/// One long side of a strip: its bearing, and its points as distances and heights.
type Side<'a> = (Vec2, &'a [Vec2]);

struct Cone<'a> {
    viewer: Viewer<'a>,
    level: &'a Level,
    eye: Vec3,
    draw: &'a mut dyn FnMut(ConeVertex),
}

impl Cone<'_> {
    fn wedge(&mut self, left: &Spoke, right: &Spoke, range: f32) {
        self.divide([left, right], range, HALVINGS, false);
    }

    /// Draws a wedge, in halves if need be. `is_straight` says that its runs end on straight edges.
    fn divide(&mut self, [left, right]: [&Spoke; 2], range: f32, halvings: u32, is_straight: bool) {
        let can_join = is_straight || are_alike(left, right);
        let needs_halving = || match can_join {
            true => self.is_buried(left, right),
            false => (right.yaw - left.yaw) * farthest_difference(left, right) > NARROWEST,
        };
        if halvings > 0 && needs_halving() {
            let middle = self.viewer.spoke(left.yaw.midpoint(right.yaw), range);
            let is_straight = are_in_line([left, &middle, right]);
            for half in [[left, &middle], [&middle, right]] {
                self.divide(half, range, halvings - 1, is_straight);
            }
        } else if can_join {
            self.join(left, right);
        } else {
            // Each spoke fills its own half of the wedge.
            let middle = (left.bearing + right.bearing).normalize();
            for (spoke, from, to) in [(left, left.bearing, middle), (right, middle, right.bearing)]
            {
                for run in &spoke.runs {
                    self.strip([from, to].map(|it| (it, spoke.points(run))), run.stance);
                }
            }
        }
    }

    /// Whether the edge of a step or a ridge would stick up through the triangles between two spokes.
    /// It is looked for only where their heights differ, so a flat floor costs no rays.
    fn is_buried(&self, left: &Spoke, right: &Spoke) -> bool {
        let is_buried_at = |runs: [&Run; 2], distance: f32, share: f32| {
            let [one, other] = [(left, runs[0]), (right, runs[1])].map(|(spoke, run)| {
                let offset = math::from_xz(spoke.bearing * distance);
                self.eye + offset.with_y(spoke.height_at(run, distance))
            });
            let top = one.lerp(other, share) + Vec3::Y * LEDGE;
            (one.y - other.y).abs() > MAX_BURIAL
                && self.level.has_floor_below(top, LEDGE - MAX_BURIAL)
        };
        left.runs.iter().zip(&right.runs).any(|(a, b)| {
            let near = a.near.max(b.near).max(NARROWEST / (right.yaw - left.yaw));
            let distances = (0..).map(|index| near + PROBE_STRIDE * (index as f32 + 0.5));
            (distances.take_while(|&distance| distance < a.far.min(b.far)))
                .zip([0.3, 0.7].into_iter().cycle())
                .any(|(distance, share)| is_buried_at([a, b], distance, share))
        })
    }

    fn join(&mut self, left: &Spoke, right: &Spoke) {
        for (a, b) in left.runs.iter().zip(&right.runs) {
            let sides = [
                (left.bearing, left.points(a)),
                (right.bearing, right.points(b)),
            ];
            self.strip(sides, a.stance);
        }
    }

    /// Draws the floor between two runs, outwards. Each triangle takes the nearer of the two sides'
    /// next points, so neighbouring strips share their edges and no crack opens between them.
    fn strip(&mut self, sides: [Side; 2], stance: Stance) {
        let mut last = [sides[0].1[0], sides[1].1[0]];
        let mut rest = [&sides[0].1[1..], &sides[1].1[1..]];
        let mut advance = |last: &mut [Vec2; 2], side: usize, point: Vec2| {
            let corner = |side: usize, point: Vec2| ConeVertex {
                position: self.eye + math::from_xz(sides[side].0 * point.x).with_y(point.y),
                stance,
            };
            let corners = [corner(0, last[0]), corner(1, last[1]), corner(side, point)];
            if corners[0] != corners[1] && last[side] != point {
                corners.into_iter().for_each(&mut *self.draw);
            }
            last[side] = point;
        };
        while !(rest[0].is_empty() && rest[1].is_empty()) {
            let next = |side: usize| rest[side].first().map_or(f32::MAX, |point| point.x);
            let side = usize::from(next(1) < next(0));
            let (point, from) = (rest[side][0], last[1 - side]);
            rest[side] = &rest[side][1..];
            advance(&mut last, side, point);
            if let Some(&to) = rest[1 - side].first()
                && !rest[side].is_empty()
                && (point.x - from.x).min(to.x - point.x) > MAX_SKEW
            {
                let opposite = from.lerp(to, (point.x - from.x) / (to.x - from.x));
                advance(&mut last, 1 - side, opposite);
            }
        }
    }
}
