//! The editor plugin. Godot adds it by itself, so there is nothing to switch on.

mod gizmos;
mod panels;

use godot::classes::editor_plugin::AfterGuiInput;
use godot::classes::{Camera3D, Control, EditorInterface, EditorPlugin, IEditorPlugin, InputEvent};
use godot::prelude::*;

use crate::nodes::waypoints::{self, Lens, Response, Waypoints};
use crate::nodes::world::{host, stage_of};
use crate::nodes::{PARTS, Part};
use crate::space::Spatial;
use gizmos::HunchGizmos;
use panels::HunchPanels;

/// How long the scene must be left alone before worlds read it again, in seconds. That is slow in a
/// large one.
const REVIEW_DELAY: f64 = 1.0;

#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorPlugin)]
pub struct HunchEditorPlugin {
    gizmos: Option<Gd<HunchGizmos>>,
    panels: Option<Gd<HunchPanels>>,
    /// The waypoints that have the mouse.
    editing: Option<InstanceId>,
    is_outdated: bool,
    review_in: Option<f64>,
    base: Base<EditorPlugin>,
}

fn parts(plugin: &Gd<EditorPlugin>) -> Vec<DynGd<Node, dyn Part>> {
    let nodes = plugin.get_tree().get_nodes_in_group(PARTS);
    nodes
        .iter_shared()
        .filter_map(|node| node.try_dynify().ok())
        .collect()
}

#[godot_api]
impl HunchEditorPlugin {
    /// Has gizmos and warnings brought up to date, and worlds read the scene again. Every edit passes
    /// through the undo history or the inspector, which call this, so nodes' setters need not.
    #[func]
    fn outdate(&mut self) {
        (self.is_outdated, self.review_in) = (true, Some(REVIEW_DELAY));
    }

    /// Tells a world that the user has added it. One that a tool script adds is in no undoable
    /// action.
    #[func(gd_self)]
    fn note_added(this: Gd<Self>, node: Gd<Node>) {
        if let Some(mut world) = host(&node)
            && (this.get_undo_redo()).is_some_and(|history| history.is_committing_action())
        {
            world.dyn_bind_mut().added_in_editor();
        }
    }

    /// Puts an edit of a graph in the undo history.
    fn record(mut this: Gd<Self>, node: &Gd<Node>, response: Response) -> bool {
        let is_handled = !matches!(response, Response::Ignored);
        let history = this.get_undo_redo().zip(waypoints::graph_of(node));
        if let (Response::Edited(action, before), Some((mut history, (graph, _)))) =
            (response, history)
        {
            history.create_action_ex(action).custom_context(node).done();
            history.add_do_property(&graph, "json", &graph.get("json"));
            history.add_undo_property(&graph, "json", &before.to_variant());
            history.commit_action_ex().execute(false).done();
        }
        this.bind_mut().is_outdated |= is_handled;
        is_handled
    }

    fn forward(
        this: Gd<Self>,
        event: Option<Gd<InputEvent>>,
        lens: impl FnOnce(Spatial) -> Option<Lens>,
    ) -> Option<bool> {
        let node = Gd::try_from_instance_id(this.bind().editing?)
            .ok()
            .filter(|node: &Gd<Node>| node.is_inside_tree())?;
        let response = waypoints::handle(&node, &event?, &lens(Spatial::of(&node)?)?);
        Some(Self::record(this, &node, response))
    }
}

#[godot_api]
impl IEditorPlugin for HunchEditorPlugin {
    fn get_plugin_name(&self) -> GString {
        "Hunch".into()
    }

    #[func(gd_self)]
    fn enter_tree(mut this: Gd<Self>) {
        let (gizmos, panels) = (
            HunchGizmos::new_gd(),
            HunchPanels::create(this.instance_id()),
        );
        this.add_node_3d_gizmo_plugin(&gizmos);
        this.add_inspector_plugin(&panels);
        this.set_force_draw_over_forwarding_enabled();
        let outdate = this.callable("outdate");
        if let Some(mut history) = this.get_undo_redo() {
            history.connect("version_changed", &outdate);
            history.connect("history_changed", &outdate);
        }
        if let Some(mut inspector) = EditorInterface::singleton().get_inspector() {
            inspector.connect("property_edited", &outdate.unbind(1));
        }
        (this.get_tree()).connect("node_added", &this.callable("note_added"));
        this.connect("scene_changed", &outdate.unbind(1));
        this.connect("scene_saved", &outdate.unbind(1));
        let mut plugin = this.bind_mut();
        (plugin.gizmos, plugin.panels) = (Some(gizmos), Some(panels));
    }

    fn exit_tree(&mut self) {
        if let Some((gizmos, panels)) = self.gizmos.take().zip(self.panels.take()) {
            self.base_mut().remove_node_3d_gizmo_plugin(&gizmos);
            self.base_mut().remove_inspector_plugin(&panels);
        }
    }

    fn process(&mut self, delta: f64) {
        self.review_in = self.review_in.map(|time| time - delta);
        let reviews = self.review_in.take_if(|time| *time <= 0.0).is_some();
        if !std::mem::take(&mut self.is_outdated) && !reviews {
            return;
        }
        for part in parts(&self.to_gd().upcast()) {
            let mut node = part.into_gd();
            if let Some(stage) = stage_of(&node).filter(|_| reviews) {
                crate::baking::review(&stage);
            }
            node.update_configuration_warnings();
            if let Ok(mut node) = node.try_cast::<Node3D>() {
                node.update_gizmos();
            }
        }
        self.base().update_overlays();
    }

    fn handles(&self, object: Gd<Object>) -> bool {
        object
            .try_cast::<Node>()
            .is_ok_and(|node| node.try_dynify::<dyn Waypoints>().is_ok())
    }

    fn edit(&mut self, object: Option<Gd<Object>>) {
        self.editing
            .take_if(|editing| object.is_none_or(|object| object.instance_id() != *editing));
    }

    #[func(gd_self)]
    fn forward_canvas_gui_input(this: Gd<Self>, event: Option<Gd<InputEvent>>) -> bool {
        let lens = |node| match node {
            Spatial::Flat(node) => Some(Lens::Flat(node.get_viewport_transform())),
            Spatial::Solid(_) => None,
        };
        Self::forward(this, event, lens).unwrap_or(false)
    }

    #[func(gd_self)]
    fn forward_3d_gui_input(
        this: Gd<Self>,
        camera: Option<Gd<Camera3D>>,
        event: Option<Gd<InputEvent>>,
    ) -> i32 {
        let is_handled = Self::forward(this, event, |node| {
            camera.filter(|_| !node.is_flat()).map(Lens::Solid)
        });
        if is_handled == Some(true) {
            AfterGuiInput::STOP
        } else {
            AfterGuiInput::PASS
        }
        .ord()
    }

    fn forward_canvas_force_draw_over_viewport(&mut self, canvas: Option<Gd<Control>>) {
        if let Some(mut canvas) = canvas {
            parts(&self.to_gd().upcast())
                .iter()
                .for_each(|part| gizmos::draw_2d(&mut canvas, part));
        }
    }
}
