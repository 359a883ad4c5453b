//! Finds what is plainly wrong with a level.

use std::f32::consts::FRAC_PI_6;

use anyhow::Result;
use glam::{Quat, Vec3};
use hunch::{InspectedGuard, Inspection, Stance, Stop};

use crate::forecast::Forecast;
use crate::game::FRAME;
use crate::setup::Setup;
use crate::{Mistake, MistakeKind};

/// A guard faces a wall if one is within this many metres, both ahead and 30° to either side.
const AT_WALL: f32 = 1.5;
/// That matters at a post, and at a stop where it waits for this many seconds.
const LONG_WAIT: f32 = 1.0;
/// A player needs this many seconds to take in a new level.
const GRACE: f32 = 3.0;

fn mistake(kind: MistakeKind, position: Vec3, text: String) -> Mistake {
    let (first, rest) = text.split_at(1);
    Mistake {
        kind,
        position,
        text: first.to_uppercase() + rest,
    }
}

fn faces_wall(inspection: Inspection, guard: &InspectedGuard, stop: &Stop) -> bool {
    let eye = stop.position + Vec3::Y * guard.def.eye_height;
    let is_walled = |way: Vec3| inspection.is_hidden(eye, eye + way * AT_WALL);
    let ways = |ahead| [0.0, -FRAC_PI_6, FRAC_PI_6].map(|it| Quat::from_rotation_y(it) * ahead);
    let ahead = stop.facing.with_y(0.0).try_normalize();
    // A guard who faces a door is guarding it.
    let is_at_door =
        |way| (inspection.door_on(stop.position, stop.position + way * AT_WALL)).is_some();
    ahead.is_some_and(|ahead| ways(ahead).into_iter().all(is_walled) && !is_at_door(ahead))
}

fn start_in_view(setup: &Setup) -> Result<Option<Mistake>> {
    let (mut game, start) = (setup.game(&setup.save)?, setup.ways.position(setup.start));
    game.place_player(start, Stance::Standing)?;
    for frame in 1..=(GRACE / FRAME) as u32 {
        game.frame()?;
        let is_witness = |id| game.notice().is_some_and(|event| event.guard == id);
        if let Some((_, name)) = setup.guards.iter().find(|it| is_witness(it.0)) {
            let seconds = frame as f32 * FRAME;
            let text =
                format!("the start is in plain view: {name} sees the player after {seconds:.1} s.");
            return Ok(Some(mistake(MistakeKind::StartInView, start, text)));
        }
    }
    Ok(None)
}

pub fn find(setup: &Setup, forecast: &Forecast) -> Result<Vec<Mistake>> {
    let world = setup.game(&setup.save)?.world;
    let (inspection, mut mistakes) = (world.inspect(), Vec::from_iter(start_in_view(setup)?));
    let mut is_reached = Vec::from_iter(setup.from_start.iter().map(|metres| metres.is_finite()));
    for (guard, (id, name)) in inspection.guards().zip(&setup.guards) {
        let (reach, stops) = (inspection.reach_of(*id)?, inspection.stops(*id)?);
        (is_reached.iter_mut().zip(&reach)).for_each(|(any, own)| *any |= own);
        let is_camera = guard.def.run_speed == 0.0;
        for (number, stop) in (1..).zip(stops) {
            let (place, called) = match stops.len() {
                1 => (stop.position, "its post".into()),
                _ => (stop.position, format!("stop {number} of its route")),
            };
            let is_cut_off = (inspection.node_at(place)?).is_none_or(|node| !reach[node as usize])
                || forecast.strandings.contains(&(*id, place));
            // A camera may sweep as far as a wall.
            let lingers = stops.len() == 1 || stop.wait >= LONG_WAIT && !is_camera;
            if is_cut_off && !is_camera {
                let text = format!("{name} cannot get to {called}.");
                mistakes.push(mistake(MistakeKind::UnreachableStop, place, text));
            } else if lingers && faces_wall(inspection, &guard, stop) {
                let text = format!("{name} faces a wall at {called}.");
                mistakes.push(mistake(MistakeKind::FacesWall, place, text));
            }
        }
    }
    for (places, kind, noun) in [
        (&setup.prizes, MistakeKind::UnreachablePrize, "prize"),
        (&setup.exits, MistakeKind::UnreachableExit, "exit"),
        (
            &setup.lockers,
            MistakeKind::UnreachableLocker,
            "hiding spot",
        ),
    ] {
        for place in places {
            let cause = match place.spot {
                None => "it is out of reach of the floor",
                Some(spot) if !is_reached[spot as usize] => "no way leads there",
                Some(_) => continue,
            };
            let text = format!("nobody can get to this {noun}: {cause}.");
            mistakes.push(mistake(kind, place.position, text));
        }
    }
    Ok(mistakes)
}
