//! A list of remembered places or ways, and how far it can be trusted to predict the next.
//!
//! The model is a Chinese restaurant process (Aldous 1985). A target picks an old mark in proportion
//! to its count, or somewhere new in proportion to its *novelty*. The squad keeps a probability for
//! each of a few novelties, and updates them by Bayes' rule. So a memory gains weight only by
//! predicting later finds, and a target who never repeats itself soon makes it count for nothing.

use glam::{Vec2, Vec3};
use smallvec::SmallVec;

use super::LEAST_COUNT;
use crate::base::ids::FixtureId;
use crate::base::math::is_share;

/// The most marks in a list. A new one replaces the one with the lowest count.
pub(super) const MAX_MARKS: usize = 12;

/// The novelties of a target with strong habits, with weak ones and with none.
const NOVELTIES: [f32; 3] = [1.0, 5.0, 1e4];
/// The probability of each novelty before the squad has learnt anything.
const PRIOR: [f32; 3] = [0.2, 0.1, 0.7];
/// No probability falls below this, so that a target who changes its ways is soon found out.
const LEAST_TRUST: f32 = 0.005;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mark {
    pub position: Vec3,
    /// `None` if the level has no floor there now.
    pub node: Option<u32>,
    /// For a way, the direction in which the target went.
    pub direction: Vec2,
    /// For a way, where the target had come from.
    pub origin: Vec3,
    /// For a place, the hiding spot that the target was in.
    pub spot: FixtureId,
    /// How often the target was seen here. It fades.
    pub count: f32,
    /// When an event last told the game that a guard was going here.
    pub recalled_at: Option<f64>,
}

#[derive(Clone)]
pub(crate) struct Marks {
    /// The latest comes last.
    pub list: SmallVec<[Mark; MAX_MARKS]>,
    /// The probability of each novelty.
    pub trust: [f32; 3],
}

impl Default for Marks {
    fn default() -> Self {
        Self {
            list: SmallVec::new(),
            trust: PRIOR,
        }
    }
}

impl Marks {
    /// Whether these saved marks are valid on a level of `node_count` nodes.
    pub fn fit(&self, node_count: usize) -> bool {
        self.list.len() <= MAX_MARKS
            && (self.trust.iter()).all(|&trust| is_share(trust) && trust >= LEAST_TRUST / 2.0)
            && self.list.iter().all(|mark| {
                (0.0..=1e9).contains(&mark.count)
                    && mark.direction.length_squared() < 2.0
                    && mark.node.is_none_or(|node| (node as usize) < node_count)
            })
    }

    /// The marks that are on the level, each with its node.
    pub(super) fn on_level(&self) -> impl Iterator<Item = (&Mark, u32)> {
        self.list.iter().filter_map(|mark| Some((mark, mark.node?)))
    }

    fn total(&self) -> f32 {
        self.on_level().map(|(mark, _)| mark.count).sum()
    }

    /// The chance that the target picks a mark next, for each unit of the mark's count, and the chance
    /// that it picks somewhere new.
    pub(super) fn chances(&self) -> (f32, f32) {
        self.chances_if(self.trust)
    }

    /// The same, with another probability for each novelty.
    pub(super) fn chances_if(&self, trust: [f32; 3]) -> (f32, f32) {
        let total = self.total();
        let each = trust.into_iter().zip(NOVELTIES);
        each.fold((0.0, 0.0), |(old, new), (trust, novelty)| {
            let share = trust / (total + novelty);
            (old + share, new + share * novelty)
        })
    }

    /// From 0 to 1: how much is left of the squad's first suspicion that the target has habits.
    pub(super) fn credit(&self) -> f32 {
        ((self.trust[0] + self.trust[1]) / (PRIOR[0] + PRIOR[1])).min(1.0)
    }

    /// Adds a sighting. Its count is the chance that it is of this list's kind. `is_same` says whether
    /// it repeats a mark, and `luck` is the chance that a target with no habits repeats a given one.
    pub(super) fn add(&mut self, new: Mark, luck: f32, is_same: impl Fn(&Mark) -> bool) {
        if new.count < LEAST_COUNT {
            return;
        }
        let total = self.total();
        let count_of = |&index: &usize| self.list[index].count.to_bits();
        let same = (0..self.list.len())
            .filter(|&index| is_same(&self.list[index]))
            .max_by_key(count_of);
        let least = (0..self.list.len())
            .min_by_key(count_of)
            .filter(|_| self.list.len() == MAX_MARKS);
        let repeats = same.map_or(0.0, |index| self.list[index].count);
        for (trust, novelty) in self.trust.iter_mut().zip(NOVELTIES) {
            let likelihood = (novelty + repeats / luck) / (novelty + total);
            *trust *= 1.0 + new.count * (likelihood - 1.0);
        }
        let sum: f32 = self.trust.iter().sum();
        self.trust = self.trust.map(|trust| (trust / sum).max(LEAST_TRUST));

        if let Some(index) = same.or(least) {
            self.list.remove(index);
        }
        self.list.push(Mark {
            count: repeats + new.count,
            ..new
        });
    }

    pub(super) fn fade(&mut self, factor: f32) {
        self.list.retain(|mark| {
            mark.count *= factor;
            mark.count >= LEAST_COUNT
        });
        for (trust, prior) in self.trust.iter_mut().zip(PRIOR) {
            *trust = prior + (*trust - prior) * factor;
        }
    }
}
