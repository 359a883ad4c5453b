//! Compiles the library to WebAssembly, and packs it with its JavaScript.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use flate2::{Compression, write::GzEncoder};
use xshell::{Shell, cmd};

use super::FOLDER;
use crate::platforms::build;
use crate::{VERSION, build_folder, files, manual, notices};

/// The most bytes that the module may take once gzipped.
const MAX_SIZE: usize = 840_000;

fn module(shell: &Shell) -> Result<Vec<u8>> {
    let module = shell.read_binary_file(build::wasm_module(shell)?)?;
    let mut gzip = GzEncoder::new(Vec::new(), Compression::best());
    gzip.write_all(&module)?;
    let size = gzip.finish()?.len();
    eprintln!(
        "hunch.wasm is {} KB, or {} KB gzipped.",
        module.len() / 1000,
        size / 1000
    );
    ensure!(
        size <= MAX_SIZE,
        "hunch.wasm is over {} KB gzipped",
        MAX_SIZE / 1000
    );
    Ok(module)
}

/// Writes the package as npm's tarball.
pub fn pack(shell: &Shell, archive: &Path) -> Result<()> {
    super::install_packages(shell, FOLDER)?;
    let folder = build_folder(shell).join("web/staging");
    let dist = folder.join("dist");
    shell.remove_path(&folder)?;
    shell.write_file(dist.join("hunch.wasm"), module(shell)?)?;
    cmd!(
        shell,
        "node {FOLDER}/node_modules/typescript/bin/tsc --project {FOLDER} --outDir {dist}"
    )
    .run()?;

    // Npm edits the manifest, because it keeps the order of the conditions in `exports`, which matters.
    shell.copy_file(format!("{FOLDER}/package.json"), &folder)?;
    cmd!(shell, "npm --prefix {folder} pkg set version={VERSION}").run()?;
    cmd!(shell, "npm --prefix {folder} pkg delete devDependencies").run()?;
    manual::pack_with_readme(shell, &folder, "javascript.md")?;
    notices::add(shell, "hunch-ai", &folder)?;
    files::tarball(&folder, &shell.current_dir().join(archive))
}
