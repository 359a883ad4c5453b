//! Squads, guards and targets: adding, changing, moving and removing them, at any time.

use glam::Vec3;

use super::guard::Guard;
use super::squad::{Hunt, Squad};
use super::{Call, Cause, World};
use crate::agents::Awareness;
use crate::agents::Body;
use crate::base::error::{Result, check_vector};
use crate::base::ids::{GuardId, SquadId, TargetId};
use crate::senses::{Stance, Target};
use crate::settings::{GuardDef, SquadDef, TargetDef};

/// A guard who lands this many metres away, off its route, was put there, and its route is of no
/// more use.
const TELEPORT: f32 = 2.0;

impl World {
    /// Adds a squad: guards who, while they are aware, pool what they perceive as if by radio.
    pub fn add_squad(&mut self, def: &SquadDef) -> Result<SquadId> {
        self.note(|| Call::AddSquad(*def));
        def.check()?;
        self.state.squads.insert(|_| Squad {
            def: *def,
            guards: Vec::new(),
            hunts: Vec::with_capacity(4),
            spare: vec![Hunt::new(&self.environment, &self.model)],
            viewed: Vec::new(),
            found_evidence: Vec::with_capacity(64),
            unsettled: false,
        })
    }

    /// Changes how a squad searches.
    pub fn set_squad_def(&mut self, squad: SquadId, def: &SquadDef) -> Result<()> {
        self.note(|| Call::SetSquadDef(squad, *def));
        def.check()?;
        self.state.squads.get_mut(squad)?.def = *def;
        Ok(())
    }

    /// Removes a squad, and its guards with it.
    pub fn remove_squad(&mut self, squad: SquadId) -> Result<()> {
        self.note(|| Call::RemoveSquad(squad));
        while let Some(&guard) = self.state.squads.get(squad)?.guards.last() {
            self.dismiss(guard)?;
        }
        self.state.fleeing.take_if(|fleeing| fleeing.0 == squad);
        self.state.squads.remove(squad).map(drop)
    }

    /// Adds a guard to a squad. Where it stands and which way it faces are also its post.
    pub fn add_guard(
        &mut self,
        squad: SquadId,
        position: Vec3,
        facing: Vec3,
        def: &GuardDef,
    ) -> Result<GuardId> {
        self.note(|| Call::AddGuard(squad, position, facing, *def));
        self.state.squads.check(squad)?;
        check_vector("position", position)?;
        check_vector("facing", facing)?;
        def.check()?;
        let body = Body::new(&self.environment, def, position, facing);
        let guard = self
            .state
            .guards
            .insert(|id| Guard::new(id, squad, body, facing))?;
        self.state.squads[squad].guards.push(guard);
        self.prepare_viewpoints(guard);
        // What the game reports is known to the whole squad, latecomers too.
        for index in 0..self.state.squads[squad].hunts.len() {
            let hunt = &self.state.squads[squad].hunts[index];
            if !hunt.sensed {
                self.rouse(
                    guard,
                    hunt.subject,
                    Awareness::Alert,
                    Cause::Game,
                    hunt.belief.lead().position,
                );
            }
        }
        Ok(guard)
    }

    /// Changes a guard's body, senses or temper.
    pub fn set_guard_def(&mut self, guard: GuardId, def: &GuardDef) -> Result<()> {
        self.note(|| Call::SetGuardDef(guard, *def));
        def.check()?;
        let body = &mut self.state.guards.get_mut(guard)?.body;
        let before = (body.main_zone().range, body.can_walk());
        body.set_def(def);
        if before != (body.main_zone().range, body.can_walk()) {
            self.drop_plan(guard);
            self.prepare_viewpoints(guard);
        }
        Ok(())
    }

    /// Removes a guard.
    pub fn remove_guard(&mut self, guard: GuardId) -> Result<()> {
        self.note(|| Call::RemoveGuard(guard));
        self.dismiss(guard)
    }

    fn dismiss(&mut self, guard: GuardId) -> Result<()> {
        self.state.guards.check(guard)?;
        self.drop_plan(guard);
        let squad = &mut self.state.squads[self.state.guards.remove(guard)?.squad];
        squad.guards.retain(|&mate| mate != guard);
        squad.unsettled = true;
        Ok(())
    }

    /// Says where a guard's feet are and which way it looks. A `facing` of zero keeps the last one.
    pub fn set_guard_pose(&mut self, guard: GuardId, position: Vec3, facing: Vec3) -> Result<()> {
        self.note(|| Call::SetGuardPose(guard, position, facing));
        let Guard {
            body, navigator, ..
        } = self.state.guards.get_mut(guard)?;
        check_vector("position", position)?;
        check_vector("facing", facing)?;
        let was_moved = position.distance(body.position) > TELEPORT
            && navigator.route.on_course_for(position).is_none();
        if position != body.position {
            (body.position, body.node) = (position, self.environment.locate(position));
        }
        body.turn(facing);
        if was_moved {
            self.drop_plan(guard);
        }
        Ok(())
    }

    /// Adds someone who can be hunted. Guards cannot perceive it until it has a pose.
    pub fn add_target(&mut self, def: &TargetDef) -> Result<TargetId> {
        self.note(|| Call::AddTarget(*def));
        def.check()?;
        self.state.targets.insert(|_| Target::new(def))
    }

    /// Changes how a target looks and sounds.
    pub fn set_target_def(&mut self, target: TargetId, def: &TargetDef) -> Result<()> {
        self.note(|| Call::SetTargetDef(target, *def));
        def.check()?;
        self.state.targets.get_mut(target)?.def = *def;
        Ok(())
    }

    /// Removes a target, which ends every hunt for it.
    pub fn remove_target(&mut self, target: TargetId) -> Result<()> {
        self.note(|| Call::RemoveTarget(target));
        self.state.targets.remove(target)?;
        self.each_squad(|world, squad| world.end_hunt(squad, target));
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
        self.note(|| Call::SetTargetPose(target, position, stance));
        let target = self.state.targets.get_mut(target)?;
        check_vector("position", position)?;
        target.set_pose(position, stance, self.state.time);
        Ok(())
    }
}
