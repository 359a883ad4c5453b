//! Turns clicks into edits of a graph, the same way in the editor and in a game.

use godot::classes::{
    Camera3D, InputEvent, InputEventKey, InputEventMouseButton, InputEventMouseMotion,
    PhysicsRayQueryParameters3D,
};
use godot::global::{Key, MouseButton};
use godot::prelude::*;
use hunch::{Access, Builder, Link, Node as Waypoint, Vec3};

use crate::failure::{Outcome, Report};
use crate::graph::{move_waypoint, waypoint};
use crate::nodes::{Lines, shapes};
use crate::space::Space;

/// How near a click must be to a waypoint, and how far the mouse must go to drag one, in pixels.
const PICK_RADIUS: f32 = 14.0;
const DRAG_START: f32 = 4.0;

const RAY_LENGTH: f32 = 4000.0;

/// How a graph is being looked at.
pub enum Lens {
    /// From global positions to the screen.
    Flat(Transform2D),
    Solid(Gd<Camera3D>),
}

impl Lens {
    fn to_screen(&self, space: &Space, point: Vec3) -> Option<Vector2> {
        match self {
            Self::Flat(view) => Some(*view * space.outward::<Vector2>(point)),
            Self::Solid(camera) => {
                let point = space.outward(point);
                (!camera.is_position_behind(point)).then(|| camera.unproject_position(point))
            }
        }
    }

    /// The floor under the mouse: a collision shape, or else the level plane at `height`.
    fn to_floor(&self, space: &Space, mouse: Vector2, height: f32) -> Option<Vec3> {
        let camera = match self {
            Self::Flat(view) => return Some(space.inward(view.affine_inverse() * mouse)),
            Self::Solid(camera) => camera,
        };
        let (from, along) = (
            camera.project_ray_origin(mouse),
            camera.project_ray_normal(mouse),
        );
        let query = PhysicsRayQueryParameters3D::create(from, from + along * RAY_LENGTH)?;
        let hit = camera
            .get_world_3d()?
            .get_direct_space_state()?
            .intersect_ray(&query);
        let plane = Plane::from_point_normal(space.outward(Vec3::Y * height), Vector3::UP);
        let point = hit.get("position").and_then(|point| point.try_to().ok());
        Some(space.inward(point.or(plane.intersect_ray(from, along))?))
    }
}

/// What an input event came to.
pub enum Response {
    Ignored,
    Handled,
    /// The name of a finished edit, and the graph's JSON before it.
    Edited(&'static str, GString),
}

struct Drag {
    start: Vector2,
    /// The graph's JSON before it, once the mouse has gone far enough.
    before: Option<GString>,
}

#[derive(Default)]
pub struct Tool {
    selected: Option<u32>,
    drag: Option<Drag>,
}

impl Tool {
    pub fn handle(
        &mut self,
        event: &Gd<InputEvent>,
        graph: &mut Builder,
        space: &Space,
        lens: &Lens,
    ) -> Response {
        // An undo may have taken it away.
        self.selected
            .take_if(|&mut id| waypoint(graph, id).is_err());
        let height = self
            .selected
            .and_then(|id| waypoint(graph, id).ok())
            .map_or(0.0, |waypoint| waypoint.position.y);
        let floor = |mouse| lens.to_floor(space, mouse, height);

        if let Ok(motion) = event.clone().try_cast::<InputEventMouseMotion>() {
            return self.drag(graph, motion.get_position(), floor);
        }
        if let Ok(key) = event.clone().try_cast::<InputEventKey>() {
            return match (
                key.get_keycode(),
                self.selected.filter(|_| key.is_pressed()),
            ) {
                (Key::DELETE | Key::BACKSPACE, Some(id)) => self.delete(graph, id),
                (Key::ESCAPE, Some(_)) => self.select(None),
                _ => Response::Ignored,
            };
        }
        // With Alt, the editor's camera has the mouse.
        let Some(click) = event
            .clone()
            .try_cast::<InputEventMouseButton>()
            .ok()
            .filter(|click| !click.is_alt_pressed())
        else {
            return Response::Ignored;
        };
        let mouse = click.get_position();
        let distance = |(id, waypoint): (u32, Waypoint)| {
            Some((
                lens.to_screen(space, waypoint.position)?.distance_to(mouse),
                id,
            ))
        };
        let near = graph
            .waypoints()
            .filter_map(distance)
            .filter(|near| near.0 <= PICK_RADIUS);
        let picked = near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|near| near.1);
        match (
            click.get_button_index(),
            click.is_pressed(),
            picked,
            self.selected,
        ) {
            (MouseButton::LEFT, false, ..) => match self.drag.take() {
                Some(Drag {
                    before: Some(before),
                    ..
                }) => Response::Edited("Move Waypoint", before),
                _ => Response::Handled,
            },
            (button @ (MouseButton::LEFT | MouseButton::RIGHT), true, Some(to), Some(from))
                if click.is_shift_pressed() && from != to =>
            {
                let link = Link {
                    from,
                    to,
                    one_way: click.is_command_or_control_pressed().into(),
                    access: match button {
                        MouseButton::RIGHT => Access::Teleporter,
                        _ => Access::Everyone,
                    },
                };
                self.selected = Some(to);
                edit(graph, "Link Waypoints", |builder| {
                    toggle_link(builder, link)
                })
            }
            (MouseButton::LEFT, true, Some(id), _) => {
                self.drag = Some(Drag {
                    start: mouse,
                    before: None,
                });
                self.select(Some(id))
            }
            (MouseButton::LEFT, true, None, last) => {
                floor(mouse).map_or(Response::Handled, |position| {
                    edit(graph, "Add Waypoint", |builder| {
                        let id = *self.selected.insert(builder.add(&Waypoint::at(position))?);
                        Ok(last.map_or(Ok(()), |last| builder.link(&Link::two_way(last, id)))?)
                    })
                })
            }
            // A repeated click for a teleporter lands on the selected waypoint, and must not delete it.
            (MouseButton::RIGHT, true, Some(id), _) if click.is_shift_pressed() => {
                self.select(Some(id))
            }
            (MouseButton::RIGHT, true, Some(id), _) => self.delete(graph, id),
            _ => Response::Ignored,
        }
    }

    fn select(&mut self, waypoint: Option<u32>) -> Response {
        self.selected = waypoint;
        Response::Handled
    }

    fn delete(&mut self, graph: &mut Builder, id: u32) -> Response {
        (self.selected, self.drag) = (None, None);
        edit(graph, "Delete Waypoint", |builder| Ok(builder.remove(id)?))
    }

    fn drag(
        &mut self,
        graph: &mut Builder,
        mouse: Vector2,
        floor: impl Fn(Vector2) -> Option<Vec3>,
    ) -> Response {
        let Some((drag, id)) = self.drag.as_mut().zip(self.selected) else {
            return Response::Ignored;
        };
        if drag.before.is_some() || mouse.distance_to(drag.start) >= DRAG_START {
            drag.before
                .get_or_insert_with(|| GString::from(&graph.to_json()));
            floor(mouse).and_then(|position| move_waypoint(graph, id, position).logged());
        }
        Response::Handled
    }

    /// In the graph's own metres.
    pub fn outline(&self, graph: &Builder) -> Lines {
        let places: std::collections::HashMap<u32, Vec3> = graph
            .waypoints()
            .map(|(id, waypoint)| (id, waypoint.position))
            .collect();
        let mut lines: Lines = graph
            .waypoints()
            .flat_map(|(_, waypoint)| shapes::marker(waypoint.position, 0.25))
            .collect();
        for link in graph.links() {
            let [from, to] = [link.from, link.to].map(|id| places[&id]);
            match link.access.teleports() {
                true => lines.extend(shapes::dashes(from, to)),
                false => lines.push([from, to]),
            }
            if link.one_way != 0 {
                lines.extend(shapes::arrowhead(from, to));
            }
        }
        lines.extend(graph.walls().iter().map(|wall| [wall.from, wall.to]));
        lines.extend(
            self.selected
                .and_then(|id| places.get(&id))
                .into_iter()
                .flat_map(|&place| shapes::ring(place, 0.5, 16)),
        );
        lines
    }
}

pub fn edit(
    graph: &mut Builder,
    action: &'static str,
    change: impl FnOnce(&mut Builder) -> Outcome,
) -> Response {
    let before = GString::from(&graph.to_json());
    change(graph)
        .logged()
        .map_or(Response::Handled, |()| Response::Edited(action, before))
}

/// Makes that link, or takes it away if it is already there.
fn toggle_link(builder: &mut Builder, wanted: Link) -> Outcome {
    let Link { from, to, .. } = wanted;
    let joins = |link: &Link| match wanted.one_way {
        0 => [(from, to), (to, from)].contains(&(link.from, link.to)),
        _ => link.one_way != 0 && (link.from, link.to) == (from, to),
    };
    let is_it = |link: Link| joins(&link) && link.access.teleports() == wanted.access.teleports();
    let is_there = builder.links().any(is_it);
    Ok(match is_there {
        true => builder.unlink(from, to),
        false => builder.link(&wanted),
    }?)
}
