//! What every other module builds on: errors, ids, geometry, SIMD, sets of nodes, sliced work, CBOR
//! and file headers.

pub mod cbor;
pub mod clock;
pub mod envelope;
pub mod error;
pub mod ids;
pub mod lanes;
pub mod math;
pub mod memory;
pub mod names;
pub mod node_set;
pub mod node_values;
pub mod pace;
pub mod ray;
pub mod rows;
pub mod simd;
pub mod sorting;

/// For serde's `skip_serializing_if`, so that a file leaves out a field that has its default.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
