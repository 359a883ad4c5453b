//! Turns the outcome of a search for a route into its part of the report.

use crate::film::margin;
use crate::game::SLICE;
use crate::route_search::Stride;
use crate::setup::{Place, Setup};
use crate::{Frame, Gait, Heist, Moment, Route, Step, Wait};

/// Why there is no route.
pub enum Failure {
    NoWayIn,
    NoWayOut,
    /// The shortest way has so many metres, which take longer than the forecast lasts.
    TooFar(f32),
    AlwaysWatched,
    /// So many routes looked safe, and were noticed when they were played.
    Noticed(usize),
}

pub fn failure(setup: &Setup, prize: Option<Place>, failure: Failure) -> Heist {
    let text = match failure {
        Failure::NoWayIn => "No way leads to the prize, unless through a locked door.".into(),
        Failure::NoWayOut => "No way leads to an exit, unless through a locked door.".into(),
        Failure::TooFar(metres) => format!(
            "No route was sought: the shortest is {metres:.0} m, which is too far for the seconds that were checked."
        ),
        Failure::AlwaysWatched => format!(
            "No unseen route was found: no way of up to {} s keeps out of the guards' view.",
            setup.slices as f32 * SLICE
        ),
        Failure::Noticed(count) => format!(
            "No unseen route was found: {count} looked safe, but guards noticed each when it was played."
        ),
    };
    Heist {
        prize: prize.map(|it| it.position),
        text,
        route: None,
    }
}

pub fn success(
    setup: &Setup,
    prize: Option<Place>,
    strides: &[Stride],
    mut film: Vec<Frame>,
) -> Heist {
    let taken_at = (strides.iter().position(|it| it.has_prize)).filter(|_| prize.is_some());
    let steps = Vec::from_iter(strides.iter().enumerate().map(|(index, stride)| Step {
        time: stride.slice as f32 * SLICE,
        position: setup.ways.position(stride.spot),
        gait: stride.gait,
        takes_prize: taken_at == Some(index),
    }));
    let stays =
        (steps.iter().zip(&steps[1..])).filter(|it| matches!(it.1.gait, Gait::Wait | Gait::Hide));
    let waits = Vec::from_iter(stays.map(|(from, to)| Wait {
        time: from.time,
        seconds: to.time - from.time,
        position: to.position,
        is_hidden: to.gait == Gait::Hide,
    }));
    let moment = |index: usize| {
        let Step { time, position, .. } = steps[index];
        let guards = film[strides[index].slice as usize]
            .guards
            .iter()
            .zip(&setup.guards);
        let distances = guards.map(|(pose, (_, name))| (pose.0.distance(position), name));
        let (metres, guard) = distances.min_by_key(|it| it.0.to_bits())?;
        Some(Moment {
            time,
            position,
            margin: margin(&film, strides[index.saturating_sub(1)], strides[index])
                .map(|slices| slices as f32 * SLICE),
            guard: guard.clone(),
            metres,
        })
    };
    let tightness = |it: &Moment| (it.margin.unwrap_or(f32::MAX).to_bits(), it.metres.to_bits());
    let tightest = (0..steps.len()).filter_map(moment).min_by_key(tightness);
    for spots in film.iter_mut().flat_map(|frame| &mut frame.seen) {
        spots.retain(|&spot| (spot as usize) < setup.level.node_count());
    }
    let route = Route {
        seconds: steps[steps.len() - 1].time,
        tightest,
        steps,
        waits,
        film,
    };
    Heist {
        prize: prize.map(|it| it.position),
        text: summary(&route),
        route: Some(route),
    }
}

fn summary(route: &Route) -> String {
    let waiting: f32 = route.waits.iter().map(|wait| wait.seconds).sum();
    let waits = match route.waits.len() {
        0 => "with no waiting".into(),
        1 => format!("with one wait of {waiting:.1} s"),
        count => format!("with {count} waits that add up to {waiting:.0} s"),
    };
    let tightest = route.tightest.as_ref().map(|moment| {
        let (time, guard, metres) = (moment.time, &moment.guard, moment.metres);
        let miss = match moment.margin {
            None => "it misses every look by over 5 s".into(),
            Some(0.0) => "it is in view, too briefly to be noticed".into(),
            Some(seconds) => format!("it misses a look by {seconds:.1} s"),
        };
        format!(
            " Its tightest moment is at {time:.0} s: {guard} is {metres:.0} m away, and {miss}."
        )
    });
    let (seconds, tightest) = (route.seconds, tightest.unwrap_or_default());
    format!("The safest route takes {seconds:.0} s, {waits}.{tightest}")
}
