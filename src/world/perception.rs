//! What the game adds to the guards' senses: noises, answers to rays, and the reports of a game
//! that has its own perception. Each report takes effect at once.

use glam::Vec3;

use super::{Call, World};
use crate::base::error::{Result, check_count, check_node, check_range, check_vector};
use crate::base::ids::{GuardId, MAX_GUARDS, SquadId, TargetId};
use crate::base::ray::{Answer, Ray};
use crate::senses::{Noise, NoiseKind, Stimulus, StimulusKind};
use crate::simulation::Simulation;

impl World {
    /// Makes a noise, which guards hear in the next tick. Loud noises that many squads hear, or many at
    /// once, take a few ticks more. `tag` comes back in their events.
    ///
    /// `range` (0 to 1000) is the distance in metres at which a default guard just hears it in the
    /// open: about 15 for a bottle and 100 for a shot. Targets' footsteps and guards' shouts are
    /// made for you.
    pub fn make_noise(
        &mut self,
        position: Vec3,
        range: f32,
        kind: NoiseKind,
        tag: u32,
    ) -> Result<()> {
        self.record_call(|| Call::MakeNoise(position, range, kind, tag));
        let pending = &mut self.simulation.senses.noises.pending;
        check_vector("position", position)?;
        check_range("range", range, 0.0..=1000.0)?;
        check_count("noises in one step", pending.len() + 1, MAX_GUARDS)?;
        pending.push(
            Noise {
                position,
                range,
                kind,
                tag,
            }
            .into(),
        );
        Ok(())
    }

    /// Gives rays for the game to cast, so that moving objects can hide a target. It fills `rays`
    /// with the most urgent, up to the world's `max_rays`, and returns how many it wrote.
    ///
    /// Call it once after each step. A guard then sees a target only if both the level and the
    /// game's answers leave it in view.
    pub fn take_rays(&mut self, rays: &mut [Ray]) -> usize {
        self.record_call(|| Call::TakeRays(rays.len() as u32));
        self.simulation
            .senses
            .rays
            .take(rays, self.simulation.clock.time)
    }

    /// Takes the game's answers to rays, which may come late and in any order. One that is no
    /// longer wanted is ignored, and a ray that is never answered is asked again.
    pub fn answer_rays(&mut self, answers: &[Answer]) {
        self.record_call(|| Call::AnswerRays(answers.to_vec()));
        self.simulation.senses.rays.answer(answers);
    }

    /// Reports that the squad sees `target` at `position`, moving at `velocity` (zero if unknown).
    /// The whole belief moves there, and all the squad's guards become alert.
    ///
    /// Report it at least ten times a second while the target is in view. The search begins when
    /// the reports stop.
    pub fn report_sighting(
        &mut self,
        squad: SquadId,
        target: TargetId,
        position: Vec3,
        velocity: Vec3,
    ) -> Result<()> {
        self.record_call(|| Call::ReportSighting(squad, target, position, velocity));
        self.simulation.agents.squads.check(squad)?;
        let uses_senses = self.simulation.senses.targets.get(target)?.has_pose();
        check_vector("position", position)?;
        check_vector("velocity", velocity)?;
        let kind = StimulusKind::ReportedSighting { target, velocity };
        let stimulus = Stimulus {
            uses_senses,
            ..Stimulus::new(kind, squad, position)
        };
        self.react(&stimulus)
    }

    /// Reports that the squad heard something at `position`, give or take `radius` (0 to 100)
    /// metres along the floor. All its guards become alert, unless `trust` is 0.
    ///
    /// `trust` (0 to 1) is the chance that a target made it, and is the share of the belief that
    /// moves there. The noise goes to the hunt that best explains it. If no known target could have
    /// made it, it goes to a hunt for someone unknown.
    pub fn report_heard(
        &mut self,
        squad: SquadId,
        position: Vec3,
        radius: f32,
        trust: f32,
    ) -> Result<()> {
        self.record_call(|| Call::ReportHeard(squad, position, radius, trust));
        self.simulation.agents.squads.check(squad)?;
        check_vector("position", position)?;
        check_range("radius", radius, 0.0..=100.0)?;
        check_range("trust", trust, 0.0..=1.0)?;
        if trust == 0.0 {
            return Ok(());
        }
        let stimulus = Stimulus {
            uncertainty: radius,
            trust,
            uses_senses: self.simulation.senses.has_poses(),
            ..Stimulus::new(StimulusKind::ReportedNoise, squad, position)
        };
        self.react(&stimulus)
    }

    /// Reports that the squad looked at `nodes` and saw nobody. `chance` (0 to 1) is how likely it
    /// was to see someone who was there.
    ///
    /// At a chance of 1 the nodes are also *watched*: belief cannot pass through them until the
    /// reports of a later frame replace these, or for half a second. So report all of a squad's
    /// looks in the same frame.
    pub fn report_empty(&mut self, squad: SquadId, nodes: &[u32], chance: f32) -> Result<()> {
        self.record_call(|| Call::ReportEmpty(squad, nodes.to_vec(), chance));
        let Simulation {
            clock,
            environment,
            agents,
            hunts,
            ..
        } = &mut self.simulation;
        agents.squads.check(squad)?;
        check_range("chance", chance, 0.0..=1.0)?;
        for (index, &node) in nodes.iter().enumerate() {
            check_node(
                format_args!("nodes[{index}]"),
                node,
                environment.level.node_count(),
            )?;
        }
        hunts.rule_out_nodes(environment, squad, nodes, chance, clock.time);
        Ok(())
    }

    /// [`report_empty`](Self::report_empty) for every node in a guard's zones, from its last pose.
    pub fn report_view_empty(&mut self, guard: GuardId, chance: f32) -> Result<()> {
        self.record_call(|| Call::ReportViewEmpty(guard, chance));
        let Simulation {
            clock,
            environment,
            agents,
            hunts,
            ..
        } = &mut self.simulation;
        let guard = agents.guards.get(guard)?;
        check_range("chance", chance, 0.0..=1.0)?;
        hunts.rule_out_zones(environment, guard, chance, clock.time);
        Ok(())
    }
}
