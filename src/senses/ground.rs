//! How the ground rises and falls along one spoke of a sight cone. X is the distance from the guard,
//! and Y is the height from its eye.

use glam::Vec2;
use smallvec::SmallVec;

use crate::level::Trace;

/// Ground that rises or falls at once by more than this many metres has a ledge, where runs end.
pub(super) const LEDGE: f32 = 0.5;
/// A floor over this many metres above the guard's is overhead, unless the ground leads up to it.
const OVERHEAD: f32 = 1.5;
/// Floors with a gap of under this many metres between them meet.
const SEAM: f32 = 0.005;
/// A gap of up to this many metres is stepped over. Most are faces that are too steep to be floors.
const CRACK: f32 = 0.4;
/// The heights of floors that begin together are compared this many metres on.
const ONWARDS: f32 = 0.02;

/// A drape is at most this many metres under the ground, which is well within the lift that a cone
/// is drawn with, and at most `MAX_FLOAT` metres over it.
const MAX_BURIAL: f32 = 0.015;
const MAX_FLOAT: f32 = 0.06;
/// A drape slopes down from the edge of a step over this many metres.
const STEP_SLOPE: f32 = 0.7;

/// A straight piece of the ground. Where the level has no floor, it goes on at the last height.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub trace: Trace,
    pub is_floor: bool,
}

/// The points of lines that are draped over the ground.
pub(super) type Drape = SmallVec<[Vec2; 24]>;

#[derive(Default)]
pub(super) struct Ground {
    /// The pieces follow each other from the guard to the end of the spoke. There is at least one.
    pub pieces: Vec<Piece>,
    /// Working memory: the corners of the stretch that is being draped.
    corners: Vec<Vec2>,
    /// Working memory: the floors that have begun and not yet ended.
    begun: Vec<Trace>,
}

impl Ground {
    fn index_at(&self, distance: f32) -> usize {
        let index = self.pieces.partition_point(|it| it.trace.far.x < distance);
        index.min(self.pieces.len() - 1)
    }

    pub fn piece_at(&self, distance: f32) -> &Piece {
        &self.pieces[self.index_at(distance)]
    }

    /// Adds to `drape` a line of few points that lies on the ground from `near` to `far`. It passes
    /// over the edges of steps, so that they do not show through the cone. Spokes are up to `spread`
    /// radians apart.
    pub fn drape(&mut self, (near, far): (f32, f32), spread: f32, drape: &mut Drape) {
        // The stretch may end at a ledge, so its ends take their heights from just inside it.
        let pieces = &self.pieces[self.index_at(near + SEAM)..=self.index_at(far - SEAM)];
        self.corners.clear();
        for (index, Piece { trace, .. }) in pieces.iter().enumerate() {
            let point = |distance: f32| Vec2::new(distance, trace.height_at(distance));
            let slope = |rise: f32| STEP_SLOPE * f32::from(rise > MAX_BURIAL);
            let from = match index.checked_sub(1) {
                Some(before) => trace.near.x + slope(pieces[before].trace.far.y - trace.near.y),
                None => near,
            };
            let after = pieces.get(index + 1);
            let to = after.map_or(far, |it| trace.far.x - slope(it.trace.near.y - trace.far.y));
            if index == 0 || from <= to {
                self.corners.push(point(from));
            } else if from == trace.near.x {
                self.corners.push(trace.near);
            }
            if after.is_none() || from <= to || to == trace.far.x {
                self.corners.push(point(to));
            }
        }
        let first = drape.len();
        drape.push(self.corners[0]);
        simplify(&self.corners, drape);

        // Where a spoke goes over a hump, the ground between it and the next may be higher still.
        let slope = |from: Vec2, to: Vec2| (to.y - from.y) / (to.x - from.x).max(ONWARDS);
        let mut before = slope(drape[first], drape[first + 1]);
        for index in first + 1..drape.len() - 1 {
            let after = slope(drape[index], drape[index + 1]);
            drape[index].y +=
                ((before - after) * spread * drape[index].x / 3.0).clamp(0.0, MAX_FLOAT);
            before = after;
        }
    }

    /// Sets the ground to the highest of `floors` that is not overhead, out to `range`. `start` is
    /// the height of the guard's own floor.
    pub fn follow(&mut self, floors: &mut [Trace], start: f32, range: f32) {
        floors.sort_unstable_by(|a, b| a.near.x.total_cmp(&b.near.x));
        let mut floors = floors.iter().copied().peekable();
        self.pieces.clear();
        // `level` passes over the tops of crates and the like, which `height` does not.
        let (mut distance, mut height, mut level) = (0.0, start, start);
        let mut begun = std::mem::take(&mut self.begun);
        begun.clear();
        while distance < range {
            while let Some(floor) = floors.next_if(|it| it.near.x <= distance + SEAM) {
                begun.push(floor);
            }
            begun.retain(|it| it.far.x > distance + SEAM);
            let ceiling = (start + OVERHEAD).max(height + LEDGE);
            // A ramp begins as high as the floor that it stands on, so heights are compared a
            // little farther on.
            let onwards = |floor: &Trace| floor.height_at(distance + ONWARDS);
            let (mut floor, mut top) = (None, f32::MIN);
            for other in &begun {
                let height = onwards(other);
                if top <= height && height <= ceiling {
                    (floor, top) = (Some(other), height);
                }
            }
            // Ceilings and lower storeys that lie wholly within this floor's span cannot be the ground.
            if let Some(floor) = floor {
                let (low, high) = (top.min(floor.far.y), top.max(floor.far.y));
                let is_passed = |it: &Trace| {
                    it.far.x <= floor.far.x
                        && (it.near.y.max(it.far.y) < low
                            || it.near.y.min(it.far.y) > ceiling.max(high + LEDGE))
                };
                while floors.next_if(is_passed).is_some() {}
            }
            let next = floors.peek().map_or(range, |it| it.near.x.min(range));
            let mut end = floor.map_or(next, |it| it.far.x.min(next));
            // The piece ends early if a floor that is lower here comes up through it.
            for other in &begun {
                let Some(floor) = floor.filter(|it| {
                    it.near.y.min(it.far.y) + SEAM < other.far.y.max(other.near.y)
                        && !std::ptr::eq(*it, other)
                }) else {
                    continue;
                };
                let (from, to) = (distance + ONWARDS, end.min(other.far.x));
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
        self.begun = begun;
    }

    fn add_piece(&mut self, trace: Trace, is_floor: bool) {
        if let [.., before, gap] = &mut self.pieces[..]
            && is_floor
            && !gap.is_floor
            && trace.near.x - before.trace.far.x <= CRACK
            && (trace.near.y - before.trace.far.y).abs() <= LEDGE
        {
            (gap.trace.near, gap.trace.far) = (before.trace.far, trace.near);
            gap.is_floor = true;
        }
        if let Some(last) = self.pieces.last_mut().filter(|it| it.is_floor == is_floor) {
            let whole = Trace {
                far: trace.far,
                ..last.trace
            };
            let is_on = |point: Vec2| (whole.height_at(point.x) - point.y).abs() <= 1e-3;
            if is_on(last.trace.far) && is_on(trace.near) {
                return last.trace = whole;
            }
        }
        self.pieces.push(Piece { trace, is_floor });
    }
}

/// Adds as few of `corners` after the first as keep the line near them all (Douglas and Peucker 1973).
fn simplify(corners: &[Vec2], drape: &mut Drape) {
    let (near, far) = (corners[0], corners[corners.len() - 1]);
    let slope = (far.y - near.y) / (far.x - near.x).max(1e-6);
    let (mut highest, mut lowest) = ((MAX_BURIAL, None), (-MAX_FLOAT, None));
    for (index, corner) in corners.iter().enumerate().take(corners.len() - 1).skip(1) {
        let rise = corner.y - near.y - slope * (corner.x - near.x);
        if rise > highest.0 {
            highest = (rise, Some(index));
        } else if rise < lowest.0 {
            lowest = (rise, Some(index));
        }
    }
    match highest.1.or(lowest.1) {
        Some(index) => {
            simplify(&corners[..=index], drape);
            simplify(&corners[index..], drape);
        }
        None => drape.push(far),
    }
}
