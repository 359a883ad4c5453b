//! Squads, guards and targets: adding, changing, moving and removing them, at any time.

use glam::Vec3;

use super::{Call, World};
use crate::agents::{Body, Guard, Squad};
use crate::base::error::{Result, check_vector};
use crate::base::ids::{GuardId, SquadId, TargetId};
use crate::hunts;
use crate::senses::{Sightlines, Stance, Target};
use crate::settings::{GuardDef, SquadDef, TargetDef};
use crate::simulation::{Simulation, room};

impl World {
    /// Adds a squad: guards who, while they are aware, pool what they perceive as if by radio.
    pub fn add_squad(&mut self, def: &SquadDef) -> Result<SquadId> {
        self.record_call(|| Call::AddSquad(*def));
        def.check()?;
        let Simulation {
            environment,
            agents,
            hunts,
            scheduler,
            ..
        } = &mut self.simulation;
        let spare = hunts.new_spare(environment)?;
        room::check_for_agents(&environment.level, agents, 1)?;
        let squad = agents.squads.insert(|_| Squad::new(def))?;
        hunts.add_squad(squad, Vec::new(), Some(spare));
        scheduler.coverage.add_squad(squad);
        Ok(squad)
    }

    /// Changes how a squad searches.
    pub fn set_squad_def(&mut self, squad: SquadId, def: &SquadDef) -> Result<()> {
        let def = def.normalised();
        if !self
            .simulation
            .agents
            .squads
            .get(squad)
            .is_ok_and(|squad| squad.def == def)
        {
            self.record_call(|| Call::SetSquadDef(squad, def));
            def.check()?;
            self.simulation.agents.squads.get_mut(squad)?.def = def;
        }
        Ok(())
    }

    /// Removes a squad, and its guards with it.
    pub fn remove_squad(&mut self, squad: SquadId) -> Result<()> {
        self.record_call(|| Call::RemoveSquad(squad));
        while let Some(&guard) = self.simulation.agents.squads.get(squad)?.guards.last() {
            remove_guard(&mut self.simulation, guard)?;
        }
        let Simulation {
            names,
            agents,
            hunts,
            scheduler,
            ..
        } = &mut self.simulation;
        names.remove(squad.into());
        hunts.remove_squad(squad);
        scheduler.coverage.remove_squad(squad);
        agents.squads.discard(squad);
        agents.watchlist.squad_removed(squad);
        Ok(())
    }

    /// Adds a guard to a squad. Where it stands and which way it faces are also its post.
    pub fn add_guard(
        &mut self,
        squad: SquadId,
        position: Vec3,
        facing: Vec3,
        def: &GuardDef,
    ) -> Result<GuardId> {
        self.record_call(|| Call::AddGuard(squad, position, facing, *def));
        let Simulation {
            clock,
            environment,
            agents,
            senses,
            events,
            hunts,
            scheduler,
            ..
        } = &mut self.simulation;
        agents.squads.check(squad)?;
        check_vector("position", position)?;
        check_vector("facing", facing)?;
        def.check()?;
        room::check_for_agents(&environment.level, agents, 1)?;
        let body = Body::new(environment, def, position, facing);
        let guard = agents.add_guard(Guard::new(squad, body, facing, clock.time))?;
        senses.rays.sightlines.insert_as(guard, Sightlines::new());
        scheduler.add_guard(environment, agents, guard);
        hunts::brief_newcomer(hunts, agents, events, guard);
        Ok(guard)
    }

    /// Changes a guard's body, senses or temper.
    pub fn set_guard_def(&mut self, guard: GuardId, def: &GuardDef) -> Result<()> {
        let def = def.normalised();
        if !self.guard(guard).is_ok_and(|guard| guard.body.def == def) {
            self.record_call(|| Call::SetGuardDef(guard, def));
            def.check()?;
            let Simulation {
                environment,
                agents,
                scheduler,
                clock,
                ..
            } = &mut self.simulation;
            let body = &mut agents.guards.get_mut(guard)?.body;
            let before = *body;
            body.set_def(&def);
            agents.squads[agents.guards[guard].squad].needs_duties |= before.def.role != def.role;
            scheduler.body_changed(environment, agents, guard, &before, clock.time);
            self.simulation.move_lamps_with(guard);
        }
        Ok(())
    }

    /// Removes a guard. If it was on its post, its mates will miss it, unless it was taken over first.
    pub fn remove_guard(&mut self, guard: GuardId) -> Result<()> {
        self.record_call(|| Call::RemoveGuard(guard));
        remove_guard(&mut self.simulation, guard)
    }

    /// Says where a guard's feet are and which way it looks. A `facing` of zero keeps the last one.
    pub fn set_guard_pose(&mut self, guard: GuardId, position: Vec3, facing: Vec3) -> Result<()> {
        self.record_call(|| Call::SetGuardPose(guard, position, facing));
        let now = self.simulation.clock.time;
        let Simulation {
            environment,
            agents,
            scheduler,
            ..
        } = &mut self.simulation;
        let body = &mut agents.guards.get_mut(guard)?.body;
        check_vector("position", position)?;
        check_vector("facing", facing)?;
        scheduler.guard_moved(environment, guard, [body.position, position], now);
        body.set_pose(environment, position, facing);
        if agents.guards[guard].stunned_until > 0.0 {
            agents.watchlist.stunned_guard_moved(guard, position);
        }
        self.simulation.move_lamps_with(guard);
        Ok(())
    }

    /// Adds someone who can be hunted. Guards cannot perceive it until it has a pose.
    pub fn add_target(&mut self, def: &TargetDef) -> Result<TargetId> {
        self.record_call(|| Call::AddTarget(*def));
        def.check()?;
        self.simulation
            .senses
            .targets
            .insert(|_| Target::new(def, None, 0.0))
    }

    /// Changes how a target looks and sounds.
    pub fn set_target_def(&mut self, target: TargetId, def: &TargetDef) -> Result<()> {
        let def = def.normalised();
        if !self
            .simulation
            .senses
            .targets
            .get(target)
            .is_ok_and(|target| target.def == def)
        {
            self.record_call(|| Call::SetTargetDef(target, def));
            def.check()?;
            self.simulation.senses.targets.get_mut(target)?.def = def;
        }
        Ok(())
    }

    /// Removes a target, which ends every hunt for it.
    pub fn remove_target(&mut self, target: TargetId) -> Result<()> {
        self.record_call(|| Call::RemoveTarget(target));
        let Simulation {
            names,
            agents,
            senses,
            events,
            hunts,
            scheduler,
            ..
        } = &mut self.simulation;
        senses.targets.remove(target)?;
        names.remove(target.into());
        hunts::end_hunts_for(hunts, agents, events, target);
        scheduler.take_replans(agents);
        Ok(())
    }

    /// Says where a target's feet are and how it holds itself. Only the guards' senses ever read
    /// this.
    pub fn set_target_pose(
        &mut self,
        target: TargetId,
        position: Vec3,
        stance: Stance,
    ) -> Result<()> {
        self.record_call(|| Call::SetTargetPose(target, position, stance));
        let Simulation {
            clock,
            senses,
            hunts,
            ..
        } = &mut self.simulation;
        let has_pose = senses.targets.get(target)?.has_pose();
        check_vector("position", position)?;
        if !has_pose {
            hunts.begin_to_sense(target);
        }
        senses.targets[target].set_pose(position, stance, clock.time);
        Ok(())
    }

    pub(crate) fn has_squad(&self, squad: SquadId) -> bool {
        self.simulation.agents.squads.contains(squad)
    }

    pub(crate) fn has_target(&self, target: TargetId) -> bool {
        self.simulation.senses.targets.contains(target)
    }

    pub(crate) fn guard(&self, guard: GuardId) -> Result<&Guard> {
        self.simulation.agents.guards.get(guard)
    }
}

fn remove_guard(simulation: &mut Simulation, guard: GuardId) -> Result<()> {
    simulation.agents.remove_guard(guard)?;
    simulation.names.remove(guard.into());
    simulation.senses.rays.sightlines.discard(guard);
    simulation.scheduler.remove_guard(guard);
    simulation.environment.drop_lamps_of(guard);
    Ok(())
}
