//! Scenes that guards must get right, with default settings. Most come from complaints about
//! shipped games.

#[path = "../common/mod.rs"]
mod common;

mod areas;
mod armed;
mod bodies;
mod bypasses;
mod changed_levels;
mod chores;
mod civilians;
mod clues;
mod commitment;
mod cones;
mod cues;
mod cut_offs;
mod disguises;
mod doors;
mod drawing;
mod errands;
mod exits;
mod fixtures;
mod footsteps;
mod gaps;
mod habits;
mod hearing;
mod keys;
mod lamps;
mod leads;
mod local_changes;
mod manner;
mod mazes;
mod members;
mod open_ground;
mod phases;
mod postures;
mod rays;
mod routines;
mod ruling_out;
mod saving;
mod screens;
mod searching;
mod setters;
mod sight;
mod solids;
mod squads;
mod stranding;
mod teleporters;
