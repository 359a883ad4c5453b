//! The node that runs a scene's world: its properties, its signals and its life in the tree.

mod bakes;
mod calls;
mod host;

use godot::classes::Os;
use godot::global::Error;
use godot::prelude::*;
use hunch::{LevelDef, Preset, Vec3};

pub use host::{Host, Settings, WORLDS, host, stage_of, world_for};

use super::{Lines, Moment, Part, is_editor};
use crate::baking;
use crate::constants::Choice;
use crate::failure::{Failure, Outcome, Report};
use crate::level::HunchLevel;
use crate::profiles::{HunchSquadProfile, HunchWorldProfile};
use crate::space::{PIXELS_PER_METRE, Space, Spatial};
use crate::stage::{self, Shared, Stage};

/// The most physics rays in a frame. It is enough for a crowd of guards, and each takes a few
/// microseconds.
const MAX_RAYS: u32 = 16;

/// Whether a node came from a saved scene, and so has the properties that were saved with it.
fn is_loaded(node: &Gd<Node>) -> bool {
    node.get_owner().is_some() || !node.get_scene_file_path().is_empty()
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
            .or_else(|| level.island_warning()),
    }
}

macro_rules! world {
    (
        $Class:ident, $Base:ident, $Vector:ident, $physics:ident, $navigation:ident,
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
            /// It is ticked as you add a world in the editor. In a world that a script makes,
            /// [method set_ambient_light] turns it on.
            #[export]
            #[var(set)]
            scene_lights: bool,
            // Whether `scene_lights` was set or loaded. Its default must be off, since scenes and
            // scripts that were written for release 0.1.0 do not mention it.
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
            /// on others are for targets only. A link in the group `hunch_teleporters` is a teleporter.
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
            /// [signal guard_event] for an event that has no guard's node: one that concerns no
            /// single guard, or a guard that was added by id through [method get_hunch_world].
            #[signal]
            fn world_event(kind: i32, cause: i32, place: $Vector);
            /// A squad is in a new phase: one of `Hunch.PHASE_*`.
            #[signal]
            fn phase_changed(squad: StringName, phase: i32);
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

            /// Sets the `ambient_light` of [member profile], from 0 (pitch dark) to 1, and adds a
            /// profile if there is none. In a world that a script made, it also turns on
            /// [member scene_lights], unless you have set that.
            #[func]
            fn set_ambient_light(&mut self, light: f32) -> Error {
                if !(0.0..=1.0).contains(&light) {
                    return Failure::invalid(format_args!("light: {light} is not from 0 to 1")).log();
                }
                let profile = self.profile.get_or_insert_with(HunchWorldProfile::new_gd);
                profile.set("ambient_light", &light.to_variant());
                if !self.has_chosen_lights && !is_loaded(&self.to_gd().upcast()) {
                    self.set_scene_lights(true);
                }
                Error::OK
            }

            #[func]
            fn set_difficulty(&mut self, difficulty: i32) {
                if Preset::choose("difficulty", difficulty).logged().is_some() {
                    self.difficulty = difficulty;
                }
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
                    scene_lights: self.has_chosen_lights.then_some(self.scene_lights),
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

            fn added_in_editor(&mut self) {
                // One that has a level or a profile was pasted, perhaps from an older scene.
                if !self.has_chosen_lights && self.level.is_none() && self.profile.is_none() {
                    self.set_scene_lights(true);
                }
            }
        }

        #[godot_dyn]
        impl Part for $Class {
            fn notice(&mut self, this: Gd<Node>, moment: Moment) {
                match moment {
                    Moment::Entering => {
                        self.has_chosen_lights |= is_loaded(&this);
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
    HunchWorld2D, Node2D, Vector2, flags_2d_physics, flags_2d_navigation,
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
    flags_3d_physics,
    flags_3d_navigation,
    (Auto, Waypoints, Navigation),
    {},
    |_| 1.0
);
