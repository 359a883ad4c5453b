//! Guards who walk.

use godot::global::Error;
use godot::prelude::*;
use hunch::{Awareness, GuardSetup, Preset, RoutineKind, TargetId, Vec3};

use super::fixtures::{HunchEvidence2D, HunchEvidence3D};
use super::paths::{bounds, route};
use super::posture::{self, Rest};
use super::route::Route;
use super::steering::{Steering, first_entrance};
use super::target::{HunchTarget2D, HunchTarget3D};
use super::watcher::{COLOUR, Watcher, watcher};
use super::{Lines, Moment, Part, body, chores, lacks_world, shapes};
use crate::constants::Choice;
use crate::failure::{Outcome, Report};
use crate::profiles::{HunchGuardProfile, guard_def};
use crate::space::{Space, Spatial};
use crate::stage::{self, Deferred, Member, Membership, Stage, with_id};

/// The value of `routine` that keeps a guard at its post.
const POST: i32 = RoutineKind::Post as i32;

macro_rules! guard {
    (
        $Class:ident, $Base:ident, $Vector:ident, $Points:ident, $Target:ident, $Evidence:ident,
        $route:literal, $area:literal, $part:literal
    ) => {
        watcher! {
            /// A guard's senses and mind. Your script moves its body.
            ///
            /// Make it a child of the body, at the feet. It looks along its own -Z in 3D, and +X in
            /// 2D. Each physics frame, give the body its [member velocity], which steers it round
            /// other people, and call [method turn_body]. The scripts in `addons/hunch/samples` do that.
            /// If you only give its [member walk_goal] to a navigation agent, set its profile's
            /// `avoidance_time` to 0.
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
                /// A node for [method turn_body] to turn the way that the guard looks, from the
                /// rotation that it has at first. Put a torch under it too.
                #[export(node_path = ($part))]
                head_path: NodePath,
                /// A node that your own animation turns. The guard then sees along that node's -Z
                /// in 3D, or +X in 2D, whatever [member head_yaw] is.
                #[export(node_path = ($part))]
                eye_path: NodePath,
                /// Whether a mate who finds it stunned can bring it round. Turn this off when it
                /// dies.
                #[export]
                wakes_for_guards: bool,
                /// How far its head is turned to the right of its body, in radians. It sees that
                /// way. [method turn_body] sets this, so set it yourself only to load a game.
                #[var(usage_flags = [NONE])]
                head_yaw: f32,
                /// How far its head is tilted up, in radians. [method turn_body] sets this, so set it
                /// yourself only to load a game.
                #[var(usage_flags = [NONE])]
                head_pitch: f32,
                /// How fast [method turn_body] is turning its body to the right, in radians a
                /// second. Set it yourself only to load a game.
                #[var(usage_flags = [NONE])]
                turn_speed: f32,
                /// How far to the right of its body's front it is travelling, in radians, as of the
                /// last [method turn_body].
                #[var(no_set, usage_flags = [NONE])]
                move_yaw: f32,
                /// How fast it should go, in metres a second in 2D too.
                #[var(get, no_set, usage_flags = [NONE])]
                speed: PhantomVar<f32>,
                /// The direction in which it sees.
                #[var(get, no_set, usage_flags = [NONE])]
                facing: PhantomVar<$Vector>,
                /// The level velocity that takes it along its route. It is zero when it should
                /// stand, and while it [member teleports].
                #[var(get, no_set, usage_flags = [NONE])]
                velocity: PhantomVar<$Vector>,
                /// Where it is going, or where it stands.
                #[var(get, no_set, usage_flags = [NONE])]
                goal: PhantomVar<$Vector>,
                /// The entrance of the first teleporter on its route, or with none its
                /// [member goal]. Give this to a navigation agent.
                #[var(get, no_set, usage_flags = [NONE])]
                walk_goal: PhantomVar<$Vector>,
                /// The place to walk straight to: the next corner of its route, or a step round
                /// somebody who is in its way.
                #[var(get, no_set, usage_flags = [NONE])]
                next: PhantomVar<$Vector>,
                /// Whether it has stepped into a teleporter, whose exit is [member next]. Put its
                /// body there at once.
                #[var(get, no_set, usage_flags = [NONE])]
                teleports: PhantomVar<bool>,
                /// A point at the height of feet to turn its head towards.
                #[var(get, no_set, usage_flags = [NONE])]
                look_point: PhantomVar<$Vector>,
                /// How sure its hunt is: 1 when the target is pinned to a spot, falling to 0 as it
                /// could be anywhere.
                #[var(get, no_set, usage_flags = [NONE])]
                focus: PhantomVar<f32>,
                /// What it is reaching out to do: one of `Hunch.CHORE_*`.
                #[var(get, no_set, usage_flags = [NONE])]
                chore: PhantomVar<i32>,
                /// Where the door, the light or the mate of its [member chore] is.
                #[var(get, no_set, usage_flags = [NONE])]
                chore_place: PhantomVar<$Vector>,
                // These three are read from other nodes, which is too slow to do in every frame.
                body_radius: Option<f32>,
                route: Option<Route>,
                bounds: Option<u64>,
                // Its position and turn rate when it was last described.
                position: Vec3,
                turn_rate: f32,
                steering: Option<Steering>,
                rest: Option<Rest>,
                // Whether the world has a restored gaze, which the head's angles have yet to follow.
                has_saved_gaze: bool,
            }
            {
                /// It has something to say, of one of the kinds `Hunch.CUE_*`, about a room. The
                /// room's name is empty unless a marker gives it one.
                #[signal]
                fn cue(kind: i32, room: GString, place: $Vector);
                /// It has got to where [method send] sent it, or as near as it can.
                #[signal]
                fn arrived();
                /// It is reaching out to do one of `Hunch.CHORE_*` to `subject`: a door, a light or a
                /// mate. Hunch's own nodes then do the rest, unless you have turned that off.
                /// `subject` is null if it has no node.
                #[signal]
                fn chore_started(chore: i32, subject: Option<Gd<$Base>>);
                /// It is a civilian, and has told a guard or sounded an alarm about that place.
                #[signal]
                fn reported(place: $Vector);

                #[func]
                fn set_route_path(&mut self, path: NodePath) {
                    (self.route_path, self.route) = (path, None);
                }

                #[func]
                fn set_bounds_path(&mut self, path: NodePath) {
                    (self.bounds_path, self.bounds) = (path, None);
                }

                #[func]
                fn get_velocity(&self) -> $Vector {
                    match &self.steering {
                        Some(steering) => steering.space.outward_vector(steering.velocity),
                        None => <$Vector>::ZERO,
                    }
                }

                #[func]
                fn get_goal(&self) -> $Vector {
                    self.place(|steering| steering.goal)
                }

                #[func]
                fn get_walk_goal(&self) -> $Vector {
                    let stage = self.watcher.membership.stage();
                    let entrance = stage.and_then(|stage| {
                        let stage = stage.borrow();
                        let entrance = first_entrance(&stage, self.watcher.id, self.position)?;
                        Some(stage.settings.space.outward(entrance))
                    });
                    entrance.unwrap_or_else(|| self.get_goal())
                }

                #[func]
                fn get_teleports(&self) -> bool {
                    self.watcher.read(|order| order.teleports != 0)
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
                fn get_chore(&self) -> i32 {
                    self.watcher.read(|order| order.chore) as i32
                }

                #[func]
                fn get_chore_place(&self) -> $Vector {
                    self.place(|steering| steering.chore_place)
                }

                #[func]
                fn get_focus(&self) -> f32 {
                    self.watcher.read(|order| order.focus)
                }

                #[func]
                fn get_speed(&self) -> f32 {
                    self.watcher.read(|order| order.speed)
                }

                #[func]
                fn get_facing(&self) -> $Vector {
                    let node = self.watcher.membership.node.as_ref();
                    let facing = node.zip(self.steering.as_ref()).map(|(node, steering)| {
                        let (space, eye) = (&steering.space, self.eye(node).ok().flatten());
                        let facing = self.facing_of(space.pose_of(node).1, eye, space);
                        space.outward_vector::<$Vector>(facing).normalized_or_zero()
                    });
                    facing.unwrap_or_default()
                }

                /// Turns its body to face the way that it walks, and its head towards
                /// [member look_point]. Call it in each physics frame. Neither turns faster than
                /// its profile's `turn_rate`.
                #[func(gd_self)]
                fn turn_body(mut this: Gd<Self>, body: Gd<$Base>, delta: f32) {
                    // Turning may run a script that uses this guard, so it must not stay bound.
                    let Some(heading) = this.bind_mut().take_posture(delta) else {
                        return;
                    };
                    let node = Spatial::from(this.clone().upcast::<$Base>());
                    Spatial::from(body).turn(node.angle_along(heading));
                    let mut guard = this.bind_mut();
                    if let Ok(Some(head)) = posture::head(&node, &guard.head_path) {
                        guard.rest.take_if(|rest| rest.head != head.node().instance_id());
                        let rest = *guard.rest.get_or_insert_with(|| Rest::of(&head));
                        let (yaw, pitch) = (guard.head_yaw, guard.head_pitch);
                        drop(guard);
                        rest.aim(head, heading, yaw, pitch);
                    }
                }

                /// Turns the whole of a node that it is part of towards [member look_point], even
                /// as it walks another way. Use it in place of [method turn_body] for a drone or
                /// the like. It turns no faster than its profile's `turn_rate`.
                #[func(gd_self)]
                fn turn(mut this: Gd<Self>, node: Gd<$Base>, delta: f32) {
                    // Turning may run a script that uses this guard, so it must not stay bound.
                    let angle = this.bind_mut().angle_to_turn(delta);
                    if let Some(angle) = angle {
                        Spatial::from(node).turn(angle);
                    }
                }

                /// The corners that it has yet to pass on the way to its goal.
                #[func]
                fn get_route(&mut self) -> $Points {
                    let route = with_id(self, |stage, id| {
                        let corners = stage.world.read(|world| world.route(id).map(Vec::from))?;
                        let outward = |corner| stage.settings.space.outward::<$Vector>(corner);
                        Ok(corners.into_iter().map(outward).collect())
                    });
                    route.logged().unwrap_or_default()
                }

                /// Has it stand at a place while calm, looking along a direction. This sets
                /// [member routine] to Post.
                #[func]
                fn set_post(&mut self, place: $Vector, facing: $Vector) -> Error {
                    let posted = with_id(self, |stage, id| {
                        stage.world.write(|world| {
                            world.set_guard_post(
                                id,
                                stage.settings.space.inward(place),
                                stage.settings.space.inward_vector(facing),
                            )
                        })
                    });
                    posted.map(|()| self.routine = POST).status()
                }

                /// Sends it to a place, at a run or a walk, and keeps it there until
                /// [method release]. It goes on perceiving, but joins no hunt.
                #[func]
                fn send(&mut self, place: $Vector, #[opt(default = false)] is_running: bool) -> Error {
                    with_id(self, |stage, id| {
                        let place = stage.settings.space.inward(place);
                        stage.world.write(|world| world.send_guard(id, place, is_running))
                    })
                    .status()
                }

                /// Lets your script move it until [method release]. It goes on perceiving, but joins
                /// no hunt, and its [member velocity] is zero.
                #[func]
                fn drive(&mut self) -> Error {
                    with_id(self, |stage, id| stage.world.write(|world| world.drive_guard(id))).status()
                }

                /// Gives it back to its squad, after [method send] or [method drive].
                #[func]
                fn release(&mut self) -> Error {
                    with_id(self, |stage, id| stage.world.write(|world| world.release_guard(id))).status()
                }

                /// It cannot get to its goal, and should take another. A guard that makes no
                /// headway for two seconds does so by itself.
                #[func]
                fn report_unreachable(&mut self) -> Error {
                    with_id(self, |stage, id| {
                        stage.world.write(|world| world.report_unreachable(id))
                    })
                    .status()
                }
            }
        }

        impl $Class {
            fn eye(&self, node: &Spatial) -> Outcome<Option<Spatial>> {
                posture::part(node, "eye_path", &self.eye_path)
            }

            /// The way that it sees, in the metres of `space`, when its node faces `forwards`.
            fn facing_of(&self, forwards: Vec3, eye: Option<Spatial>, space: &Space) -> Vec3 {
                match eye {
                    Some(eye) => space.pose_of(&eye).1,
                    None => posture::facing(forwards, self.head_yaw, self.head_pitch),
                }
            }

            /// Keeps the angles of its next posture, and gives the global heading for its body.
            fn take_posture(&mut self, seconds: f32) -> Option<Vec3> {
                let (stage, _) = self.watcher.membership.stage().zip(self.watcher.order)?;
                let stage = stage.borrow();
                let (space, id) = (&stage.settings.space, self.watcher.id);
                let heading = space.pose_of(self.watcher.membership.spatial()).1;
                let posture = (stage.world)
                    .read(|world| world.posture(id, heading, self.turn_speed, seconds))
                    .ok()?;
                (self.head_yaw, self.head_pitch) = (posture.head_yaw, posture.head_pitch);
                (self.turn_speed, self.move_yaw) = (posture.turn_speed, posture.move_yaw);
                self.has_saved_gaze = false;
                Some(space.outward_vector(posture.heading))
            }

            fn angle_to_turn(&mut self, seconds: f32) -> Option<f32> {
                (self.head_yaw, self.head_pitch, self.has_saved_gaze) = (0.0, 0.0, false);
                let (steering, node) = (self.steering.as_ref()?, self.watcher.membership.spatial());
                let look_point = steering.space.outward(steering.look_point);
                Some(node.angle_to(look_point, steering.turn_rate * seconds))
            }

            /// Reads the route and the bounds if their paths are new. A path that leads nowhere is
            /// tried again in each frame, since its node may be added later.
            fn follow_paths(&mut self, space: &Space) -> Outcome {
                let node = self.watcher.membership.spatial();
                let mut outcome = Ok(());
                if self.routine == POST {
                    self.route = None;
                } else if self.route.is_none() {
                    let found = route(node, &self.route_path, space);
                    outcome = found.map(|route| self.route = Some(route));
                }
                if self.bounds.is_none() {
                    let found = bounds(node, &self.bounds_path);
                    outcome = outcome.and(found.map(|key| self.bounds = Some(key)));
                }
                outcome
            }

            /// One of its order's places. Before its first order, each is where it stands.
            fn place(&self, field: fn(&Steering) -> Vec3) -> $Vector {
                match &self.steering {
                    Some(steering) => steering.space.outward(field(steering)),
                    None if self.base().is_inside_tree() => self.base().get_global_position(),
                    None => self.base().get_position(),
                }
            }
        }

        #[godot_dyn]
        impl Member for $Class {
            fn membership(&mut self) -> &mut Membership {
                &mut self.watcher.membership
            }

            fn is_person(&self) -> bool {
                true
            }

            fn sync(&mut self, stage: &mut Stage) -> Outcome {
                let paths = self.follow_paths(&stage.settings.space);
                let (node, key) = (
                    self.watcher.membership.spatial(),
                    self.watcher.membership.key,
                );
                let (position, forwards) = stage.settings.space.pose_of(node);
                let (eye, head) = (self.eye(node), posture::head(node, &self.head_path));
                let facing =
                    self.facing_of(forwards, eye.clone().ok().flatten(), &stage.settings.space);
                let measure = || body::radius(node, &stage.settings.space);
                let route = self.route.as_ref();
                let setup = GuardSetup {
                    position,
                    // A facing of zero keeps the one that the world has.
                    facing: if self.has_saved_gaze { Vec3::ZERO } else { facing },
                    body_radius: *self.body_radius.get_or_insert_with(measure),
                    // A guard whose route cannot be found waits where it is.
                    routine: route.map_or(RoutineKind::Post, |_| RoutineKind::Patrol),
                    turns_back: route.is_some_and(|route| route.turns_back).into(),
                    ..GuardSetup::default()
                };
                let stops = route.map_or(&[][..], |route| &route.stops);
                let def = stage.guard_def(self.profile.as_ref());
                let (squad, bounds) = (stage.squad(&self.squad_name)?, self.bounds.unwrap_or(0));
                self.watcher.id = stage.sync(|members, world| {
                    members.sync_guard(world, key, squad, bounds, &setup, &def, stops)
                })?;
                (self.watcher.squad, self.position) = (squad, position);
                self.turn_rate = def.turn_rate;
                paths.and(eye).and(head).map(drop)
            }

            fn after_step(&mut self, stage: &Stage, seconds: f32, deferred: &mut Deferred) {
                self.has_saved_gaze = false;
                let before = self.watcher.order;
                let order = self.watcher.after_step(stage, deferred);
                let space = &stage.settings.space;
                let steering = Steering::new(space, self.position, order, self.turn_rate, seconds);
                self.steering = Some(steering);
                if let Some(order) = order {
                    let guard = self.watcher.membership.spatial().node();
                    chores::request(stage, &guard, (before, order), deferred);
                }
            }

            fn resume(&mut self) {
                self.has_saved_gaze = self.eye_path.is_empty();
            }

            fn reset(&mut self) {
                (self.watcher, self.steering, self.has_saved_gaze) = Default::default();
                (self.body_radius, self.route, self.bounds) = Default::default();
            }

            fn watcher(&self) -> Option<&Watcher> {
                Some(&self.watcher)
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
                    route(node, &self.route_path, &Space::default()).err(),
                    bounds(node, &self.bounds_path).err(),
                    posture::head(node, &self.head_path).err(),
                    self.eye(node).err(),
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
    "HunchArea2D",
    "Node2D"
);
guard!(
    HunchGuard3D,
    Node3D,
    Vector3,
    PackedVector3Array,
    HunchTarget3D,
    HunchEvidence3D,
    "HunchPatrolRoute3D",
    "HunchArea3D",
    "Node3D"
);
