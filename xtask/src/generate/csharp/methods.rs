//! Writes the public C# methods that only forward to a call.

use anyhow::Result;
use regex_lite::{Captures, Regex};

use super::calls::{Storage, is_passed_in, result_type, span_of};
use super::types::{summary, type_name};
use crate::abi::{Abi, Group, pascal};
use crate::generate::signature::{self, Parameter, Shape};
use crate::generate::text::camel;

/// A `Default` method for each def.
pub fn defaults(abi: &Abi) -> String {
    let method = |export: &Group| {
        let (kind, call) = (type_name(&export.items[0].kind), pascal(&export.name));
        let (parameter, argument) = match signature::takes_preset(export) {
            true => ("Preset preset = Preset.Normal", "preset"),
            false => ("", ""),
        };
        format!(
            "    public partial struct {kind}
    {{
        /// <summary>The library's defaults. Begin with these: a def made by <c>new</c> is refused.</summary>
        public static {kind} Default({parameter})
        {{
            Library.Check();
            return Calls.{call}({argument});
        }}
    }}\n\n"
        )
    };
    signature::def_initialisers(abi).map(method).collect()
}

/// An export's comment with C#'s names, and without the sentences that only concern C.
fn describe(abi: &Abi, export: &Group) -> Result<String> {
    let is_for_c = |sentence: &&str| sentence.contains("sizeof(");
    let doc = String::from_iter(export.doc.split_inclusive(". ").filter(|it| !is_for_c(it)));
    let rename = |found: &Captures| match &found[0] {
        "NULL" => "null".into(),
        name if name.starts_with("hunch_") => pascal(signature::method_name(name)),
        name if name.starts_with('`') => format!("`{}`", camel(name.trim_matches('`'))),
        name => {
            let mut variants = abi
                .enums
                .iter()
                .flat_map(|it| it.variants().map(move |value| (it, value)));
            match variants.find(|(_, (_, item))| item.name == name) {
                Some((group, (variant, _))) => format!("{}.{variant}", type_name(&group.name)),
                None => format!("Limits.{}", pascal(name)),
            }
        }
    };
    let names = Regex::new(r"\bNULL\b|\b(?:hunch|HUNCH)_\w+|`[a-z_]+`")?;
    Ok(summary(
        8,
        names.replace_all(doc.trim_end(), rename).as_ref(),
    ))
}

/// How a method declares a parameter and passes it on, unless it is only an output.
fn input(
    abi: &Abi,
    export: &Group,
    Parameter { item, shape, .. }: &Parameter,
) -> Option<(String, String)> {
    let (name, kind) = (camel(&item.name), type_name(&item.kind));
    let default = signature::default_argument(export, item).map(|it| it.csharp);
    let (kind, passed) = match (shape, Storage::of(export)) {
        (Shape::Struct, _) if default == Some("null") => (format!("{kind}?"), name.clone()),
        (Shape::Struct, _) if is_passed_in(abi, export, item) => {
            (format!("in {kind}"), name.clone())
        }
        (Shape::Value | Shape::Struct, _) => (kind.into(), name.clone()),
        (Shape::Flag, _) => ("bool".into(), format!("{name} ? 1u : 0u")),
        (Shape::Handle, _) => (kind.into(), format!("{name}.Handle")),
        (Shape::Text, _) => ("string".into(), name.clone()),
        (Shape::Array, _) | (Shape::List, Storage::Span) => (span_of(item), name.clone()),
        (Shape::List, Storage::Reused) => {
            return Some((format!("ref {kind}[] buffer"), "ref buffer".into()));
        }
        (Shape::Output | Shape::NewHandle | Shape::List, _) => return None,
    };
    let default = default.map(|it| format!(" = {it}")).unwrap_or_default();
    Some((format!("{kind} {name}{default}"), passed))
}

fn method(abi: &Abi, export: &Group) -> Result<String> {
    let parameters = signature::parameters(abi, export)?.split_off(1);
    let (declared, mut passed): (Vec<_>, Vec<_>) = parameters
        .iter()
        .filter_map(|it| input(abi, export, it))
        .unzip();
    passed.insert(0, "handle".into());
    let outputs = Vec::from_iter(parameters.iter().filter(|it| it.shape.is_output()));
    let named = |it: &&Parameter| format!("{} {}", result_type(export, it), pascal(&it.item.name));
    let result = match outputs[..] {
        [] => "void".into(),
        [output] => result_type(export, output),
        _ => format!("({})", Vec::from_iter(outputs.iter().map(named)).join(", ")),
    };
    Ok(format!(
        "{}        public {result} {}({}) =>\n            Calls.{}({});\n",
        describe(abi, export)?,
        pascal(signature::method_name(&export.name)),
        declared.join(", "),
        pascal(&export.name),
        passed.join(", ")
    ))
}

/// A method of `World` for each export that its hand-written part does not call.
pub fn world(abi: &Abi, by_hand: &str) -> Result<String> {
    let is_missing = |it: &&Group| !by_hand.contains(&format!("Calls.{}(", pascal(&it.name)));
    let methods = signature::world_methods(abi)
        .filter(is_missing)
        .map(|it| method(abi, it));
    let methods = methods.collect::<Result<Vec<_>>>()?.join("\n");
    Ok(format!(
        "    public sealed partial class World\n    {{\n{methods}    }}\n"
    ))
}
