//! Counts the walls and floors between two points.
//!
//! A level holds only *faces*, of either winding, and a wall may be given as one face or as
//! several. So the faces along a line are grouped into *barriers*, by how near they are to each
//! other and by whether anyone could stand between them.

use glam::Vec3;

use super::solids::Face;
use super::triangle::Surface;
use super::{Ground, Level};

/// Faces within this many metres of each other always belong to one barrier.
const THIN: f32 = 0.5;

/// Off a grid, faces more than this many metres apart never belong to one barrier.
const THICK: f32 = 1.2;

/// The floor that someone could stand on is looked for this many metres below a point.
const HEADROOM: f32 = 2.5;

/// The most faces that are kept for one line. A line through more counts as this many walls.
const MAX_FACES: usize = 64;

/// The barriers along one line. Keep one, and it reuses its memory.
pub(crate) struct Barriers {
    pub walls: u32,
    pub floors: u32,
    faces: Vec<Face>,
}

impl Barriers {
    pub fn new() -> Self {
        Self {
            walls: 0,
            floors: 0,
            faces: Vec::with_capacity(MAX_FACES),
        }
    }

    pub fn count(&mut self, level: &Level, from: Vec3, to: Vec3) {
        (self.walls, self.floors) = (0, 0);
        self.faces.clear();
        let [from, to] = [from, to].map(|end| level.among_walls(end));
        level.occluders.each_face(from, to, |face| {
            if self.faces.len() < MAX_FACES {
                // Inserting in order makes the result independent of the order of the visits.
                let place = self.faces.partition_point(|other| other.key() < face.key());
                self.faces.insert(place, face);
            } else {
                self.walls = MAX_FACES as u32;
            }
        });
        if self.walls > 0 {
            self.faces.clear();
        }

        let mut rest = &self.faces[..];
        while let Some(first) = rest.first() {
            let belongs = |pair: &&[Face]| level.is_one_barrier(first, &pair[0], &pair[1]);
            let barrier;
            (barrier, rest) = rest.split_at(1 + rest.windows(2).take_while(belongs).count());
            if barrier.iter().any(|face| face.surface == Surface::Floor) {
                self.floors += 1;
            } else {
                self.walls += 1;
            }
        }
    }

    /// The points at which the line passes through a face.
    pub fn points(&self) -> impl Iterator<Item = Vec3> {
        self.faces.iter().map(|face| face.point)
    }
}

impl Level {
    /// Whether `next` belongs to the barrier whose faces so far run from `first` to `last`.
    fn is_one_barrier(&self, first: &Face, last: &Face, next: &Face) -> bool {
        let between = last.point.midpoint(next.point);
        if let Ground::Grid(cells) = &self.ground {
            return cells.is_wall_at(between)
                || last.point.distance(next.point) < 0.01 * cells.size;
        }
        let offset = next.point - first.point;
        let thickness = (offset.dot(first.normal).abs()).min(offset.dot(next.normal).abs());
        let has_room = || {
            matches!(self.ground, Ground::Navmesh)
                && [last.surface, next.surface] == [Surface::Wall; 2]
                && self.walkway.floor_below(between, HEADROOM).is_some()
        };
        // A line that cuts across the corner of a room is near both walls, however thin they are,
        // so the length of the line inside the barrier is limited too.
        let is_parallel = first.normal.dot(next.normal).abs() > 0.9;
        (is_parallel || offset.length() <= THICK)
            && (thickness <= THIN || thickness <= THICK && !has_room())
    }
}
