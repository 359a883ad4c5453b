//! Finds the bodies near a guard, through a spatial hash that is filled again in each step.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::encounters::NEIGHBOUR_LEGS;
use super::track::Track;
use super::{MAX_LAG, Navigator, Navigators, Scene};
use crate::agents::Agents;
use crate::base::ids::GuardId;
use crate::base::math;
use crate::planning::Objective;

/// A guard heeds only this many of the nearest bodies.
pub(super) const MAX_NEIGHBOURS: usize = 10;

/// The width of a cell of the hash, in metres.
const CELL: f32 = 6.0;
/// A query gives up after this many people, so that a heap of guards cannot take quadratic time.
const MAX_VISITS: usize = 256;
/// Testing this many people costs about as much as looking up the cells along one cell's width of a line.
const FEW_PER_PIECE: usize = 4;
const END: u32 = u32::MAX;

/// Two people whose heights differ by more than this many metres are on different storeys.
const STOREY: f32 = 1.5;

/// The least and the most distance at which a walker heeds others, in metres.
const RANGE: (f32, f32) = (2.5, 7.0);
/// The distance at which a guard who stands heeds others, in metres.
const STANDING_RANGE: f32 = 1.0;

/// A target slower than this many metres a second is standing.
const STILL: f32 = 0.2;

/// A guard who has a body to walk round.
#[derive(Clone, Copy)]
pub(super) struct Person {
    pub id: GuardId,
    pub position: Vec3,
    pub radius: f32,
    /// Whether its orders steer it round others. They do not if it is stunned or taken over, or if
    /// the game has its own avoidance.
    pub avoids: bool,
    cell: IVec2,
    /// The next person in the same bucket.
    next: u32,
}

#[derive(Default)]
pub(super) struct Crowd {
    people: Vec<Person>,
    /// The first person in each bucket. Its length is a power of two.
    buckets: Vec<u32>,
    widest: f32,
}

fn cell(place: Vec2) -> IVec2 {
    // The shift makes the cast round down, without the library call that `floor` may be.
    (place / CELL + 65_536.0).as_ivec2()
}

pub(super) fn is_same_storey(a: Vec3, b: Vec3) -> bool {
    (a.y - b.y).abs() <= STOREY
}

impl Crowd {
    pub fn reserve(&mut self, guards: usize) {
        self.people.clear();
        self.people.reserve(guards);
        self.buckets.clear();
        self.buckets.reserve((2 * guards).next_power_of_two());
    }

    pub fn gather(&mut self, agents: &Agents, now: f64) {
        self.people.clear();
        self.buckets.clear();
        (self.buckets).resize((2 * agents.guards.len()).next_power_of_two().max(1), END);
        self.widest = 0.0;
        for (id, guard) in agents.guards.iter() {
            let body = &guard.body;
            if body.can_walk() {
                let cell = cell(body.position.xz());
                let bucket = self.bucket(cell);
                let next = std::mem::replace(&mut self.buckets[bucket], self.people.len() as u32);
                self.people.push(Person {
                    id,
                    position: body.position,
                    radius: body.def.radius,
                    avoids: body.def.avoidance_time > 0.0
                        && guard.is_active(now)
                        && !guard.is_moved_by_game(),
                    cell,
                    next,
                });
                self.widest = self.widest.max(body.def.radius);
            }
        }
    }

    pub fn people(&self) -> &[Person] {
        &self.people
    }

    /// The guard `id`, who is at `position`.
    pub fn person(&self, id: GuardId, position: Vec3) -> Option<&Person> {
        let first = self.buckets[self.bucket(cell(position.xz()))];
        let at = |index: u32| self.people.get(index as usize);
        std::iter::successors(at(first), |person| at(person.next)).find(|person| person.id == id)
    }

    fn bucket(&self, cell: IVec2) -> usize {
        let hash = cell.y.wrapping_mul(0x9e37).wrapping_add(cell.x);
        hash as usize & (self.buckets.len() - 1)
    }

    /// Whether anyone passes `test`. It is given at least those whose bodies are within `margin` metres
    /// of the line, starting from its first end.
    pub fn any_along(
        &self,
        (from, to): (Vec3, Vec3),
        margin: f32,
        test: impl Fn(&Person) -> bool,
    ) -> bool {
        let (from, to, reach) = (from.xz(), to.xz(), margin + self.widest);
        let pieces = 1 + (from.distance(to) / CELL) as usize;
        if self.people.len() <= FEW_PER_PIECE * pieces {
            return self.people.iter().any(test);
        }
        let at = |index: u32| self.people.get(index as usize);
        (0..pieces).any(|piece| {
            let [a, b] = [piece, piece + 1].map(|it| from.lerp(to, it as f32 / pieces as f32));
            let (low, high) = (cell(a.min(b) - reach), cell(a.max(b) + reach));
            let mut cells =
                (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| IVec2::new(x, y)));
            cells.any(|cell| {
                let first = at(self.buckets[self.bucket(cell)]);
                std::iter::successors(first, |person| at(person.next)).any(&test)
            })
        })
    }

    /// Visits the others on its storey whose bodies are within `range` of that of `person`.
    pub fn each_near(&self, person: &Person, range: f32, mut visit: impl FnMut(&Person)) {
        let (centre, reach) = (person.position.xz(), range + person.radius + self.widest);
        let (low, high, mut visits) = (cell(centre - reach), cell(centre + reach), 0);
        for y in low.y..=high.y {
            for x in low.x..=high.x {
                let mut index = self.buckets[self.bucket(IVec2::new(x, y))];
                while let Some(other) = self.people.get(index as usize) {
                    let reach = range + person.radius + other.radius;
                    if other.position.xz().distance_squared(centre) <= reach * reach
                        && other.cell == IVec2::new(x, y)
                        && other.id != person.id
                        && is_same_storey(other.position, person.position)
                    {
                        visit(other);
                        visits += 1;
                        if visits == MAX_VISITS {
                            return;
                        }
                    }
                    index = other.next;
                }
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// A guard who avoids others, and so can be asked to give way.
    Mate,
    /// A guard who does not.
    Obstacle,
    /// A target.
    Bystander,
    /// The target that the guard is going for.
    Quarry,
}

/// A body near a guard who is deciding.
#[derive(Clone, Copy)]
pub(super) struct Neighbour {
    /// `GuardId::NONE` for a target.
    pub id: GuardId,
    pub kind: Kind,
    pub position: Vec3,
    /// The distance between the two centres when the bodies touch.
    pub touch: f32,
    /// The distance between the two bodies now, which is negative if they overlap.
    pub gap: f32,
    pub track: Track,
    /// How a guard has really been moving.
    pub velocity: Vec2,
    /// The way that it is going or is waiting to go, or zero if it has nowhere to go.
    pub heading: Vec2,
    /// The goal that it has settled beside.
    pub settled: Option<Vec3>,
    /// Whether it is closing in on its own quarry.
    pub is_closing_in: bool,
}

impl Neighbour {
    fn standing(id: GuardId, kind: Kind, position: Vec3, radius: f32, of: &Person) -> Self {
        let touch = radius + of.radius;
        Self {
            id,
            kind,
            position,
            touch,
            gap: position.xz().distance(of.position.xz()) - touch,
            track: Track::default(),
            velocity: Vec2::ZERO,
            heading: Vec2::ZERO,
            settled: None,
            is_closing_in: false,
        }
    }

    fn drift(&mut self, velocity: Vec2) {
        if velocity.length() > STILL {
            (self.track, self.heading) = (Track::straight(velocity), velocity.normalize());
        }
    }

    pub fn is_standing(&self) -> bool {
        self.heading == Vec2::ZERO
    }
}

/// Fills `neighbours` with the nearest bodies that the guard could meet.
pub(super) fn find_neighbours(
    scene: Scene,
    navigators: &Navigators,
    person: &Person,
    neighbours: &mut Vec<Neighbour>,
) {
    let navigator = &navigators[person.id];
    let time = scene.agents.guards[person.id].body.def.avoidance_time;
    let range = match navigator.wanted_speed() {
        0.0 => STANDING_RANGE,
        speed => (2.0 * speed * time).clamp(RANGE.0, RANGE.1),
    };
    let mut add = |neighbour: Neighbour| {
        if neighbours.len() < MAX_NEIGHBOURS {
            neighbours.push(neighbour);
        } else if let Some(farthest) = (neighbours.iter_mut())
            .max_by(|a, b| a.gap.total_cmp(&b.gap))
            .filter(|farthest| farthest.gap > neighbour.gap)
        {
            *farthest = neighbour;
        }
    };
    scene.crowd.each_near(person, range, |other| {
        let kind = if other.avoids {
            Kind::Mate
        } else {
            Kind::Obstacle
        };
        add(Neighbour::standing(
            other.id,
            kind,
            other.position,
            other.radius,
            person,
        ));
    });
    each_target_near(scene, navigator, person, range, add);
    neighbours.retain(|other| other.gap > 0.2 || !is_walled_off(scene, person, other.position));
    for neighbour in neighbours {
        let Ok(other) = navigators.get(neighbour.id) else {
            continue;
        };
        let (motion, position) = (&other.sidestep.motion, neighbour.position);
        (neighbour.settled, neighbour.velocity) = (other.sidestep.settled, motion.velocity);
        neighbour.is_closing_in = other.sidestep.stops_short > 0.0;
        if scene.agents.guards[neighbour.id].is_moved_by_game() {
            neighbour.drift(motion.velocity);
        } else if let Some(&next) = other.course().first()
            && neighbour.settled.is_none()
        {
            neighbour.heading = math::towards(position, next);
            if motion.lag < MAX_LAG {
                let speed = other.speed();
                let points = other.points_ahead().take(NEIGHBOUR_LEGS);
                neighbour.track = Track::through(position, points, speed);
                if neighbour.is_closing_in && speed > 0.0 {
                    neighbour.track = neighbour
                        .track
                        .shortened(other.sidestep.stops_short / speed);
                }
            }
        }
    }
}

/// Whether a thin wall parts the guard from someone close by, who is then not in its way.
pub(super) fn is_walled_off(scene: Scene, person: &Person, other: Vec3) -> bool {
    (scene.environment.level).parts(person.position, other, 2.0 * person.radius)
}

/// Visits the targets within `range` that the guard knows of: those that it perceives, and the one
/// that it hunts while its squad has that in sight.
pub(super) fn each_target_near(
    scene: Scene,
    navigator: &Navigator,
    person: &Person,
    range: f32,
    mut visit: impl FnMut(Neighbour),
) {
    let guard = &scene.agents.guards[person.id];
    let hunt = (scene.hunts.of_guard(guard)).filter(|hunt| hunt.in_sight(scene.now));
    let is_chasing = navigator.sidestep.side_trip.is_none()
        && (navigator.aim).is_some_and(|aim| aim.objective == Objective::Reach);
    let mut add = |target, position: Vec3, velocity: Vec3, radius| {
        let is_quarry = is_chasing && hunt.is_some_and(|hunt| hunt.subject.target == target);
        let kind = if is_quarry {
            Kind::Quarry
        } else {
            Kind::Bystander
        };
        let mut neighbour = Neighbour::standing(GuardId::NONE, kind, position, radius, person);
        if neighbour.gap <= range && is_same_storey(position, person.position) {
            neighbour.drift(velocity.xz());
            visit(neighbour);
        }
    };
    let mut unseen = hunt;
    for body in scene.senses.bystanders(scene.environment, guard, range) {
        unseen.take_if(|hunt| hunt.subject.target == body.target);
        add(body.target, body.position, body.velocity, body.radius);
    }
    if let Some(hunt) = unseen
        && let Ok(target) = scene.senses.targets.get(hunt.subject.target)
    {
        let lead = &hunt.belief.lead;
        let position = lead.position + lead.velocity * (scene.now - lead.time) as f32;
        add(
            hunt.subject.target,
            position,
            lead.velocity,
            target.def.radius,
        );
    }
}
