//! Builds a world from records that have passed their checks. `capture.rs` does the reverse.

use std::sync::Arc;

use glam::Vec3;

use super::records::*;
use super::work::Work;
use crate::agents::{Agents, Body, Duty, Guard, Meter, Mind, Routine, Squad, Subject};
use crate::base::clock::Clock;
use crate::base::error::Result;
use crate::base::node_set::NodeMask;
use crate::belief::{Belief, Front, Lead, RunPhase};
use crate::environment::{Fixture, Kind, Shape};
use crate::events::Events;
use crate::hunts::{Hunt, USUAL_STRENGTH};
use crate::level::Level;
use crate::senses::{Gait, Noise, Pose, Shout, Sightlines, Sound, Target};
use crate::simulation::Simulation;

/// Builds a world on `level`. Fails if the records' names are too long, or are not all different.
pub(super) fn simulation(
    records: WorldRecord,
    mut work: Option<Work>,
    level: Option<Arc<Level>>,
) -> Result<Simulation> {
    let mut simulation = Simulation::new(
        level,
        &records.def,
        records.fixtures.map(|_, it| fixture(it)),
    );
    for (id, name) in &records.names {
        simulation.names.set(*id, name)?;
    }
    fill(&mut simulation, records.state, records.positions.len());
    if let Some(work) = &mut work {
        work.resume_on_any_level(&mut simulation);
    }

    let Simulation {
        environment,
        agents,
        hunts,
        scheduler,
        clock,
        has_level,
        ..
    } = &mut simulation;
    let level = &environment.level;
    let is_same_level = records.lacks_level != *has_level
        && records.level_fingerprint == level.fingerprint()
        && records.positions == level.positions();
    if !is_same_level {
        let moves = Vec::from_iter(
            records
                .positions
                .iter()
                .map(|&position| environment.locate(position)),
        );
        if records.lacks_level {
            hunts.start_from_leads(environment, clock.time);
        } else {
            hunts.carry_over(environment, &moves, clock.time);
        }
        scheduler
            .coverage
            .carry_over(environment, &moves, clock.time);
        agents.relocate(environment);
    } else if let Some(work) = work {
        work.resume(&mut simulation);
    } else {
        hunts.all_mut().for_each(|hunt| hunt.belief.abandon_run());
    }
    Ok(simulation)
}

/// Gives each owner its part of the saved state. Node indices still refer to the saved level, which
/// has `node_count` nodes.
fn fill(simulation: &mut Simulation, mut state: StateRecord, node_count: usize) {
    let Simulation {
        environment,
        agents,
        senses,
        hunts,
        scheduler,
        ..
    } = simulation;
    *agents = Agents::new(
        state.guards.map(|_, it| guard(it)),
        state.squads.map(|_, it| squad(it)),
    );
    for (id, record) in state.squads.iter_mut() {
        let active = record.hunts.drain(..).map(|it| hunt(it, node_count));
        hunts.add_squad(environment, id, active.collect());
        scheduler
            .coverage
            .viewed_at
            .insert_as(id, std::mem::take(&mut record.viewed));
    }
    for (id, _) in agents.guards.iter() {
        scheduler.add_guard(environment, agents, id);
    }
    senses.targets = state.targets.map(|_, it| target(it));
    senses.noises.pending.extend(state.sounds.iter().map(sound));
    senses.rays.sightlines = agents.guards.map(|_, _| Sightlines::new());
    senses.rays.last_ticket = state.last_ticket;
    simulation.clock = Clock {
        time: state.time,
        ticks: state.ticks,
    };
    simulation.events = Events::new(state.events, state.pending_events);
}

pub(super) fn fixture(record: &FixtureRecord) -> Fixture {
    let ShapeRecord { centre, half, axis } = record.shape;
    Fixture {
        kind: match record.kind {
            KindRecord::Door(state) => Kind::Door(state),
            KindRecord::Blocker => Kind::Blocker,
            KindRecord::Light { brightness } => Kind::Light { brightness },
            KindRecord::Area(kind) => Kind::Area(kind),
            KindRecord::HidingSpot => Kind::HidingSpot,
            KindRecord::Evidence { tag } => Kind::Evidence { tag },
        },
        shape: Shape { centre, half, axis },
        enabled: record.enabled,
    }
}

fn squad(record: &SquadRecord) -> Squad {
    let mut squad = Squad::new(&record.def);
    squad.guards.extend(&record.guards);
    squad.found_evidence.extend(&record.found_evidence);
    squad.needs_duties = record.unsettled;
    squad
}

fn hunt(record: HuntRecord, node_count: usize) -> Hunt {
    let mut hunt = Hunt {
        subject: Subject {
            target: record.subject,
            number: record.number,
        },
        is_grave: !record.minor,
        strength: record.strength.unwrap_or(USUAL_STRENGTH),
        lead_is_empty: record.lead_is_empty,
        was_baffled: record.was_baffled,
        least_left: record.least_left,
        approached_at: record.approached_at,
        uses_senses: record.sensed,
        lead_visited: record.reached,
        has_had_guards: record.manned,
        ..Hunt::new(node_count, !record.belief.hiding.is_empty())
    };
    let WatchRecord { nodes, reported_at } = record.watch;
    let slices = nodes.used.iter().map(|&slice| slice as usize);
    hunt.watch
        .add(slices.map(|slice| NodeMask::new(slice, nodes.masks[slice])));
    hunt.watch.reported_at = reported_at;
    fill_belief(&mut hunt.belief, record.belief);
    hunt
}

fn fill_belief(belief: &mut Belief, record: BeliefRecord) {
    let LeadRecord {
        position,
        node,
        velocity,
        time,
        radius,
        seen,
    } = record.lead;
    belief.load_parts(record.roaming, record.hiding);
    belief.run.phase = match record.run.stage {
        RunPhaseRecord::Waiting => RunPhase::Waiting,
        RunPhaseRecord::Running => RunPhase::Running,
        RunPhaseRecord::Over => RunPhase::Over,
    };
    belief.run.began = record.run.began;
    belief.run.sources.extend(record.run.sources);
    belief.run.fronts = record
        .run
        .fronts
        .map(|front| Front::from_values(front.values));
    belief.total = record.total;
    belief.lead = Lead {
        position,
        node,
        velocity,
        time,
        radius,
        seen,
    };
    belief.began = record.began;
    belief.hops = record.hops;
    belief.upkeep_at = record.upkeep_at;
    belief.focus = record.focus;
    belief.survival = record.survival;
    belief.baffled = record.baffled;
}

pub(super) fn body(record: &BodyRecord) -> Body {
    Body::posed(
        &record.def,
        record.position,
        record.node,
        [record.facing, record.pitch],
    )
}

fn guard(record: &GuardRecord) -> Guard {
    // A save with no `seen_place` has the last sighting as the guard's attention.
    let last_seen = record.attention.map(|it| it.0);
    Guard {
        squad: record.squad,
        body: body(&record.body),
        mind: Mind {
            meters: record
                .mind
                .meters
                .iter()
                .map(|it| meter(it, last_seen))
                .collect(),
            wariness: record.mind.wariness,
        },
        routine: match record.routine {
            RoutineRecord::Post(stop) => Routine::Post(stop),
            RoutineRecord::Route {
                ref stops,
                next,
                arrived_at,
            } => Routine::Route {
                stops: stops.clone(),
                next,
                arrived_at,
            },
            RoutineRecord::FreePatrol => Routine::FreePatrol,
        },
        duty: match record.duty {
            DutyRecord::Routine => Duty::Routine,
            DutyRecord::Follow { leader, since } => Duty::Follow { leader, since },
            DutyRecord::Hunt {
                subject: target,
                number,
                scout,
            } => Duty::Hunt {
                subject: Subject { target, number },
                scout,
            },
        },
        returning: record.returning,
        stunned_until: record.stunned_until,
        taken_over: record.taken_over,
        bounds: record.bounds,
        attention: record.attention,
        bumped_at: record.bumped_at,
        next_shout_at: record.shout_at,
        opened_spot: record.opened,
        noticing: record.staring,
    }
}

fn meter(record: &MeterRecord, last_seen: Option<Vec3>) -> Meter {
    Meter {
        subject: record.subject,
        value: record.value,
        level: record.level,
        was_alert: record.was_alert,
        seen_at: record.seen_at,
        seen_place: record.seen_place.or(record.seen_at.and(last_seen)),
        is_pointed_out: record.pointed_out,
        caught: record.caught,
        glimpse: record.glimpse,
        perceived: record.fed,
    }
}

fn target(record: &TargetRecord) -> Target {
    let pose = |&PoseRecord {
                    position,
                    stance,
                    velocity,
                    measured,
                    ref gait,
                }| Pose {
        position,
        stance,
        velocity,
        measured,
        gait: Gait {
            has_moved: gait.has_moved,
            last_speed: gait.last_speed,
        },
    };
    Target::new(&record.def, record.pose.as_ref().map(pose), record.step_at)
}

fn sound(record: &SoundRecord) -> Sound {
    let NoiseRecord {
        position,
        range,
        kind,
        tag,
    } = record.noise;
    Sound {
        noise: Noise {
            position,
            range,
            kind,
            tag,
        },
        shout: record.shouted.map(|(guard, squad, subject)| Shout {
            guard,
            squad,
            subject,
        }),
    }
}
