//! What a JavaScript host needs beside the C ABI: memory for its arguments, and the cause of a trap.

use std::alloc::{Layout, alloc, dealloc};
use std::io::Write;

use super::call::MESSAGE_SIZE;

/// Enough for any type in the ABI.
const ALIGNMENT: usize = 8;

/// A block of `size` bytes, or null if that is 0 or cannot be had.
#[unsafe(no_mangle)]
pub extern "C" fn hunch_wasm_allocate(size: usize) -> *mut u8 {
    let layout = Layout::from_size_align(size, ALIGNMENT).ok();
    // SAFETY: the size is not 0.
    (layout.filter(|_| size > 0)).map_or(std::ptr::null_mut(), |layout| unsafe { alloc(layout) })
}

/// Frees a block that `hunch_wasm_allocate` gave for the same `size`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_wasm_free(block: *mut u8, size: usize) {
    unsafe { dealloc(block, Layout::from_size_align_unchecked(size, ALIGNMENT)) }
}

/// A panic cannot unwind here, so it traps. This has it first write its message to `message`, which
/// must be `MESSAGE_SIZE` zeros that are never freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_wasm_report_panics(message: usize) {
    std::panic::set_hook(Box::new(move |panic| {
        // SAFETY: the caller has given the block up, and the last byte stays 0.
        let mut text =
            unsafe { std::slice::from_raw_parts_mut(message as *mut u8, MESSAGE_SIZE - 1) };
        // A message that is too long is cut short.
        _ = write!(text, "{panic}");
    }));
}
