//! Chooses a guard's way past the people ahead of it.
//!
//! As in Moussaïd, Helbing and Theraulaz's model of pedestrians (2011), a guard tries a set of ways
//! and takes the one that gets it farthest before it would touch someone. Here each way is a *lane*
//! beside the course that rejoins it farther on, so a guard turns aside only if that gets it past.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::crowd::{Kind, MAX_NEIGHBOURS, Neighbour, Person};
use super::encounters::Batch;
use super::track::Track;
use super::{Scene, Trail};
use crate::base::lanes::{self, LANES as BATCH};
use crate::base::math;
use crate::environment::Shape;

/// The least gap that a guard leaves between itself and another, and the gap that it likes. Metres.
const ROOM: (f32, f32) = (0.01, 0.2);
/// The same for a target whom it is passing. The least is too wide to count as a bump.
const BERTH: (f32, f32) = (0.06, 0.45);
/// A guard stops this many metres from its quarry's body, which is within the shortest reach.
pub(super) const ARMS_LENGTH: f32 = 0.1;

/// A way's cost is the metres of it that someone blocks, plus the metres by which it comes closer
/// to people than the guard likes, plus this much for each metre that it adds to the walk.
const LENGTH_COST: f32 = 0.3;
/// Someone who is not standing or coming head on only delays the guard, so the metres that they block
/// count for this share.
const DELAY_SHARE: f32 = 0.25;
/// Turning a right angle out of its stride costs this much, for each metre a second of its speed.
const TURN_COST: f32 = 0.2;
/// Passing on the left costs this much more, so that two who meet choose opposite sides.
const LEFT_COST: f32 = 0.03;
/// A guard changes its way only to save this much, so that it does not waver.
const WORTH_CHANGING: f32 = 0.1;

/// How far to the side the lanes are, as shares of the distance at which two bodies touch.
const LANES: [f32; 8] = [0.13, 0.3, 0.55, 0.8, 1.1, 1.4, 1.8, 2.6];

/// The most corners of a course that a guard looks past.
const MAX_CORNERS: usize = 3;

/// How a way would turn out.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    /// The metres by which the way comes closer to people than the guard likes.
    crowding: f32,
    /// The cost of the metres that it adds to the walk.
    length_cost: f32,
    /// The metres of the way that lie beyond that contact.
    blocked: f32,
    /// The first neighbour that the guard would touch, and how many metres it could walk first.
    pub contact: Option<(usize, f32)>,
    /// The neighbour that it would come closest to, and after how many metres.
    closest: Option<(usize, f32)>,
}

/// How the ways of one choice are judged, which depends on what blocks the course itself.
struct Scale {
    blocked_share: f32,
    /// A way that is blocked sooner than the course, within this many metres, is no use.
    least_free: f32,
    /// Whether a way that ends at someone who stands is no use either. The guard would only shuffle
    /// about, and lose track of who must give way. At an occupied goal, all ways end so.
    must_get_past: bool,
    /// The length of the course, in metres.
    length: f32,
}

impl Scale {
    fn cost(&self, outlook: &Outlook) -> f32 {
        outlook.crowding + outlook.length_cost + self.blocked_share * outlook.blocked
    }

    /// Whether a way is no use, whoever else it meets. More neighbours can only add to its cost, and
    /// bring its contact nearer.
    fn is_spoilt(&self, outlook: &Outlook, to_beat: f32) -> bool {
        self.cost(outlook) >= to_beat || outlook.contact.is_some_and(|it| it.1 < self.least_free)
    }
}

/// A guard's neighbours, laid out for testing ways against them.
pub(super) struct Traffic {
    batches: [Batch; MAX_NEIGHBOURS.div_ceil(BATCH)],
    /// A bit for each neighbour whom the guard heeds on a detour, and the same for its course.
    heeded: [u16; 2],
}

impl Traffic {
    /// For a guard at `position` whose course leads `to` a point.
    pub fn new(position: Vec3, to: Vec3, neighbours: &[Neighbour]) -> Self {
        let mut traffic = Self {
            batches: [Batch::EMPTY; _],
            heeded: [0; 2],
        };
        let heading = math::towards(position, to);
        for (index, other) in neighbours.iter().enumerate() {
            let offset = (other.position - position).xz();
            let (least, liked) = match other.kind {
                Kind::Bystander => BERTH,
                _ => ROOM,
            };
            let distances = (other.touch + least, other.touch + liked);
            traffic.batches[index / BATCH].set(index % BATCH, &other.track, offset, distances);
            for (heeded, is_on_course) in traffic.heeded.iter_mut().zip([false, true]) {
                *heeded |= u16::from(heeds(other, offset, heading, is_on_course)) << index;
            }
        }
        traffic
    }
}

/// One guard's choice of a way.
pub(super) struct Choice<'a> {
    pub scene: Scene<'a>,
    pub person: &'a Person,
    pub neighbours: &'a [Neighbour],
    pub traffic: &'a Traffic,
    pub speed: f32,
    /// The velocity that its order gives it now.
    pub velocity: Vec2,
    /// The next stretch of the course.
    pub ahead: Trail,
    /// The neighbour who stands on the goal, if that stretch ends there.
    pub occupant: Option<&'a Neighbour>,
    pub bounds: Option<Shape>,
}

/// The corners in the first `distance` metres of a course, and the point where those end.
pub(super) fn stretch(mut from: Vec3, course: &[Vec3], mut distance: f32) -> Trail {
    let mut stretch = Trail::new();
    for &corner in course.iter().take(MAX_CORNERS) {
        let length = from.distance(corner);
        if length > distance {
            stretch.push(from.lerp(corner, distance / length));
            break;
        }
        stretch.push(corner);
        (from, distance) = (corner, distance - length);
    }
    stretch
}

impl Choice<'_> {
    /// Replaces `detour` with the best way, which is empty if that is the course itself. Returns
    /// `None` if the guard cannot walk to its course, neither directly nor by a detour.
    pub fn choose(&self, detour: &mut Trail, can_go_direct: bool) -> Option<Outlook> {
        let direct = self.foresee((&[], 0), 0.0, |_| false);
        let kept = std::mem::take(detour);
        let scale = self.scale(&direct, can_go_direct);
        // Those who overtook each other to get at a moving target would only take turns to be in the way.
        let is_in_pack = self.occupant.is_some_and(|quarry| !quarry.is_standing())
            && direct
                .contact
                .is_some_and(|contact| self.neighbours[contact.0].is_closing_in);
        if can_go_direct && (scale.cost(&direct) < WORTH_CHANGING || is_in_pack) {
            return Some(direct);
        }
        let mut best = can_go_direct.then(|| (Trail::new(), direct));
        let mut to_beat = match can_go_direct {
            true => scale.cost(&direct) + self.turn_cost(self.ahead[0]),
            false => f32::MAX,
        };
        if !kept.is_empty()
            && let Ok(Some(found)) = self.try_way(&kept, &scale, to_beat, false)
        {
            if found.1.contact.is_none() {
                *detour = found.0;
                return Some(found.1);
            }
            (to_beat, best) = (scale.cost(&found.1), Some(found));
        }
        to_beat -= WORTH_CHANGING;
        let mut offer = |points: &[Vec3], bias: f32| {
            // A guard who turned back in mid stride would be turning forward again a moment later.
            if self
                .velocity
                .dot(math::towards(self.person.position, points[0]))
                < -0.1
            {
                return false;
            }
            let bias = bias + self.turn_cost(points[0]);
            let found = self.try_way(points, &scale, to_beat - bias, true);
            let is_open = found.is_ok();
            if let Ok(Some(found)) = found {
                (to_beat, best) = (scale.cost(&found.1) + bias, Some(found));
            }
            is_open
        };
        if let Some((index, metres)) = direct.closest {
            self.each_lane(&self.neighbours[index], metres, &mut offer);
        }
        if let Some(occupant) = self.occupant
            && occupant.is_standing()
            && direct.contact.is_some()
        {
            self.each_arc(occupant, &mut offer);
        }
        let (points, outlook) = best?;
        *detour = points;
        Some(outlook)
    }

    fn scale(&self, direct: &Outlook, can_go_direct: bool) -> Scale {
        let heading = math::towards(self.person.position, self.ahead[0]);
        let blocker = direct.contact.map(|contact| &self.neighbours[contact.0]);
        let is_delayed = blocker.is_some_and(|other| {
            other.kind == Kind::Mate && !other.is_standing() && heading.dot(other.heading) > -0.5
        });
        Scale {
            blocked_share: if is_delayed { DELAY_SHARE } else { 1.0 },
            least_free: direct
                .contact
                .filter(|_| can_go_direct)
                .map_or(0.0, |contact| contact.1),
            must_get_past: can_go_direct && self.occupant.is_none(),
            length: self.length(&[], 0),
        }
    }

    fn turn_cost(&self, towards: Vec3) -> f32 {
        let way = math::towards(self.person.position, towards);
        TURN_COST * (self.velocity.length() - self.velocity.dot(way))
    }

    /// Offers the lanes past a neighbour whom the guard would meet after `metres`. `offer` returns
    /// false if a lane is walled off or too long, and those beyond it are then left out.
    fn each_lane(
        &self,
        other: &Neighbour,
        metres: f32,
        offer: &mut impl FnMut(&[Vec3], f32) -> bool,
    ) {
        let (from, touch) = (self.person.position, other.touch);
        let meeting = *stretch(from, &self.ahead, metres.max(0.1))
            .last()
            .unwrap_or(&from);
        let (axis, length) = (
            math::towards(from, meeting),
            from.xz().distance(meeting.xz()),
        );
        let at = |along: f32, aside: f32| {
            let point = from + math::from_xz(axis * along + axis.perp() * aside);
            point.with_y(
                from.lerp(meeting, (along / length.max(0.1)).clamp(0.0, 1.0))
                    .y,
            )
        };
        let room = length - touch;
        let entries = if room > 0.5 {
            [room, 0.35 * room]
        } else {
            [room.max(0.0), -0.5 * touch]
        };
        for entry in entries {
            for (side, bias) in [(1.0, 0.0), (-1.0, LEFT_COST)] {
                let _ = LANES.into_iter().all(|lane| {
                    let aside = side * lane * touch;
                    offer(&[at(entry, aside), at(length + 0.5 * touch, aside)], bias)
                });
            }
        }
    }

    /// Offers ways round the people who surround the goal's occupant, to a place on another side.
    fn each_arc(&self, occupant: &Neighbour, offer: &mut impl FnMut(&[Vec3], f32) -> bool) {
        /// The cosine and sine of 25°.
        const TURN: Vec2 = Vec2::new(0.906_307_8, 0.422_618_3);
        let start = math::towards(occupant.position, self.person.position) * 2.6 * occupant.touch;
        for turn in [TURN, TURN.with_y(-TURN.y)] {
            let mut arm = start;
            let points: [Vec3; 5] = std::array::from_fn(|_| {
                arm = turn.rotate(arm);
                occupant.position + math::from_xz(arm)
            });
            for last in 0..points.len() {
                match last {
                    0..3 => offer(&[points[last]], 0.0),
                    _ => offer(&[points[last - 2], points[last]], 0.0),
                };
            }
        }
    }

    /// The way through `points` and its outlook, if it costs less than `to_beat`. It is an error if
    /// the way is too long for that, or if the guard cannot walk to the first point. Walls are
    /// tested last, because that is slow.
    fn try_way(
        &self,
        points: &[Vec3],
        scale: &Scale,
        to_beat: f32,
        is_new: bool,
    ) -> Result<Option<(Trail, Outlook)>, ()> {
        let (environment, radius) = (self.scene.environment, self.person.radius);
        let last = self.ahead.len() - 1;
        let length_cost = |points: &[Vec3], rejoin| {
            LENGTH_COST * (self.length(points, rejoin) - scale.length).max(0.0)
        };
        let least_cost = length_cost(points, last);
        if least_cost >= to_beat {
            return Err(());
        }
        let is_better = |outlook: &Outlook| {
            let leads_on = outlook.contact.is_none_or(|(index, metres)| {
                let is_moving = self.neighbours[index].track.velocity() != Vec2::ZERO;
                metres >= scale.least_free && (is_moving || !scale.must_get_past)
            });
            leads_on && scale.cost(outlook) < to_beat
        };
        let is_spoilt = |outlook: &Outlook| scale.is_spoilt(outlook, to_beat);
        let outlook = self.foresee((points, last), least_cost, is_spoilt);
        if !is_better(&outlook) {
            return Ok(None);
        }
        self.scene.count_walks(points.len() + 1);
        let (mut from, mut trail) = (self.person.position, Trail::new());
        for &point in points {
            let is_in_bounds = self.bounds.is_none_or(|bounds| bounds.holds(point));
            let step = match is_new {
                true => environment.step_to(from, point, radius),
                false => Some(point).filter(|&point| {
                    environment.can_cross(from, point, radius)
                        && !environment.meets_closed_door(from, point)
                }),
            };
            match step.filter(|_| is_in_bounds) {
                Some(foot) => from = foot,
                None if trail.is_empty() => return Err(()),
                // A lane that a wall cuts short may still lead back to the course.
                None => break,
            }
            trail.push(from);
        }
        let rejoins = |&index: &usize| environment.can_cross(from, self.ahead[index], radius);
        let outlook = (0..=last).rev().find(rejoins).map(|index| {
            match index == last && trail.len() == points.len() {
                true => outlook,
                false => self.foresee((&trail, index), length_cost(&trail, index), is_spoilt),
            }
        });
        Ok(outlook.filter(is_better).map(|outlook| (trail, outlook)))
    }

    /// The points of the way that leads through `points` and rejoins the course at `ahead[rejoin]`.
    fn way<'b>(&'b self, points: &'b [Vec3], rejoin: usize) -> impl Iterator<Item = Vec3> {
        points.iter().chain(&self.ahead[rejoin..]).copied()
    }

    fn length(&self, points: &[Vec3], rejoin: usize) -> f32 {
        let mut from = self.person.position;
        let ends = self.way(points, rejoin);
        ends.map(|to| std::mem::replace(&mut from, to).distance(to))
            .sum()
    }

    /// How many metres short of its goal the guard will stop.
    pub fn stops_short(&self) -> f32 {
        let quarry = self.occupant.filter(|other| other.kind == Kind::Quarry);
        quarry.map_or(0.0, |quarry| quarry.touch + ARMS_LENGTH)
    }

    /// Allows for one batch of neighbours after another, until the outlook so far `is_enough`.
    fn foresee(
        &self,
        (points, rejoin): (&[Vec3], usize),
        length_cost: f32,
        is_enough: impl Fn(&Outlook) -> bool,
    ) -> Outlook {
        let track = Track::through(self.person.position, self.way(points, rejoin), self.speed);
        let seconds = track.duration() - self.stops_short() / self.speed;
        let mut outlook = Outlook {
            crowding: 0.0,
            length_cost,
            blocked: 0.0,
            contact: None,
            closest: None,
        };
        let (simd, mut deepest) = (self.scene.environment.level.simd(), 0.0);
        let heeded = self.traffic.heeded[usize::from(points.is_empty())].to_le_bytes();
        for (index, (batch, heeded)) in self.traffic.batches.iter().zip(heeded).enumerate() {
            if heeded == 0 || is_enough(&outlook) {
                continue;
            }
            let met = batch.meet(simd, (&track, seconds), heeded);
            let closest =
                |lane: usize| Some((BATCH * index + lane, met.closest[lane] * self.speed));
            outlook.crowding = met
                .crowding
                .iter()
                .fold(outlook.crowding, |sum, it| sum + it);
            let (lane, metres) = lanes::least(lanes::multiply(met.contact, [self.speed; BATCH]));
            if metres < outlook.contact.map_or(f32::INFINITY, |first| first.1) {
                outlook.contact = Some((BATCH * index + lane, metres));
                (outlook.blocked, outlook.closest) = (seconds * self.speed - metres, closest(lane));
            } else if outlook.contact.is_none() {
                let (lane, depth) = lanes::least(met.crowding.map(|depth| -depth));
                if -depth > deepest {
                    (outlook.closest, deepest) = (closest(lane), -depth);
                }
            }
        }
        outlook
    }
}

/// Whether it is up to the guard to keep clear of a neighbour at `offset`. Of two mates who are not
/// meeting head on, the one behind does, unless the other leaves its course. Were both to slow for
/// each other, they would jam every doorway.
fn heeds(other: &Neighbour, offset: Vec2, heading: Vec2, is_on_course: bool) -> bool {
    let is_moving = other.track.velocity() != Vec2::ZERO;
    match other.kind {
        Kind::Quarry => false,
        Kind::Mate if is_moving && is_on_course && heading.dot(other.heading) > -0.5 => {
            offset.dot(heading + other.heading) >= 0.0
        }
        Kind::Bystander | Kind::Obstacle if is_moving => offset.dot(heading) > 0.0,
        _ => true,
    }
}
