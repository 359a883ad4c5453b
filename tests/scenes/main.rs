//! Scenes that guards must get right, with default settings. Most come from complaints about
//! shipped games.

#[path = "../common/mod.rs"]
mod common;

mod fixtures;
mod hearing;
mod members;
mod rays;
mod routines;
mod ruling_out;
mod saving;
mod searching;
mod setters;
mod sight;
mod solids;
mod squads;
