//! Normalises text files from different editors and platforms.

use anyhow::{Context, Result, bail};

/// Refuses UTF-16, which Windows PowerShell writes by default, with a byte-order mark or without.
pub fn not_utf16(bytes: &[u8]) -> Result<&[u8]> {
    match bytes {
        [0xff, 0xfe, ..]
        | [0xfe, 0xff, ..]
        | [1..=255, 0, 1..=255, 0, ..]
        | [0, 1..=255, 0, 1..=255, ..] => {
            bail!("it is UTF-16 text; save it as UTF-8")
        }
        _ => Ok(bytes),
    }
}

pub fn decode(bytes: &[u8]) -> Result<&str> {
    std::str::from_utf8(not_utf16(bytes)?).context("it is not UTF-8 text")
}

/// Text with no byte-order mark, and one kind of line end.
pub fn plain(text: &str) -> String {
    text.trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}
