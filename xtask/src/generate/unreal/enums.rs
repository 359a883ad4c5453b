//! Writes the header's enums as enums for Blueprints. They have the same values, so the plugin
//! casts between the two.

use super::tooltip;
use crate::abi::Abi;

/// The enums that are left out. Blueprints see the first three as a `bool`, as lines in the log, and
/// as one switch for drawing. For the last two the plugin has its own enums, whose names and values
/// are stored in users' assets.
const UNUSED: [&str; 5] = [
    "Status",
    "NoteKind",
    "LineKind",
    "FixtureKind",
    "RoutineKind",
];

pub fn declare(abi: &Abi) -> String {
    let mut out = String::from("\n");
    for group in abi
        .enums
        .iter()
        .filter(|it| !UNUSED.contains(&it.short_name()))
    {
        out += &tooltip(&group.doc);
        out += &format!(
            "UENUM(BlueprintType)\nenum class E{} : uint8\n{{\n",
            group.name
        );
        for (variant, item) in group.variants() {
            out.extend(tooltip(&item.doc).lines().map(|line| format!("\t{line}\n")));
            out += &format!("\t{variant} = {},\n", item.value);
        }
        out += "};\n\n";
    }
    out
}
