//! Runs the engine-free C# against the real library.

pub mod compiler;
mod speed;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, Shell, cmd};

use crate::abi::{Abi, pascal};
use crate::frozen::FIRST_RELEASE;
use crate::generate::csharp_type_name as type_name;
use crate::{bench, build_folder, c, engine_check, files, platforms, tools};
use compiler::{Compiler, reference};
pub use speed::Speed;

pub const CORE: &str = "unity/Core";
const RUNTIME_CONFIG: &str =
    r#"{"runtimeOptions":{"framework":{"name":"Microsoft.NETCore.App","version":"8.0.0"}}}"#;

fn check_coverage(shell: &Shell, abi: &Abi) -> Result<()> {
    let root = shell.current_dir().join(CORE);
    let mut code = String::new();
    for file in files::list(&root)? {
        if !file.ends_with("Calls.g.cs") {
            code += &shell.read_file(root.join(file))?;
        }
    }
    for name in abi.functions.iter().map(|function| &function.name) {
        let uses = [
            format!("Calls.{}(", pascal(name)),
            format!("Imports.{name}("),
        ];
        ensure!(
            uses.iter().any(|call| code.contains(call)),
            "nothing in {CORE} calls {name}"
        );
    }
    Ok(())
}

/// Each struct's size and each field's offset, as the C compiler has them.
fn c_layout(shell: &Shell, abi: &Abi) -> Result<String> {
    let mut questions = Vec::new();
    for group in &abi.structs {
        let (owner, name) = (&group.name, type_name(&group.name));
        questions.push((name.into(), format!("sizeof({owner})")));
        for item in &group.items {
            let (field, label) = (&item.name, item.name.replace('_', ""));
            let mut places = vec![(label.clone(), field.clone())];
            if !item.value.is_empty() && item.kind != "char" {
                let slot = |slot| (format!("{label}{slot}"), format!("{field}[{slot}]"));
                places = (0..abi.length_of(item)?).map(slot).collect();
            }
            let ask = |(label, place)| {
                (
                    format!("{name}.{label}"),
                    format!("offsetof({owner}, {place})"),
                )
            };
            questions.extend(places.into_iter().map(ask));
        }
    }
    Abi::measure(shell, &questions)
}

/// Compiles Mono's own assemblies ahead of time, once, and gives their folder.
fn aot_framework(shell: &Shell, home: &Path) -> Result<PathBuf> {
    let folder = home.join("full-aot");
    if !folder.join("netstandard.dll.so").exists() {
        shell.create_dir(&folder)?;
        for name in ["mscorlib", "System", "System.Core", "Facades/netstandard"] {
            shell.copy_file(home.join(format!("lib/mono/4.5/{name}.dll")), &folder)?;
        }
        aot(
            shell,
            home,
            &folder,
            &["mscorlib.dll", "netstandard.dll"].map(|it| folder.join(it)),
        )?;
    }
    Ok(folder)
}

fn aot(shell: &Shell, home: &Path, framework: &Path, assemblies: &[PathBuf]) -> Result<()> {
    let command = cmd!(shell, "{home}/bin/mono --aot=full,nodebug {assemblies...}");
    Ok(command
        .env("MONO_PATH", framework)
        .quiet()
        .ignore_stdout()
        .run()?)
}

fn run<'a>(shell: &Shell, who: &str, layout: &str, program: impl Fn() -> Cmd<'a>) -> Result<()> {
    let theirs = program().arg("layout").read()?;
    for (from, other, side) in [(layout, &*theirs, "C"), (&theirs, layout, who)] {
        for line in from.lines() {
            ensure!(
                other.lines().any(|other| other == line),
                "C and {who} lay out a struct differently: only {side} has {line}"
            );
        }
    }
    c::check_hunt(shell, who, &program().arg("hunt").read()?)?;
    program()
        .arg("test")
        .run()
        .with_context(|| format!("{who} fails"))
}

/// Fills a fresh folder with the native library and the engine-free layer, and gives that assembly.
fn build_core(shell: &Shell, compiler: &Compiler) -> Result<PathBuf> {
    tools::compilers(shell)?;
    let (library, folder) = (platforms::host(shell)?, build_folder(shell).join("csharp"));
    shell.remove_path(&folder)?;
    shell.create_dir(&folder)?;
    let shared = library.platform.shared().context("no shared library")?;
    shell.copy_file(library.folder.join(shared), &folder)?;
    let core = folder.join("Hunch.Core.dll");
    compiler.build(&core, CORE.as_ref(), &["-unsafe".into()])?;
    Ok(core)
}

/// Builds a folder of `bindings/csharp` beside the layer, as a program for either runtime.
fn build_program(shell: &Shell, compiler: &Compiler, core: &Path, name: &str) -> Result<PathBuf> {
    let program = core.with_file_name(name).with_extension("exe");
    let sources = Path::new("bindings/csharp").join(name);
    let mut arguments = vec![reference(core)];
    arguments.extend((name == "tests").then(|| format!("{FIRST_RELEASE}/Example.cs")));
    compiler.build(&program, &sources, &arguments)?;
    shell.write_file(program.with_extension("runtimeconfig.json"), RUNTIME_CONFIG)?;
    Ok(program)
}

pub fn test(shell: &Shell) -> Result<()> {
    engine_check::around(shell, || test_runtimes(shell))
}

fn test_runtimes(shell: &Shell) -> Result<()> {
    let abi = Abi::read(shell)?;
    check_coverage(shell, &abi)?;
    let compiler = Compiler::install(shell)?;
    let core = build_core(shell, &compiler)?;
    let tests = build_program(shell, &compiler, &core, "tests")?;
    let program = build_program(shell, &compiler, &core, "speed")?;
    let speed = Speed { compiler, program };
    // This checks each batch's hash, and no time.
    for game in bench::tiny_games(shell)? {
        speed.time(&game)?;
    }

    let compiler = speed.compiler;
    let (home, layout) = (&compiler.home, c_layout(shell, &abi)?);
    run(shell, "C# on .NET 8", &layout, || {
        compiler.dotnet().arg(&tests)
    })?;
    run(shell, "C# on Mono", &layout, || compiler.mono().arg(&tests))?;
    let framework = aot_framework(shell, home)?;
    aot(shell, home, &framework, &[core, tests.clone()])?;
    run(shell, "C# on Mono with full AOT", &layout, || {
        compiler
            .mono()
            .env("MONO_PATH", &framework)
            .arg("--full-aot")
            .arg(&tests)
    })
}
