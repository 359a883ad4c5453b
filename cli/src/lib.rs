//! The command line's readers of files. They are a library so that the fuzzer can call them.

pub mod import;
pub mod progress;
