//! What the benchmark and the misuse test need from inside: the belief kernel, the C ABI and the
//! ages of plans.

pub use crate::ffi::internals::*;
pub use crate::graph::HopMatrix;
pub use crate::world::internals::{Ages, ages};
use crate::{Level, Motion};

/// The equal split's matrix as `(column, weight)` rows, and laid out for the kernel.
pub fn equal_split(level: &Level) -> (Vec<Vec<(u32, f32)>>, HopMatrix) {
    let chain = level.transitions(Motion::EqualSplit);
    let rows = level.nodes().map(|node| chain.rows[node].to_vec());
    (rows.collect(), chain.matrix.clone())
}

/// The instruction sets that this CPU can run the kernel on, best first.
pub fn instruction_sets() -> Vec<(&'static str, fearless_simd::Level)> {
    crate::base::simd::instruction_sets()
}
