//! Starts and follows a check, and keeps its findings. Godot adds this plugin by itself.

use godot::classes::{
    Button, Camera3D, Control, DisplayServer, EditorInspectorPlugin, EditorInterface, EditorPlugin,
    IEditorInspectorPlugin, IEditorPlugin,
};
use godot::prelude::*;

use super::child::Child;
use super::drawing::{self, Choices};
use super::findings::Findings;
use super::focus;
use super::panel::Panel;
use crate::nodes::connect;
use crate::nodes::world::host;

/// How many viewports the 3D editor can be split into.
const VIEWPORTS: i32 = 4;

#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorPlugin)]
pub struct HunchCheckPlugin {
    panel: Option<Panel>,
    button: Option<Gd<HunchCheckButton>>,
    /// The file of the scene that the child or the findings are about.
    scene: GString,
    child: Option<Child>,
    findings: Option<Findings>,
    /// The index of the item whose route is drawn.
    route: Option<usize>,
    /// What was last drawn, and through which 3D cameras.
    drawn: Option<(Choices, Vec<Projection>)>,
    base: Base<EditorPlugin>,
}

/// Each 3D viewport's camera, with the control that holds that viewport and the layer over it.
fn cameras() -> impl Iterator<Item = (Gd<Camera3D>, Gd<Node>)> {
    (0..VIEWPORTS).filter_map(|index| {
        let editor = EditorInterface::singleton();
        let viewport = editor.get_editor_viewport_3d_ex().idx(index).done()?;
        Some((
            viewport.get_camera_3d()?,
            viewport.get_parent()?.get_parent()?,
        ))
    })
}

/// Saves as the Play button does, since the child reads the scene from its file.
fn save_before_running() {
    let mut editor = EditorInterface::singleton();
    let settings = editor.get_editor_settings();
    if settings.is_some_and(|it| (it.get_setting("run/auto_save/save_before_running")).booleanize())
    {
        editor.save_all_scenes();
    }
}

impl HunchCheckPlugin {
    /// Stops any check, and forgets any findings.
    fn reset(&mut self, message: Option<&str>) {
        (self.child, self.findings) = (None, None);
        self.panel.iter_mut().for_each(|panel| panel.reset(message));
    }

    fn fail(&mut self, reason: &str) {
        let reason = reason.trim_end_matches([' ', '.']);
        self.reset(Some(&format!("Nothing was checked: {reason}.")));
    }

    /// Checks the edited scene, with one of its worlds or else the first.
    fn begin(mut this: Gd<Self>, world: Option<Gd<Node>>) {
        let panel = this.bind().panel.as_ref().map(|panel| panel.root.clone());
        panel.inspect(|panel| this.make_bottom_panel_item_visible(panel));
        let Some(root) = EditorInterface::singleton().get_edited_scene_root() else {
            return this.bind_mut().fail("no scene is open");
        };
        let (scene, world) = (
            root.get_scene_file_path(),
            world.map(|world| root.get_path_to(&world)),
        );
        if scene.is_empty() {
            return this.bind_mut().fail("save the scene first");
        }
        this.bind_mut().reset(None);
        // Saving runs the editor's main loop, so the plugin must not be bound meanwhile.
        save_before_running();
        let mut plugin = this.bind_mut();
        match Child::start(&scene, world) {
            Ok(child) => (plugin.child, plugin.scene) = (Some(child), scene),
            Err(reason) => plugin.fail(&reason),
        }
    }

    fn follow_child(&mut self) {
        let (Some(child), Some(panel)) = (&mut self.child, &mut self.panel) else {
            return;
        };
        match child.poll() {
            None => panel.show_progress(&self.scene, child.progress()),
            Some(Err(reason)) => self.fail(&reason),
            Some(Ok(findings)) => {
                panel.show_findings(&self.scene, &findings);
                self.route = findings.items.iter().position(|it| it.route.is_some());
                (self.child, self.findings) = (None, Some(findings));
            }
        }
    }

    /// The findings and what to draw of them, if their scene is the one that is being edited.
    fn shown(&self) -> Option<(&Findings, Choices)> {
        let findings = self.findings.as_ref()?;
        let root = EditorInterface::singleton().get_edited_scene_root()?;
        let choices = self.panel.as_ref()?.choices(self.route);
        (root.get_scene_file_path() == self.scene).then_some((findings, choices))
    }

    /// Shows the storey and the route of the selected item, and gives its node and whether that is 2D.
    fn follow_selection(&mut self) -> Option<(Gd<Node>, bool)> {
        let is_edited = self.shown().is_some();
        let (findings, panel) = (self.findings.as_ref()?, self.panel.as_mut()?);
        let index = panel.selected()?;
        let item = findings.items.get(index)?;
        self.route = item.route.as_ref().map(|_| index).or(self.route);
        let place = item.mark.as_ref()?.0;
        panel.show_storey(findings, place);
        let node = focus::find(findings, place).filter(|_| is_edited)?;
        Some((node, findings.is_flat))
    }
}

#[godot_api]
impl HunchCheckPlugin {
    #[func(gd_self)]
    fn check_or_cancel(mut this: Gd<Self>) {
        if this.bind().child.is_some() {
            this.bind_mut().reset(Some("The check was cancelled."));
        } else {
            Self::begin(this, None);
        }
    }

    #[func]
    fn clear(&mut self) {
        self.reset(None);
    }

    #[func]
    fn copy_command(&self) {
        if let Some(findings) = &self.findings {
            DisplayServer::singleton().clipboard_set(&findings.command);
            godot_print!("{}", findings.command);
        }
    }

    #[func(gd_self)]
    fn go_to_selected(mut this: Gd<Self>) {
        // Selecting a node calls back into every plugin, so this one is let go of first.
        let subject = this.bind_mut().follow_selection();
        if let Some((node, is_flat)) = subject {
            focus::show(&node, is_flat);
        }
    }
}

#[godot_api]
impl IEditorPlugin for HunchCheckPlugin {
    fn get_plugin_name(&self) -> GString {
        "Hunch Check".into()
    }

    #[func(gd_self)]
    fn enter_tree(mut this: Gd<Self>) {
        let (panel, mut button) = (Panel::new(), HunchCheckButton::new_gd());
        connect(&panel.check, "pressed", &this.callable("check_or_cancel"));
        connect(&panel.copy, "pressed", &this.callable("copy_command"));
        connect(&panel.clear, "pressed", &this.callable("clear"));
        connect(
            &panel.list,
            "item_selected",
            &this.callable("go_to_selected"),
        );
        button.bind_mut().plugin = Some(this.instance_id());
        this.add_control_to_bottom_panel(&panel.root, "Hunch");
        // Plugins enter in no fixed order, and this keeps Check above Bake and its long report.
        this.call_deferred("add_inspector_plugin", vslice![button]);
        this.set_force_draw_over_forwarding_enabled();
        let mut plugin = this.bind_mut();
        (plugin.panel, plugin.button) = (Some(panel), Some(button));
    }

    fn exit_tree(&mut self) {
        (self.child, self.findings) = (None, None);
        if let Some((panel, button)) = self.panel.take().zip(self.button.take()) {
            self.base_mut().remove_inspector_plugin(&button);
            (self.base_mut()).remove_control_from_bottom_panel(&panel.root);
            panel.root.free();
        }
    }

    fn process(&mut self, _delta: f64) {
        self.follow_child();
        // The 3D editor does not draw its layers again when only a camera moves.
        let views = || cameras().map(|(camera, _)| drawing::view_3d(&camera, Vector2::ONE));
        let wanted = (self.shown()).map(|(_, choices)| (choices, views().collect()));
        if self.drawn != wanted {
            self.drawn = wanted;
            self.base().update_overlays();
        }
    }

    fn forward_canvas_force_draw_over_viewport(&mut self, canvas: Option<Gd<Control>>) {
        if let Some((findings, choices)) = self.shown().filter(|it| it.0.is_flat)
            && let Some((canvas, view)) = canvas.zip(drawing::view_2d())
        {
            drawing::draw(canvas, view, findings, choices);
        }
    }

    fn forward_3d_force_draw_over_viewport(&mut self, canvas: Option<Gd<Control>>) {
        if let Some((findings, choices)) = self.shown().filter(|it| !it.0.is_flat)
            && let Some(canvas) = canvas
            && let Some((camera, _)) = cameras().find(|it| it.1.is_ancestor_of(&canvas))
        {
            let view = drawing::view_3d(&camera, canvas.get_size());
            drawing::draw(canvas, view, findings, choices);
        }
    }
}

/// Puts a Check button in the inspector of each world.
#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorInspectorPlugin)]
pub struct HunchCheckButton {
    plugin: Option<InstanceId>,
    base: Base<EditorInspectorPlugin>,
}

fn world(object: Option<Gd<Object>>) -> Option<Gd<Node>> {
    (object?.try_cast().ok()).filter(|node| host(node).is_some())
}

#[godot_api]
impl IEditorInspectorPlugin for HunchCheckButton {
    fn can_handle(&self, object: Option<Gd<Object>>) -> bool {
        world(object).is_some()
    }

    fn parse_begin(&mut self, object: Option<Gd<Object>>) {
        let Some((world, plugin)) = world(object).zip(self.plugin) else {
            return;
        };
        let mut button = Button::new_alloc();
        button.set_text("Check");
        let begin = Callable::from_linked_fn("pressed", &world.clone(), move |_| {
            if let Ok(plugin) = Gd::try_from_instance_id(plugin) {
                HunchCheckPlugin::begin(plugin, Some(world.clone()));
            }
        });
        connect(&button, "pressed", &begin);
        self.base_mut().add_custom_control(&button);
    }
}
