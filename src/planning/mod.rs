//! Where each guard should go and look.
//!
//! Guards choose in turn, each taking the route that shows the most belief per second that no squad
//! mate has claimed: sequential allocation, from Hollinger, Singh, Djugash and Kehagias, "Efficient
//! Multi-robot Search for a Moving Target" (2009).

mod budget;
mod coverage;
mod gaze;
mod navigator;
mod planner;
mod request;
mod route;
mod scheduler;
mod survey;
mod viewpoints;
mod worth;

pub(crate) use budget::{PerGuard, flight_budget};
pub(crate) use coverage::Coverage;
pub(crate) use gaze::Gaze;
pub(crate) use navigator::Navigator;
pub(crate) use planner::Planner;
pub(crate) use request::{Aim, LONGEST_HORIZON, Objective, PlanRequest};
pub use route::MAX_CORNERS;
pub(crate) use scheduler::{PlanInProgress, Scheduler};
pub(crate) use viewpoints::Viewpoints;
pub(crate) use worth::Worth;
