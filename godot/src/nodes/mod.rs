//! The scene nodes. Godot has no generics and Rust classes cannot be inherited, so each file has a
//! macro that declares its class for 2D and for 3D, and keeps what it can outside that.

/// Implements a class's Godot interface: notifications go to `Part::notice`, and warnings come from
/// `Part::warnings`.
macro_rules! lifecycle {
    ($Class:ident, Node2D $(, $($more:tt)*)?) => {
        lifecycle!(@ $Class, INode2D, CanvasItemNotification, $($($more)*)?);
    };
    ($Class:ident, Node3D $(, $($more:tt)*)?) => {
        lifecycle!(@ $Class, INode3D, Node3DNotification, $($($more)*)?);
    };
    (@ $Class:ident, $Interface:ident, $Notification:ident, $($more:tt)*) => {
        #[godot_api]
        impl $Interface for $Class {
            fn on_notification(&mut self, what: godot::classes::notify::$Notification) {
                if let Some(moment) = $crate::nodes::Moment::of(what.into()) {
                    let this = self.to_gd().upcast();
                    $crate::nodes::enlist(&this, moment);
                    self.notice(this, moment);
                }
            }

            fn get_configuration_warnings(&self) -> PackedStringArray {
                let node = $crate::space::Spatial::of(&self.to_gd());
                let warnings = node.map(|node| self.warnings(&node)).unwrap_or_default();
                warnings.iter().map(GString::from).collect()
            }

            $($more)*
        }
    };
}

pub mod body;
mod camera;
mod canvas;
mod captions;
mod chores;
pub mod door;
mod fixtures;
mod guard;
mod indicators;
mod lamp;
mod marker;
mod noise;
pub mod overlay;
mod paths;
mod posture;
mod route;
mod shapes;
mod steering;
mod target;
pub mod watcher;
pub mod waypoints;
pub mod world;

use godot::classes::Engine;
use godot::prelude::*;
use hunch::Vec3;

pub use canvas::line_material;

use crate::space::{PIXELS_PER_METRE, Space, Spatial};
use world::{host, world_for};

/// The group of all Hunch's nodes that are in the tree.
pub const PARTS: &str = "_hunch_parts";

pub type Lines = Vec<[Vec3; 2]>;

/// The notifications that Hunch's nodes act on.
#[derive(Clone, Copy, PartialEq)]
pub enum Moment {
    Entering,
    /// All of the node's scene is in the tree. Unlike `ready`, this comes each time that it enters.
    Entered,
    Moved,
    ShownOrHidden,
    Leaving,
}

impl Moment {
    fn of(what: i32) -> Option<Self> {
        use godot::classes::notify::{CanvasItemNotification, Node3DNotification as Notification};
        match Notification::from(what) {
            Notification::ENTER_TREE => Some(Self::Entering),
            Notification::POST_ENTER_TREE => Some(Self::Entered),
            Notification::TRANSFORM_CHANGED => Some(Self::Moved),
            Notification::EXIT_TREE => Some(Self::Leaving),
            Notification::VISIBILITY_CHANGED => Some(Self::ShownOrHidden),
            _ if what == i32::from(CanvasItemNotification::VISIBILITY_CHANGED) => {
                Some(Self::ShownOrHidden)
            }
            _ => None,
        }
    }
}

/// Any of Hunch's nodes.
pub trait Part {
    fn notice(&mut self, _this: Gd<Node>, _moment: Moment) {}

    /// What the editor draws for it, in the metres of `space`.
    fn outline(&self, node: &Spatial, space: &Space) -> (Color, Lines);

    /// What is missing, and what to do about it.
    fn warnings(&self, node: &Spatial) -> Vec<String> {
        lacks_world(node).into_iter().collect()
    }
}

pub fn is_editor() -> bool {
    Engine::singleton().is_editor_hint()
}

/// Connects a closure to a signal. In the editor, godot-rust's own `connect` keeps a list of
/// closures for hot reloading, which Hunch does not use, and warns about that list on quitting.
pub fn connect(object: &Gd<impl Inherits<Object>>, signal: &str, closure: &Callable) {
    let mut object = object.clone().upcast::<Object>();
    object.call("connect", vslice![signal, *closure]);
}

/// Keeps a node in the group [`PARTS`] while it is in the tree.
fn enlist(node: &Gd<Node>, moment: Moment) {
    match moment {
        Moment::Entering => node.clone().add_to_group(PARTS),
        Moment::Leaving => node.clone().remove_from_group(PARTS),
        _ => {}
    }
}

/// Whether a node is in a scene that seems to be a whole level, and not a guard or a prop to put in
/// one.
fn is_in_level(node: &Spatial) -> bool {
    let own = node.node();
    let root = own.get_owner().unwrap_or(own);
    [
        "NavigationRegion2D",
        "NavigationRegion3D",
        "TileMapLayer",
        "HunchWaypoints2D",
        "HunchWaypoints3D",
    ]
    .iter()
    .any(|class| !crate::import::find::<Node>(&root, class).is_empty())
}

fn lacks_world(node: &Spatial) -> Option<String> {
    (is_editor() && world_for(node).is_none() && is_in_level(node)).then(|| {
        format!(
            "This does nothing without a world. Add a HunchWorld{} to the scene.",
            node.suffix()
        )
    })
}

/// The coordinates of a node's world. If it has no world, they are measured from the node itself.
pub fn space_for(node: &Spatial) -> Space {
    let world = world_for(node).and_then(|world| Some((Spatial::of(&world)?, host(&world)?)));
    match world {
        Some((world, host)) => host.dyn_bind().settings(&world).space,
        None => Space::new(
            node,
            if node.is_flat() {
                PIXELS_PER_METRE
            } else {
                1.0
            },
        ),
    }
}
