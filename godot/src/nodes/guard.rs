//! Guards who walk.

use godot::global::Error;
use godot::prelude::*;
use hunch::{Awareness, FixtureId, Order, Preset, SquadId, Stop, TargetId, Vec3};

use super::fixtures::{HunchEvidence2D, HunchEvidence3D};
use super::target::{HunchTarget2D, HunchTarget3D};
use super::watcher::{COLOUR, Watcher, watcher};
use super::{Lines, Moment, Part, body, lacks_world, route, shapes};
use crate::constants::Choice;
use crate::failure::{Failure, Outcome, Report};
use crate::profiles::{HunchGuardProfile, guard_def};
use crate::space::{Space, Spatial, convert};
use crate::stage::{self, Cues, Member, Role, Seat, Sent, Stage, with_id};

/// The value of `routine` that keeps a guard at its post.
const POST: i32 = 1;

/// An order, as a script needs it.
struct Steering {
    velocity: Vec3,
    goal: Vec3,
    next: Vec3,
    look_point: Vec3,
    turn_rate: f32,
}

impl Steering {
    fn new(
        space: &Space,
        position: Vec3,
        order: Option<Order>,
        turn_rate: f32,
        seconds: f32,
    ) -> Self {
        let place = |field: fn(Order) -> Vec3| space.outward(order.map_or(position, field));
        let velocity = order.map_or(Vec3::ZERO, |order| {
            let ahead = (order.next - position).with_y(0.0);
            // Never past the corner, however long the frame.
            ahead.normalize_or_zero() * order.speed.min(ahead.length() / seconds)
        });
        Self {
            velocity: space.outward_vector(velocity),
            goal: place(|order| order.goal),
            next: place(|order| order.next),
            look_point: place(|order| order.look_at),
            turn_rate,
        }
    }
}

/// The node of a class at a path, if there is a path.
fn linked(
    node: &Spatial,
    property: &str,
    path: &NodePath,
    class: &str,
) -> Outcome<Option<Gd<Node>>> {
    let class = format!("{class}{}", node.suffix());
    match node
        .node()
        .get_node_or_null(path)
        .filter(|found| found.is_class(&class))
    {
        None if !path.is_empty() => Err(Failure::unconfigured(format_args!(
            "{property}: there is no {class} at \"{path}\""
        ))),
        found => Ok(found),
    }
}

fn stops(node: &Spatial, path: &NodePath, space: &Space) -> Outcome<Vec<Stop>> {
    let route = linked(node, "route_path", path, "HunchPatrolRoute")?;
    Ok(route
        .map(|route| route::stops(&route, space))
        .unwrap_or_default())
}

fn bounds(node: &Spatial, path: &NodePath) -> Outcome<Option<Gd<Node>>> {
    match linked(node, "bounds_path", path, "HunchArea")? {
        Some(area) if area.get("kind") != (hunch::AreaKind::Bounds as i32).to_variant() => Err(
            Failure::unconfigured("bounds_path: that area's kind is not Bounds"),
        ),
        area => Ok(area),
    }
}

macro_rules! guard {
    (
        $Class:ident, $Base:ident, $Vector:ident, $Points:ident, $Target:ident, $Evidence:ident,
        $route:literal, $area:literal
    ) => {
        watcher! {
            /// A guard's senses and mind. Your script moves its body.
            ///
            /// Make it a child of the body, at the feet. It looks along its own -Z in 3D, and +X in
            /// 2D. Each physics frame, give the body its [member velocity], or give a navigation
            /// agent its [member goal], and call [method turn]. The scripts in
            /// `addons/hunch/samples` do that.
            ///
            /// Positions and velocities are global, and in pixels in 2D.
            $Class: $Base, $Vector, $Target, $Evidence
            {
                /// Its body, senses and temper. With none, it has the defaults for the world's
                /// difficulty.
                #[export]
                profile: Option<Gd<HunchGuardProfile>>,
                /// What it does while calm. On patrol it walks its route, or with none goes to
                /// whatever has been unwatched longest. At a post it stands where it was when it
                /// took that up.
                #[export(enum = (Patrol, Post))]
                routine: i32,
                /// The patrol route that it walks. Assign it again after changing the route's
                /// stops.
                #[export(node_path = ($route))]
                #[var(set)]
                route_path: NodePath,
                /// An area of the kind Bounds, which it never leaves.
                #[export(node_path = ($area))]
                #[var(set)]
                bounds_path: NodePath,
                /// The level velocity that takes it along its route. It is zero when it should
                /// stand.
                #[var(get, no_set, usage_flags = [NONE])]
                velocity: PhantomVar<$Vector>,
                /// Where it is going, or where it stands. Give this to a navigation agent.
                #[var(get, no_set, usage_flags = [NONE])]
                goal: PhantomVar<$Vector>,
                /// The next corner of its route, which it can walk straight to.
                #[var(get, no_set, usage_flags = [NONE])]
                next: PhantomVar<$Vector>,
                /// A point at the height of feet to turn its head towards.
                #[var(get, no_set, usage_flags = [NONE])]
                look_point: PhantomVar<$Vector>,
                /// How sure its hunt is: 1 when the target is pinned to a spot, falling to 0 as it
                /// could be anywhere.
                #[var(get, no_set, usage_flags = [NONE])]
                focus: PhantomVar<f32>,
                body_radius: Option<f32>,
                steering: Option<Steering>,
                sent_position: Vec3,
                sent_routine: Sent<i32>,
                sent_bounds: Sent<u64>,
                bounds: Option<Option<InstanceId>>,
            }
            {
                #[func]
                fn set_route_path(&mut self, path: NodePath) {
                    self.route_path = path;
                    if self.routine != POST {
                        self.sent_routine = Sent::default();
                    }
                }

                #[func]
                fn set_bounds_path(&mut self, path: NodePath) {
                    (self.bounds_path, self.bounds) = (path, None);
                }

                #[func]
                fn get_velocity(&self) -> $Vector {
                    convert(
                        self.steering
                            .as_ref()
                            .map_or(Vec3::ZERO, |steering| steering.velocity),
                    )
                }

                #[func]
                fn get_goal(&self) -> $Vector {
                    self.place(|steering| steering.goal)
                }

                #[func]
                fn get_next(&self) -> $Vector {
                    self.place(|steering| steering.next)
                }

                #[func]
                fn get_look_point(&self) -> $Vector {
                    self.place(|steering| steering.look_point)
                }

                #[func]
                fn get_focus(&self) -> f32 {
                    self.watcher.read(|order| order.focus)
                }

                /// Turns a node that it is part of, such as its body or its head, so that it comes
                /// to look at [member look_point]. It turns no faster than its profile's
                /// `turn_rate`.
                #[func(gd_self)]
                fn turn(this: Gd<Self>, node: Gd<$Base>, delta: f32) {
                    // Turning may run a script, so the guard is let go of first.
                    let angle = this.bind().angle_to_turn(delta);
                    if let Some(angle) = angle {
                        Spatial::from(node).turn(angle);
                    }
                }

                /// The corners that it has yet to pass on the way to its goal.
                #[func]
                fn get_route(&mut self) -> $Points {
                    let route = with_id(self, |stage, id| {
                        stage.with(|world| {
                            Ok(world
                                .route(id)?
                                .iter()
                                .map(|&corner| stage.space.outward::<$Vector>(corner))
                                .collect())
                        })
                    });
                    route.logged().unwrap_or_default()
                }

                /// Has it stand at a place while calm, looking along a direction. This sets
                /// [member routine] to Post.
                #[func]
                fn set_post(&mut self, place: $Vector, facing: $Vector) -> Error {
                    let posted = with_id(self, |stage, id| {
                        stage.with(|world| {
                            world.set_guard_post(
                                id,
                                stage.space.inward(place),
                                stage.space.inward_vector(facing),
                            )
                        })
                    });
                    posted
                        .map(|()| (self.routine, self.sent_routine) = (POST, Sent::of(POST)))
                        .status()
                }

                /// It cannot get to its goal, and should take another. A guard that makes no
                /// headway for two seconds does so by itself.
                #[func]
                fn report_unreachable(&mut self) -> Error {
                    with_id(self, |stage, id| {
                        stage.with(|world| world.report_unreachable(id))
                    })
                    .status()
                }
            }
        }

        impl $Class {
            fn angle_to_turn(&self, seconds: f32) -> Option<f32> {
                let (steering, node) = (self.steering.as_ref()?, self.watcher.seat.spatial());
                Some(node.angle_to(steering.look_point, steering.turn_rate * seconds))
            }

            /// The id of the area at `bounds_path`, or 0.
            fn bounds_id(&mut self, stage: &Stage) -> Outcome<u64> {
                if self.bounds.is_none() {
                    let area = bounds(self.watcher.seat.spatial(), &self.bounds_path)?;
                    self.bounds = Some(area.map(|area| area.instance_id()));
                }
                Ok(self.bounds.flatten().map_or(0, |area| stage.id_of(area)))
            }

            /// Before its first order, every place is where it stands.
            fn place(&self, field: fn(&Steering) -> Vec3) -> $Vector {
                match &self.steering {
                    Some(steering) => convert(field(steering)),
                    None if self.base().is_inside_tree() => self.base().get_global_position(),
                    None => self.base().get_position(),
                }
            }
        }

        #[godot_dyn]
        impl Member for $Class {
            fn seat(&mut self) -> &mut Seat {
                &mut self.watcher.seat
            }

            fn role(&self) -> Role {
                Role::Watcher
            }

            fn send(&mut self, stage: &mut Stage) -> Outcome {
                let node = self.watcher.seat.spatial();
                let (position, facing) = stage.space.pose_of(node);
                self.sent_position = position;
                let mut def = stage.guard_def(self.profile.as_ref());
                let radius = *self
                    .body_radius
                    .get_or_insert_with(|| body::radius(node, &stage.space));
                // A negative value is left for the world to refuse.
                if def.radius >= 0.0 {
                    def.radius = def.radius.max(radius);
                }
                if self
                    .watcher
                    .send(stage, &self.squad, def, (position, facing))?
                {
                    (self.sent_routine, self.sent_bounds, self.bounds) = Default::default();
                }
                let id = self.watcher.id();
                self.sent_routine
                    .update(self.routine, |&routine| match routine {
                        POST => stage.with(|world| world.set_guard_post(id, position, facing)),
                        _ => {
                            let node = self.watcher.seat.spatial();
                            let stops = stops(node, &self.route_path, &stage.space)?;
                            stage.with(|world| world.set_guard_patrol(id, &stops))
                        }
                    })?;
                let area = self.bounds_id(stage)?;
                self.sent_bounds.update(area, |&area| {
                    stage.with(|world| world.set_guard_bounds(id, FixtureId::from(area)))
                })
            }

            fn receive(&mut self, stage: &Stage, seconds: f32, cues: &mut Cues) {
                let order = self.watcher.receive(stage, cues);
                let (position, turn_rate) = (self.sent_position, self.watcher.turn_rate());
                self.steering = Some(Steering::new(
                    &stage.space,
                    position,
                    order,
                    turn_rate,
                    seconds,
                ));
                if let Some(door) = order.and_then(|order| stage.node_of(order.door)) {
                    super::door::knock(door, self.watcher.seat.spatial().node(), cues);
                }
            }

            fn retire(&mut self) {
                (self.steering, self.body_radius) = (None, None);
            }

            fn order(&self) -> Option<(SquadId, Order)> {
                self.watcher.order()
            }

            fn variety(&self) -> String {
                self.squad.to_string()
            }

            fn resume(&mut self, stage: &mut Stage, id: u64) {
                self.watcher.resume(stage, &self.squad, id);
                // The save has its routine, and sending that again would drop its plan.
                self.sent_routine = Sent::of(self.routine);
                // The save's bounds may not be the node's, so those are found now and sent again.
                // The next frame logs a wrong path.
                (self.sent_bounds, self.bounds) = Default::default();
                drop(self.bounds_id(stage));
            }
        }

        #[godot_dyn]
        impl Part for $Class {
            fn notice(&mut self, this: Gd<Node>, moment: Moment) {
                stage::notice(self, this, moment);
            }

            fn outline(&self, node: &Spatial, space: &Space) -> (Color, Lines) {
                let def = guard_def(self.profile.as_ref(), Preset::Normal);
                let (position, facing) = space.pose_of(node);
                let eye = position + Vec3::Y * def.eye_height;
                let zones = def
                    .zones()
                    .iter()
                    .flat_map(|zone| shapes::zone(eye, facing, zone));
                (
                    COLOUR,
                    zones
                        .chain(shapes::ring(position, def.radius, 12))
                        .chain([[position, eye]])
                        .collect(),
                )
            }

            fn warnings(&self, node: &Spatial) -> Vec<String> {
                let failures = [
                    stops(node, &self.route_path, &Space::default()).err(),
                    bounds(node, &self.bounds_path).err(),
                ];
                let unused = (self.routine == POST && !self.route_path.is_empty()).then(|| {
                    "It has a route, but its routine is Post, so it will not walk it.".into()
                });
                let messages = failures
                    .into_iter()
                    .flatten()
                    .map(|failure| failure.message);
                messages
                    .chain(
                        [lacks_world(node), body::hovers(node), unused]
                            .into_iter()
                            .flatten(),
                    )
                    .collect()
            }
        }
    };
}

guard!(
    HunchGuard2D,
    Node2D,
    Vector2,
    PackedVector2Array,
    HunchTarget2D,
    HunchEvidence2D,
    "HunchPatrolRoute2D",
    "HunchArea2D"
);
guard!(
    HunchGuard3D,
    Node3D,
    Vector3,
    PackedVector3Array,
    HunchTarget3D,
    HunchEvidence3D,
    "HunchPatrolRoute3D",
    "HunchArea3D"
);
