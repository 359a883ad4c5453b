//! The cargo command that builds for a target, with whatever that needs installed first.

use std::path::PathBuf;

use anyhow::{Context, Result};
use xshell::{Cmd, Shell, cmd};

use super::Platform;
use crate::build_folder;
use crate::tools::{self, Missing};

/// The oldest glibc that a shipped Linux library needs.
pub const GLIBC: [u32; 2] = [2, 17];

const ANDROID_API: u32 = 24;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// Quick to build, with this machine's own linker.
    Testing,
    Shipping,
}

/// cargo-zigbuild, which links for Linux and macOS from anywhere.
pub fn zig(shell: &Shell) -> Result<PathBuf> {
    tools::python(shell, "ziglang==0.17.1", "python-zig")?;
    tools::python(shell, "cargo-zigbuild==0.24.1", "cargo-zigbuild")
}

pub fn mingw(shell: &Shell) -> Result<&'static str> {
    const COMPILER: &str = "x86_64-w64-mingw32-gcc";
    tools::debian(shell, "gcc-mingw-w64-x86-64-win32", || {
        cmd!(shell, "{COMPILER} --version")
    })?;
    Ok(COMPILER)
}

/// Installs the prebuilt standard library for a target, unless the toolchain already has it.
pub fn standard_library(shell: &Shell, target: &str) -> Result<()> {
    let folder = cmd!(shell, "rustc --print target-libdir --target {target}");
    if !shell.path_exists(folder.quiet().read()?) {
        cmd!(shell, "rustup target add {target}")
            .run()
            .context(Missing::new(
                format!("Rust's standard library for {target}"),
                format!("run `rustup target add {target}`"),
            ))?;
    }
    Ok(())
}

fn android_linker(shell: &Shell) -> Result<PathBuf> {
    let ndk = PathBuf::from(
        shell
            .var_os("ANDROID_NDK_HOME")
            .context("set ANDROID_NDK_HOME to build for Android")?,
    );
    let hosts = shell.read_dir(ndk.join("toolchains/llvm/prebuilt"))?;
    let script = if cfg!(windows) { ".cmd" } else { "" };
    Ok(hosts
        .first()
        .context("that NDK has no compiler")?
        .join(format!(
            "bin/aarch64-linux-android{ANDROID_API}-clang{script}"
        )))
}

pub const WASM_FLAGS: &str = "-Ctarget-feature=+simd128";

/// `cargo rustc` for a target, and the folder that it builds into.
pub fn cargo<'a>(
    shell: &'a Shell,
    platform: Platform,
    target: &str,
    purpose: Purpose,
) -> Result<(Cmd<'a>, PathBuf)> {
    let is_linux = target.ends_with("linux-gnu");
    let plain = cmd!(shell, "cargo rustc --locked --release");
    if purpose == Purpose::Testing {
        // This shares its dependencies with the benchmark.
        return Ok((plain, build_folder(shell).join("release")));
    }
    standard_library(shell, target)?;
    let cargo = if is_linux || platform == Platform::MacOs && Platform::HOST != platform {
        let zigbuild = zig(shell)?;
        let floor = if is_linux {
            format!(".{}.{}", GLIBC[0], GLIBC[1])
        } else {
            String::new()
        };
        cmd!(
            shell,
            "{zigbuild} rustc --locked --release --target {target}{floor}"
        )
        .env(
            "CARGO_ZIGBUILD_PYTHON_PATH",
            zigbuild.with_file_name("python"),
        )
    } else {
        plain.args(["--target", target])
    };
    let cargo = match target {
        "x86_64-pc-windows-gnu" => mingw(shell).map(|_| cargo)?,
        // Without a static C runtime, players would need the Visual C++ redistributable.
        "x86_64-pc-windows-msvc" if cfg!(windows) => {
            cargo.env("RUSTFLAGS", "-Ctarget-feature=+crt-static")
        }
        _ if target.starts_with("wasm32") => cargo.env("RUSTFLAGS", WASM_FLAGS),
        "aarch64-linux-android" => cargo.env(
            "CARGO_TARGET_AARCH64_LINUX_ANDROID_LINKER",
            android_linker(shell)?,
        ),
        _ => cargo.env("MACOSX_DEPLOYMENT_TARGET", "11.0"),
    };
    Ok((cargo, build_folder(shell).join(target).join("release")))
}
