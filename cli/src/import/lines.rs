//! Normalises text files from different editors and platforms.

/// Text with no byte-order mark, and one kind of line end.
pub fn plain(text: &str) -> String {
    text.trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}
