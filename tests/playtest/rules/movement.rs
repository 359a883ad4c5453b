//! Rules about how guards move. Distances are in metres, and times in seconds.

use glam::{Vec2, Vec3, Vec3Swizzles};
use hunch::{Activity, Awareness, Cause, DoorState, EventKind, FixtureId, Stance};

use super::{Rule, Spell, Tally};
use crate::game::Game;
use crate::guards::{Guard, Routine};
use crate::site::Material;

#[derive(Default)]
pub struct CrossesWall;

impl Rule for CrossesWall {
    fn check(&mut self, game: &Game, guard: &Guard) -> Option<String> {
        let what = match guard.crossed? {
            Material::Wall => "into a wall",
            Material::Ledge => "off a ledge",
            Material::Window => "through a window",
            Material::Door(door) => match game.site.doors[door].state {
                DoorState::Locked => "through a locked door",
                _ => "through a shut door that it has not asked for",
            },
        };
        Some(format!("walks {what}"))
    }
}

/// Bodies touch at 0.6 m. At this distance they are plainly inside each other.
const OVERLAP: f32 = 0.45;

/// A brush in passing is over within this time.
const LONGEST_OVERLAP: f32 = 1.0;

#[derive(Default)]
pub struct Overlaps(Spell);

impl Rule for Overlaps {
    fn check(&mut self, game: &Game, guard: &Guard) -> Option<String> {
        let is_inside = |other: Vec3| other.distance_squared(guard.position) < OVERLAP * OVERLAP;
        let mate = (game.guards.iter()).position(|other| {
            is_inside(other.position) && other.id != guard.id && other.has_body()
        });
        let is_in_player = game.player.is_about() && is_inside(game.player.position);
        // A guard who is stunned or in the air cannot move away.
        let overlaps = guard.has_body() && !guard.is_stunned() && (mate.is_some() || is_in_player);
        (self.0.lasts(overlaps, game) > LONGEST_OVERLAP).then(|| match mate {
            Some(mate) => format!("stands in guard {}", mate + 1),
            None => "stands in the player".into(),
        })
    }
}

/// Guards who are within this distance of each other may have to take turns.
const CROWD: f32 = 2.5;

fn is_in_crowd(game: &Game, guard: &Guard) -> bool {
    game.guards.iter().any(|other| {
        other.id != guard.id && other.has_body() && other.position.distance(guard.position) < CROWD
    })
}

/// A guard's heading is measured over this distance, so that jostling does not count as turning.
const PACE: f32 = 0.15;

/// The cosine of the least change of heading, 120°, that counts as turning back.
const TURNING_BACK: f32 = -0.5;

/// A guard who gets this far from where it last turned back was going somewhere.
const PURPOSEFUL_LEG: f32 = 2.5;

/// A guard may change its mind, but not this many times in so short a time.
const DITHER_TURNS: usize = 6;
const DITHER_TIME: f32 = 12.0;

/// A guard who turns within this distance of a stop of its route has turned at that stop.
const AT_STOP: f32 = 0.9;

/// A turn this soon after the guard sees or hears the player in a new place is its answer to that.
const ANSWER_TIME: f32 = 1.5;

#[derive(Default)]
pub struct Dithers {
    paced_from: Vec2,
    heading: Vec2,
    turned_at: Vec3,
    turns: Tally,
    is_making_way: bool,
    /// The guard's goal at its last turn.
    turned_for: Vec3,
    /// Where the guards last learnt that the player was, and until when that excuses one turn.
    news: (Vec3, f32),
}

impl Rule for Dithers {
    fn check(&mut self, game: &Game, guard: &Guard) -> Option<String> {
        use EventKind::{Glimpsed, Heard, Spotted};
        for event in &game.events {
            let is_news =
                matches!(event.kind, Glimpsed | Spotted | Heard) && event.cause != Cause::Shout;
            if is_news
                && event.guard == guard.id
                && event.place.distance(self.news.0) > PURPOSEFUL_LEG
            {
                self.news = (event.place, game.time + ANSWER_TIME);
            }
        }
        let position = guard.position.xz();
        if position.distance_squared(self.paced_from) < PACE * PACE {
            return None;
        }
        let heading = (position - self.paced_from).normalize();
        let turns_back = heading.dot(self.heading) < TURNING_BACK;
        (self.paced_from, self.heading) = (position, heading);
        if guard.position.distance(self.turned_at) > PURPOSEFUL_LEG {
            self.turns.clear();
        }
        // In the air, it is the game that moves a guard.
        if !turns_back || guard.jump.is_some() {
            return None;
        }
        self.turned_at = guard.position;
        if game.time < std::mem::take(&mut self.news.1) {
            return None;
        }
        // A route may well have short legs, and its turns are the designer's.
        let is_at = |stop: &Vec3| stop.distance(guard.position) < AT_STOP;
        if guard.is_calm()
            && matches!(&guard.routine, Routine::Route(stops) if stops.iter().any(is_at))
            && guard.order.goal != self.turned_for
        {
            self.turned_for = guard.order.goal;
            return None;
        }
        self.turned_for = guard.order.goal;
        // Letting a mate past takes a turn out and a turn back, which count as one.
        if is_in_crowd(game, guard) {
            self.is_making_way ^= true;
            if self.is_making_way {
                return None;
            }
        }
        (self.turns.add(game, DITHER_TIME) >= DITHER_TURNS)
            .then(|| format!("turns back {DITHER_TURNS} times within {DITHER_TIME} s"))
    }
}

/// A guard who stays within this distance of one place has got nowhere.
const NOWHERE: f32 = 0.5;

/// A guard this near to someone who is waiting for a door is in the queue for it.
const QUEUE: f32 = 3.0;

/// Counts time for as long as a guard gets nowhere.
#[derive(Default)]
struct Standstill {
    place: Vec3,
    seconds: f32,
}

impl Standstill {
    /// Adds the frame if it `counts`, unless the guard is waiting for a door that is opening.
    fn lasts(&mut self, counts: bool, game: &Game, guard: &Guard) -> f32 {
        let is_opening =
            |id| (game.site.doors.iter()).any(|door| door.id == id && door.opens_at.is_some());
        let holds_queue = |other: &Guard| {
            other.order.door != FixtureId::NONE
                && other.position.distance(guard.position) < QUEUE
                && is_opening(other.order.door)
        };
        if guard.position.distance_squared(self.place) > NOWHERE * NOWHERE {
            (self.place, self.seconds) = (guard.position, 0.0);
        } else if counts && !game.guards.iter().any(holds_queue) {
            self.seconds += game.seconds;
        }
        self.seconds
    }
}

/// Slower than this, in metres a second, a guard does not look as if it is walking.
const WALKING: f32 = 0.4;

/// Hunch allows a guard 2 s without headway before it tries another way. This allows two tries.
const LONGEST_ON_SPOT: f32 = 5.0;

#[derive(Default)]
pub struct RunsOnSpot {
    standstill: Standstill,
    last_position: Vec3,
}

impl Rule for RunsOnSpot {
    fn check(&mut self, game: &Game, guard: &Guard) -> Option<String> {
        let order = &guard.order;
        // A game stops the walk of a guard who is already at `next`.
        let walks =
            order.speed > WALKING && order.next.distance_squared(guard.position) > 0.05 * 0.05;
        let moved =
            std::mem::replace(&mut self.last_position, guard.position).distance(guard.position);
        let is_held = walks && moved < 0.5 * order.speed * game.seconds;
        (self.standstill.lasts(is_held, game, guard) > LONGEST_ON_SPOT)
            .then(|| format!("walks for {LONGEST_ON_SPOT} s and gets nowhere"))
    }
}

/// Longer than a wait at a stop (4 s), a pause to look round and giving way, all together.
const LONGEST_STALL: f32 = 12.0;

/// An aware guard may stand and stare for longer if a mate is doing the looking, if it holds a way out,
/// or if it cannot get to the place. This is as long as a lead and the longest search after it can last.
const LONGEST_STARE: f32 = 60.0;

/// Someone who stands this near may be blocking a guard's only way, or the queue that it is in.
const IN_THE_WAY: f32 = 3.0;

#[derive(Default)]
pub struct Stalls {
    stall: Standstill,
    stare: Standstill,
    is_queuing: bool,
    /// The way out that the guard last set out to hold.
    held: Option<Vec3>,
}

impl Rule for Stalls {
    fn check(&mut self, game: &Game, guard: &Guard) -> Option<String> {
        let is_near =
            |other: Vec3| other.distance_squared(guard.position) < IN_THE_WAY * IN_THE_WAY;
        let holding = (game.events_of(guard)).find(|event| event.kind == EventKind::Holding);
        self.held = holding.map(|event| event.place).or(self.held);
        let is_kept_out = guard.bounds.is_some() || game.site.is_in_vault(game.player.position);
        let is_alert = guard.order.awareness == Awareness::Alert;
        if guard.is_camera()
            || guard.is_at_post() && (!guard.is_hunting() || guard.bounds.is_some())
            || guard.sees_player && (is_kept_out || !is_alert || guard.def.keep_range > 0.0)
        {
            *self = Self {
                held: self.held,
                ..Self::default()
            };
            return None;
        }
        let is_rooted = |other: &Guard| {
            other.is_stunned()
                || guard.def.keep_range > 0.0 && other.def.keep_range > 0.0 && other.sees_player
        };
        // An armed guard has no view into a locker, and rightly covers one that a mate has opened.
        let is_covering = guard.def.keep_range > 0.0
            && game.player.stance == Stance::Hidden
            && game.guards.iter().any(|other| other.sees_player);
        let is_hindered = is_covering
            || game.player.is_about()
                && is_near(game.player.position)
                && (!is_alert
                    || guard.is_civilian()
                    || game.suspicion == 0.0
                    || game.suspicion < 1.0 && !game.guards.iter().any(|other| other.sees_player))
            || (game.guards.iter()).any(|other| is_rooted(other) && is_near(other.position));
        let may_stare = (!guard.is_calm() || guard.order.activity == Activity::Follow)
            && is_near(guard.order.goal)
            && (!guard.is_hunting()
                || guard.order.activity == Activity::Follow
                || guard.bounds.is_some()
                || self.held.is_some_and(is_near)
                || game.site.vault().is_some());
        let is_news = |kind| matches!(kind, EventKind::Heard | EventKind::AwarenessChanged);
        if may_stare
            && (game.guards.iter().any(|other| other.sees_player)
                || game.events_of(guard).any(|event| is_news(event.kind)))
        {
            self.stare.seconds = 0.0;
        }
        // A guard in a queue may have to wait for several others, so only every other frame counts.
        self.is_queuing = !self.is_queuing && is_in_crowd(game, guard);
        let stall = (self.stall).lasts(!is_hindered && !may_stare && !self.is_queuing, game, guard);
        let stare = self.stare.lasts(!is_hindered, game, guard);
        (stall > LONGEST_STALL || stare > LONGEST_STARE).then(|| {
            format!(
                "stands for {:.0} s in {:?}",
                stall.max(stare),
                guard.order.activity
            )
        })
    }
}

/// A guard may lean this far out of its bounds, as when it steps aside at their edge.
const BOUNDS_MARGIN: f32 = 0.6;

#[derive(Default)]
pub struct LeavesBounds;

impl Rule for LeavesBounds {
    fn check(&mut self, game: &Game, guard: &Guard) -> Option<String> {
        let outside = game
            .site
            .distance_outside(guard.bounds.as_ref()?, guard.position);
        (outside > BOUNDS_MARGIN).then(|| format!("is {outside:.1} m outside its bounds"))
    }
}

/// A head that turns back by this many radians (15°) has begun a new swing.
const SWING: f32 = 0.26;

/// Two swings a second, kept up for three seconds, leave no time to look at anything.
const TWITCH_SWINGS: usize = 7;
const TWITCH_TIME: f32 = 3.0;

#[derive(Default)]
pub struct Twitches {
    facing: Vec2,
    is_clockwise: bool,
    /// How far the head has come back from the end of its swing.
    back: f32,
    swings: Tally,
}

impl Rule for Twitches {
    fn check(&mut self, game: &Game, guard: &Guard) -> Option<String> {
        // The sine stands in for the angle, because one frame's turn is small.
        let turn = self.facing.perp_dot(guard.facing);
        self.facing = guard.facing;
        self.back = (self.back + if self.is_clockwise { -turn } else { turn }).max(0.0);
        if self.back < SWING {
            return None;
        }
        (self.is_clockwise, self.back) = (!self.is_clockwise, 0.0);
        // A head that follows the player turns as often as the two of them do.
        (!guard.sees_player && self.swings.add(game, TWITCH_TIME) >= TWITCH_SWINGS)
            .then(|| format!("swings its head {TWITCH_SWINGS} times within {TWITCH_TIME} s"))
    }
}
