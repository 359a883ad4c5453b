//! Rust's types, values and comments, as someone who writes GDScript sees them.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};
use syn::{Attribute, Expr, GenericArgument, Ident, Item, Lit, Meta, PathArguments, Type};

use crate::generate::reference::declarations::{number, one_line};
use crate::generate::settings::{Def, Kind};
use crate::generate::text::snake;
use crate::generate::units::Scale;

/// `class` is what `Self` stands for.
pub fn type_name(kind: &Type, class: &Ident) -> String {
    let Some(last) = (match kind {
        Type::Path(it) => it.path.segments.last(),
        _ => None,
    }) else {
        return "Variant".into();
    };
    let inner = match &last.arguments {
        PathArguments::AngleBracketed(list) => list.args.first(),
        _ => None,
    };
    match (last.ident.to_string().as_str(), inner) {
        ("Array", Some(GenericArgument::Type(item))) => {
            format!("Array[{}]", type_name(item, class))
        }
        ("Dictionary" | "VarDictionary", _) => "Dictionary".into(),
        // Gd, Option, PhantomVar and the like, which scripts never see.
        (_, Some(GenericArgument::Type(inner))) => type_name(inner, class),
        ("Self", _) => class.to_string(),
        ("f32" | "f64", _) => "float".into(),
        ("i8" | "u8" | "i16" | "u16" | "i32" | "u32" | "i64" | "u64", _) => "int".into(),
        ("GString", _) => "String".into(),
        ("VarArray", _) => "Array".into(),
        (name, _) => name.into(),
    }
}

/// The default of a property that declares none.
pub fn zero(type_name: &str) -> &'static str {
    match type_name {
        "bool" => "false",
        "int" | "float" => "0",
        _ => "",
    }
}

/// A doc comment as Markdown, up to its first example. Godot's links become inline code.
pub fn prose(attributes: &[Attribute]) -> String {
    static LINK: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"`[^`]*`|\[(?:(member|method|signal|constant|param|enum) )?([\w.]+)\]";
        Regex::new(pattern).expect("the pattern is valid")
    });
    let mut text = String::new();
    for attribute in attributes.iter().filter(|it| it.path().is_ident("doc")) {
        if let Meta::NameValue(pair) = &attribute.meta
            && let Expr::Lit(literal) = &pair.value
            && let Lit::Str(line) = &literal.lit
        {
            text += &format!("{}\n", line.value().trim());
        }
    }
    let text = text.split("```").next().unwrap_or_default().trim();
    let text = Vec::from_iter(text.split("\n\n").map(one_line)).join("\n\n");
    let link = |found: &Captures| match (found.get(1).map(|it| it.as_str()), found.get(2)) {
        (_, None) => found[0].to_owned(),
        (Some("method"), _) => format!("`{}()`", &found[2]),
        _ => format!("`{}`", &found[2]),
    };
    LINK.replace_all(&text, link).into()
}

fn segments(expression: &Expr) -> Vec<String> {
    match expression {
        Expr::Path(it) => it
            .path
            .segments
            .iter()
            .map(|it| it.ident.to_string())
            .collect(),
        _ => Vec::new(),
    }
}

/// Works out defaults, from the extension's constants and the library's settings.
pub struct Values<'a> {
    pub items: &'a [Item],
    pub defs: &'a [Def],
}

impl Values<'_> {
    /// `None` for an expression that only the compiler could work out.
    pub fn show(&self, value: &Expr) -> Option<String> {
        match value {
            Expr::Lit(literal) => match &literal.lit {
                Lit::Int(it) => number(it.base10_digits()),
                Lit::Float(it) => number(it.base10_digits()),
                Lit::Bool(it) => Some(it.value.to_string()),
                Lit::Str(it) => Some(format!("{:?}", it.value())),
                _ => None,
            },
            Expr::Unary(it) if matches!(it.op, syn::UnOp::Neg(_)) => {
                Some(format!("-{}", self.show(&it.expr)?))
            }
            // The variant of an enum.
            Expr::Cast(it) => segments(&it.expr).pop(),
            Expr::MethodCall(it) if it.method == "to_radians" => {
                Some(self.show(&it.receiver)? + "°")
            }
            Expr::MethodCall(it) if it.method == "into" => self.show(&it.receiver),
            Expr::MethodCall(it) if it.method == "with_alpha" => {
                let (colour, alpha) = (self.show(&it.receiver)?, self.show(it.args.first()?)?);
                let channels = colour.trim_end_matches(')').split(", ").take(3);
                Some(format!("{}, {alpha})", Vec::from_iter(channels).join(", ")))
            }
            Expr::Index(it) => {
                let Expr::Array(array) = self.constant(segments(&it.expr).last()?)? else {
                    return None;
                };
                self.show(array.elems.get(self.show(&it.index)?.parse().ok()?)?)
            }
            Expr::Path(_) => match &segments(value)[..] {
                [kind, name] if kind.starts_with(char::is_uppercase) => {
                    Some(format!("{kind}.{name}"))
                }
                path => self.show(self.constant(path.last()?)?),
            },
            Expr::Call(call) => {
                let arguments: Vec<_> = call
                    .args
                    .iter()
                    .map(|it| self.show(it))
                    .collect::<Option<_>>()?;
                let (path, list) = (segments(&call.func), arguments.join(", "));
                let [kind, function] = &path[..] else {
                    return None;
                };
                match (&**kind, &**function) {
                    (_, "from") => Some(list),
                    ("Vector2", "splat") => Some(format!("{kind}({list}, {list})")),
                    (_, "new" | "from_rgb" | "from_rgba") => Some(format!("{kind}({list})")),
                    _ => None,
                }
            }
            Expr::Field(field) => match (&*field.base, &field.member) {
                (Expr::Call(call), syn::Member::Named(name)) => self.setting(call, name),
                _ => None,
            },
            _ => None,
        }
    }

    fn constant(&self, name: &str) -> Option<&Expr> {
        self.items.iter().find_map(|item| match item {
            Item::Const(it) if it.ident == name => Some(&*it.expr),
            _ => None,
        })
    }

    /// The value of `LampDef::default().name`, or of `default_zone(INDEX).name`.
    fn setting(&self, call: &syn::ExprCall, name: &Ident) -> Option<String> {
        let (def, zone) = match &segments(&call.func)[..] {
            [.., def, function] if function == "default" => {
                (snake(def.trim_end_matches("Def")), None)
            }
            [function] if function == "default_zone" => {
                let index: usize = self.show(call.args.first()?)?.parse().ok()?;
                ("zone".into(), Some(index))
            }
            _ => return None,
        };
        let def = self.defs.iter().find(|it| it.name == def)?;
        let Kind::Number(number) = &def.settings.iter().find(|it| *name == it.name)?.kind else {
            return None;
        };
        let zones = def.default_zones(Scale::DEGREES);
        let own = zone.and_then(|index| zones.get(index)?.iter().find(|it| name == it.0));
        let value = own.map_or(number.values(Scale::DEGREES)[2], |it| it.1);
        Some(format!(
            "{value}{}",
            if number.unit.is_angle() { "°" } else { "" }
        ))
    }
}
