//! Guards.

mod awareness;
mod body;

pub use awareness::Awareness;
pub(crate) use awareness::{Meter, Mind};
pub(crate) use body::Body;
