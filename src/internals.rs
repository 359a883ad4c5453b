//! What the benchmark and the misuse test need from inside: the belief kernel, the C ABI and the
//! ages of plans.

use crate::Level;
pub use crate::ffi::internals::*;
pub use crate::graph::HopMatrix;
use crate::level::transitions;
pub use crate::world::internals::{Ages, ages};

/// The equal split's matrix as `(column, weight)` rows, and laid out for the kernel.
pub fn equal_split(level: &Level) -> (Vec<Vec<(u32, f32)>>, HopMatrix) {
    let rows = transitions::equal_split(level);
    (
        level.nodes().map(|node| rows[node].to_vec()).collect(),
        HopMatrix::new(&rows),
    )
}

/// The instruction sets that this CPU can run the kernel on, best first.
pub fn instruction_sets() -> Vec<(&'static str, fearless_simd::Level)> {
    crate::base::simd::instruction_sets()
}
