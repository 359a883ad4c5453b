//! Patrol routes, and the stops along them.

use godot::prelude::*;
use hunch::{Stop, Vec3};

use super::{Lines, Part, shapes};
use crate::space::{Space, Spatial};

const COLOUR: Color = Color::from_rgb(1.0, 0.6, 0.8);

/// What a route's node and its children say.
#[derive(Default)]
pub struct Route {
    pub stops: Vec<Stop>,
    pub turns_back: bool,
}

impl Route {
    pub fn of(route: &Gd<Node>, space: &Space) -> Self {
        Self {
            stops: stops(route, space),
            turns_back: !route.get("loops").booleanize(),
        }
    }
}

fn stops(route: &Gd<Node>, space: &Space) -> Vec<Stop> {
    let stop = |child: Gd<Node>| {
        let node = Spatial::of(&child)?;
        let (position, facing) = space.pose_of(&node);
        let is_stop = child.is_class(&format!("HunchPatrolStop{}", node.suffix()));
        let facing = if is_stop && child.get("faces_forwards").booleanize() {
            facing
        } else {
            Vec3::ZERO
        };
        Some(Stop {
            position,
            facing,
            wait: if is_stop {
                child.get("wait").try_to().ok()?
            } else {
                0.0
            },
        })
    };
    route
        .get_children()
        .iter_shared()
        .filter_map(stop)
        .collect()
}

macro_rules! route {
    ($Route:ident, $Stop:ident, $Base:ident) => {
        /// A round for calm guards to walk. Its children are its stops, in order.
        ///
        /// A marker will do for a stop, and a patrol stop also says how long to wait and where to
        /// look. Guards find their own way from each to the next. Give it to a guard as its
        /// `route_path`.
        #[derive(GodotClass)]
        #[class(init, tool, base = $Base)]
        pub struct $Route {
            /// Whether guards go on from the last stop to the first. If not, they go back the way
            /// that they came.
            #[export]
            #[init(val = true)]
            loops: bool,
            base: Base<$Base>,
        }

        #[godot_dyn]
        impl Part for $Route {
            fn outline(&self, node: &Spatial, space: &Space) -> (Color, Lines) {
                let stops = stops(&node.node(), space);
                let legs = stops.iter().zip(stops.iter().skip(1));
                let way_back = match self.loops {
                    true => Vec::from_iter(stops.last().zip(stops.first())),
                    false => legs.clone().map(|(from, to)| (to, from)).collect(),
                };
                let arrow = |(from, to): (&Stop, &Stop)| shapes::arrow(from.position, to.position);
                (COLOUR, legs.chain(way_back).flat_map(arrow).collect())
            }

            fn warnings(&self, node: &Spatial) -> Vec<String> {
                let advice = || {
                    format!(
                        "It has no stops. Add HunchPatrolStop{} children.",
                        node.suffix()
                    )
                };
                stops(&node.node(), &Space::default())
                    .is_empty()
                    .then(advice)
                    .into_iter()
                    .collect()
            }
        }

        lifecycle!($Route, $Base);

        /// A place where guards pause on a patrol route. Make it a child of the route, on the
        /// floor.
        #[derive(GodotClass)]
        #[class(init, tool, base = $Base)]
        pub struct $Stop {
            /// How long a guard waits here, from 0 to 1e9 s. Raise it and the player has longer to
            /// get past elsewhere.
            #[export(range = (0.0, 60.0, 0.1, or_greater, suffix = "s"))]
            #[init(val = 2.0)]
            wait: f32,
            /// Whether a guard looks the way that this node faces meanwhile: along its -Z in 3D,
            /// and its +X in 2D.
            #[export]
            faces_forwards: bool,
            base: Base<$Base>,
        }

        #[godot_dyn]
        impl Part for $Stop {
            fn outline(&self, node: &Spatial, space: &Space) -> (Color, Lines) {
                let (place, facing) = space.pose_of(node);
                let gaze = shapes::arrow(place, place + facing * 1.5)
                    .into_iter()
                    .filter(|_| self.faces_forwards);
                (COLOUR, gaze.chain(shapes::marker(place, 0.25)).collect())
            }

            fn warnings(&self, node: &Spatial) -> Vec<String> {
                let is_on_route = node
                    .node()
                    .get_parent()
                    .is_some_and(|parent| parent.is_class(stringify!($Route)));
                (!is_on_route)
                    .then(|| format!("Make this a child of a {}.", stringify!($Route)))
                    .into_iter()
                    .collect()
            }
        }

        lifecycle!($Stop, $Base);
    };
}

route!(HunchPatrolRoute2D, HunchPatrolStop2D, Node2D);
route!(HunchPatrolRoute3D, HunchPatrolStop3D, Node3D);
