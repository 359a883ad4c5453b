//! Normalises text files from different editors and platforms.

use std::borrow::Cow;

use anyhow::{Result, ensure};

/// The text of a file in UTF-8, or in UTF-16 with a byte-order mark as Windows PowerShell writes it. The second
/// result says whether any bytes were invalid, and have been replaced.
pub fn decode_lossily(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    let (text, _, has_errors) = encoding_rs::UTF_8.decode(bytes);
    (text, has_errors)
}

pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let (text, has_errors) = decode_lossily(bytes);
    ensure!(!has_errors, "it is not UTF-8 text");
    Ok(text)
}

/// Text with no byte-order mark, and one kind of line end.
pub fn plain(text: &str) -> String {
    text.trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}
