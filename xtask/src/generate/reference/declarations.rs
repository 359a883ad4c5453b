//! Splits C# or C++ into declarations, each with its comment. It follows only brackets, strings and
//! comments, so the layout of the code does not matter.

use std::sync::LazyLock;

use regex_lite::Regex;

/// A comment, a directive, a string, a character, a word, or any other single character.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let pattern =
        r#"//.*|/\*(?s:.*?)\*/|#.*|@"(?:[^"]|"")*"|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'|\w+|(?s:.)"#;
    Regex::new(pattern).expect("the pattern is valid")
});

#[derive(Default)]
pub struct Declaration<'a> {
    /// The text of its `///` or `/** */` comment, on one line.
    pub doc: String,
    /// All that comes before its body or its end, on one line. It includes any `= value` or `=> value`.
    pub head: String,
    /// What is between its braces.
    pub body: &'a str,
}

pub fn one_line(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

/// The text of a comment that documents what follows it.
fn documentation(token: &str) -> Option<String> {
    let block = || token.strip_prefix("/**")?.strip_suffix("*/");
    let lines = token.strip_prefix("///").or_else(block)?.lines();
    let lines = lines.map(|line| line.trim_start().trim_start_matches('*'));
    Some(Vec::from_iter(lines).join(" "))
}

/// The declarations at the top level of some code. Each ends with its body, or with `terminator`,
/// which is `";"`, or `","` for the values of an enum or the arguments of a call.
pub fn split<'a>(text: &'a str, terminator: &str) -> Vec<Declaration<'a>> {
    let (mut found, mut next) = (Vec::new(), Declaration::default());
    let mut finish = |next: &mut Declaration<'a>| {
        let Declaration { doc, head, body } = std::mem::take(next);
        let (doc, head) = (one_line(&doc), one_line(&head));
        found.extend((!head.is_empty()).then_some(Declaration { doc, head, body }));
    };
    // Braces that follow `=` are part of a value, and not a body.
    let (mut depth, mut has_value, mut body_start) = (0, false, None);
    for token in TOKEN.find_iter(text) {
        let word = token.as_str();
        match word {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth -= 1,
            _ => {}
        }
        if let Some(start) = body_start {
            if depth == 0 {
                (next.body, body_start) = (&text[start..token.start()], None);
                finish(&mut next);
            }
        } else if let Some(doc) = documentation(word) {
            next.doc += &format!(" {doc}");
        } else if word == "{" && depth == 1 && !has_value {
            body_start = Some(token.end());
        } else if word == terminator && depth == 0 {
            has_value = false;
            finish(&mut next);
        } else if !["//", "/*", "#"].iter().any(|it| word.starts_with(it)) {
            has_value |= word == "=" && depth == 0 && !next.head.contains("operator");
            next.head += word;
        }
    }
    finish(&mut next);
    found
}

/// For text that begins with a bracket: what is inside that bracket, and what follows it.
pub fn bracketed(text: &str) -> Option<(&str, &str)> {
    let mut depth = 0;
    for token in TOKEN.find_iter(text) {
        match token.as_str() {
            "(" | "[" => depth += 1,
            ")" | "]" if depth == 1 => {
                return Some((text[1..token.start()].trim(), text[token.end()..].trim()));
            }
            ")" | "]" => depth -= 1,
            _ if depth == 0 => return None,
            _ => {}
        }
    }
    None
}

/// Splits `Type name` in two.
pub fn typed_name(text: &str) -> Option<(&str, &str)> {
    let text = text.trim();
    let start = text.rfind([' ', '*', '&'])? + 1;
    Some((text[..start].trim(), &text[start..]))
}

/// A default as the editor shows it: `1.50f` gives `1.5`.
pub fn number(value: &str) -> Option<String> {
    let number: f64 = value.trim_end_matches('f').parse().ok()?;
    Some(number.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strings_comments_and_values_do_not_end_a_declaration() {
        let text = "/// One\n/// line.\nint[] a =\n{ 1 }; // x;\n#if B\n/** Two */ void B(int c = 1) { d('}', \"}\"); }\n\
                    bool operator==(E) { } string f = \";{\";";
        let found = split(text, ";");
        let found = Vec::from_iter(found.iter().map(|it| (&*it.doc, &*it.head, it.body)));
        assert_eq!(
            found,
            [
                ("One line.", "int[] a = { 1 }", ""),
                ("Two", "void B(int c = 1)", " d('}', \"}\"); "),
                ("", "bool operator==(E)", " "),
                ("", "string f = \";{\"", ""),
            ]
        );
    }
}
