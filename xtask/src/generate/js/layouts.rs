//! How each C type lies in WebAssembly's memory, and what JavaScript calls it.

use anyhow::{Result, bail};

use crate::abi::{Abi, Group, Item};
use crate::generate::signature::is_flag;

/// Structs that hold pointers or text. `bindings/js/src/values.ts` converts them by hand.
pub const BY_HAND: [&str; 2] = ["HunchMesh", "HunchError"];

#[derive(Clone, Copy)]
pub enum Type<'a> {
    Float,
    Whole,
    Byte,
    Flag,
    /// An id, with its type's name, or any other 64 bits.
    Id(&'a str),
    Enum(&'a Group),
    Struct(&'a Group),
}

impl<'a> Type<'a> {
    pub fn of(abi: &'a Abi, item: &Item) -> Result<Self> {
        let named = |groups: &'a [Group]| groups.iter().find(|it| it.name == item.kind);
        Ok(match item.kind.as_str() {
            "float" => Self::Float,
            "uint32_t" if is_flag(item) => Self::Flag,
            "uint32_t" => Self::Whole,
            "uint8_t" => Self::Byte,
            "uint64_t" => Self::Id("bigint"),
            _ if let Some(id) = named(&abi.ids) => Self::Id(id.short_name()),
            _ if let Some(group) = named(&abi.enums) => Self::Enum(group),
            _ if let Some(group) = named(&abi.structs) => Self::Struct(group),
            other => bail!("JavaScript has no form of {other}"),
        })
    }

    /// Its name in TypeScript. `module` goes before the names that `types.ts` declares.
    pub fn name(self, module: &str) -> String {
        match self {
            Self::Float | Self::Whole | Self::Byte => "number".into(),
            Self::Flag => "boolean".into(),
            Self::Id("bigint") => "bigint".into(),
            Self::Id(name) => format!("{module}{name}"),
            Self::Enum(group) | Self::Struct(group) => format!("{module}{}", type_name(group)),
        }
    }

    /// Its size and its alignment.
    pub fn extent(self, abi: &Abi) -> Result<(usize, usize)> {
        Ok(match self {
            Self::Byte => (1, 1),
            Self::Id(_) => (8, 8),
            Self::Struct(group) => {
                let layout = Layout::of(abi, group)?;
                (layout.size, layout.alignment)
            }
            _ => (4, 4),
        })
    }
}

/// Browsers have their own `Event` and `Node`, which these names would hide.
pub fn type_name(group: &Group) -> &str {
    match group.short_name() {
        "Event" | "Node" => &group.name,
        name => name,
    }
}

pub struct Field<'a> {
    pub item: &'a Item,
    pub kind: Type<'a>,
    pub offset: usize,
}

pub struct Layout<'a> {
    /// All but `size`, and the count of an array, which JavaScript's arrays have themselves.
    pub fields: Vec<Field<'a>>,
    pub size: usize,
    alignment: usize,
    /// Whether it begins with its size, as a def does.
    pub is_sized: bool,
}

impl<'a> Layout<'a> {
    pub fn of(abi: &'a Abi, group: &'a Group) -> Result<Self> {
        let (mut fields, mut end, mut alignment) = (Vec::<Field>::new(), 0_usize, 1);
        for item in &group.items {
            let kind = Type::of(abi, item)?;
            let (size, align) = kind.extent(abi)?;
            let (offset, mut length) = (end.next_multiple_of(align), 1);
            if !item.value.is_empty() {
                length = abi.length_of(item)?;
                if fields
                    .pop_if(|count| count.item.name.ends_with("_count"))
                    .is_none()
                {
                    bail!(
                        "{}.{} must come straight after its count",
                        group.name,
                        item.name
                    );
                }
            }
            (end, alignment) = (offset + size * length, alignment.max(align));
            fields.push(Field { item, kind, offset });
        }
        let is_sized = group.items[0].name == "size";
        fields.drain(..usize::from(is_sized));
        Ok(Self {
            fields,
            size: end.next_multiple_of(alignment),
            alignment,
            is_sized,
        })
    }
}

/// The structs that are generated.
pub fn generated(abi: &Abi) -> impl Iterator<Item = &Group> {
    abi.structs
        .iter()
        .filter(|it| !BY_HAND.contains(&&*it.name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_field_is_where_the_c_compiler_puts_it() {
        let abi = Abi::parse(include_str!("../../../../include/hunch.h")).unwrap();
        let record = include_str!("../../../../tests/abi.txt");
        for group in generated(&abi) {
            for Field { item, offset, .. } in Layout::of(&abi, group).unwrap().fields {
                let start = format!("field {}.{}:", group.name, item.name);
                let line = record
                    .lines()
                    .find(|line| line.starts_with(&start))
                    .unwrap();
                assert!(
                    line.ends_with(&format!(" at {offset}")),
                    "{line}, not {offset}"
                );
            }
        }
    }
}
