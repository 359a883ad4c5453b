//! Packs what users download, into `dist` in the build folder.

use anyhow::{Result, ensure};
use clap::Args;
use xshell::Shell;

use crate::platforms::toolchain::Purpose;
use crate::platforms::{Library, Platform, build, inspect};
use crate::{VERSION, build_folder, cpp, files, godot, unity, unreal, web};

#[derive(Args)]
#[group(multiple = false)]
pub struct Options {
    /// Also build every platform that Linux can build for. Android needs ANDROID_NDK_HOME
    #[arg(long)]
    all: bool,
    /// Build these platforms, instead of this machine's
    #[arg(long, value_enum, value_delimiter = ',')]
    platforms: Vec<Platform>,
    /// Build no native library, and pack whatever is in target/libraries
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
    godot::pack(shell, extensions.path(), &archive("godot", "zip"))?;
    web::pack(shell, &archive("js", "tgz"))?;
    web::playground::pack(shell, &archive("playground", "zip"))?;
    for archive in shell.read_dir(folder)? {
        println!(
            "{} ({:.1} MB)",
            archive.display(),
            archive.metadata()?.len() as f64 / 1e6
        );
    }
    Ok(())
}
