//! What a world tells the game: orders, routes, events, awareness, beliefs and debug drawing.

use glam::Vec3;

use super::{Line, LineKind, World, drawing};
use crate::agents::Awareness;
use crate::base::error::{Result, invalid};
use crate::base::ids::{GuardId, SquadId, TargetId};
use crate::events::Event;
use crate::simulation::Simulation;
use crate::tactics::Order;

impl World {
    /// What a guard should do now.
    pub fn order(&self, guard: GuardId) -> Result<Order> {
        self.guard(guard)?;
        Ok(self.simulation.order(guard))
    }

    /// The corners that a guard has yet to pass on the way to its goal. It can walk straight from
    /// each to the next.
    pub fn route(&self, guard: GuardId) -> Result<&[Vec3]> {
        Ok(self
            .simulation
            .scheduler
            .navigators
            .get(guard)?
            .route
            .points())
    }

    /// The events of the last step, including those caused by calls made just before it. The list
    /// stays the same until the next step.
    ///
    /// They are in order of time. Within a tick, each guard in turn looks for targets, for evidence
    /// and into a hiding spot. Then come noises, then falling awareness, and last the squads'
    /// decisions.
    pub fn events(&self) -> &[Event] {
        &self.simulation.events.published
    }

    /// Every squad.
    pub fn squads(&self) -> impl Iterator<Item = SquadId> {
        self.simulation.agents.squads.iter().map(|(squad, _)| squad)
    }

    /// A guard's awareness of one target, and its meter. `TargetId::NONE` means someone whom the
    /// guard has only heard.
    pub fn awareness(&self, guard: GuardId, target: TargetId) -> Result<(Awareness, f32)> {
        let meter = self
            .guard(guard)?
            .mind
            .meter(target)
            .copied()
            .unwrap_or_default();
        self.simulation.senses.targets.check_or_none(target)?;
        Ok((meter.level, meter.value as f32))
    }

    /// Writes the squad's belief to `out`: for each node, the probability that `target` is there.
    ///
    /// With no target it is the mean of the beliefs of all the squad's hunts. The values sum to 1.
    /// If there is no such hunt the squad knows nothing, and each is in proportion to its node's
    /// floor area.
    pub fn read_belief(&self, squad: SquadId, target: TargetId, out: &mut [f32]) -> Result<()> {
        self.check_hunt(squad, target)?;
        let (node_count, room) = (self.level().node_count(), out.len());
        let out = out.get_mut(..node_count).ok_or_else(|| {
            let problem =
                format_args!("has room for {room} values, but the level has {node_count} nodes");
            invalid("out", problem)
        })?;
        self.simulation
            .hunts
            .read_belief(&self.simulation.environment, squad, target, out);
        Ok(())
    }

    pub(crate) fn check_hunt(&self, squad: SquadId, target: TargetId) -> Result<()> {
        self.simulation.agents.squads.check(squad)?;
        self.simulation.senses.targets.check_or_none(target)
    }

    /// [`read_belief`](Self::read_belief) into a new vector.
    pub fn belief(&self, squad: SquadId, target: TargetId) -> Result<Vec<f32>> {
        let mut belief = vec![0.0; self.level().node_count()];
        self.read_belief(squad, target, &mut belief)
            .map(|()| belief)
    }

    /// Hands `draw` every line of the `kinds` asked for, which is a sum of [`LineKind`]s.
    pub fn draw(&self, kinds: u32, mut draw: impl FnMut(Line)) {
        let Simulation {
            environment,
            agents,
            senses,
            hunts,
            scheduler,
            ..
        } = &self.simulation;
        let is_wanted = |kind: LineKind| kinds & kind as u32 != 0;
        for (id, guard) in agents.guards.iter() {
            if is_wanted(LineKind::Zone) {
                drawing::zones(id, guard, &mut draw);
            }
            if is_wanted(LineKind::Route) {
                drawing::route(id, guard, &scheduler.navigators[id], &mut draw);
            }
        }
        if is_wanted(LineKind::Belief) {
            drawing::beliefs(environment, hunts, &mut draw);
        }
        if is_wanted(LineKind::Sound) {
            drawing::sounds(&senses.noises, self.now(), &mut draw);
        }
        if is_wanted(LineKind::Fixture) {
            drawing::fixtures(environment, &mut draw);
        }
    }
}
