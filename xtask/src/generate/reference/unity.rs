//! Reads the public classes of the Unity package, and the enums that they use.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use regex_lite::{Captures, Regex};

use super::declarations::{Declaration, bracketed, number, split, typed_name};
use super::page::{Class, Group, Member, Role, Style, code, flatten, label};

pub const STYLE: Style = Style {
    engine: "Unity",
    introduction: "This lists each component and asset in the namespace `Hunch`, under the names that the Inspector shows and the names\n\
        that scripts use. [The Unity package](unity-package.md) explains how they work together, and [C#](csharp.md) describes the\n\
        layer beneath them.",
    groups: ["Components", "Assets", "Other classes", "Enums"],
    roles: ["In the Inspector", "Property", "Method", "Event", "Name"],
    language: "C#",
};

const MODIFIERS: [&str; 13] = [
    "public",
    "private",
    "protected",
    "internal",
    "static",
    "sealed",
    "abstract",
    "partial",
    "readonly",
    "virtual",
    "override",
    "const",
    "event",
];

/// Every component has this method, which only its inspector calls.
const INSPECTOR_HOOK: &str = "Warnings";

/// The head of a declaration, in its parts.
struct Head<'a> {
    attributes: Vec<String>,
    modifiers: Vec<&'a str>,
    rest: &'a str,
}

impl<'a> Head<'a> {
    fn of(declaration: &'a Declaration) -> Self {
        let (mut attributes, mut modifiers) = (Vec::new(), Vec::new());
        let mut rest = declaration.head.as_str();
        while let Some((list, after)) = bracketed(rest).filter(|_| rest.starts_with('[')) {
            attributes.extend(split(list, ",").into_iter().map(|it| it.head));
            rest = after;
        }
        while let Some((word, after)) = rest.split_once(' ').filter(|it| MODIFIERS.contains(&it.0))
        {
            modifiers.push(word);
            rest = after;
        }
        Self {
            attributes,
            modifiers,
            rest,
        }
    }

    fn is(&self, modifier: &str) -> bool {
        self.modifiers.contains(&modifier)
    }

    /// The arguments of an attribute, which are empty if it takes none.
    fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find_map(|it| {
            match it.trim_start_matches("System.").strip_prefix(name)? {
                "" => Some(""),
                arguments => Some(bracketed(arguments)?.0),
            }
        })
    }
}

struct Reader {
    /// The expression of each constant string, by its name. Tooltips refer to them.
    constants: BTreeMap<String, String>,
    term: Regex,
    tag: Regex,
    assignment: Regex,
}

impl Reader {
    fn new(source: &str) -> Result<Self> {
        let constant = Regex::new(r#"const string (\w+) =((?:"(?:\\.|[^"\\])*"|[^";])*);"#)?;
        let constants = constant.captures_iter(source);
        Ok(Self {
            constants: constants.map(|it| (it[1].into(), it[2].into())).collect(),
            term: Regex::new(r#""((?:\\.|[^"\\])*)"|(?:\w+\.)*(\w+)"#)?,
            tag: Regex::new(r#"<\w+ \w+="([^"]*)" ?/>|<c>(.*?)</c>|</?\w+[^>]*>"#)?,
            assignment: Regex::new(r"^(\w+) = (true|false|-?[\d.]+f?|new Vector\d\(.*\))$")?,
        })
    }

    /// The value of a sum of strings and constants.
    fn string(&self, expression: &str) -> Result<String> {
        let term = |term: Captures| match term.get(1) {
            Some(literal) => Ok(literal.as_str().replace("\\\"", "\"").replace("\\n", " ")),
            None => self.string(
                (self.constants.get(&term[2]))
                    .with_context(|| format!("{} is not a constant string", &term[0]))?,
            ),
        };
        self.term.captures_iter(expression).map(term).collect()
    }

    /// An XML comment as Markdown.
    fn prose(&self, xml: &str) -> String {
        let text = self.tag.replace_all(xml, |tag: &Captures| {
            code(tag.get(1).or(tag.get(2)).map_or("", |it| it.as_str()))
        });
        let text = text.replace("&lt;", "<").replace("&gt;", ">");
        text.replace("&amp;", "&")
    }

    /// A field, property or method. Overrides are left to their base class, and constructors and
    /// nested types are left out.
    fn member(
        &self,
        declaration: &Declaration,
        siblings: &[Declaration],
    ) -> Result<Option<Member>> {
        let head = Head::of(declaration);
        let is_visible = head.is("public") || head.attribute("SerializeField").is_some();
        if !is_visible || head.is("override") || type_name(head.rest).is_some() {
            return Ok(None);
        }
        let inherited = declaration.doc.strip_prefix("<inheritdoc cref=\"");
        let inherited = inherited.and_then(|rest| named(siblings, rest.split('"').next()?));
        let doc = match head.attribute("Tooltip") {
            Some(tip) => self.string(tip)?,
            None => self.prose(&inherited.unwrap_or(declaration).doc),
        };
        // A tuple's brackets may come first, but they follow no name.
        let opens_parameters = |&(index, letter): &(usize, char)| {
            letter == '('
                && head.rest[..index].ends_with(|it: char| it.is_alphanumeric() || it == '>')
        };
        let mut letters = head.rest.char_indices();
        let end = letters.find(|it| it.1 == '=' || opens_parameters(it));
        let (signature, after) = head.rest.split_at(end.map_or(head.rest.len(), |it| it.0));
        let Some((kind, name)) = typed_name(signature).filter(|it| it.1 != INSPECTOR_HOOK) else {
            return Ok(None);
        };
        let prefix = if head.is("static") { "static " } else { "" };
        let mut member = Member {
            role: Role::Value,
            code: format!("{prefix}{name}"),
            kind: kind.trim_end_matches('?').into(),
            doc,
            ..Member::default()
        };
        let is_field = !after.starts_with("=>") && declaration.body.is_empty();
        let is_serialised = !["static", "readonly", "const"].iter().any(|it| head.is(it))
            && head.attribute("NonSerialized").is_none()
            && head.attribute("HideInInspector").is_none();
        if let Some((parameters, _)) = bracketed(after) {
            member.role = Role::Method;
            member.code += &format!("({parameters})");
            member.kind = member.kind.replace("void", "");
        } else if head.is("event") {
            member.role = Role::Signal;
        } else if is_field && is_serialised {
            member.label = label(name, &[]);
            if kind.starts_with("UnityEvent") {
                member.role = Role::Signal;
            } else {
                member.role = Role::Setting;
                let value = after.trim_start_matches('=').trim();
                member.default = match named(siblings, value) {
                    // A constant's comment says more than an expression such as a mask does.
                    Some(constant) => (constant.head.split(" = ").nth(1).and_then(number))
                        .unwrap_or_else(|| self.prose(&constant.doc).trim_end_matches('.').into()),
                    None => shown(kind, value),
                };
            }
        } else if !head.is("public") {
            return Ok(None);
        }
        if !head.is("public") {
            member.code.clear();
        }
        Ok(Some(member))
    }

    /// The fields that a constructor or `Reset` gives a plain value, which a new component has in
    /// place of the declared default.
    fn new_defaults(&self, class: &str, body: &str) -> Vec<(String, String)> {
        let mut defaults = Vec::new();
        for declaration in split(body, ";") {
            let rest = Head::of(&declaration).rest;
            let after = rest.strip_prefix(&format!("{class}()"));
            let Some(after) = after.or(rest.strip_prefix("void Reset()")) else {
                continue;
            };
            let statements = after.trim().strip_prefix("=>").unwrap_or(declaration.body);
            for statement in split(statements, ";") {
                let found = self.assignment.captures(&statement.head);
                defaults.extend(found.map(|it| (it[1].into(), shown("", &it[2]))));
            }
        }
        defaults
    }

    fn class(&self, declaration: &Declaration) -> Result<Option<Class>> {
        let head = Head::of(declaration);
        let Some((keyword, name)) = type_name(head.rest).filter(|_| head.is("public")) else {
            return Ok(None);
        };
        let menu = (head.attribute("AddComponentMenu")).and_then(|it| it.split('"').nth(1));
        let bases = head.rest.split_once(" : ").map_or("", |it| it.1);
        let mut class = Class {
            name: name.into(),
            title: menu
                .and_then(|it| it.rsplit('/').next())
                .unwrap_or(name)
                .into(),
            base: bases.split(',').next().unwrap_or_default().into(),
            is_abstract: head.is("abstract"),
            doc: self.prose(&declaration.doc),
            ..Class::default()
        };
        if keyword == "enum" {
            (class.group, class.base) = (Group::Enum, String::new());
            for value in split(declaration.body, ",") {
                let name = Head::of(&value).rest.split(' ').next().unwrap_or_default();
                class.members.push(Member {
                    role: Role::Constant,
                    label: label(name, &[]),
                    code: name.into(),
                    doc: self.prose(&value.doc),
                    ..Member::default()
                });
            }
        } else {
            let members = split(declaration.body, ";");
            for member in &members {
                let read = self.member(member, &members);
                class
                    .members
                    .extend(read.with_context(|| member.head.clone())?);
            }
        }
        Ok(Some(class))
    }
}

/// The field or method of some name.
fn named<'a>(members: &'a [Declaration<'a>], name: &str) -> Option<&'a Declaration<'a>> {
    members.iter().find(|member| {
        let signature = Head::of(member).rest.split(['=', '(']).next();
        signature
            .and_then(typed_name)
            .is_some_and(|it| it.1 == name)
    })
}

/// The keyword and the name of a type's declaration.
fn type_name(rest: &str) -> Option<(&str, &str)> {
    let mut words = rest.split(' ');
    let keyword = words
        .next()
        .filter(|it| ["class", "struct", "enum"].contains(it))?;
    Some((keyword, words.next()?))
}

/// A field's default as the Inspector shows it. Lists and objects have none to show.
fn shown(kind: &str, value: &str) -> String {
    let is_vector = ["new Vector", "new Color"]
        .iter()
        .any(|it| value.starts_with(it));
    match (kind, value) {
        ("bool", "") | (_, "false") => "off".into(),
        (_, "true") => "on".into(),
        ("float" | "int" | "uint", "") => "0".into(),
        ("LayerMask", "1") => "Default".into(),
        ("LayerMask", "-1" | "~0") => "Everything".into(),
        (_, "\"\"") => String::new(),
        _ if is_vector => value[value.find('(').unwrap_or(0)..].replace('f', ""),
        _ if value.starts_with(&format!("{kind}.")) => {
            let flags = value.split(" | ").filter_map(|it| it.rsplit('.').next());
            Vec::from_iter(flags.map(|it| label(it, &[]))).join(", ")
        }
        _ if value.contains(['(', '{']) => String::new(),
        _ => number(value).unwrap_or_else(|| code(value)),
    }
}

/// The declarations in the namespaces of some files.
fn types(files: &[String]) -> impl Iterator<Item = Declaration<'_>> {
    let namespaces = files.iter().flat_map(|file| split(file, ";"));
    namespaces.flat_map(|namespace| split(namespace.body, ";"))
}

/// `core` is the engine-free layer, which declares some of the enums and tooltips that `runtime` uses.
pub fn classes(runtime: &[String], core: &[String]) -> Result<Vec<Class>> {
    let reader = Reader::new(&(runtime.concat() + &core.concat()))?;
    let (mut declared, mut defaults) = (Vec::<Class>::new(), Vec::new());
    for declaration in types(runtime) {
        let Some(class) = reader.class(&declaration)? else {
            continue;
        };
        defaults.push((
            class.name.clone(),
            reader.new_defaults(&class.name, declaration.body),
        ));
        match declared.iter_mut().find(|it| it.name == class.name) {
            // The parts of a partial class. The one with the base class has its title and comment.
            Some(part) if class.base.is_empty() => part.members.extend(class.members),
            Some(part) => {
                let earlier = std::mem::replace(part, class);
                part.members.extend(earlier.members);
            }
            None => declared.push(class),
        }
    }
    let mut classes = flatten(&declared);
    for declaration in types(core).filter(|it| Head::of(it).rest.starts_with("enum ")) {
        let is_used = |found: &Class| {
            let members = classes.iter().flat_map(|class| &class.members);
            let mut names = members
                .flat_map(|it| [&it.kind, &it.code])
                .flat_map(|text| text.split(|it: char| !it.is_alphanumeric()));
            names.any(|name| name == found.name)
        };
        let found = reader.class(&declaration)?.filter(is_used);
        classes.extend(found);
    }

    let enums = classes.iter().filter(|it| it.group == Group::Enum);
    let first_values: BTreeMap<_, _> = enums
        .filter_map(|it| Some((it.name.clone(), it.members.first()?.label.clone())))
        .collect();
    for class in &mut classes {
        match &*class.base {
            "MonoBehaviour" => class.group = Group::InScene,
            "ScriptableObject" => {
                (class.group, class.title) = (Group::Asset, label(&class.name, &[]))
            }
            _ => {}
        }
        let own = defaults.iter().filter(|it| it.0 == class.name);
        let own = BTreeMap::from_iter(own.flat_map(|it| it.1.clone()));
        for member in class
            .members
            .iter_mut()
            .filter(|it| it.role == Role::Setting)
        {
            let first = first_values
                .get(&member.kind)
                .filter(|_| member.default.is_empty());
            if let Some(default) = own.get(&member.code).or(first) {
                member.default.clone_from(default);
            }
        }
    }
    Ok(classes)
}

#[cfg(test)]
mod tests {
    use super::super::page::rows;
    use super::*;

    #[test]
    fn a_component_has_what_the_inspector_and_scripts_can_see() {
        let runtime = r#"namespace Hunch {
            public abstract class HunchBox : MonoBehaviour, IHost {
                [Tooltip(Tips.Size + " [m]"), Min(0)] public float boxSize = 4;
                public virtual void Warn() { }
            }
            [AddComponentMenu("Hunch/Hunch Door")]
            public sealed class HunchDoor : HunchBox {
                [Tooltip("Shut?")] public DoorState state;
                [SerializeField, HideInInspector] private byte[] bytes;
                public UnityEvent<int, bool> opened = new UnityEvent<int, bool>();
                public HunchDoor() => boxSize = 1.5f;
                /// <summary>See <see cref="state"/>.</summary>
                public bool IsOpen => state == DoorState.WideOpen;
                public static (int, int) Open(float seconds = 1) => (1, 2);
                /// <inheritdoc cref="IsOpen"/>
                public bool IsAjar { get; }
                /// <summary>All but one.</summary>
                private const int Most = ~(1 << 2);
                public LayerMask mask = Most;
                public override void Warn() { }
                internal int Secret { get; }
            }
            internal class Hidden { public int a; }
        }"#;
        let core = r#"namespace Hunch {
            public static class Tips { public const string Size = "Its size; big"; }
            public enum DoorState { WideOpen = 0, Shut = 1 }
            public enum Unused { A }
        }"#;
        let classes = classes(&[runtime.into()], &[core.into()]).unwrap();
        assert_eq!(
            rows(&classes, "Hunch Door"),
            [
                "Setting | Box Size | boxSize | float | 1.5 | Its size; big [m]",
                "Method | Warn()",
                "Setting | State | state | DoorState | Wide Open | Shut?",
                "Signal | Opened | opened | UnityEvent<int, bool>",
                "Value | IsOpen | bool | See `state`.",
                "Method | static Open(float seconds = 1) | (int, int)",
                "Value | IsAjar | bool | See `state`.",
                "Setting | Mask | mask | LayerMask | All but one",
            ]
        );
        let names = Vec::from_iter(classes.iter().map(|it| &it.name));
        assert_eq!(names, ["HunchDoor", "DoorState"]);
    }
}
