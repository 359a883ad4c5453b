//! Writes output files so that a failure never leaves one half written.

use std::io::{ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result};
use atomic_write_file::AtomicWriteFile;

/// Refuses a path that cannot be written, so that the slow work is not done in vain.
pub fn check(path: &Path) -> Result<()> {
    let check = || match path.metadata() {
        Ok(metadata) if metadata.is_dir() => Err(ErrorKind::IsADirectory.into()),
        Ok(metadata) if !metadata.is_file() => Ok(()),
        _ => AtomicWriteFile::open(path)?.discard(),
    };
    check().with_context(|| format!("cannot write {}", path.display()))
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        // A device or a pipe must not be replaced by a file.
        if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return std::fs::write(path, bytes);
        }
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(bytes)?;
        file.commit()
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Unlike `println!`, this does not panic if standard output is a closed pipe.
pub fn print(text: &str) -> Result<()> {
    Ok(writeln!(std::io::stdout(), "{text}")?)
}
