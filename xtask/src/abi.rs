//! Reads `include/hunch.h`, which is generated and so has only a few shapes of declaration.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use regex_lite::Regex;
use xshell::{Shell, cmd};

use crate::generate::HEADER;
use crate::tools;

/// A constant, a value of an enum, a field or a parameter.
#[derive(Default)]
pub struct Item {
    pub doc: String,
    pub name: String,
    /// The C type, without `const` or stars.
    pub kind: String,
    pub is_const: bool,
    pub stars: usize,
    /// The value of a constant, or the length of an array.
    pub value: String,
}

/// A type with its fields or values, or a function with its parameters.
pub struct Group {
    pub doc: String,
    pub name: String,
    /// What a function returns.
    pub kind: String,
    pub items: Vec<Item>,
}

impl Item {
    /// Its type, less the prefix `Hunch`.
    pub fn short_kind(&self) -> &str {
        self.kind.trim_start_matches("Hunch")
    }
}

impl Group {
    /// Its name, less the prefix `Hunch`.
    pub fn short_name(&self) -> &str {
        self.name.trim_start_matches("Hunch")
    }

    /// Each value of an enum, after its name in Rust: `GaveUp` for `HUNCH_EVENT_KIND_GAVE_UP`.
    pub fn variants(&self) -> impl Iterator<Item = (String, &Item)> {
        let prefix = self.short_name().len();
        (self.items.iter()).map(move |item| (pascal(&item.name)[prefix..].into(), item))
    }
}

pub struct Abi {
    pub constants: Vec<Item>,
    pub enums: Vec<Group>,
    pub ids: Vec<Group>,
    pub handles: Vec<Group>,
    pub structs: Vec<Group>,
    pub functions: Vec<Group>,
}

const DOC: &str = r"(?m)(?<doc>(?:^ *//.*\n)*) *";
const VARIABLE: &str =
    r"(?<const>const )?(?<kind>\w+) (?<stars>\**)(?<name>\w+)(?:\[(?<value>\w+)\])?";

/// Each match of `pattern` after a comment, and the text of its `body`.
fn find(text: &str, pattern: &str) -> Result<Vec<(Item, String)>> {
    let pattern = Regex::new(&format!("{DOC}{pattern}"))?;
    let items = pattern.captures_iter(text).map(|found| {
        let part = |name| found.name(name).map_or("", |part| part.as_str());
        let words = part("doc").split_whitespace().filter(|word| *word != "//");
        let item = Item {
            doc: words.collect::<Vec<_>>().join(" "),
            name: part("name").into(),
            kind: part("kind").into(),
            is_const: !part("const").is_empty(),
            stars: part("stars").len(),
            value: part("value").into(),
        };
        (item, part("body").into())
    });
    Ok(items.collect())
}

fn items(text: &str, pattern: &str) -> Result<Vec<Item>> {
    Ok(find(text, pattern)?.into_iter().map(|it| it.0).collect())
}

fn groups(text: &str, outer: &str, inner: &str) -> Result<Vec<Group>> {
    let group = |(item, body): (Item, String)| {
        Ok(Group {
            doc: item.doc,
            name: item.name,
            kind: item.kind,
            items: items(&body, inner)?,
        })
    };
    find(text, outer)?.into_iter().map(group).collect()
}

impl Abi {
    pub fn read(shell: &Shell) -> Result<Self> {
        Self::parse(&shell.read_file(HEADER)?)
    }

    pub fn parse(text: &str) -> Result<Self> {
        let abi = Self {
            constants: items(text, r"#define (?<name>\w+) (?<value>\S+)")?,
            enums: groups(
                text,
                r"typedef uint32_t (?<name>\w+);\nenum \{(?<body>[^}]*)\};",
                r"(?<name>HUNCH_\w+) = (?<value>\d+),",
            )?,
            ids: groups(text, r"typedef uint64_t (?<name>\w+);", VARIABLE)?,
            handles: groups(text, r"typedef struct \w+ (?<name>\w+);", VARIABLE)?,
            structs: groups(
                text,
                r"typedef struct \{(?<body>[^}]*)\} (?<name>\w+);",
                &format!("{VARIABLE};$"),
            )?,
            functions: groups(
                text,
                r"^(?<kind>\w+) (?<name>hunch_\w+)\((?<body>[^)]*)\);",
                VARIABLE,
            )?,
        };
        let declared = Regex::new(r"(?m)^(typedef |[^/ \n].*\bhunch_\w+\()")?;
        let groups = [
            &abi.enums,
            &abi.ids,
            &abi.handles,
            &abi.structs,
            &abi.functions,
        ];
        ensure!(
            declared.find_iter(text).count() == groups.map(Vec::len).iter().sum::<usize>(),
            "the header has a shape of declaration that xtask/src/abi.rs cannot read"
        );
        Ok(abi)
    }

    /// Has the C compiler work out some sizes, and gives a line for each, after its label.
    pub fn measure(shell: &Shell, questions: &[(String, String)]) -> Result<String> {
        tools::c_compiler(shell)?;
        let ask =
            |(label, size): &(String, String)| format!("printf(\"{label} %zu\\n\", {size});\n");
        let (body, work) = (
            String::from_iter(questions.iter().map(ask)),
            shell.create_temp_dir()?,
        );
        let (source, program) = (work.path().join("measure.c"), work.path().join("measure"));
        shell.write_file(&source, format!("#include <hunch.h>\n#include <stddef.h>\n#include <stdio.h>\nint main(void) {{\n{body}}}\n"))?;
        cmd!(shell, "cc -Wall -Werror -Iinclude {source} -o {program}")
            .quiet()
            .run()?;
        Ok(cmd!(shell, "{program}").quiet().read()?)
    }

    /// The name of every function.
    pub fn exports(&self) -> BTreeSet<String> {
        self.functions.iter().map(|it| it.name.clone()).collect()
    }

    pub fn length_of(&self, array: &Item) -> Result<usize> {
        let constant = self.constants.iter().find(|it| it.name == array.value);
        Ok(constant
            .context("an array's length is no constant")?
            .value
            .parse()?)
    }

    pub fn enum_named(&self, short_name: &str) -> Result<&Group> {
        let found = self.enums.iter().find(|it| it.short_name() == short_name);
        found.with_context(|| format!("the header has no enum {short_name}"))
    }

    pub fn is_handle(&self, item: &Item) -> bool {
        self.handles.iter().any(|handle| handle.name == item.kind)
    }
}

/// `hunch_add_guard` as `AddGuard`.
pub fn pascal(name: &str) -> String {
    let name = name.to_lowercase();
    let words = name.trim_start_matches("hunch_").split('_');
    words
        .map(|word| word[..1].to_uppercase() + &word[1..])
        .collect()
}
