//! Builds the core library and the Godot extension as they are shipped.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Shell, cmd};

use super::toolchain::{self, Purpose};
use super::{Library, Platform};
use crate::abi::Abi;
use crate::build_folder;

/// Most of the library is cold code that loads and bakes, and this keeps that from being unrolled or
/// duplicated. With `INLINING` that costs about 5% of a frame. Optimising it all for size would cost half a frame.
const SMALL: [&str; 7] = [
    "-Clto=fat",
    "-Copt-level=2",
    "-Cllvm-args=-unroll-runtime=false",
    "-Cllvm-args=-unroll-threshold=60",
    "-Cllvm-args=-force-vector-interleave=1",
    "-Cllvm-args=-enable-epilogue-vectorization=false",
    "-Cllvm-args=-tail-dup-placement=false",
];

/// A native library inlines only the smallest functions.
const INLINING: [&str; 2] = [
    "-Cllvm-args=-inline-threshold=10",
    "-Cllvm-args=-inlinehint-threshold=80",
];
/// Calls cost more in WebAssembly, where this takes a tenth off a frame for 4% more bytes.
const WASM_INLINING: [&str; 2] = [
    "-Cllvm-args=-inline-threshold=50",
    "-Cllvm-args=-inlinehint-threshold=325",
];

/// Builds one package as some kinds of library, and gives the folder that they are in. `package` is
/// its name, and then any arguments that choose its features.
fn compile(
    shell: &Shell,
    platform: Platform,
    target: &str,
    purpose: Purpose,
    package: &[&str],
    kinds: &str,
    flags: &[&str],
) -> Result<PathBuf> {
    let (cargo, folder) = toolchain::cargo(shell, platform, target, purpose)?;
    cargo
        .arg("--package")
        .args(package)
        .args(["--lib", "--crate-type", kinds, "--", "-Cstrip=symbols"])
        .args(flags)
        .run()?;
    Ok(folder)
}

/// Copies a file from one folder, or joins those of several into a universal one.
fn collect(shell: &Shell, folders: &[PathBuf], name: &str, to: &Path) -> Result<()> {
    if let [folder] = folders {
        return Ok(shell.copy_file(folder.join(name), to)?);
    }
    let mut universal = fat_macho::FatWriter::new();
    for folder in folders {
        universal.add(shell.read_binary_file(folder.join(name))?)?;
    }
    Ok(universal.write_to_file(to)?)
}

/// MinGW's own kind cannot be delay-loaded by MSVC, as Unreal does. Both take this kind.
fn import_library(shell: &Shell, path: &Path) -> Result<()> {
    let exports = Vec::from_iter(Abi::read(shell)?.exports()).join("\n");
    let (zig, list) = (
        toolchain::zig(shell)?.with_file_name("python-zig"),
        path.with_extension("def"),
    );
    shell.write_file(&list, format!("LIBRARY hunch.dll\nEXPORTS\n{exports}\n"))?;
    cmd!(shell, "{zig} dlltool -m i386:x86-64 -d {list} -l {path}").run()?;
    Ok(shell.remove_path(list)?)
}

pub fn core(shell: &Shell, platform: Platform, purpose: Purpose) -> Result<Library> {
    // With no name of its own, a program that links the library by path would record that whole
    // path.
    let linking: &[&str] = match platform {
        Platform::LinuxX64 | Platform::LinuxArm64 => &["-Clink-arg=-Wl,-soname,libhunch.so"],
        // Google Play wants 16 KB pages.
        Platform::AndroidArm64 => &["-Clink-arg=-Wl,-soname,libhunch.so,-z,max-page-size=16384"],
        Platform::MacOs => &["-Clink-arg=-Wl,-install_name,@rpath/libhunch.dylib"],
        Platform::WindowsX64 | Platform::Ios | Platform::Emscripten => &[],
    };
    let flags = [&SMALL[..], &INLINING, linking].concat();
    let is_mingw = platform == Platform::WindowsX64 && !cfg!(windows);
    let kinds = match platform.shared() {
        None => "staticlib",
        Some(_) if is_mingw => "cdylib",
        Some(_) => "cdylib,staticlib",
    };
    let build = |target: &str, kinds| {
        compile(
            shell,
            platform,
            target,
            purpose,
            &["hunch-ai"],
            kinds,
            &flags,
        )
    };
    let count = if purpose == Purpose::Testing {
        1
    } else {
        platform.targets().len()
    };
    let built: Vec<PathBuf> = platform.targets()[..count]
        .iter()
        .map(|target| build(target, kinds))
        .collect::<Result<_>>()?;
    // A static library needs no linker, so even from here it can be the kind that MSVC takes.
    let archives = if is_mingw {
        vec![build("x86_64-pc-windows-msvc", "staticlib")?]
    } else {
        built.clone()
    };

    let library = match purpose {
        Purpose::Testing => Library {
            platform,
            folder: build_folder(shell).join("tested"),
        },
        Purpose::Shipping => Library::of(shell, platform),
    };
    shell.remove_path(&library.folder)?;
    let folder = shell.create_dir(&library.folder)?;
    collect(
        shell,
        &archives,
        platform.archive(),
        &folder.join(platform.archive()),
    )?;
    if let Some(name) = platform.shared() {
        collect(shell, &built, name, &folder.join(name))?;
    }
    match platform.import_library() {
        Some(name) if is_mingw => import_library(shell, &folder.join(name))?,
        Some(name) => collect(shell, &built, name, &folder.join(name))?,
        None => {}
    }
    Ok(library)
}

/// Builds the library as a WebAssembly module that imports nothing, and gives its path.
pub fn wasm_module(shell: &Shell) -> Result<PathBuf> {
    let (target, purpose) = ("wasm32-unknown-unknown", Purpose::Shipping);
    let folder = compile(
        shell,
        Platform::Emscripten,
        target,
        purpose,
        &["hunch-ai"],
        "cdylib",
        &[&SMALL[..], &WASM_INLINING].concat(),
    )?;
    Ok(folder.join("hunch.wasm"))
}

/// The Godot extension is built twice, so that games do not ship the level checker.
#[derive(Clone, Copy, PartialEq)]
pub enum Loader {
    Game,
    Editor,
}

impl Loader {
    /// The arguments with which Cargo builds the extension for it.
    pub fn package(self) -> &'static [&'static str] {
        match self {
            Self::Game => &["hunch-godot"],
            Self::Editor => &["hunch-godot", "--features", "check"],
        }
    }

    /// What `hunch.gdextension` calls its library on a system.
    pub fn library_name(self, os: &str, arch: &str) -> String {
        let tag = if self == Self::Editor { ".editor" } else { "" };
        match os {
            "windows" => format!("hunch_godot.{os}{tag}.{arch}.dll"),
            // Godot 4.3 exports to macOS only a library that is listed for both architectures at once.
            "macos" => format!("libhunch_godot.macos{tag}.dylib"),
            _ => format!("libhunch_godot.{os}{tag}.{arch}.so"),
        }
    }
}

/// Puts the Godot extension's libraries in a folder beside the core library, on the desktop platforms.
pub fn godot(shell: &Shell, library: &Library) -> Result<()> {
    let platform = library.platform;
    let (os, file) = match platform {
        Platform::LinuxX64 | Platform::LinuxArm64 => ("linux", "libhunch_godot.so"),
        Platform::WindowsX64 => ("windows", "hunch_godot.dll"),
        Platform::MacOs => ("macos", "libhunch_godot.dylib"),
        Platform::Ios | Platform::AndroidArm64 | Platform::Emscripten => return Ok(()),
    };
    let (targets, purpose) = (platform.targets(), Purpose::Shipping);
    let arch = targets[0].split('-').next().unwrap_or_default();
    let folder = shell.create_dir(library.folder.join("godot"))?;
    for loader in [Loader::Game, Loader::Editor] {
        let package = loader.package();
        let build =
            |target: &&str| compile(shell, platform, target, purpose, package, "cdylib", &[]);
        let built: Vec<PathBuf> = targets.iter().map(build).collect::<Result<_>>()?;
        let name = loader.library_name(os, arch);
        collect(shell, &built, file, &folder.join(name))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_addon_lists_each_library_that_is_built_and_one_for_macos() {
        let addon = include_str!("../../../godot/addons/hunch/hunch.gdextension");
        let listed = Vec::from_iter(addon.lines().filter(|line| line.contains("\"bin/")));
        let built = [
            ("linux", ".x86_64", "x86_64"),
            ("linux", ".arm64", "aarch64"),
            ("windows", ".x86_64", "x86_64"),
            ("macos", "", "aarch64"),
        ];
        let lines = [(Loader::Game, ""), (Loader::Editor, ".editor")].map(|(loader, tag)| {
            built.map(|(os, key, arch)| {
                format!("{os}{tag}{key} = \"bin/{}\"", loader.library_name(os, arch))
            })
        });
        assert_eq!(listed, lines.concat());
    }
}
