//! Groups an export's C parameters into those that a wrapper's method takes and gives.

use anyhow::{Result, ensure};

use super::text::snake;
use crate::abi::{Abi, Group, Item};

/// Fields and parameters that are 32 bits in the ABI and a `bool` to the user, as are all whose
/// names begin with `is_` or `has_`.
const FLAGS: [&str; 7] = [
    "one_way",
    "blocked",
    "host_rays",
    "enabled",
    "taken_over",
    "turns_back",
    "sees_target",
];

/// The default arguments of `World`'s methods: the export, the parameter, and its default in C# and
/// in C++. JavaScript's is derived from C#'s. The def of every `add_` call has a default too.
const DEFAULTS: [(&str, &str, &str, &str); 14] = [
    ("add_guard", "facing", "null", "{1, 0, 0}"),
    ("add_lamp", "direction", "null", "{}"),
    ("set_lamp_pose", "direction", "null", "{}"),
    ("add_evidence", "tag", "0", "0"),
    ("set_guard_pose", "facing", "null", "{}"),
    (
        "set_target_pose",
        "stance",
        "Stance.Standing",
        "Stance::Standing",
    ),
    (
        "make_noise",
        "kind",
        "NoiseKind.Distraction",
        "NoiseKind::Distraction",
    ),
    ("make_noise", "tag", "0", "0"),
    ("get_awareness", "target", "default", "{}"),
    ("set_guard_post", "facing", "null", "{}"),
    ("set_guard_patrol", "stops", "default", "{}"),
    ("report_sighting", "velocity", "null", "{}"),
    ("report_empty", "chance", "1", "1"),
    ("report_view_empty", "chance", "1", "1"),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// `float seconds`
    Value,
    /// `uint32_t enabled`
    Flag,
    /// `const HunchLevel *level`
    Handle,
    /// `const HunchVec3 *position`
    Struct,
    /// `const HunchStop *stops, uint32_t stop_count`, which the call writes to if it is not const.
    Array,
    /// `const uint8_t *name, uint32_t name_length`, in UTF-8.
    Text,
    /// `HunchGuardId *guard`
    Output,
    /// `HunchLevel **level`
    NewHandle,
    /// `HunchVec3 *corners, uint32_t capacity, uint32_t *count`
    List,
}

impl Shape {
    pub fn is_output(self) -> bool {
        matches!(self, Self::Output | Self::NewHandle | Self::List)
    }
}

/// A C parameter that describes the pointer before it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Companion {
    /// `capacity`, `stop_count` or `name_length`
    Length,
    /// `size` or `stop_size`
    ItemSize,
    /// `*count`
    Written,
}

pub struct Parameter<'a> {
    pub item: &'a Item,
    pub shape: Shape,
    pub companions: Vec<Companion>,
}

pub struct DefaultArgument {
    pub csharp: &'static str,
    pub cpp: String,
}

pub fn is_flag(item: &Item) -> bool {
    let name = item.name.as_str();
    FLAGS.contains(&name) || name.starts_with("is_") || name.starts_with("has_")
}

fn companion(pointer: &Item, found: &[Companion], next: &Item) -> Option<Companion> {
    let (stem, ending) = next.name.rsplit_once('_').unwrap_or(("", &next.name));
    // Three letters, because a plural may change the rest: `entries` has `entry_count`.
    let is_its_own = stem.get(..3).is_some_and(|it| pointer.name.starts_with(it));
    match (next.kind.as_str(), next.stars, ending) {
        ("uint32_t", 0, "capacity") => Some(Companion::Length),
        ("uint32_t", 0, "count" | "length") if is_its_own => Some(Companion::Length),
        ("uint32_t", 0, "size") => Some(Companion::ItemSize),
        ("uint32_t", 1, "count") if !pointer.is_const && found.contains(&Companion::Length) => {
            Some(Companion::Written)
        }
        _ => None,
    }
}

/// An export's parameters, all but `error`.
pub fn parameters<'a>(abi: &Abi, function: &'a Group) -> Result<Vec<Parameter<'a>>> {
    let mut items = function
        .items
        .iter()
        .filter(|it| it.name != "error")
        .peekable();
    let mut parameters = Vec::new();
    while let Some(item) = items.next() {
        let (mut companions, mut is_text) = (Vec::new(), false);
        while let Some(next) = items
            .peek()
            .filter(|_| item.stars == 1 && !abi.is_handle(item))
            && let Some(found) = companion(item, &companions, next)
        {
            is_text |= next.name.ends_with("_length");
            companions.push(found);
            items.next();
        }
        ensure!(
            item.stars > 0 || !item.name.ends_with("count"),
            "{}: put {} straight after its array, and name it for that",
            function.name,
            item.name
        );
        let shape = match item.stars {
            0 if is_flag(item) => Shape::Flag,
            0 => Shape::Value,
            2 => Shape::NewHandle,
            _ if abi.is_handle(item) => Shape::Handle,
            _ if companions.contains(&Companion::Written) => Shape::List,
            _ if is_text && item.kind == "uint8_t" => Shape::Text,
            _ if companions.contains(&Companion::Length) => Shape::Array,
            _ if !item.is_const => Shape::Output,
            // A grid's cells, whose length is its width times its height.
            _ if item.kind == "uint8_t" => Shape::Array,
            _ => Shape::Struct,
        };
        parameters.push(Parameter {
            item,
            shape,
            companions,
        });
    }
    Ok(parameters)
}

/// The exports that can be refused, which are those that wrappers check.
pub fn fallible(abi: &Abi) -> impl Iterator<Item = &Group> {
    abi.functions.iter().filter(|it| it.kind == "HunchStatus")
}

/// The exports that are methods of a world: those that take one first, and can be refused.
pub fn world_methods(abi: &Abi) -> impl Iterator<Item = &Group> {
    let takes_world = |it: &Item| it.kind == "HunchWorld" && it.stars == 1;
    fallible(abi).filter(move |it| it.items.first().is_some_and(takes_world))
}

/// The exports that fill a def with its defaults.
pub fn def_initialisers(abi: &Abi) -> impl Iterator<Item = &Group> {
    abi.functions
        .iter()
        .filter(|it| it.name.ends_with("_def_init"))
}

/// Whether the defaults that an initialiser gives depend on a preset.
pub fn takes_preset(initialiser: &Group) -> bool {
    initialiser.items.iter().any(|it| it.name == "preset")
}

/// `hunch_get_order` as `order`, and `hunch_world_save` as `save`.
pub fn method_name(export: &str) -> &str {
    let prefixes = ["hunch_", "world_", "get_"];
    (prefixes.iter()).fold(export, |name, it| name.strip_prefix(it).unwrap_or(name))
}

pub fn default_argument(function: &Group, item: &Item) -> Option<DefaultArgument> {
    let export = function.name.trim_start_matches("hunch_");
    if export.starts_with("add_") && item.name == "def" {
        let cpp = snake(item.short_kind()) + "()";
        return Some(DefaultArgument {
            csharp: "null",
            cpp,
        });
    }
    let &(.., csharp, cpp) = DEFAULTS
        .iter()
        .find(|it| (it.0, it.1) == (export, &item.name))?;
    Some(DefaultArgument {
        csharp,
        cpp: cpp.into(),
    })
}

#[cfg(test)]
mod tests {
    use super::Companion::*;
    use super::*;

    fn shapes(declared: &str) -> Result<Vec<(Shape, Vec<Companion>)>> {
        let abi = Abi::parse(&format!("HunchStatus hunch_call({declared});"))?;
        let found = parameters(&abi, &abi.functions[0])?;
        Ok(found
            .into_iter()
            .map(|it| (it.shape, it.companions))
            .collect())
    }

    #[test]
    fn a_pointer_takes_the_lengths_and_sizes_that_follow_it() {
        let found = shapes(
            "const uint8_t *name, uint32_t name_length, const HunchStop *stops, uint32_t \
             stop_count, uint32_t stop_size, uint32_t tag, HunchOrder *order, uint32_t size",
        );
        let wanted = [
            (Shape::Text, vec![Length]),
            (Shape::Array, vec![Length, ItemSize]),
            (Shape::Value, vec![]),
            (Shape::Output, vec![ItemSize]),
        ];
        assert_eq!(found.unwrap(), wanted);
    }

    #[test]
    fn two_arrays_may_not_share_a_count() {
        let shared = "const HunchGuardId *guards, const HunchVec3 *places, uint32_t guard_count";
        assert!(shapes(shared).is_err());
    }
}
