//! What a reference says of a class in any engine, and its layout as Markdown.

/// Which of a class's tables a member goes in.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Role {
    /// A property that the engine's inspector can edit.
    #[default]
    Setting,
    /// A property that only scripts use.
    Value,
    Method,
    Signal,
    Constant,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Member {
    pub role: Role,
    /// The name that the editor shows, if it shows one.
    pub label: String,
    /// The name in code, with any parameters.
    pub code: String,
    /// Its type, or what it returns.
    pub kind: String,
    pub default: String,
    pub doc: String,
}

/// The part of the page that a class is listed in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    /// Nodes and components.
    InScene,
    Asset,
    #[default]
    Other,
    Enum,
}

#[derive(Clone, Debug, Default)]
pub struct Class {
    pub group: Group,
    /// The name in code.
    pub name: String,
    /// The name that the editor shows.
    pub title: String,
    pub base: String,
    /// Hunch's own classes between it and `base`, which [`flatten`] fills in.
    pub ancestors: Vec<String>,
    pub is_abstract: bool,
    /// Paragraphs, with a blank line between them.
    pub doc: String,
    pub members: Vec<Member>,
}

/// Gives each class the members of its bases, as an inspector shows them, and as its base the
/// engine's class that they all derive from. Abstract classes are dropped.
pub fn flatten(classes: &[Class]) -> Vec<Class> {
    let flat = |class: &Class| {
        let mut class = class.clone();
        while let Some(base) = classes.iter().find(|it| it.name == class.base) {
            class.members.splice(0..0, base.members.clone());
            class.ancestors.push(base.name.clone());
            class.base.clone_from(&base.base);
        }
        class
    };
    let concrete = classes.iter().filter(|class| !class.is_abstract);
    concrete.map(flat).collect()
}

/// The words of a name in camel case or snake case. `is2D` gives `is` and `2D`.
fn words(name: &str) -> Vec<String> {
    let letters = Vec::from_iter(name.chars());
    let mut spaced = String::new();
    for (index, &letter) in letters.iter().enumerate() {
        let before = letters[index.saturating_sub(1)];
        let ends_acronym = index > 0
            && letter.is_uppercase()
            && letters.get(index + 1).is_some_and(|it| it.is_lowercase());
        if ends_acronym || before.is_lowercase() && !letter.is_lowercase() {
            spaced.push('_');
        }
        spaced.push(letter);
    }
    let words = spaced.split('_').filter(|word| !word.is_empty());
    words.map(String::from).collect()
}

/// A name as editors show it: in words with capitals, except for `minor` words in the middle.
pub fn label(name: &str, minor: &[&str]) -> String {
    let words = words(name);
    let cased = words.iter().enumerate().map(|(index, word)| {
        let lower = word.to_lowercase();
        match index > 0 && index + 1 < words.len() && minor.contains(&&*lower) {
            true => lower,
            false => word[..1].to_uppercase() + &word[1..],
        }
    });
    Vec::from_iter(cased).join(" ")
}

/// Text as inline code, unless it is empty.
pub fn code(text: &str) -> String {
    match text {
        "" => String::new(),
        _ => format!("`{text}`"),
    }
}

/// An engine's own words for the parts of its page.
pub struct Style {
    pub engine: &'static str,
    pub introduction: &'static str,
    /// The name of each [`Group`].
    pub groups: [&'static str; 4],
    /// The heading of each [`Role`]'s table.
    pub roles: [&'static str; 5],
    /// The heading of the column of names in code.
    pub language: &'static str,
}

impl Style {
    pub fn page(&self, classes: &[Class]) -> String {
        let mut classes = Vec::from_iter(classes);
        classes.sort_by_key(|class| (class.group, &class.title));
        let mut out = format!(
            "# {} reference\n\n<!-- `cargo xtask header` writes this page from the wrapper's comments. -->\n\n{}\n\n| Kind | Names |\n|---|---|\n",
            self.engine, self.introduction
        );
        for group in classes.chunk_by(|one, next| one.group == next.group) {
            let links = group.iter().map(|Class { title, .. }| {
                format!("[{title}](#{})", title.to_lowercase().replace(' ', "-"))
            });
            let name = self.groups[group[0].group as usize];
            out += &format!("| {name} | {} |\n", Vec::from_iter(links).join(", "));
        }
        for class in classes {
            out += &format!("\n## {}\n", class.title);
            let name = (class.name != class.title)
                .then(|| format!("In {} it is `{}`.", self.language, class.name));
            let bases = class.ancestors.iter().chain([&class.base]);
            let bases = Vec::from_iter(bases.map(|name| code(name))).join(" < ");
            let base = (!class.base.is_empty()).then(|| format!("It inherits {bases}."));
            let facts = Vec::from_iter(name.into_iter().chain(base)).join(" ");
            for text in [&class.doc, &facts].into_iter().filter(|it| !it.is_empty()) {
                out += &format!("\n{text}\n");
            }
            let mut members = Vec::from_iter(&class.members);
            members.sort_by_key(|member| member.role as usize);
            for members in members.chunk_by(|one, next| one.role == next.role) {
                out += &self.table(members);
            }
        }
        out
    }

    /// The table of some members of one role, with only the columns that they use.
    fn table(&self, members: &[&Member]) -> String {
        let role = members[0].role;
        let has_labels = members.iter().any(|it| !it.label.is_empty());
        let title = self.roles[role as usize];
        let headings = [
            title,
            if has_labels { self.language } else { title },
            if role == Role::Method {
                "Returns"
            } else {
                "Type"
            },
            if role == Role::Constant {
                "Value"
            } else {
                "Default"
            },
            "Description",
        ];
        let rows = Vec::from_iter(members.iter().map(|it| {
            let doc = it.doc.replace("\n\n", " ");
            [
                it.label.clone(),
                code(&it.code),
                code(&it.kind),
                it.default.clone(),
                doc,
            ]
        }));
        let is_used = |column: &usize| rows.iter().any(|row| !row[*column].is_empty());
        let columns = Vec::from_iter((0..headings.len()).filter(is_used));
        let line = |cells: &[String; 5]| {
            let cells = columns.iter().map(|&it| cells[it].replace('|', "\\|"));
            format!("| {} |\n", Vec::from_iter(cells).join(" | "))
        };
        format!(
            "\n{}|{}\n{}",
            line(&headings.map(String::from)),
            "---|".repeat(columns.len()),
            String::from_iter(rows.iter().map(line))
        )
    }
}

/// Each member of the class with a title, as its role and its filled cells.
#[cfg(test)]
pub fn rows(classes: &[Class], title: &str) -> Vec<String> {
    let class = classes.iter().find(|it| it.title == title).unwrap();
    let row = |it: &Member| {
        let role = format!("{:?}", it.role);
        let cells = [&role, &it.label, &it.code, &it.kind, &it.default, &it.doc];
        let filled = cells.into_iter().filter(|cell| !cell.is_empty());
        Vec::from_iter(filled.cloned()).join(" | ")
    };
    class.members.iter().map(row).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_is_a_name_in_words() {
        for (name, wanted) in [
            ("field_of_view", "Field of View"),
            ("OfViewOf", "Of View Of"),
            ("is2D", "Is 2D"),
            ("HunchBodyDriver2D", "Hunch Body Driver 2D"),
            ("maxAIGuards", "Max AI Guards"),
        ] {
            assert_eq!(label(name, &["of"]), wanted);
        }
    }
}
