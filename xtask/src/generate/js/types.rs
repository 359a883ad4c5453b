//! Writes the constants, ids, enums and structs that users see.

use anyhow::Result;

use super::comment;
use super::layouts::{self, Field, Layout, type_name};
use crate::abi::{Abi, Group};
use crate::generate::text::{camel, snake};

/// The fields that users may leave out of a struct that has no size. They are then zero.
const OPTIONAL: [&str; 6] = ["facing", "wait", "yaw", "area", "one_way", "access"];

pub fn is_optional(layout: &Layout, field: &Field) -> bool {
    !layout.is_sized && OPTIONAL.contains(&&*field.item.name)
}

/// `GaveUp` as `"gaveUp"`.
pub fn literal(variant: &str) -> String {
    format!("{:?}", camel(&snake(variant)))
}

/// The list of an enum's values: `doorStates` for `HunchDoorState`.
pub fn list_name(group: &Group) -> String {
    let name = camel(&snake(group.short_name()));
    match name.strip_suffix('y') {
        Some(stem) => format!("{stem}ies"),
        None if name.ends_with('s') => name + "es",
        None => name + "s",
    }
}

fn enumeration(group: &Group) -> String {
    let (name, list) = (group.short_name(), list_name(group));
    let mut out = comment(&group.doc, "") + &format!("export type {name} =\n");
    for (variant, item) in group.variants() {
        out += &format!("{}  | {}\n", comment(&item.doc, "  "), literal(&variant));
    }
    let values = Vec::from_iter(group.variants().map(|it| literal(&it.0))).join(", ");
    format!(
        "{};\n\n/** Every {name}, in the order of their numbers. */\n\
         export const {list}: readonly {name}[] = [{values}];\n\n",
        out.trim_end()
    )
}

pub fn types(abi: &Abi) -> Result<String> {
    let mut out = String::new();
    for constant in &abi.constants {
        let (name, value) = (
            &constant.name["HUNCH_".len()..],
            constant.value.trim_end_matches('f'),
        );
        out += &format!(
            "{}export const {name} = {value};\n\n",
            comment(&constant.doc, "")
        );
    }
    for id in &abi.ids {
        let name = id.short_name();
        out += &comment(&id.doc, "");
        out += &format!("export type {name} = (bigint & {{ readonly names: {name:?} }}) | 0n;\n\n");
    }
    out.extend(abi.enums.iter().map(enumeration));
    for group in layouts::generated(abi) {
        let layout = Layout::of(abi, group)?;
        out += &format!(
            "{}export interface {} {{\n",
            comment(&group.doc, ""),
            type_name(group)
        );
        for field in &layout.fields {
            let (name, kind) = (camel(&field.item.name), field.kind.name(""));
            let mark = if is_optional(&layout, field) { "?" } else { "" };
            let list = if field.item.value.is_empty() {
                ""
            } else {
                "[]"
            };
            out += &format!(
                "{}  {name}{mark}: {kind}{list};\n",
                comment(&field.item.doc, "  ")
            );
        }
        out += "}\n\n";
    }
    Ok(out)
}
