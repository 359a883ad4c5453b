//! The library, through its public API.

#[path = "../common/mod.rs"]
mod common;

mod architecture;
mod belief;
mod doorways;
mod editing;
mod evasion;
mod flight;
mod ground;
mod leaks;
mod levels;
mod navmeshes;
mod open_ground;
mod paths;
mod reports;
mod rooms;
mod search;
mod worlds;
