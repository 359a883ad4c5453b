//! Copies a world's state into records. `rebuild.rs` does the reverse.

use super::memories::{MemoriesRecord, TrackRecord};
use super::positions::Positions;
use super::records::*;
use crate::agents::{Duty, Errand, Guard, Meter, Purpose, Routine};
use crate::base::node_values::NodeValues;
use crate::belief::{Belief, Lead, RunPhase, Watch};
use crate::environment::{Fixture, Kind, Marker, Shape};
use crate::hunts::Hunt;
use crate::senses::{Hindsight, Noise, Pose, Sound, Target};
use crate::simulation::Simulation;

pub(super) fn records(simulation: &Simulation) -> WorldRecord<'_> {
    let Simulation {
        environment,
        agents,
        senses,
        events,
        hunts,
        scheduler,
        ..
    } = simulation;
    let level = &environment.level;
    let squads = agents.squads.map(|id, squad| {
        let [viewed, viewed_patches] = scheduler.coverage.save(id);
        SquadRecord {
            def: squad.def,
            guards: squad.guards.clone(),
            hunts: hunts.of(id).iter().map(hunt).collect(),
            viewed,
            viewed_patches,
            found_evidence: squad.found_evidence.clone(),
            unsettled: squad.needs_duties,
            phase: squad.phase,
            cautious_until: squad.cautious_until,
            distractions: squad.distractions,
            unease: squad.unease,
            memories: MemoriesRecord::of(hunts.memories(id)),
        }
    });
    WorldRecord {
        level_fingerprint: level.fingerprint(),
        node_count: Some(level.node_count() as u32),
        positions: (hunts.all().next())
            .map_or_else(Positions::default, |_| Positions::new(level.positions())),
        lacks_level: !simulation.has_level,
        def: simulation.def,
        fixtures: environment
            .fixtures()
            .map(|id, it| fixture(it, environment.marker(id))),
        state: StateRecord {
            time: simulation.clock.time,
            ticks: simulation.clock.ticks,
            squads,
            guards: agents.guards.map(|_, it| guard(it)),
            targets: senses.targets.map(|_, it| target(it)),
            sounds: senses.noises.pending.iter().map(sound).collect(),
            events: events.published.clone(),
            pending_events: events.pending.clone(),
            last_ticket: senses.rays.last_ticket,
            watchlist: agents.watchlist.clone(),
        },
        names: simulation
            .names
            .iter()
            .map(|(id, name)| (id, name.into()))
            .collect(),
    }
}

fn fixture(fixture: &Fixture, marker: Option<&Marker>) -> FixtureRecord {
    let Shape { centre, half, axis } = fixture.shape;
    FixtureRecord {
        kind: match fixture.kind {
            Kind::Door(state) => KindRecord::Door(state),
            Kind::Blocker => KindRecord::Blocker,
            Kind::Light { brightness } => KindRecord::Light { brightness },
            Kind::Area(kind) => KindRecord::Area(kind),
            Kind::HidingSpot => KindRecord::HidingSpot,
            Kind::Evidence { tag } => KindRecord::Evidence { tag },
            Kind::Lamp(lamp) => KindRecord::Lamp {
                def: lamp.def,
                direction: lamp.direction,
                carrier: lamp.carrier,
            },
            Kind::Screen(def) => KindRecord::Screen(def),
            Kind::Marker(kind) => KindRecord::Marker {
                kind,
                name: marker.map(|it| it.name.clone()).unwrap_or_default(),
            },
        },
        shape: ShapeRecord { centre, half, axis },
        enabled: fixture.enabled,
        keys: fixture.keys,
    }
}

fn hunt(hunt: &Hunt) -> HuntRecord<'_> {
    HuntRecord {
        subject: hunt.subject.target,
        number: hunt.subject.number,
        belief: belief(&hunt.belief),
        watch: watch(&hunt.watch),
        sensed: hunt.uses_senses,
        reached: hunt.lead_visited,
        manned: hunt.has_had_guards,
        minor: !hunt.is_grave,
        strength: Some(hunt.strength),
        lead_is_empty: hunt.lead_is_empty,
        was_baffled: hunt.was_baffled,
        least_left: hunt.least_left,
        approached_at: hunt.approached_at,
        track: TrackRecord::of(&hunt.track),
    }
}

fn watch(watch: &Watch) -> WatchRecord {
    WatchRecord {
        nodes: NodeSetRecord {
            masks: Vec::new(),
            used_masks: watch.nodes.node_masks().map(|nodes| nodes.mask()).collect(),
            used: watch
                .nodes
                .node_masks()
                .map(|nodes| nodes.slice() as u32)
                .collect(),
        },
        reported_at: watch.reported_at,
    }
}

fn belief(belief: &Belief) -> BeliefRecord<'_> {
    let (
        run,
        Lead {
            position,
            node,
            velocity,
            time,
            radius,
            seen,
        },
    ) = (&belief.run, belief.lead);
    BeliefRecord {
        roaming: NodeValues::new(&belief.roaming),
        hiding: NodeValues::new(&belief.hiding),
        evading: NodeValues::new(&belief.evading),
        run: RunRecord {
            stage: match run.phase {
                RunPhase::Waiting => RunPhaseRecord::Waiting,
                RunPhase::Running => RunPhaseRecord::Running,
                RunPhase::Over => RunPhaseRecord::Over,
            },
            began: run.began,
            sources: run.sources.to_vec(),
            fronts: run.fronts.each_ref().map(|front| FrontRecord {
                values: front.save(),
            }),
        },
        total: belief.total,
        lead: LeadRecord {
            position,
            node,
            velocity,
            time,
            radius,
            seen,
        },
        began: belief.began,
        hops: belief.hops,
        upkeep_at: belief.upkeep_at,
        focus: belief.focus,
        survival: belief.survival,
        baffled: belief.baffled,
        tendencies: Some(belief.tendencies),
    }
}

fn guard(guard: &Guard) -> GuardRecord {
    let (body, mind) = (&guard.body, &guard.mind);
    GuardRecord {
        squad: guard.squad,
        body: BodyRecord {
            def: body.def,
            position: body.position,
            node: body.node,
            facing: body.facing,
            pitch: body.pitch,
        },
        mind: MindRecord {
            meters: mind.meters.iter().map(meter).collect(),
            wariness: mind.wariness,
        },
        routine: match guard.routine.clone() {
            Routine::Post(stop) => RoutineRecord::Post(stop),
            Routine::Route {
                stops,
                next,
                arrived_at,
            } => RoutineRecord::Route {
                stops,
                next,
                arrived_at,
            },
            Routine::FreePatrol => RoutineRecord::FreePatrol,
        },
        duty: match guard.duty {
            Duty::Flee => DutyRecord::Flee,
            Duty::Routine => DutyRecord::Routine,
            Duty::Errand(Errand::GoTo {
                place,
                is_running,
                has_arrived,
            }) => DutyRecord::Sent {
                place,
                is_running,
                has_arrived,
            },
            Duty::Errand(Errand::Driven) => DutyRecord::Driven,
            Duty::Follow { leader, since } => DutyRecord::Follow { leader, since },
            Duty::Hunt { subject, scout } => DutyRecord::Hunt {
                subject: subject.target,
                number: subject.number,
                scout,
            },
        },
        station: guard.station.map(|station| StationRecord {
            purpose: match station.purpose {
                Purpose::CutOff => PurposeRecord::CutOff,
                Purpose::Hold => PurposeRecord::Hold,
                Purpose::Fire => PurposeRecord::Fire,
            },
            place: station.place,
            node: station.node,
            watched: station.watched,
            until: station.until,
        }),
        returning: guard.returning,
        stunned_until: guard.stunned_until,
        taken_over: guard.taken_over,
        bounds: guard.bounds,
        attention: guard.attention,
        bumped_at: guard.bumped_at,
        stranded_from: guard.stranded_from,
        shout_at: guard.next_shout_at,
        opened: guard.opened_spot,
        staring: guard.noticing,
        seen_well_at: guard.seen_well_at,
        task: guard.task,
        opened_doors: guard.opened_doors,
        fright: guard.fright,
    }
}

fn meter(meter: &Meter) -> MeterRecord {
    MeterRecord {
        subject: meter.subject,
        value: meter.value,
        level: meter.level,
        was_alert: meter.was_alert,
        seen_at: meter.seen_at,
        seen_place: meter.seen_place,
        pointed_out: meter.is_pointed_out,
        caught: meter.caught,
        glimpse: meter.glimpse,
        fed: meter.perceived,
    }
}

fn target(target: &Target) -> TargetRecord {
    let pose = |Pose {
                    position,
                    stance,
                    velocity,
                    measured,
                    gait,
                }| PoseRecord {
        position,
        stance,
        velocity,
        measured,
        gait: GaitRecord {
            has_moved: gait.has_moved,
            last_speed: gait.last_speed,
        },
    };
    TargetRecord {
        def: target.def,
        pose: target.true_pose(Hindsight).map(pose),
        step_at: target.step_at,
    }
}

fn sound(sound: &Sound) -> SoundRecord {
    let Noise {
        position,
        range,
        kind,
        tag,
    } = sound.noise;
    SoundRecord {
        noise: NoiseRecord {
            position,
            range,
            kind,
            tag,
        },
        shouted: sound
            .shout
            .map(|shout| (shout.guard, shout.squad, shout.subject)),
    }
}
