//! Holds the ABI to `tests/abi.txt`, the record of all that a released header has promised.
//!
//! A line of it may never change or go. New lines go under a new version.

use anyhow::{Context, Result, ensure};
use xshell::Shell;

use crate::abi::{Abi, Item};

pub const RECORD: &str = "tests/abi.txt";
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

/// The record with whatever is new added to it.
fn extend(record: &str, facts: &[String], version: &str) -> Result<String> {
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
    let title = format!("# Version {version}\n");
    ensure!(
        !record.contains(&title),
        "raise ABI_VERSION in src/ffi/mod.rs, since these are new: {new:#?}"
    );
    Ok(format!("{record}\n{title}{}\n", new.join("\n")))
}

pub fn generate(shell: &Shell, abi: &Abi) -> Result<String> {
    let version = abi
        .constants
        .iter()
        .find(|it| it.name == VERSION)
        .context("the header has no version")?;
    extend(
        &shell.read_file(RECORD)?,
        &facts(shell, abi)?,
        &version.value,
    )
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
        assert_eq!(extend(record, &facts[..1], "1").unwrap(), record);
        assert_eq!(
            extend(record, &facts, "2").unwrap(),
            format!("{record}\n# Version 2\nsize B 8\n")
        );
        assert!(extend(record, &facts, "1").is_err());
        assert!(extend(record, &facts[1..], "2").is_err());
    }
}
