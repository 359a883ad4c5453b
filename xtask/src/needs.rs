//! The tools that each suite needs, and the list of suites that were left out for want of them.

use std::fmt;

use anyhow::{Error, Result, anyhow};
use xshell::Shell;

use crate::csharp::compiler::Compiler;
use crate::suites::Suite::{self, *};
use crate::tools::{self, Missing};
use crate::{godot, web};

/// Installs a suite's tools, and gives an error for each that it cannot. This comes before the
/// suite's builds, so that none is wasted and one run names all that is missing.
pub fn install(shell: &Shell, suite: Suite) -> Vec<Error> {
    let needs_linux =
        [Workflows, C, Cpp, Csharp, Unity, Unreal, Web, Godot, Cross].contains(&suite);
    if needs_linux && !cfg!(target_os = "linux") {
        let advice = "run the tests in a Linux container or virtual machine";
        return vec![anyhow!(Missing::new("Linux", advice))];
    }
    let program = |name| tools::program(shell, name);
    let dotnet = || Compiler::install(shell).map(drop);
    // The suites that run a wrapper's benchmark first run the C ABI's.
    let eigen = || tools::eigen(shell).map(drop);
    let results = match suite {
        Lint => vec![
            tools::rust_component(shell, "fmt", "rustfmt"),
            tools::rust_component(shell, "clippy", "clippy"),
            // Clippy runs the build script of libFuzzer, which is C++.
            tools::compilers(shell),
        ],
        Workflows => vec![tools::actionlint(shell).map(drop)],
        Header => vec![tools::c_compiler(shell)],
        Bench => vec![eigen()],
        C => vec![tools::compilers(shell), program("valgrind")],
        Cpp => vec![
            tools::compilers(shell),
            tools::clang(shell),
            program("cmake"),
            program("make"),
            program("pkg-config"),
            program("valgrind"),
        ],
        Csharp => vec![eigen(), dotnet()],
        Unity => vec![program("git"), dotnet()],
        Unreal => vec![tools::compilers(shell), tools::clang(shell)],
        Godot => vec![
            eigen(),
            tools::gdlint(shell).map(drop),
            tools::virtual_screen(shell),
            godot::template(shell).map(drop),
        ],
        Web => vec![web::install(shell), program("chromium"), eigen()],
        Crates => vec![program("git")],
        // It installs each target's tools as it comes to that target.
        Cross => Vec::new(),
        Core | Scenes | Playtest | Memory | Misuse | Readers | Cli | Manual => Vec::new(),
    };
    results.into_iter().filter_map(Result::err).collect()
}

/// The suites that were left out, each with a tool that it lacks.
pub struct LeftOut {
    is_ci: bool,
    lacks: Vec<(Suite, Missing)>,
}

impl LeftOut {
    /// `ci` is the value of the variable `CI`, if it is set.
    pub fn new(ci: Option<&str>) -> Self {
        Self {
            is_ci: !matches!(ci, None | Some("" | "0" | "false")),
            lacks: Vec::new(),
        }
    }

    /// Notes an error that comes from a missing tool. Any other error is given back, as is every
    /// error in CI.
    pub fn excuse(&mut self, suite: Suite, error: Error) -> Result<()> {
        match error.downcast_ref::<Missing>() {
            Some(missing) if !self.is_ci => self.lacks.push((suite, missing.clone())),
            _ => return Err(error),
        }
        Ok(())
    }
}

impl fmt::Display for LeftOut {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if !self.lacks.is_empty() {
            writeln!(out, "These suites were left out:")?;
        }
        for lacks in self.lacks.chunk_by(|one, next| one.0 == next.0) {
            // In lower case, it is the name that `cargo xtask test` takes.
            writeln!(out, "  {}", format!("{:?}", lacks[0].0).to_lowercase())?;
            for (_, missing) in lacks {
                writeln!(out, "    {missing}.")?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A shell that finds no program, not even a package manager, and has an empty build folder.
    #[cfg(target_os = "linux")]
    fn bare_machine() -> (Shell, xshell::TempDir) {
        let shell = Shell::new().unwrap();
        let empty = shell.create_temp_dir().unwrap();
        for name in ["PATH", "CARGO_TARGET_DIR", "GODOT_TEMPLATE"] {
            shell.set_var(name, empty.path());
        }
        (shell, empty)
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn on_a_bare_machine_each_suite_with_tools_is_left_out_and_says_what_to_get() {
        let ((shell, _empty), mut left_out) = (bare_machine(), LeftOut::new(None));
        for (suite, wanted) in [
            (Lint, "rustup component add clippy"),
            (Workflows, "mamba.readthedocs.io"),
            (Header, "apt-get install gcc"),
            (Bench, "apt-get install gcc"),
            (C, "apt-get install valgrind"),
            (Cpp, "apt-get install cmake"),
            (Csharp, "mamba.readthedocs.io"),
            (Unity, "apt-get install git"),
            (Unreal, "apt-get install clang"),
            (Web, "apt-get install chromium"),
            (Godot, "godotengine.org"),
        ] {
            for error in install(&shell, suite) {
                left_out.excuse(suite, error).unwrap();
            }
            let (list, heading) = (left_out.to_string(), format!("  {suite:?}\n"));
            let (_, entry) = list.split_once(&heading.to_lowercase()).unwrap();
            assert!(entry.contains(wanted), "{list}");
        }
        assert!(install(&shell, Core).is_empty());
    }

    #[test]
    fn only_a_missing_tool_is_excused_and_only_outside_ci() {
        let missing = || anyhow!("no such file").context(Missing::new("a", "get it"));
        for (ci, is_excused) in [(None, true), (Some("false"), true), (Some("true"), false)] {
            let mut left_out = LeftOut::new(ci);
            let outcome = left_out.excuse(C, missing().context("while building"));
            assert_eq!(outcome.is_ok(), is_excused);
            assert!(left_out.excuse(C, anyhow!("a test failed")).is_err());
        }
    }
}
