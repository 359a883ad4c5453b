//! What the library asks of the allocator: nothing in a frame, no more after a day than after an
//! hour, and little for input that it refuses.

#![allow(unsafe_code, reason = "counting allocations takes an allocator")]

#[path = "../common/mod.rs"]
mod common;

mod frames;
mod household;
mod levels;
mod limits;
mod shortage;
mod soak;

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
    /// Bytes. Past the cap an allocation fails, which aborts the tests unless it may be refused.
    static IN_USE: Cell<isize> = const { Cell::new(0) };
    static CAP: Cell<isize> = const { Cell::new(isize::MAX) };
}

struct Counting;

// SAFETY: it forwards to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let in_use = IN_USE.get() + layout.size() as isize;
        if in_use > CAP.get() {
            return std::ptr::null_mut();
        }
        IN_USE.set(in_use);
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        IN_USE.set(IN_USE.get() - layout.size() as isize);
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;
