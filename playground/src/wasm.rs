//! The module's exports. The page writes a request into one buffer, and reads the reply from another.

use std::cell::RefCell;

use serde_json::json;

use crate::requests::Playground;

#[derive(Default)]
struct State {
    playground: Playground,
    input: Vec<u8>,
    output: Vec<u8>,
}

thread_local! {
    static STATE: RefCell<State> = RefCell::default();
}

#[link(wasm_import_module = "page")]
#[cfg(target_family = "wasm")]
unsafe extern "C" {
    safe fn progress(share: f32);
}

/// Tells the page what share of a long request is done.
pub fn tell_progress(#[cfg_attr(not(target_family = "wasm"), allow(unused))] share: f32) {
    #[cfg(target_family = "wasm")]
    progress(share);
}

/// Makes room for a request and its attachment, which together have `length` bytes.
#[unsafe(no_mangle)]
extern "C" fn playground_input(length: usize) -> *mut u8 {
    STATE.with_borrow_mut(|state| {
        state.input = vec![0; length];
        state.input.as_mut_ptr()
    })
}

/// Answers the request in the input's first `length` bytes. The reply has the lengths of its JSON and of its data,
/// as little-endian 32-bit numbers, and then each of those.
#[unsafe(no_mangle)]
extern "C" fn playground_call(length: usize) -> *const u8 {
    STATE.with_borrow_mut(|state| {
        let ((request, attachment), mut data) = (state.input.split_at(length), Vec::new());
        let reply = match state.playground.call(request, attachment, &mut data) {
            Ok(value) => format!("{{\"value\":{value}}}"),
            Err(error) => json!({ "error": format!("{error:#}") }).to_string(),
        };
        let [text_length, data_length] =
            [reply.len(), data.len()].map(|it| (it as u32).to_le_bytes());
        state.output = [&text_length, &data_length, reply.as_bytes(), &data].concat();
        state.output.as_ptr()
    })
}
