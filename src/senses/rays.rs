//! Batches of rays for the game to cast, for cover that moves.

use glam::Vec3;
use smallvec::SmallVec;

use super::Percept;
use super::sightline::Sightline;
use crate::base::ids::{GuardId, Table, TargetId};
use crate::base::ray::{Answer, Ray};
use crate::base::sorting::pack;

/// One guard's sight lines, one to each target that the level's own geometry does not hide.
pub(crate) type Sightlines = SmallVec<[Sightline; 2]>;

pub(crate) struct Rays {
    pub sightlines: Table<GuardId, Sightlines>,
    pub last_ticket: u32,
    pub max_rays: u32,
    /// Working memory: the lines that want a ray, as sort keys of a priority, a guard and an index.
    waiting: Vec<u128>,
}

impl Rays {
    pub fn new(max_rays: u32) -> Self {
        Self {
            sightlines: Table::default(),
            last_ticket: 0,
            max_rays,
            waiting: Vec::new(),
        }
    }

    /// Fills `rays` with the most urgent ones, and returns how many it wrote.
    pub fn take(&mut self, rays: &mut [Ray], now: f64) -> usize {
        self.waiting.clear();
        for (guard, lines) in self.sightlines.iter() {
            let id = u64::from(guard);
            self.waiting
                .extend((0..).zip(lines).filter_map(|(index, line)| {
                    let urgency = !line.priority(now)?.to_bits();
                    Some(pack([urgency, (id >> 32) as u32, id as u32, index]))
                }));
        }
        self.waiting.sort_unstable();
        let count = self
            .waiting
            .len()
            .min(rays.len())
            .min(self.max_rays as usize);
        for (ray, &key) in rays[..count].iter_mut().zip(&self.waiting) {
            let (guard, index) = ((key >> 32) as u64, key as u32 as usize);
            self.last_ticket = self.last_ticket.wrapping_add(1).max(1);
            *ray = self.sightlines[GuardId::from(guard)][index].ask(self.last_ticket, now);
        }
        count
    }

    pub fn answer(&mut self, answers: &[Answer]) {
        for answer in answers {
            let mut lines = self.sightlines.iter_mut().flat_map(|(_, lines)| lines);
            lines.any(|line| line.answer(answer.ticket, answer.blocked != 0));
        }
    }

    /// Whether the game's rays, if it casts any, agree that the guard can see the target.
    pub(super) fn confirm(
        &mut self,
        guard: GuardId,
        eye: Vec3,
        target: TargetId,
        percept: &Percept,
        now: f64,
    ) -> bool {
        if self.max_rays == 0 {
            return true;
        }
        let lines = &mut self.sightlines[guard];
        let index = lines
            .iter()
            .position(|line| line.target == target)
            .unwrap_or_else(|| {
                lines.push(Sightline::new(target, now));
                lines.len() - 1
            });
        lines[index].confirms(eye, percept, now)
    }

    /// Drops the lines to targets that have been out of view for a while.
    pub fn forget_unused(&mut self, now: f64) {
        for (_, lines) in self.sightlines.iter_mut() {
            lines.retain(|line| !line.is_forgotten(now));
        }
    }
}
