//! The node that draws what guards believe, see, plan and hear.

pub mod fog;

use std::ops::Range;

use godot::classes::mesh::PrimitiveType;
use godot::prelude::*;
use hunch::{Awareness, GuardId, Line, LineKind, Order, SquadId, Vec3};

use super::canvas::{Canvas, Strokes, refresh_each_frame};
use super::captions::Captions;
use super::indicators::{MOODS, bar, screen_axes};
use super::{Lines, Moment, Part, is_editor, shapes};
use crate::space::{STOREY_SLACK, Space, Spatial};
use crate::stage::{self, Member, Membership, Stage};
use fog::Fog;

const ROOM_COLOUR: Color = Color::from_rgb(0.5, 0.9, 0.6);

/// The heights of the floor of the one storey to show and of the next, or `None` for every storey.
type Storey = Option<Range<f32>>;

fn is_on(storey: &Storey, place: Vec3) -> bool {
    (storey.as_ref()).is_none_or(|storey| storey.contains(&(place.y + STOREY_SLACK)))
}

/// A guard or a camera, and its last order.
struct GuardView {
    id: GuardId,
    node: Spatial,
    squad: SquadId,
    order: Order,
}

/// Every guard and camera of a stage that has had an order.
fn guard_views(stage: &Stage) -> Vec<GuardView> {
    let entries = stage.entries.borrow();
    let people = entries.iter().filter(|entry| entry.is_person);
    let views = people.filter_map(|entry| {
        let member = entry.node.dyn_bind();
        let watcher = member.watcher()?;
        Some(GuardView {
            id: watcher.id,
            node: watcher.membership.spatial().clone(),
            squad: watcher.squad,
            order: watcher.order?,
        })
    });
    views.collect()
}

fn lines(stage: &Stage, kinds: u32, storey: &Storey, moods: impl Fn(GuardId) -> Color) -> Strokes {
    let mut strokes = Strokes::default();
    drop(stage.world.read(|world| {
        let add = |line: Line| match line.kind {
            LineKind::Zone => strokes.add(
                moods(line.guard).with_alpha(if line.value == 0.0 { 0.7 } else { 0.3 }),
                [line.from, line.to],
            ),
            LineKind::Route => {
                let (mood, [from, to]) = (
                    moods(line.guard),
                    [line.from, line.to].map(|end| end + Vec3::Y * 0.1),
                );
                match world.level().teleports(line.from, line.to) {
                    true => strokes.add(mood, shapes::dashes(from, to).into_iter().flatten()),
                    false => strokes.add(mood, [from, to]),
                }
            }
            LineKind::Sound => {
                let ring = shapes::ring(line.from, 0.3, 8).into_iter().flatten();
                strokes.add(
                    Color::from_rgb(0.4, 0.95, 0.9),
                    ring.chain([line.from, line.to]),
                );
            }
            LineKind::Room | LineKind::Opening => strokes.add(
                ROOM_COLOUR,
                [line.from, line.to].map(|end| end + Vec3::Y * 0.1),
            ),
            _ => {
                let lines = if line.from == line.to {
                    shapes::marker(line.from, 0.3)
                } else {
                    vec![[line.from, line.to]]
                };
                strokes.add(
                    Color::from_rgba(0.8, 0.6, 1.0, 0.25 + 0.6 * line.value),
                    lines.into_iter().flatten(),
                );
            }
        };
        match storey {
            Some(storey) => world.draw_storey(kinds, storey.start, storey.end, add)?,
            None => world.draw(kinds, add),
        }
        Ok(())
    }));
    strokes
}

/// The name of each room and opening that has one, and where to write it.
fn names(stage: &Stage, storey: &Storey) -> Vec<(String, Vec3)> {
    let names = stage.world.read(|world| {
        let (level, mut names) = (world.level(), Vec::new());
        for (index, room) in (0..).zip(level.rooms()) {
            names.push((world.room_name(index)?, room.position));
        }
        for (index, opening) in (0..).zip(level.openings()) {
            names.push((
                world.opening_name(index)?,
                opening.from.midpoint(opening.to),
            ));
        }
        names.retain(|(name, place)| !name.is_empty() && is_on(storey, *place));
        Ok(Vec::from_iter(
            names.into_iter().map(|(name, place)| (name.into(), place)),
        ))
    });
    names.unwrap_or_default()
}

/// A bar above each visible guard whose meter is not empty, facing the viewer.
fn meters(stage: &Stage, guards: &[GuardView], storey: &Storey) -> Strokes {
    let (space, axes) = (&stage.settings.space, screen_axes(stage));
    let lift = if space.is_flat {
        axes[1] * 0.8
    } else {
        Vec3::Y * 2.2
    };
    let mut strokes = Strokes::default();
    for GuardView { node, order, .. } in guards.iter().filter(|guard| guard.order.meter > 0.0) {
        let (feet, colour) = (space.pose_of(node).0, MOODS[order.awareness as usize]);
        if node.is_visible() && is_on(storey, feet) {
            bar(&mut strokes, feet + lift, axes, order.meter, colour);
        }
    }
    strokes
}

macro_rules! overlay {
    ($Class:ident, $Base:ident, { $($storeys:tt)* }, $storey_height:expr) => {
        /// Draws what guards believe, see, plan and hear, while the game runs.
        ///
        /// Add it anywhere in a scene that has a world. Hide it and it costs nothing.
        #[derive(GodotClass)]
        #[class(init, tool, base = $Base)]
        pub struct $Class {
            /// Whether to draw fog where hunting guards think that their target may be.
            #[export]
            #[init(val = true)]
            show_belief: bool,
            /// Whether to outline each guard's sight zones. Walls do not cut the outlines.
            #[export]
            #[init(val = true)]
            show_zones: bool,
            /// Whether to draw each guard's route, which is dashed where it takes a teleporter.
            #[export]
            #[init(val = true)]
            show_routes: bool,
            /// Whether to draw the way by which each noise reached a guard.
            #[export]
            #[init(val = true)]
            show_noises: bool,
            /// Whether to draw each guard's awareness meter.
            #[export]
            #[init(val = true)]
            show_meters: bool,
            /// Whether to outline doors, lights, areas, hiding spots, evidence and markers.
            #[export]
            show_fixtures: bool,
            /// Whether to draw a line across each opening and a diamond in the middle of each room,
            /// with the names that markers give them.
            #[export]
            show_rooms: bool,
            /// The colour of the fog where belief is densest.
            #[export]
            #[init(val = Color::from_rgba(0.2, 0.5, 1.0, 0.8))]
            belief_color: Color,
            $($storeys)*
            layers: Option<(Fog, Canvas, Captions)>,
            membership: Membership,
            base: Base<$Base>,
        }

        #[godot_api]
        impl $Class {
            /// Draws now. It does so by itself every frame, even while the game is paused.
            #[func]
            fn refresh(&mut self) {
                let storey_height: fn(&Self) -> f32 = $storey_height;
                let height = storey_height(self);
                let is_visible = self.base().is_visible_in_tree();
                let (Some(stage), Some((fog, canvas, captions)), true) =
                    (self.membership.stage(), &mut self.layers, is_visible)
                else {
                    return;
                };
                let stage = stage.borrow();
                let floor = stage.settings.space.pose_of(self.membership.spatial()).0.y;
                let storey = (height > 0.0).then_some(floor..floor + height);
                let guards = guard_views(&stage);
                let mut squads: Vec<SquadId> = Vec::new();
                for guard in guards
                    .iter()
                    .filter(|guard| self.show_belief && guard.order.awareness > Awareness::Unaware)
                {
                    squads.extend((!squads.contains(&guard.squad)).then_some(guard.squad));
                }
                fog.paint(&stage, &squads, &storey, self.belief_color);

                let kinds = [
                    (self.show_zones, LineKind::Zone),
                    (self.show_routes, LineKind::Route),
                    (self.show_noises, LineKind::Sound),
                    (self.show_fixtures, LineKind::Fixture),
                    (self.show_rooms, LineKind::Room),
                    (self.show_rooms, LineKind::Opening),
                ];
                let kinds = kinds
                    .iter()
                    .filter(|kind| kind.0)
                    .map(|kind| kind.1 as u32)
                    .sum();
                let moods: std::collections::HashMap<_, _> = guards
                    .iter()
                    .map(|guard| (guard.id, guard.order.awareness))
                    .collect();
                canvas.clear(&stage.settings.space);
                canvas.draw(
                    PrimitiveType::LINES,
                    &lines(&stage, kinds, &storey, |guard| {
                        MOODS[moods.get(&guard).map_or(0, |&mood| mood as usize)]
                    }),
                );
                let names = self.show_rooms.then(|| names(&stage, &storey));
                captions.show(&names.unwrap_or_default(), &stage.settings.space);
                if self.show_meters {
                    canvas.draw(PrimitiveType::TRIANGLES, &meters(&stage, &guards, &storey));
                }
            }
        }

        #[godot_dyn]
        impl Member for $Class {
            fn membership(&mut self) -> &mut Membership {
                &mut self.membership
            }
        }

        #[godot_dyn]
        impl Part for $Class {
            fn notice(&mut self, this: Gd<Node>, moment: Moment) {
                if moment == Moment::Entering && self.layers.is_none() && !is_editor() {
                    // Adding a child binds this node again, which `base_mut` allows.
                    let reentrant = self.base_mut();
                    let layers = (
                        Fog::new(this.clone()),
                        Canvas::new(this.clone(), None),
                        Captions::new(this.clone(), ROOM_COLOUR),
                    );
                    drop(reentrant);
                    self.layers = Some(layers);
                }
                refresh_each_frame(&this, moment);
                stage::notice(self, this, moment);
            }

            fn outline(&self, _: &Spatial, _: &Space) -> (Color, Lines) {
                (self.belief_color, Lines::new())
            }
        }

        lifecycle!($Class, $Base);
    };
}

overlay!(HunchOverlay2D, Node2D, {}, |_| 0.0);
overlay!(
    HunchOverlay3D,
    Node3D,
    {
        /// Above 0, it shows only one storey: the one whose floor is level with this node, and
        /// which is this high, up to 100 m. Move the node up and down to change storeys.
        #[export(range = (0.0, 100.0, 0.1, suffix = "m"))]
        storey_height: f32,
    },
    |overlay| overlay.storey_height
);
