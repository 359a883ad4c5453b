//! Measures how purposeful a squad looks, from where its guards stand and nothing else.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::TICK;

/// A guard's direction of travel is measured over strides of at least this many metres, ignoring
/// height. That is more than a cell's diagonal, so a zigzag from cell to cell does not count as
/// turning.
const STRIDE: f32 = 2.0;

/// The cosine of just over 135°. Turns of exactly 135° are common on grids, and rounding must not
/// decide whether they count.
const REVERSAL_COSINE: f32 = -0.708;

/// Guards within this many metres of each other, in a straight line, count as bunched.
const BUNCHED_WITHIN: f32 = 3.0;

#[derive(Clone, Copy, Default)]
pub struct Tally {
    guard_ticks: u64,
    bunched_ticks: u64,
    reversals: u64,
}

impl Tally {
    pub fn add(self, other: Self) -> Self {
        Self {
            guard_ticks: self.guard_ticks + other.guard_ticks,
            bunched_ticks: self.bunched_ticks + other.bunched_ticks,
            reversals: self.reversals + other.reversals,
        }
    }

    /// The mean rate for one guard.
    pub fn reversals_per_minute(self) -> f64 {
        60.0 * self.reversals as f64 / (self.guard_ticks.max(1) as f64 * f64::from(TICK))
    }

    pub fn bunched_share(self) -> f64 {
        self.bunched_ticks as f64 / self.guard_ticks.max(1) as f64
    }
}

pub struct Purpose {
    /// Where each guard's last stride ended, and its direction, which is zero before the first.
    strides: Vec<(Vec2, Vec2)>,
    pub tally: Tally,
}

impl Purpose {
    pub fn new(positions: &[Vec3]) -> Self {
        Self {
            strides: positions
                .iter()
                .map(|position| (position.xz(), Vec2::ZERO))
                .collect(),
            tally: Tally::default(),
        }
    }

    /// Counts a tick that left the guards at `positions`.
    pub fn record(&mut self, positions: &[Vec3]) {
        for (position, (end, direction)) in positions.iter().zip(&mut self.strides) {
            let stride = position.xz() - *end;
            if stride.length() >= STRIDE {
                let onward = stride.normalize();
                self.tally.reversals += u64::from(onward.dot(*direction) < REVERSAL_COSINE);
                (*end, *direction) = (position.xz(), onward);
            }
            // This count includes the guard itself.
            let near = positions
                .iter()
                .filter(|other| other.distance(*position) <= BUNCHED_WITHIN);
            self.tally.bunched_ticks += u64::from(near.count() > 1);
            self.tally.guard_ticks += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each tick lists every guard's cell.
    fn tally<const GUARDS: usize>(ticks: impl IntoIterator<Item = [(i32, i32); GUARDS]>) -> Tally {
        let mut ticks =
            (ticks.into_iter()).map(|cells| cells.map(|(x, z)| Vec3::new(x as f32, 0.0, z as f32)));
        let mut purpose = Purpose::new(&ticks.next().unwrap());
        ticks.for_each(|positions| purpose.record(&positions));
        purpose.tally
    }

    #[test]
    fn zigzags_and_corners_are_not_reversals() {
        assert_eq!(tally((0..20).map(|x| [(x, x % 2)])).reversals, 0);
        assert_eq!(
            tally([0, 1, 2, 3, 2, 3, 4, 5, 4, 5, 6].map(|x| [(x, 0)])).reversals,
            0
        );
        assert_eq!(
            tally([(0, 0), (2, 0), (2, 2), (4, 0)].map(|cell| [cell])).reversals,
            0
        );
    }

    #[test]
    fn each_turn_back_counts_once_even_after_a_pause() {
        let pacing = tally([0, 1, 2, 3, 4, 4, 4, 3, 2, 1, 0, 1, 2].map(|x| [(x, 0)]));
        assert_eq!(pacing.reversals, 2);
        assert_eq!(pacing.reversals_per_minute(), 40.0);
    }

    #[test]
    fn only_guards_near_a_mate_are_bunched() {
        assert_eq!(
            tally([[(0, 0), (3, 0), (7, 0), (20, 0)]; 3]).bunched_share(),
            0.5
        );
    }
}
