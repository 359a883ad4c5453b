//! Plays `tests/c/hunt.c` on the libraries that are shipped for other machines, under emulation or in Node.

use std::path::Path;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::c::{WARNINGS, check_hunt};
use crate::platforms::toolchain::{self, Purpose};
use crate::platforms::{Platform, build, inspect};
use crate::{build_folder, cpp, files, tools};

pub fn test(shell: &Shell) -> Result<()> {
    let work = shell.create_dir(build_folder(shell).join("cross"))?;
    let compile = |platform, compiler: &str, file: &str| -> Result<_> {
        let library = build::core(shell, platform, Purpose::Shipping)?;
        inspect::check(shell, &library)?;
        let (folder, program) = (
            library.folder,
            work.join(format!("hunt-{}.exe", platform.name())),
        );
        cmd!(shell, "{compiler} -std=c99 {WARNINGS...} -Iinclude tests/c/hunt.c {folder}/{file} -Wl,-rpath,{folder} -o {program}").run()?;
        Ok((folder, program))
    };

    tools::compilers(shell)?;
    tools::debian(shell, "qemu-user", || cmd!(shell, "qemu-aarch64 --version"))?;
    let (_, program) = compile(Platform::LinuxX64, "cc", "libhunch.so")?;
    for (who, cpu) in [("SSE2", "qemu64"), ("AVX2", "Haswell")] {
        check_hunt(
            shell,
            who,
            &cmd!(shell, "qemu-x86_64 -cpu {cpu} {program}")
                .ignore_stderr()
                .read()?,
        )?;
    }

    let arm = "aarch64-linux-gnu-gcc";
    tools::debian(shell, "gcc-aarch64-linux-gnu", || {
        cmd!(shell, "{arm} --version")
    })?;
    tools::debian(shell, "libc6-dev-arm64-cross", || {
        cmd!(shell, "test -e /usr/aarch64-linux-gnu/include/stdio.h")
    })?;
    let (_, program) = compile(Platform::LinuxArm64, arm, "libhunch.so")?;
    check_hunt(
        shell,
        "Arm",
        &cmd!(shell, "qemu-aarch64 -L /usr/aarch64-linux-gnu {program}").read()?,
    )?;

    let mingw = toolchain::mingw(shell)?;
    tools::debian(shell, "wine64", || cmd!(shell, "dpkg --status wine64"))?;
    tools::debian(shell, "wine", || cmd!(shell, "wine --version"))?;
    let (folder, program) = compile(Platform::WindowsX64, mingw, "hunch.dll.lib")?;
    shell.copy_file(folder.join("hunch.dll"), &work)?;
    cmd!(
        shell,
        "{mingw} {WARNINGS...} -shared tests/wine/bcryptprimitives.c -o {work}/bcryptprimitives.dll"
    )
    .run()?;
    let wine = cmd!(shell, "wine {program}")
        .env("WINEPREFIX", work.join("wine"))
        .envs([
            ("WINEDEBUG", "-all"),
            ("WINEDLLOVERRIDES", "mscoree,mshtml="),
        ]);
    check_hunt(shell, "Windows", &wine.read()?)?;
    emscripten(shell, &work)
}

/// Builds against the packed SDK with its own flags, and also runs the tests of the whole ABI.
fn emscripten(shell: &Shell, work: &Path) -> Result<()> {
    tools::program(shell, "pkg-config")?;
    let programs = tools::conda(shell, "emscripten", &["emscripten=4.0.9"])?.join("bin");
    let _path = shell.push_env(
        "PATH",
        format!("{}:{}", programs.display(), shell.var("PATH")?),
    );
    let library = build::core(shell, Platform::Emscripten, Purpose::Shipping)?;
    inspect::check(shell, &library)?;
    cpp::pack(shell, &[library], &work.join("sdk.zip"))?;
    files::unzip(&work.join("sdk.zip"), work)?;
    let package = work
        .join(cpp::root_name())
        .join("lib/emscripten/pkgconfig/hunch.pc");
    let flags = cmd!(shell, "pkg-config --cflags --libs {package}").read()?;
    let (flags, program) = (
        &Vec::from_iter(flags.split_whitespace()),
        work.join("program.cjs"),
    );
    // The package comes with an older Binaryen than `emcc` expects, which only matters when optimising.
    let run = |source: &str| -> Result<String> {
        cmd!(shell, "{programs}/emcc -std=c99 {WARNINGS...} -Wno-version-check {source} {flags...} -sSTACK_OVERFLOW_CHECK=2 -o {program}").run()?;
        Ok(cmd!(shell, "node {program}").read()?)
    };
    run("tests/c/abi.c")?;
    check_hunt(shell, "Emscripten", &run("tests/c/hunt.c")?)
}
