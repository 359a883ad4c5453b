//! Builds and runs the C samples and the C ABI's tests, as C99 on the shared library under
//! Valgrind, and as C++17 on the static one. The samples of release 0.1.0 run too, with its header.

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::abi::Abi;
use crate::frozen::FIRST_RELEASE;
use crate::{build_folder, platforms, tools};

pub const WARNINGS: [&str; 7] = [
    "-Wall",
    "-Wextra",
    "-Wpedantic",
    "-Wshadow",
    "-Wundef",
    "-Wconversion",
    "-Werror",
];

/// Checks that a port of `tests/c/hunt.c` has printed the hash that all of them must.
pub fn check_hunt(shell: &Shell, who: &str, printed: &str) -> Result<()> {
    let pinned = shell.read_file("tests/hunt.hash")?;
    ensure!(
        printed.trim() == pinned.trim(),
        "{who} gives the hash {printed:?}, and not {pinned:?}"
    );
    println!("{who} gives the pinned hash.");
    Ok(())
}

const MAX_SAMPLE_LINES: usize = 59;

pub fn test(shell: &Shell) -> Result<()> {
    tools::compilers(shell)?;
    let samples = shell.read_dir("bindings/c")?;
    for sample in &samples {
        ensure!(
            shell.read_file(sample)?.lines().count() <= MAX_SAMPLE_LINES,
            "{} has grown too long",
            sample.display()
        );
    }
    let libraries = platforms::host(shell)?.folder;
    let program = shell
        .create_dir(build_folder(shell).join("c"))?
        .join("program");

    let mut sources = shell.read_dir("tests/c")?;
    sources.extend(samples);
    for source in sources
        .iter()
        .filter(|path| path.extension().is_some_and(|extension| extension == "c"))
    {
        cmd!(shell, "cc -std=c99 {WARNINGS...} -Iinclude {source} -o {program} -L{libraries} -lhunch -lm -Wl,-rpath,{libraries}").run()?;
        let from_c = tools::valgrind(shell, &program)?.read()?;
        println!("{from_c}");
        if source.ends_with("hunt.c") {
            check_hunt(shell, "C", &from_c)?;
        }
        cmd!(shell, "c++ -std=c++17 {WARNINGS...} -Iinclude -x c++ {source} -x none {libraries}/libhunch.a -o {program} -lpthread -ldl -lm").run()?;
        ensure!(
            cmd!(shell, "{program}").read()? == from_c,
            "{} prints something else as C++",
            source.display()
        );
    }

    for sample in ["sample", "own_perception"] {
        cmd!(shell, "cc -std=c99 -I{FIRST_RELEASE} {FIRST_RELEASE}/{sample}.c -o {program} -L{libraries} -lhunch -lm -Wl,-rpath,{libraries}").run()?;
        tools::valgrind(shell, &program)?.run()?;
    }

    let library = libraries.join("libhunch.so");
    platforms::inspect::check_tested_size(shell, &library)?;
    let listed = cmd!(
        shell,
        "nm --dynamic --defined-only --just-symbols {library}"
    )
    .read()?;
    let exported = listed.lines().map(String::from).collect();
    ensure!(
        Abi::read(shell)?.exports() == exported,
        "the library exports {exported:?}"
    );
    for (source, linked) in [("threads", true), ("flush", true), ("reload", false)] {
        let linked = linked.then_some(&library);
        cmd!(shell, "cc -std=c99 {WARNINGS...} -Iinclude tests/host/{source}.c {linked...} -pthread -ldl -Wl,-rpath,{libraries} -o {program}").run()?;
        // Freed memory in glibc's per-thread cache would count as in use.
        cmd!(shell, "{program} {library}")
            .env("GLIBC_TUNABLES", "glibc.malloc.tcache_count=0")
            .run()?;
    }
    Ok(())
}
