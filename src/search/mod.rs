//! Where each guard should go and look.
//!
//! Guards choose in turn, each taking the route that shows the most belief per second that no squad
//! mate has claimed: sequential allocation, from Hollinger, Singh, Djugash and Kehagias, "Efficient
//! Multi-robot Search for a Moving Target" (2009).

mod gaze;
mod job;
mod planner;
mod route;
mod searcher;
mod survey;
mod viewpoints;
mod worth;

pub(crate) use gaze::Gaze;
pub(crate) use job::{Aim, Job, LONGEST_HORIZON};
pub(crate) use planner::Planner;
pub use route::MAX_CORNERS;
pub(crate) use searcher::Searcher;
pub(crate) use viewpoints::Viewpoints;
pub(crate) use worth::Worth;
