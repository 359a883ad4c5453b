//! The editor's Check button. Only the library that the editor loads has this module.
//!
//! The `plugin` starts a `child` Godot, whose main loop in `game` runs the scene and checks it. So
//! scripts build the scene as they do in play, and none of them can harm the editor. The child
//! writes its `findings` to a file, which the `panel` lists and `drawing` shows over the viewports.

mod child;
mod drawing;
mod findings;
mod focus;
mod game;
mod panel;
mod plugin;
