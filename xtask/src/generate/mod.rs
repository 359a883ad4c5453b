//! Code that is generated and committed.
//!
//! The Rust source gives the C header, and the header and the settings' tables give everything
//! else. The C# layer's generated part and the TypeScript are whole files. The rest fills regions
//! of files that are otherwise written by hand. Each engine's reference page is then made from its
//! wrapper.

mod cpp;
mod csharp;
mod godot;
mod header;
mod js;
mod playground;
mod reference;
mod regions;
mod settings;
mod signature;
mod text;
mod tuning;
mod units;
mod unity;
mod unreal;

use anyhow::{Context, Result, ensure};
use xshell::Shell;

use crate::abi::Abi;
use crate::{chart, files, frozen};
pub use csharp::type_name as csharp_type_name;
pub use header::HEADER;
use regions::Region;
use settings::Def;

/// What the generators read.
struct Source {
    abi: Abi,
    defs: Vec<Def>,
}

type Filler = fn(&Source, &Region) -> Result<String>;

/// Where regions may be, and what fills them there.
const FILLERS: [(&str, Filler); 5] = [
    ("include/hunch.hpp", cpp::fill),
    ("godot/src", godot::fill),
    ("unity/Runtime", unity::fill),
    ("bindings/unreal/Hunch/Source", unreal::fill),
    ("docs/tuning.md", tuning::fill),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Write,
    Check,
}

impl Action {
    fn apply(self, shell: &Shell, task: &str, path: &str, text: &str) -> Result<()> {
        // A file that is already right is left alone, so that nothing is rebuilt for it.
        if shell.read_file(path).is_ok_and(|old| old == text) {
            return Ok(());
        }
        ensure!(
            self == Self::Write,
            "{path} is out of date: run `cargo xtask {task}`"
        );
        Ok(shell.write_file(path, text)?)
    }
}

/// The header, and all that follows from it.
pub fn header(shell: &Shell, action: Action) -> Result<()> {
    let apply = |path: &str, text: &str| action.apply(shell, "header", path, text);
    apply(HEADER, &header::generate(shell)?)?;
    // Anything new in the header raises the ABI's version, which is itself in the header.
    apply(
        frozen::RECORD,
        &frozen::generate(shell, &Abi::read(shell)?)?,
    )?;
    apply(frozen::VERSION_FILE, &frozen::with_version(shell)?)?;
    apply(HEADER, &header::generate(shell)?)?;
    let source = Source {
        abi: Abi::read(shell)?,
        defs: settings::read(shell)?,
    };
    let csharp = csharp::generate(shell, &source.abi)?;
    for (path, text) in csharp.into_iter().chain(js::generate(&source.abi)?) {
        apply(&path, &text)?;
    }
    apply(playground::FILE, &playground::generate(&source.defs))?;
    for (root, filler) in FILLERS {
        for file in files::list(&shell.current_dir().join(root))? {
            let path = files::join(root.as_ref(), &file).display().to_string();
            let filled = regions::fill(&shell.read_file(&path)?, |it| filler(&source, it));
            apply(&path, &filled.with_context(|| format!("in {path}"))?)?;
        }
    }
    // The references come last, because they read the wrappers with their regions filled.
    for (path, text) in reference::generate(shell, &source.defs)? {
        apply(path, &text)?;
    }
    Ok(())
}

pub fn chart(shell: &Shell, action: Action) -> Result<()> {
    action.apply(shell, "chart", chart::PICTURE, &chart::draw(shell)?)
}
