//! Finds the safest unseen route, and proves it by playing it.
//!
//! A forecast cannot know what a door that the player opens will show, or what guards will do about a missing
//! prize. So when an attempt fails, the search keeps away from that place at that time. If the player has
//! turned the guards from their forecast, it also makes a new one, and plans a new *stage* from there.

use std::sync::Arc;

use anyhow::Result;
use glam::Vec3;

use crate::attempt::attempt;
use crate::danger::{Bans, CAUTIONS, Danger};
use crate::forecast::Forecast;
use crate::game::SLICE;
use crate::route_search::{Prize, Stride, search};
use crate::setup::{Place, Setup};
use crate::telling::{self, Failure};
use crate::{Gait, Heist, film};

/// The search gives up after this many attempts, and makes at most this many forecasts of its own.
const MOST_ATTEMPTS: usize = 40;
const MOST_FORECASTS: usize = 5;
/// After a failure, routes keep this many metres from its place, from `BAN.0` slices before it until `BAN.1` after.
const BAN_METRES: f32 = 1.6;
const BAN: (u32, u32) = (4, 16);
/// A guard has left its forecast if its position or its facing differs by this much.
const ASTRAY: f32 = 0.3;

struct Stage {
    /// The route so far, whose last stride is where this stage begins.
    past: Vec<Stride>,
    forecast: Arc<Forecast>,
    bans: Bans,
    /// The cautions before this one have no route.
    caution: usize,
}

impl Stage {
    fn origin(&self) -> Stride {
        self.past[self.past.len() - 1]
    }

    /// The whole route, with the rest of it as safe as can be.
    fn plan(&mut self, setup: &Setup, prize: Option<&Prize>) -> Option<Vec<Stride>> {
        let (origin, forecast, bans) = (self.origin(), &*self.forecast, &self.bans);
        let try_caution = |index: usize| {
            let danger = Danger {
                forecast,
                bans,
                caution: CAUTIONS[index],
            };
            Some((
                index,
                search(setup, &danger, prize, Stride { slice: 0, ..origin })?,
            ))
        };
        let (caution, rest) = (self.caution..CAUTIONS.len()).find_map(try_caution)?;
        self.caution = caution;
        let rest = rest[1..].iter().map(|it| Stride {
            slice: origin.slice + it.slice,
            ..*it
        });
        Some(self.past.iter().copied().chain(rest).collect())
    }

    fn ban(&mut self, setup: &Setup, slice: u32, place: Vec3) {
        let slice = slice.saturating_sub(self.origin().slice);
        let spacing = setup.level.spacing().clamp(1.0, 2.5);
        for spot in setup.ways.near(place, BAN_METRES * spacing) {
            let spell = slice.saturating_sub(BAN.0)..slice + BAN.1;
            self.bans.entry(spot).or_default().push(spell);
        }
    }

    /// Whether guards who had `poses` at the start of a slice were not where this stage expected them.
    fn is_astray(&self, slice: u32, poses: &[(Vec3, Vec3)]) -> bool {
        let expected = slice.checked_sub(self.origin().slice);
        let expected = expected.and_then(|slice| self.forecast.poses.get(slice as usize));
        (expected.into_iter().flatten().zip(poses))
            .any(|(a, b)| a.0.distance(b.0).max(a.1.distance(b.1)) > ASTRAY)
    }
}

pub fn find(setup: &Setup, forecast: &Arc<Forecast>, place: Option<Place>) -> Result<Heist> {
    let fail = |failure| Ok(telling::failure(setup, place, failure));
    let prize = match place.map(|it| it.spot.filter(|&spot| setup.is_reachable(spot))) {
        Some(None) => return fail(Failure::NoWayIn),
        spot => spot.flatten().map(|spot| Prize {
            spot,
            metres: setup.ways.distances_to([spot]),
        }),
    };
    let last = prize.as_ref().map_or(setup.start, |prize| prize.spot);
    if setup.to_exit[last as usize].is_infinite() {
        return fail(Failure::NoWayOut);
    }
    let metres = setup.from_start[last as usize] + setup.to_exit[last as usize];
    if metres / setup.run_speed >= setup.slices as f32 * SLICE {
        return fail(Failure::TooFar(metres));
    }
    let mut stages = vec![Stage {
        past: vec![Stride {
            spot: setup.start,
            slice: 0,
            gait: Gait::Wait,
            has_prize: last == setup.start,
        }],
        forecast: forecast.clone(),
        bans: Bans::new(),
        caution: 0,
    }];
    let (mut attempts, mut forecasts) = (0, 0);
    while let Some(stage) = stages.last_mut().filter(|_| attempts < MOST_ATTEMPTS) {
        let Some(mut route) = stage.plan(setup, prize.as_ref()) else {
            // The stage before must then get to this one's origin at some other time.
            let origin = stage.origin();
            stages.pop();
            if let Some(stage) = stages.last_mut() {
                stage.ban(setup, origin.slice, setup.ways.position(origin.spot));
            }
            continue;
        };
        attempts += 1;
        let (marker, mut last_poses) = (place.map(|it| it.id), Vec::new());
        let attempt = attempt(setup, &route, marker, &mut |game, _| {
            last_poses = game.poses();
            Ok(())
        })?;
        let Some((slice, position)) = attempt.failure else {
            let film = film::shoot(setup, &route, marker)?;
            return Ok(telling::success(setup, place, &route, film));
        };
        stage.ban(setup, slice, position);
        let needs_forecast = forecasts < MOST_FORECASTS && stage.is_astray(slice, &last_poses);
        let is_later = |(index, _): &(usize, _)| needs_forecast && *index >= stage.past.len();
        if let Some((index, save)) = attempt.last_meddling.filter(is_later) {
            forecasts += 1;
            route.truncate(index + 1);
            stages.push(Stage {
                past: route,
                forecast: Forecast::new(setup, &save)?.into(),
                bans: Bans::new(),
                caution: 0,
            });
        }
    }
    fail(match attempts {
        0 => Failure::AlwaysWatched,
        _ => Failure::Noticed(attempts),
    })
}
