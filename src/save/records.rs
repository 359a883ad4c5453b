//! The durable part of a save. The names of these fields and variants are the format: never rename
//! or remove one, and give each new field a `#[serde(default)]`.
//!
//! Records also hold public types, such as defs and events, whose names are fixed by the API. They
//! hold none of the simulation's private types, so those can be renamed freely. `capture.rs` and
//! `rebuild.rs` show which state each field stands for.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::agents::{Awareness, Stop};
use crate::base::ids::{FixtureId, GuardId, SquadId, Table, TargetId};
use crate::environment::{AreaKind, DoorState};
use crate::events::Event;
use crate::senses::{NoiseKind, Stance};
use crate::settings::{GuardDef, SquadDef, TargetDef, WorldDef};

/// A value for each node, in groups of eight, padded with zeros.
pub(super) type NodeValues = Vec<[f32; 8]>;

#[derive(Serialize, Deserialize)]
pub(super) struct WorldRecord {
    /// The level itself is not saved. Its checksum and its nodes' positions are enough to tell
    /// whether it has changed, and to carry belief over if it has.
    pub level_fingerprint: u32,
    pub positions: Vec<Vec3>,
    /// Whether the world was still waiting for its first level.
    #[serde(default)]
    pub lacks_level: bool,
    pub def: WorldDef,
    pub fixtures: Table<FixtureId, FixtureRecord>,
    pub state: StateRecord,
    #[serde(default)]
    pub names: Vec<(u64, String)>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StateRecord {
    pub time: f64,
    pub ticks: u64,
    pub squads: Table<SquadId, SquadRecord>,
    pub guards: Table<GuardId, GuardRecord>,
    pub targets: Table<TargetId, TargetRecord>,
    pub sounds: Vec<SoundRecord>,
    pub events: Vec<Event>,
    #[serde(rename = "untold")]
    pub pending_events: Vec<Event>,
    pub last_ticket: u32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct FixtureRecord {
    pub kind: KindRecord,
    pub shape: ShapeRecord,
    pub enabled: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) enum KindRecord {
    Door(DoorState),
    Blocker,
    Light { brightness: f32 },
    Area(AreaKind),
    HidingSpot,
    Evidence { tag: u32 },
}

#[derive(Serialize, Deserialize)]
pub(super) struct ShapeRecord {
    pub centre: Vec3,
    pub half: Vec3,
    pub axis: Vec2,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SquadRecord {
    pub def: SquadDef,
    pub guards: Vec<GuardId>,
    pub hunts: Vec<HuntRecord>,
    pub viewed: NodeValues,
    pub found_evidence: Vec<FixtureId>,
    pub unsettled: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct HuntRecord {
    pub subject: TargetId,
    /// Tells apart the hunts whose subject is 0.
    #[serde(default)]
    pub number: u8,
    pub belief: BeliefRecord,
    pub watch: WatchRecord,
    pub sensed: bool,
    pub reached: bool,
    pub manned: bool,
    #[serde(default)]
    pub minor: bool,
    #[serde(default)]
    pub strength: Option<f32>,
    #[serde(default)]
    pub lead_is_empty: bool,
    #[serde(default)]
    pub was_baffled: bool,
    #[serde(default)]
    pub least_left: Option<f32>,
    #[serde(default)]
    pub approached_at: f64,
}

#[derive(Serialize, Deserialize)]
pub(super) struct WatchRecord {
    pub nodes: NodeSetRecord,
    pub reported_at: f64,
}

/// A bit mask for each eight nodes, and the indices of the masks that are not zero.
#[derive(Serialize, Deserialize)]
pub(super) struct NodeSetRecord {
    pub masks: Vec<u8>,
    pub used: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct BeliefRecord {
    pub roaming: NodeValues,
    pub hiding: NodeValues,
    pub run: RunRecord,
    pub total: f64,
    pub lead: LeadRecord,
    pub began: f64,
    pub hops: u64,
    pub upkeep_at: f64,
    pub focus: f32,
    pub survival: f64,
    pub baffled: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct RunRecord {
    pub stage: RunPhaseRecord,
    pub began: f64,
    pub sources: Vec<u32>,
    pub fronts: [FrontRecord; 4],
}

#[derive(PartialEq, Serialize, Deserialize)]
pub(super) enum RunPhaseRecord {
    Waiting,
    Running,
    Over,
}

#[derive(Serialize, Deserialize)]
pub(super) struct FrontRecord {
    pub values: NodeValues,
}

#[derive(Serialize, Deserialize)]
pub(super) struct LeadRecord {
    pub position: Vec3,
    pub node: u32,
    pub velocity: Vec3,
    pub time: f64,
    #[serde(default)]
    pub radius: f32,
    pub seen: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct GuardRecord {
    pub squad: SquadId,
    pub body: BodyRecord,
    pub mind: MindRecord,
    pub routine: RoutineRecord,
    pub duty: DutyRecord,
    pub returning: bool,
    pub stunned_until: f64,
    pub taken_over: bool,
    pub bounds: FixtureId,
    pub attention: Option<(Vec3, f64)>,
    #[serde(default)]
    pub bumped_at: Option<f64>,
    pub shout_at: f64,
    pub opened: Option<Vec3>,
    pub staring: (FixtureId, f32),
}

#[derive(Serialize, Deserialize)]
pub(super) struct BodyRecord {
    pub def: GuardDef,
    pub position: Vec3,
    pub node: u32,
    pub facing: Vec2,
    pub pitch: Vec2,
}

#[derive(Serialize, Deserialize)]
pub(super) struct MindRecord {
    pub meters: Vec<MeterRecord>,
    pub wariness: f64,
}

#[derive(Serialize, Deserialize)]
pub(super) struct MeterRecord {
    pub subject: TargetId,
    pub value: f64,
    pub level: Awareness,
    pub was_alert: bool,
    pub seen_at: Option<f64>,
    #[serde(default)]
    pub seen_place: Option<Vec3>,
    #[serde(default)]
    pub pointed_out: bool,
    pub caught: bool,
    pub glimpse: f64,
    pub fed: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) enum RoutineRecord {
    Post(Stop),
    Route {
        stops: Vec<Stop>,
        next: usize,
        arrived_at: Option<f64>,
    },
    FreePatrol,
}

#[derive(Serialize, Deserialize)]
pub(super) enum DutyRecord {
    Routine,
    Follow {
        leader: GuardId,
        since: f64,
    },
    Hunt {
        subject: TargetId,
        #[serde(default)]
        number: u8,
        scout: bool,
    },
}

#[derive(Serialize, Deserialize)]
pub(super) struct TargetRecord {
    pub def: TargetDef,
    pub pose: Option<PoseRecord>,
    pub step_at: f64,
}

#[derive(Serialize, Deserialize)]
pub(super) struct PoseRecord {
    pub position: Vec3,
    pub stance: Stance,
    pub velocity: Vec3,
    pub measured: (Vec3, f64),
    #[serde(default)]
    pub gait: GaitRecord,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct GaitRecord {
    pub has_moved: bool,
    pub last_speed: f32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SoundRecord {
    pub noise: NoiseRecord,
    /// For a shout: the guard, its squad, and whom it is about.
    pub shouted: Option<(GuardId, SquadId, TargetId)>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct NoiseRecord {
    pub position: Vec3,
    pub range: f32,
    pub kind: NoiseKind,
    pub tag: u32,
}
