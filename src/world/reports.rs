//! The short path, for games with their own perception: they tell a squad what it has observed.
//!
//! Each report takes effect at once.

use glam::Vec3;

use super::{Call, Cause, World};
use crate::base::error::{Result, check_node, check_range, check_vector};
use crate::base::ids::{GuardId, SquadId, TargetId};
use crate::belief::BeliefContext;

impl World {
    /// The squad sees `target` at `position`, moving at `velocity` (zero if unknown). The belief
    /// collapses there, and all its guards are alert.
    ///
    /// Report it every frame while the target is in view. The search begins when the reports stop.
    pub fn report_sighting(
        &mut self,
        squad: SquadId,
        target: TargetId,
        position: Vec3,
        velocity: Vec3,
    ) -> Result<()> {
        self.note(|| Call::ReportSighting(squad, target, position, velocity));
        self.state.squads.check(squad)?;
        let has_pose = self.state.targets.get(target)?.has_pose();
        check_vector("position", position)?;
        check_vector("velocity", velocity)?;
        self.sight(squad, target, position, velocity, self.state.time)
            .sensed = has_pose;
        self.alert_all(squad, target, Cause::Game, position);
        Ok(())
    }

    /// The squad heard something at `position`, give or take `radius` metres (0 to 100) along the
    /// floor. All its guards are alert.
    ///
    /// `trust` (0 to 1) is the chance that a target made it, and is the share of the belief that
    /// moves there. The noise goes to the hunt that best explains it, or starts one.
    pub fn report_heard(
        &mut self,
        squad: SquadId,
        position: Vec3,
        radius: f32,
        trust: f32,
    ) -> Result<()> {
        self.note(|| Call::ReportHeard(squad, position, radius, trust));
        self.state.squads.check(squad)?;
        check_vector("position", position)?;
        check_range("radius", radius, 0.0..=100.0)?;
        check_range("trust", trust, 0.0..=1.0)?;
        if trust > 0.0 {
            let subject = self.pass_on(
                squad,
                self.location(position, radius, trust),
                false,
                self.state.time,
            );
            self.alert_all(squad, subject, Cause::Game, position);
        }
        Ok(())
    }

    /// The squad looked at `nodes` and saw nobody, though it had `chance` (0 to 1) of seeing anyone
    /// who was there.
    ///
    /// At a chance of 1 the nodes are also *watched*: belief cannot pass through them until the
    /// reports of a later frame replace these, or for half a second. So report all of a squad's
    /// looks in the same frame.
    pub fn report_empty(&mut self, squad: SquadId, nodes: &[u32], chance: f32) -> Result<()> {
        self.note(|| Call::ReportEmpty(squad, nodes.to_vec(), chance));
        self.state.squads.check(squad)?;
        check_range("chance", chance, 0.0..=1.0)?;
        self.seen.clear();
        for (index, &node) in nodes.iter().enumerate() {
            check_node(
                format_args!("nodes[{index}]"),
                node,
                self.environment.level.node_count(),
            )?;
            self.seen.insert(node);
        }
        self.rule_out_seen(squad, chance);
        Ok(())
    }

    /// [`report_empty`](Self::report_empty) for every node in a guard's zones, from its last pose.
    pub fn report_view_empty(&mut self, guard: GuardId, chance: f32) -> Result<()> {
        self.note(|| Call::ReportViewEmpty(guard, chance));
        let guard = self.state.guards.get(guard)?;
        check_range("chance", chance, 0.0..=1.0)?;
        self.seen.clear();
        self.seen.insert(guard.body.node);
        guard.body.view(&self.environment, &mut self.view);
        self.view
            .iter()
            .for_each(|&node_mask| self.seen.add(node_mask));
        self.rule_out_seen(guard.squad, chance);
        Ok(())
    }

    fn rule_out_seen(&mut self, squad: SquadId, chance: f32) {
        let Self {
            environment,
            model,
            state,
            scratch,
            seen,
            ..
        } = self;
        for hunt in &mut state.squads[squad].hunts {
            hunt.watch.renew(state.time);
            if chance == 1.0 {
                hunt.watch.add(seen.node_masks());
            }
            let mut context = BeliefContext {
                environment,
                model,
                watched: hunt.watch.nodes(),
                scratch,
                now: state.time,
            };
            hunt.belief.rule_out(
                &mut context,
                seen.node_masks()
                    .map(|node_mask| (node_mask.slice(), node_mask.splat(chance))),
            );
        }
    }
}
