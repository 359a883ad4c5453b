//! Holds the ABI to `tests/abi.txt`, the record of all that a released header has promised.
//!
//! A line of it may never change or go. New lines go under a new version.

use anyhow::{Context, Result, ensure};
use regex_lite::Regex;
use xshell::Shell;

use crate::abi::{Abi, Item};

/// The header, the C samples and the manual's snippets of release 0.1.0, which never change.
pub const FIRST_RELEASE: &str = "tests/release-0.1.0";
pub const RECORD: &str = "tests/abi.txt";
pub const VERSION_FILE: &str = "src/ffi/mod.rs";
const VERSION: &str = "HUNCH_ABI_VERSION";

fn kind(item: &Item) -> String {
    let length = Some(&item.value).filter(|it| !it.is_empty());
    let (start, end) = (
        ["", "const "][usize::from(item.is_const)],
        length.map(|it| format!("[{it}]")),
    );
    format!(
        "{start}{}{}{}",
        item.kind,
        "*".repeat(item.stars),
        end.unwrap_or_default()
    )
}

fn facts(shell: &Shell, abi: &Abi) -> Result<Vec<String>> {
    let mut facts = Vec::new();
    let values = abi
        .constants
        .iter()
        .chain(abi.enums.iter().flat_map(|it| &it.items));
    facts.extend(
        values
            .filter(|it| it.name != VERSION)
            .map(|it| format!("value {} = {}", it.name, it.value)),
    );
    for (groups, what) in [
        (&abi.enums, "uint32_t"),
        (&abi.ids, "uint64_t"),
        (&abi.handles, "opaque"),
    ] {
        facts.extend(groups.iter().map(|it| format!("type {} = {what}", it.name)));
    }

    let mut questions = Vec::new();
    for group in &abi.structs {
        let (name, last) = (&group.name, &group.items[group.items.len() - 1].name);
        for item in &group.items {
            let label = format!("field {name}.{}: {} at", item.name, kind(item));
            questions.push((label, format!("offsetof({name}, {})", item.name)));
        }
        // One that begins with its size may grow, but a new field must not fit in its padding.
        questions.push(match &*group.items[0].name {
            "size" => (
                format!("padding {name}"),
                format!(
                    "sizeof({name}) - offsetof({name}, {last}) - sizeof((({name} *)0)->{last})"
                ),
            ),
            _ => (format!("size {name}"), format!("sizeof({name})")),
        });
    }
    facts.extend(Abi::measure(shell, &questions)?.lines().map(String::from));

    // Wrappers take the names of parameters, and they tell two of a type apart.
    for function in &abi.functions {
        let parameters = Vec::from_iter(
            function
                .items
                .iter()
                .map(|it| format!("{} {}", kind(it), it.name)),
        );
        facts.push(format!(
            "call {} {}({})",
            function.kind,
            function.name,
            parameters.join(", ")
        ));
    }
    Ok(facts)
}

/// The record, with whatever is new added to it under the next version.
fn extend(record: &str, facts: &[String]) -> Result<String> {
    let is_fact = |line: &&str| !line.is_empty() && !line.starts_with('#');
    let recorded = Vec::from_iter(record.lines().filter(is_fact));
    let broken = Vec::from_iter(
        recorded
            .iter()
            .filter(|line| !facts.iter().any(|it| it == *line)),
    );
    ensure!(
        broken.is_empty(),
        "the header no longer keeps these promises of {RECORD}: {broken:#?}"
    );

    let new = Vec::from_iter(
        facts
            .iter()
            .map(String::as_str)
            .filter(|it| !recorded.contains(it)),
    );
    if new.is_empty() {
        return Ok(record.into());
    }
    let version = version(record)? + 1;
    Ok(format!(
        "{record}\n# Version {version}\n{}\n",
        new.join("\n")
    ))
}

/// The newest version in a record.
fn version(record: &str) -> Result<u32> {
    let mut versions = record
        .lines()
        .filter_map(|line| line.strip_prefix("# Version "));
    Ok(versions
        .next_back()
        .context("the record has no version")?
        .parse()?)
}

pub fn generate(shell: &Shell, abi: &Abi) -> Result<String> {
    extend(&shell.read_file(RECORD)?, &facts(shell, abi)?)
}

/// The text of `VERSION_FILE`, with `ABI_VERSION` set to the record's newest.
pub fn with_version(shell: &Shell) -> Result<String> {
    let constant = format!(
        "ABI_VERSION: u32 = {};",
        version(&shell.read_file(RECORD)?)?
    );
    let source = shell.read_file(VERSION_FILE)?;
    Ok(Regex::new(r"ABI_VERSION: u32 = \d+;")?
        .replace(&source, constant)
        .into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_record_may_only_grow_and_only_with_a_new_version() {
        let (record, facts) = (
            "# Version 1\nsize A 4\n",
            ["size A 4", "size B 8"].map(String::from),
        );
        assert_eq!(extend(record, &facts[..1]).unwrap(), record);
        assert_eq!(
            extend(record, &facts).unwrap(),
            format!("{record}\n# Version 2\nsize B 8\n")
        );
        assert!(extend(record, &facts[1..]).is_err());
    }
}
