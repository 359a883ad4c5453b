//! The `.meta` file that Unity needs beside each file and folder of a package.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use xshell::Shell;

use crate::files;
use crate::platforms::Platform;

/// Users' scenes refer to scripts by GUID, so one that has been listed here must never go.
const PINNED: &str = "bindings/csharp/unity-guids.txt";

/// How Unity is to import one platform's library.
pub struct Plugin {
    pub platform: Platform,
    group: &'static str,
    target: &'static str,
    settings: &'static [&'static str],
    /// The editor that loads it.
    editor: Option<&'static str>,
}

/// Every platform but Linux on arm64, for which Unity has no desktop player.
#[rustfmt::skip]
pub const PLUGINS: [Plugin; 6] = [
    Plugin { platform: Platform::WindowsX64, group: "Standalone", target: "Win64", settings: &["CPU: x86_64"], editor: Some("Windows") },
    Plugin { platform: Platform::LinuxX64, group: "Standalone", target: "Linux64", settings: &["CPU: x86_64"], editor: Some("Linux") },
    Plugin { platform: Platform::MacOs, group: "Standalone", target: "OSXUniversal", settings: &["CPU: AnyCPU"], editor: Some("OSX") },
    Plugin { platform: Platform::AndroidArm64, group: "Android", target: "Android", settings: &["CPU: ARM64", "Is16KbAligned: true"], editor: None },
    Plugin { platform: Platform::Ios, group: "iPhone", target: "iOS", settings: &["CPU: ARM64"], editor: None },
    Plugin { platform: Platform::Emscripten, group: "WebGL", target: "WebGL", settings: &["CPU: AnyCPU"], editor: None },
];

impl Plugin {
    pub fn file(&self) -> &'static str {
        self.platform.library()
    }

    pub fn path(&self) -> String {
        format!("Plugins/{}/{}", self.platform.name(), self.file())
    }

    fn importer(&self) -> String {
        let entry = |key: &str, is_enabled: bool, settings: &[String]| {
            let lines: String = settings
                .iter()
                .map(|line| format!("\n        {line}"))
                .collect();
            format!(
                "  - first:\n      {key}\n    second:\n      enabled: {}\n      settings:{}\n",
                u8::from(is_enabled),
                if lines.is_empty() { " {}" } else { &lines }
            )
        };
        let others = PLUGINS.iter().map(|it| it.target).chain(["Editor", "Win"]);
        let exclusions: Vec<_> = others
            .map(|target| {
                let is_used = target == self.target || target == "Editor" && self.editor.is_some();
                format!("Exclude {target}: {}", u8::from(!is_used))
            })
            .collect();
        let settings: Vec<_> = self.settings.iter().map(|&line| line.into()).collect();
        let mut editor = vec!["DefaultValueInitialized: true".into()];
        if let Some(system) = self.editor {
            editor.extend([self.settings[0].into(), format!("OS: {system}")]);
        }
        [
            "PluginImporter:\n  externalObjects: {}\n  serializedVersion: 2\n  isPreloaded: 0\n  isOverridable: 0\n  platformData:\n".into(),
            entry(": Any", false, &exclusions),
            entry("Any: ", false, &[]),
            entry("Editor: Editor", self.editor.is_some(), &editor),
            entry(&format!("{}: {}", self.group, self.target), true, &settings),
        ]
        .concat()
    }
}

/// Every file and folder that Unity imports, with forward slashes, and whether it is a folder.
fn assets(root: &Path) -> Result<BTreeSet<(String, bool)>> {
    let mut assets = BTreeSet::new();
    for file in files::list(root)? {
        for (depth, path) in file.ancestors().enumerate() {
            let path = path.to_string_lossy().replace('\\', "/");
            // A sample's files keep their metas for when it is imported.
            let is_hidden = path.ends_with('~') || path.starts_with("Documentation~");
            if !path.is_empty() && !is_hidden && !path.ends_with(".meta") {
                assets.insert((path, depth > 0));
            }
        }
    }
    Ok(assets)
}

fn importer(path: &str, is_folder: bool) -> String {
    if let Some(plugin) = PLUGINS.iter().find(|plugin| plugin.path() == path) {
        return plugin.importer();
    }
    let name = match path.rsplit('.').next() {
        _ if is_folder => "folderAsset: yes\nDefaultImporter",
        _ if path == "package.json" => "PackageManifestImporter",
        Some("cs") => "MonoImporter",
        Some("asmdef") => "AssemblyDefinitionImporter",
        Some("md") => "TextScriptImporter",
        _ => "DefaultImporter",
    };
    let version = if name == "MonoImporter" {
        "  serializedVersion: 2\n"
    } else {
        ""
    };
    format!("{name}:\n  externalObjects: {{}}\n{version}")
}

/// The FNV-1a hash of a path, so that a file that is added while packing has the same GUID in every release.
fn first_guid(path: &str) -> String {
    let step = |hash: u128, byte: u8| (hash ^ u128::from(byte)).wrapping_mul((1 << 88) + 0x13b);
    let salted = format!("{path} in Hunch's package for Unity");
    format!(
        "{:032x}",
        salted
            .bytes()
            .fold(0x6c62272e07bb014262b821756295c58d, step)
    )
}

fn meta(guid: &str, path: &str, is_folder: bool) -> String {
    format!(
        "fileFormatVersion: 2\nguid: {guid}\n{}",
        importer(path, is_folder)
    )
}

/// Writes the metas that are missing, and says for what.
pub fn complete(shell: &Shell, root: &Path) -> Result<Vec<String>> {
    let mut added = Vec::new();
    for (path, is_folder) in assets(root)? {
        let file = root.join(format!("{path}.meta"));
        if !file.exists() {
            shell.write_file(file, meta(&first_guid(&path), &path, is_folder))?;
            added.push(path);
        }
    }
    Ok(added)
}

/// Checks that each asset has a meta of its kind with a GUID of its own, and that no other has one.
pub fn check(shell: &Shell, root: &Path) -> Result<()> {
    let (assets, pinned) = (assets(root)?, shell.read_file(PINNED)?);
    let mut guids = BTreeSet::new();
    for (path, is_folder) in &assets {
        let text = shell.read_file(root.join(format!("{path}.meta")))?;
        let guid = text.lines().find_map(|line| line.strip_prefix("guid: "));
        let guid = guid.filter(|guid| guid.len() == 32 && u128::from_str_radix(guid, 16).is_ok());
        let guid = guid.with_context(|| format!("{path}.meta has no GUID"))?;
        ensure!(
            text.starts_with(&meta(guid, path, *is_folder)),
            "{path}.meta has the wrong importer"
        );
        ensure!(
            guids.insert(guid.to_owned()),
            "{path}.meta has another's GUID"
        );
        let name = path.rsplit('/').next().unwrap_or_default();
        let is_referred_to =
            name.starts_with("Hunch") && !path.starts_with("Core/") || name.ends_with(".asmdef");
        ensure!(
            !is_referred_to || pinned.contains(guid),
            "add \"{guid} {name}\" to {PINNED}"
        );
    }
    for (guid, name) in pinned.lines().filter_map(|line| line.split_once(' ')) {
        ensure!(
            guids.contains(guid),
            "{name} has lost its GUID, which would break users' scenes: move its meta with it"
        );
    }
    for file in files::list(root)? {
        let path = file.to_string_lossy().replace('\\', "/");
        let is_orphan = |owner| !assets.iter().any(|asset| asset.0 == owner);
        ensure!(
            !path.strip_suffix(".meta").is_some_and(is_orphan),
            "{path} belongs to nothing"
        );
    }
    Ok(())
}
