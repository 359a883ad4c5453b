//! The buttons at the top of the inspector, for worlds and for waypoints.

use godot::classes::editor_file_dialog::{Access, FileMode};
use godot::classes::resource_saver::SaverFlags;
use godot::classes::text_server::AutowrapMode;
use godot::classes::{
    Button, EditorFileDialog, EditorInspectorPlugin, EditorInterface, IEditorInspectorPlugin,
    IVBoxContainer, Label, ProgressBar, ResourceSaver, VBoxContainer,
};
use godot::global::Error;
use godot::prelude::*;

use super::HunchEditorPlugin;
use crate::failure::{Failure, Report};
use crate::graph::HunchGraph;
use crate::level::HunchLevel;
use crate::nodes::connect;
use crate::nodes::waypoints::{self, Response, Waypoints};
use crate::nodes::world::{host, stage_of};

const MAX_REPORT_LINES: usize = 10;

/// The most characters of one line that the inspector shows. A bake prints its whole report too.
const MAX_LINE_LENGTH: usize = 100;

const WAYPOINT_HELP: &str = "Click: add or select. Drag: move.
Shift-click: link, with Ctrl one way.
Shift-right-click: the same, as a teleporter.
Right-click: delete. Esc: select none.";

type Plugin = Gd<HunchEditorPlugin>;

/// A world, and the controls that show its bake.
type BakeParts = (Gd<Node>, Gd<Button>, Gd<ProgressBar>, Gd<Label>);

#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorInspectorPlugin)]
pub struct HunchPanels {
    plugin: Option<InstanceId>,
    base: Base<EditorInspectorPlugin>,
}

impl HunchPanels {
    pub fn create(plugin: InstanceId) -> Gd<Self> {
        Gd::from_init_fn(|base| Self {
            plugin: Some(plugin),
            base,
        })
    }
}

#[godot_api]
impl IEditorInspectorPlugin for HunchPanels {
    fn can_handle(&self, object: Option<Gd<Object>>) -> bool {
        let node = object.and_then(|object| object.try_cast::<Node>().ok());
        node.is_some_and(|node| host(&node).is_some() || node.try_dynify::<dyn Waypoints>().is_ok())
    }

    fn parse_begin(&mut self, object: Option<Gd<Object>>) {
        let plugin = self
            .plugin
            .and_then(|plugin| Gd::try_from_instance_id(plugin).ok());
        if let Some((plugin, node)) =
            plugin.zip(object.and_then(|object| object.try_cast::<Node>().ok()))
        {
            let panel = if host(&node).is_some() {
                HunchBakePanel::create(plugin, node).upcast()
            } else {
                waypoint_panel(plugin, node)
            };
            self.base_mut().add_custom_control(&panel);
        }
    }
}

/// Adds a button that acts on a node, for as long as there is one.
fn button(
    panel: &mut Gd<VBoxContainer>,
    text: &str,
    node: &Gd<Node>,
    mut act: impl FnMut(Gd<Node>) + 'static,
) -> Gd<Button> {
    let (mut button, node) = (Button::new_alloc(), node.clone());
    button.set_text(text);
    connect(
        &button,
        "pressed",
        &Callable::from_linked_fn("pressed", &node.clone(), move |_| act(node.clone())),
    );
    panel.add_child(&button);
    button
}

fn label(panel: &mut Gd<VBoxContainer>, text: &str) -> Gd<Label> {
    let mut label = Label::new_alloc();
    label.set_text(text);
    label.set_autowrap_mode(AutowrapMode::WORD_SMART);
    panel.add_child(&label);
    label
}

#[derive(GodotClass)]
#[class(init, tool, internal, base = VBoxContainer)]
struct HunchBakePanel {
    parts: Option<BakeParts>,
    /// The level that the report is about, and whether that is stale.
    shown: Option<(Variant, bool)>,
    base: Base<VBoxContainer>,
}

fn shortened(line: &GString) -> String {
    match line.len() > MAX_LINE_LENGTH {
        true => format!("{}…", line.left(MAX_LINE_LENGTH as i64)),
        false => line.to_string(),
    }
}

impl HunchBakePanel {
    fn create(plugin: Plugin, world: Gd<Node>) -> Gd<Self> {
        let (mut this, bar) = (Self::new_alloc(), ProgressBar::new_alloc());
        let mut panel = this.clone().upcast();
        let button = button(&mut panel, "Bake", &world, move |world| {
            let Some(stage) = stage_of(&world) else {
                return;
            };
            let (baker, plugin) = (&mut stage.borrow_mut().baker, plugin.clone());
            if !baker.cancel() {
                baker.begin().on_done = Some(Box::new(move |old, level| {
                    keep(plugin, &world, &old, level)
                }));
            }
        });
        panel.add_child(&bar);
        this.bind_mut().parts = Some((world, button, bar, label(&mut panel, "")));
        this
    }
}

#[godot_api]
impl IVBoxContainer for HunchBakePanel {
    fn process(&mut self, _delta: f64) {
        let Some((world, button, bar, report)) = self
            .parts
            .as_mut()
            .filter(|parts| parts.0.is_instance_valid())
        else {
            return;
        };
        let progress = stage_of(world).and_then(|stage| stage.borrow().baker.progress());
        button.set_text(if progress.is_some() { "Cancel" } else { "Bake" });
        bar.set_visible(progress.is_some());
        bar.set_value(100.0 * f64::from(progress.unwrap_or(0.0)));
        let level = world.get("level");
        let is_stale = stage_of(world).is_some_and(|stage| stage.borrow().baker.is_stale);
        let subject = Some((level.clone(), is_stale));
        if self.shown != subject {
            self.shown = subject;
            let mut lines = level
                .try_to::<Gd<HunchLevel>>()
                .map(|level| level.bind().get_report().to_vec())
                .unwrap_or_default();
            if is_stale {
                lines.insert(0, crate::baking::STALE.into());
            }
            let mut shown: Vec<String> =
                lines.iter().take(MAX_REPORT_LINES).map(shortened).collect();
            shown.extend(
                (lines.len() > MAX_REPORT_LINES)
                    .then(|| format!("and {} more", lines.len() - MAX_REPORT_LINES)),
            );
            report.set_text(&if lines.is_empty() {
                "Not baked. It will be when the game starts.".into()
            } else {
                shown.join("\n")
            });
        }
    }
}

/// Saves a new level beside its scene, where it does not swell the scene's text, and makes it
/// undoable.
fn keep(plugin: Plugin, world: &Gd<Node>, old: &Variant, mut level: Gd<HunchLevel>) {
    for line in level.bind().get_report().as_slice() {
        godot_print!("Hunch: {line}");
    }
    let scene = EditorInterface::singleton()
        .get_edited_scene_root()
        .map(|root| root.get_scene_file_path());
    if let Some(scene) = scene.filter(|scene| !scene.is_empty()) {
        let path = format!(
            "{}.{}.res",
            scene.get_basename(),
            world.get_name().to_snake_case()
        );
        let saved = match ResourceSaver::singleton()
            .save_ex(&level)
            .path(&path)
            .flags(SaverFlags::COMPRESS)
            .done()
        {
            Error::OK => Ok(()),
            code => Err(Failure::new(
                code,
                format_args!("{path} could not be written, so the level is kept in the scene"),
            )),
        };
        if saved.logged().is_some() {
            level.take_over_path(&path);
        }
    }
    if let Some(mut history) = plugin.get_undo_redo() {
        history
            .create_action_ex("Bake Level")
            .custom_context(world)
            .done();
        history.add_do_property(world, "level", &level.to_variant());
        history.add_undo_property(world, "level", old);
        history.commit_action();
    }
}

fn waypoint_panel(plugin: Plugin, node: Gd<Node>) -> Gd<VBoxContainer> {
    let mut panel = VBoxContainer::new_alloc();
    let mut editor = plugin.clone();
    let mut toggle = button(&mut panel, "Edit Waypoints", &node, move |node| {
        let editing = &mut editor.bind_mut().editing;
        *editing = Some(node.instance_id()).filter(|_| editing.is_none());
    });
    toggle.set_toggle_mode(true);
    toggle.set_pressed_no_signal(plugin.bind().editing == Some(node.instance_id()));
    label(&mut panel, WAYPOINT_HELP);

    let editor = plugin.clone();
    button(&mut panel, "Link Where Clear", &node, move |node| {
        HunchEditorPlugin::record(editor.clone(), &node, waypoints::link_where_clear(&node));
    });
    file_button(
        &mut panel,
        "Save JSON...",
        FileMode::SAVE_FILE,
        &node,
        |_, graph, path| {
            graph.bind().save_json(path);
        },
    );
    file_button(
        &mut panel,
        "Load JSON...",
        FileMode::OPEN_FILE,
        &node,
        move |node, graph, path| {
            let before = graph.bind().get_json();
            if HunchGraph::load_json(graph, path) == Error::OK {
                HunchEditorPlugin::record(
                    plugin.clone(),
                    node,
                    Response::Edited("Load Waypoints", before),
                );
            }
        },
    );
    panel
}

fn file_button(
    panel: &mut Gd<VBoxContainer>,
    text: &str,
    mode: FileMode,
    node: &Gd<Node>,
    act: impl Fn(&Gd<Node>, Gd<HunchGraph>, GString) + 'static,
) {
    let (mut dialog, own) = (EditorFileDialog::new_alloc(), node.clone());
    // Through properties, since the class that has the methods differs between versions of Godot.
    dialog.set("file_mode", &mode.to_variant());
    dialog.set("access", &Access::RESOURCES.to_variant());
    dialog.set(
        "filters",
        &PackedStringArray::from(["*.json ; Waypoint graphs".into()]).to_variant(),
    );
    let chosen = Callable::from_linked_fn("file_selected", node, move |arguments| {
        if let Some((graph, _)) = waypoints::graph_to_edit(&own) {
            act(&own, graph, arguments[0].stringify());
        }
    });
    connect(&dialog, "file_selected", &chosen);
    panel.add_child(&dialog);
    button(panel, text, node, move |_| {
        dialog.popup_centered_ratio_ex().ratio(0.6).done()
    });
}
