//! The node that puts a waypoint graph in a scene, and edits it there.

mod tool;

use godot::classes::mesh::PrimitiveType;
use godot::classes::{InputEvent, InputEventKey};
use godot::global::{Error, Key};
use godot::prelude::*;
use hunch::Vec3;

pub use tool::{Lens, Response};

use super::canvas::{Canvas, Strokes};
use super::{Lines, Part, lacks_world};
use crate::failure::Failure;
use crate::graph::HunchGraph;
use crate::import::{Kind, Scene};
use crate::nodes::is_editor;
use crate::nodes::world::{host, stage_of, world_for};
use crate::space::{PIXELS_PER_METRE, Space, Spatial};
use tool::Tool;

const COLOUR: Color = Color::from_rgb(0.35, 1.0, 0.8);

/// The longest link that is made automatically, in metres.
const LINK_RANGE: f32 = 12.0;

/// The name of the one edit that a game's history does not keep.
const UNDO: &str = "Undo";

/// A node that has waypoints.
pub trait Waypoints {
    fn graph(&self) -> Option<Gd<HunchGraph>>;
    fn units_per_metre(&self) -> f32;
    fn edit_state(&mut self) -> &mut EditState;
}

/// What editing needs besides the graph.
#[derive(Default)]
pub struct EditState {
    tool: Tool,
    /// In a game: the graph's JSON before each edit, and its picture.
    history: Vec<GString>,
    canvas: Option<Canvas>,
}

/// The graph of a node that has waypoints, and the metres that it lies in.
pub fn graph_of(node: &Gd<Node>) -> Option<(Gd<HunchGraph>, Space)> {
    let waypoints = node.clone().try_dynify::<dyn Waypoints>().ok()?;
    let waypoints = waypoints.dyn_bind();
    Some((
        waypoints.graph()?,
        Space::new(&Spatial::of(node)?, waypoints.units_per_metre()),
    ))
}

/// [`graph_of`], after giving the node a graph if it has none.
pub fn graph_to_edit(node: &Gd<Node>) -> Option<(Gd<HunchGraph>, Space)> {
    if node.get("graph").is_nil() {
        node.clone()
            .set("graph", &HunchGraph::new_gd().to_variant());
    }
    graph_of(node)
}

/// Edits a node's graph, and emits its `changed` once it is no longer bound.
fn change(node: &Gd<Node>, work: impl FnOnce(&mut hunch::Builder, &Space) -> Response) -> Response {
    let Some((mut graph, space)) = graph_to_edit(node) else {
        return Response::Ignored;
    };
    let response = work(&mut graph.bind_mut().builder, &space);
    if !matches!(response, Response::Ignored) {
        graph.emit_changed();
    }
    response
}

pub fn handle(node: &Gd<Node>, event: &Gd<InputEvent>, lens: &Lens) -> Response {
    let Ok(mut waypoints) = node.clone().try_dynify::<dyn Waypoints>() else {
        return Response::Ignored;
    };
    change(node, |graph, space| {
        waypoints
            .dyn_bind_mut()
            .edit_state()
            .tool
            .handle(event, graph, space, lens)
    })
}

/// Links the waypoints that a guard can walk straight between.
pub fn link_where_clear(node: &Gd<Node>) -> Response {
    let world = Spatial::of(node).and_then(|node| world_for(&node));
    let scene = world.and_then(|world| {
        let node = Spatial::of(&world)?;
        Some(host(&world)?.dyn_bind().settings(&node).scene(&node))
    });
    change(node, |graph, &space| {
        tool::edit(graph, "Link Waypoints", |graph| {
            let scene = scene.ok_or_else(|| {
                Failure::unconfigured("linking needs a world, to say what the walls are")
            })?;
            Scene { space, ..scene }
                .link_where_clear(graph, LINK_RANGE)
                .map(drop)
        })
    })
}

fn paint(node: &Gd<Node>, is_shown: bool) {
    let Ok(mut waypoints) = node.clone().try_dynify::<dyn Waypoints>() else {
        return;
    };
    let canvas = waypoints.dyn_bind_mut().edit_state().canvas.take();
    let mut canvas = canvas.unwrap_or_else(|| Canvas::new(node.clone(), None));
    canvas.show(is_shown);
    if let Some((graph, space)) = graph_of(node).filter(|_| is_shown) {
        let mut strokes = Strokes::default();
        strokes.add(
            COLOUR,
            waypoints
                .dyn_bind_mut()
                .edit_state()
                .tool
                .outline(&graph.bind().builder)
                .into_iter()
                .flatten(),
        );
        canvas.clear(&space);
        canvas.draw(PrimitiveType::LINES, &strokes);
    }
    waypoints.dyn_bind_mut().edit_state().canvas = Some(canvas);
}

/// Has the guards use the graph as it is now, if their level comes from waypoints.
fn rebake(node: &Gd<Node>) -> Option<()> {
    let stage = stage_of(&world_for(&Spatial::of(node)?)?)?;
    let mut stage = stage.borrow_mut();
    let has_waypoints = graph_of(node)?.0.bind().builder.waypoints().len() > 0;
    (has_waypoints && stage.settings.scene(&stage.node).kind().ok()? == Kind::Waypoints)
        .then(|| _ = stage.baker.begin())
}

/// Handles Ctrl with S, O, L or Z in a game. The editor has buttons and its own undo instead.
fn shortcut(node: &Gd<Node>, event: &Gd<InputEvent>, path: GString) -> Option<Response> {
    let key = event.clone().try_cast::<InputEventKey>().ok()?;
    let (mut graph, _) =
        graph_to_edit(node).filter(|_| key.is_pressed() && key.is_command_or_control_pressed())?;
    let before = graph.bind().get_json();
    Some(match key.get_keycode() {
        Key::S => {
            graph.bind().save_json(path);
            Response::Handled
        }
        Key::O if HunchGraph::load_json(graph.clone(), path) == Error::OK => {
            Response::Edited("Load Waypoints", before)
        }
        Key::L => link_where_clear(node),
        Key::Z => {
            let json = node
                .clone()
                .try_dynify::<dyn Waypoints>()
                .ok()?
                .dyn_bind_mut()
                .edit_state()
                .history
                .pop()?;
            graph.set("json", &json.to_variant());
            Response::Edited(UNDO, before)
        }
        _ => return None,
    })
}

/// Handles input in a running game.
fn play(mut node: Gd<Node>, event: &Gd<InputEvent>, path: GString) -> Option<()> {
    let mut viewport = node.get_viewport()?;
    let lens = match Spatial::of(&node)? {
        Spatial::Flat(node) => Lens::Flat(node.get_canvas_transform()),
        Spatial::Solid(_) => Lens::Solid(viewport.get_camera_3d()?),
    };
    let response = shortcut(&node, event, path).unwrap_or_else(|| handle(&node, event, &lens));
    if !matches!(response, Response::Ignored) {
        viewport.set_input_as_handled();
    }
    if let Response::Edited(action, before) = response {
        let mut waypoints = node.clone().try_dynify::<dyn Waypoints>().ok()?;
        waypoints
            .dyn_bind_mut()
            .edit_state()
            .history
            .extend((action != UNDO).then_some(before));
        rebake(&node);
        node.emit_signal("edited", &[]);
    }
    Some(())
}

macro_rules! waypoints {
    ($Class:ident, $Base:ident, { $($scale:tt)* }, $units_per_metre:expr) => {
        /// Hand-placed waypoints, for a world to make its level from.
        ///
        /// To edit them, select the node and press Edit Waypoints, or set [member editing] in a
        /// running game. Click the floor to add one, linked to the one that is selected. Click one
        /// to select it, and drag it to move it. Shift-click another to link or unlink the two,
        /// or Shift-right-click it for a teleporter, with Ctrl for one way. Right-click or Delete
        /// removes one, and Escape selects none.
        #[derive(GodotClass)]
        #[class(init, tool, base = $Base)]
        pub struct $Class {
            /// The waypoints, in metres from this node. Editing makes a graph if there is none.
            #[export]
            graph: Option<Gd<HunchGraph>>,
            $($scale)*
            /// Whether a running game shows the waypoints and lets the mouse edit them. Guards use
            /// each edit as soon as it is baked. Ctrl+Z undoes, Ctrl+L links all that have a clear
            /// walk between them, and Ctrl+S and Ctrl+O save and load [member file_path].
            #[export_group(name = "In Game")]
            #[export]
            editing: bool,
            /// The JSON file that a running game saves to and loads from.
            #[export]
            #[init(val = GString::from("user://waypoints.json"))]
            file_path: GString,
            edit_state: EditState,
            base: Base<$Base>,
        }

        #[godot_api]
        impl $Class {
            /// The player has finished an edit.
            #[signal]
            fn edited();

            /// Links the waypoints within 12 m of each other that a guard can walk straight
            /// between, by the collision shapes that the world bakes.
            #[func(gd_self)]
            fn link_where_clear(this: Gd<Self>) {
                link_where_clear(&this.upcast());
            }
        }

        #[godot_dyn]
        impl Waypoints for $Class {
            fn graph(&self) -> Option<Gd<HunchGraph>> {
                self.graph.clone()
            }

            fn units_per_metre(&self) -> f32 {
                let units_per_metre: fn(&Self) -> f32 = $units_per_metre;
                units_per_metre(self)
            }

            fn edit_state(&mut self) -> &mut EditState {
                &mut self.edit_state
            }
        }

        #[godot_dyn]
        impl Part for $Class {
            fn outline(&self, node: &Spatial, space: &Space) -> (Color, Lines) {
                let own = Space::new(node, self.units_per_metre());
                let lines = self
                    .graph
                    .iter()
                    .flat_map(|graph| self.edit_state.tool.outline(&graph.bind().builder));
                (
                    COLOUR,
                    lines
                        .map(|line| line.map(|end| space.inward(own.outward::<Vec3>(end))))
                        .collect(),
                )
            }

            fn warnings(&self, node: &Spatial) -> Vec<String> {
                let is_empty = self
                    .graph
                    .as_ref()
                    .is_none_or(|graph| graph.bind().builder.waypoints().len() == 0);
                let advice = is_empty.then(|| {
                    "It has no waypoints. Press Edit Waypoints, and click on the floor.".into()
                });
                [lacks_world(node), advice].into_iter().flatten().collect()
            }
        }

        lifecycle!($Class, $Base,
            #[func(gd_self)]
            fn unhandled_input(this: Gd<Self>, event: Gd<InputEvent>) {
                let path = Some(this.bind().file_path.clone())
                    .filter(|_| this.bind().editing && !is_editor());
                path.and_then(|path| play(this.upcast(), &event, path));
            }

            #[func(gd_self)]
            fn process(this: Gd<Self>, _delta: f64) {
                let (is_editing, has_canvas) =
                    (this.bind().editing, this.bind().edit_state.canvas.is_some());
                if !is_editor() && (is_editing || has_canvas) {
                    paint(&this.upcast(), is_editing);
                }
            }
        );
    };
}

waypoints!(
    HunchWaypoints2D, Node2D,
    {
        /// How many pixels a metre of the graph covers, from 1 to 1024. Raise it and the waypoints
        /// spread out.
        #[export(range = (1.0, 1024.0, 1.0, exp, suffix = "px/m"))]
        #[init(val = PIXELS_PER_METRE)]
        pixels_per_metre: f32,
    },
    |waypoints| waypoints.pixels_per_metre
);
waypoints!(HunchWaypoints3D, Node3D, {}, |_| 1.0);
