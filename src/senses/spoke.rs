//! One line of a sight cone, outwards from the guard: how the ground rises and falls along it, and
//! the stretches of it on which someone would be seen.
//!
//! Each sample applies the rule of `sight::perceive` to the points of a body that lie in the spoke's
//! own section. Samples are taken at intervals and on both sides of each obstacle, and a change
//! between two of them is found by bisection.

use std::cell::Cell;

use glam::{Vec2, Vec3};
use smallvec::SmallVec;

use super::Stance;
use super::sight::{self, CROUCH_HEIGHT, POINT_HEIGHTS};
use crate::agents::Body;
use crate::base::math;
use crate::environment::{Environment, LEAST_CLARITY, Shape};
use crate::level::{Section, Trace};

/// The most metres between samples.
const STRIDE: f32 = 1.0;
/// A sample beside an obstacle is this many metres from it, and bisection is about as exact.
const MARGIN: f32 = 0.02;
/// A run of under this many metres is not worth drawing, and becomes part of the one before it.
const SHORTEST_RUN: f32 = 0.1;

/// Ground that rises or falls at once by more than this many metres has a ledge, where runs end.
const LEDGE: f32 = 0.5;
/// A floor over this many metres above the guard's is overhead, unless the ground leads up to it.
const OVERHEAD: f32 = 1.5;
/// Floors with a gap of under this many metres between them meet.
const SEAM: f32 = 0.005;

/// A stretch of a spoke, in metres from the guard, on which `stance` is the lowest that is seen.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub near: f32,
    pub far: f32,
    pub stance: Stance,
}

/// A straight piece of the ground. Where the level has no floor, it goes on at the last height.
#[derive(Clone, Copy)]
struct Piece {
    trace: Trace,
    is_floor: bool,
}

/// Heights are from the guard's eye.
pub(super) struct Spoke {
    /// Its angle from the guard's facing, and its direction.
    pub yaw: f32,
    pub bearing: Vec2,
    pub runs: SmallVec<[Run; 8]>,
    /// The pieces follow each other from the guard to the end of the spoke. There is at least one.
    ground: SmallVec<[Piece; 8]>,
}

impl Spoke {
    fn piece_at(&self, distance: f32) -> &Piece {
        let index = self.ground.partition_point(|it| it.trace.far.x < distance);
        &self.ground[index.min(self.ground.len() - 1)]
    }

    /// The distance and the height of the ground at a share of a run. A run may end at a ledge, so
    /// its ends take their heights from just inside it.
    pub fn point_in(&self, run: &Run, share: f32) -> Vec2 {
        let distance = run.near + (run.far - run.near) * share;
        let inside = distance.max(run.near + SEAM).min(run.far - SEAM);
        Vec2::new(distance, self.piece_at(inside).trace.height_at(distance))
    }

    /// How far the ground is from the straight line between two of its points, in metres.
    pub fn unevenness(&self, near: Vec2, far: Vec2) -> f32 {
        let first = self
            .ground
            .partition_point(|it| it.trace.far.x <= near.x + SEAM);
        let pairs = self.ground[first..].windows(2);
        let joints = pairs.take_while(|pair| pair[0].trace.far.x < far.x - SEAM);
        joints
            .flat_map(|pair| [pair[0].trace.far, pair[1].trace.near])
            .map(|end| (end.y - Trace { near, far }.height_at(end.x)).abs())
            .fold(0.0, f32::max)
    }

    /// Sets the ground to the highest of `floors` that is not overhead, out to `range`. `start` is
    /// the height of the guard's own floor.
    fn follow(&mut self, floors: &mut Vec<Trace>, start: f32, range: f32) {
        floors.sort_unstable_by(|a, b| b.near.x.total_cmp(&a.near.x));
        // `level` passes over the tops of crates and the like, which `height` does not.
        let (mut distance, mut height, mut level) = (0.0, start, start);
        let mut begun = SmallVec::<[Trace; 16]>::new();
        while distance < range {
            while let Some(floor) = floors.pop_if(|it| it.near.x <= distance + SEAM) {
                begun.push(floor);
            }
            begun.retain(|it| it.far.x > distance + SEAM);
            let ceiling = (start + OVERHEAD).max(height + LEDGE);
            // A ramp begins as high as the floor that it stands on, so heights are compared a
            // little farther on.
            let onwards = |floor: &Trace| floor.height_at(distance + MARGIN);
            let floor = (begun.iter().filter(|it| onwards(it) <= ceiling))
                .max_by(|a, b| onwards(a).total_cmp(&onwards(b)));
            let next = floors.last().map_or(range, |it| it.near.x.min(range));
            let mut end = floor.map_or(next, |it| it.far.x.min(next));
            // The piece ends early if a floor that is lower here comes up through it.
            for (floor, other) in floor
                .into_iter()
                .flat_map(|it| begun.iter().map(move |o| (it, o)))
            {
                let (from, to) = (distance + MARGIN, end.min(other.far.x));
                let [before, after] =
                    [from, to].map(|at| other.height_at(at) - floor.height_at(at));
                if to > from && before < 0.0 && after > SEAM {
                    end = from + (to - from) * (before / (before - after));
                }
            }
            let [near, far] =
                [distance, end].map(|at| Vec2::new(at, floor.map_or(level, |it| it.height_at(at))));
            self.add_piece(Trace { near, far }, floor.is_some());
            (distance, height) = (end, far.y);
            if near.y <= level + LEDGE {
                level = height;
            }
        }
    }

    fn add_piece(&mut self, trace: Trace, is_floor: bool) {
        if let Some(last) = self.ground.last_mut().filter(|it| it.is_floor == is_floor) {
            let whole = Trace {
                far: trace.far,
                ..last.trace
            };
            let is_on = |point: Vec2| (whole.height_at(point.x) - point.y).abs() <= 1e-3;
            if is_on(last.trace.far) && is_on(trace.near) {
                return last.trace = whole;
            }
        }
        self.ground.push(Piece { trace, is_floor });
    }

    /// Adds the stretch from `near` to `far`, on which `seen` is the lowest stance that is seen.
    fn add_run(&mut self, (near, far): (f32, f32), seen: Option<Stance>, is_past_ledge: bool) {
        let is_short = far - near < SHORTEST_RUN;
        match (self.runs.last_mut(), seen) {
            (Some(last), Some(stance))
                if last.far == near && !is_past_ledge && (is_short || last.stance == stance) =>
            {
                last.far = far;
            }
            (_, Some(stance)) if !is_short => self.runs.push(Run { near, far, stance }),
            _ => {}
        }
    }
}

/// Makes the spokes of one cone.
pub(super) struct Viewer<'a> {
    environment: &'a Environment,
    body: &'a Body,
    /// The height of the standing target's eyes, and the share of each zone's range that its light
    /// leaves.
    height: f32,
    reach: f32,
    adds_walkway: bool,
    /// The shut doors and the screens in range with their densities, and those on the current spoke.
    boxes: Vec<(Shape, f32)>,
    crossed: Vec<(Shape, f32)>,
    /// The density times length that hides a target.
    hiding_depth: f32,
    section: Section,
    /// The trace that last hid a point, which is likely to hide the next.
    last_occluder: Cell<usize>,
    samples: Vec<f32>,
}

impl<'a> Viewer<'a> {
    pub fn new(environment: &'a Environment, body: &'a Body, height: f32, light: f32) -> Self {
        let mut boxes = Vec::new();
        environment.each_veil((body.eye(), body.sight_range()), |shape, density| {
            boxes.push((shape, density));
        });
        Self {
            environment,
            body,
            height,
            reach: sight::reach(light),
            adds_walkway: environment.level.lacks_floor_under(body.eye()),
            boxes,
            crossed: Vec::new(),
            hiding_depth: -libm::logf(LEAST_CLARITY),
            section: Section::default(),
            last_occluder: Cell::new(0),
            samples: Vec::new(),
        }
    }

    /// The spoke at `yaw` from the guard's facing, where the longest zone has `range`.
    pub fn spoke(&mut self, yaw: f32, range: f32) -> Spoke {
        let (level, eye) = (&self.environment.level, self.body.eye());
        let bearing = self.body.facing.rotate(math::direction(yaw));
        let range = (range * self.reach).max(2.0 * SHORTEST_RUN);
        let mut spoke = Spoke {
            yaw,
            bearing,
            runs: SmallVec::new(),
            ground: SmallVec::new(),
        };
        let range = level.cut((eye, bearing, range), self.adds_walkway, &mut self.section);
        let start = level.position(self.body.node).y - eye.y;
        spoke.follow(&mut self.section.floors, start, range);
        self.keep_obstacles(&spoke, range);

        let mut from = (0.0, false);
        for index in 0..spoke.ground.len() {
            let Piece { trace, is_floor } = spoke.ground[index];
            let next = spoke.ground.get(index + 1);
            let is_ledge = next.is_some_and(|it| (it.trace.near.y - trace.far.y).abs() > LEDGE);
            if is_ledge || next.is_none_or(|it| it.is_floor != is_floor) {
                self.add_runs(&mut spoke, (from.0, trace.far.x), from.1);
                from = (trace.far.x, is_ledge);
            }
        }
        spoke
    }

    /// Leaves out whatever can hide nobody on the spoke, and chooses where to take samples.
    fn keep_obstacles(&mut self, spoke: &Spoke, range: f32) {
        let ends = spoke
            .ground
            .iter()
            .flat_map(|it| [it.trace.near.y, it.trace.far.y]);
        let lowest_point = POINT_HEIGHTS[3] * CROUCH_HEIGHT * self.height;
        let (low, high) = ends.fold((0.0_f32, 0.0_f32), |(low, high), ground| {
            (
                low.min(ground + lowest_point),
                high.max(ground + self.height),
            )
        });
        let Self {
            section,
            samples,
            crossed,
            ..
        } = self;
        (section.occluders)
            .retain(|it| it.near.y.max(it.far.y) >= low && it.near.y.min(it.far.y) <= high);

        samples.clear();
        samples.extend((1..=(range / STRIDE) as u32).map(|stride| stride as f32 * STRIDE));
        let is_steep = |it: &&Trace| (it.far.y - it.near.y).abs() >= it.far.x - it.near.x;
        for trace in section.occluders.iter().filter(is_steep) {
            samples.extend([trace.near.x - MARGIN, trace.far.x + MARGIN]);
        }
        crossed.clear();
        for &(shape, density) in &self.boxes {
            let from = self.body.eye().with_y(shape.centre.y);
            if let Some((first, last)) =
                shape.span(from, from + math::from_xz(spoke.bearing * range))
            {
                crossed.push((shape, density));
                samples.extend([first * range - MARGIN, first * range + MARGIN, last * range]);
            }
        }
        samples.sort_unstable_by(f32::total_cmp);
        samples.dedup_by(|later, earlier| *later - *earlier < MARGIN);
    }

    /// Adds the runs of a stretch of ground that has no ledge.
    fn add_runs(&self, spoke: &mut Spoke, (near, far): (f32, f32), mut is_past_ledge: bool) {
        // The last sample keeps clear of the rim, where the lower points of a body are out of range.
        let (first, last) = (near + MARGIN, (far - SHORTEST_RUN).max(near + MARGIN));
        let between = self
            .samples
            .iter()
            .copied()
            .filter(|&it| first < it && it < last);
        let (mut start, mut known, mut seen) = (near, first, self.seen_at(spoke, first));
        for sample in between.chain([last]) {
            let there = self.seen_at(spoke, sample);
            while seen != there {
                let mut changed = (sample, there);
                while changed.0 - known > 2.5 * MARGIN {
                    let middle = known.midpoint(changed.0);
                    match self.seen_at(spoke, middle) {
                        same if same == seen => known = middle,
                        other => changed = (middle, other),
                    }
                }
                let end = known.midpoint(changed.0);
                spoke.add_run((start, end), seen, is_past_ledge);
                (start, is_past_ledge, (known, seen)) = (end, false, changed);
            }
            known = sample;
        }
        spoke.add_run((start, far), seen, is_past_ledge);
    }

    /// The lowest stance in which someone who is `distance` along the spoke is seen.
    fn seen_at(&self, spoke: &Spoke, distance: f32) -> Option<Stance> {
        let (body, eye, piece) = (self.body, self.body.eye(), spoke.piece_at(distance));
        let ground = piece.trace.height_at(distance);
        let in_world = |height: f32| eye + math::from_xz(spoke.bearing * distance).with_y(height);
        let is_felt = distance <= body.def.reach && body.can_walk();
        let is_seen = |height: f32| {
            let points = POINT_HEIGHTS.map(|share| ground + share * height);
            let is_clear = |&point: &f32| {
                let flat = Vec2::new(distance, point);
                !self.is_occluded(flat)
                    && (self.crossed.is_empty()
                        || self.depth(eye, in_world(point)) <= self.hiding_depth)
            };
            let is_held = |&point: &f32| body.zone_holding(in_world(point), self.reach).is_some();
            points.iter().any(is_clear) && (is_felt || points.iter().any(is_held))
        };
        let stance = match is_seen(CROUCH_HEIGHT * self.height) {
            true => Stance::Crouching,
            false => is_seen(self.height).then_some(Stance::Standing)?,
        };
        let level = &self.environment.level;
        (!level.lacks_walls() || level.shows_place(body.node, in_world(ground), piece.is_floor))
            .then_some(stance)
    }

    #[inline]
    fn is_occluded(&self, point: Vec2) -> bool {
        let (traces, hides) = (&self.section.occluders, |trace: &Trace| trace.hides(point));
        traces.get(self.last_occluder.get()).is_some_and(hides)
            || (traces.iter().position(hides))
                .inspect(|&it| self.last_occluder.set(it))
                .is_some()
    }

    /// The sum of density times length over the doors and screens between two points.
    fn depth(&self, from: Vec3, to: Vec3) -> f32 {
        let through = |(shape, density): &(Shape, f32)| {
            let (first, last) = shape.span(from, to)?;
            Some(density * (last - first) * from.distance(to))
        };
        self.crossed.iter().filter_map(through).sum()
    }
}
