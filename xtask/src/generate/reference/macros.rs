//! Expands the `macro_rules!` macros that declare items, as the Godot extension's classes are
//! declared. Stable Rust has no way to print a crate's expansion.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use proc_macro2::{Group, TokenStream, TokenTree};
use syn::Item;

/// A part of a rule's pattern or of its body.
enum Piece {
    Token(TokenTree),
    Group(proc_macro2::Delimiter, Vec<Piece>),
    /// `$name`, with its kind of fragment if it is in a pattern.
    Variable(String, String),
    /// `$(...)*` and the like, with any separator.
    Repeat(Vec<Piece>, Option<TokenTree>),
}

#[derive(Clone)]
enum Binding {
    One(Vec<TokenTree>),
    Many(Vec<Binding>),
}

type Bindings = BTreeMap<String, Binding>;

fn is_one_of(token: Option<&TokenTree>, marks: &str) -> bool {
    matches!(token, Some(TokenTree::Punct(mark)) if marks.contains(mark.as_char()))
}

fn pieces(stream: TokenStream, is_pattern: bool) -> Vec<Piece> {
    let (mut tokens, mut out) = (stream.into_iter(), Vec::new());
    while let Some(token) = tokens.next() {
        let is_dollar = is_one_of(Some(&token), "$");
        out.push(
            match if is_dollar {
                tokens.next().unwrap_or(token)
            } else {
                token
            } {
                TokenTree::Group(group) if is_dollar => {
                    let separator = tokens.next().filter(|it| !is_one_of(Some(it), "*+?"));
                    if separator.is_some() {
                        tokens.next();
                    }
                    Piece::Repeat(pieces(group.stream(), is_pattern), separator)
                }
                TokenTree::Ident(name) if is_dollar && name != "crate" => {
                    let kind = is_pattern.then(|| tokens.nth(1)).flatten();
                    Piece::Variable(
                        name.to_string(),
                        kind.map(|it| it.to_string()).unwrap_or_default(),
                    )
                }
                TokenTree::Group(group) => {
                    Piece::Group(group.delimiter(), pieces(group.stream(), is_pattern))
                }
                other => Piece::Token(other),
            },
        );
    }
    out
}

fn variables(pieces: &[Piece]) -> Vec<&String> {
    fn of(piece: &Piece) -> Vec<&String> {
        match piece {
            Piece::Token(_) => Vec::new(),
            Piece::Variable(name, _) => vec![name],
            Piece::Group(_, inner) | Piece::Repeat(inner, _) => variables(inner),
        }
    }
    pieces.iter().flat_map(of).collect()
}

/// How many of the first tokens make a fragment of some kind.
fn fragment_length(kind: &str, tokens: &[TokenTree]) -> Option<usize> {
    fn longest<T: syn::parse::Parse>(tokens: &[TokenTree]) -> Option<usize> {
        let parses =
            |&count: &usize| syn::parse2::<T>(tokens[..count].iter().cloned().collect()).is_ok();
        (0..=tokens.len()).rev().find(parses)
    }
    match kind {
        "tt" => tokens.first().map(|_| 1),
        "ident" => matches!(tokens.first()?, TokenTree::Ident(_)).then_some(1),
        "literal" => longest::<syn::Lit>(tokens),
        "expr" | "block" => longest::<syn::Expr>(tokens),
        "ty" | "path" => longest::<syn::Type>(tokens),
        "meta" => longest::<syn::Meta>(tokens),
        "vis" => longest::<syn::Visibility>(tokens),
        "item" => longest::<Item>(tokens),
        _ => None,
    }
}

/// Matches a pattern to the first tokens, and gives those that are left.
fn bind<'a>(
    pattern: &[Piece],
    mut tokens: &'a [TokenTree],
    bindings: &mut Bindings,
) -> Option<&'a [TokenTree]> {
    let skip = |wanted: &TokenTree, tokens: &'a [TokenTree]| {
        let (first, rest) = tokens.split_first()?;
        (first.to_string() == wanted.to_string()).then_some(rest)
    };
    for piece in pattern {
        tokens = match piece {
            Piece::Token(wanted) => skip(wanted, tokens)?,
            Piece::Group(delimiter, inner) => match tokens.split_first()? {
                (TokenTree::Group(group), rest) if group.delimiter() == *delimiter => {
                    bind_all(inner, group.stream(), bindings)?;
                    rest
                }
                _ => return None,
            },
            Piece::Variable(name, kind) => {
                let (taken, rest) = tokens.split_at(fragment_length(kind, tokens)?);
                bindings.insert(name.clone(), Binding::One(taken.into()));
                rest
            }
            Piece::Repeat(inner, separator) => {
                let mut rounds = Vec::new();
                loop {
                    let start = match separator {
                        Some(separator) if !rounds.is_empty() => skip(separator, tokens),
                        _ => Some(tokens),
                    };
                    let mut round = Bindings::new();
                    match start.and_then(|start| bind(inner, start, &mut round)) {
                        Some(rest) if rest.len() < tokens.len() => tokens = rest,
                        _ => break,
                    }
                    rounds.push(round);
                }
                for name in variables(inner) {
                    let each = rounds.iter().map(|round| round[name].clone());
                    bindings.insert(name.clone(), Binding::Many(each.collect()));
                }
                tokens
            }
        };
    }
    Some(tokens)
}

fn bind_all(pattern: &[Piece], stream: TokenStream, bindings: &mut Bindings) -> Option<()> {
    let tokens = Vec::from_iter(stream);
    bind(pattern, &tokens, bindings)?.is_empty().then_some(())
}

/// Writes a rule's body. `rounds` says which round each repetition around it is in.
fn transcribe(body: &[Piece], bindings: &Bindings, rounds: &[usize]) -> TokenStream {
    let current = |name: &String| {
        rounds
            .iter()
            .try_fold(bindings.get(name)?, |binding, &round| match binding {
                Binding::Many(each) => each.get(round),
                one => Some(one),
            })
    };
    let mut out = TokenStream::new();
    for piece in body {
        match piece {
            Piece::Token(token) => out.extend([token.clone()]),
            Piece::Group(delimiter, inner) => {
                let group = Group::new(*delimiter, transcribe(inner, bindings, rounds));
                out.extend([TokenTree::Group(group)]);
            }
            Piece::Variable(name, _) => {
                if let Some(Binding::One(tokens)) = current(name) {
                    out.extend(tokens.clone());
                }
            }
            Piece::Repeat(inner, separator) => {
                let count = variables(inner)
                    .into_iter()
                    .find_map(|name| match current(name)? {
                        Binding::Many(each) => Some(each.len()),
                        Binding::One(_) => None,
                    });
                for round in 0..count.unwrap_or(0) {
                    out.extend(separator.clone().filter(|_| round > 0));
                    out.extend(transcribe(inner, bindings, &[rounds, &[round]].concat()));
                }
            }
        }
    }
    out
}

/// The output of the first of a macro's rules that matches.
fn apply(rules: &TokenStream, input: &TokenStream) -> Option<TokenStream> {
    // Outside the brackets of each pattern and each body there are only `=>` and `;`.
    let groups = Vec::from_iter(rules.clone().into_iter().filter_map(|token| match token {
        TokenTree::Group(group) => Some(group.stream()),
        _ => None,
    }));
    groups.chunks_exact(2).find_map(|rule| {
        let mut bindings = Bindings::new();
        bind_all(&pieces(rule[0].clone(), true), input.clone(), &mut bindings)?;
        Some(transcribe(&pieces(rule[1].clone(), false), &bindings, &[]))
    })
}

fn definition<'a>(items: &'a [Item], name: &syn::Ident) -> Option<&'a TokenStream> {
    items.iter().find_map(|item| match item {
        Item::Macro(it) if it.ident.as_ref() == Some(name) => Some(&it.mac.tokens),
        _ => None,
    })
}

/// The items of all the files, with each use of a macro that they define replaced by its items.
pub fn expand(files: &[String]) -> Result<Vec<Item>> {
    let parse = |file: &String| Ok(syn::parse_file(file)?.items);
    let files: Vec<Vec<Item>> = files.iter().map(parse).collect::<Result<_>>()?;
    let mut out = Vec::new();
    for file in &files {
        let mut pending = Vec::from_iter(file.iter().rev().cloned());
        while let Some(item) = pending.pop() {
            let Item::Macro(call) = item else {
                out.push(item);
                continue;
            };
            let name = &call
                .mac
                .path
                .segments
                .last()
                .context("a macro has no name")?
                .ident;
            // A file's own macro hides another file's of the same name.
            let mut scopes = [file].into_iter().chain(&files);
            if let Some(rules) = scopes.find_map(|items| definition(items, name)) {
                let output = apply(rules, &call.mac.tokens)
                    .with_context(|| format!("no rule of {name}! matches"))?;
                let output: syn::File =
                    syn::parse2(output).with_context(|| format!("in {name}!"))?;
                pending.extend(output.items.into_iter().rev());
            }
        }
    }
    Ok(out)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn macros_expand_through_other_files_rules_and_repetitions() {
        let files = [
            "macro_rules! pair { ($($name:ident = $value:expr),* $(,)?) => { $(one!(@ $name, Vec<u8>, $value);)* }; }
             pair!(A = f::<u8, u8>(1, 2), B = -3,); thread_local! { static C: u8 = 0; }",
            "macro_rules! one { (other) => {}; (@ $name:ident, $kind:ty, $($rest:tt)*) => { const $name: $kind = $($rest)*; } }",
        ];
        let wanted = "const A: Vec<u8> = f::<u8, u8>(1, 2); const B: Vec<u8> = -3;";
        assert!(
            expand(&files.map(String::from)).unwrap() == syn::parse_file(wanted).unwrap().items
        );
        assert!(expand(&[format!("{} one!(wrong);", files[1])]).is_err());
    }
}
