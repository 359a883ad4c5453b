//! Where each guard should go and look.
//!
//! Guards choose in turn, each taking the route that shows the most belief per second that no squad
//! mate has claimed: sequential allocation, from Hollinger, Singh, Djugash and Kehagias, "Efficient
//! Multi-robot Search for a Moving Target" (2009).

mod body;
mod gaze;
mod planner;
mod route;
mod searcher;
mod survey;
mod viewpoints;

pub(crate) use body::Body;
pub use body::GuardDef;
pub(crate) use planner::Planner;
pub use route::MAX_CORNERS;
pub(crate) use searcher::{Aim, Searcher};
pub(crate) use viewpoints::Viewpoints;
