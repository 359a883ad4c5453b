//! Frees hunters from stations that no longer serve their hunt.

use crate::agents::{Agents, Duty, Guard, Purpose, Station};
use crate::base::ids::SquadId;
use crate::hunts::Hunts;

/// A guard who gets within this many metres of its cut-off with the target out of sight searches from
/// there, rather than wait.
const AT_STATION: f32 = 1.5;

pub(super) fn review_stations(agents: &mut Agents, hunts: &Hunts, squad: SquadId, now: f64) {
    for &id in &agents.squads[squad].guards {
        let guard = &mut agents.guards[id];
        guard.station = (guard.station).filter(|station| still_serves(station, guard, hunts, now));
    }
}

fn still_serves(station: &Station, guard: &Guard, hunts: &Hunts, now: f64) -> bool {
    let Duty::Hunt { subject, scout } = guard.duty else {
        return false;
    };
    if station.purpose == Purpose::Fire {
        return now < station.until && guard.is_armed();
    }
    let is_needed_elsewhere = hunts.find(guard.squad, subject).is_none_or(|hunt| {
        if hunt.in_sight(now) {
            station.purpose == Purpose::Hold
        } else {
            let has_arrived = station.place.distance(guard.body.position) < AT_STATION;
            scout && hunt.awaits_a_visit(now) || station.purpose == Purpose::CutOff && has_arrived
        }
    });
    now < station.until && !is_needed_elsewhere
}
