//! How much effort a tick may spend on planning, and how often each guard gets a plan.
//!
//! Effort is counted, never timed, so that every CPU does the same work in the same tick. A unit is
//! about the cost of scoring one viewpoint.

use crate::agents::Guard;

/// Plans and flights get the effort that is left after hearing and looking, but never less than the
/// whole budget divided by this.
const LEAST_SHARE: i32 = 8;

/// A time that grows with the number of guards in the world, so that a crowd costs less per guard.
#[derive(Clone, Copy)]
pub(crate) struct PerGuard {
    pub seconds: f64,
    pub least: f64,
    pub most: f64,
}

impl PerGuard {
    pub fn for_crowd(self, guard_count: usize) -> f64 {
        (self.seconds * guard_count as f64).clamp(self.least, self.most)
    }
}

/// Hunters and calm guards wait in separate queues, each with its own planner and budget, so that a
/// hunt cannot change when calm guards get their plans.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum PlanQueue {
    Hunting,
    Calm,
}

impl PlanQueue {
    pub fn of(guard: &Guard) -> Self {
        guard.hunted().map_or(Self::Calm, |_| Self::Hunting)
    }

    /// The queue's effort in a tick that has already `spent` some.
    pub fn budget(self, guard_count: usize, spent: i32) -> i32 {
        let (least, per_guard) = match self {
            Self::Hunting => (1900, 24),
            Self::Calm => (400, 8),
        };
        let whole = (per_guard * guard_count).max(least) as i32;
        (whole - spent).max(whole / LEAST_SHARE)
    }

    /// The queue pauses for the tick once the views that it has used would take this many masks to
    /// compute. Any of them may be new, and the pause must not depend on which are.
    pub fn most_masks(self, guard_count: usize, spent: i32) -> usize {
        let masks_per_effort = match self {
            Self::Hunting => 7,
            Self::Calm => 20,
        };
        masks_per_effort * self.budget(guard_count, spent / 2) as usize
    }

    /// The seconds between one guard's plans.
    pub fn interval(self, guard_count: usize) -> f64 {
        let (seconds, least, most) = match self {
            Self::Hunting => (0.06, 0.5, 1.8),
            Self::Calm => (0.5, 2.0, 16.0),
        };
        PerGuard {
            seconds,
            least,
            most,
        }
        .for_crowd(guard_count)
    }
}

/// The effort that a tick which has already `spent` some may spend on measuring guards' walks to leads.
pub(crate) fn duty_budget(guard_count: usize, spent: i32) -> i32 {
    let whole = 600 + 4 * guard_count as i32;
    (whole - spent / 2).max(whole / LEAST_SHARE)
}

/// The effort that a tick may spend on choosing where guards look. A unit is one mask of a view.
pub(crate) fn gaze_budget(guard_count: usize) -> i32 {
    1200 + 24 * guard_count as i32
}

/// The effort that is left for flights, which share the hunters' budget.
pub(crate) fn flight_budget(guard_count: usize, spent: i32) -> i32 {
    PlanQueue::Hunting.budget(guard_count, spent)
}
