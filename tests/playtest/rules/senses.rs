//! Rules about what guards must notice, and what they cannot. Distances are in metres, and times in
//! seconds.

use std::collections::VecDeque;

use glam::{Vec3, Vec3Swizzles};
use hunch::{Activity, Cause, EventKind, Stance};

use super::{Rule, Spell};
use crate::game::{Act, Game};
use crate::guards::Guard;
use crate::player::{RUN, SHOULDER};
use crate::site::{Material, lift};

/// A line must miss every wall by this much before a guard is blamed for not noticing along it.
const CLEAR_MARGIN: f32 = 0.3;

/// A line must cut this far into a wall before a guard is blamed for noticing along it.
const GRAZE: f32 = -0.05;

/// Whether a place is within `range` of a guard, on its floor, with nothing in between.
fn is_beside(game: &Game, guard: &Guard, place: Vec3, range: f32) -> bool {
    place.distance_squared(guard.position) < range * range
        && (place.y - guard.position.y).abs() < 0.5
        && !game.site.is_hidden(guard.position, place, CLEAR_MARGIN)
}

fn faces(guard: &Guard, place: Vec3, cosine: f32) -> bool {
    (place - guard.position)
        .xz()
        .normalize_or_zero()
        .dot(guard.facing)
        > cosine
}

fn is_awake(guard: &Guard) -> bool {
    guard.has_body() && !guard.is_stunned()
}

/// A noise is clear when its range is three times its distance. This leaves a margin.
const CLEAR_LOUDNESS: f32 = 3.3;

/// A noise is beside a guard between these distances. Any nearer, it has no clear direction.
const UNDERFOOT: f32 = 1.0;
const BESIDE: f32 = 5.0;

/// A runner's steps are clear within this distance, and it takes one within this time.
const CLEAR_STEPS: f32 = 2.4;
const STEP_TIME: f32 = 0.5;

/// Half a second to react, 0.75 s to turn right round, and time to spare.
const TURN_TIME: f32 = 2.5;

/// The cosine of 50°, within which a place is in a guard's front view.
const LOOKING_AT: f32 = 0.64;

#[derive(Default)]
pub struct IgnoresNoise {
    /// The noise that the guard has yet to turn to: its place, its time and its name.
    owed: Option<(Vec3, f32, &'static str)>,
    /// A nearer sound that it has heard since, which it may turn to instead.
    rival: Option<Vec3>,
    steps: Spell,
    /// The places of the noises that guards have said they will ignore.
    dismissed: Vec<Vec3>,
    /// When it last glimpsed the player, whom it may rightly go on watching.
    glimpsed_at: Option<f32>,
}

impl Rule for IgnoresNoise {
    fn check(&mut self, game: &Game, guard: &Guard) -> Option<String> {
        let player = &game.player;
        if game
            .events_of(guard)
            .any(|it| it.kind == EventKind::Glimpsed)
        {
            self.glimpsed_at = Some(game.time);
        }
        for act in &game.acts {
            if let Act::Noise { place, range, .. } = *act {
                // A later noise may rightly draw the guard's eye from an earlier one.
                let is_clear = is_beside(game, guard, place, BESIDE.min(range / CLEAR_LOUDNESS));
                self.owed = is_clear.then_some((place, game.time, "a noise"));
            }
        }
        let runs_by = player.speed > 0.9 * RUN
            && game.suspicion == 1.0
            && is_beside(game, guard, player.position, CLEAR_STEPS);
        if self.steps.lasts(runs_by, game) > STEP_TIME && self.owed.is_none() {
            self.owed = Some((player.position, game.time, "running steps"));
        }
        let dismissals = (game.events.iter()).filter(|it| it.kind == EventKind::DismissedNoise);
        self.dismissed.extend(dismissals.map(|event| event.place));
        self.rival = self.rival.filter(|_| self.owed.is_some());
        let (place, time, what) = self.owed?;
        let is_nearer =
            |other: Vec3| other.distance(guard.position) < place.distance(guard.position);
        let heard = game
            .events_of(guard)
            .filter(|it| it.kind == EventKind::Heard);
        self.rival = heard
            .map(|it| it.place)
            .find(|&it| is_nearer(it))
            .or(self.rival);
        // So may anything else that the guard perceives nearby while it turns.
        let is_diverted = game.events_of(guard).any(|event| match event.kind {
            EventKind::Heard => {
                let distance = event.place.distance(guard.position);
                event.place.distance(place) > UNDERFOOT
                    && distance < BESIDE
                    && faces(guard, event.place, LOOKING_AT)
            }
            _ if event.cause == Cause::Touch => true,
            kind => matches!(
                kind,
                EventKind::Glimpsed | EventKind::Spotted | EventKind::Lost
            ),
        });
        if is_diverted
            || self.glimpsed_at.is_some_and(|it| time - it < STEP_TIME)
            || what == "a noise" && self.dismissed.iter().any(|it| it.distance(place) < BESIDE)
            || !is_awake(guard)
            || guard.order.activity == Activity::Flee
            || guard.sees_player
            || is_beside(game, guard, player.position, UNDERFOOT)
                && faces(guard, player.position, LOOKING_AT)
            || place.distance(guard.position) < UNDERFOOT
            || faces(guard, place, LOOKING_AT)
            || self
                .rival
                .is_some_and(|rival| faces(guard, rival, LOOKING_AT))
        {
            self.owed = None;
            return None;
        }
        (game.time > time + TURN_TIME).then(|| format!("never turns to {what} at {place:.1}"))
    }
}

/// Within this distance and the angle of this cosine (35°), a guard notices a lit player at once.
const PLAIN_RANGE: f32 = 4.0;
const PLAIN_ANGLE: f32 = 0.82;

/// Three times the longest delay of a reaction.
const NOTICE_TIME: f32 = 1.5;

#[derive(Default)]
pub struct IgnoresPlayer(Spell);

impl Rule for IgnoresPlayer {
    fn check(&mut self, game: &Game, guard: &Guard) -> Option<String> {
        let (site, place) = (&game.site, game.player.position);
        let is_missed = guard.is_calm()
            && is_awake(guard)
            && game.suspicion_for(guard) == 1.0
            && game.player.stance == Stance::Standing
            && is_beside(game, guard, place, PLAIN_RANGE)
            && faces(guard, place, PLAIN_ANGLE)
            && (site.shadows.iter()).all(|shadow| site.distance_outside(&shadow.0, place) > 0.1);
        (self.0.lasts(is_missed, game) > NOTICE_TIME)
            .then(|| "stays calm with the player in plain view".into())
    }
}

/// An event may tell of what a guard saw this long ago, because reactions are delayed.
const LATEST_REACTION: f32 = 0.8;

#[derive(Default)]
pub struct SeesThrough {
    /// The time, the guard's eye and the player's feet, in each recent frame.
    poses: VecDeque<(f32, Vec3, Vec3)>,
}

impl Rule for SeesThrough {
    fn check(&mut self, game: &Game, guard: &Guard) -> Option<String> {
        let since = game.time - LATEST_REACTION;
        while self.poses.front().is_some_and(|pose| pose.0 < since) {
            self.poses.pop_front();
        }
        let eye = guard.position + Vec3::Y * guard.def.eye_height;
        self.poses.push_back((game.time, eye, game.player.position));
        let event = game.events_of(guard).find(|event| {
            matches!(event.kind, EventKind::Glimpsed | EventKind::Spotted)
                && matches!(event.cause, Cause::Sight | Cause::Touch)
        })?;
        let is_opaque = |material| match material {
            Material::Door(door) => {
                game.site.is_solid(material) && game.site.doors[door].shut_at < since
            }
            _ => material == Material::Wall,
        };
        let shows = |&(_, eye, feet): &(f32, Vec3, Vec3)| {
            let side = lift((feet - eye).xz().normalize_or_zero().perp() * SHOULDER, 0.0);
            let points = Vec::from_iter((5..=80).map(|step| feet + Vec3::Y * 0.02 * step as f32));
            let mut points = points
                .iter()
                .flat_map(|&point| [point, point + side, point - side]);
            points.any(|point| !game.site.is_between(eye, point, GRAZE, is_opaque))
        };
        (!self.poses.iter().rev().any(shows)).then(|| {
            format!(
                "has {:?} the hidden player at {:.1}",
                event.kind, game.player.position
            )
        })
    }
}

#[derive(Default)]
pub struct CatchesThrough;

impl Rule for CatchesThrough {
    fn check(&mut self, game: &Game, guard: &Guard) -> Option<String> {
        game.events_of(guard)
            .find(|event| event.kind == EventKind::Caught)?;
        let (site, place, waist) = (&game.site, game.player.position, Vec3::Y * 0.9);
        let stops_arm = |material| material != Material::Ledge && site.is_solid(material);
        (site.is_between(guard.position + waist, place + waist, GRAZE, stops_arm))
            .then(|| format!("catches the player at {place:.1} through something solid"))
    }
}
