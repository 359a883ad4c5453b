//! Tracks how long each node has gone unwatched by a squad's free patrols, which go to whatever has
//! been unwatched longest in their own part of the level.

use fearless_simd::{f32x8, prelude::*};
use glam::{Vec3, Vec4};

use crate::agents::{Agents, Duty, Routine};
use crate::base::ids::{SquadId, Table};
use crate::base::lanes::{self, LANES, Lanes};
use crate::base::node_set::NodeMask;
use crate::base::simd::vectorised;
use crate::environment::Environment;

/// How long every node counts as having gone unwatched when a squad first patrols, in seconds.
const FIRST_UNWATCHED: f32 = 200.0;
/// The share of its worth that a place keeps when a mate is nearer to it.
const MATES_SHARE: f32 = 0.02;
/// The most mates that a patrol keeps clear of.
const MAX_MATES: usize = 2 * LANES;

pub(crate) struct Coverage {
    /// For each squad, when a free patrol last viewed each node. Empty until one of its guards has
    /// such a patrol.
    pub viewed_at: Table<SquadId, Vec<Lanes>>,
    /// Working memory.
    view: Vec<NodeMask>,
}

impl Coverage {
    pub(super) fn new(node_count: usize) -> Self {
        Self {
            viewed_at: Table::default(),
            view: Vec::with_capacity(node_count.div_ceil(LANES)),
        }
    }

    /// Starts tracking a squad, unless it is tracked already.
    pub fn track(&mut self, environment: &Environment, squad: SquadId, now: f64) {
        if self.viewed_at[squad].is_empty() {
            self.viewed_at[squad] = never_viewed(environment, now);
        }
    }

    /// Moves each old node's time to the new node that `moves` gives for it.
    pub fn carry_over(&mut self, environment: &Environment, moves: &[u32], now: f64) {
        for (_, times) in self
            .viewed_at
            .iter_mut()
            .filter(|(_, times)| !times.is_empty())
        {
            let old = std::mem::replace(times, never_viewed(environment, now));
            for (&node, &time) in moves.iter().zip(old.as_flattened()) {
                times.as_flattened_mut()[node as usize] = time;
            }
        }
    }

    /// Marks what the squad's calm free patrols have in view.
    pub fn mark_views(
        &mut self,
        environment: &Environment,
        agents: &Agents,
        squad: SquadId,
        now: f64,
    ) {
        let times = &mut self.viewed_at[squad];
        for (_, guard) in agents.members(squad) {
            if matches!(guard.routine, Routine::FreePatrol)
                && guard.duty == Duty::Routine
                && guard.is_active(now)
                && !guard.mind.is_aware()
            {
                guard.body.view(environment, &mut self.view);
                for &nodes in &self.view {
                    times[nodes.slice()] = lanes::reset(times[nodes.slice()], nodes, now as f32);
                }
            }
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
        let areas = environment.level.area_slices()[slice];
        staleness_of(self.viewed_at[squad][slice], areas, now as f32, 1.0)
    }
}

fn never_viewed(environment: &Environment, now: f64) -> Vec<Lanes> {
    lanes::pack(
        environment
            .level
            .nodes()
            .map(|_| now as f32 - FIRST_UNWATCHED),
    )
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

/// Writes the worth of every node to a guard at `own`, whose mates on patrol are at `mates`.
pub(super) fn write_worth(
    environment: &Environment,
    viewed: &[Lanes],
    own: Vec3,
    mut mates: impl Iterator<Item = Vec3>,
    now: f64,
    worth: &mut [Lanes],
) {
    let mates: [Option<Vec3>; MAX_MATES] = std::array::from_fn(|_| mates.next());
    // A mate is nearer to whatever lies beyond the plane halfway to it.
    let planes = mates.map(|mate| {
        let way = mate.unwrap_or(own) - own;
        way.extend(way.length_squared() / 2.0)
    });
    let by_axis = [0, LANES].map(|first| {
        [0, 1, 2, 3].map(|axis| std::array::from_fn(|mate| planes[first + mate][axis]))
    });
    vectorised!(environment.level.simd(), simd => {
        let planes = by_axis.map(|planes| planes.map(|axis| f32x8::load_array(simd, axis)));
        let places = environment.level.positions().iter().step_by(LANES);
        for (((worth, &place), &viewed), &areas) in worth.iter_mut().zip(places).zip(viewed).zip(environment.level.area_slices()) {
            let (place, mut nearer) = (place - own, 0);
            for [x, y, z, halfway] in planes {
                nearer |= (x * place.x + y * place.y + z * place.z).simd_gt(halfway).to_bitmask();
            }
            let share = if nearer == 0 { 1.0 } else { MATES_SHARE };
            *worth = staleness_of(viewed, areas, now as f32, share);
        }
    });
}
