//! Compiles the package's assemblies as their definitions say, against our own declarations of
//! Unity's API, and checks what a compiler cannot.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use regex_lite::Regex;
use serde_json::{Value, json};
use xshell::Shell;

use crate::csharp::compiler::{Compiler, reference};
use crate::files;
use crate::frozen::FIRST_RELEASE;

/// The package's assemblies, each after those that it needs.
const ASSEMBLIES: [&str; 5] = [
    "Core/Hunch.Core",
    "Runtime/Hunch.Runtime",
    "Editor/Hunch.Editor",
    "Samples~/Courtyard/Hunch.Courtyard",
    "Samples~/Behavior/Hunch.Behavior",
];

/// The declarations have no bodies, and compare objects with no hash codes.
const DECLARATION_FLAGS: &str = "-nowarn:626,660,661,824";

/// The symbols that Unity defines in a project, and those that its packages would bring.
const PROJECTS: [(&str, &[&str]); 3] = [
    ("UNITY_EDITOR", &["HUNCH_NAVIGATION"]),
    (
        "UNITY_EDITOR;UNITY_2023_2_OR_NEWER;UNITY_6000_4_OR_NEWER;ENABLE_INPUT_SYSTEM",
        &[
            "HUNCH_NAVIGATION",
            "HUNCH_NAVIGATION_2",
            "HUNCH_INPUT_SYSTEM",
            "HUNCH_URP",
            "HUNCH_BEHAVIOR",
        ],
    ),
    ("UNITY_IOS;UNITY_2023_2_OR_NEWER", &[]),
];

fn list<'a>(definition: &'a Value, key: &str) -> impl Iterator<Item = &'a Value> {
    definition[key].as_array().into_iter().flatten()
}

pub fn compile(shell: &Shell, package: &Path, folder: &Path) -> Result<()> {
    let compiler = Compiler::install(shell)?;
    let dll = |name: &str| folder.join(format!("{name}.dll"));
    let api = Path::new("bindings/csharp/unity-api");
    let (engine, editor) = (dll("UnityEngine"), dll("UnityEditor"));
    for (index, (symbols, optional)) in PROJECTS.into_iter().enumerate() {
        let all = format!("-define:{}", [&[symbols], optional].concat().join(";"));
        compiler.build(
            &engine,
            &api.join("engine"),
            &[DECLARATION_FLAGS.into(), all],
        )?;
        if index == 0 {
            compiler.build(
                &editor,
                &api.join("editor"),
                &[DECLARATION_FLAGS.into(), reference(&engine)],
            )?;
        }
        for assembly in ASSEMBLIES {
            let (source, name) = assembly.rsplit_once('/').context("no folder")?;
            let text = shell.read_file(package.join(format!("{assembly}.asmdef")))?;
            let definition: Value = serde_json::from_str(&text)?;
            let is_for_editor = definition["includePlatforms"] == json!(["Editor"]);
            let is_engine_free = definition["noEngineReferences"] == true;
            ensure!(
                definition["name"] == name
                    && is_engine_free == (source == "Core")
                    && is_for_editor == (source == "Editor"),
                "{assembly}.asmdef has the wrong name, platforms or engine references"
            );
            // Neither of these depends on Unity's version or packages.
            if index == 1 && is_engine_free || index > 0 && is_for_editor {
                continue;
            }
            let mut constraints = list(&definition, "defineConstraints").filter_map(Value::as_str);
            if constraints.any(|symbol| !optional.contains(&symbol)) {
                continue;
            }
            let defined =
                list(&definition, "versionDefines").filter_map(|it| it["define"].as_str());
            let defined = defined
                .filter(|symbol| optional.contains(symbol))
                .chain([symbols]);
            let mut flags: Vec<_> = defined.map(|symbol| format!("-define:{symbol}")).collect();
            let needed = list(&definition, "references").filter_map(Value::as_str);
            flags.extend(
                needed
                    .filter(|name| !name.starts_with("Unity."))
                    .map(|name| reference(&dll(name))),
            );
            flags.extend((!is_engine_free).then(|| reference(&engine)));
            flags.extend(is_for_editor.then(|| reference(&editor)));
            flags.extend((definition["allowUnsafeCode"] == true).then(|| "-unsafe".into()));
            compiler.build(&dll(name), &package.join(source), &flags)?;
        }
    }
    let snippets = folder.join("snippets");
    for page in ["unity", "csharp"] {
        let code = crate::manual::snippet(shell, &format!("docs/{page}.md"), "csharp")?;
        shell.write_file(snippets.join(format!("{page}.cs")), code)?;
    }
    // The namespace keeps its class apart from the one of the same name in today's manual.
    let old = shell.read_file(format!("{FIRST_RELEASE}/Sneak.cs"))?;
    shell.write_file(
        snippets.join("old.cs"),
        format!("namespace Old {{\n{old}}}\n"),
    )?;
    let needed = [engine, dll("Hunch.Core"), dll("Hunch.Runtime")];
    compiler.build(
        &dll("Snippets"),
        &snippets,
        &needed.map(|it| reference(&it)),
    )
}

/// Checks that each script is in an assembly, that Unity can find its class, and its tooltips.
pub fn check(shell: &Shell, package: &Path) -> Result<()> {
    let tips = shell.read_file(package.join("Core/Generated/Tips.g.cs"))?;
    let class = Regex::new(r"class (\w+) : (?:Hunch\w+|MonoBehaviour|ScriptableObject)\b")?;
    let is_script = |file: &PathBuf| file.extension().is_some_and(|it| it == "cs");
    for file in files::list(package)?.into_iter().filter(is_script) {
        let (code, name) = (shell.read_file(package.join(&file))?, file.display());
        let holds = |assembly: &&str| {
            Path::new(assembly)
                .parent()
                .is_some_and(|it| file.starts_with(it))
        };
        ensure!(ASSEMBLIES.iter().any(holds), "{name} is in no assembly");
        for found in class.captures_iter(&code) {
            ensure!(
                file.ends_with(format!("{}.cs", &found[1])),
                "{} needs a file of its own name",
                &found[1]
            );
        }
        if file.starts_with("Runtime") {
            check_tooltips(&code, &tips).with_context(|| name.to_string())?;
        }
    }
    Ok(())
}

/// A number's tooltip gives the default that it has. Most tooltips are the library's own words, so
/// this also keeps the two defaults the same.
fn check_tooltips(code: &str, tips: &str) -> Result<()> {
    let field = Regex::new(
        r"(.*)\n +public ([\w<>\[\]?]+(?:, [\w>]+)*) ([a-z]\w*)(?: = ([-\d.]+)f?;|;| =)",
    )?;
    for found in field.captures_iter(code) {
        let (attributes, kind, name) = (&found[1], &found[2], &found[3]);
        let (_, tip) = attributes
            .split_once("[Tooltip(")
            .with_context(|| format!("{name} has no tooltip"))?;
        if !["float", "uint"].contains(&kind) || name.ends_with("Tag") || tip.starts_with("FeetTip")
        {
            continue;
        }
        let shared = tip
            .strip_prefix("Tips.")
            .and_then(|rest| rest.split(')').next());
        let shared = shared.and_then(|key| {
            tips.lines()
                .find(|line| line.contains(&format!(" {key} = ")))
        });
        let value = found
            .get(4)
            .map_or("0", |value| value.as_str())
            .replace('.', r"\.");
        let default = Regex::new(&format!(
            r"(default {value}[.,;]? |{value} \(the default\)).*(Raise it|Give it more)"
        ))?;
        ensure!(
            default.is_match(shared.unwrap_or(tip)),
            "the tooltip of {name} must give its default, and then what happens if you raise it"
        );
    }
    Ok(())
}
