//! Packs what users download, into `dist` in the build folder.

use std::path::Path;

use anyhow::Result;
use xshell::Shell;

use crate::{build_folder, files, godot, notices};

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// So that the icons are sharp on a large screen, and dark in a light theme. Godot fills in the
/// rest.
const ICON_IMPORT: &str = r#"[remap]
importer="texture"

[params]
editor/scale_with_editor_scale=true
editor/convert_colors_with_editor_theme=true
"#;

pub fn run(shell: &Shell) -> Result<()> {
    let (folder, work) = (
        shell.create_dir(build_folder(shell).join("dist"))?,
        shell.create_temp_dir()?,
    );
    godot::build(shell, "release", work.path())?;
    let zip = folder.join(format!("hunch-godot-{VERSION}.zip"));
    godot_addon(shell, &work.path().join("bin"), &zip)?;
    println!("{}", zip.display());
    Ok(())
}

/// Zips the addon with the libraries in a folder, to be unpacked in a project.
pub fn godot_addon(shell: &Shell, libraries: &Path, zip: &Path) -> Result<()> {
    let work = shell.create_temp_dir()?;
    let (source, addon) = (
        shell.current_dir().join(godot::ADDON),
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
    for page in shell
        .read_dir("docs")?
        .iter()
        .filter(|page| page.extension().is_some_and(|kind| kind == "md"))
    {
        shell.copy_file(page, shell.create_dir(addon.join("docs"))?)?;
    }
    notices::add(shell, "hunch-godot", &addon)?;
    files::zip(work.path(), zip)
}
