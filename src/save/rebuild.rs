//! Builds a world from records that have passed their checks. `capture.rs` does the reverse.

use std::sync::Arc;

use glam::Vec3;

use super::records::*;
use super::work::Work;
use crate::agents::{
    Agents, Body, Duty, Errand, Guard, Meter, Mind, Purpose, Routine, Squad, Station, Subject,
};
use crate::base::clock::Clock;
use crate::base::error::Result;
use crate::base::memory;
use crate::base::node_set::NodeMask;
use crate::belief::{Lead, RunPhase, SavedParts};
use crate::environment::{Fixture, Kind, Lamp, Moves, Shape};
use crate::events::Events;
use crate::hunts::{Hunt, USUAL_STRENGTH};
use crate::level::Level;
use crate::planning::{SavedViews, Scheduler};
use crate::senses::{Gait, Noise, Pose, Shout, Sightlines, Sound, Target};
use crate::simulation::{Simulation, room};

/// How the saved world's level compares with the one that it is rebuilt on.
enum SavedLevel<'a> {
    Same,
    /// The saved world had no level yet.
    Missing,
    Changed(Moves<'a>),
}

/// Builds a world on `level`. Fails if the records' names are too long or are not all different, or
/// if memory runs out.
pub(super) fn simulation(
    records: WorldRecord,
    mut work: Option<Work>,
    level: Option<Arc<Level>>,
) -> Result<Simulation> {
    let state = &records.state;
    let fixtures = records.fixtures.map(|_, it| fixture(it));
    room::check_for_world(level.as_deref(), &fixtures)?;
    let mut simulation = Simulation::new(level, &records.def, fixtures);
    for (id, name) in &records.names {
        simulation.names.set(*id, name)?;
    }
    for (id, record) in records.fixtures.iter() {
        if let KindRecord::Marker { name, .. } = &record.kind {
            simulation.environment.name_marker(id, name);
        }
    }
    fill(&mut simulation, state)?;
    if let Some(work) = &mut work {
        work.resume_on_any_level(&mut simulation);
    }
    let is_same_level = is_same_level(&records, &simulation);
    fill_squads(&mut simulation, &records, is_same_level)?;
    if !is_same_level {
        simulation.agents.relocate(&simulation.environment);
    } else if let Some(work) = work {
        work.resume(&mut simulation);
    } else {
        (simulation.hunts.all_mut()).for_each(|hunt| hunt.belief.abandon_run());
    }
    Ok(simulation)
}

fn is_same_level(records: &WorldRecord, simulation: &Simulation) -> bool {
    let level = &simulation.environment.level;
    records.lacks_level != simulation.has_level
        && records.level_fingerprint == level.fingerprint()
        && records.node_count() == level.node_count()
}

/// Gives each owner its part of the saved state, apart from what squads know about nodes. Guards'
/// nodes still refer to the saved level.
fn fill(simulation: &mut Simulation, state: &StateRecord) -> Result<()> {
    let Simulation {
        environment,
        agents,
        senses,
        scheduler,
        ..
    } = simulation;
    let agent_count = state.guards.len() + state.squads.len();
    room::check_for_agents(&environment.level, agents, agent_count)?;
    *agents = Agents::new(
        state.guards.map(|_, it| guard(it)),
        state.squads.map(|_, it| squad(it)),
    );
    agents.watchlist = state.watchlist.clone();
    for (id, _) in agents.guards.iter() {
        room::check_for_agents(&environment.level, agents, 1)?;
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
    simulation.events = Events::new(state.events.clone(), state.pending_events.clone());
    Ok(())
}

/// Gives each squad its hunts, its memories and what its free patrols have viewed.
fn fill_squads(simulation: &mut Simulation, records: &WorldRecord, is_same: bool) -> Result<()> {
    let Simulation {
        environment,
        hunts,
        scheduler: Scheduler { coverage, .. },
        clock,
        ..
    } = simulation;
    let (old_count, now) = (
        if is_same { 0 } else { records.positions.len() },
        clock.time,
    );
    memory::check_room(2 * size_of::<Vec3>() * old_count)?;
    let old_positions = Vec::from_iter(records.positions.iter().take(old_count));
    let mut saved_level = match (is_same, records.lacks_level) {
        (true, _) => SavedLevel::Same,
        (false, true) => SavedLevel::Missing,
        (false, false) => SavedLevel::Changed(Moves::new(environment, &old_positions)),
    };
    for (id, squad) in records.state.squads.iter() {
        let mut active = Vec::new();
        for record in &squad.hunts {
            let (empty, parts) = (hunts.new_hunt(environment, now)?, parts(&record.belief));
            let hunt = active.push_mut(hunt(record, empty));
            match &mut saved_level {
                SavedLevel::Same => resume_hunt(hunt, record, &parts),
                SavedLevel::Missing => {}
                SavedLevel::Changed(moves) => {
                    hunt.carry_over(environment, &hunts.model, &parts, moves)
                }
            }
        }
        let spare = active.is_empty().then(|| hunts.new_hunt(environment, now));
        hunts.add_squad(id, active, spare.transpose()?);
        if let Some(memories) = &squad.memories {
            memories.fill(hunts.memories_mut(id));
            if !is_same {
                (hunts.memories_mut(id)).carry_over(&Moves::new(environment, &[]));
            }
        }
        coverage.add_squad(id);
        if squad.viewed.slice_count() > 0 {
            coverage.track(environment, id, now)?;
            match &mut saved_level {
                SavedLevel::Same => coverage.load(id, views(squad)),
                SavedLevel::Missing => {}
                SavedLevel::Changed(moves) => coverage.carry_over(id, views(squad), moves),
            }
        }
    }
    if let SavedLevel::Missing = saved_level {
        hunts.start_from_leads(environment, now);
    }
    Ok(())
}

pub(super) fn views<'a>(record: &'a SquadRecord) -> SavedViews<'a> {
    SavedViews {
        nodes: &record.viewed,
        patches: &record.viewed_patches,
    }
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
            KindRecord::Lamp {
                def,
                direction,
                carrier,
            } => Kind::Lamp(Lamp {
                def,
                direction,
                carrier,
            }),
            KindRecord::Screen(def) => Kind::Screen(def.normalised()),
            KindRecord::Marker { kind, .. } => Kind::Marker(kind),
        },
        shape: Shape { centre, half, axis },
        enabled: record.enabled,
        keys: record.keys,
    }
}

fn squad(record: &SquadRecord) -> Squad {
    let mut squad = Squad::new(&record.def);
    squad.guards.extend(&record.guards);
    squad.found_evidence.extend(&record.found_evidence);
    squad.needs_duties = record.unsettled;
    (squad.phase, squad.cautious_until) = (record.phase, record.cautious_until);
    (squad.distractions, squad.unease) = (record.distractions, record.unease);
    squad
}

/// Gives an empty hunt all that means the same on any level.
fn hunt(record: &HuntRecord, mut empty: Hunt) -> Hunt {
    let LeadRecord {
        position,
        node,
        velocity,
        time,
        radius,
        seen,
    } = record.belief.lead;
    empty.belief.lead = Lead {
        position,
        node,
        velocity,
        time,
        radius,
        seen,
    };
    empty.belief.tendencies = record.belief.tendencies.unwrap_or([1.0; 3]);
    empty.belief.focus = record.belief.focus;
    empty.belief.survival = record.belief.survival;
    Hunt {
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
        track: record.track.track(),
        uses_senses: record.sensed,
        lead_visited: record.reached,
        has_had_guards: record.manned,
        ..empty
    }
}

fn parts<'a>(record: &'a BeliefRecord) -> SavedParts<'a> {
    SavedParts {
        roaming: &record.roaming,
        hiding: &record.hiding,
        evading: &record.evading,
        fronts: record.run.fronts.each_ref().map(|front| &front.values),
        total: record.total,
    }
}

/// Gives a hunt the rest of its state, which holds only on the level that it was saved on.
fn resume_hunt(hunt: &mut Hunt, record: &HuntRecord, parts: &SavedParts) {
    let watched = record.watch.nodes.slices();
    (hunt.watch).add(watched.filter_map(|(slice, mask)| Some(NodeMask::new(slice, mask?))));
    hunt.watch.reported_at = record.watch.reported_at;
    let (belief, record) = (&mut hunt.belief, &record.belief);
    belief.load_parts(parts);
    belief.run.phase = match record.run.stage {
        RunPhaseRecord::Waiting => RunPhase::Waiting,
        RunPhaseRecord::Running => RunPhase::Running,
        RunPhaseRecord::Over => RunPhase::Over,
    };
    belief.run.began = record.run.began;
    belief.run.sources.extend_from_slice(&record.run.sources);
    belief.began = record.began;
    belief.hops = record.hops;
    belief.upkeep_at = record.upkeep_at;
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
            DutyRecord::Flee => Duty::Flee,
            DutyRecord::Routine => Duty::Routine,
            DutyRecord::Sent {
                place,
                is_running,
                has_arrived,
            } => Duty::Errand(Errand::GoTo {
                place,
                is_running,
                has_arrived,
            }),
            DutyRecord::Driven => Duty::Errand(Errand::Driven),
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
        station: record.station.as_ref().map(|station| Station {
            purpose: match station.purpose {
                PurposeRecord::CutOff => Purpose::CutOff,
                PurposeRecord::Hold => Purpose::Hold,
                PurposeRecord::Fire => Purpose::Fire,
            },
            place: station.place,
            node: station.node,
            watched: station.watched,
            until: station.until,
        }),
        returning: record.returning,
        stunned_until: record.stunned_until,
        taken_over: record.taken_over,
        bounds: record.bounds,
        attention: record.attention,
        bumped_at: record.bumped_at,
        stranded_from: record.stranded_from,
        next_shout_at: record.shout_at,
        opened_spot: record.opened,
        noticing: record.staring,
        seen_well_at: record.seen_well_at,
        task: record.task,
        opened_doors: record.opened_doors,
        fright: record.fright,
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
