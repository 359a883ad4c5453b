//! Hunch as a Godot 4 extension. It converts and forwards, and holds no game logic.
//!
//! `world`, `level`, `graph` and `profiles` wrap the library, in metres and by id. A `stage`
//! connects one world to the `nodes` of a scene. `import` reads a level out of a scene, `baking`
//! spreads that level's bake over many frames, and `editor` adds the buttons and gizmos. The
//! feature `check` adds the level checker, for the library that only the editor loads. Doc comments
//! on whatever is registered with Godot become its F1 help.

mod baking;
#[cfg(feature = "check")]
mod check;
mod check_files;
mod constants;
mod editor;
mod failure;
mod files;
mod graph;
mod import;
mod level;
mod lock;
mod nodes;
mod profiles;
mod records;
mod space;
mod stage;
mod world;

use godot::prelude::*;

struct Extension;

// SAFETY: the trait asks for nothing but that Godot loads this library as an extension.
#[gdextension(entry_symbol = hunch_godot_init)]
unsafe impl ExtensionLibrary for Extension {}
