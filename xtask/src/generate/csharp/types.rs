//! Writes the header's constants, enums, ids and structs as C#.

use std::fmt::Write;

use anyhow::Result;

use crate::abi::{Abi, Group, Item, pascal};
use crate::generate::signature::is_flag;
use crate::generate::text::camel;

const INTERNAL: [&str; 2] = ["HunchError", "HunchMesh"];

pub fn summary(indent: usize, doc: &str) -> String {
    let doc = doc.replace('&', "&amp;").replace('<', "&lt;");
    format!("{:indent$}/// <summary>{doc}</summary>\n", "")
}

fn write_enum(out: &mut String, group: &Group) -> Result<()> {
    let name = type_name(&group.name);
    *out += &summary(4, &group.doc);
    if group.doc.contains("Each is a bit") {
        *out += "    [Flags]\n";
    }
    // The enum is signed, because Unity's inspector expects that.
    writeln!(out, "    public enum {name}\n    {{")?;
    for (value, item) in group.variants() {
        writeln!(
            out,
            "{}        {value} = {},",
            summary(8, &item.doc),
            item.value
        )?;
    }
    Ok(writeln!(out, "    }}\n")?)
}

fn write_id(out: &mut String, group: &Group) -> Result<()> {
    let name = type_name(&group.name);
    Ok(writeln!(
        out,
        "{}    public readonly struct {name} : IEquatable<{name}>
    {{
        public readonly ulong Value;
        public {name}(ulong value) => Value = value;
        public bool IsNone => Value == 0;
        public bool Equals({name} other) => Value == other.Value;
        public override bool Equals(object? other) => other is {name} id && Equals(id);
        public override int GetHashCode() => Value.GetHashCode();
        public override string ToString() => \"{name} \" + Value;
        public static bool operator ==({name} a, {name} b) => a.Value == b.Value;
        public static bool operator !=({name} a, {name} b) => a.Value != b.Value;
    }}\n",
        summary(4, &group.doc)
    )?)
}

fn field(abi: &Abi, owner: &Group, item: &Item) -> Result<String> {
    let (name, kind) = (pascal(&item.name), type_name(&item.kind));
    let hidden = camel(&item.name);
    let doc = summary(8, &item.doc);
    Ok(match item.name.as_str() {
        "size" if owner.items[0].name == "size" => "        internal uint Size;".into(),
        "zone_count" => "        private uint zoneCount;".into(),
        _ if is_flag(item) => format!(
            "        private uint {hidden};\n{doc}        public bool {name} {{ readonly get => {hidden} != 0; set => {hidden} = value ? 1u : 0u; }}"
        ),
        _ if item.value.is_empty() => {
            format!(
                "{doc}        public {kind}{} {name};",
                "*".repeat(item.stars)
            )
        }
        _ if kind == "byte" => format!(
            "        public fixed byte {name}[{}];",
            abi.length_of(item)?
        ),
        // C# 9 has fixed arrays only of numbers.
        _ => {
            let slots: Vec<_> = (0..abi.length_of(item)?)
                .map(|slot| format!("{hidden}{slot}"))
                .collect();
            format!("        private {kind} {};", slots.join(", "))
        }
    })
}

pub fn types(abi: &Abi) -> Result<String> {
    let mut out = String::from(
        "    /// <summary>The library's limits.</summary>\n    public static class Limits\n    {\n",
    );
    for item in &abi.constants {
        let kind = if item.value.ends_with('f') {
            "float"
        } else {
            "int"
        };
        let (doc, name) = (summary(8, &item.doc), pascal(&item.name));
        writeln!(
            out,
            "{doc}        public const {kind} {name} = {};",
            item.value
        )?;
    }
    out += "    }\n\n";
    for group in &abi.enums {
        write_enum(&mut out, group)?;
    }
    for group in &abi.ids {
        write_id(&mut out, group)?;
    }
    for group in &abi.structs {
        let is_internal = INTERNAL.contains(&group.name.as_str());
        writeln!(
            out,
            "{}    [StructLayout(LayoutKind.Sequential)]\n    {} partial struct {}\n    {{",
            summary(4, &group.doc),
            if is_internal {
                "internal unsafe"
            } else {
                "public"
            },
            type_name(&group.name)
        )?;
        for item in &group.items {
            writeln!(out, "{}", field(abi, group, item)?)?;
        }
        out += "    }\n\n";
    }
    Ok(out)
}

/// Each setting's description as a constant, for tooltips.
pub fn tips(abi: &Abi) -> Result<String> {
    let mut out = String::from(
        "    /// <summary>What each setting does, for an editor's tooltips.</summary>\n    public static class Tips\n    {\n",
    );
    for group in &abi.structs {
        let owner = type_name(&group.name);
        let Some(owner) = owner
            .strip_suffix("Def")
            .or((owner == "Zone").then_some(owner))
        else {
            continue;
        };
        for item in group.items.iter().filter(|item| item.name != "size") {
            let name = pascal(&item.name);
            writeln!(
                out,
                "        public const string {owner}{name} = {:?};",
                item.doc
            )?;
        }
    }
    Ok(out + "    }\n")
}

/// The C# name of a C type. Those that would clash with one of Unity's get a longer one, and
/// `Routine` is named after the property of a guard that holds it.
pub fn type_name(kind: &str) -> &str {
    match kind {
        "uint8_t" | "char" => "byte",
        "uint32_t" => "uint",
        "uint64_t" => "ulong",
        "HunchEvent" => "GuardEvent",
        "HunchMesh" => "RawMesh",
        "HunchMotion" => "MotionModel",
        "HunchRay" => "SightRay",
        "HunchRoutineKind" => "Routine",
        "HunchVolume" => "BoxVolume",
        _ => kind.trim_start_matches("Hunch"),
    }
}
