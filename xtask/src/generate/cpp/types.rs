//! Writes the header's ids, enums and structs as C++.

use super::{block, type_name};
use crate::abi::{Abi, Group, Item};

/// The structs that the hand-written `Result` and `Mesh` replace.
const BY_HAND: [&str; 2] = ["HunchError", "HunchMesh"];

fn enumeration(group: &Group, width: usize) -> String {
    let values = group.variants().enumerate().map(|(index, (name, item))| {
        // X11's headers define `None` as a macro.
        let name = if name == "None" {
            "Nothing".into()
        } else {
            name
        };
        match item.value == index.to_string() {
            true => name,
            false => format!("{name} = {}", item.value),
        }
    });
    let head = format!("enum class {} : uint32_t", type_name(&group.name));
    block(&head, &Vec::from_iter(values).join(", "), width) + ";\n"
}

/// A struct with the layout of a C one, and with typed ids and enums.
fn mirror(abi: &Abi, group: &Group) -> String {
    // A struct that the user fills in starts as zeros, so that its last fields can be left out.
    let mut parameters = abi.functions.iter().flat_map(|it| &it.items);
    let is_input = parameters.any(|it| it.is_const && it.kind == group.name);
    let mut out = format!(
        "struct {} {{\n    using Raw = {};\n",
        group.short_name(),
        group.name
    );
    for (index, item) in group.items.iter().enumerate() {
        let start = match (is_input, index, item.name.as_str()) {
            (true, 0, "size") => " = sizeof(Raw)",
            (true, ..) => "{}",
            (false, ..) => "",
        };
        out += &format!("    {} {}{start};\n", type_name(&item.kind), item.name);
    }
    out + "};\n"
}

pub fn declare(abi: &Abi, width: usize) -> String {
    let mut out = String::new();
    for id in &abi.ids {
        out += &format!("enum class {} : uint64_t {{}};\n", id.short_name());
    }
    out += "\n";
    out.extend(abi.enums.iter().map(|it| enumeration(it, width)));
    out += "\n";
    let is_typed = |item: &Item| {
        abi.ids
            .iter()
            .chain(&abi.enums)
            .any(|it| it.name == item.kind)
    };
    // A def gets its size from its defaults. Any other sized struct needs a mirror to set it.
    let needs_mirror = |group: &Group| {
        group.items[0].name == "size" && group.items[0].kind == "uint32_t"
            || group.items.iter().any(is_typed)
    };
    let (mirrored, plain): (Vec<_>, Vec<_>) = (abi.structs.iter())
        .filter(|it| !BY_HAND.contains(&it.name.as_str()))
        .partition(|it| !it.name.ends_with("Def") && needs_mirror(it));
    for group in plain {
        out += &format!("using {} = {};\n", group.short_name(), group.name);
    }
    out += "\n";
    out.extend(mirrored.iter().map(|it| mirror(abi, it)));
    out
}
