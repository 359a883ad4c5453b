//! Writes the C++ functions that only forward to an export.

use anyhow::{Result, bail, ensure};
use regex_lite::Regex;

use super::{block, type_name};
use crate::abi::{Abi, Group};
use crate::generate::signature::{self, Companion, Parameter, Shape};

/// A function for each def that gives its defaults.
pub fn defaults(abi: &Abi, width: usize) -> String {
    let function = |export: &Group| {
        let (kind, name) = (export.items[0].short_kind(), &export.name);
        let (parameter, argument) = match signature::takes_preset(export) {
            true => ("Preset preset = Preset::Normal", ", preset"),
            false => ("", ""),
        };
        let short = name.trim_start_matches("hunch_").trim_end_matches("_init");
        let body = format!("return detail::Calls::defaults<{kind}>({name}{argument});");
        block(&format!("inline {kind} {short}({parameter})"), &body, width) + "\n"
    };
    signature::def_initialisers(abi).map(function).collect()
}

/// How a method declares an input, and the arguments that it passes for it.
fn input(
    Parameter {
        item,
        shape,
        companions,
    }: &Parameter,
) -> Result<(String, String)> {
    let (name, kind) = (&item.name, type_name(&item.kind));
    let span = if *shape == Shape::Text {
        format!("C::utf8({name})")
    } else {
        name.clone()
    };
    let constant = if item.is_const { "const " } else { "" };
    let (declared, mut passed) = match shape {
        Shape::Value => (format!("{kind} "), name.clone()),
        Shape::Flag => ("bool ".into(), format!("uint32_t({name})")),
        Shape::Handle => (format!("{constant}{kind} &"), format!("{name}.get()")),
        Shape::Struct if kind == "Vec3" => ("Vec3 ".into(), format!("&{name}")),
        Shape::Struct => (format!("const {kind} &"), format!("&{name}")),
        Shape::Array => (format!("Span<{constant}{kind}> "), format!("{span}.data()")),
        Shape::Text => ("std::string_view ".into(), format!("{span}.data()")),
        Shape::Output | Shape::NewHandle | Shape::List => {
            bail!("{name} is not its only and last output")
        }
    };
    for companion in companions {
        passed += &match companion {
            Companion::ItemSize => format!(", uint32_t(sizeof({kind}))"),
            _ => format!(", {span}.size()"),
        };
    }
    Ok((declared + name, passed))
}

fn method(abi: &Abi, export: &Group, width: usize) -> Result<String> {
    let mut parameters = signature::parameters(abi, export)?;
    let world = parameters.remove(0).item;
    let output = parameters.pop_if(|it| it.shape.is_output());
    let (mut declared, mut passed) = (Vec::new(), vec![export.name.clone(), "get()".into()]);
    for parameter in &parameters {
        let (mut declaration, arguments) = input(parameter)?;
        let default = signature::default_argument(export, parameter.item);
        declaration.extend(default.map(|it| format!(" = {}", it.cpp)));
        declared.push(declaration);
        passed.push(arguments);
    }
    let kind = output.as_ref().map_or("", |it| type_name(&it.item.kind));
    let (wrapper, helper) = match output.as_ref().map(|it| (it.shape, &it.companions[..])) {
        None => ("Result", "run".into()),
        Some((Shape::NewHandle, _)) => ("Result", format!("make<{kind}>")),
        Some((Shape::Output, [])) => ("Result", format!("give<{kind}>")),
        Some((Shape::Output, _)) => ("Result", format!("sized<{kind}>")),
        Some((_, companions)) => {
            let is_plain = companions == [Companion::Length, Companion::Written];
            ensure!(is_plain, "its list has an item size");
            declared.push(format!("Buffer<{kind}> out"));
            passed.insert(0, "out".into());
            ("Filled", "list".into())
        }
    };
    let (name, constant) = (
        signature::method_name(&export.name),
        ["", " const"][usize::from(world.is_const)],
    );
    let head = format!(
        "{wrapper}<{kind}> {name}({}){constant}",
        declared.join(", ")
    );
    Ok(block(
        &head,
        &format!("return C::{helper}({});", passed.join(", ")),
        width,
    ) + "\n")
}

/// A method of `World` for each export that the hand-written code does not use.
pub fn world(abi: &Abi, by_hand: &str, width: usize) -> Result<String> {
    let code = Regex::new("//.*")?.replace_all(by_hand, "");
    let words = Vec::from_iter(code.split(|it: char| !it.is_alphanumeric() && it != '_'));
    let exports = signature::world_methods(abi).filter(|it| !words.contains(&it.name.as_str()));
    let advice = |export: &Group| format!("write the method for {} by hand", export.name);
    exports
        .map(|it| method(abi, it, width).map_err(|error| error.context(advice(it))))
        .collect()
}
