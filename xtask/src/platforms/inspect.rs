//! Checks the binaries themselves, since flags get lost: what they export and need, their names and
//! sizes.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use goblin::Object;
use goblin::mach::{Mach, MachO, SingleArch};
use regex_lite::Regex;
use xshell::Shell;

use super::toolchain::GLIBC;
use super::{Library, Platform};

/// For one architecture of the core library, in bytes.
const MAX_SIZE: usize = 3_000_000;

/// The shipped library has another linker than the tested one, which adds about half this many bytes.
const LINKER_MARGIN: usize = 40_000;

/// Libraries that every machine of its kind has.
const SYSTEM: &str = r"(?i)^(lib(c|m|dl|pthread|gcc_s)\.so.*|ld-linux.*|/usr/lib/lib(System|iconv|charset)\..*|(kernel32|ntdll|msvcrt|bcryptprimitives|userenv|ws2_32|api-ms-win-core-.*)\.dll)$";

/// One architecture of a shared library.
#[derive(Default)]
struct Binary {
    size: usize,
    name: Option<String>,
    exports: BTreeSet<String>,
    needs: Vec<String>,
    glibc: Option<[u32; 2]>,
    page_size: u64,
}

fn strings<'a, T: FromIterator<String>>(names: impl IntoIterator<Item = &'a str>) -> T {
    names.into_iter().map(String::from).collect()
}

fn mach(binary: &MachO, size: usize) -> Result<Binary> {
    Ok(Binary {
        size,
        name: binary.name.map(String::from),
        exports: strings(binary.exports()?.iter().map(|export| &export.name[1..])),
        // The first is itself.
        needs: strings(binary.libs.iter().copied().skip(1)),
        ..Binary::default()
    })
}

fn read(bytes: &[u8]) -> Result<Vec<Binary>> {
    let size = bytes.len();
    Ok(match Object::parse(bytes)? {
        Object::Elf(elf) => {
            let defined = elf.dynsyms.iter().filter(|symbol| symbol.st_shndx != 0);
            let version = |name: &str| {
                let mut parts = name.strip_prefix("GLIBC_")?.split('.').map(str::parse);
                Some([parts.next()?.ok()?, parts.next()?.ok()?])
            };
            let loaded = elf
                .program_headers
                .iter()
                .filter(|header| header.p_type == goblin::elf::program_header::PT_LOAD);
            vec![Binary {
                size,
                name: elf.soname.map(String::from),
                exports: strings(
                    defined
                        .filter_map(|symbol| elf.dynstrtab.get_at(symbol.st_name))
                        .filter(|name| !name.is_empty()),
                ),
                needs: strings(elf.libraries.iter().copied()),
                glibc: elf
                    .dynstrtab
                    .to_vec()?
                    .into_iter()
                    .filter_map(version)
                    .max(),
                page_size: loaded.map(|header| header.p_align).min().unwrap_or(0),
            }]
        }
        Object::PE(dll) => vec![Binary {
            size,
            name: dll.name.map(String::from),
            exports: strings(dll.exports.iter().filter_map(|export| export.name)),
            needs: strings(dll.libraries),
            ..Binary::default()
        }],
        Object::Mach(Mach::Binary(binary)) => vec![mach(&binary, size)?],
        Object::Mach(Mach::Fat(universal)) => {
            let mut binaries = Vec::new();
            for (index, arch) in universal.arches()?.iter().enumerate() {
                if let SingleArch::MachO(binary) = universal.get(index)? {
                    binaries.push(mach(&binary, arch.size as usize)?);
                }
            }
            binaries
        }
        _ => bail!("it is not a shared library"),
    })
}

/// Checks that a library exports these and no others of ours, and will load on any machine.
fn check_shared(
    shell: &Shell,
    platform: Platform,
    path: &Path,
    exports: &BTreeSet<String>,
) -> Result<Vec<Binary>> {
    let (binaries, system) = (read(&shell.read_binary_file(path)?)?, Regex::new(SYSTEM)?);
    ensure!(
        binaries.len() == platform.targets().len(),
        "it lacks an architecture"
    );
    for binary in &binaries {
        // Linkers for macOS add a few of the runtime's own.
        let own: BTreeSet<String> = binary
            .exports
            .iter()
            .filter(|name| !name.starts_with('_') && *name != "rust_eh_personality")
            .cloned()
            .collect();
        let wrong: Vec<&String> = own.symmetric_difference(exports).collect();
        ensure!(wrong.is_empty(), "its exports differ in {wrong:?}");
        ensure!(
            binary.needs.iter().all(|need| system.is_match(need)),
            "it needs {:?}",
            binary.needs
        );
        ensure!(
            binary.glibc <= Some(GLIBC),
            "it needs glibc {:?}",
            binary.glibc
        );
        let glibc = binary
            .glibc
            .map(|[major, minor]| format!(", glibc {major}.{minor}"))
            .unwrap_or_default();
        println!(
            "{}: {} bytes, {} exports, needs {}{glibc}",
            path.display(),
            binary.size,
            own.len(),
            binary.needs.join(" ")
        );
    }
    Ok(binaries)
}

fn check_core(shell: &Shell, Library { platform, folder }: &Library) -> Result<()> {
    let exports = crate::abi::Abi::read(shell)?.exports();
    let archive =
        String::from_utf8_lossy(&shell.read_binary_file(folder.join(platform.archive()))?)
            .into_owned();
    let missing: Vec<&String> = exports
        .iter()
        .filter(|name| !archive.contains(&format!("{name}\0")))
        .collect();
    ensure!(missing.is_empty(), "the static library lacks {missing:?}");

    let Some(file) = platform.shared() else {
        return Ok(());
    };
    let binaries = check_shared(shell, *platform, &folder.join(file), &exports)?;
    let name = if *platform == Platform::MacOs {
        format!("@rpath/{file}")
    } else {
        file.into()
    };
    for binary in binaries {
        ensure!(
            binary.name.as_ref() == Some(&name),
            "it calls itself {:?}",
            binary.name
        );
        ensure!(
            binary.size < MAX_SIZE,
            "it has {} bytes, and the limit is {MAX_SIZE}",
            binary.size
        );
        ensure!(
            *platform != Platform::AndroidArm64 || binary.page_size >= 16_384,
            "its pages are under 16 KB"
        );
    }
    Ok(())
}

/// Checks the size of a library that was built for testing. It has the flags of the one that is
/// shipped, so this costs no second build.
pub fn check_tested_size(shell: &Shell, path: &Path) -> Result<()> {
    let (size, most) = (
        shell.read_binary_file(path)?.len(),
        MAX_SIZE - LINKER_MARGIN,
    );
    println!("{}: {size} bytes", path.display());
    ensure!(
        size < most,
        "the library has {size} bytes, and must have under {most} to be sure of shipping under {MAX_SIZE}"
    );
    Ok(())
}

pub fn check(shell: &Shell, library: &Library) -> Result<()> {
    let platform = library.platform.name();
    check_core(shell, library).with_context(|| format!("checking the library for {platform}"))?;
    // Rust exports a dependency's C functions too.
    let mut exports = crate::abi::Abi::read(shell)?.exports();
    exports.insert("hunch_godot_init".into());
    for extension in shell
        .read_dir(library.folder.join("godot"))
        .unwrap_or_default()
    {
        check_shared(shell, library.platform, &extension, &exports)
            .with_context(|| format!("checking the Godot extension for {platform}"))?;
    }
    Ok(())
}
