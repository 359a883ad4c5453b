//! All that changes in one running game on one level.

mod ids;
mod orders;
mod reports;
mod squad;
mod step;

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};

pub use ids::{GuardId, SquadId, TargetId};
pub use orders::{Activity, Order};
pub use squad::SquadDef;
pub use step::MAX_STEP;

use crate::belief::{Destinations, Model, Scratch, Watch, WorldDef};
use crate::error::{Result, check_count, check_vector};
use crate::level::Level;
use crate::octet::NodeSet;
use crate::search::{Body, GuardDef, Planner, Searcher, Viewpoints};
use ids::Table;
use squad::Squad;

/// The most guards in a world. Squads and targets have the same limit.
pub const MAX_GUARDS: usize = 65_536;

struct Guard {
    squad: SquadId,
    body: Body,
    /// An index into `World::viewpoints`.
    viewpoints: usize,
    searcher: Searcher,
}

/// All that changes in one running game on one level.
///
/// Each frame, tell it where the guards are and what they observed, [`step`](Self::step) it, and
/// read each guard's [`order`](Self::order). The same calls give the same results, bit for bit, on
/// every CPU.
pub struct World {
    level: Arc<Level>,
    model: Model,
    simd: fearless_simd::Level,
    /// Seconds stepped so far, and the ticks run in them.
    time: f64,
    ticks: u64,
    squads: Table<SquadId, Squad>,
    guards: Table<GuardId, Guard>,
    targets: Table<TargetId, ()>,
    /// One set for each sight range that a guard has had.
    viewpoints: Vec<Viewpoints>,
    scratch: Scratch,
    /// The nodes of the look being reported.
    seen: NodeSet,
    destinations: Destinations,
    /// The squad and hunt that `destinations` is working for.
    fleeing: Option<(SquadId, Option<TargetId>)>,
    planner: Planner,
    /// The guard that `planner` is working for.
    planning: Option<GuardId>,
}

impl World {
    /// An empty world on `level`.
    pub fn new(level: Arc<Level>, def: &WorldDef) -> Result<Self> {
        Ok(Self {
            model: Model::new(&level, def)?,
            simd: crate::simd::best(),
            time: 0.0,
            ticks: 0,
            squads: Table::new(),
            guards: Table::new(),
            targets: Table::new(),
            viewpoints: Vec::new(),
            scratch: Scratch::new(level.node_count()),
            seen: NodeSet::new(level.node_count()),
            destinations: Destinations::new(level.node_count()),
            fleeing: None,
            planner: Planner::new(&level),
            planning: None,
            level,
        })
    }

    /// The level that it is played on.
    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    /// Adds a squad with no guards.
    pub fn add_squad(&mut self, def: &SquadDef) -> Result<SquadId> {
        def.check()?;
        check_count("squads", self.squads.len() + 1, MAX_GUARDS)?;
        let watch = Watch::new(self.level.node_count());
        Ok(self.squads.insert(|_| Squad {
            def: *def,
            guards: Vec::new(),
            hunts: Vec::new(),
            watch,
        }))
    }

    /// Changes how a squad searches, from its next plans on.
    pub fn set_squad(&mut self, squad: SquadId, def: &SquadDef) -> Result<()> {
        def.check()?;
        self.squads.get_mut(squad)?.def = *def;
        Ok(())
    }

    /// Removes a squad, and its guards with it.
    pub fn remove_squad(&mut self, squad: SquadId) -> Result<()> {
        while let Some(&guard) = self.squads.get(squad)?.guards.last() {
            self.remove_guard(guard)?;
        }
        self.fleeing.take_if(|fleeing| fleeing.0 == squad);
        self.squads.remove(squad).map(drop)
    }

    /// Adds a guard to a squad, standing at `position` and facing +X.
    pub fn add_guard(&mut self, squad: SquadId, position: Vec3, def: &GuardDef) -> Result<GuardId> {
        self.squads.check(squad)?;
        check_vector("position", position)?;
        def.check()?;
        check_count("guards", self.guards.len() + 1, MAX_GUARDS)?;
        let range = Viewpoints::range_for(&self.level, def.sight_range);
        let viewpoints = self
            .viewpoints
            .iter()
            .position(|known| known.range == range)
            .unwrap_or_else(|| {
                self.viewpoints
                    .push(Viewpoints::new(&self.level, self.simd, range));
                self.viewpoints.len() - 1
            });
        let body = Body {
            def: *def,
            position,
            node: self.level.locate(position),
            facing: Vec2::X,
        };
        let guard = self.guards.insert(|id| Guard {
            squad,
            body,
            viewpoints,
            searcher: Searcher::new(id.into()),
        });
        self.squads[squad].guards.push(guard);
        Ok(guard)
    }

    /// Removes a guard.
    pub fn remove_guard(&mut self, guard: GuardId) -> Result<()> {
        let squad = self.guards.remove(guard)?.squad;
        self.squads[squad].guards.retain(|&mate| mate != guard);
        self.planning.take_if(|planning| *planning == guard);
        Ok(())
    }

    /// Says where a guard's feet are and which way it looks. A `facing` of zero keeps the last one.
    pub fn set_guard_pose(&mut self, guard: GuardId, position: Vec3, facing: Vec3) -> Result<()> {
        let body = &mut self.guards.get_mut(guard)?.body;
        check_vector("position", position)?;
        check_vector("facing", facing)?;
        if position != body.position {
            (body.position, body.node) = (position, self.level.locate(position));
        }
        body.facing = facing.xz().normalize_or(body.facing);
        Ok(())
    }

    /// Adds someone who can be hunted.
    pub fn add_target(&mut self) -> Result<TargetId> {
        check_count("targets", self.targets.len() + 1, MAX_GUARDS)?;
        Ok(self.targets.insert(|_| ()))
    }

    /// Removes a target, which ends every hunt for it.
    pub fn remove_target(&mut self, target: TargetId) -> Result<()> {
        self.targets.remove(target)?;
        for (_, squad) in self.squads.iter_mut() {
            squad.hunts.retain(|hunt| hunt.target != Some(target));
        }
        self.fleeing.take_if(|fleeing| fleeing.1 == Some(target));
        Ok(())
    }

    /// Ends all of a squad's hunts. Its guards stand idle from the next tick.
    pub fn call_off(&mut self, squad: SquadId) -> Result<()> {
        self.squads.get_mut(squad)?.hunts.clear();
        self.fleeing.take_if(|fleeing| fleeing.0 == squad);
        Ok(())
    }
}
