//! The floor on which a guard would see someone, as triangles for a game to draw.
//!
//! The guard's zones are divided into wedges by *spokes*. Two spokes that are alike are joined by
//! quads. If they differ, the edge of a shadow lies between them, and the wedge is halved.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};
use smallvec::SmallVec;

use super::Stance;
use super::spoke::{Run, Spoke, Viewer};
use crate::agents::Body;
use crate::base::math;
use crate::environment::Environment;
use crate::settings::MAX_ZONES;

/// The widest wedge, in radians: 4°.
const WEDGE: f32 = 0.07;
/// A wedge is halved at most this many times.
const HALVINGS: u32 = 3;
/// A spoke on the edge of a zone is sampled this many radians into its wedge, so that it is clear
/// which zones hold it.
const INSET: f32 = 5e-4;

/// Two spokes are alike if the ends of their runs differ by no more than this many times the width
/// of the wedge there, or by `LEAST_DIFFERENCE` metres.
const MAX_SLANT: f32 = 2.0;
const LEAST_DIFFERENCE: f32 = 0.2;

/// A quad is divided until it is within this many metres of the ground, or is `SHORTEST_QUAD` long.
const GROUND_TOLERANCE: f32 = 0.05;
const SHORTEST_QUAD: f32 = 0.7;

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
        body,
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
        let mut last = cone.viewer.spoke(from, range);
        last.bearing = edge(pair[0]);
        for index in 1..=count {
            let yaw = from + (to - from) * (index as f32 / count as f32);
            let mut next = cone.viewer.spoke(yaw, range);
            if index == count {
                next.bearing = edge(pair[1]);
            }
            cone.wedge(&last, &next, range, HALVINGS);
            last = next;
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

fn are_alike(left: &Spoke, right: &Spoke) -> bool {
    let is_near = |a: f32, b: f32| {
        (a - b).abs() <= (MAX_SLANT * (right.yaw - left.yaw) * a.min(b)).max(LEAST_DIFFERENCE)
    };
    left.runs.len() == right.runs.len()
        && left.runs.iter().zip(&right.runs).all(|(a, b)| {
            let [one, other] =
                [(left, a), (right, b)].map(|(spoke, run)| spoke.point_in(run, 0.5).y);
            a.stance == b.stance
                && is_near(a.near, b.near)
                && is_near(a.far, b.far)
                && (one - other).abs() <= LEAST_DIFFERENCE + (right.yaw - left.yaw) * a.far
        })
}

/// One long side of a strip of quads: its bearing, and the run whose distances and heights it has.
type Side<'a> = (Vec2, &'a Spoke, &'a Run);

/// A line across a strip: its share of the strip's length, and its distance and height on each side.
#[derive(Clone, Copy)]
struct Rung {
    share: f32,
    ends: [Vec2; 2],
}

impl Rung {
    fn at(sides: &[Side; 2], share: f32) -> Self {
        let ends = sides.map(|(_, spoke, run)| spoke.point_in(run, share));
        Self { share, ends }
    }
}

struct Cone<'a> {
    viewer: Viewer<'a>,
    body: &'a Body,
    draw: &'a mut dyn FnMut(ConeVertex),
}

impl Cone<'_> {
    fn wedge(&mut self, left: &Spoke, right: &Spoke, range: f32, halvings: u32) {
        if are_alike(left, right) {
            for (a, b) in left.runs.iter().zip(&right.runs) {
                self.strip([(left.bearing, left, a), (right.bearing, right, b)]);
            }
        } else if halvings > 0 {
            let middle = self.viewer.spoke(left.yaw.midpoint(right.yaw), range);
            self.wedge(left, &middle, range, halvings - 1);
            self.wedge(&middle, right, range, halvings - 1);
        } else {
            // Each spoke fills its own half of the wedge.
            let middle = (left.bearing + right.bearing).normalize();
            for (spoke, from, to) in [(left, left.bearing, middle), (right, middle, right.bearing)]
            {
                for run in &spoke.runs {
                    self.strip([(from, spoke, run), (to, spoke, run)]);
                }
            }
        }
    }

    /// Draws the floor between two runs.
    fn strip(&mut self, sides: [Side; 2]) {
        self.quads(&sides, Rung::at(&sides, 0.0), Rung::at(&sides, 1.0));
    }

    fn quads(&mut self, sides: &[Side; 2], near: Rung, far: Rung) {
        let needs_dividing = |side: usize| {
            let (from, to) = (near.ends[side], far.ends[side]);
            to.x - from.x > SHORTEST_QUAD && sides[side].1.unevenness(from, to) > GROUND_TOLERANCE
        };
        if (0..2).any(needs_dividing) {
            let middle = Rung::at(sides, near.share.midpoint(far.share));
            self.quads(sides, near, middle);
            return self.quads(sides, middle, far);
        }
        let corner = |rung: Rung, side: usize| {
            let ((bearing, _, run), end) = (sides[side], rung.ends[side]);
            ConeVertex {
                position: self.body.eye() + math::from_xz(bearing * end.x).with_y(end.y),
                stance: run.stance,
            }
        };
        let [a, b, c, d] = [
            corner(near, 0),
            corner(near, 1),
            corner(far, 1),
            corner(far, 0),
        ];
        [a, c, d].into_iter().for_each(&mut *self.draw);
        if a != b {
            [a, b, c].into_iter().for_each(&mut *self.draw);
        }
    }
}
