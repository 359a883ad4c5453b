//! Checks that each of the manual's snippets is compiled or run, that its links lead somewhere, and
//! that its limits are the header's. Also rewrites the output that it quotes.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use regex_lite::Regex;
use xshell::{Shell, TempDir, cmd};

use super::{blocks, command_line, pages, snippet};
use crate::abi::Abi;
use crate::{build_folder, files};

const READMES: [&str; 3] = [
    "README.md",
    "unity/README.md",
    "godot/addons/hunch/README.md",
];

/// The snippets that other suites take with [`snippet`], and the crate's own doctest.
const TESTED_ELSEWHERE: [(&str, &str); 9] = [
    ("README.md", "rust"),
    ("docs/c.md", "cmake"),
    ("docs/c.md", "cpp"),
    ("docs/c.md", "sh"),
    ("docs/csharp.md", "csharp"),
    ("docs/godot.md", "gdscript"),
    ("docs/javascript.md", "js"),
    ("docs/tutorial.md", "gdscript"),
    ("docs/unity.md", "csharp"),
];

/// Builds the command line, and makes a folder for the manual's commands to run in.
fn prepare(shell: &Shell) -> Result<TempDir> {
    command_line(shell)?;
    let work = shell.create_temp_dir()?;
    files::copy(shell, "levels", work.path().join("levels"))?;
    Ok(work)
}

/// Plays the default hunt again, and rewrites its film and the lines that the manual quotes from
/// its replay.
pub fn requote(shell: &Shell) -> Result<()> {
    const PAGE: &str = "docs/replay.md";
    const ENTRIES_QUOTED: usize = 2;
    let (work, mut printed) = (prepare(shell)?, String::new());
    let commands = snippet(shell, PAGE, "sh")?;
    for command in commands.lines() {
        printed.clear();
        run(shell, work.path(), "sh", command, &mut printed)?;
    }
    // An entry begins with its time, and may go on over lines that are indented further.
    let entries = Regex::new(r"(?m)^ +[0-9.]+ s .*\n(?: {12}.*\n)*")?;
    let entries = entries.find_iter(&printed).take(ENTRIES_QUOTED);
    let first: String = entries.map(|entry| entry.as_str()).collect();
    let verdict = (printed.lines().nth_back(1)).context("the replay printed no verdict")?;
    let (old, new) = (
        snippet(shell, PAGE, "text")?,
        format!("{first}...\n{verdict}\n"),
    );
    shell.write_file(PAGE, shell.read_file(PAGE)?.replace(&old, &new))?;
    Ok(shell.copy_file(work.path().join("hunt.gif"), "docs")?)
}

/// `is_task` says whether some words are a command of this program.
pub fn test(shell: &Shell, is_task: fn(&[&str]) -> bool) -> Result<()> {
    let work = prepare(shell)?;
    let tasks = Regex::new(r"cargo (xtask [^`#\n]+)")?;
    let manual = pages(shell)?.into_iter().map(|page| format!("docs/{page}"));
    for page in &Vec::from_iter(manual.chain(READMES.map(String::from))) {
        let text = shell.read_file(page)?;
        check_links(shell, page, &text).context(page.to_owned())?;
        for task in tasks.captures_iter(&text) {
            ensure!(
                is_task(&Vec::from_iter(task[1].split_whitespace())),
                "{page}: there is no `{}`",
                &task[0]
            );
        }
        let mut printed = String::new();
        for (language, code) in
            blocks(&text).filter(|it| !TESTED_ELSEWHERE.contains(&(&**page, it.0)))
        {
            run(shell, work.path(), language, code, &mut printed)
                .with_context(|| format!("{page}:\n{code}"))?;
        }
    }
    check_limits(shell)
}

/// `printed` is what the page's commands have printed so far.
fn run(shell: &Shell, work: &Path, language: &str, code: &str, printed: &mut String) -> Result<()> {
    let program = build_folder(shell).join("debug/hunch");
    let _in_work = shell.push_dir(work);
    let mut hunch = |words: &[&str]| {
        *printed += &cmd!(shell, "{program} {words...}").read()?;
        anyhow::Ok(())
    };
    match language {
        "sh" => code.lines().try_for_each(|line| {
            let words = Vec::from_iter(line.split_whitespace().take_while(|&word| word != "#"));
            match words[..] {
                // Each has been parsed. They would play games, or run these tests again.
                ["cargo", "xtask", ..] => Ok(()),
                ["cargo", "run", "--release", "--", "arena", ref rest @ ..] => {
                    let levels: Option<Vec<_>> =
                        rest.iter().map(|word| with_data(shell, word)).collect();
                    let Some(levels) = levels else { return Ok(()) };
                    hunch(&Vec::from_iter(
                        ["arena", "--hunts=2"]
                            .into_iter()
                            .chain(levels.iter().map(|it| &**it)),
                    ))
                }
                ["cargo", "run", "--release", "--", ref rest @ ..] => hunch(rest),
                _ => bail!("no test runs this command"),
            }
        }),
        "json" => {
            shell.write_file("snippet.json", code)?;
            hunch(&["bake", "snippet.json", "--out", "snippet.hunchlevel"])
        }
        "text" if code.contains('►') => Ok(()),
        "text" if code.starts_with(char::is_numeric) => {
            shell.write_file("snippet.edges", code)?;
            hunch(&["graph-arena", "snippet.edges"])
        }
        "text" => {
            let is_shown = |line: &str| line.trim() == "..." || printed.contains(line.trim());
            ensure!(
                code.lines().all(is_shown),
                "run `cargo xtask quotes`, since the commands before it print:\n{printed}"
            );
            Ok(())
        }
        _ => bail!("no test compiles this snippet"),
    }
}

/// A word of a command, with the path of someone else's map, or None if that is not to hand.
fn with_data(shell: &Shell, word: &str) -> Option<String> {
    match word.ends_with(".map") {
        true => Some(format!("{}/grids/{word}", shell.var("HUNCH_DATA").ok()?)),
        false => Some(word.into()),
    }
}

fn check_links(shell: &Shell, page: &str, text: &str) -> Result<()> {
    for link in Regex::new(r"\]\(([^):#]*)(?:#([^)]*))?\)")?.captures_iter(text) {
        let file = match &link[1] {
            "" => PathBuf::from(page),
            other => Path::new(page).with_file_name(other),
        };
        ensure!(shell.path_exists(&file), "{} leads nowhere", &link[0]);
        if let Some(anchor) = link.get(2) {
            let slug = |title: &str| {
                title
                    .trim()
                    .to_lowercase()
                    .replace(' ', "-")
                    .replace(|it: char| !it.is_alphanumeric() && it != '-', "")
            };
            let other = shell.read_file(&file)?;
            let mut titles = other.lines().filter_map(|line| line.strip_prefix('#'));
            ensure!(
                titles.any(|it| slug(it.trim_start_matches('#')) == anchor.as_str()),
                "{} has no such heading",
                &link[0]
            );
        }
    }
    Ok(())
}

fn check_limits(shell: &Shell) -> Result<()> {
    let page = shell.read_file("docs/limits.md")?.replace(',', "");
    for limit in Abi::read(shell)?
        .constants
        .iter()
        .filter(|it| it.name.starts_with("HUNCH_MAX_"))
    {
        let (name, value) = (
            &limit.name["HUNCH_".len()..],
            limit.value.trim_end_matches(".0f"),
        );
        let is_stated =
            |row: &str| row.contains(&format!("`{name}`")) && row.contains(&format!("| {value} "));
        ensure!(
            page.lines().any(is_stated),
            "docs/limits.md does not give {name} as {value}"
        );
    }
    Ok(())
}
