//! Reads what the Unreal plugin's headers show to the editor and to Blueprints.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use regex_lite::Regex;

use super::declarations::{Declaration, bracketed, number, one_line, split, typed_name};
use super::page::{Class, Group, Member, Role, Style, code, flatten, label};

pub const STYLE: Style = Style {
    engine: "Unreal",
    introduction: "This lists all that the plugin shows in the Details panel and in Blueprints, under the editor's names and the C++ names.\n\
        The [quick start](unreal.md) explains how they work together.",
    groups: ["Components", "Assets", "Other classes and structs", "Enums"],
    roles: [
        "In Details",
        "Blueprint variable",
        "Function",
        "Event",
        "Name",
    ],
    language: "C++",
};

/// The words that `FName::NameToDisplayString` puts in lower case.
const MINOR: [&str; 15] = [
    "in", "as", "to", "or", "at", "on", "if", "be", "by", "the", "for", "and", "with", "when",
    "from",
];

/// A declaration that one of the header tool's macros marks.
struct Marked<'a> {
    specifiers: &'a str,
    /// The declaration after the macro.
    rest: &'a str,
}

impl<'a> Marked<'a> {
    fn by(name: &str, head: &'a str) -> Option<Self> {
        let start = head.find(&format!("{name}("))? + name.len();
        let (specifiers, rest) = bracketed(&head[start..])?;
        Some(Self { specifiers, rest })
    }

    /// Whether any specifier begins with some letters, other than those within `meta`.
    fn has(&self, start: &str) -> bool {
        let specifiers = split(self.specifiers, ",");
        specifiers.iter().any(|it| it.head.starts_with(start))
    }

    /// The value of `key = "value"`.
    fn value(&self, key: &str) -> Option<&'a str> {
        let (_, after) = self.specifiers.split_once(&format!("{key} = \""))?;
        after.split('"').next()
    }

    fn label(&self, name: &str) -> String {
        (self.value("DisplayName")).map_or_else(|| label(name, &MINOR), String::from)
    }
}

/// A property's default as the Details panel shows it.
fn shown(value: &str, unit: Option<&str>) -> String {
    match (value, number(value)) {
        ("true", _) => "on".into(),
        ("false", _) => "off".into(),
        ("nullptr" | "FVector::ZeroVector", _) => String::new(),
        (_, Some(number)) => format!("{number} {}", unit.unwrap_or_default())
            .replace(" deg", "°")
            .trim()
            .into(),
        _ => match value.split_once("::") {
            Some((of, name)) if of.starts_with('E') => label(name, &MINOR),
            _ => code(value),
        },
    }
}

/// `delegates` has the parameters of each type of delegate.
fn property(marked: &Marked, delegates: &BTreeMap<String, String>) -> Result<Option<Member>> {
    let role = match () {
        _ if marked.has("BlueprintAssignable") => Role::Signal,
        _ if marked.has("Edit") => Role::Setting,
        _ if marked.has("Visible") || marked.has("BlueprintRead") => Role::Value,
        _ => return Ok(None),
    };
    let (signature, value) = marked.rest.split_once(" = ").unwrap_or((marked.rest, ""));
    let (kind, name) = typed_name(signature).context("it has no name")?;
    let bare = name.strip_prefix('b').filter(|_| kind == "bool");
    let mut member = Member {
        role,
        label: marked.label(bare.unwrap_or(name)),
        code: name.into(),
        ..Member::default()
    };
    if role == Role::Signal {
        let parameters = delegates.get(kind).context("its delegate is unknown")?;
        member.code += &format!("({parameters})");
    } else {
        member.kind = kind.into();
    }
    if role == Role::Setting {
        member.default = shown(value, marked.value("Units"));
        // Nearly everything is under Hunch, so only other headings are worth naming.
        let category = marked.value("Category").unwrap_or("Hunch");
        for heading in category.rsplit('|').filter(|&it| it != "Hunch") {
            member.label = format!("{heading} > {}", member.label);
        }
    }
    Ok(Some(member))
}

fn function(marked: &Marked) -> Result<Option<Member>> {
    if !marked.has("Blueprint") && !marked.has("CallInEditor") {
        return Ok(None);
    }
    let (signature, after) = marked.rest.split_at(marked.rest.find('(').unwrap_or(0));
    let (kind, name) = typed_name(signature).context("it has no name")?;
    let (parameters, _) = bracketed(after).context("it has no parameters")?;
    let prefix = if kind.starts_with("static ") {
        "static "
    } else {
        ""
    };
    let kind = kind
        .split(' ')
        .filter(|it| !["static", "virtual", "void"].contains(it));
    Ok(Some(Member {
        role: Role::Method,
        label: marked.label(name),
        code: format!("{prefix}{name}({parameters})"),
        kind: Vec::from_iter(kind).join(" "),
        ..Member::default()
    }))
}

fn values(body: &str) -> Vec<Member> {
    let value = |value: Declaration| {
        let name = value.head.split(' ').next().unwrap_or_default();
        let marked = Marked::by("UMETA", &value.head);
        let is_hidden = marked.as_ref().is_some_and(|it| it.has("Hidden"));
        (!is_hidden).then(|| Member {
            role: Role::Constant,
            label: marked.map_or_else(|| label(name, &MINOR), |it| it.label(name)),
            code: name.into(),
            doc: value.doc.clone(),
            ..Member::default()
        })
    };
    split(body, ",").into_iter().filter_map(value).collect()
}

fn class(declaration: &Declaration, delegates: &BTreeMap<String, String>) -> Result<Option<Class>> {
    let by = |name| Marked::by(name, &declaration.head);
    let Some(marked) = ["UCLASS", "USTRUCT", "UENUM"].into_iter().find_map(by) else {
        return Ok(None);
    };
    let (signature, bases) = marked.rest.split_once(" : ").unwrap_or((marked.rest, ""));
    let (_, name) = typed_name(signature.trim_end_matches(" final")).context("it has no name")?;
    let mut class = Class {
        name: name.into(),
        // The editor drops the first letter, which says what sort of type it is.
        title: marked.label(name[1..].trim_end_matches("Component")),
        is_abstract: marked.has("Abstract"),
        doc: declaration.doc.clone(),
        ..Class::default()
    };
    if marked.rest.starts_with("enum") {
        (class.group, class.title) = (Group::Enum, name.into());
        class.members = values(declaration.body);
        return Ok(Some(class));
    }
    let base = bases.split([' ', ',']).nth(1);
    class.base = base.unwrap_or_default().into();
    for member in split(declaration.body, ";") {
        let read = match ["UPROPERTY", "UFUNCTION"].map(|it| Marked::by(it, &member.head)) {
            [Some(marked), _] => property(&marked, delegates),
            [_, Some(marked)] => function(&marked),
            _ => continue,
        };
        let read = read.with_context(|| member.head.clone())?;
        class.members.extend(read.map(|it| Member {
            doc: member.doc,
            ..it
        }));
    }
    Ok(Some(class))
}

pub fn classes(headers: &[String]) -> Result<Vec<Class>> {
    let pattern = Regex::new(r"DECLARE_DYNAMIC_MULTICAST_DELEGATE\w*\(\s*(\w+),?([^)]*)\)")?;
    let mut delegates = BTreeMap::new();
    for found in headers.iter().flat_map(|it| pattern.captures_iter(it)) {
        let words = Vec::from_iter(found[2].split(','));
        let parameters = words.chunks(2).map(|pair| one_line(&pair.join(" ")));
        delegates.insert(found[1].into(), Vec::from_iter(parameters).join(", "));
    }
    let mut declared = Vec::new();
    for declaration in headers.iter().flat_map(|header| split(header, ";")) {
        let read = class(&declaration, &delegates).with_context(|| declaration.head.clone())?;
        declared.extend(read);
    }
    let mut classes = flatten(&declared);
    // A struct with nothing for Blueprints is internal to the plugin.
    classes.retain(|class| !class.members.is_empty() || !class.name.starts_with('F'));
    let titles = Vec::from_iter(classes.iter().map(|class| class.title.clone()));
    for class in &mut classes {
        if class.name.ends_with("Component") {
            class.group = Group::InScene;
        } else if class.base.ends_with("Asset") {
            class.group = Group::Asset;
        }
        // The settings and the service are both shown as "Hunch", and each needs its own anchor.
        if titles.iter().filter(|it| **it == class.title).count() > 1 {
            class.title = label(&class.name[1..], &MINOR);
        }
    }
    Ok(classes)
}

#[cfg(test)]
mod tests {
    use super::super::page::rows;
    use super::*;

    #[test]
    fn a_component_has_what_the_editor_and_blueprints_can_see() {
        let header = r#"#pragma once
            DECLARE_DYNAMIC_MULTICAST_DELEGATE_TwoParams(FNoise, FVector, Place, int32, Tag);
            UCLASS(Abstract)
            class HUNCH_API UHunchComponent : public USceneComponent {
                GENERATED_BODY()
            public:
                /** Heard. */
                UPROPERTY(BlueprintAssignable, Category = "Hunch")
                FNoise OnHeard;
            };
            UCLASS(meta = (BlueprintSpawnableComponent))
            class HUNCH_API UHunchGuardComponent : public UHunchComponent {
                GENERATED_BODY()
            public:
                /**
                 * Two
                 * lines.
                 */
                UPROPERTY(EditAnywhere, Category = "Hunch|Level",
                    meta = (ForceUnits = "cm"))
                float SightRange = 20.0f;
                UPROPERTY(BlueprintReadOnly, meta = (EditCondition = "A"))
                bool bBakeWithTraces = true;
                UFUNCTION(BlueprintPure, meta = (DisplayName = "Light"))
                float GetLight(FVector Place) const { return 0; }
            private:
                UFUNCTION()
                void OnRep();
                UPROPERTY(Replicated)
                int32 Count = 0;
            };"#;
        let classes = classes(&[header.into()]).unwrap();
        assert_eq!(classes.len(), 1);
        assert_eq!(
            rows(&classes, "Hunch Guard"),
            [
                "Signal | On Heard | OnHeard(FVector Place, int32 Tag) | Heard.",
                "Setting | Level > Sight Range | SightRange | float | 20 cm | Two lines.",
                "Value | Bake with Traces | bBakeWithTraces | bool",
                "Method | Light | GetLight(FVector Place) | float",
            ]
        );
    }
}
