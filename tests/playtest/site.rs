//! The game's own truth about walls, floors and doors. Nothing here asks Hunch.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};
use hunch::{DoorState, FixtureId, Volume};

use crate::dice::{Dice, direction};
use crate::plan::{Cell, Filling, Kind, Plan, Rect, Room, STOREY};

/// The thickness of doors and windows, in metres.
pub const PANE: f32 = 0.2;

/// [`Site::near`] gives every barrier within this many metres.
const NEAR: f32 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Material {
    Wall,
    /// The edge of a hole.
    Ledge,
    Window,
    /// An index into the site's doors.
    Door(usize),
}

/// A line on the floor that people cannot walk over, unless it is an open door.
#[derive(Clone, Copy)]
pub struct Barrier {
    pub from: Vec2,
    pub to: Vec2,
    pub storey: usize,
    pub material: Material,
}

impl Barrier {
    pub fn nearest(&self, point: Vec2) -> Vec2 {
        let along = self.to - self.from;
        let share = (point - self.from).dot(along) / along.length_squared();
        self.from + along * share.clamp(0.0, 1.0)
    }

    /// How far along the line from `a` to `b` it crosses this barrier, from 0 to 1, if it does. The
    /// barrier counts as `margin` metres longer at each end.
    pub fn crossing(&self, a: Vec2, b: Vec2, margin: f32) -> Option<f32> {
        let along = self.to - self.from;
        let (before, after) = (along.perp_dot(a - self.from), along.perp_dot(b - self.from));
        if (before > 0.0) == (after > 0.0) {
            return None;
        }
        let (share, length) = (before / (before - after), along.length());
        let at = (a.lerp(b, share) - self.from).dot(along) / length;
        (at >= -margin && at <= length + margin).then_some(share)
    }
}

pub struct Door {
    pub id: FixtureId,
    pub volume: Volume,
    pub state: DoorState,
    /// The seconds that it takes to open.
    pub delay: f32,
    pub opens_at: Option<f32>,
    pub shut_at: f32,
    /// The keys that fit it.
    pub keys: u32,
    /// Whether it began open.
    pub is_usually_open: bool,
    /// Whether the player has had a hand in it since it was last as it began.
    pub is_disturbed: bool,
}

/// A one-way jump through a hole.
#[derive(Clone, Copy)]
pub struct Jump {
    pub top: Vec3,
    pub foot: Vec3,
}

/// A plan that has been turned, moved and furnished. Positions are in the world's coordinates.
pub struct Site {
    pub plan: Plan,
    pub yaw: f32,
    axis: Vec2,
    origin: Vec2,
    pub barriers: Vec<Barrier>,
    /// For each square metre of each storey, the barriers near it.
    buckets: Vec<Vec<Barrier>>,
    bucket_counts: (usize, usize),
    pub doors: Vec<Door>,
    pub windows: Vec<Volume>,
    pub jumps: Vec<Jump>,
    pub lockers: Vec<Vec3>,
    /// Dark patches, each with its brightness.
    pub shadows: Vec<(Volume, f32)>,
}

pub fn storey(position: Vec3) -> usize {
    usize::from(position.y > STOREY / 2.0)
}

pub fn lift(point: Vec2, height: f32) -> Vec3 {
    Vec3::new(point.x, height, point.y)
}

impl Site {
    pub fn new(plan: Plan, dice: &mut Dice) -> Self {
        let is_turned = plan.kind != Kind::Grid && dice.chance(0.6);
        let yaw = if is_turned {
            dice.between(0.0, TAU)
        } else {
            0.0
        };
        let size = plan.size().ceil();
        let bucket_counts = (size.x as usize, size.y as usize);
        let mut site = Self {
            yaw,
            axis: direction(yaw),
            origin: dice.direction() * dice.pick(&[0.0, 5.0, 60.0]),
            barriers: Vec::new(),
            buckets: vec![Vec::new(); 2 * bucket_counts.0 * bucket_counts.1],
            bucket_counts,
            doors: Vec::new(),
            windows: Vec::new(),
            jumps: Vec::new(),
            lockers: Vec::new(),
            shadows: Vec::new(),
            plan,
        };
        for storey in 0..site.plan.storeys.len() {
            for (line, beyond) in site.plan.storeys[storey].borders() {
                let material = match beyond {
                    Cell::Hole => Material::Ledge,
                    _ => Material::Wall,
                };
                site.add_barrier(line, storey, material);
            }
        }
        site.fill_openings();
        site.furnish(dice);
        site
    }

    fn add_barrier(&mut self, line: Rect, storey: usize, material: Material) {
        let barrier = Barrier {
            from: self.place(line.min, storey).xz(),
            to: self.place(line.max, storey).xz(),
            storey,
            material,
        };
        self.barriers.push(barrier);
        let (Rect { min, max }, (columns, rows)) = (line.grown(NEAR), self.bucket_counts);
        for row in min.y as usize..=(max.y as usize).min(rows - 1) {
            for column in min.x as usize..=(max.x as usize).min(columns - 1) {
                self.buckets[(storey * rows + row) * columns + column].push(barrier);
            }
        }
    }

    fn fill_openings(&mut self) {
        for opening in self.plan.openings.clone() {
            let centre = opening.rect.centre();
            let half = opening.rect.size() * (1.0 - opening.through) / 2.0;
            let depth = opening.through * PANE / 2.0;
            let pane = Rect::spanning(centre - half - depth, centre + half + depth);
            let volume = self.volume(pane, opening.storey);
            let material = match opening.filling {
                Filling::Nothing => continue,
                Filling::Window => {
                    self.windows.push(volume);
                    Material::Window
                }
                Filling::Door(state, delay) => {
                    self.doors.push(Door {
                        id: FixtureId::NONE,
                        volume,
                        state,
                        delay,
                        opens_at: None,
                        shut_at: f32::MIN,
                        keys: 0,
                        is_usually_open: state == DoorState::Open,
                        is_disturbed: false,
                    });
                    Material::Door(self.doors.len() - 1)
                }
            };
            let line = Rect::spanning(centre - half, centre + half);
            self.add_barrier(line, opening.storey, material);
        }
    }

    fn furnish(&mut self, dice: &mut Dice) {
        for hole in self.plan.holes.clone() {
            self.jumps.push(Jump {
                top: self.place(hole.centre() + dice.pick(&[Vec2::X, Vec2::NEG_Y]) * 1.55, 1),
                foot: self.place(hole.centre(), 0),
            });
        }
        for room in self.plan.rooms.clone() {
            let inner = room.rect.grown(-0.45);
            let by_wall = (inner.random_point(dice)).with_x(dice.pick(&[inner.min.x, inner.max.x]));
            let is_roomy = room.rect.size().min_element() > 3.0;
            if is_roomy && !self.is_by_opening(by_wall, room.storey) && dice.chance(0.6) {
                self.lockers.push(self.place(by_wall, room.storey));
                // Some lockers stand back to back, with a wall between them.
                let behind = by_wall - Vec2::X * 1.3;
                let twin = self.place(behind, room.storey);
                let fits = self.has_room(twin, 0.4) && !self.is_by_opening(behind, room.storey);
                self.lockers
                    .extend((fits && dice.chance(0.5)).then_some(twin));
            }
            if dice.chance(0.25) {
                let far = dice.pick(&[room.rect.max, room.rect.centre()]);
                let volume = self.volume(Rect::spanning(room.rect.min, far), room.storey);
                self.shadows.push((volume, dice.pick(&[0.0, 0.1, 0.3])));
            }
        }
    }

    /// The place on the floor at a point of the plan.
    pub fn place(&self, point: Vec2, storey: usize) -> Vec3 {
        let height = self.plan.floor_height(point, storey);
        lift(self.origin + self.axis.rotate(point), height)
    }

    pub fn on_plan(&self, position: Vec3) -> Vec2 {
        (self.axis * Vec2::new(1.0, -1.0)).rotate(position.xz() - self.origin)
    }

    /// A box that stands on a rectangle of the plan, and stops short of the storey above.
    pub fn volume(&self, rect: Rect, storey: usize) -> Volume {
        let height = STOREY - 0.02;
        Volume {
            centre: self.place(rect.centre(), storey) + Vec3::Y * height / 2.0,
            size: lift(rect.size(), height),
            yaw: self.yaw,
        }
    }

    /// How many metres a position is outside a box of this site. It is 0 or less inside.
    pub fn distance_outside(&self, volume: &Volume, position: Vec3) -> f32 {
        let offset = self.on_plan(position) - self.on_plan(volume.centre);
        let offset = lift(offset, position.y + 0.5 - volume.centre.y);
        (offset.abs() - volume.size / 2.0).max_element()
    }

    /// Where someone stands who steps from `from` to `to`.
    pub fn settle(&self, from: Vec3, to: Vec2) -> Vec3 {
        let point = self.on_plan(lift(to, 0.0));
        lift(to, self.plan.floor_height(point, storey(from)))
    }

    pub fn near(&self, position: Vec3) -> &[Barrier] {
        let (point, (columns, rows)) = (self.on_plan(position), self.bucket_counts);
        let (column, row) = (point.x as usize, point.y as usize);
        &self.buckets
            [(storey(position) * rows + row.min(rows - 1)) * columns + column.min(columns - 1)]
    }

    pub fn is_solid(&self, material: Material) -> bool {
        !matches!(material, Material::Door(door) if self.doors[door].state == DoorState::Open)
    }

    /// What someone walks through in a step of under 0.8 m.
    pub fn crossed(&self, from: Vec3, to: Vec2) -> Option<Material> {
        (self.near(from).iter())
            .filter(|barrier| barrier.crossing(from.xz(), to, 0.0).is_some())
            .map(|barrier| barrier.material)
            .find(|&material| self.is_solid(material))
    }

    /// Whether there is floor at a position, with no barrier within `radius` (up to 0.8 m).
    pub fn has_room(&self, position: Vec3, radius: f32) -> bool {
        let point = position.xz();
        self.plan.storeys[storey(position)].at(self.on_plan(position)) == Cell::Floor
            && (self.near(position).iter()).all(|it| it.nearest(point).distance(point) >= radius)
    }

    pub fn is_by_opening(&self, point: Vec2, storey: usize) -> bool {
        (self.plan.openings.iter())
            .any(|it| it.storey == storey && it.rect.grown(1.0).contains(point))
    }

    pub fn vault(&self) -> Option<&Room> {
        self.plan.rooms.first().filter(|room| room.is_vault)
    }

    pub fn is_in_vault(&self, position: Vec3) -> bool {
        (self.vault()).is_some_and(|vault| {
            storey(position) == 0 && vault.rect.grown(0.5).contains(self.on_plan(position))
        })
    }

    /// Whether the upper floor, or a barrier that `counts`, lies between two points in the air. A
    /// positive `margin` makes a near miss count, and a negative one lets a graze pass.
    pub fn is_between(
        &self,
        a: Vec3,
        b: Vec3,
        margin: f32,
        counts: impl Fn(Material) -> bool,
    ) -> bool {
        if (a.y > STOREY) != (b.y > STOREY) {
            let point = self.on_plan(a.lerp(b, (STOREY - a.y) / (b.y - a.y)));
            let mut gaps = self.plan.holes.iter().chain(&self.plan.ramp);
            if !gaps.any(|gap| gap.grown(-margin).contains(point)) {
                return true;
            }
        }
        self.barriers.iter().any(|barrier| {
            barrier
                .crossing(a.xz(), b.xz(), margin)
                .is_some_and(|share| {
                    usize::from(a.lerp(b, share).y > STOREY) == barrier.storey
                        && counts(barrier.material)
                })
        })
    }

    /// Whether the head of someone standing at `a` is hidden from one at `b`.
    pub fn is_hidden(&self, a: Vec3, b: Vec3, margin: f32) -> bool {
        let head = Vec3::Y * 1.6;
        self.is_between(a + head, b + head, margin, |material| match material {
            Material::Ledge | Material::Window => false,
            _ => self.is_solid(material),
        })
    }
}
