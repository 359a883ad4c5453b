//! Folders and archives.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::Result;
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use walkdir::WalkDir;
use xshell::Shell;
use zip::write::SimpleFileOptions;

/// Every file at or below a path, relative to it and in order.
pub fn list(root: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(root).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() {
            files.push(entry.path().strip_prefix(root)?.into());
        }
    }
    Ok(files)
}

/// Copies a file, or all that is in a folder.
pub fn copy(shell: &Shell, from: impl AsRef<Path>, to: impl AsRef<Path>) -> Result<()> {
    let from = shell.current_dir().join(from);
    for file in list(&from)? {
        // Through components, so that an empty path adds no slash.
        let [from, to] =
            [&from, to.as_ref()].map(|root| root.join(&file).components().collect::<PathBuf>());
        shell.write_file(to, shell.read_binary_file(from)?)?;
    }
    Ok(())
}

/// Archives what is in a folder.
pub fn zip(folder: &Path, archive: &Path) -> Result<()> {
    let mut writer = zip::ZipWriter::new(File::create(archive)?);
    for file in list(folder)? {
        writer.start_file_from_path(&file, SimpleFileOptions::default())?;
        std::io::copy(&mut File::open(folder.join(file))?, &mut writer)?;
    }
    Ok(writer.finish().map(drop)?)
}

/// Archives what is in a folder as npm does, which is also the form that Unity takes.
pub fn tarball(folder: &Path, archive: &Path) -> Result<()> {
    /// The date that npm gives every file, so that the same files make the same archive.
    const MODIFIED: u64 = 499_162_500;
    let file = GzEncoder::new(File::create(archive)?, Compression::default());
    let mut writer = tar::Builder::new(file);
    for file in list(folder)? {
        let bytes = std::fs::read(folder.join(&file))?;
        let mut header = tar::Header::new_ustar();
        header.set_size(bytes.len() as u64);
        header.set_mode(0o644);
        header.set_mtime(MODIFIED);
        writer.append_data(&mut header, Path::new("package").join(file), &*bytes)?;
    }
    writer.into_inner()?.finish()?;
    Ok(())
}

pub fn unzip(archive: &Path, folder: &Path) -> Result<()> {
    Ok(zip::ZipArchive::new(File::open(archive)?)?.extract(folder)?)
}

/// Unpacks what [`tarball`] wrote, as the folder `package` within `folder`.
pub fn untar(archive: &Path, folder: &Path) -> Result<()> {
    Ok(tar::Archive::new(GzDecoder::new(File::open(archive)?)).unpack(folder)?)
}
