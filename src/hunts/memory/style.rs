//! Whether a target tends to keep moving, to hide or to evade.
//!
//! The squad keeps the probability that the target has each of those three *styles*, or none. At a find,
//! the parts of the belief at that place say how well each style would have predicted it, and so does
//! whether the target is moving. Arrays are in the order of `Belief::tendencies`.

use crate::base::math::is_share;

/// The probability of each style, and last of none, before the squad has learnt anything.
const PRIOR: [f32; 4] = [0.12, 0.12, 0.12, 0.64];
/// A target with a style keeps to it this often, and otherwise does what any target might.
const CONSISTENCY: f32 = 0.8;
/// Any target runs at first, so only this share of a find on the run counts towards keeping moving.
const RUN_EVIDENCE: f32 = 0.25;
/// No probability falls below this, so that a target who changes its style is soon found out.
const LEAST_CHANCE: f32 = 0.01;

#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub chances: [f32; 4],
    /// How many finds it has learnt from. It fades.
    pub count: f32,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            chances: PRIOR,
            count: 0.0,
        }
    }
}

/// How many times as often as `usual` a target does each thing, given the probability of each style.
fn tendencies(styles: [f32; 3], usual: [f32; 3]) -> [f32; 3] {
    let free = 1.0 - CONSISTENCY * styles.iter().sum::<f32>();
    [0, 1, 2].map(|kind| free + CONSISTENCY * styles[kind] / usual[kind].max(0.05))
}

impl Style {
    /// Whether this saved style is valid.
    pub fn fits(&self) -> bool {
        self.count >= 0.0
            && self.chances.iter().sum::<f32>() < 1.1
            && (self.chances.iter()).all(|&chance| is_share(chance) && chance >= LEAST_CHANCE / 2.0)
    }

    /// The tendencies for a belief, whose target would otherwise do each thing with the `usual` chance.
    /// They are all 1 before the first find, and with no `reliance`.
    pub(super) fn tendencies(&self, usual: [f32; 3], reliance: f32) -> [f32; 3] {
        let [now, before] = [self.chances, PRIOR].map(|[a, b, c, _]| tendencies([a, b, c], usual));
        [0, 1, 2].map(|kind| 1.0 + reliance * (now[kind] / before[kind] - 1.0))
    }

    /// Learns from a find. `evidence` is how well each part of a belief with no tendencies explains it,
    /// the running part last.
    pub(super) fn add(&mut self, mut evidence: [f32; 4], usual: [f32; 3]) {
        let whole: f32 = evidence.iter().sum();
        evidence[0] += RUN_EVIDENCE * evidence[3];
        evidence[3] *= 1.0 - RUN_EVIDENCE;
        for (style, chance) in self.chances.iter_mut().enumerate() {
            let factors = tendencies([0, 1, 2].map(|kind| f32::from(kind == style)), usual);
            let resting: f32 = factors
                .iter()
                .zip(evidence)
                .map(|(factor, part)| factor * part)
                .sum();
            *chance *= (resting + evidence[3]) / whole;
        }
        let sum: f32 = self.chances.iter().sum();
        self.chances = self.chances.map(|chance| (chance / sum).max(LEAST_CHANCE));
        self.count += 1.0;
    }

    pub(super) fn fade(&mut self, factor: f32) {
        self.count *= factor;
        for (chance, prior) in self.chances.iter_mut().zip(PRIOR) {
            *chance = prior + (*chance - prior) * factor;
        }
        if self.count < super::LEAST_COUNT {
            *self = Self::default();
        }
    }
}
