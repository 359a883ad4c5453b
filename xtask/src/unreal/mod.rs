//! Packs the Unreal plugin.

mod suite;

use std::path::Path;

use anyhow::Result;
use xshell::Shell;

use crate::VERSION;
use crate::platforms::{Library, Platform};
use crate::{files, notices};

pub use suite::test;

/// The third-party module, within the plugin.
const LIBRARY_MODULE: &str = "Source/ThirdParty/HunchLibrary";

/// The files of a platform that are packed. The static library goes only where there is no shared
/// one, since two static libraries that hold Rust's runtime may clash.
fn shipped(platform: Platform) -> impl Iterator<Item = &'static str> {
    [platform.library()]
        .into_iter()
        .chain(platform.import_library())
}

/// The name that Unreal's build tool has for a platform, if Unreal runs there.
fn unreal_name(platform: Platform) -> Option<&'static str> {
    Some(match platform {
        Platform::LinuxX64 => "Linux",
        Platform::LinuxArm64 => "LinuxArm64",
        Platform::WindowsX64 => "Win64",
        Platform::MacOs => "Mac",
        Platform::Ios => "IOS",
        Platform::AndroidArm64 => "Android",
        Platform::Emscripten => return None,
    })
}

/// Zips the plugin with some platforms' libraries, to be unpacked in a project's `Plugins`.
pub fn pack(shell: &Shell, libraries: &[Library], archive: &Path) -> Result<()> {
    let work = shell.create_temp_dir()?;
    let plugin = work.path().join("Hunch");
    let (module, descriptor) = (plugin.join(LIBRARY_MODULE), plugin.join("Hunch.uplugin"));
    files::copy(shell, "bindings/unreal/Hunch", &plugin)?;
    crate::manual::pack_with_readme(shell, &plugin, "unreal.md")?;
    files::copy(shell, "include", module.join("include"))?;
    // A game's build for any other platform then leaves the plugin out, instead of failing.
    let allowed = Vec::from_iter(
        libraries
            .iter()
            .filter_map(|each| unreal_name(each.platform)),
    );
    let text = shell.read_file(&descriptor)?.replace("@VERSION@", VERSION);
    shell.write_file(
        &descriptor,
        text.replace("@PLATFORMS@", &allowed.join("\", \"")),
    )?;
    for library in libraries
        .iter()
        .filter(|it| unreal_name(it.platform).is_some())
    {
        let folder = shell.create_dir(module.join("lib").join(library.platform.name()))?;
        for file in shipped(library.platform) {
            shell.copy_file(library.folder.join(file), &folder)?;
        }
    }
    notices::add(shell, "hunch-ai", &plugin)?;
    files::zip(work.path(), archive)
}
