//! Reads Godot's log. It exits with 0 after a script error or a leak, so the log is the only sign.

use std::collections::VecDeque;

/// What a virtual screen lacks, and Beehave's complaints that no debugger is attached.
const HARMLESS: [&str; 4] = [
    "V-Sync",
    "drivers/vulkan",
    "No active debugger",
    "not registered: 'beehave'",
];

/// Every error, warning and leak that no test said to expect, and every expected error that did not
/// come.
pub fn problems(log: &str) -> Vec<String> {
    let (mut problems, mut expected, mut test) = (Vec::new(), VecDeque::new(), "");
    let mut lines = log.lines();
    while let Some(line) = lines.next() {
        let is_trouble = ["ERROR:", "WARNING:", "leaked"]
            .iter()
            .any(|sign| line.contains(sign));
        // The lines after it say where.
        let details = lines.clone().take_while(|line| line.starts_with(' '));
        let whole = details.fold(line.to_string(), |whole, line| whole + "\n" + line);
        if let Some(name) = line.strip_prefix("TEST ") {
            test = name;
        } else if let Some(text) = line.strip_prefix("EXPECT ") {
            expected.push_back((test, text));
        } else if is_trouble
            && expected
                .pop_front_if(|(owner, text)| *owner == test && line.contains(*text))
                .is_none()
            && !HARMLESS.iter().any(|text| whole.contains(text))
        {
            problems.push(format!("{test}: {whole}"));
        }
    }
    problems.extend(
        expected
            .iter()
            .map(|(test, text)| format!("{test}: no error said {text:?}")),
    );
    problems
}

#[test]
fn only_errors_that_were_expected_pass() {
    assert!(problems("TEST a\nEXPECT bad id\nERROR: a bad id\nfine").is_empty());
    for log in [
        "SCRIPT ERROR: null instance",
        "WARNING: ObjectDB instances leaked at exit",
        "TEST a\nEXPECT bad id",
        "TEST a\nEXPECT bad id\nERROR: a bad id\nERROR: a bad id",
    ] {
        assert_eq!(problems(log).len(), 1, "{log}");
    }
}
