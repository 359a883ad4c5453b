//! Fuzzes the reader that `HUNCH_READER` names. One program serves all the readers, because each
//! would be slow to link.

#![no_main]

use std::path::PathBuf;
use std::sync::LazyLock;

use hunch_fuzz::{READERS, Reader};
use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};

static READER: LazyLock<&Reader> = LazyLock::new(|| {
    let name = std::env::var("HUNCH_READER").expect("HUNCH_READER names a reader");
    let mut readers = READERS.iter();
    readers.find(|it| it.name == name).expect("no such reader")
});

/// Writes the reader's samples to the folder that `HUNCH_CORPUS` names, for the fuzzer to start from.
fn sow() {
    let Some(folder) = std::env::var_os("HUNCH_CORPUS").map(PathBuf::from) else {
        return;
    };
    for (index, sample) in (READER.samples)().iter().enumerate() {
        assert!((READER.read)(sample), "sample {index} is refused");
        std::fs::write(folder.join(format!("sample-{index}")), sample).unwrap();
    }
}

fuzz_target!(init: sow(), |bytes: &[u8]| {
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
