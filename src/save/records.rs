//! The durable part of a save. The names of these fields and variants are the format: never rename
//! or remove one, and give each new field a `#[serde(default)]`.
//!
//! Records also hold public types, such as defs and events, whose names are fixed by the API. The
//! few private types that they hold say so where they are declared. `capture.rs` and
//! `rebuild.rs` show which state each field stands for.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::memories::{MemoriesRecord, TrackRecord};
use super::positions::Positions;
use crate::agents::{
    Awareness, Distractions, Fright, OpenedDoor, Phase, Stop, Task, Unease, Watchlist,
};
use crate::base::ids::{FixtureId, GuardId, SquadId, Table, TargetId};
use crate::base::node_values::NodeValues;
use crate::environment::{AreaKind, DoorState, MarkerKind};
use crate::events::Event;
use crate::senses::{NoiseKind, Stance};
use crate::settings::{GuardDef, LampDef, ScreenDef, SquadDef, TargetDef, WorldDef};

#[derive(Serialize, Deserialize)]
pub(super) struct WorldRecord<'a> {
    /// The level itself is not saved. Its checksum is enough to tell whether it has changed.
    pub level_fingerprint: u32,
    /// Version 1 lacks this, and always has `positions`.
    #[serde(default)]
    pub node_count: Option<u32>,
    /// For carrying belief over to another level. Empty if there are no hunts.
    #[serde(borrow)]
    pub positions: Positions<'a>,
    /// Whether the world was still waiting for its first level.
    #[serde(default)]
    pub lacks_level: bool,
    pub def: WorldDef,
    pub fixtures: Table<FixtureId, FixtureRecord>,
    #[serde(borrow)]
    pub state: StateRecord<'a>,
    #[serde(default)]
    pub names: Vec<(u64, String)>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StateRecord<'a> {
    pub time: f64,
    pub ticks: u64,
    #[serde(borrow)]
    pub squads: Table<SquadId, SquadRecord<'a>>,
    pub guards: Table<GuardId, GuardRecord>,
    pub targets: Table<TargetId, TargetRecord>,
    pub sounds: Vec<SoundRecord>,
    pub events: Vec<Event>,
    #[serde(rename = "untold")]
    pub pending_events: Vec<Event>,
    pub last_ticket: u32,
    #[serde(default, skip_serializing_if = "Watchlist::is_empty")]
    pub watchlist: Watchlist,
}

#[derive(Serialize, Deserialize)]
pub(super) struct FixtureRecord {
    pub kind: KindRecord,
    pub shape: ShapeRecord,
    pub enabled: bool,
    #[serde(default)]
    pub keys: u16,
}

#[derive(Serialize, Deserialize)]
pub(super) enum KindRecord {
    Door(DoorState),
    Blocker,
    Light {
        brightness: f32,
    },
    Area(AreaKind),
    HidingSpot,
    Evidence {
        tag: u32,
    },
    Lamp {
        def: LampDef,
        direction: Vec3,
        carrier: GuardId,
    },
    Screen(ScreenDef),
    Marker {
        kind: MarkerKind,
        name: String,
    },
}

#[derive(Serialize, Deserialize)]
pub(super) struct ShapeRecord {
    pub centre: Vec3,
    pub half: Vec3,
    pub axis: Vec2,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SquadRecord<'a> {
    pub def: SquadDef,
    pub guards: Vec<GuardId>,
    #[serde(borrow)]
    pub hunts: Vec<HuntRecord<'a>>,
    #[serde(borrow)]
    pub viewed: NodeValues<'a>,
    #[serde(borrow, default)]
    pub viewed_patches: NodeValues<'a>,
    pub found_evidence: Vec<FixtureId>,
    pub unsettled: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub memories: Option<MemoriesRecord>,
    #[serde(default)]
    pub phase: Phase,
    #[serde(default)]
    pub cautious_until: f64,
    #[serde(default)]
    pub distractions: Distractions,
    #[serde(default)]
    pub unease: Unease,
}

#[derive(Serialize, Deserialize)]
pub(super) struct HuntRecord<'a> {
    pub subject: TargetId,
    /// Tells apart the hunts whose subject is 0.
    #[serde(default)]
    pub number: u8,
    #[serde(borrow)]
    pub belief: BeliefRecord<'a>,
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
    #[serde(default)]
    pub track: TrackRecord,
}

#[derive(Serialize, Deserialize)]
pub(super) struct WatchRecord {
    pub nodes: NodeSetRecord,
    pub reported_at: f64,
}

/// The indices of the slices that hold any of the nodes, and a bit mask for each.
#[derive(Serialize, Deserialize)]
pub(super) struct NodeSetRecord {
    /// Only version 1 has this, with a mask for every slice.
    #[serde(default, skip_serializing)]
    pub masks: Vec<u8>,
    /// The mask of each slice in `used`.
    #[serde(default)]
    pub used_masks: Vec<u8>,
    pub used: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct BeliefRecord<'a> {
    #[serde(borrow)]
    pub roaming: NodeValues<'a>,
    #[serde(borrow)]
    pub hiding: NodeValues<'a>,
    /// Empty in a version 1 save.
    #[serde(borrow, default)]
    pub evading: NodeValues<'a>,
    #[serde(borrow)]
    pub run: RunRecord<'a>,
    pub total: f64,
    pub lead: LeadRecord,
    pub began: f64,
    pub hops: u64,
    pub upkeep_at: f64,
    pub focus: f32,
    pub survival: f64,
    pub baffled: bool,
    #[serde(default)]
    pub tendencies: Option<[f32; 3]>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct RunRecord<'a> {
    pub stage: RunPhaseRecord,
    pub began: f64,
    pub sources: Vec<u32>,
    #[serde(borrow)]
    pub fronts: [FrontRecord<'a>; 4],
}

#[derive(PartialEq, Serialize, Deserialize)]
pub(super) enum RunPhaseRecord {
    Waiting,
    Running,
    Over,
}

#[derive(Serialize, Deserialize)]
pub(super) struct FrontRecord<'a> {
    #[serde(borrow)]
    pub values: NodeValues<'a>,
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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub station: Option<StationRecord>,
    pub returning: bool,
    pub stunned_until: f64,
    pub taken_over: bool,
    pub bounds: FixtureId,
    pub attention: Option<(Vec3, f64)>,
    #[serde(default)]
    pub bumped_at: Option<f64>,
    #[serde(default)]
    pub stranded_from: Option<Vec3>,
    pub shout_at: f64,
    pub opened: Option<Vec3>,
    pub staring: (FixtureId, f32),
    #[serde(default)]
    pub seen_well_at: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub task: Option<Task>,
    #[serde(default)]
    pub opened_doors: [Option<OpenedDoor>; 2],
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fright: Option<Fright>,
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
    Sent {
        place: Vec3,
        is_running: bool,
        has_arrived: bool,
    },
    Driven,
    Flee,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StationRecord {
    pub purpose: PurposeRecord,
    pub place: Vec3,
    pub node: u32,
    pub watched: Vec3,
    pub until: f64,
}

#[derive(Serialize, Deserialize)]
pub(super) enum PurposeRecord {
    CutOff,
    Hold,
    Fire,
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

impl WorldRecord<'_> {
    /// How many nodes the saved level had.
    pub fn node_count(&self) -> usize {
        (self.node_count).map_or(self.positions.len(), |count| count as usize)
    }
}

impl NodeSetRecord {
    /// Each slice's index, with its mask unless that is missing.
    pub fn slices(&self) -> impl Iterator<Item = (usize, Option<u8>)> {
        self.used.iter().enumerate().map(|(index, &slice)| {
            let mask = (self.used_masks.get(index)).or(self.masks.get(slice as usize));
            (slice as usize, mask.copied())
        })
    }
}
