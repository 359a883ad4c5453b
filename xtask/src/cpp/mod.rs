//! Packs the C and C++ SDK.

mod suite;

use std::path::Path;

use anyhow::Result;
use xshell::Shell;

use crate::VERSION;
use crate::platforms::{Library, Platform};
use crate::{files, notices};

pub use suite::{STRICT, compilers, test};

const PACKAGE: &str = "bindings/cpp/package";

/// The one folder in the archive.
pub fn root_name() -> String {
    format!("hunch-sdk-{VERSION}")
}

/// What the library needs when it is linked statically: the system's libraries by name, and any flags.
fn system_libraries(platform: Platform) -> &'static [&'static str] {
    match platform {
        Platform::LinuxX64 | Platform::LinuxArm64 => &["pthread", "dl", "m", "rt", "util"],
        Platform::WindowsX64 => &["kernel32", "ntdll", "userenv", "ws2_32", "dbghelp"],
        Platform::MacOs | Platform::Ios => &["iconv"],
        Platform::AndroidArm64 => &["dl", "log", "m"],
        Platform::Emscripten => &[
            "-fwasm-exceptions",
            "-sALLOW_MEMORY_GROWTH",
            "-sSTACK_SIZE=512KB",
        ],
    }
}

/// Copies a file of the package, with each `@NAME@` filled in.
fn fill(shell: &Shell, template: &str, values: &[(&str, &str)], to: &Path) -> Result<()> {
    let mut text = shell.read_file(Path::new(PACKAGE).join(template))?;
    for (name, value) in values.iter().chain(&[("VERSION", VERSION)]) {
        text = text.replace(&format!("@{name}@"), value);
    }
    Ok(shell.write_file(to, text)?)
}

/// Writes a platform's libraries, and the files that describe them to CMake and pkg-config.
fn add_platform(shell: &Shell, library: &Library, folder: &Path) -> Result<()> {
    let platform = library.platform;
    let (shared, import) = (platform.shared(), platform.import_library());
    let (archive, system) = (platform.archive(), system_libraries(platform));
    for file in [shared, import, Some(archive)].into_iter().flatten() {
        shell.copy_file(library.folder.join(file), shell.create_dir(folder)?)?;
    }
    let values = [
        ("PLATFORM", platform.name()),
        ("SHARED", shared.unwrap_or_default()),
        ("LINKED", import.or(shared).unwrap_or_default()),
        ("ARCHIVE", archive),
        ("SYSTEM", &system.join(";")),
    ];
    fill(
        shell,
        "targets.cmake",
        &values,
        &folder.join("targets.cmake"),
    )?;

    // A linker takes the shared library when both are in one folder, so the static one has a file
    // of its own.
    let flag = |it: &&str| format!(" {}{it}", if it.starts_with('-') { "" } else { "-l" });
    let statically = format!(
        "${{libdir}}/{archive}{}",
        String::from_iter(system.iter().map(flag))
    );
    let usually = match (import, shared) {
        (Some(file), _) => format!("${{libdir}}/{file}"),
        (None, Some(_)) => "-L${libdir} -lhunch".into(),
        (None, None) => statically.clone(),
    };
    for (name, flags) in [("hunch", usually), ("hunch-static", statically)] {
        let to = folder.join(format!("pkgconfig/{name}.pc"));
        fill(shell, "hunch.pc", &[("LIBS", &flags)], &to)?;
    }
    Ok(())
}

/// Zips the headers, samples and some platforms' libraries. It works wherever it is unpacked.
pub fn pack(shell: &Shell, libraries: &[Library], archive: &Path) -> Result<()> {
    let work = shell.create_temp_dir()?;
    let root = work.path().join(root_name());
    for (from, to) in [
        ("include", "include"),
        ("bindings/c", "samples/c"),
        ("bindings/cpp/sample", "samples/cpp"),
    ] {
        files::copy(shell, from, root.join(to))?;
    }
    for file in ["hunchConfig.cmake", "hunchConfigVersion.cmake"] {
        fill(shell, file, &[], &root.join("lib/cmake/hunch").join(file))?;
    }
    for library in libraries {
        let folder = root.join("lib").join(library.platform.name());
        add_platform(shell, library, &folder)?;
    }
    crate::manual::pack_with_readme(shell, &root, "c.md")?;
    notices::add(shell, "hunch-ai", &root)?;
    files::zip(work.path(), archive)
}
