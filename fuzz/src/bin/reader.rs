//! Fuzzes the reader that `HUNCH_READER` names. One program serves all the readers, because each
//! would be slow to link.

#![no_main]

use std::sync::LazyLock;

use hunch_fuzz::{READERS, Reader};
use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};

static READER: LazyLock<&Reader> = LazyLock::new(|| {
    let name = std::env::var("HUNCH_READER").expect("HUNCH_READER names a reader");
    let mut readers = READERS.iter();
    readers.find(|it| it.name == name).expect("no such reader")
});

fuzz_target!(|bytes: &[u8]| {
    (READER.read)(bytes);
});

fuzz_mutator!(|bytes: &mut [u8], size: usize, most: usize, seed: u32| {
    let mut random = fastrand::Rng::with_seed(seed.into());
    let edited = random
        .bool()
        .then(|| (READER.edit)(&bytes[..size], &mut random));
    match edited.filter(|edited| edited.len() <= most) {
        Some(edited) => {
            bytes[..edited.len()].copy_from_slice(&edited);
            edited.len()
        }
        None => fuzzer_mutate(bytes, size, most),
    }
});
