//! What the game tells a squad that it has observed. Each report takes effect at once.

use glam::Vec3;

use super::squad::Hunt;
use super::{Guard, GuardId, SquadId, TargetId, World};
use crate::belief::{Belief, Rumour, Setting};
use crate::error::{Result, check_node, check_range, check_vector};

impl World {
    /// The squad sees `target` at `position`, moving at `velocity` (zero if unknown). The belief
    /// collapses there.
    ///
    /// Report it every frame while the target is in view. The search begins when the reports stop.
    pub fn report_sighting(
        &mut self,
        squad: SquadId,
        target: TargetId,
        position: Vec3,
        velocity: Vec3,
    ) -> Result<()> {
        self.squads.check(squad)?;
        self.targets.check(target)?;
        check_vector("position", position)?;
        check_vector("velocity", velocity)?;
        // Whoever they had only heard is taken to be this target.
        let known = &self.squads[squad];
        let index = known
            .hunt_index(Some(target))
            .or(known.hunt_index(None))
            .unwrap_or_else(|| self.start_hunt(squad));
        self.squads[squad].watch.renew(self.time);
        let node = self.level.locate(position);
        let (hunts, setting) = self.hunts(squad, self.time);
        hunts[index].target = Some(target);
        hunts[index]
            .belief
            .sight(&setting, position, node, velocity);
        Ok(())
    }

    /// The squad looked at `nodes` and saw nobody, though it had `chance` (0 to 1) of seeing anyone
    /// who was there.
    ///
    /// At a chance of 1 the nodes are also *watched*: belief cannot pass through them until the
    /// reports of a later frame replace these, or for half a second. So report all of a squad's
    /// looks in the same frame.
    pub fn report_empty(&mut self, squad: SquadId, nodes: &[u32], chance: f32) -> Result<()> {
        self.squads.check(squad)?;
        check_range("chance", chance, 0.0..=1.0)?;
        self.seen.clear();
        for (index, &node) in nodes.iter().enumerate() {
            check_node(
                format_args!("nodes[{index}]"),
                node,
                self.level.node_count(),
            )?;
            self.seen.insert(node);
        }
        self.rule_out_seen(squad, chance);
        Ok(())
    }

    /// [`report_empty`](Self::report_empty) for every node in a guard's view, from its last pose.
    pub fn report_view_empty(&mut self, guard: GuardId, chance: f32) -> Result<()> {
        let guard = self.guards.get(guard)?;
        check_range("chance", chance, 0.0..=1.0)?;
        self.seen.clear();
        self.seen.insert(guard.body.node);
        self.level
            .view(self.simd, guard.body.node, &guard.body.cone(), |octet| {
                self.seen.add(octet)
            });
        self.rule_out_seen(guard.squad, chance);
        Ok(())
    }

    fn rule_out_seen(&mut self, squad: SquadId, chance: f32) {
        let Self {
            level,
            model,
            simd,
            time,
            squads,
            scratch,
            seen,
            ..
        } = self;
        let squad = &mut squads[squad];
        squad.watch.renew(*time);
        if chance == 1.0 {
            squad.watch.add(seen.octets());
        }
        let mut setting = Setting {
            level,
            model,
            simd: *simd,
            watched: squad.watch.nodes(),
            scratch,
            now: *time,
        };
        for hunt in &mut squad.hunts {
            hunt.belief.rule_out(&mut setting, seen.octets(), chance);
        }
    }

    /// The squad heard something at `position`, give or take `radius` metres (0 to 100) along the
    /// floor.
    ///
    /// `trust` (0 to 1) is the chance that a target made it, and is the share of the belief that
    /// moves there. The noise goes to the hunt that best explains it, or starts one.
    pub fn report_noise(
        &mut self,
        squad: SquadId,
        position: Vec3,
        radius: f32,
        trust: f32,
    ) -> Result<()> {
        self.squads.check(squad)?;
        check_vector("position", position)?;
        check_range("radius", radius, 0.0..=100.0)?;
        check_range("trust", trust, 0.0..=1.0)?;
        if trust == 0.0 {
            return Ok(());
        }
        let rumour = Rumour {
            position,
            node: self.level.locate(position),
            radius,
            trust,
        };
        self.scratch.weigh(&self.level, &rumour);

        // A target in plain view explains only the noises around it, and they tell nothing new.
        let hunts = self.squads[squad].hunts.iter().enumerate();
        let explained = hunts.map(|(index, hunt)| {
            (
                index,
                hunt.belief.explains(&self.scratch),
                hunt.in_sight(self.time),
            )
        });
        let best = explained
            .filter(|&(_, fit, in_sight)| fit > 0.0 || !in_sight)
            .max_by(|a, b| a.1.total_cmp(&b.1));
        let index = match best {
            Some((_, _, true)) => return Ok(()),
            Some((index, ..)) => index,
            None => self.start_hunt(squad),
        };
        let (hunts, mut setting) = self.hunts(squad, self.time);
        hunts[index].belief.hear(&mut setting, &rumour);
        for &guard in &self.squads[squad].guards {
            let guard = &mut self.guards[guard];
            guard.searcher.rethink(&guard.body, position, self.time);
        }
        Ok(())
    }

    /// The guard cannot get to its goal. It stops, and takes another that is not near this one.
    ///
    /// A guard that makes no headway for two seconds does the same by itself.
    pub fn report_unreachable(&mut self, guard: GuardId) -> Result<()> {
        let Guard { body, searcher, .. } = self.guards.get_mut(guard)?;
        searcher.fail(body, self.time);
        self.planning.take_if(|planning| *planning == guard);
        Ok(())
    }

    fn start_hunt(&mut self, squad: SquadId) -> usize {
        let hunts = &mut self.squads[squad].hunts;
        hunts.push(Hunt {
            target: None,
            belief: Belief::new(&self.level, &self.model, self.time),
        });
        hunts.len() - 1
    }

    /// A squad's hunts, with all that their beliefs need.
    pub(super) fn hunts(&mut self, squad: SquadId, now: f64) -> (&mut [Hunt], Setting<'_>) {
        let Self {
            level,
            model,
            simd,
            squads,
            scratch,
            ..
        } = self;
        let squad = &mut squads[squad];
        (
            &mut squad.hunts,
            Setting {
                level,
                model,
                simd: *simd,
                watched: squad.watch.nodes(),
                scratch,
                now,
            },
        )
    }
}
