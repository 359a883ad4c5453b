//! Plays the benchmark's game from C#.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::Shell;

use super::compiler::Compiler;
use super::{build_core, build_program};
use crate::bench::Timing;

pub struct Speed<'a> {
    compiler: Compiler<'a>,
    program: PathBuf,
}

impl<'a> Speed<'a> {
    pub fn build(shell: &'a Shell) -> Result<Self> {
        let compiler = Compiler::install(shell)?;
        let core = build_core(shell, &compiler)?;
        let program = build_program(shell, &compiler, &core, "speed")?;
        Ok(Self { compiler, program })
    }

    /// `game` is the folder of the level and the script.
    pub fn time_frames(&self, game: &Path) -> Result<Vec<Timing>> {
        let runtimes = [
            ("C# on .NET 8", self.compiler.dotnet()),
            ("C# on Mono", self.compiler.mono()),
        ];
        let timings = runtimes.into_iter().map(|(name, runtime)| {
            Ok(Timing {
                name: name.into(),
                ms: runtime.arg(&self.program).arg(game).read()?.parse()?,
            })
        });
        timings.collect()
    }
}
