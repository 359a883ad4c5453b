//! Writes the header's functions as C#: the raw imports, and over each a call that pins its
//! arguments and throws its error.

use std::fmt::Write;

use anyhow::Result;

use super::types::type_name;
use crate::abi::{Abi, Group, pascal};

/// Lists that are read every frame, into an array that the caller keeps.
const REUSED: [&str; 4] = [
    "hunch_get_route",
    "hunch_get_events",
    "hunch_get_belief",
    "hunch_get_lines",
];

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
#if UNITY_IOS && !UNITY_EDITOR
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

impl Call {
    fn new(abi: &Abi, function: &Group) -> Self {
        let mut call = Self::default();
        let mut items = function.items.iter().peekable();
        while let Some(item) = items.next() {
            let (name, kind) = (&item.name, type_name(&item.kind));
            let mut argument = format!("&{name}");
            if abi.is_handle(item) && item.stars == 2 {
                call.locals += &format!("IntPtr {name}; ");
                call.results
                    .push((format!("{kind}Handle"), format!("new {kind}Handle({name})")));
            } else if abi.is_handle(item) || item.stars == 0 {
                let suffix = if item.stars == 0 { "" } else { "Handle" };
                call.parameters.push(format!("{kind}{suffix} {name}"));
                argument = name.clone();
            } else if items.next_if(|next| next.name == "capacity").is_some() {
                items.next();
                call.list(&function.name, name, kind);
                argument = format!("{name}_, (uint){name}.Length, &count");
            } else if !item.is_const {
                call.locals += &format!("{kind} {name}; ");
                if name != "error" {
                    call.results.push((kind.into(), name.clone()));
                }
                if items.next_if(|next| next.name == "size").is_some() {
                    argument += &format!(", (uint)sizeof({kind})");
                }
            } else if let count = items.next_if(|next| next.name.ends_with("_count"))
                && (count.is_some() || kind == "byte")
            {
                call.parameters.push(format!("ReadOnlySpan<{kind}> {name}"));
                call.pins += &format!("fixed ({kind}* {name}_ = {name}) ");
                argument = format!("{name}_");
                argument.extend(count.map(|_| format!(", (uint){name}.Length")));
            } else {
                call.parameters.push(format!("{kind}? {name}"));
                call.locals += &format!("var {name}_ = {name}.GetValueOrDefault(); ");
                argument = format!("{name}.HasValue ? &{name}_ : null");
            }
            call.arguments.push(argument);
        }
        call
    }

    fn list(&mut self, function: &str, name: &str, kind: &str) {
        self.locals += "uint count; ";
        self.pins += &format!("fixed ({kind}* {name}_ = {name}) ");
        if function.ends_with("_take_rays") {
            self.parameters.push(format!("Span<{kind}> {name}"));
            return self.results.push(("int".into(), "(int)count".into()));
        }
        self.growing = Some(name.into());
        if REUSED.contains(&function) {
            self.parameters.push(format!("ref {kind}[] {name}"));
            let span = format!("ReadOnlySpan<{kind}>");
            let filled = format!("new {span}({name}, 0, (int)count)");
            self.results.push((span, filled));
        } else {
            self.locals += &format!("var {name} = Array.Empty<{kind}>(); ");
            self.results
                .push((format!("{kind}[]"), format!("Buffers.Trim({name}, count)")));
        }
    }
}

pub fn calls(abi: &Abi) -> Result<String> {
    let mut out = String::from("    internal static unsafe class Calls\n    {");
    for function in abi.functions.iter().filter(|it| it.kind == "HunchStatus") {
        let call = Call::new(abi, function);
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
            "{}status = Imports.{}({});",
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
        for line in [&(call.locals + "Status status;"), &invoke, check, &result] {
            if !line.is_empty() {
                writeln!(out, "            {line}")?;
            }
        }
        out += "        }\n";
    }
    Ok(out + "    }\n")
}
