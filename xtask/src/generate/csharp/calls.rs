//! Writes the header's functions as C#: the raw imports, and over each a call that pins its
//! arguments and throws its error.

use std::fmt::Write;

use anyhow::Result;

use super::types::type_name;
use crate::abi::{Abi, Group, Item, pascal};
use crate::generate::signature::{self, Companion, Parameter, Shape};

pub fn imports(abi: &Abi) -> Result<String> {
    let mut out = String::new();
    for handle in &abi.handles {
        let name = type_name(&handle.name);
        writeln!(
            out,
            "    internal sealed class {name}Handle : SafeHandle
    {{
        public {name}Handle(IntPtr pointer) : base(IntPtr.Zero, true) => SetHandle(pointer);
        public override bool IsInvalid => handle == IntPtr.Zero;
        protected override bool ReleaseHandle() {{ Imports.hunch_{}_destroy(handle); return true; }}
    }}\n",
            name.to_lowercase()
        )?;
    }
    out += "    internal static unsafe class Imports
    {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        private const string Name = \"__Internal\";
#else
        private const string Name = \"hunch\";
#endif\n";
    for function in &abi.functions {
        let parameters = function.items.iter().map(|item| {
            let kind = type_name(&item.kind);
            let kind = match item.stars {
                stars if !abi.is_handle(item) => format!("{kind}{}", "*".repeat(stars)),
                2 => "IntPtr*".into(),
                _ if function.name.ends_with("_destroy") => "IntPtr".into(),
                _ => format!("{kind}Handle"),
            };
            format!("{kind} {}", item.name)
        });
        writeln!(
            out,
            "\n        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern {} {}({});",
            type_name(&function.kind),
            function.name,
            parameters.collect::<Vec<_>>().join(", ")
        )?;
    }
    Ok(out + "    }\n")
}

/// The parts of one checked call.
#[derive(Default)]
struct Call {
    parameters: Vec<String>,
    locals: String,
    pins: String,
    arguments: Vec<String>,
    /// The type and the expression of each result.
    results: Vec<(String, String)>,
    /// An array that grows until the list fits.
    growing: Option<String>,
}

/// Where a call puts a list.
#[derive(PartialEq)]
pub enum Storage {
    /// In a span, as much as fits.
    Span,
    /// In an array that the caller keeps, because a game reads it often or it is large.
    Reused,
    /// In a new array.
    New,
}

impl Storage {
    pub fn of(function: &Group) -> Self {
        match () {
            () if function.name.ends_with("_take_rays") => Self::Span,
            () if function.items[0].kind == "HunchWorld" => Self::Reused,
            () => Self::New,
        }
    }
}

/// The span that stands for an array.
pub fn span_of(array: &Item) -> String {
    let access = if array.is_const { "ReadOnly" } else { "" };
    format!("{access}Span<{}>", type_name(&array.kind))
}

/// The C# type of what a call gives for one of its outputs.
pub fn result_type(function: &Group, Parameter { item, shape, .. }: &Parameter) -> String {
    let kind = type_name(&item.kind);
    match (shape, Storage::of(function)) {
        (Shape::NewHandle, _) => format!("{kind}Handle"),
        (Shape::List, Storage::Span) => "int".into(),
        (Shape::List, Storage::Reused) => format!("ReadOnlySpan<{kind}>"),
        (Shape::List, Storage::New) => format!("{kind}[]"),
        _ => kind.into(),
    }
}

/// Whether a struct begins with its size but has no `Default()` to set that. C# makes such a struct
/// with `new`, so the call fills the size in.
fn needs_size(abi: &Abi, kind: &str) -> bool {
    let is_sized = |it: &Group| it.name == kind && it.items[0].name == "size";
    abi.structs.iter().any(is_sized)
        && !signature::def_initialisers(abi).any(|it| it.items[0].kind == kind)
}

/// Whether a parameter is a def that a method of `World` requires. Those are passed with `in`, because
/// games send them in every frame and Mono is slow to copy large structs.
pub fn is_passed_in(abi: &Abi, function: &Group, item: &Item) -> bool {
    item.kind.ends_with("Def")
        && signature::default_argument(function, item).is_none()
        && signature::world_methods(abi).any(|it| it.name == function.name)
}

impl Call {
    fn new(abi: &Abi, function: &Group) -> Result<Self> {
        let mut call = Self::default();
        for parameter in signature::parameters(abi, function)? {
            call.add(abi, function, &parameter);
        }
        Ok(call)
    }

    fn add(&mut self, abi: &Abi, function: &Group, parameter: &Parameter) {
        let Parameter {
            item,
            shape,
            companions,
        } = parameter;
        let (name, kind) = (&item.name, type_name(&item.kind));
        let mut span = name.clone();
        let (mut argument, mut result) = (format!("{name}_"), None);
        match shape {
            Shape::Value | Shape::Flag | Shape::Handle => {
                let suffix = if *shape == Shape::Handle {
                    "Handle"
                } else {
                    ""
                };
                self.parameters.push(format!("{kind}{suffix} {name}"));
                argument = name.clone();
            }
            Shape::Struct if is_passed_in(abi, function, item) => {
                self.parameters.push(format!("in {kind} {name}"));
                self.pins += &format!("fixed ({kind}* {name}_ = &{name}) ");
            }
            Shape::Struct => {
                self.parameters.push(format!("{kind}? {name}"));
                self.locals += &format!("var {name}_ = {name}.GetValueOrDefault(); ");
                if needs_size(abi, &item.kind) {
                    self.locals += &format!("{name}_.Size = (uint)sizeof({kind}); ");
                }
                argument = format!("{name}.HasValue ? &{name}_ : null");
            }
            Shape::Array => self.parameters.push(format!("{} {name}", span_of(item))),
            Shape::Text => {
                span = format!("{name}_utf8");
                self.parameters.push(format!("string {name}"));
                self.locals += &format!(
                    "var {span} = Buffers.Utf8({name}, stackalloc byte[Buffers.TextRoom]); "
                );
            }
            Shape::Output => {
                self.locals += &format!("{kind} {name}; ");
                (argument, result) = (format!("&{name}"), Some(name.clone()));
            }
            Shape::NewHandle => {
                self.locals += &format!("IntPtr {name}; ");
                (argument, result) = (
                    format!("&{name}"),
                    Some(format!("new {kind}Handle({name})")),
                );
            }
            Shape::List => result = Some(self.list(Storage::of(function), name, kind)),
        }
        if matches!(shape, Shape::Array | Shape::Text | Shape::List) {
            self.pins += &format!("fixed ({kind}* {name}_ = {span}) ");
        }
        self.arguments.push(argument);
        self.arguments.extend(companions.iter().map(|it| match it {
            Companion::Length => format!("(uint){span}.Length"),
            Companion::ItemSize => format!("(uint)sizeof({kind})"),
            Companion::Written => "&count".into(),
        }));
        self.results
            .extend(result.map(|it| (result_type(function, parameter), it)));
    }

    /// Makes room for a list, and gives the expression for the result.
    fn list(&mut self, storage: Storage, name: &str, kind: &str) -> String {
        self.locals += "uint count; ";
        self.growing = (storage != Storage::Span).then(|| name.into());
        match storage {
            Storage::Span => {
                self.parameters.push(format!("Span<{kind}> {name}"));
                "(int)count".into()
            }
            Storage::Reused => {
                self.parameters.push(format!("ref {kind}[] {name}"));
                format!("new ReadOnlySpan<{kind}>({name}, 0, (int)count)")
            }
            Storage::New => {
                self.locals += &format!("var {name} = Array.Empty<{kind}>(); ");
                format!("Buffers.Trim({name}, count)")
            }
        }
    }
}

pub fn calls(abi: &Abi) -> Result<String> {
    let mut out = String::from("    internal static unsafe class Calls\n    {");
    for function in signature::fallible(abi) {
        let call = Call::new(abi, function)?;
        let (kinds, values): (Vec<_>, Vec<_>) = call.results.into_iter().unzip();
        let (kind, result) = match kinds.len() {
            0 => ("void".into(), String::new()),
            1 => (kinds.concat(), format!("return {};", values.concat())),
            _ => (
                format!("({})", kinds.join(", ")),
                format!("return ({});", values.join(", ")),
            ),
        };
        let mut invoke = format!(
            "{}status = Imports.{}({}, &error);",
            call.pins,
            function.name,
            call.arguments.join(", ")
        );
        if let Some(array) = call.growing {
            invoke = format!("do {{ {invoke} }} while (Buffers.Grow(ref {array}, status, count));");
        }
        let (name, parameters) = (pascal(&function.name), call.parameters.join(", "));
        writeln!(
            out,
            "\n        public static {kind} {name}({parameters})\n        {{"
        )?;
        let check = "if (status != Status.Ok) throw HunchException.From(status, &error);";
        for line in [
            &(call.locals + "Error error; Status status;"),
            &invoke,
            check,
            &result,
        ] {
            if !line.is_empty() {
                writeln!(out, "            {line}")?;
            }
        }
        out += "        }\n";
    }
    Ok(out + "    }\n")
}
