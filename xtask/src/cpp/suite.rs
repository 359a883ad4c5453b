//! Tests `hunch.hpp` and the SDK as a user gets them: unpacked, outside the checkout.

use std::fmt::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use regex_lite::Regex;
use xshell::{Shell, cmd};

use super::{add_platform, pack, root_name};
use crate::VERSION;
use crate::abi::{Abi, Group};
use crate::c::{WARNINGS, check_hunt};
use crate::platforms::{self, Library, Platform};
use crate::{files, manual, tools};

/// The flags with which game engines build C++.
pub const STRICT: [&str; 2] = ["-fno-exceptions", "-fno-rtti"];

const TESTS: &str = "bindings/cpp/tests";

pub fn compilers(shell: &Shell) -> Result<[&'static str; 2]> {
    tools::compilers(shell)?;
    tools::clang(shell)?;
    Ok(["g++", "clang++"])
}

pub fn test(shell: &Shell) -> Result<()> {
    let compilers = compilers(shell)?;
    let work = shell.create_temp_dir()?;
    let (archive, sdk) = (work.path().join("sdk.zip"), work.path().join(root_name()));
    pack(shell, &[platforms::host(shell)?], &archive)?;
    files::unzip(&archive, work.path())?;

    let mirror = work.path().join("mirror.cpp");
    shell.write_file(&mirror, mirror_checks(shell)?)?;
    // Unreal has used C++20 since 5.3.
    for (compiler, standard) in compilers.into_iter().zip(["-std=c++17", "-std=c++20"]) {
        cmd!(shell, "{compiler} {standard} {STRICT...} {WARNINGS...} -include {TESTS}/macros.h -I{sdk}/include -fsyntax-only {mirror}").run()?;
        let build = shell.create_dir(work.path().join(compiler))?;
        by_cmake(shell, compiler, &sdk, &build)?;
        by_pkg_config(shell, compiler, &sdk, &build)?;
    }
    follow_the_manual(shell, &sdk, &work.path().join("manual"))?;
    picks_the_platform(shell, &sdk, &work.path().join("probe"))
}

/// Checks that the wrapper names every export, and gives C++ that holds its structs to the C
/// header's.
fn mirror_checks(shell: &Shell) -> Result<String> {
    let (abi, wrapper) = (Abi::read(shell)?, shell.read_file("include/hunch.hpp")?);
    let wrapper = Regex::new("//.*")?.replace_all(&wrapper, "");
    for name in abi.exports() {
        let mut words = wrapper.split(|it: char| !it.is_alphanumeric() && it != '_');
        ensure!(
            words.any(|word| word == name),
            "hunch.hpp does not use {name}"
        );
    }

    let mut checks = String::from("#include <hunch.hpp>\n");
    let is_mirrored = |group: &&Group| wrapper.contains(&format!("using Raw = {};", group.name));
    for group in abi.structs.iter().filter(is_mirrored) {
        let kind = group.short_name();
        for name in group.items.iter().map(|it| &it.name) {
            writeln!(
                checks,
                "static_assert(offsetof(hunch::{kind}, {name}) == offsetof(Hunch{kind}, {name}));"
            )?;
        }
    }
    Ok(checks)
}

/// Runs the manual's commands, and builds its C++ with its CMake.
fn follow_the_manual(shell: &Shell, sdk: &Path, project: &Path) -> Result<()> {
    let snippet = |language| manual::snippet(shell, "docs/c.md", language);
    let commands = snippet("sh")?.replace("linux-x86_64", Platform::HOST.name());
    let opening = "cmake_minimum_required(VERSION 3.21)\nproject(game CXX)\nadd_executable(game manual.cpp)\n";
    shell.write_file(
        project.join("CMakeLists.txt"),
        opening.to_owned() + &snippet("cmake")?,
    )?;
    shell.write_file(project.join("snippet.inc"), snippet("cpp")?)?;
    shell.copy_file(Path::new(TESTS).join("manual.cpp"), project)?;

    let _in_sdk = shell.push_dir(sdk);
    cmd!(shell, "sh -ec {commands}").ignore_stdout().run()?;
    let flags = format!("-DCMAKE_CXX_FLAGS=-std=c++17 {}", WARNINGS.join(" "));
    cmd!(
        shell,
        "cmake -S {project} -B {project}/build -DCMAKE_PREFIX_PATH={sdk} {flags}"
    )
    .ignore_stdout()
    .run()?;
    cmd!(shell, "cmake --build {project}/build")
        .ignore_stdout()
        .run()?;
    Ok(cmd!(shell, "{project}/build/game").run()?)
}

/// Runs the sample game, and checks that it was linked as asked.
fn play(shell: &Shell, game: &Path, is_shared: bool) -> Result<()> {
    let said = tools::valgrind(shell, game)?.read()?;
    ensure!(
        said.contains("Where did they go?") && said.ends_with("Got you."),
        "the sample said {said:?}"
    );
    let needs = cmd!(shell, "readelf --dynamic {game}").quiet().read()?;
    ensure!(
        needs.contains("libhunch.so") == is_shared,
        "the sample is linked the wrong way:\n{needs}"
    );
    Ok(())
}

fn by_cmake(shell: &Shell, compiler: &str, sdk: &Path, build: &Path) -> Result<()> {
    for linkage in ["shared", "static"] {
        cmd!(shell, "cmake -S {sdk}/samples/cpp -B {build} -DCMAKE_PREFIX_PATH={sdk} -DCMAKE_CXX_COMPILER={compiler} -DHUNCH_LINKAGE={linkage}").ignore_stdout().run()?;
        cmd!(shell, "cmake --build {build}").ignore_stdout().run()?;
        play(shell, &build.join("game"), linkage == "shared")?;
    }
    Ok(())
}

fn by_pkg_config(shell: &Shell, compiler: &str, sdk: &Path, build: &Path) -> Result<()> {
    let libraries = sdk.join("lib").join(Platform::HOST.name());
    let program = build.join("program");
    let make = |source: &Path, package: &str| -> Result<()> {
        let flags = cmd!(shell, "pkg-config --cflags --libs {package}")
            .env("PKG_CONFIG_PATH", libraries.join("pkgconfig"))
            .quiet()
            .read()?;
        let flags = flags.split_whitespace();
        Ok(cmd!(shell, "{compiler} -std=c++17 {STRICT...} {WARNINGS...} {source} {flags...} -Wl,-rpath,{libraries} -o {program}").run()?)
    };
    for package in ["hunch", "hunch-static"] {
        make(&sdk.join("samples/cpp/game.cpp"), package)?;
        play(shell, &program, package == "hunch")?;
    }
    make(&Path::new(TESTS).join("wrapper.cpp"), "hunch")?;
    tools::valgrind(shell, &program)?.run()?;
    make(&Path::new(TESTS).join("hunt.cpp"), "hunch")?;
    check_hunt(
        shell,
        &format!("C++ from {compiler}"),
        &cmd!(shell, "{program}").read()?,
    )
}

/// Asks CMake for the package as each platform would, with stubs for the others' libraries.
fn picks_the_platform(shell: &Shell, sdk: &Path, probe: &Path) -> Result<()> {
    for platform in Platform::ALL {
        add_platform(
            shell,
            &Library::stub(shell, platform, probe)?,
            &sdk.join("lib").join(platform.name()),
        )?;
    }
    cmd!(
        shell,
        "cmake -S {TESTS} -B {probe} -DCMAKE_PREFIX_PATH={sdk} -DVERSION={VERSION}"
    )
    .ignore_stdout()
    .run()?;
    Ok(())
}
