//! Plays the benchmark's game from C#.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::Shell;

use super::compiler::Compiler;
use super::{build_core, build_program};
use crate::bench::Timing;

pub struct Speed<'a> {
    pub(super) compiler: Compiler<'a>,
    pub(super) program: PathBuf,
}

impl<'a> Speed<'a> {
    pub fn build(shell: &'a Shell) -> Result<Self> {
        let compiler = Compiler::install(shell)?;
        let core = build_core(shell, &compiler)?;
        let program = build_program(shell, &compiler, &core, "speed")?;
        Ok(Self { compiler, program })
    }

    /// `game` is the folder of the level and the script.
    pub fn time(&self, game: &Path) -> Result<Vec<Timing>> {
        let mut timings = Vec::new();
        for (name, runtime) in [
            (".NET 8", self.compiler.dotnet()),
            ("Mono", self.compiler.mono()),
        ] {
            let output = runtime.arg(&self.program).arg(game).read()?;
            timings.extend(Timing::read(name, &output)?);
        }
        Ok(timings)
    }
}
