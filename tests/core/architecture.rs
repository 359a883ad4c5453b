//! The rules of `docs/architecture.md` that can be read off the source.

use std::path::{Path, PathBuf};

const LIB: &str = include_str!("../../src/lib.rs");

/// The folders of `src`, in the order that `lib.rs` declares them.
fn stages() -> Vec<&'static str> {
    LIB.lines()
        .filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';'))
        .collect()
}

/// Each Rust file under `folder`, with its code but not its comments or unit tests.
fn sources(folder: impl AsRef<Path>) -> Vec<(PathBuf, String)> {
    let read = |path: PathBuf| {
        if path.is_dir() {
            return sources(path);
        }
        let text = std::fs::read_to_string(&path).unwrap();
        let code = text.split("#[cfg(test)]").next().unwrap().lines();
        let code = Vec::from_iter(code.filter(|line| !line.trim_start().starts_with("//")));
        vec![(path, code.join("\n"))]
    };
    std::fs::read_dir(folder)
        .unwrap()
        .flat_map(|entry| read(entry.unwrap().path()))
        .collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| !it.is_alphanumeric() && it != '_')
        .filter(|word| !word.is_empty())
}

/// The first word of each path that begins with `crate::`, braces or not.
fn imports(code: &str) -> Vec<&str> {
    let first_words = |path| match str::strip_prefix(path, '{') {
        Some(list) => list[..list.find("};").unwrap()]
            .split(',')
            .filter_map(|it| words(it).next())
            .collect(),
        None => Vec::from_iter(words(path).next()),
    };
    code.split("crate::")
        .skip(1)
        .flat_map(first_words)
        .collect()
}

/// The folder that a name is, or that `lib.rs` exports it from.
fn home(name: &str) -> Option<&'static str> {
    let exported = LIB
        .split("pub use ")
        .skip(1)
        .map(|item| &item[..item.find(';').unwrap()]);
    let mut homes = exported
        .filter(|item| words(item).any(|word| word == name))
        .flat_map(|item| words(item).next());
    stages()
        .into_iter()
        .find(|&stage| stage == name)
        .or_else(|| homes.next())
}

#[test]
fn each_folder_imports_only_those_before_it() {
    let (stages, mut checked) = (stages(), 0);
    for (index, stage) in stages.iter().enumerate() {
        for (path, code) in sources(format!("src/{stage}")) {
            // A path could also leave its folder by climbing out of it.
            let depth = path.components().count() - 1 - usize::from(path.ends_with("mod.rs"));
            assert!(!code.contains(&"super::".repeat(depth)), "{path:?}");
            for name in imports(&code) {
                let later = home(name).filter(|home| stages[index + 1..].contains(home));
                assert_eq!(later, None, "{path:?} imports {name}");
                checked += 1;
            }
        }
    }
    assert!(checked > 300);
}

#[test]
fn the_manual_lists_the_folders_in_the_same_order_and_few_files_are_loose() {
    let manual = include_str!("../../docs/architecture.md").lines();
    let listed = manual.filter_map(|line| line.strip_prefix("| `")?.split_once("/` |"));
    assert_eq!(Vec::from_iter(listed.map(|row| row.0)), stages());
    let entries = std::fs::read_dir("src")
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let (folders, loose): (Vec<_>, Vec<_>) = entries.partition(|path| path.is_dir());
    assert!(folders.len() == stages().len() && loose.len() <= 3);
}

#[test]
fn the_worlds_methods_are_in_at_most_eight_files() {
    let files = sources("src")
        .into_iter()
        .filter(|(_, code)| code.contains("impl World {"));
    assert!((1..=8).contains(&files.count()));
}

#[test]
fn only_saves_and_inspections_can_read_where_a_target_really_is() {
    let allowed = [
        "src/senses",
        "src/save/capture.rs",
        "src/world/inspection.rs",
    ];
    for (path, code) in sources("src") {
        assert!(
            allowed.iter().any(|it| path.starts_with(it)) || !code.contains("Hindsight"),
            "{path:?}"
        );
    }
}
