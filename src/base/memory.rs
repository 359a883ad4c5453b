//! Allocation that can be refused. An ordinary allocation that fails ends the process.
//!
//! Large arrays that a game can ask for any number of come from here. The small allocations around
//! them are ordinary ones, which are made only after [`check_room`].

use bytemuck::Zeroable;

use crate::base::error::{Error, Result};

/// The bytes that must be left over after a check, for small allocations such as a step's events.
const HEADROOM: usize = 1 << 20;

/// A list of `count` zeros. The system supplies its pages only as they are first written.
pub(crate) fn zeros<T: Zeroable>(count: usize) -> Result<Vec<T>> {
    bytemuck::try_zeroed_vec(count).map_err(|()| Error::OutOfMemory)
}

/// An empty list with room for `count` items.
pub(crate) fn with_capacity<T>(count: usize) -> Result<Vec<T>> {
    let mut list = Vec::new();
    (list.try_reserve_exact(count)).map_err(|_| Error::OutOfMemory)?;
    Ok(list)
}

/// Checks that `bytes` could be allocated now, with `HEADROOM` to spare.
pub(crate) fn check_room(bytes: usize) -> Result<()> {
    // The compiler would otherwise remove an allocation that is never used.
    std::hint::black_box(with_capacity::<u8>(bytes.saturating_add(HEADROOM))).map(drop)
}
