//! Packs the addon.

use std::path::Path;

use anyhow::Result;
use xshell::Shell;

use super::ADDON;
use crate::{files, manual, notices};

/// The import settings that make an icon sharp on a large screen, and dark in a light theme. Godot
/// fills in the rest.
const ICON_IMPORT: &str = r#"[remap]
importer="texture"

[params]
editor/scale_with_editor_scale=true
editor/convert_colors_with_editor_theme=true
"#;

/// Zips the addon with the libraries in a folder, to be unpacked in a project.
pub fn pack(shell: &Shell, libraries: &Path, zip: &Path) -> Result<()> {
    let work = shell.create_temp_dir()?;
    let (source, addon) = (
        shell.current_dir().join(ADDON),
        work.path().join("addons/hunch"),
    );
    for file in files::list(&source)? {
        let extension = file.extension().unwrap_or_default();
        if extension == "svg" {
            shell.write_file(addon.join(file.with_extension("svg.import")), ICON_IMPORT)?;
        }
        if !file.starts_with("bin") && extension != "import" && extension != "uid" {
            files::copy(shell, source.join(&file), addon.join(&file))?;
        }
    }
    files::copy(shell, libraries, addon.join("bin"))?;
    manual::pack(shell, &addon.join("docs"))?;
    notices::add(shell, "hunch-godot", &addon)?;
    files::zip(work.path(), zip)
}
