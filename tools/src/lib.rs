//! What the command line, the level checker and the playground share. It uses only Hunch's public
//! API, and touches no file, so it also compiles to WebAssembly.

mod bodies;
mod map;
pub mod replay;
pub mod scene;
mod storeys;
pub mod text;

pub use bodies::{Task, moved, obey_orders, tasks, walk};
pub use map::Map;
pub use scene::Scene;
pub use storeys::Storeys;
