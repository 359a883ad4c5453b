//! Packs what users download, into `dist` in the build folder.

use std::path::Path;

use anyhow::{Result, ensure};
use clap::Args;
use regex_lite::Regex;
use xshell::Shell;

use crate::platforms::toolchain::Purpose;
use crate::platforms::{Library, Platform, build, inspect};
use crate::{build_folder, cpp, files, godot, notices, unity, unreal};

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// So that the icons are sharp on a large screen, and dark in a light theme. Godot fills in the
/// rest.
const ICON_IMPORT: &str = r#"[remap]
importer="texture"

[params]
editor/scale_with_editor_scale=true
editor/convert_colors_with_editor_theme=true
"#;

#[derive(Args)]
#[group(multiple = false)]
pub struct Options {
    /// Also build every platform that Linux can build for. Android needs ANDROID_NDK_HOME
    #[arg(long)]
    all: bool,
    /// Build these platforms, instead of this machine's
    #[arg(long, value_enum, value_delimiter = ',')]
    platforms: Vec<Platform>,
    /// Build nothing, and pack whatever is in target/libraries
    #[arg(long)]
    prebuilt: bool,
}

fn libraries(shell: &Shell, options: &Options) -> Result<Vec<Library>> {
    let has_ndk = shell.var_os("ANDROID_NDK_HOME").is_some();
    let all = Platform::ALL.into_iter();
    if options.prebuilt {
        let libraries = all.map(|platform| Library::of(shell, platform));
        return Ok(libraries
            .filter(|library| library.folder.exists())
            .collect());
    }
    let platforms = match &options.platforms[..] {
        [] if options.all => all
            .filter(|&platform| has_ndk || platform != Platform::AndroidArm64)
            .collect(),
        [] => vec![Platform::HOST],
        named => named.to_vec(),
    };
    let build = |platform| {
        let library = build::core(shell, platform, Purpose::Shipping)?;
        build::godot(shell, &library)?;
        inspect::check(shell, &library)?;
        Ok(library)
    };
    platforms.into_iter().map(build).collect()
}

pub fn run(shell: &Shell, options: &Options) -> Result<()> {
    let libraries = libraries(shell, options)?;
    ensure!(
        !libraries.is_empty(),
        "there is nothing in target/libraries"
    );
    let (folder, extensions) = (build_folder(shell).join("dist"), shell.create_temp_dir()?);
    shell.remove_path(&folder)?;
    shell.create_dir(&folder)?;
    for built in libraries
        .iter()
        .map(|library| library.folder.join("godot"))
        .filter(|built| built.exists())
    {
        files::copy(shell, built, extensions.path())?;
    }
    let archive =
        |name: &str, extension: &str| folder.join(format!("hunch-{name}-{VERSION}.{extension}"));
    cpp::pack(shell, &libraries, &archive("sdk", "zip"))?;
    unity::pack(shell, &libraries, &archive("unity", "tgz"))?;
    unreal::pack(shell, &libraries, &archive("unreal", "zip"))?;
    godot_addon(shell, extensions.path(), &archive("godot", "zip"))?;
    for archive in shell.read_dir(folder)? {
        println!(
            "{} ({:.1} MB)",
            archive.display(),
            archive.metadata()?.len() as f64 / 1e6
        );
    }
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
        // The pictures and the source are not in the addon.
        let text = shell.read_file(page)?;
        let text = Regex::new(r"!\[.*\n|\[([^\]]*)\]\(\.\./[^)]*\)")?.replace_all(&text, "$1");
        shell.write_file(
            addon
                .join("docs")
                .join(page.file_name().unwrap_or_default()),
            &*text,
        )?;
    }
    notices::add(shell, "hunch-godot", &addon)?;
    files::zip(work.path(), zip)
}
