//! Writes the type of what the WebAssembly module exports.

use crate::abi::{Abi, Group, Item};
use crate::generate::text::camel;

pub fn exports(abi: &Abi) -> String {
    let declare = |export: &Group| {
        let is_wide =
            |it: &Item| it.kind == "uint64_t" || abi.ids.iter().any(|id| id.name == it.kind);
        let kind = |it: &Item| {
            if it.stars == 0 && is_wide(it) {
                "bigint"
            } else {
                "number"
            }
        };
        let parameters = export
            .items
            .iter()
            .map(|it| format!("{}: {}", camel(&it.name), kind(it)));
        let result = if export.kind == "void" {
            "void"
        } else {
            "number"
        };
        format!(
            "  readonly {}: ({}) => {result};\n",
            export.name,
            Vec::from_iter(parameters).join(", ")
        )
    };
    format!(
        "export interface Exports {{\n{}}}\n",
        String::from_iter(abi.functions.iter().map(declare))
    )
}
