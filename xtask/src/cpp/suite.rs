//! Tests `hunch.hpp` and the SDK as a user gets them: unpacked, outside the checkout.

use std::fmt::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use regex_lite::Regex;
use xshell::{Shell, cmd};

use super::{add_platform, pack, root_name};
use crate::c::{WARNINGS, check_hunt};
use crate::dist::VERSION;
use crate::platforms::{self, Library, Platform};
use crate::{files, tools};

/// How engines build.
pub const STRICT: [&str; 2] = ["-fno-exceptions", "-fno-rtti"];

const TESTS: &str = "bindings/cpp/tests";

pub fn compilers(shell: &Shell) -> Result<[&'static str; 2]> {
    tools::compilers(shell)?;
    tools::debian(shell, "clang", || cmd!(shell, "clang++ --version"))?;
    Ok(["g++", "clang++"])
}

pub fn test(shell: &Shell) -> Result<()> {
    let compilers = compilers(shell)?;
    for tool in ["cmake", "make", "pkg-config"] {
        tools::debian(shell, tool, || cmd!(shell, "{tool} --version"))?;
    }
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
    picks_the_platform(shell, &sdk, &work.path().join("probe"))
}

fn camel_case(name: &str) -> String {
    let word = |word: &str| word[..1].to_owned() + &word[1..].to_lowercase();
    name.split('_').map(word).collect()
}

/// Checks that the wrapper names every export, and gives C++ that holds its enums and structs to
/// the C header's.
fn mirror_checks(shell: &Shell) -> Result<String> {
    let comments = Regex::new("//.*")?;
    let [header, wrapper] =
        ["include/hunch.h", "include/hunch.hpp"].map(|file| shell.read_file(file));
    let (header, wrapper) = (header?, wrapper?);
    let [header, wrapper] = [&header, &wrapper].map(|text| comments.replace_all(text, ""));

    let export = Regex::new(r"\bhunch_\w+")?;
    for name in export.find_iter(&header).map(|name| name.as_str()) {
        ensure!(
            export.find_iter(&wrapper).any(|used| used.as_str() == name),
            "hunch.hpp does not use {name}"
        );
    }

    let mut checks = String::from("#include <hunch.hpp>\n");
    let (word, field) = (Regex::new(r"HUNCH_\w+")?, Regex::new(r"(\w+);")?);
    for found in
        Regex::new(r"typedef uint32_t Hunch(\w+);\s*enum \{([^}]*)")?.captures_iter(&header)
    {
        let kind = match &found[1] {
            // It is only ever a field of a def, and those are the C structs.
            "Motion" => continue,
            "Status" => "StatusCode",
            same => same,
        };
        for value in word.find_iter(&found[2]).map(|value| value.as_str()) {
            let name = &camel_case(value)["Hunch".len() + found[1].len()..];
            writeln!(
                checks,
                "static_assert(uint32_t(hunch::{kind}::{name}) == {value});"
            )?;
        }
    }
    for found in Regex::new(r"typedef struct \{([^}]*)\} Hunch(\w+);")?.captures_iter(&header) {
        let kind = &found[2];
        if wrapper.contains(&format!("using Raw = Hunch{kind};")) {
            for name in field.captures_iter(&found[1]) {
                let name = &name[1];
                writeln!(
                    checks,
                    "static_assert(offsetof(hunch::{kind}, {name}) == offsetof(Hunch{kind}, {name}));"
                )?;
            }
        }
    }
    ensure!(
        checks.contains("EventKind::Caught") && checks.contains("HunchOrder, look_at"),
        "hunch.h is no longer laid out as this test expects"
    );
    Ok(checks)
}

/// Runs the sample game, and checks that it was linked as asked.
fn play(shell: &Shell, game: &Path, is_shared: bool) -> Result<()> {
    let said = cmd!(shell, "{game}").read()?;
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
    cmd!(shell, "{program}").run()?;
    make(&Path::new(TESTS).join("hunt.cpp"), "hunch")?;
    check_hunt(
        shell,
        &format!("C++ from {compiler}"),
        &cmd!(shell, "{program}").read()?,
    )
}

/// Asks CMake for the package as each platform would, with empty files for the others' libraries.
fn picks_the_platform(shell: &Shell, sdk: &Path, probe: &Path) -> Result<()> {
    for platform in Platform::ALL {
        let folder = probe.join("empty");
        for file in [
            platform.shared(),
            platform.import_library(),
            Some(platform.archive()),
        ] {
            shell.write_file(folder.join(file.unwrap_or("none")), "")?;
        }
        add_platform(
            shell,
            &Library { platform, folder },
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
