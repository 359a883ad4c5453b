//! The game's own waypoints. The player walks along them, and a waypoint level is made of them.

use std::collections::VecDeque;

use glam::{Vec2, Vec3, Vec3Swizzles};
use hunch::DoorState;

use crate::plan::Filling;
use crate::site::{Material, Site, storey};

/// How far links keep from walls, in metres: a little more than a body's radius.
const CLEARANCE: f32 = 0.33;

#[derive(Clone, Copy)]
pub struct Way {
    pub to: usize,
    /// Whether no window or locked door lies across it.
    pub is_passable: bool,
}

pub struct Ways {
    /// The waypoints, of which the first are at the site's lockers.
    pub points: Vec<Vec3>,
    pub links: Vec<Vec<Way>>,
    /// The waypoints that are within arm's length of the far side of a window or a locked door.
    pub by_panes: Vec<usize>,
}

impl Ways {
    /// Waypoints about `gap` metres apart, or `None` if they fail to join up the site.
    pub fn new(site: &Site, gap: f32) -> Option<Self> {
        let mut ways = Self {
            points: site.lockers.clone(),
            links: Vec::new(),
            by_panes: Vec::new(),
        };
        let mut one_way = Vec::new();
        for jump in &site.jumps {
            one_way.push((ways.add(jump.top), ways.add(jump.foot)));
        }
        let mut beyond = Vec::new();
        for opening in &site.plan.openings {
            if matches!(
                opening.filling,
                Filling::Window | Filling::Door(DoorState::Locked, _)
            ) {
                for side in [-0.4, 0.4] {
                    let point = ways.add(site.place(
                        opening.rect.centre() + opening.through * side,
                        opening.storey,
                    ));
                    ways.by_panes.push(point);
                }
            }
            let out = opening.through * (opening.rect.size() / 2.0 + 0.6);
            ways.add(site.place(opening.rect.centre() - out, opening.storey));
            beyond.push(ways.add(site.place(opening.rect.centre() + out, opening.storey)));
        }
        // The last two openings lead to the ramp's landings.
        if let (Some(_), &[.., foot, head]) = (site.plan.ramp, &beyond[..]) {
            one_way.extend([(foot, head), (head, foot)]);
        }
        for room in &site.plan.rooms {
            let counts = (room.rect.size() / gap).round().max(Vec2::ONE);
            for index in 0..(counts.x * counts.y) as u32 {
                let cell = Vec2::new(index as f32 % counts.x, (index as f32 / counts.x).floor());
                let point = room.rect.min + room.rect.size() * (cell + 0.5) / counts;
                let place = site.place(point, room.storey);
                let is_new = ways.points.iter().all(|other| other.distance(place) > 0.7);
                if is_new && site.has_room(place, 0.45) {
                    ways.add(place);
                }
            }
        }
        ways.link_neighbours(site, 1.6 * gap);
        for (from, to) in one_way {
            let is_passable = true;
            ways.links[from].push(Way { to, is_passable });
        }
        let outside = |&point: &usize| !site.is_in_vault(ways.points[point]);
        let reached = ways.flood((0..ways.points.len()).find(outside)?);
        let is_joined = (0..ways.points.len())
            .filter(outside)
            .all(|point| reached[point].is_some());
        is_joined.then_some(ways)
    }

    fn add(&mut self, place: Vec3) -> usize {
        let twin = (self.points.iter()).position(|other| other.distance(place) < 0.1);
        twin.unwrap_or_else(|| {
            self.points.push(place);
            self.points.len() - 1
        })
    }

    fn link_neighbours(&mut self, site: &Site, range: f32) {
        self.links = vec![Vec::new(); self.points.len()];
        for (a, &from) in self.points.iter().enumerate() {
            for (b, &to) in self.points[..a].iter().enumerate() {
                if storey(from) == storey(to)
                    && from.distance(to) <= range
                    && let Some(is_passable) = survey(site, from, to)
                {
                    self.links[a].push(Way { to: b, is_passable });
                    self.links[b].push(Way { to: a, is_passable });
                }
            }
        }
    }

    /// For each waypoint that can be reached from `start`, the one before it on the way.
    pub fn flood(&self, start: usize) -> Vec<Option<usize>> {
        let mut before = vec![None; self.points.len()];
        before[start] = Some(start);
        let mut queue = VecDeque::from([start]);
        while let Some(from) = queue.pop_front() {
            for way in self.links[from].iter().filter(|way| way.is_passable) {
                if before[way.to].is_none() {
                    before[way.to] = Some(from);
                    queue.push_back(way.to);
                }
            }
        }
        before
    }
}

/// Whether a straight way is passable, or `None` if it comes too near a wall or a ledge.
fn survey(site: &Site, from: Vec3, to: Vec3) -> Option<bool> {
    let steps = (from.distance(to) / 0.15).ceil();
    let mut is_passable = true;
    for step in 0..=steps as u32 {
        let place = from.lerp(to, step as f32 / steps);
        for barrier in site.near(place) {
            if barrier.nearest(place.xz()).distance(place.xz()) < CLEARANCE {
                is_passable &= match barrier.material {
                    Material::Wall | Material::Ledge => return None,
                    Material::Window => false,
                    Material::Door(door) => site.doors[door].state != DoorState::Locked,
                };
            }
        }
    }
    Some(is_passable)
}
