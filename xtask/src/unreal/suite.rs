//! Tests the packed plugin as far as can be done without Unreal: its files, its engine-free part,
//! and its classes on a stand-in for the engine.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use regex_lite::Regex;
use serde_json::Value;
use xshell::{Shell, cmd};

use super::{LIBRARY_MODULE, pack, unreal_name};
use crate::VERSION;
use crate::c::WARNINGS;
use crate::cpp::{STRICT, compilers};
use crate::platforms::{self, Library, Platform};
use crate::{engine_check, files};

const TESTS: &str = "bindings/unreal/tests";

pub fn test(shell: &Shell) -> Result<()> {
    engine_check::around(shell, || test_plugin(shell))
}

fn test_plugin(shell: &Shell) -> Result<()> {
    let compilers = compilers(shell)?;
    let work = shell.create_temp_dir()?;
    let (work, plugin) = (work.path(), work.path().join("Hunch"));
    let mut libraries = vec![platforms::host(shell)?];
    // Only the names of the other platforms' files matter here.
    for platform in Platform::ALL
        .into_iter()
        .filter(|&other| other != Platform::HOST && unreal_name(other).is_some())
    {
        libraries.push(Library::stub(shell, platform, work)?);
    }
    for packed in [&libraries[..1], &libraries] {
        pack(shell, packed, &work.join("plugin.zip"))?;
        files::unzip(&work.join("plugin.zip"), work)?;
        check_descriptor(shell, &plugin, packed)?;
    }
    check_paths(shell, &plugin)?;

    let (module, public) = (
        plugin.join(LIBRARY_MODULE),
        plugin.join("Source/Hunch/Public"),
    );
    let (generated, program) = (work.join("generated"), work.join("program"));
    let unity = generate(shell, &plugin.join("Source/Hunch"), &generated)?;
    let folder = module.join("lib").join(Platform::HOST.name());
    let include = [
        &module.join("include"),
        &public,
        Path::new("bindings/cpp/tests"),
    ]
    .map(|folder| format!("-I{}", folder.display()));
    let link = [
        format!("-L{}", folder.display()),
        "-lhunch".into(),
        format!("-Wl,-rpath,{}", folder.display()),
    ];
    let (include, link) = (&include, &link);

    // The navmesh's calls changed in 5.5, and C++20 came in 5.3.
    for (compiler, (minor, standard)) in compilers.into_iter().zip([("2", "17"), ("6", "20")]) {
        cmd!(shell, "{compiler} -std=c++{standard} {STRICT...} {WARNINGS...} -include macros.h {include...} {TESTS}/core.cpp {link...} -o {program}").run()?;
        cmd!(shell, "{program}").run()?;

        // The stand-in's Cast needs RTTI, and Unreal allows unused parameters.
        let wrap = [
            "-no-pie",
            "-Wl,--wrap=hunch_step,--wrap=hunch_get_order,--wrap=hunch_get_events",
        ];
        cmd!(shell, "{compiler} -std=c++{standard} -fno-exceptions -fno-pie {WARNINGS...} -Wno-unused-parameter -DSTAND_IN_MINOR={minor} {include...} -I{generated} -I{TESTS} -c {unity} -o {program}.o").run()?;
        cmd!(
            shell,
            "{compiler} {program}.o {wrap...} {link...} -o {program}"
        )
        .run()?;
        cmd!(shell, "{program}").run()?;
        // Here any call to the library crashes, as one does on Windows before the DLL is loaded.
        cmd!(
            shell,
            "{compiler} {program}.o {wrap...} -Wl,--unresolved-symbols=ignore-all -o {program}"
        )
        .run()?;
        cmd!(shell, "{program} without-the-library").run()?;
    }
    Ok(())
}

fn check_descriptor(shell: &Shell, plugin: &Path, libraries: &[Library]) -> Result<()> {
    let descriptor: Value = serde_json::from_str(&shell.read_file(plugin.join("Hunch.uplugin"))?)?;
    ensure!(
        descriptor["FileVersion"] == 3 && descriptor["VersionName"] == VERSION,
        "Hunch.uplugin has the wrong version"
    );
    let packed = Vec::from_iter(
        libraries
            .iter()
            .filter_map(|each| unreal_name(each.platform)),
    );
    let library_rules =
        shell.read_file(plugin.join(LIBRARY_MODULE).join("HunchLibrary.Build.cs"))?;
    for name in &packed {
        ensure!(
            library_rules.contains(&format!("== UnrealTargetPlatform.{name})")),
            "HunchLibrary.Build.cs has no rule for {name}"
        );
    }
    for module in descriptor["Modules"]
        .as_array()
        .context("Hunch.uplugin has no modules")?
    {
        let name = module["Name"].as_str().unwrap_or_default();
        ensure!(
            module["PlatformAllowList"] == Value::from(packed.clone()),
            "{name} must allow just the platforms that are packed"
        );
        let rules = shell.read_file(plugin.join(format!("Source/{name}/{name}.Build.cs")))?;
        ensure!(
            rules.contains(&format!("class {name} : ModuleRules")),
            "{name}.Build.cs has no class of its name"
        );
    }
    Ok(())
}

/// The build rules must name exactly the libraries that are packed.
fn check_paths(shell: &Shell, plugin: &Path) -> Result<()> {
    let module = plugin.join(LIBRARY_MODULE);
    let rules = shell.read_file(module.join("HunchLibrary.Build.cs"))?
        + &shell.read_file(module.join("Android.xml"))?;
    let named: BTreeSet<_> = Regex::new(r#"["/]lib/([^"]+)"#)?
        .captures_iter(&rules)
        .map(|path| PathBuf::from(&path[1]))
        .collect();
    let packed = files::list(&module.join("lib"))?.into_iter().collect();
    ensure!(
        named == packed,
        "the build rules name {named:?}, but the zip has {packed:?}"
    );
    for file in shell
        .read_file(plugin.join("Config/FilterPlugin.ini"))?
        .lines()
        .filter_map(|line| line.strip_prefix('/'))
    {
        // Three dots are Unreal's wildcard for all that a folder holds.
        ensure!(
            plugin.join(file.trim_end_matches("...")).exists(),
            "FilterPlugin.ini names {file}, which is not packed"
        );
    }
    Ok(())
}

/// Writes the headers that the engine and its header tool would give, and one source file that has
/// the whole module and its tests.
fn generate(shell: &Shell, module: &Path, folder: &Path) -> Result<PathBuf> {
    for header in shell
        .read_file(format!("{TESTS}/stand_in/headers.txt"))?
        .lines()
    {
        shell.write_file(folder.join(header), "#include \"stand_in/engine.h\"\n")?;
    }
    let base = Regex::new(r"class HUNCH_API \w+ : public (\w+)")?;
    let mut unity = String::new();
    for file in files::list(module)? {
        let (path, stem) = (
            module.join(&file),
            file.file_stem().unwrap_or_default().display(),
        );
        let text = shell.read_file(&path)?;
        if file.extension().is_some_and(|kind| kind == "cpp") {
            writeln!(unity, "#include {path:?}")?;
        }
        if text.contains("GENERATED_BODY") || text.contains("UENUM") {
            let last = text.lines().rfind(|line| line.starts_with("#include"));
            ensure!(
                last == Some(&format!("#include \"{stem}.generated.h\"")),
                "{stem}.h must include its generated header last"
            );
            let found = base.captures(&text);
            let base = found.as_ref().map_or("void", |found| &found[1]);
            shell.write_file(
                folder.join(format!("{stem}.generated.h")),
                format!("#undef STAND_IN_SUPER\n#define STAND_IN_SUPER {base}\n"),
            )?;
        }
    }
    let path = folder.join("module.cpp");
    shell.write_file(&path, unity + "#include \"plugin.cpp\"\n")?;
    Ok(path)
}
