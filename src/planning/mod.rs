//! Where each guard should go and look.
//!
//! Guards choose in turn, each taking the route that shows the most belief per second that no squad
//! mate has claimed: sequential allocation, from Hollinger, Singh, Djugash and Kehagias, "Efficient
//! Multi-robot Search for a Moving Target" (2009).
//!
//! These terms are used throughout:
//!
//! - A node's *worth* is the value of seeing it. For a hunter it comes from the belief, and for a
//!   free patrol from how long the node has gone unwatched.
//! - A *viewpoint* is one of a sparse set of nodes that plans choose among. Its *sector* is the
//!   group of nearby nodes that it stands for, and has the same index. `level::Sectors` chooses them.
//! - A *way* is a candidate path from the guard through viewpoints. It *shows* the worth of the
//!   nodes that come into view along it. The best way becomes the guard's *route*, a list of
//!   corners.
//! - A *claim* marks nodes that a guard is about to see, which lowers their worth to its *mates*,
//!   the other guards of its squad.
//! - *Effort* is a count of work done, which stands in for time so that every CPU makes the same
//!   plans. One unit is about the cost of scoring one viewpoint.

mod avoidance;
mod blind_spots;
mod budget;
mod claims;
mod coverage;
mod gaze;
mod head;
mod manner;
mod navigator;
mod patches;
mod planner;
mod pursuit;
mod regions;
mod request;
mod rerouting;
mod route;
mod scheduler;
mod setbacks;
mod sights;
mod survey;
mod travel;
mod turning;
mod worth;

pub(crate) use avoidance::is_in_line;
pub(crate) use budget::{PerGuard, duty_budget, flight_budget, gaze_budget};
pub(crate) use coverage::{Coverage, SavedViews};
pub(crate) use gaze::Gaze;
pub(crate) use navigator::{Goal, Navigator};
pub(crate) use planner::Planner;
pub(crate) use pursuit::Pursuit;
pub(crate) use request::{Aim, LONGEST_HORIZON, Objective, PlanRequest};
pub use route::MAX_CORNERS;
pub(crate) use scheduler::{PlanInProgress, Scheduler};
pub(crate) use turning::Step;
pub(crate) use worth::Worth;
