//! Uses the crates as someone with no checkout would: from the package, and from the last commit.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{VERSION, build_folder, manual};

pub fn test(shell: &Shell) -> Result<()> {
    let (root, work) = (shell.current_dir(), shell.create_temp_dir()?);
    let build = build_folder(shell).join("outside");
    shell.write_file(
        work.path().join("src/main.rs"),
        manual::snippet(shell, "README.md", "rust")?,
    )?;
    cmd!(
        shell,
        "cargo package --locked --allow-dirty --no-verify --package hunch-ai"
    )
    .run()?;
    let package = build_folder(shell).join(format!("package/hunch-ai-{VERSION}.crate"));

    let (_outside, _build) = (
        shell.push_dir(work.path()),
        shell.push_env("CARGO_TARGET_DIR", build),
    );
    cmd!(shell, "tar -xzf {package}").run()?;
    let git = format!("file://{}", root.display());
    for source in [
        format!("path = 'hunch-ai-{VERSION}'"),
        format!("git = '{git}'"),
    ] {
        let manifest = format!(
            "[package]\nname = 'game'\nedition = '2024'\n[dependencies]\nhunch-ai = {{ {source} }}\n"
        );
        shell.write_file("Cargo.toml", manifest)?;
        cmd!(shell, "cargo run --quiet").run()?;
    }
    cmd!(
        shell,
        "cargo install --quiet --locked --debug --root . --git {git} hunch-cli"
    )
    .run()?;
    let program = work.path().join("bin/hunch");
    Ok(cmd!(shell, "{program} hunt").run()?)
}
