//! Generates `include/hunch.h` from the Rust source.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use regex_lite::{Captures, Regex};
use xshell::Shell;

const HEADER: &str = "include/hunch.h";

fn generate(shell: &Shell) -> Result<String> {
    let root = shell.current_dir();
    let config = cbindgen::Config::from_file(root.join("xtask/cbindgen.toml"))
        .map_err(anyhow::Error::msg)?;
    let mut bytes = Vec::new();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(root.join("src/lib.rs"))
        .generate()?
        .write(&mut bytes);
    tidy(String::from_utf8(bytes)?)
}

/// Mends what cbindgen has no setting for.
fn tidy(text: String) -> Result<String> {
    // It gives constants the prefix of types.
    let text = Regex::new(r"\bHunch([A-Z]+_[A-Z_]+)\b")?.replace_all(&text, "HUNCH_$1");
    // It writes floats as doubles.
    let text = Regex::new(r"(#define \w+ \d+\.[\de]+)\n")?.replace_all(&text, "${1}f\n");
    // It spells each enum three ways, for C, C23 and C++. One plain integer serves all three.
    let enums = Regex::new(r"(?s)\nenum (\w+)\n#if.*?\n \{(.*?)\};.*?#endif // __cplusplus")?;
    let text = enums.replace_all(&text, "\ntypedef uint32_t $1;\nenum {$2};");
    let rule = format!("// {}", "-".repeat(107));
    let titles = Regex::new(r"// # (.*)\n//\n")?;
    Ok(titles
        .replace_all(&text, |title: &Captures| {
            format!("{rule}\n// {}\n{rule}\n\n", &title[1])
        })
        .into_owned())
}

pub fn write(shell: &Shell) -> Result<()> {
    Ok(shell.write_file(HEADER, generate(shell)?)?)
}

pub fn check(shell: &Shell) -> Result<()> {
    ensure!(
        shell.read_file(HEADER)? == generate(shell)?,
        "{HEADER} is out of date: run `cargo xtask header`"
    );
    Ok(())
}

/// The name of every function in it.
pub fn exports(shell: &Shell) -> Result<BTreeSet<String>> {
    let (header, declared) = (
        shell.read_file(HEADER)?,
        Regex::new(r"(?m)^\w+ (hunch_\w+)\(")?,
    );
    Ok(declared
        .captures_iter(&header)
        .map(|found| found[1].into())
        .collect())
}
