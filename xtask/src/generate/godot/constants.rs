//! Writes the header's enums as constants of Godot's `Hunch` class.

use crate::abi::{Abi, Group};
use crate::generate::text::{snake, wrap};

/// The enums that get no constants. Scripts see them as Godot's own errors, as text, and as an
/// overlay's switches.
const UNUSED: [&str; 3] = ["Status", "NoteKind", "LineKind"];

fn enums(abi: &Abi) -> impl Iterator<Item = &Group> {
    abi.enums
        .iter()
        .filter(|it| !UNUSED.contains(&it.short_name()))
}

/// What the constants of an enum begin with: `NOISE` for `NoiseKind`.
pub fn prefix(group: &Group) -> String {
    let name = match group.short_name() {
        "Preset" => "Difficulty",
        name => name.trim_end_matches("Kind").trim_end_matches("State"),
    };
    snake(name).to_uppercase()
}

pub fn constants(abi: &Abi, width: usize) -> String {
    let mut out = String::new();
    for group in enums(abi) {
        for (variant, item) in group.variants() {
            let (prefix, name) = (prefix(group), snake(&variant).to_uppercase());
            out += &wrap("/// ", &item.doc, width);
            out += &format!(
                "#[constant]\nconst {prefix}_{name}: i32 = {};\n",
                item.value
            );
        }
        out += "\n";
    }
    out
}

/// The rows of the `choices!` table, which turns a script's integer back into an enum.
pub fn choices(abi: &Abi) -> String {
    let row = |group: &Group| {
        let variants = Vec::from_iter(group.variants().map(|it| it.0)).join(" ");
        let row = format!("{}, {:?}: {variants};", group.short_name(), prefix(group));
        wrap("", &row, 88).trim_end().replace('\n', "\n    ") + "\n"
    };
    enums(abi).map(row).collect()
}
