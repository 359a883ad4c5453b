//! Writes each reader's samples below the given folder, for the fuzzer to start from.

use std::path::PathBuf;

fn main() -> std::io::Result<()> {
    let corpus = PathBuf::from(std::env::args_os().nth(1).expect("a folder"));
    for reader in &hunch_fuzz::READERS {
        let folder = corpus.join(reader.name);
        std::fs::create_dir_all(&folder)?;
        for (index, sample) in (reader.samples)().iter().enumerate() {
            std::fs::write(folder.join(format!("sample-{index}")), sample)?;
        }
    }
    Ok(())
}
