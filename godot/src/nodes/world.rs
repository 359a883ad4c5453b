//! The node that runs a scene's world.

use godot::classes::{AStar2D, AStar3D, Os};
use godot::global::Error;
use godot::prelude::*;
use hunch::{
    Builder, LevelDef, NoiseKind, Preset, SquadDef, SquadId, TargetId, Vec3, World, WorldDef,
};

use super::{Lines, Moment, Part, is_editor};
use crate::baking;
use crate::constants::Choice;
use crate::failure::{Failure, Outcome, Report};
use crate::graph::HunchGraph;
use crate::import::{Scene, astar};
use crate::level::HunchLevel;
use crate::profiles::{HunchSquadProfile, HunchWorldProfile, squad_def, world_def};
use crate::space::{PIXELS_PER_METRE, Space, Spatial};
use crate::stage::{self, Shared, Stage};
use crate::world::HunchWorld;

/// The most physics rays in a frame. It is enough for a crowd of guards, and each takes a few
/// microseconds.
const MAX_RAYS: u32 = 16;

/// The group of the worlds' nodes that are in the tree.
const WORLDS: &str = "_hunch_worlds";

/// The properties of a world's node, whether it is 2D or 3D.
pub struct Settings {
    pub space: Space,
    pub difficulty: Preset,
    profile: Option<Gd<HunchWorldProfile>>,
    squad_profile: Option<Gd<HunchSquadProfile>>,
    squad_overrides: VarDictionary,
    pub scene_lights: bool,
    pub max_rays: u32,
    pub record_seconds: f32,
    source: i32,
    pub collision_mask: u32,
    navigation_layers: u32,
    def: Outcome<LevelDef>,
}

impl Settings {
    pub fn scene(&self, world: &Spatial) -> Scene {
        Scene {
            world: world.clone(),
            space: self.space,
            source: self.source,
            collision_mask: self.collision_mask,
            navigation_layers: self.navigation_layers,
            def: self.def.clone(),
        }
    }

    pub fn world_def(&self) -> Outcome<WorldDef> {
        Ok(WorldDef {
            max_rays: self.max_rays,
            ..world_def(self.profile.as_ref())?
        })
    }

    pub fn squad_def(&self, name: &str) -> SquadDef {
        let own = (self.squad_overrides.get(name)).and_then(|profile| profile.try_to().ok());
        let profile = own.as_ref().or(self.squad_profile.as_ref());
        squad_def(profile, self.difficulty)
    }
}

/// A world's node, whether it is 2D or 3D.
pub trait Host {
    /// `this` is the node itself, which must be in the tree.
    fn settings(&self, this: &Spatial) -> Settings;
    fn stage(&self) -> Option<Shared>;
}

pub fn host(node: &Gd<Node>) -> Option<DynGd<Node, dyn Host>> {
    node.clone().try_dynify().ok()
}

/// The world that a node belongs to. Among those of its dimension and viewport, that is the one
/// with which it shares the longest path from the root.
pub fn world_for(node: &Spatial) -> Option<Gd<Node>> {
    let own = node.node();
    let worlds = own.get_tree_or_null()?.get_nodes_in_group(WORLDS);
    let worlds: Vec<Gd<Node>> = (worlds.iter_shared())
        .filter(|world| Spatial::of(world).is_some_and(|world| world.is_flat() == node.is_flat()))
        .filter(|world| world.get_viewport() == own.get_viewport())
        .collect();
    std::iter::successors(Some(own), |node| node.get_parent()).find_map(|ancestor| {
        let is_within = |world: &&Gd<Node>| **world == ancestor || ancestor.is_ancestor_of(*world);
        worlds.iter().find(is_within).cloned()
    })
}

/// The squad that has `name`. If that is empty, every squad that has a name, in order of name.
fn squads_named(stage: &mut Stage, name: &StringName) -> Outcome<Vec<SquadId>> {
    stage.sync_all();
    let name = name.to_string();
    let squads = stage.world.read(|world| {
        let is_wanted = |own: &str| !own.is_empty() && (name.is_empty() || own == name);
        let mut squads = Vec::from_iter(world.squads());
        squads.retain(|&squad| world.name(squad).is_ok_and(is_wanted));
        squads.sort_by_key(|&squad| world.name(squad).ok());
        Ok(squads)
    })?;
    if squads.is_empty() && !name.is_empty() {
        return Err(Failure::invalid(format_args!(
            "squad: no guard is in {name:?}"
        )));
    }
    Ok(squads)
}

/// A graph in the world's metres, from what a script passed.
fn graph_of(source: &Variant, space: &Space) -> Outcome<Builder> {
    if let Ok(graph) = source.try_to::<Gd<HunchGraph>>() {
        Ok(graph.bind().builder.clone())
    } else if let Ok(points) = source.try_to::<Gd<AStar2D>>() {
        astar::read_2d(points, |point| space.inward(point))
    } else if let Ok(points) = source.try_to::<Gd<AStar3D>>() {
        astar::read_3d(points, |point| space.inward(point))
    } else {
        Err(Failure::invalid(
            "graph: is not a HunchGraph, an AStar2D or an AStar3D",
        ))
    }
}

fn level_warnings(level: Option<&Gd<HunchLevel>>, is_stale: bool) -> Option<String> {
    let level = level?.bind();
    match level.level {
        None => Some(
            "Its level is empty. Press Bake, or clear the level to bake when the game starts."
                .into(),
        ),
        Some(_) => is_stale
            .then(|| baking::STALE.into())
            .or_else(|| level.split()),
    }
}

macro_rules! world {
    (
        $Class:ident, $Base:ident, $Vector:ident, $Points:ident, $physics:ident, $navigation:ident,
        ($($sources:tt)*), { $($scale:tt)* }, $units_per_metre:expr
    ) => {
        /// Runs the guards of a scene. Add one, and Hunch's other nodes find it by themselves.
        ///
        /// It steps in each physics frame, before any `_physics_process`, and follows pausing and
        /// the time scale. It makes its level from the scene's waypoints, navigation regions or
        /// tiles, and takes walls from static collision shapes. Press Bake to do that in the
        /// editor, or leave [member level] empty to have it done when the game starts.
        ///
        /// The level is measured from this node, so move it only with the whole scene.
        #[derive(GodotClass)]
        #[class(init, tool, base = $Base)]
        pub struct $Class {
            /// The baked level. Assigning another in play keeps every guard and hunt.
            #[export]
            #[var(set)]
            level: Option<Gd<HunchLevel>>,
            $($scale)*
            /// The defaults for guards and squads that have no profile: one of
            /// `Hunch.DIFFICULTY_*`. A player who runs and hides gets away about 70%, 40% or 15% of
            /// the time.
            #[export(enum = (Easy, Normal, Hard))]
            #[var(set)]
            #[init(val = Preset::Normal as i32)]
            difficulty: i32,
            /// Its light and sound, and what guards assume about the player's speed.
            #[export]
            profile: Option<Gd<HunchWorldProfile>>,
            /// How its squads search.
            #[export]
            squad_profile: Option<Gd<HunchSquadProfile>>,
            /// A [HunchSquadProfile] for each squad that differs, by the squad's name.
            #[export]
            squad_overrides: VarDictionary,
            /// Whether the scene's own point and spot lights count as lamps. They add to the
            /// profile's `ambient_light`, so lower that from 1 for them to matter. A light that has
            /// a HunchLamp child is left to that lamp.
            ///
            /// A new world turns this on as it first enters the tree, unless you have set it. A
            /// world in a scene that was saved without it keeps it off.
            #[export]
            #[var(set)]
            scene_lights: bool,
            // Godot saves no property that is at its default, so the default must be what scenes
            // from before this property expect.
            has_chosen_lights: bool,
            /// Whether guards also cast physics rays, so that crates and lorries that move can hide
            /// a target. Guards then no longer trust one look to clear a place.
            #[export]
            physics_rays: bool,
            /// The physics layers that stop sight and sound. Static shapes on them are baked, and
            /// others count if [member physics_rays] is on. Guards' and targets' own bodies never
            /// count.
            #[export($physics)]
            #[init(val = 1)]
            collision_mask: u32,
            /// How much of the latest play it keeps for [method save_recording], at least, from 0
            /// (off) to 1e9 s. Raise it and a replay goes farther back; each second takes about
            /// 3 KB for each guard. Recording begins once there is a level.
            #[export(range = (0.0, 600.0, 1.0, or_greater, suffix = "s"))]
            record_seconds: f32,

            /// What the floor is made from. Auto takes the first of the others that the scene has.
            #[export_group(name = "Baking")]
            #[export(enum = ($($sources)*))]
            source: i32,
            /// The navigation layers that guards walk on. Regions on others are left out, and links
            /// on others are for targets only.
            #[export($navigation)]
            #[init(val = 1)]
            navigation_layers: u32,
            /// The distance between nodes on a navmesh, from 0.1 to 100 m. Raise it and guards
            /// think more coarsely about small corners; everything gets cheaper.
            #[export(range = (0.1, 100.0, 0.05, exp, suffix = "m"))]
            #[init(val = LevelDef::default().spacing)]
            spacing: f32,
            // Generated by `cargo xtask header`: level properties, except spacing, edge_margin, host_rays, has_gaps, origin
            /// How far each node's view is worked out. Metres, 0 to 200, default 20. Raise it and
            /// far-sighted guards can clear more with one look; the level takes more memory.
            #[export(range = (0.0, 200.0, 0.01, suffix = "m"))]
            #[init(val = 20.0)]
            sight_range: f32,
            /// Navmeshes: how far apart two edges may be, up and down, and still be joined. Metres,
            /// 0 to 2, default 0.6. Raise it and guards climb higher steps where two pieces meet.
            #[export(range = (0.0, 2.0, 0.01, suffix = "m"))]
            #[init(val = 0.6)]
            step_height: f32,
            /// Navmeshes: the most that nodes may be apart on open ground, where they are up to
            /// four times `spacing` apart. Metres, 0.1 to 100, default 4. Raise it and wide
            /// landscapes get cheaper; guards take less account of small doors, blockers and lights
            /// that stand in the open.
            #[export(range = (0.1, 100.0, 0.01, suffix = "m"))]
            #[init(val = 4.0)]
            open_spacing: f32,
            // End of generated code.
            stage: Option<Shared>,
            base: Base<$Base>,
        }

        #[godot_api]
        impl $Class {
            /// A bake has got this far, from 0 to 1.
            #[signal]
            fn bake_progressed(progress: f32);
            /// A bake is done, and [member level] is the result.
            #[signal]
            fn bake_finished();
            /// A bake was refused, and the level is as it was.
            #[signal]
            fn bake_failed(reason: GString);
            /// Something has happened to a guard or a camera: one of `Hunch.EVENT_*`, for one of
            /// the reasons `Hunch.CAUSE_*`. It follows the guard's own signal.
            #[signal]
            fn guard_event(guard: Gd<$Base>, kind: i32, cause: i32, place: $Vector);
            /// The same for an event that has no guard's node: one that concerns no single guard,
            /// or a guard that was added by id through [method get_hunch_world].
            #[signal]
            fn world_event(kind: i32, cause: i32, place: $Vector);
            /// A bug in Hunch has stopped this world. Its guards stand still, and the game carries
            /// on.
            #[signal]
            fn poisoned();

            #[func]
            fn set_level(&mut self, level: Option<Gd<HunchLevel>>) {
                if let Some(stage) = &self.stage {
                    stage.borrow_mut().set_level(level.as_ref());
                }
                self.level = level;
            }

            #[func]
            fn set_scene_lights(&mut self, scene_lights: bool) {
                (self.scene_lights, self.has_chosen_lights) = (scene_lights, true);
            }

            #[func]
            fn set_difficulty(&mut self, difficulty: i32) {
                if Preset::choose("difficulty", difficulty).logged().is_some() {
                    self.difficulty = difficulty;
                }
            }

            /// Begins to bake the scene, for 8 ms of each frame. Guards keep any old level
            /// meanwhile.
            #[func]
            fn bake(&self) -> Error {
                self.with(|stage| {
                    stage.baker.begin();
                    Ok(())
                })
                .status()
            }

            /// The same, with a [HunchGraph], an [AStar2D] or an [AStar3D] as the floor. An A*
            /// graph's points are global.
            #[func]
            fn bake_from(&self, graph: Gd<RefCounted>) -> Error {
                self.with(|stage| {
                    let graph = graph_of(&graph.to_variant(), &stage.settings.space)?;
                    stage.baker.begin().graph = Some(graph);
                    Ok(())
                })
                .status()
            }

            /// Does the rest of a bake at once, as behind a loading screen.
            #[func(gd_self)]
            fn finish_bake(this: Gd<Self>) -> Error {
                let stage = this.bind().stage.clone();
                stage.map_or(Error::OK, |stage| baking::work(&stage, None))
            }

            /// Whether the scene's floor, walls or bake settings have changed since [member level]
            /// was baked from it. This reads the whole scene, so do not call it in every frame.
            #[func(gd_self)]
            fn is_level_stale(this: Gd<Self>) -> bool {
                let stage = this.bind().stage.clone();
                stage.is_some_and(|stage| baking::review(&stage))
            }

            /// Whether a bake is under way.
            #[func]
            fn is_baking(&self) -> bool {
                self.stage
                    .as_ref()
                    .is_some_and(|stage| stage.borrow().baker.progress().is_some())
            }

            /// Makes a noise of one of the kinds `Hunch.NOISE_*`, which a default guard just hears
            /// from `range` metres: about 15 for a bottle and 100 for a shot.
            #[func]
            fn make_noise(
                &self,
                place: $Vector,
                range: f32,
                #[opt(default = 1)] kind: i32,
                #[opt(default = 0_u32)] tag: u32,
            ) -> Error {
                self.with(|stage| {
                    let kind = NoiseKind::choose("kind", kind)?;
                    let place = stage.settings.space.inward(place);
                    stage.world.write(|world| world.make_noise(place, range, kind, tag))
                })
                .status()
            }

            /// Alerts a squad, or every squad, to an intruder near a place.
            #[func]
            fn raise_alarm(
                &self, place: $Vector, #[opt(default = "")] squad: StringName
            ) -> Error {
                self.each_squad(&squad, |world, space, squad| {
                    world.raise_alarm(squad, space.inward(place))
                })
            }

            /// Ends the hunts of a squad, or of every squad, and makes its guards unaware.
            #[func]
            fn call_off(&self, #[opt(default = "")] squad: StringName) -> Error {
                self.each_squad(&squad, |world, _, squad| world.call_off(squad))
            }

            /// A squad's probability, for each of [method get_node_positions], that whoever it
            /// hunts is there. With no name it is the first squad's, in order of name.
            #[func]
            fn get_belief(&self, #[opt(default = "")] squad: StringName) -> PackedFloat32Array {
                let belief = self.with(|stage| {
                    let first = squads_named(stage, &squad)?.first().copied();
                    let Some(squad) = first.filter(|_| stage.level.is_some()) else {
                        return Ok(Vec::new());
                    };
                    (stage.world).read(|world| world.belief(squad, TargetId::NONE))
                });
                belief.logged().unwrap_or_default().into()
            }

            /// The light that guards see at a place on the floor, from 0 to 1: for a light gem.
            #[func]
            fn get_light_at(&self, place: $Vector) -> f32 {
                let light = self.with(|stage| {
                    let place = stage.settings.space.inward(place);
                    stage.world.read(|world| world.light_at(place))
                });
                light.logged().unwrap_or(0.0)
            }

            /// The global position of each of the level's nodes.
            #[func]
            fn get_node_positions(&self) -> $Points {
                let positions = self.with(|stage| {
                    let positions = stage.level.iter().flat_map(|level| level.positions());
                    Ok(positions
                        .map(|&position| stage.settings.space.outward::<$Vector>(position))
                        .collect())
                });
                positions.logged().unwrap_or_default()
            }

            /// All that the guards know and plan, as bytes. It does not hold any node's properties.
            #[func]
            fn save_state(&self) -> PackedByteArray {
                self.with(Stage::save).logged().unwrap_or_default().into()
            }

            /// Goes on from what [method save_state] gave. Put your nodes and doors back first.
            /// Nodes are matched by their paths from this one, and those that the save does not
            /// know begin afresh. Damaged bytes are refused, and change nothing.
            #[func(gd_self)]
            fn restore_state(this: Gd<Self>, bytes: PackedByteArray) -> Error {
                if this.bind().level.is_none() {
                    Self::finish_bake(this.clone());
                }
                this.bind()
                    .with(|stage| stage.restore(bytes.as_slice()))
                    .status()
            }

            /// Writes the last [member record_seconds] or more to a file, by convention
            /// `NAME.hunchrecording`, for the command `hunch replay`. Recording goes on. After
            /// [signal poisoned], this is the bug report.
            #[func]
            fn save_recording(&self, path: GString) -> Error {
                self.with(|stage| {
                    stage.sync_all();
                    stage.world.save_recording(&path)
                })
                .status()
            }

            /// The world that it runs, for calls that the nodes do not have. That takes ids, and
            /// metres from this node.
            #[func]
            fn get_hunch_world(&self) -> Option<Gd<HunchWorld>> {
                self.with(|stage| Ok(stage.handle.clone())).logged()
            }

            /// The id of a squad in [method get_hunch_world].
            #[func]
            fn get_squad_id(&self, squad: StringName) -> i64 {
                let id = self.with(|stage| {
                    stage.clear_caches();
                    stage.squad(&squad.to_string())
                });
                id.logged().map_or(0, crate::records::to_int)
            }
        }

        impl $Class {
            fn with<T>(&self, work: impl FnOnce(&mut Stage) -> Outcome<T>) -> Outcome<T> {
                let stage = self
                    .stage
                    .as_ref()
                    .ok_or_else(|| Failure::unconfigured("the world is not in the tree"))?;
                let mut stage = stage.borrow_mut();
                stage.settings = self.settings(&stage.node);
                work(&mut stage)
            }

            /// The scene's readers take `edge_margin` from the navigation map, and `spacing` and
            /// `origin` from any square tiles.
            fn level_def(&self) -> Outcome<LevelDef> {
                Ok(LevelDef {
                    // Generated by `cargo xtask header`: level conversion, except edge_margin, host_rays, has_gaps, origin
                    sight_range: self.sight_range,
                    spacing: self.spacing,
                    step_height: self.step_height,
                    open_spacing: self.open_spacing,
                    // End of generated code.
                    ..LevelDef::default()
                })
            }

            fn each_squad(
                &self,
                name: &StringName,
                work: impl Fn(&mut World, &Space, SquadId) -> hunch::Result<()>,
            ) -> Error {
                self.with(|stage| {
                    let (squads, space) = (squads_named(stage, name)?, &stage.settings.space);
                    stage.world.write(|world| {
                        (squads.iter()).try_for_each(|&squad| work(world, space, squad))
                    })
                })
                .status()
            }

            /// Starts a stage, with a bake if there is no level to play on.
            fn open_stage(&self, this: Spatial) -> Shared {
                this.node().add_to_group(WORLDS);
                let stage = Stage::open(this.clone(), self.settings(&this));
                stage.borrow_mut().set_level(self.level.as_ref());
                if stage.borrow().level.is_none() && !is_editor() {
                    stage.borrow_mut().baker.begin();
                }
                // Reading the scene takes time, which a released game should not spend.
                let is_saved = |level: &Gd<HunchLevel>| !level.get_path().is_empty();
                stage.borrow_mut().baker.is_unreviewed = !is_editor()
                    && Os::singleton().is_debug_build()
                    && self.level.as_ref().is_some_and(is_saved);
                stage
            }
        }

        #[godot_dyn]
        impl Host for $Class {
            fn settings(&self, this: &Spatial) -> Settings {
                let units_per_metre: fn(&Self) -> f32 = $units_per_metre;
                Settings {
                    space: Space::new(this, units_per_metre(self)),
                    difficulty: Preset::ALL[self.difficulty as usize],
                    profile: self.profile.clone(),
                    squad_profile: self.squad_profile.clone(),
                    squad_overrides: self.squad_overrides.clone(),
                    scene_lights: self.scene_lights,
                    max_rays: if self.physics_rays { MAX_RAYS } else { 0 },
                    record_seconds: self.record_seconds,
                    source: self.source,
                    collision_mask: self.collision_mask,
                    navigation_layers: self.navigation_layers,
                    def: self.level_def(),
                }
            }

            fn stage(&self) -> Option<Shared> {
                self.stage.clone()
            }
        }

        #[godot_dyn]
        impl Part for $Class {
            fn notice(&mut self, this: Gd<Node>, moment: Moment) {
                match moment {
                    Moment::Entering => {
                        if !self.has_chosen_lights {
                            let is_loaded = this.get_owner().is_some()
                                || !this.get_scene_file_path().is_empty();
                            self.set_scene_lights(!is_loaded);
                        }
                        self.stage = Spatial::of(&this).map(|this| self.open_stage(this));
                    }
                    Moment::Entered if !is_editor() => {
                        // A member that joins binds this node, which `base_mut` allows.
                        let _reentrant = self.base_mut();
                        stage::adopt_orphans(&this.get_tree());
                    }
                    Moment::Leaving => {
                        this.clone().remove_from_group(WORLDS);
                        if let Some(stage) = self.stage.take() {
                            stage.borrow_mut().close();
                        }
                    }
                    _ => {}
                }
            }

            fn outline(&self, _: &Spatial, _: &Space) -> (Color, Lines) {
                let level = self
                    .level
                    .as_ref()
                    .and_then(|level| level.bind().level.clone());
                let cross = |&place: &Vec3| {
                    [Vec3::X, Vec3::Z].map(|axis| [-0.08, 0.08].map(|end| place + axis * end))
                };
                (
                    Color::from_rgb(0.3, 0.55, 1.0),
                    level
                        .iter()
                        .flat_map(|level| level.positions())
                        .flat_map(cross)
                        .collect(),
                )
            }

            fn warnings(&self, node: &Spatial) -> Vec<String> {
                let Some(stage) = self
                    .stage
                    .as_ref()
                    .and_then(|stage| stage.try_borrow().ok())
                else {
                    return Vec::new();
                };
                let has_level = stage.level.is_some();
                let lack = self
                    .settings(node)
                    .scene(node)
                    .kind()
                    .err()
                    .map(|failure| failure.message)
                    .or(stage.baker.flaw.clone());
                let levels = level_warnings(self.level.as_ref(), stage.baker.is_stale);
                [lack.filter(|_| !has_level), levels]
                    .into_iter()
                    .flatten()
                    .collect()
            }
        }

        lifecycle!($Class, $Base);
    };
}

world!(
    HunchWorld2D, Node2D, Vector2, PackedVector2Array, flags_2d_physics, flags_2d_navigation,
    (Auto, Waypoints, Navigation, Tiles),
    {
        /// The scale of the scene, from 1 to 1024. Positions, sizes and velocities are in pixels,
        /// and Hunch's other settings in metres. A guard is 0.6 m wide. Raise it and guards see,
        /// hear and run more pixels.
        #[export(range = (1.0, 1024.0, 1.0, exp, suffix = "px/m"))]
        #[init(val = PIXELS_PER_METRE)]
        pixels_per_metre: f32,
    },
    |world| world.pixels_per_metre
);
world!(
    HunchWorld3D,
    Node3D,
    Vector3,
    PackedVector3Array,
    flags_3d_physics,
    flags_3d_navigation,
    (Auto, Waypoints, Navigation),
    {},
    |_| 1.0
);
