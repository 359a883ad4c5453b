//! Plays a recording again, says why the guards did what they did, and keeps frames to draw.

mod frame;
mod reasons;
mod story;
mod viewing;

pub use frame::{
    FOG_SHADES_PER_DECADE, Figure, Frame, belief_of_shade, clear_length, hunted_belief,
};
pub use story::{Entry, Story};
pub use viewing::{Sampling, Viewing};
