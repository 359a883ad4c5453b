//! One line of a sight cone, outwards from the guard, and the stretches of it on which someone would
//! be seen.
//!
//! Each sample applies the rule of `sight::perceive` to the points of a body that lie in the spoke's
//! own section. Samples are taken at intervals and on both sides of each obstacle, and a change
//! between two of them is found by bisection.

use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};
use smallvec::SmallVec;

use super::Stance;
use super::ground::{Drape, Ground, LEDGE, Piece};
use super::sight::{self, CROUCH_SHARE, POINT_HEIGHTS};
use crate::agents::Body;
use crate::base::math;
use crate::base::sorting::sort_by;
use crate::environment::{AreaKind, Environment, Extent, LEAST_CLARITY, Shape};
use crate::level::{Section, Trace};

/// The widest wedge between two spokes, in radians: 4°.
pub(super) const WEDGE: f32 = 0.07;
/// The most metres between samples.
const STRIDE: f32 = 1.0;
/// A sample beside an obstacle is this many metres from it, and bisection is about as exact.
const MARGIN: f32 = 0.02;
/// A run of under this many metres is not worth drawing, and becomes part of the one before it.
const SHORTEST_RUN: f32 = 0.1;

/// The outline of a slit may be at the back of its wall, up to this many metres past the spokes beside it.
const THICKEST_WALL: f32 = 2.0;

/// A gap in the occluders' floors is filled from the navmesh if it is over this many metres long.
const WORTH_FILLING: f32 = 0.6;

/// A stretch of a spoke, in metres from the guard, on which `stance` is the lowest that is seen.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub near: f32,
    pub far: f32,
    pub stance: Stance,
    /// Where its points begin and end in the spoke's drape.
    points: (usize, usize),
}

pub(super) struct Spoke {
    /// Its angle from the guard's facing, and its direction.
    pub yaw: f32,
    pub bearing: Vec2,
    pub runs: SmallVec<[Run; 8]>,
    drape: Drape,
}

impl Spoke {
    /// Two or more points that follow the ground along a run, as distances and heights from the eye.
    pub fn points(&self, run: &Run) -> &[Vec2] {
        &self.drape[run.points.0..run.points.1]
    }

    /// The height of those points' line at a distance within the run.
    pub fn height_at(&self, run: &Run, distance: f32) -> f32 {
        let points = self.points(run);
        let end = (points.partition_point(|it| it.x < distance)).clamp(1, points.len() - 1);
        let (near, far) = (points[end - 1], points[end]);
        Trace { near, far }.height_at(distance)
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
            (_, Some(stance)) if !is_short => self.runs.push(Run {
                near,
                far,
                stance,
                points: (0, 0),
            }),
            _ => {}
        }
    }
}

/// Four occluders' traces: the X and Y of their near ends, the same of their far ends, and the cross
/// product of each one's ends.
struct Occluders([Vec4; 5]);

impl Occluders {
    fn new(traces: &[Trace]) -> Self {
        let lanes = |of: fn(&Trace) -> f32| {
            Vec4::from_array(std::array::from_fn(|lane| {
                of(&traces[lane.min(traces.len() - 1)])
            }))
        };
        let (x, y) = (lanes(|it| it.near.x), lanes(|it| it.near.y));
        let (far_x, far_y) = (lanes(|it| it.far.x), lanes(|it| it.far.y));
        Self([x, y, far_x, far_y, x * far_y - y * far_x])
    }

    /// Whether one of them lies between the eye and `point`.
    #[inline]
    fn hide(&self, point: Vec2) -> bool {
        let [x, y, far_x, far_y, cross] = self.0;
        let (first, second) = (point.x * y - point.y * x, point.x * far_y - point.y * far_x);
        let span = second - first;
        let is_nearer = (cross * span).cmpge(Vec4::ZERO) & cross.abs().cmplt(span.abs());
        ((first * second).cmple(Vec4::ZERO) & is_nearer).any()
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
    knows_floors: bool,
    /// The shut doors and the screens in range with their densities, and those on the current spoke.
    boxes: Vec<(Shape, f32)>,
    crossed: Vec<(Shape, f32)>,
    /// The density times length that hides a target.
    hiding_depth: f32,
    section: Section,
    ground: Ground,
    occluders: Vec<Occluders>,
    samples: Vec<f32>,
}

impl<'a> Viewer<'a> {
    pub fn new(environment: &'a Environment, body: &'a Body, height: f32, light: f32) -> Self {
        let mut boxes = Vec::new();
        environment.each_door_and_screen((body.eye(), body.sight_range()), |shape, density| {
            boxes.push((shape, density));
        });
        Self {
            environment,
            body,
            height,
            reach: sight::reach(light),
            knows_floors: environment.level.knows_floors_at(body.eye()),
            boxes,
            crossed: Vec::new(),
            hiding_depth: -libm::logf(LEAST_CLARITY),
            section: Section::default(),
            ground: Ground::default(),
            occluders: Vec::new(),
            samples: Vec::new(),
        }
    }

    /// The yaws, in rising order, at which the guard sees the outline of a wall, a door or a screen among some
    /// spokes. Walls are found at the heights of its own eyes and of a crouching head on its floor.
    pub fn outlines(&self, spokes: &[Spoke]) -> Vec<f32> {
        let (level, body, eye) = (&self.environment.level, self.body, self.body.eye());
        let tips = spokes.iter().filter_map(|spoke| {
            let length = spoke.runs.last()?.far + THICKEST_WALL;
            Some(eye + math::from_xz(spoke.bearing * length))
        });
        let head = body.position + Vec3::Y * (CROUCH_SHARE * self.height);
        let among = tips
            .map(|tip| Extent::between(tip, tip))
            .fold(Extent::between(eye, head), Extent::joined_with);
        // Each line gives 1 to its left end and -1 to its right, so these cancel where a surface goes on.
        let mut ends = Vec::new();
        let mut add = |[from, to]: [Vec3; 2]| {
            let turn = (from - eye).xz().perp_dot((to - eye).xz());
            let side = i32::from(turn > 0.0) - i32::from(turn < 0.0);
            let is_among =
                |&(end, _): &(Vec3, i32)| among.overlaps(&Extent::between(end, end.with_y(eye.y)));
            ends.extend([(from, side), (to, -side)].into_iter().filter(is_among));
        };
        level.each_wall_line(among.low, among.high, &mut add);
        for corners in self.boxes.iter().map(|it| it.0.outline()) {
            (0..4).for_each(|side| add([corners[side], corners[(side + 1) % 4]]));
        }
        sort_by(&mut ends, |(end, _)| [end.x.to_bits(), end.z.to_bits()]);
        let is_in_view = |&end: &Vec3| {
            body.zone_holding(end, self.reach).is_some()
                && !level.is_occluded(eye, end.move_towards(eye, MARGIN))
        };
        let outlines = ends
            .chunk_by(|a, b| a.0.xz() == b.0.xz())
            .filter(|same| same.iter().map(|it| it.1).sum::<i32>() != 0)
            .filter_map(|same| same.iter().map(|it| it.0).find(is_in_view));
        let mut yaws = Vec::from_iter(outlines.map(|end| {
            let way = (end - eye).xz();
            math::bearing(Vec2::new(body.facing.dot(way), body.facing.perp_dot(way)))
        }));
        yaws.sort_unstable_by(f32::total_cmp);
        yaws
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
            drape: Drape::new(),
        };
        let line = (eye, bearing, range);
        let length = level.cut(line, &mut self.section);
        let (start, floors) = (
            level.position(self.body.node).y - eye.y,
            &mut self.section.floors,
        );
        self.ground.follow(floors, start, length);
        // The occluders may lack a floor that the navmesh has.
        let count = floors.len();
        for Piece { trace, .. } in self.ground.pieces.iter().filter(|it| !it.is_floor) {
            if trace.far.x - trace.near.x > WORTH_FILLING {
                level.cut_navmesh(line, (trace.near.x + MARGIN, trace.far.x - MARGIN), floors);
            }
        }
        if floors.len() > count {
            self.ground.follow(floors, start, length);
        }
        self.keep_obstacles(bearing, length);

        let (pieces, mut from) = (&self.ground.pieces, (0.0, false));
        for (index, &Piece { trace, is_floor }) in pieces.iter().enumerate() {
            let next = pieces.get(index + 1);
            let is_ledge = next.is_some_and(|it| (it.trace.near.y - trace.far.y).abs() > LEDGE);
            if is_ledge || next.is_none_or(|it| it.is_floor != is_floor) {
                if is_floor || !self.knows_floors {
                    self.add_runs(&mut spoke, (from.0, trace.far.x), from.1);
                }
                from = (trace.far.x, is_ledge);
            }
        }
        for run in &mut spoke.runs {
            let first = spoke.drape.len();
            self.ground
                .drape((run.near, run.far), WEDGE, &mut spoke.drape);
            run.points = (first, spoke.drape.len());
        }
        spoke
    }

    /// Leaves out whatever can hide nobody on the spoke, and chooses where to take samples.
    fn keep_obstacles(&mut self, bearing: Vec2, range: f32) {
        let ends = (self.ground.pieces.iter()).flat_map(|it| [it.trace.near.y, it.trace.far.y]);
        let lowest_point = POINT_HEIGHTS[3] * CROUCH_SHARE * self.height;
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
        self.occluders.clear();
        (self.occluders).extend(section.occluders.chunks(4).map(Occluders::new));

        samples.clear();
        samples.extend((1..=(range / STRIDE) as u32).map(|stride| stride as f32 * STRIDE));
        let is_steep = |it: &&Trace| (it.far.y - it.near.y).abs() >= it.far.x - it.near.x;
        for trace in section.occluders.iter().filter(is_steep) {
            samples.extend([trace.near.x - MARGIN, trace.far.x + MARGIN]);
        }
        crossed.clear();
        for &(shape, density) in &self.boxes {
            let from = self.body.eye().with_y(shape.centre.y);
            if let Some((first, last)) = shape.span(from, from + math::from_xz(bearing * range)) {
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
        let (body, eye, piece) = (self.body, self.body.eye(), self.ground.piece_at(distance));
        let ground = piece.trace.height_at(distance);
        let in_world = |height: f32| eye + math::from_xz(spoke.bearing * distance).with_y(height);
        let level = &self.environment.level;
        if !piece.is_floor && !level.may_have_floor_at(in_world(ground))
            || self.environment.is_in(AreaKind::Safe, in_world(ground))
        {
            return None;
        }
        let least = match level.lacks_walls() {
            true => ground + level.least_height_seen(body.node, in_world(ground))?,
            false => ground,
        };
        let is_felt = distance <= body.def.reach && body.can_walk();
        let is_seen = |height: f32| {
            let points = POINT_HEIGHTS.map(|share| ground + share * height);
            let is_clear = |&point: &f32| {
                let flat = Vec2::new(distance, point);
                point >= least
                    && !self.occluders.iter().any(|it| it.hide(flat))
                    && (self.crossed.is_empty()
                        || self.depth(eye, in_world(point)) <= self.hiding_depth)
            };
            let is_held = |&point: &f32| body.zone_holding(in_world(point), self.reach).is_some();
            points.iter().any(is_clear) && (is_felt || points.iter().any(is_held))
        };
        match is_seen(CROUCH_SHARE * self.height) {
            true => Some(Stance::Crouching),
            false => is_seen(self.height).then_some(Stance::Standing),
        }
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
