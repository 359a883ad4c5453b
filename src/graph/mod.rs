//! Shortest-path searches and Markov chains over numbered nodes.
//!
//! There are two searches, because `ExactSearch` gives exact costs and can aim at a goal, while `Flood`
//! gives up some exactness to be fast enough for every frame.

mod bucket_queue;
mod components;
mod exact_search;
mod flood;
mod hop;

use bucket_queue::BucketQueue;
pub(crate) use components::Components;
pub(crate) use exact_search::{ExactSearch, NO_NODE};
pub(crate) use flood::Flood;
pub use hop::HopMatrix;
