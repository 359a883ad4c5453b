//! Generates `include/hunch.h` from the Rust source.

use anyhow::Result;
use regex_lite::{Captures, Regex};
use xshell::Shell;

pub const HEADER: &str = "include/hunch.h";

pub fn generate(shell: &Shell) -> Result<String> {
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
    let text = Regex::new(r"\bHunch([A-Z][A-Z_]+)\b")?.replace_all(&text, "HUNCH_$1");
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
