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

/// The path of one of the files that [`list`] gives for `root`. If `root` is itself a file, that is
/// an empty path, for which `Path::join` would add a slash.
pub fn join(root: &Path, file: &Path) -> PathBuf {
    root.join(file).components().collect()
}

/// The full path of each file below a folder that has some extension, in order.
pub fn with_extension(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let paths = list(folder)?.into_iter().map(|file| folder.join(file));
    Ok(paths
        .filter(|path| path.extension().is_some_and(|it| it == extension))
        .collect())
}

/// Copies a file, or all that is in a folder.
pub fn copy(shell: &Shell, from: impl AsRef<Path>, to: impl AsRef<Path>) -> Result<()> {
    let from = shell.current_dir().join(from);
    for file in list(&from)? {
        let [from, to] = [&from, to.as_ref()].map(|root| join(root, &file));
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
