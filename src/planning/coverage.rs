//! Tracks how long each node has gone unwatched by a squad's free patrols, which go to whatever has
//! been unwatched longest in their own part of the level.
//!
//! A squad remembers only so much, so that a save does not grow with the level. It keeps a time for
//! each node of the slices that it viewed most recently, and one mean time for each patch of the rest.

use fearless_simd::{f32x8, prelude::*};
use glam::{Vec3, Vec4};
use serde::{Deserialize, Serialize};

use super::patches::{self, MAX_PATCHES};
use crate::agents::{Agents, Duty, Routine};
use crate::base::error::Result;
use crate::base::ids::{GuardId, SquadId, Table};
use crate::base::lanes::{self, LANES, Lanes};
use crate::base::memory;
use crate::base::node_set::NodeMask;
use crate::base::node_values::{LARGEST, NodeValues};
use crate::base::simd::vectorised;
use crate::environment::{Environment, FAINT_CLARITY, Moves};

/// How long every node counts as having gone unwatched when a squad first patrols, in seconds.
const FIRST_UNWATCHED: f32 = 200.0;
/// The share of its worth that a place keeps when a mate is nearer to it.
const MATES_SHARE: f32 = 0.02;
/// A patrol looks through screens for someone upright, whose head is this many metres up.
pub(super) const HEAD_HEIGHT: f32 = 1.6;
/// The most mates that a patrol keeps clear of.
const MAX_MATES: usize = 2 * LANES;
/// A squad remembers this many slices node by node, and some more for each of its guards.
const RECENT_SLICES: usize = 384;
const SLICES_PER_GUARD: usize = 16;
/// The time of a node that has none of its own, and so takes its patch's.
const NO_TIME: f32 = -1e9;

/// When a squad's free patrols last viewed each place. Empty until one of its guards has such a patrol.
#[derive(Default)]
struct Viewed {
    nodes: Vec<Lanes>,
    /// The slices in which some node has a time, in no set order.
    recent: Vec<u32>,
    patches: Vec<Lanes>,
}

/// [`Viewed`] as a save holds it. A save of version 1 has a time for every node, and no patches.
#[derive(Clone, Copy)]
pub(crate) struct SavedViews<'a> {
    pub nodes: &'a NodeValues<'a>,
    pub patches: &'a NodeValues<'a>,
}

/// Where a guard and its mates on patrol were when its plan began, and when that was.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct PatrolInputs {
    own: Vec3,
    mates: [Option<Vec3>; MAX_MATES],
    now: f64,
}

pub(crate) struct Coverage {
    squads: Table<SquadId, Viewed>,
    /// The patch of each slice, and the floor area of each patch.
    patches: Vec<u16>,
    patch_areas: Vec<f32>,
    /// Working memory.
    view: Vec<NodeMask>,
}

impl PatrolInputs {
    pub fn new(own: Vec3, mut mates: impl Iterator<Item = Vec3>, now: f64) -> Self {
        let mates = std::array::from_fn(|_| mates.next());
        Self { own, mates, now }
    }
}

impl SavedViews<'_> {
    pub fn fits(self, node_count: usize) -> bool {
        [0, node_count.div_ceil(LANES)].contains(&self.nodes.slice_count())
            && [0, MAX_PATCHES / LANES].contains(&self.patches.slice_count())
            && self.nodes.is_at_least(NO_TIME)
            && self.patches.is_at_least(-LARGEST)
    }

    /// The time of each patch. Where none was saved, it is the earliest time of any node.
    fn patch_times(self) -> Vec<Lanes> {
        let mut times = lanes::zeros(MAX_PATCHES);
        self.patches.write_over_zeros(&mut times);
        if self.patches.slice_count() == 0 {
            let mut earliest = LARGEST;
            let lower = |_, times: Lanes| earliest = times.into_iter().fold(earliest, f32::min);
            self.nodes.each_slice(NO_TIME, lower);
            times.fill([earliest; LANES]);
        }
        times
    }
}

impl Viewed {
    fn new(node_count: usize, now: f64) -> Result<Self> {
        let slice_count = node_count.div_ceil(LANES);
        let mut nodes = memory::with_capacity(slice_count)?;
        let recent = memory::with_capacity(slice_count)?;
        memory::check_room(0)?;
        nodes.resize(slice_count, [NO_TIME; LANES]);
        Ok(Self {
            nodes,
            recent,
            patches: vec![[now as f32 - FIRST_UNWATCHED; LANES]; MAX_PATCHES / LANES],
        })
    }

    /// The times of a slice's nodes. The caller must leave at least one of them with a time.
    #[inline]
    fn slice_mut(&mut self, slice: usize) -> &mut Lanes {
        if self.nodes[slice] == [NO_TIME; LANES] {
            self.recent.push(slice as u32);
        }
        &mut self.nodes[slice]
    }

    #[inline(always)]
    fn times(&self, slice: usize, patch: u16) -> Lanes {
        let patch = self.patches.as_flattened()[usize::from(patch)];
        lanes::by_halves(self.nodes[slice], [patch; LANES], Vec4::max)
    }
}

impl Coverage {
    pub(super) fn new(environment: &Environment) -> Self {
        let level = &environment.level;
        let (patches, mut patch_areas) =
            (patches::divide(level.positions()), vec![0.0; MAX_PATCHES]);
        for (&patch, &areas) in patches.iter().zip(level.area_slices()) {
            patch_areas[usize::from(patch)] += lanes::sum(areas);
        }
        Self {
            squads: Table::default(),
            view: Vec::with_capacity(patches.len()),
            patches,
            patch_areas,
        }
    }

    pub fn add_squad(&mut self, squad: SquadId) {
        self.squads.insert_as(squad, Viewed::default());
    }

    pub fn remove_squad(&mut self, squad: SquadId) {
        self.squads.discard(squad);
    }

    /// Starts tracking a squad, unless it is tracked already.
    pub fn track(&mut self, environment: &Environment, squad: SquadId, now: f64) -> Result<()> {
        if self.squads[squad].nodes.is_empty() {
            self.squads[squad] = Viewed::new(environment.level.node_count(), now)?;
        }
        Ok(())
    }

    /// The times of a squad's nodes and of its patches.
    pub fn save(&self, squad: SquadId) -> [NodeValues<'_>; 2] {
        let Viewed { nodes, patches, .. } = &self.squads[squad];
        [nodes, patches].map(|times| NodeValues::new(times))
    }

    /// Gives a newly tracked squad what it had viewed on the same level.
    pub fn load(&mut self, squad: SquadId, saved: SavedViews) {
        let viewed = &mut self.squads[squad];
        viewed.patches = saved.patch_times();
        (saved.nodes).each_slice(NO_TIME, |slice, times| *viewed.slice_mut(slice) = times);
    }

    /// Gives a newly tracked squad what it had viewed on another level, where the floor is still there.
    pub fn carry_over(&mut self, squad: SquadId, saved: SavedViews, moves: &mut Moves) {
        let (viewed, old_times) = (&mut self.squads[squad], saved.patch_times());
        let old_times = old_times.as_flattened();
        // Until a squad has forgotten something, its patches all have the same time.
        if old_times.iter().all(|&time| time == old_times[0]) {
            viewed.patches.fill([old_times[0]; LANES]);
        } else {
            for (slice, old) in patches::divide(moves.old_positions())
                .into_iter()
                .enumerate()
            {
                if let Some(node) = moves.of(slice * LANES) {
                    let patch = usize::from(self.patches[node as usize / LANES]);
                    viewed.patches.as_flattened_mut()[patch] = old_times[usize::from(old)];
                }
            }
        }
        saved.nodes.each_slice(NO_TIME, |slice, times| {
            for (old_node, time) in (slice * LANES..).zip(times).filter(|it| it.1 > NO_TIME) {
                if let Some(node) = moves.of(old_node).map(|node| node as usize) {
                    viewed.slice_mut(node / LANES)[node % LANES] = time;
                }
            }
        });
    }

    /// Marks what the squad's calm free patrols have in view, for those whose turn it is.
    pub fn mark_views(
        &mut self,
        environment: &Environment,
        agents: &Agents,
        (squad, is_due): (SquadId, impl Fn(GuardId) -> bool),
        now: f64,
    ) {
        let viewed = &mut self.squads[squad];
        let due = agents.squads[squad].guards.iter().filter(|&&id| is_due(id));
        for guard in due.map(|&id| &agents.guards[id]) {
            if matches!(guard.routine, Routine::FreePatrol)
                && guard.duty == Duty::Routine
                && guard.is_active(now)
                && !guard.mind.is_aware()
            {
                guard.body.view(environment, &mut self.view);
                let sight = (guard.body.eye(), guard.body.sight_range());
                let is_screened = environment.narrow_by_screens(
                    sight,
                    (HEAD_HEIGHT, FAINT_CLARITY),
                    &mut self.view,
                );
                // In the thickest smoke a guard still knows who is beside it.
                let beside = environment
                    .guard_edges(guard.body.node)
                    .map(|edge| edge.to());
                let felt = beside.chain([guard.body.node]).take_while(|_| is_screened);
                let view = self.view.iter().copied().chain(felt.map(NodeMask::of));
                for nodes in view.filter(|nodes| nodes.mask() != 0) {
                    let times = viewed.slice_mut(nodes.slice());
                    *times = lanes::reset(*times, nodes, now as f32);
                }
            }
        }
    }

    /// Merges the slices that a squad viewed longest ago into their patches, until it remembers no
    /// more than it may. Call it just before a plan begins, so that patches never change during one.
    pub(super) fn forget(&mut self, environment: &Environment, agents: &Agents, squad: SquadId) {
        let Viewed {
            nodes,
            recent,
            patches,
        } = &mut self.squads[squad];
        let most = RECENT_SLICES + SLICES_PER_GUARD * agents.squads[squad].guards.len();
        if recent.len() <= most {
            return;
        }
        let latest = |slice: u32| nodes[slice as usize].into_iter().fold(NO_TIME, f32::max);
        recent.select_nth_unstable_by(most, |&a, &b| {
            latest(b).total_cmp(&latest(a)).then(a.cmp(&b))
        });
        // A restored world has these slices in another order, which would change the rounding.
        recent[most..].sort_unstable();
        for slice in recent.drain(most..).map(|slice| slice as usize) {
            let patch = usize::from(self.patches[slice]);
            let mean = &mut patches.as_flattened_mut()[patch];
            let times = std::mem::replace(&mut nodes[slice], [NO_TIME; LANES]);
            let gains = times.map(|time| (time - *mean).max(0.0));
            let areas = environment.level.area_slices()[slice];
            *mean += lanes::sum(lanes::multiply(gains, areas)) / self.patch_areas[patch];
        }
    }

    /// What it is worth to a squad's patrols to view the nodes of a slice.
    #[inline]
    pub fn staleness(
        &self,
        environment: &Environment,
        squad: SquadId,
        slice: usize,
        now: f64,
    ) -> Lanes {
        let times = self.squads[squad].times(slice, self.patches[slice]);
        let areas = environment.level.area_slices()[slice];
        staleness_of(times, areas, now as f32, 1.0)
    }

    /// Writes the worth of every node to one of a squad's patrols.
    pub(super) fn write_worth(
        &self,
        environment: &Environment,
        squad: SquadId,
        &PatrolInputs { own, mates, now }: &PatrolInputs,
        worth: &mut [Lanes],
    ) {
        let (viewed, level) = (&self.squads[squad], &environment.level);
        // A mate is nearer to whatever lies beyond the plane halfway to it.
        let planes = mates.map(|mate| {
            let way = mate.unwrap_or(own) - own;
            way.extend(way.length_squared() / 2.0)
        });
        let by_axis = [0, LANES].map(|first| {
            [0, 1, 2, 3].map(|axis| std::array::from_fn(|mate| planes[first + mate][axis]))
        });
        vectorised!(level.simd(), simd => {
            let planes = by_axis.map(|planes| planes.map(|axis| f32x8::load_array(simd, axis)));
            let places = level.positions().iter().step_by(LANES);
            let slices = (0..viewed.nodes.len()).zip(&self.patches);
            for (((worth, &place), (slice, &patch)), &areas) in worth.iter_mut().zip(places).zip(slices).zip(level.area_slices()) {
                let (place, mut nearer) = (place - own, 0);
                for [x, y, z, halfway] in planes {
                    nearer |= (x * place.x + y * place.y + z * place.z).simd_gt(halfway).to_bitmask();
                }
                let share = if nearer == 0 { 1.0 } else { MATES_SHARE };
                *worth = staleness_of(viewed.times(slice, patch), areas, now as f32, share);
            }
        });
    }
}

/// Worth grows with the fourth power of the time unwatched, so that one forgotten corner outweighs
/// a hall that was seen a minute ago.
#[inline(always)]
fn staleness_of(viewed: Lanes, areas: Lanes, now: f32, share: f32) -> Lanes {
    lanes::by_halves(viewed, areas, |viewed, areas| {
        let minutes = ((now - viewed) * (1.0 / 60.0)).clamp(Vec4::splat(0.01), Vec4::splat(20.0));
        (minutes * minutes) * (minutes * minutes) * areas * (1e-3 * share)
    })
}
