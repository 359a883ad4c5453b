//! Batches of rays for the game to cast, for cover that moves.

use std::cmp::Reverse;

use super::{Call, World};
use crate::base::ids::{GuardId, TargetId};
use crate::base::ray::{Answer, Ray};
use crate::senses::{Percept, Sightline};

impl World {
    /// Fills `rays` with the most pressing, up to the world's `max_rays`, and says how many that
    /// is.
    ///
    /// Call it once after each step. A guard then sees a target only if the game says that it can,
    /// as well as the level.
    pub fn take_rays(&mut self, rays: &mut [Ray]) -> usize {
        self.note(|| Call::TakeRays(rays.len() as u32));
        let now = self.state.time;
        self.askers.clear();
        for (id, guard) in self.state.guards.iter() {
            let wants = guard
                .sightlines
                .iter()
                .enumerate()
                .filter_map(|(index, line)| Some((line.priority(now)?, index)));
            self.askers.extend(
                wants.map(|(priority, index)| (Reverse(priority.to_bits()), id.into(), index)),
            );
        }
        self.askers.sort_unstable();
        let count = self
            .askers
            .len()
            .min(rays.len())
            .min(self.model.def.max_rays as usize);
        for (ray, &(_, guard, index)) in rays[..count].iter_mut().zip(&self.askers) {
            self.state.last_ticket = self.state.last_ticket.wrapping_add(1).max(1);
            *ray = self.state.guards[GuardId::from(guard)].sightlines[index]
                .ask(self.state.last_ticket, now);
        }
        count
    }

    /// Takes the game's answers, in any order and whenever they come. One that is no longer wanted
    /// is ignored, and a ray that is never answered is asked again.
    pub fn answer_rays(&mut self, answers: &[Answer]) {
        self.note(|| Call::AnswerRays(answers.to_vec()));
        for answer in answers {
            let mut lines = self
                .state
                .guards
                .iter_mut()
                .flat_map(|(_, guard)| &mut guard.sightlines);
            lines.any(|line| line.answer(answer.ticket, answer.blocked != 0));
        }
    }

    /// Whether the game's rays, if it casts any, let the guard have this percept.
    pub(super) fn is_confirmed(
        &mut self,
        guard: GuardId,
        target: TargetId,
        percept: &Percept,
        now: f64,
    ) -> bool {
        if self.model.def.max_rays == 0 {
            return true;
        }
        let guard = &mut self.state.guards[guard];
        let index = guard
            .sightlines
            .iter()
            .position(|line| line.target == target)
            .unwrap_or_else(|| {
                guard.sightlines.push(Sightline::new(target, now));
                guard.sightlines.len() - 1
            });
        guard.sightlines[index].confirms(guard.body.eye(), percept, now)
    }
}
