//! Reads the classes that the Godot extension registers, from the attributes of godot-rust.

mod gdscript;

use anyhow::Result;
use proc_macro2::TokenTree;
use syn::visit::{self, Visit};
use syn::{Attribute, Expr, FnArg, ImplItem, Item, ItemStruct, Meta, ReturnType, Signature};

use super::macros;
use super::page::{Class, Group, Member, Role, Style, code, label};
use crate::generate::settings::Def;
use gdscript::{Values, prose, type_name};

pub const STYLE: Style = Style {
    engine: "Godot",
    introduction: "This lists each class of the addon, under the names that the inspector shows and the names that scripts use. The editor's\n\
        F1 help has the same text. [The Godot addon](godot-addon.md) explains how the classes work together.\n\n\
        Each pair of nodes is described once, with the types of 3D. In 2D, read `Vector2` for `Vector3`, and `2D` for `3D` in a\n\
        class's name.",
    groups: ["Nodes", "Resources", "Other classes", "Enums"],
    roles: [
        "In the inspector",
        "Property",
        "Method",
        "Signal",
        "Constant",
    ],
    language: "GDScript",
};

/// The words that Godot's inspector keeps in lower case.
const MINOR: [&str; 17] = [
    "a", "an", "and", "as", "at", "by", "for", "in", "not", "of", "on", "or", "over", "per", "the",
    "then", "to",
];

/// The comma-separated arguments of an attribute, each as its tokens.
struct Arguments(Vec<Vec<TokenTree>>);

impl Arguments {
    fn of(attributes: &[Attribute], name: &str) -> Option<Self> {
        let tokens = match &attributes.iter().find(|it| it.path().is_ident(name))?.meta {
            Meta::List(list) => Vec::from_iter(list.tokens.clone()),
            _ => Vec::new(),
        };
        Some(Self::split(&tokens))
    }

    fn split(tokens: &[TokenTree]) -> Self {
        let arguments = tokens.split(|token| token.to_string() == ",");
        Self(
            arguments
                .filter(|it| !it.is_empty())
                .map(Vec::from)
                .collect(),
        )
    }

    /// What follows `key =`, which is nothing for a key that stands alone.
    fn get(&self, key: &str) -> Option<&[TokenTree]> {
        let argument = self.0.iter().find(|it| it[0].to_string() == key)?;
        Some(argument.get(2..).unwrap_or_default())
    }

    /// The list in `key = (...)`.
    fn list(&self, key: &str) -> Option<Self> {
        match self.get(key)? {
            [TokenTree::Group(group)] => Some(Self::split(&Vec::from_iter(group.stream()))),
            _ => None,
        }
    }

    /// The name or the string in `key = value`.
    fn text(&self, key: &str) -> Option<String> {
        Some(self.get(key)?.first()?.to_string().trim_matches('"').into())
    }

    fn expression(&self, key: &str) -> Option<Expr> {
        syn::parse2(self.get(key)?.iter().cloned().collect()).ok()
    }
}

fn properties(item: &ItemStruct, values: &Values) -> Vec<Member> {
    let (mut members, mut heading) = (Vec::new(), String::new());
    for field in &item.fields {
        let attribute = |name| Arguments::of(&field.attrs, name);
        if let Some(group) = attribute("export_group").and_then(|it| it.text("name")) {
            heading = if group.is_empty() {
                group
            } else {
                group + " > "
            };
        }
        let (export, var) = (attribute("export"), attribute("var"));
        let (Some(name), true) = (&field.ident, export.is_some() || var.is_some()) else {
            continue;
        };
        let name = var
            .as_ref()
            .and_then(|it| it.text("rename"))
            .unwrap_or(name.to_string());
        let mut member = Member {
            role: Role::Value,
            kind: type_name(&field.ty, &item.ident),
            doc: prose(&field.attrs),
            ..Member::default()
        };
        if var.is_some_and(|it| it.get("no_set").is_some()) {
            member.doc += " It is read-only.";
        }
        if let Some(export) = export.filter(|it| it.get("storage").is_none()) {
            let first_choice = export.list("enum").map(|it| it.0[0][0].to_string());
            member.role = Role::Setting;
            member.label = heading.clone() + &label(&name, &MINOR);
            member.default = match attribute("init").and_then(|it| it.expression("val")) {
                Some(value) => values.show(&value).unwrap_or_default(),
                None => first_choice.unwrap_or_else(|| gdscript::zero(&member.kind).into()),
            };
            let unit = export.list("range").and_then(|it| it.text("suffix"));
            if let Some(unit) = unit.filter(|_| !member.default.is_empty()) {
                member.default = format!("{} {unit}", member.default).replace("° °", "°");
            }
        }
        members.push(Member {
            code: name,
            ..member
        });
    }
    members
}

/// A method's or a signal's parameters, less the object itself.
fn parameters(
    signature: &Signature,
    skipped: usize,
    class: &syn::Ident,
    values: &Values,
) -> String {
    let parameter = |input: &FnArg| {
        let FnArg::Typed(typed) = input else {
            return None;
        };
        let syn::Pat::Ident(name) = &*typed.pat else {
            return None;
        };
        let default = Arguments::of(&typed.attrs, "opt").map(|it| {
            let shown = it.expression("default").and_then(|it| values.show(&it));
            match shown.as_deref().unwrap_or("...") {
                angle if angle.ends_with('°') => {
                    format!(" = deg_to_rad({})", angle.trim_end_matches('°'))
                }
                other => format!(" = {other}"),
            }
        });
        let kind = type_name(&typed.ty, class);
        Some(format!(
            "{}: {kind}{}",
            name.ident,
            default.unwrap_or_default()
        ))
    };
    Vec::from_iter(signature.inputs.iter().skip(skipped).filter_map(parameter)).join(", ")
}

/// A method, a signal or a constant, if Godot is told of it.
fn member(item: &ImplItem, class: &syn::Ident, values: &Values) -> Option<Member> {
    let (attributes, signature) = match item {
        ImplItem::Const(constant) => {
            Arguments::of(&constant.attrs, "constant")?;
            return Some(Member {
                role: Role::Constant,
                code: constant.ident.to_string(),
                default: values.show(&constant.expr).unwrap_or_default(),
                doc: prose(&constant.attrs),
                ..Member::default()
            });
        }
        ImplItem::Fn(method) => (method.attrs.clone(), method.sig.clone()),
        // A signal has no body, so it is not valid in an ordinary `impl`.
        ImplItem::Verbatim(tokens) => {
            let signal: syn::ForeignItemFn = syn::parse2(tokens.clone()).ok()?;
            (signal.attrs, signal.sig)
        }
        _ => return None,
    };
    let (role, arguments) = match Arguments::of(&attributes, "func") {
        Some(arguments) => (Role::Method, arguments),
        None => (Role::Signal, Arguments::of(&attributes, "signal")?),
    };
    let takes_gd = arguments.get("gd_self").is_some();
    let is_static = role == Role::Method && !takes_gd && signature.receiver().is_none();
    let name = arguments
        .text("rename")
        .unwrap_or(signature.ident.to_string());
    Some(Member {
        role,
        code: format!(
            "{}{name}({})",
            if is_static { "static " } else { "" },
            parameters(&signature, takes_gd.into(), class, values)
        ),
        kind: match &signature.output {
            ReturnType::Type(_, kind) => type_name(kind, class),
            ReturnType::Default => String::new(),
        },
        doc: prose(&attributes),
        ..Member::default()
    })
}

/// The names of the methods that some code calls on `self`.
#[derive(Default)]
struct OwnCalls(Vec<String>);

impl Visit<'_> for OwnCalls {
    fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
        if matches!(&*call.receiver, Expr::Path(it) if it.path.is_ident("self")) {
            self.0.push(call.method.to_string());
        }
        visit::visit_expr_method_call(self, call);
    }
}

fn class(item: &ItemStruct, items: &[Item], values: &Values) -> Option<Class> {
    Arguments::of(&item.attrs, "derive")?.get("GodotClass")?;
    let arguments = Arguments::of(&item.attrs, "class").unwrap_or(Arguments(Vec::new()));
    if arguments.get("internal").is_some() {
        return None;
    }
    let mut members = properties(item, values);
    let accessors = members
        .iter()
        .flat_map(|it| ["get", "set"].map(|verb| format!("{verb}_{}(", it.code)));
    let accessors = Vec::from_iter(accessors);
    let mut calls = OwnCalls::default();
    for other in items {
        if let Item::Impl(block) = other
            && item.ident == type_name(&block.self_ty, &item.ident)
        {
            calls.visit_item_impl(block);
            if block.trait_.is_some() {
                continue;
            }
            let found = block
                .items
                .iter()
                .filter_map(|it| member(it, &item.ident, values));
            members
                .extend(found.filter(|it| !accessors.iter().any(|name| it.code.starts_with(name))));
        }
    }
    // A switch that its class sets for itself may not start as it is declared.
    for member in members
        .iter_mut()
        .filter(|it| it.role == Role::Setting && it.kind == "bool")
    {
        if calls.0.contains(&format!("set_{}", member.code)) {
            member.default = "See the description".into();
        }
    }
    let base = arguments.text("base").unwrap_or("RefCounted".into());
    Some(Class {
        group: match &*base {
            "Resource" => Group::Asset,
            "Object" | "RefCounted" | "SceneTree" => Group::Other,
            _ => Group::InScene,
        },
        name: item.ident.to_string(),
        title: item.ident.to_string(),
        base,
        doc: prose(&item.attrs),
        members,
        ..Class::default()
    })
}

/// One entry for a node of 3D and its twin in 2D, which notes where they differ in more than types.
fn merge(mut solid: Class, flat: &Class) -> Class {
    let name = |member: &Member| (member.role, member.code.split('(').next().map(String::from));
    let in_3d = |text: &str| text.replace("2D", "3D").replace("Vector2", "Vector3");
    for member in &mut solid.members {
        let Some(twin) = flat.members.iter().find(|it| name(it) == name(member)) else {
            member.doc.insert_str(0, "In 3D only. ");
            continue;
        };
        if twin.default != member.default {
            member.default += &format!("; in 2D, {}", twin.default);
        }
        for (ours, theirs) in [(&member.code, &twin.code), (&member.kind, &twin.kind)] {
            if in_3d(ours) != in_3d(theirs) {
                member.doc += &format!(" In 2D it is {}.", code(theirs));
            }
        }
    }
    for (index, member) in flat.members.iter().enumerate() {
        if !solid.members.iter().any(|it| name(it) == name(member)) {
            let doc = format!("In 2D only. {}", member.doc);
            let place = index.min(solid.members.len());
            solid.members.insert(
                place,
                Member {
                    doc,
                    ..member.clone()
                },
            );
        }
    }
    solid.title = format!("{} and {}", flat.name, solid.name);
    solid.name.clone_from(&solid.title);
    solid
}

pub fn classes(files: &[String], defs: &[Def]) -> Result<Vec<Class>> {
    let items = macros::expand(files)?;
    let values = Values {
        items: &items,
        defs,
    };
    let all = Vec::from_iter(items.iter().filter_map(|item| match item {
        Item::Struct(item) => class(item, &items, &values),
        _ => None,
    }));
    let twin = |class: &Class, own: &str, other: &str| {
        let name = format!("{}{other}", class.name.strip_suffix(own)?);
        all.iter().find(|it| it.name == name)
    };
    let kept = all.iter().filter(|class| twin(class, "2D", "3D").is_none());
    let merged = kept.map(|class| match twin(class, "3D", "2D") {
        Some(flat) => merge(class.clone(), flat),
        None => class.clone(),
    });
    Ok(merged.collect())
}

#[cfg(test)]
mod tests {
    use super::super::page::rows;
    use super::*;

    #[test]
    fn a_pair_of_nodes_has_what_the_inspector_and_scripts_can_see() {
        let file = r#"
            const WIDE: f32 = 64.0;
            const TINTS: [Color; 1] = [Color::from_rgb(1.0, 0.0, 0.0)];
            macro_rules! door { ($Class:ident, $Vector:ident, $size:expr, { $($own:tt)* }) => {
                #[derive(GodotClass)]
                #[class(init, base = Node)]
                pub struct $Class {
                    /// See [member state]
                    /// and [method Hunch.open].
                    #[export_group(name = "Box")]
                    #[export(range = (0.0, 9.0, suffix = "m"))]
                    #[init(val = $size)]
                    size_of_leaf: f32,
                    $($own)*
                    #[var(no_set)]
                    guards: Array<Gd<Self>>,
                    #[export]
                    #[init(val = TINTS[0].with_alpha(0.5))]
                    tint: Color,
                    #[export]
                    lit: bool,
                    secret: u8,
                }
                #[godot_api]
                impl $Class {
                    #[signal]
                    fn opened(place: $Vector);
                    #[func]
                    fn set_size_of_leaf(&mut self, size: f32) {}
                    #[func(gd_self)]
                    fn open(this: Gd<Self>, #[opt(default = 90_f32.to_radians())] angle: f32) -> Error {}
                    fn hidden(&mut self) { self.set_lit(true); }
                }
            }; }
            door!(Door2D, Vector2, WIDE, { #[export(enum = (Open, Shut))] state: i32, });
            door!(Door3D, Vector3, 1.5, {});
            #[derive(GodotClass)]
            #[class(internal)]
            struct Panel;"#;
        let classes = classes(&[file.into()], &[]).unwrap();
        assert_eq!(classes.len(), 1);
        assert_eq!(
            rows(&classes, "Door2D and Door3D"),
            [
                "Setting | Box > Size of Leaf | size_of_leaf | float | 1.5 m; in 2D, 64 m | See `state` and `Hunch.open()`.",
                "Setting | Box > State | state | int | Open | In 2D only. ",
                "Value | guards | Array[Door3D] |  It is read-only.",
                "Setting | Box > Tint | tint | Color | Color(1, 0, 0, 0.5)",
                "Setting | Box > Lit | lit | bool | See the description",
                "Signal | opened(place: Vector3)",
                "Method | open(angle: float = deg_to_rad(90)) | Error",
            ]
        );
    }
}
