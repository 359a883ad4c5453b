//! Finds the nearest place where a guard can stand and let others past.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::crowd::{Neighbour, Person, is_same_storey};
use super::detour::ARMS_LENGTH;
use super::track::walks_into;
use super::{Navigators, Scene, Trail};
use crate::base::math;
use crate::environment::Environment;
use crate::graph::{ExactSearch, NO_NODE};

/// The most nodes that one search visits.
const MAX_NODES: usize = 256;
/// How many legs of a mate's course a refuge keeps clear of.
const MAX_LEGS: usize = 6;

/// A refuge leaves at least this many metres between bodies.
const ROOM: f32 = 0.18;
/// How far to the side of a lane a guard tries to stand, as shares of the distance at which two
/// bodies touch.
const ASIDE: [f32; 4] = [1.35, 1.1, 0.8, 0.55];

/// A refuge costs its distance in metres. It costs this much more if the mate must swerve to get
/// past it, or if it lies beyond the mate's goal, where the guard would still be shut in.
const SWERVE_COST: f32 = 0.7;
const BEYOND_COST: f32 = 8.0;

/// The directions in which a guard tries to step back from someone, in radians from straight back.
const STEPS_BACK: [f32; 9] = [0.0, 0.25, -0.25, 0.5, -0.5, 1.0, -1.0, 1.57, -1.57];

/// The way that a mate needs clear.
pub(super) struct Lane<'a> {
    pub start: Vec3,
    pub corners: &'a [Vec3],
    /// The distance between the mate's centre and the guard's when they touch.
    pub touch: f32,
    /// Whether it is enough to leave the mate room beside its way.
    pub may_swerve: bool,
}

pub(super) struct Refuge {
    /// The way there. If that has too many corners, this is its first part.
    pub trail: Trail,
    pub length: f32,
    pub cost: f32,
}

/// The point of a way that is nearest to `point`, and the direction of the way there.
pub(super) fn nearest_on_way(start: Vec3, corners: &[Vec3], point: Vec3) -> Option<(Vec3, Vec2)> {
    let legs = [start]
        .into_iter()
        .chain(corners.iter().copied())
        .zip(corners);
    let nearest = legs
        .take(MAX_LEGS)
        .map(|(from, &to)| (math::nearest_on_segment(point, from, to), from, to));
    let (nearest, from, to) = nearest.min_by_key(|leg| leg.0.distance_squared(point).to_bits())?;
    Some((nearest, math::towards(from, to)))
}

impl Lane<'_> {
    fn nearest(&self, point: Vec3) -> (Vec3, Vec2) {
        nearest_on_way(self.start, self.corners, point).unwrap_or((self.start, Vec2::X))
    }

    /// The extra cost of a refuge at `place`, or `None` if the mate could not get past it.
    fn cost(&self, environment: &Environment, place: Vec3, radius: f32) -> Option<f32> {
        let (nearest, along) = self.nearest(place);
        let distance = math::ground_distance(nearest, place);
        let ahead = math::towards(nearest, place).dot(along);
        if distance >= self.touch + ROOM {
            let is_end = self
                .corners
                .last()
                .is_some_and(|end| end.distance(nearest) < 0.01);
            return Some(BEYOND_COST * f32::from(is_end && ahead > 0.8));
        }
        let beside = place + math::from_xz(math::towards(place, nearest) * (self.touch + 0.08));
        let can_swerve = self.may_swerve
            && distance > 0.4 * self.touch
            && ahead.abs() < 0.1
            && environment
                .step_to(nearest, beside, self.touch - radius)
                .is_some();
        can_swerve.then_some(SWERVE_COST + self.touch - distance)
    }

    /// Whether a straight walk would take the guard into the mate's body.
    fn is_in_the_way(&self, from: Vec3, to: Vec3) -> bool {
        walks_into(from, to, self.start, self.touch)
    }
}

/// Working memory for searches.
pub(super) struct Refuges {
    search: ExactSearch,
    path: Vec<Vec3>,
}

impl Refuges {
    pub fn new(environment: &Environment) -> Self {
        Self {
            search: environment.level.exact_search(),
            path: Vec::with_capacity(MAX_NODES + 2),
        }
    }

    /// The best refuge from `lanes` that costs less than `within`. The way there stays in the
    /// guard's bounds, opens no door, and takes no link that the guard could not come back by.
    pub fn find(
        &mut self,
        scene: Scene,
        navigators: &Navigators,
        person: &Person,
        lanes: &[Lane; 2],
        within: f32,
    ) -> Option<Refuge> {
        let (environment, level) = (scene.environment, &scene.environment.level);
        let (start, radius) = (person.position, person.radius);
        let bounds = scene.bounds(person);
        let is_open = |from: Vec3, to: Vec3| {
            bounds.is_none_or(|bounds| bounds.holds(to))
                && !lanes.iter().any(|lane| lane.is_in_the_way(from, to))
        };
        let can_walk = |from: Vec3, to: Vec3| {
            is_open(from, to)
                && environment.can_cross(from, to, radius)
                && !environment.meets_closed_door(from, to)
        };

        let footing = |spot: Vec3, place: Vec3| {
            scene.count_walks(1);
            match place == spot {
                true => level.footing(spot, radius),
                false => environment.step_to(spot, place, radius),
            }
        };

        // The best so far: its cost, the length of the way, the node that it is beside and its place.
        let mut best = None;
        let mut to_beat = within;
        let mut look_around = |node: u32, spot: Vec3, metres: f32| {
            let (nearest, along) = lanes[0].nearest(spot);
            let touch = lanes[0].touch;
            let sides = ASIDE.into_iter().flat_map(|share| [share, -share]);
            let aside = sides.map(|share| {
                let offset =
                    along * (spot - nearest).xz().dot(along) - along.perp() * share * touch;
                (nearest + math::from_xz(offset)).with_y(spot.y)
            });
            let is_near_lane = math::ground_distance(nearest, spot) < 2.0 * touch;
            for place in [spot].into_iter().chain(aside.filter(|_| is_near_lane)) {
                let length = metres + spot.distance(place);
                if length < to_beat
                    && is_open(spot, place)
                    && let Some(place) = footing(spot, place)
                    && let Some(extra) = lanes.iter().try_fold(0.0_f32, |most, lane| {
                        Some(most.max(lane.cost(environment, place, radius)?))
                    })
                    && length + extra < to_beat
                    && length > 0.05
                    && is_vacant(scene, navigators, person, place)
                {
                    (to_beat, best) = (length + extra, Some((length + extra, length, node, place)));
                }
            }
            to_beat
        };

        look_around(NO_NODE, start, 0.0);
        // Between distant waypoints, a step back may do where the next node is a long walk away.
        let back = start + math::from_xz(math::towards(lanes[0].start, start) * lanes[0].touch);
        let back = Some(back).filter(|&back| can_walk(start, back));
        back.map(|back| look_around(BACK, back, lanes[0].touch));

        self.search.clear();
        let own = scene.agents.guards[person.id].body.node;
        for node in environment
            .guard_edges(own)
            .map(|edge| edge.to())
            .chain([own])
        {
            let place = level.position(node);
            if can_walk(start, place) {
                self.search
                    .offer(node, NO_NODE, start.distance(place).into());
            }
        }
        for _ in 0..MAX_NODES {
            let Some((node, metres)) = self.search.settle() else {
                break;
            };
            let spot = level.position(node);
            if look_around(node, spot, metres as f32) <= metres as f32 {
                break;
            }
            for edge in environment.guard_edges(node) {
                let is_plain =
                    edge.ordinary() && !edge.muffled() && !environment.has_bypass(node, edge.to());
                if is_plain && is_open(spot, level.position(edge.to())) {
                    self.search
                        .offer(edge.to(), node, metres + f64::from(edge.length));
                }
            }
        }

        let (cost, length, node, place) = best?;
        self.path.clear();
        self.path.push(place);
        match node {
            NO_NODE => {}
            BACK => self.path.extend(back),
            _ => (self.path).extend(self.search.trail(node).map(|node| level.position(node))),
        }
        let trail = pull_taut(start, &self.path, can_walk);
        Some(Refuge {
            trail,
            length,
            cost,
        })
    }
}

/// Stands for the node of a refuge that is a step back from the guard.
const BACK: u32 = NO_NODE - 1;

/// A place at arm's length from `other`, to which the guard can step without going deeper into it. The
/// straightest way that no mate blocks is best, and failing that, the one that is blocked least.
pub(super) fn step_back(scene: Scene, person: &Person, other: &Neighbour) -> Option<Vec3> {
    let (from, facing) = (person.position, scene.agents.guards[person.id].body.facing);
    let away = (from - other.position).xz().normalize_or(-facing);
    let place_at = |turn: f32, radius: f32| {
        let arm = away.rotate(math::direction(turn)) * (other.touch + ARMS_LENGTH);
        let place = (other.position + math::from_xz(arm)).with_y(from.y);
        let inwards = (place - from).xz().dot(away).min(0.0);
        (scene.environment).step_to(from, place - math::from_xz(away * inwards), radius)
    };
    let blockage = |&place: &Vec3| {
        let mut depth = 0.0;
        scene.crowd.each_near(person, from.distance(place), |mate| {
            let nearest = math::nearest_on_segment(mate.position, from, place);
            let touch =
                (person.radius + mate.radius).min(math::ground_distance(from, mate.position));
            depth += (touch - math::ground_distance(nearest, mate.position)).max(0.0);
        });
        f32::to_bits(depth)
    };
    // Brushing a jamb is better than staying inside someone.
    [person.radius, 0.5 * person.radius]
        .into_iter()
        .find_map(|radius| {
            let places = STEPS_BACK
                .into_iter()
                .filter_map(|turn| place_at(turn, radius));
            places.min_by_key(blockage)
        })
}

/// Whether nobody else stands at `place`, or is on the way to a refuge there.
fn is_vacant(scene: Scene, navigators: &Navigators, person: &Person, place: Vec3) -> bool {
    let (mut there, mut is_vacant) = (*person, true);
    there.position = place;
    scene.crowd.each_near(&there, 3.0, |other| {
        let navigator = &navigators[other.id];
        let stands_at = match (&navigator.sidestep.side_trip, navigator.course().last()) {
            (Some(_), Some(&refuge)) => refuge,
            _ if navigator.speed() > 0.0 => return,
            _ => other.position,
        };
        is_vacant &= !is_same_storey(stands_at, place)
            || stands_at.xz().distance(place.xz()) > person.radius + other.radius + 0.3 * ROOM;
    });
    is_vacant
}

/// The corners of `path`, which is given from its end back to the first point after `from`.
fn pull_taut(mut from: Vec3, path: &[Vec3], can_walk: impl Fn(Vec3, Vec3) -> bool) -> Trail {
    let mut trail = Trail::new();
    for (index, &point) in path.iter().enumerate().rev() {
        let can_skip = index > 0 && (point == path[index - 1] || can_walk(from, path[index - 1]));
        if !can_skip && trail.len() < trail.inline_size() {
            trail.push(point);
            from = point;
        }
    }
    trail
}
