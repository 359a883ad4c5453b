//! Compiles C# as Unity does: C# 9 against .NET Standard 2.1.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Cmd, Shell, cmd};

use crate::{files, tools};

const FLAGS: [&str; 10] = [
    "-nologo",
    "-noconfig",
    "-nostdlib",
    "-langversion:9",
    "-optimize",
    "-warn:5",
    "-warnaserror",
    "-deterministic",
    // Not every member needs a summary, but those that have one must be well formed.
    "-nowarn:1591",
    "-utf8output",
];

pub struct Compiler<'a> {
    shell: &'a Shell,
    /// Where Mono and .NET are installed.
    pub home: PathBuf,
}

impl<'a> Compiler<'a> {
    pub fn install(shell: &'a Shell) -> Result<Self> {
        // Later SDKs lack the reference assembly for .NET Standard 2.1.
        let home = tools::conda(shell, "csharp", &["dotnet-sdk=8", "mono=6.12.0.199"])?;
        Ok(Self { shell, home })
    }

    pub fn dotnet(&self) -> Cmd<'a> {
        let home = &self.home;
        cmd!(self.shell, "{home}/lib/dotnet/dotnet")
            .env("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1")
            .quiet()
    }

    pub fn mono(&self) -> Cmd<'a> {
        self.shell.cmd(self.home.join("bin/mono")).quiet()
    }

    /// Builds the C# files below `sources` into a library, or a program if it ends in `.exe`.
    pub fn build(&self, output: &Path, sources: &Path, flags: &[String]) -> Result<()> {
        let dotnet = self.home.join("lib/dotnet");
        let sdk = self.shell.read_dir(dotnet.join("sdk"))?.pop();
        let standard = "packs/NETStandard.Library.Ref/2.1.0/ref/netstandard2.1/netstandard.dll";
        let is_program = output.extension().is_some_and(|it| it == "exe");
        let command = self
            .dotnet()
            .env("DOTNET_TieredPGO", "0")
            .arg(
                sdk.context("there is no .NET SDK")?
                    .join("Roslyn/bincore/csc.dll"),
            )
            .args(FLAGS)
            .args(flags)
            .arg(reference(&dotnet.join(standard)))
            .arg(if is_program {
                "-target:exe"
            } else {
                "-target:library"
            })
            .arg(format!("-out:{}", output.display()))
            .arg(format!("-doc:{}", output.with_extension("xml").display()));
        let folder = self.shell.current_dir().join(sources);
        command
            .args(files::with_extension(&folder, "cs")?)
            .run()
            .ok()
            .with_context(|| format!("{} does not compile", output.display()))
    }
}

pub fn reference(assembly: &Path) -> String {
    format!("-reference:{}", assembly.display())
}
