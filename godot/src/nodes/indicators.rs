//! What a game shows the player of a guard or a camera: its sight cone and its awareness meter.

use godot::classes::mesh::PrimitiveType;
use godot::prelude::*;
use hunch::{Order, Stance, TargetId, Vec3};

use super::canvas::{Canvas, Strokes, quad, refresh_each_frame};
use super::{Lines, Moment, Part, is_editor, line_material};
use crate::failure::{LastFault, Outcome};
use crate::space::{Space, Spatial};
use crate::stage::{Member, Stage};

/// The default colour for each level of awareness.
pub const MOODS: [Color; 3] = [
    Color::from_rgb(0.85, 0.9, 0.95),
    Color::from_rgb(1.0, 0.8, 0.2),
    Color::from_rgb(1.0, 0.3, 0.25),
];

/// The default colour of an unaware guard's cone. A pale one could not be seen on sunlit ground.
const CALM_CONE: Color = Color::from_rgb(0.1, 0.6, 1.0);

/// A cone lies this far above the floor, in metres.
const CONE_LIFT: f32 = 0.04;

/// The guard or camera that is a node's parent, or else its sibling.
fn subject(node: &Spatial) -> Option<Gd<Node>> {
    let classes = ["HunchGuard", "HunchCamera"].map(|class| format!("{class}{}", node.suffix()));
    let is_watcher = |node: &Gd<Node>| classes.iter().any(|class| node.is_class(class));
    let parent = node.node().get_parent()?;
    match is_watcher(&parent) {
        true => Some(parent),
        false => parent.get_children().iter_shared().find(is_watcher),
    }
}

fn lacks_subject(node: &Spatial) -> Option<String> {
    let suffix = node.suffix();
    (subject(node).is_none())
        .then(|| format!("Make this a child of a HunchGuard{suffix} or a HunchCamera{suffix}."))
}

/// Draws a visible node's triangles afresh. There are none until its guard has had an order.
fn redraw(
    node: &Spatial,
    canvas: &mut Canvas,
    fault: &mut LastFault,
    triangles: impl FnOnce(&Stage, hunch::GuardId, Order) -> Outcome<Strokes>,
) {
    if !node.is_visible() {
        return;
    }
    let watched = subject(node).and_then(|subject| {
        let member = subject.try_dynify::<dyn Member>().ok()?;
        let member = member.dyn_bind();
        let watcher = member.watcher()?;
        Some((watcher.membership.stage()?, watcher.id, watcher.order?))
    });
    canvas.show(watched.is_some());
    if let Some((stage, guard, order)) = watched {
        let stage = stage.borrow();
        canvas.clear(&stage.settings.space);
        let strokes = triangles(&stage, guard, order);
        let drawn = strokes.map(|strokes| canvas.draw(PrimitiveType::TRIANGLES, &strokes));
        fault.report(node, drawn);
    }
}

/// The directions that are right and up on the screen, in the world's metres.
pub fn screen_axes(stage: &Stage) -> [Vec3; 2] {
    let (space, viewport) = (&stage.settings.space, stage.node.node().get_viewport());
    let camera = viewport.and_then(|viewport| viewport.get_camera_3d());
    let axes = match camera.filter(|_| !space.is_flat) {
        Some(camera) => camera.get_camera_transform().basis.to_cols(),
        None => [Vector3::RIGHT, Vector3::FORWARD, Vector3::UP],
    };
    [axes[0], axes[1]].map(|axis| space.inward_vector(axis).normalize_or_zero())
}

/// Adds a bar that is `meter` full, with a notch where a guard turns suspicious. `axes` are its
/// width and, at the same scale, its way up.
pub fn bar(strokes: &mut Strokes, centre: Vec3, [right, up]: [Vec3; 2], meter: f32, colour: Color) {
    let (meter, frame) = (meter.min(1.0), Color::from_rgba(0.0, 0.0, 0.0, 0.7));
    strokes.add(frame, quad(centre, right * 0.54, up * 0.11));
    let middle = centre - right * (1.0 - meter) / 2.0;
    strokes.add(colour, quad(middle, right * meter / 2.0, up * 0.07));
    strokes.add(frame, quad(centre, right * 0.015, up * 0.07));
}

/// Declares a class that draws something about its guard, in a colour for each level of awareness.
macro_rules! indicator {
    (
        $(#[$($doc:tt)*])* $Class:ident: $Base:ident, $unaware:expr, $opacity:expr, $material:expr,
        { $($fields:tt)* }
    ) => {
        $(#[$($doc)*])*
        ///
        /// Make it a child of the guard's or the camera's node. It draws while the game runs. Hide
        /// it and it costs nothing.
        #[derive(GodotClass)]
        #[class(init, tool, base = $Base)]
        pub struct $Class {
            /// Its colour while the guard is unaware.
            #[export]
            #[init(val = $unaware.with_alpha($opacity))]
            unaware_color: Color,
            /// Its colour while the guard is suspicious.
            #[export]
            #[init(val = MOODS[1].with_alpha($opacity))]
            suspicious_color: Color,
            /// Its colour while the guard is alert.
            #[export]
            #[init(val = MOODS[2].with_alpha($opacity))]
            alert_color: Color,
            $($fields)*
            drawing: Option<(Canvas, LastFault)>,
            base: Base<$Base>,
        }

        #[godot_api]
        impl $Class {
            /// Draws now. It does so by itself every frame.
            #[func]
            fn refresh(&mut self) {
                if let Some((mut canvas, mut fault)) = self.drawing.take() {
                    let node = Spatial::from(self.base().clone());
                    redraw(&node, &mut canvas, &mut fault, |stage, guard, order| {
                        let colours = [self.unaware_color, self.suspicious_color, self.alert_color];
                        self.triangles(stage, guard, order, colours[order.awareness as usize])
                    });
                    self.drawing = Some((canvas, fault));
                }
            }
        }

        #[godot_dyn]
        impl Part for $Class {
            fn notice(&mut self, this: Gd<Node>, moment: Moment) {
                if moment == Moment::Entering && self.drawing.is_none() && !is_editor() {
                    // Adding a child binds this node again, which `base_mut` allows.
                    let reentrant = self.base_mut();
                    let canvas = Canvas::new(this.clone(), $material);
                    drop(reentrant);
                    self.drawing = Some((canvas, LastFault::default()));
                }
                refresh_each_frame(&this, moment);
            }

            fn outline(&self, _: &Spatial, _: &Space) -> (Color, Lines) {
                (self.unaware_color, Lines::new())
            }

            fn warnings(&self, node: &Spatial) -> Vec<String> {
                lacks_subject(node).into_iter().collect()
            }
        }

        lifecycle!($Class, $Base);
    };
}

macro_rules! indicators {
    ($Cone:ident, $Meter:ident, $Base:ident, $cone_material:expr, $lift:expr) => {
        indicator! {
            /// Shows the player the floor that a guard or a camera sees. Walls, shut doors and thick
            /// screens cut it, and it is paler where crouching hides a target.
            $Cone: $Base, CALM_CONE, 0.4, $cone_material,
            {
                /// How strong its colour is where crouching hides a target, from 0 to 1. Raise it
                /// and cover is harder to tell from open ground.
                #[export(range = (0.0, 1.0, 0.01))]
                #[init(val = 0.35)]
                cover_opacity: f32,
                /// The light on the target that it is drawn for, from 0 to 1. Raise it and the cone
                /// is longer. To have it shrink while the player is in the dark, set this from the
                /// world's `get_light_at`.
                #[export(range = (0.0, 1.0, 0.01))]
                #[init(val = 1.0)]
                light: f32,
            }
        }

        impl $Cone {
            fn triangles(
                &self,
                stage: &Stage,
                guard: hunch::GuardId,
                _: Order,
                colour: Color,
            ) -> Outcome<Strokes> {
                let pale = colour.with_alpha(colour.a * self.cover_opacity);
                let mut strokes = Strokes::default();
                stage.world.read(|world| {
                    world.sight_cone(guard, TargetId::NONE, self.light, |vertex| {
                        let is_cover = vertex.stance == Stance::Standing;
                        let place = vertex.position + Vec3::Y * CONE_LIFT;
                        strokes.add(if is_cover { pale } else { colour }, [place]);
                    })
                })?;
                Ok(strokes)
            }
        }

        indicator! {
            /// Shows the player how aware a guard or a camera is, as a bar that faces the screen.
            /// The bar is half full when the guard turns suspicious, and full when it turns alert.
            /// It shows through walls, and not at all while it is empty.
            $Meter: $Base, MOODS[0], 1.0, None,
            {
                /// The length of the bar, from 0.1 to 10 m. Raise it and the player can read it
                /// from farther away.
                #[export(range = (0.1, 10.0, 0.01, suffix = "m"))]
                #[init(val = 1.0)]
                width: f32,
                /// How far above this node the bar is, from 0 to 10 m. In 2D that is up the screen,
                /// however the guard has turned.
                #[export(range = (0.0, 10.0, 0.01, suffix = "m"))]
                #[init(val = $lift)]
                lift: f32,
            }
        }

        impl $Meter {
            fn triangles(
                &self,
                stage: &Stage,
                _: hunch::GuardId,
                order: Order,
                colour: Color,
            ) -> Outcome<Strokes> {
                let (space, mut strokes) = (&stage.settings.space, Strokes::default());
                if order.meter > 0.0 {
                    let axes = screen_axes(stage);
                    let up = if space.is_flat { axes[1] } else { Vec3::Y };
                    let centre = space.inward(self.base().get_global_position()) + up * self.lift;
                    let axes = axes.map(|axis| axis * self.width);
                    bar(&mut strokes, centre, axes, order.meter, colour);
                }
                Ok(strokes)
            }
        }
    };
}

indicators!(HunchSightCone2D, HunchMeter2D, Node2D, None, 0.8);
indicators!(
    HunchSightCone3D,
    HunchMeter3D,
    Node3D,
    Some(line_material().upcast()),
    2.2
);
