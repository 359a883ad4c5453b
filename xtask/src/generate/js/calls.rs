//! Writes the classes, which have a method for each export.

use anyhow::{Context, Result, bail};

use super::comment;
use super::layouts::{Layout, Type};
use super::structs::{read, scalar};
use super::types::literal;
use crate::abi::{Abi, Group, Item};
use crate::generate::signature::{self, Companion, Parameter, Shape};
use crate::generate::text::{camel, snake};

/// The methods of `Hunch` that make something, where the export's own name would read badly.
const NAMES: [(&str, &str); 11] = [
    ("level_create_graph", "levelFromGraph"),
    ("level_create_grid", "levelFromGrid"),
    ("level_create_navmesh", "levelFromNavmesh"),
    ("level_load", "loadLevel"),
    ("world_def_init", "worldDef"),
    ("world_create", "createWorld"),
    ("world_create_without_level", "createWorldWithoutLevel"),
    ("builder_create", "createBuilder"),
    ("builder_load", "loadBuilder"),
    ("bake_create_navmesh", "bakeNavmesh"),
    ("bake_create_grid", "bakeGrid"),
];

/// The pieces of one method.
#[derive(Default)]
struct Method {
    declared: Vec<String>,
    /// Statements that put the arguments in memory.
    before: Vec<String>,
    passed: Vec<String>,
    /// Each result's name, type and expression.
    results: Vec<(String, String, String)>,
    /// The size of an item, if it gives a list.
    item_size: Option<usize>,
}

/// What follows a parameter's name in its declaration.
fn declaration(export: &Group, item: &Item, kind: &str) -> String {
    let is_last = export
        .items
        .iter()
        .rfind(|it| it.is_const || it.stars == 0 && it.name != "capacity" && it.name != "size");
    let is_last_id =
        is_last.is_some_and(|it| it.name == item.name) && export.name.starts_with("hunch_get_");
    let is_def = item.kind.ends_with("Def") && !export.name.contains("set_");
    let default = signature::default_argument(export, item).map(|it| it.csharp);
    match (default, item.name.as_str()) {
        (Some("null"), _) => format!("?: {kind}"),
        (Some("default"), _) if item.stars > 0 => format!(": {kind} = []"),
        (Some("default"), _) => format!(": {kind} = 0n"),
        (Some(value), _) => match value.split_once('.') {
            Some((_, variant)) => format!(": {kind} = {}", literal(variant)),
            None => format!(" = {value}"),
        },
        (None, "preset") => format!(": {kind} = \"normal\""),
        (None, "target") if is_last_id => format!(": {kind} = 0n"),
        (None, "squad") if export.name.starts_with("hunch_get_phase") => format!(": {kind} = 0n"),
        (None, "links" | "walls") if export.name.contains("create") => format!(": {kind} = []"),
        (None, "occluders") if export.name.contains("create") => format!("?: {kind}"),
        _ if is_def && !export.name.contains("sync") => format!("?: {kind}"),
        _ => format!(": {kind}"),
    }
}

impl Method {
    fn input(&mut self, abi: &Abi, export: &Group, parameter: &Parameter) -> Result<()> {
        let (item, name) = (parameter.item, camel(&parameter.item.name));
        let (mut length, mut size) = (format!("{name}.length"), 1);
        let (kind, value) = match (parameter.shape, item.short_kind()) {
            _ if item.name == "abi_version" => {
                self.passed.push("types.ABI_VERSION".into());
                return Ok(());
            }
            (Shape::Value, _) if item.name == "kinds" => (
                "readonly types.LineKind[]".into(),
                "values.bitsOf(\"kinds\", types.lineKinds, kinds)".into(),
            ),
            (Shape::Handle, kind) => (
                kind.into(),
                format!("native.addressOf({name:?}, {name}, {kind})"),
            ),
            (Shape::Struct, "Mesh") => (
                "values.Mesh".into(),
                format!("values.writeMesh(native, {name})"),
            ),
            (Shape::Text, _) => {
                self.before.push(format!(
                    "const {name}Bytes = values.utf8({name:?}, {name});"
                ));
                length = format!("{name}Bytes.length");
                (
                    "string".into(),
                    format!("values.writeBytes(native, {name}Bytes)"),
                )
            }
            (shape, _) => {
                let kind = Type::of(abi, item)?;
                size = kind.extent(abi)?.0;
                match (shape, kind) {
                    (Shape::Array, Type::Byte) if parameter.companions.is_empty() => (
                        "ArrayLike<number>".into(),
                        format!("values.writeCells(native, {name}, width * height)"),
                    ),
                    (Shape::Array, Type::Byte) => (
                        "Uint8Array".into(),
                        format!("values.writeBytes(native, {name})"),
                    ),
                    (Shape::Array, Type::Whole) => (
                        "ArrayLike<number>".into(),
                        format!("values.writeWholes(native, {name:?}, {name})"),
                    ),
                    (Shape::Array, Type::Id(_)) => (
                        "readonly bigint[]".into(),
                        format!("values.writeList(native, 8, values.writeId, {name})"),
                    ),
                    (Shape::Array, Type::Struct(group)) => (
                        format!("readonly {}[]", kind.name("types.")),
                        format!(
                            "values.writeList(native, {size}, structs.write{}, {name})",
                            group.short_name()
                        ),
                    ),
                    (Shape::Struct, Type::Struct(group)) => struct_input(abi, group, &name)?,
                    _ => (kind.name("types."), scalar(kind, &name, &name)),
                }
            }
        };
        let declaration = declaration(export, item, &kind);
        let value = match declaration.starts_with('?') {
            true => format!("{name} === undefined ? 0 : {value}"),
            false => value,
        };
        self.declared.push(format!("{name}{declaration}"));
        if value == name {
            self.passed.push(name);
        } else {
            self.before.push(format!("const {name}Argument = {value};"));
            self.passed.push(format!("{name}Argument"));
        }
        self.passed.extend(
            parameter
                .companions
                .iter()
                .map(|companion| match companion {
                    Companion::ItemSize => size.to_string(),
                    _ => length.clone(),
                }),
        );
        Ok(())
    }

    fn output(&mut self, abi: &Abi, export: &Group, parameter: &Parameter) -> Result<()> {
        let (item, name) = (parameter.item, camel(&parameter.item.name));
        if parameter.shape == Shape::List {
            return self.list(abi, export, item);
        }
        let at = format!("{name}At");
        let (size, kind, value) = match (parameter.shape, item.short_kind()) {
            (Shape::NewHandle, kind) => {
                let address = read(Type::Whole, &at, "");
                let destroy = format!("native.calls.hunch_{}_destroy", snake(kind));
                (
                    4,
                    kind.into(),
                    format!("new {kind}(native, {address}, {destroy})"),
                )
            }
            (_, "Error") => {
                self.before.push(format!(
                    "const {at} = native.reserve(4 + types.MESSAGE_SIZE);"
                ));
                self.passed.push(at.clone());
                self.results.push((
                    name,
                    "HunchError | undefined".into(),
                    format!("native.errorAt({at})"),
                ));
                return Ok(());
            }
            _ => {
                let kind = Type::of(abi, item)?;
                let value = match kind {
                    Type::Struct(_) if export.name.ends_with("_init") => {
                        format!("structs.{}", read(kind, &at, "undefined"))
                    }
                    Type::Struct(_) => {
                        self.declared
                            .push(format!("into?: {}", kind.name("types.")));
                        format!("structs.{}", read(kind, &at, "into"))
                    }
                    _ => read(kind, &at, ""),
                };
                (kind.extent(abi)?.0, kind.name("types."), value)
            }
        };
        self.before
            .push(format!("const {at} = native.reserve({size});"));
        self.passed.push(at);
        self.passed
            .extend(parameter.companions.iter().map(|_| size.to_string()));
        self.results.push((name, kind, value));
        Ok(())
    }

    fn list(&mut self, abi: &Abi, export: &Group, item: &Item) -> Result<()> {
        let kind = Type::of(abi, item)?;
        let size = kind.extent(abi)?.0;
        let items = |reader: String| {
            format!(
                "values.readList(native, native.list, native.listLength(), {size}, {reader}, into)"
            )
        };
        let (result, value) = match kind {
            Type::Byte if export.name.ends_with("_name") => {
                ("string".into(), "values.listedText(native)".into())
            }
            Type::Byte => (
                "Uint8Array".into(),
                "values.listedBytes(native, into)".into(),
            ),
            Type::Float => (
                "Float32Array".into(),
                "values.listedFloats(native, into)".into(),
            ),
            Type::Whole => ("Uint32Array".into(), "values.listedWholes(native)".into()),
            Type::Id(_) => {
                let list = format!("{}[]", kind.name("types."));
                (
                    list.clone(),
                    format!("{} as {list}", items("values.readId".into())),
                )
            }
            Type::Struct(group) => (
                format!("{}[]", kind.name("types.")),
                items(format!("structs.read{}", group.short_name())),
            ),
            Type::Flag | Type::Enum(_) => bail!("JavaScript has no list of {}", item.kind),
        };
        if value.contains("into") {
            self.declared.push(format!("into?: {result}"));
        }
        let room = match export.name.ends_with("take_rays") {
            true => "usualRoom",
            false => "listRoom",
        };
        (self.passed).extend([
            "native.list".into(),
            format!("native.{room}({size})"),
            "native.count".into(),
        ]);
        self.results.push((String::new(), result, value));
        self.item_size = Some(size);
        Ok(())
    }

    fn text(self, export: &Group, name: &str) -> String {
        let (result, value) = match &self.results[..] {
            [] => ("void".into(), String::new()),
            [(_, kind, value)] => (kind.clone(), format!("    return {value};\n")),
            several => {
                let kinds = Vec::from_iter(several.iter().map(|it| format!("{}: {}", it.0, it.1)));
                let values = Vec::from_iter(several.iter().map(|it| format!("{}: {}", it.0, it.2)));
                (
                    format!("{{ {} }}", kinds.join("; ")),
                    format!("    return {{ {} }};\n", values.join(", ")),
                )
            }
        };
        let mut call = format!(
            "status = native.calls.{}({}, native.error);",
            export.name,
            self.passed.join(", ")
        );
        if let Some(size) = self.item_size {
            call = format!("do {call}\n      while (native.growsList(status, {size}));");
        }
        format!(
            "{}  {name}({}): {result} {{\n    const native = this.begin();\n{}    let status: number;\n    \
             try {{\n      {call}\n    }} catch (cause) {{\n      throw native.failure(cause);\n    }}\n    \
             native.check(status);\n{value}  }}\n",
            comment(&export.doc, "  "),
            self.declared.join(", "),
            String::from_iter(self.before.iter().map(|line| format!("    {line}\n"))),
        )
    }
}

/// The type of a struct that a call takes, and an expression that puts it in memory.
fn struct_input(abi: &Abi, group: &Group, name: &str) -> Result<(String, String)> {
    let (layout, kind) = (Layout::of(abi, group)?, Type::Struct(group).name("types."));
    let initialiser = signature::def_initialisers(abi).find(|it| it.items[0].kind == group.name);
    let at = match initialiser {
        Some(export) => format!(
            "native.defaults(native.calls.{}, {}, {})",
            export.name,
            layout.size,
            signature::takes_preset(export)
        ),
        None => format!("native.reserve({})", layout.size),
    };
    let value = format!("structs.write{}(native, {at}, {name})", group.short_name());
    Ok((
        if layout.is_sized {
            format!("Partial<{kind}>")
        } else {
            kind
        },
        value,
    ))
}

/// The class that an export is a method of: that of its first parameter, if that is a handle.
fn class_of<'a>(abi: &Abi, export: &'a Group) -> &'a str {
    let first = (export.items.first()).filter(|it| it.stars == 1 && abi.is_handle(it));
    first.map_or("Hunch", Item::short_kind)
}

pub fn name_of(abi: &Abi, export: &Group) -> String {
    let short = export.name.trim_start_matches("hunch_");
    let own = short.strip_prefix(&format!("{}_", snake(class_of(abi, export))));
    let own = signature::method_name(own.unwrap_or(short)).trim_end_matches("_init");
    (NAMES.iter().find(|it| it.0 == short)).map_or_else(|| camel(own), |it| it.1.into())
}

/// The class that an export is a method of, and the method.
fn method<'a>(abi: &Abi, export: &'a Group) -> Result<(&'a str, String)> {
    let (mut method, class) = (Method::default(), class_of(abi, export));
    for (index, parameter) in signature::parameters(abi, export)?.iter().enumerate() {
        match parameter.shape {
            Shape::Handle if index == 0 => method.passed.push("this.address".into()),
            shape if shape.is_output() => method.output(abi, export, parameter)?,
            _ => method.input(abi, export, parameter)?,
        }
    }
    Ok((class, method.text(export, &name_of(abi, export))))
}

pub fn classes(abi: &Abi) -> Result<String> {
    let exports = signature::fallible(abi);
    let methods = exports.map(|it| method(abi, it).with_context(|| it.name.clone()));
    let methods = methods.collect::<Result<Vec<_>>>()?;
    let mut out = String::from(
        "import type { HunchError } from \"../error.js\";\nimport { Caller, Handle } from \"../handles.js\";\n\
         import * as values from \"../values.js\";\nimport * as structs from \"./structs.js\";\n\
         import * as types from \"./types.js\";\n\n",
    );
    let library = (
        "Hunch",
        "Caller",
        "One instance of the library, which makes levels and worlds.",
    );
    let handles = abi
        .handles
        .iter()
        .map(|it| (it.short_name(), "Handle", &*it.doc));
    for (class, base, doc) in [library].into_iter().chain(handles) {
        let own = Vec::from_iter(methods.iter().filter(|it| it.0 == class).map(|it| &*it.1));
        out += &format!(
            "{}export class {class} extends {base} {{\n{}}}\n\n",
            comment(doc, ""),
            own.join("\n")
        );
    }
    Ok(out)
}
