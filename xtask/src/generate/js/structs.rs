//! Writes the functions that copy each struct to and from WebAssembly's memory.
//!
//! A reader fills the object that it is given, so that a frame need make no garbage.

use anyhow::Result;

use super::layouts::{self, Field, Layout, Type, type_name};
use super::types::{is_optional, list_name, literal};
use crate::abi::{Abi, Group};
use crate::generate::text::camel;

/// Whether an enum's values are bits, and not 0, 1, 2 and so on.
fn is_bits(group: &Group) -> bool {
    group.items.first().is_some_and(|it| it.value != "0")
}

/// An expression for the value at the address `at`. A struct is read into the object `into`.
pub fn read(kind: Type, at: &str, into: &str) -> String {
    match kind {
        Type::Float => format!("native.view.getFloat32({at}, true)"),
        Type::Whole => format!("native.view.getUint32({at}, true)"),
        Type::Byte => format!("native.view.getUint8({at})"),
        Type::Flag => format!("native.view.getUint32({at}, true) !== 0"),
        Type::Id("bigint") => format!("values.readId(native, {at})"),
        Type::Id(name) => format!("values.readId(native, {at}) as types.{name}"),
        Type::Enum(group) => {
            let number = read(Type::Whole, at, "");
            let index = if is_bits(group) {
                format!("31 - Math.clz32({number})")
            } else {
                number
            };
            format!("values.choiceAt(types.{}, {index})", list_name(group))
        }
        Type::Struct(group) => format!("read{}(native, {at}, {into})", group.short_name()),
    }
}

/// An expression for what C is given for `value`, which an error calls `name`.
pub fn scalar(kind: Type, name: &str, value: &str) -> String {
    match kind {
        Type::Whole | Type::Byte => format!("values.whole({name:?}, {value})"),
        Type::Flag => format!("{value} ? 1 : 0"),
        Type::Id(_) => format!("values.id({name:?}, {value})"),
        Type::Enum(group) => format!(
            "values.indexOf({name:?}, types.{}, {value})",
            list_name(group)
        ),
        Type::Float | Type::Struct(_) => value.into(),
    }
}

fn write(kind: Type, at: &str, name: &str, value: &str) -> String {
    let scalar = scalar(kind, name, value);
    match kind {
        Type::Float => format!("native.view.setFloat32({at}, {scalar}, true);"),
        Type::Id(_) => format!("native.view.setBigUint64({at}, {scalar}, true);"),
        Type::Struct(group) => format!("write{}(native, {at}, {value});", group.short_name()),
        _ => format!("native.view.setUint32({at}, {scalar}, true);"),
    }
}

fn blank(field: &Field) -> String {
    match field.kind {
        _ if !field.item.value.is_empty() => "[]".into(),
        Type::Float | Type::Whole | Type::Byte => "0".into(),
        Type::Flag => "false".into(),
        Type::Id(_) => "0n".into(),
        Type::Enum(group) => String::from_iter(group.variants().take(1).map(|it| literal(&it.0))),
        Type::Struct(group) => format!("blank{}()", group.short_name()),
    }
}

fn reader(abi: &Abi, group: &Group, layout: &Layout) -> Result<String> {
    let (short, name) = (group.short_name(), type_name(group));
    let blanks = layout
        .fields
        .iter()
        .map(|it| format!("{}: {}", camel(&it.item.name), blank(it)));
    let mut out = format!(
        "function blank{short}(): types.{name} {{\n  return {{ {} }};\n}}\n\n\
         export function read{short}(native: Native, at: number, into = blank{short}()): types.{name} {{\n",
        Vec::from_iter(blanks).join(", ")
    );
    for &Field { item, kind, offset } in &layout.fields {
        let (own, at) = (
            format!("into.{}", camel(&item.name)),
            format!("at + {offset}"),
        );
        let value = match kind {
            Type::Struct(inner) if !item.value.is_empty() => {
                let (count, size) = (
                    read(Type::Whole, &format!("at + {}", offset - 4), ""),
                    kind.extent(abi)?.0,
                );
                format!(
                    "values.readList(native, {at}, {count}, {size}, read{}, {own})",
                    inner.short_name()
                )
            }
            _ => read(kind, &at, &own),
        };
        out += &format!("  {own} = {value};\n");
    }
    Ok(out + "  return into;\n}\n\n")
}

/// A struct that has a size is written over its defaults, and any of its fields may be left out.
fn writer(abi: &Abi, group: &Group, layout: &Layout) -> Result<String> {
    let (short, mut name, mut out) = (
        group.short_name(),
        format!("types.{}", type_name(group)),
        String::new(),
    );
    let mut body = String::new();
    if layout.is_sized {
        name = format!("Partial<{name}>");
        body += &format!("  native.view.setUint32(at, {}, true);\n", layout.size);
    }
    if layout.is_sized || layout.fields.iter().any(|it| is_optional(layout, it)) {
        let keys = layout
            .fields
            .iter()
            .map(|it| format!("{:?}", camel(&it.item.name)));
        out += &format!(
            "const keysOf{short} = new Set([{}]);\n\n",
            Vec::from_iter(keys).join(", ")
        );
        body += &format!("  values.checkKeys({short:?}, value, keysOf{short});\n");
    }
    for field @ &Field { item, kind, offset } in &layout.fields {
        let (key, at) = (camel(&item.name), format!("at + {offset}"));
        let value = format!("value.{key}");
        let statement = match kind {
            Type::Struct(inner) if !item.value.is_empty() => format!(
                "values.writeCounted(native, {at}, {}, {}, write{}, {value});",
                abi.length_of(item)?,
                kind.extent(abi)?.0,
                inner.short_name()
            ),
            _ => write(kind, &at, &key, &value),
        };
        body += &match layout.is_sized || is_optional(layout, field) {
            true => format!("  if ({value} !== undefined) {statement}\n"),
            false => format!("  {statement}\n"),
        };
    }
    Ok(format!(
        "{out}export function write{short}(native: Native, at: number, value: {name}): number {{\n{body}  return at;\n}}\n\n"
    ))
}

/// Whether any call takes the struct, if `is_input`, or gives it. That may be inside another struct.
fn is_passed(abi: &Abi, group: &Group, is_input: bool) -> bool {
    let parameters = abi.functions.iter().flat_map(|it| &it.items);
    let holds = |outer: &&Group| outer.items.iter().any(|it| it.kind == group.name);
    parameters
        .filter(|it| it.kind == group.name)
        .any(|it| it.is_const == is_input)
        || layouts::generated(abi)
            .filter(holds)
            .any(|outer| is_passed(abi, outer, is_input))
}

pub fn structs(abi: &Abi) -> Result<String> {
    let mut out = String::from(
        "import type { Native } from \"../native.js\";\nimport * as values from \"../values.js\";\n\
         import * as types from \"./types.js\";\n\n",
    );
    for group in layouts::generated(abi) {
        let layout = Layout::of(abi, group)?;
        if is_passed(abi, group, false) {
            out += &reader(abi, group, &layout)?;
        }
        if is_passed(abi, group, true) {
            out += &writer(abi, group, &layout)?;
        }
    }
    Ok(out)
}
