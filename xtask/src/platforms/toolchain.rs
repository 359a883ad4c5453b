//! The cargo command that builds for a target, with whatever that needs installed first.

use std::path::PathBuf;

use anyhow::{Context, Result};
use xshell::{Cmd, Shell, cmd};

use super::Platform;
use crate::{build_folder, tools};

/// The oldest glibc that a Linux library for any machine needs.
pub const GLIBC: [u32; 2] = [2, 17];

const ANDROID_API: u32 = 24;

#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    /// With this machine's own linker, so on Linux it needs this machine's glibc.
    ThisMachine,
    AnyMachine,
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

/// A twin of this toolchain that has the standard library's source, so that it can build for any
/// target.
fn with_source(shell: &Shell) -> Result<PathBuf> {
    let about = cmd!(shell, "rustc --version").quiet().read()?;
    let version = about.split(' ').nth(1).context("rustc gave no version")?;
    let source = tools::conda(
        shell,
        "rust-src",
        &["--no-deps", &format!("rust-src={version}")],
    )?;
    let twin = build_folder(shell).join(format!("tools/rust-{version}"));
    if !twin.join("lib/rustlib/src").exists() {
        let own = cmd!(shell, "rustc --print sysroot").quiet().read()?;
        shell.remove_path(&twin)?;
        shell.create_dir(&twin)?;
        cmd!(shell, "cp -a {own}/bin {own}/lib {twin}").run()?;
        cmd!(
            shell,
            "ln -sfT {source}/lib/rustlib/src {twin}/lib/rustlib/src"
        )
        .run()?;
    }
    Ok(twin)
}

fn has_std(shell: &Shell, target: &str) -> Result<bool> {
    Ok(shell.path_exists(
        cmd!(shell, "rustc --print target-libdir --target {target}")
            .quiet()
            .read()?,
    ))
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

/// `cargo rustc` for a target, and the folder that it builds into.
pub fn cargo<'a>(
    shell: &'a Shell,
    platform: Platform,
    target: &str,
    reach: Reach,
) -> Result<(Cmd<'a>, PathBuf)> {
    let is_linux = target.ends_with("linux-gnu");
    let plain = cmd!(shell, "cargo rustc --locked --release");
    if is_linux && reach == Reach::ThisMachine {
        // This shares its dependencies with the benchmark.
        return Ok((plain, build_folder(shell).join("release")));
    }
    let mut cargo = if is_linux || platform == Platform::MacOs && Platform::HOST != platform {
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
    // Where rustup has no network or no such target, the standard library is built from source.
    if !has_std(shell, target)?
        && cmd!(shell, "rustup target add {target}")
            .ignore_stderr()
            .run()
            .is_err()
    {
        cargo = (cargo.arg("-Zbuild-std=std,panic_unwind"))
            .env("RUSTUP_TOOLCHAIN", with_source(shell)?)
            .env("RUSTC_BOOTSTRAP", "1");
    }
    cargo = match target {
        "x86_64-pc-windows-gnu" => mingw(shell).map(|_| cargo)?,
        // Or players would need the Visual C++ redistributable.
        "x86_64-pc-windows-msvc" if cfg!(windows) => {
            cargo.env("RUSTFLAGS", "-Ctarget-feature=+crt-static")
        }
        "aarch64-linux-android" => cargo.env(
            "CARGO_TARGET_AARCH64_LINUX_ANDROID_LINKER",
            android_linker(shell)?,
        ),
        _ => cargo.env("MACOSX_DEPLOYMENT_TARGET", "11.0"),
    };
    Ok((cargo, build_folder(shell).join(target).join("release")))
}
