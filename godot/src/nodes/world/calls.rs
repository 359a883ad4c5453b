//! The methods with which a script commands, queries and saves a world in play.

use godot::global::Error;
use godot::prelude::*;
use hunch::{NoiseKind, SquadId, TargetId, World};

use super::{HunchWorld2D, HunchWorld3D};
use crate::check_files;
use crate::constants::Choice;
use crate::failure::{Failure, Outcome, Report};
use crate::records::HunchHabit;
use crate::space::Space;
use crate::stage::Stage;
use crate::world::HunchWorld;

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

/// Reads something of the squad that has `name`, or with an empty name of `SquadId::NONE`.
fn read_squad_or_all<T>(
    stage: &mut Stage,
    name: &StringName,
    read: impl FnOnce(&World, SquadId) -> hunch::Result<T>,
) -> Outcome<T> {
    let squad = match name.is_empty() {
        true => SquadId::NONE,
        false => squads_named(stage, name)?[0],
    };
    stage.world.read(|world| read(world, squad))
}

/// Reads something of the first of [`squads_named`], or gives a default if there is no squad or level.
fn read_first_squad<T: Default>(
    stage: &mut Stage,
    name: &StringName,
    read: impl FnOnce(&World, SquadId) -> hunch::Result<T>,
) -> Outcome<T> {
    let first = squads_named(stage, name)?.first().copied();
    match first.filter(|_| stage.level.is_some()) {
        Some(squad) => stage.world.read(|world| read(world, squad)),
        None => Ok(T::default()),
    }
}

macro_rules! calls {
    ($Class:ident, $Vector:ident, $Points:ident) => {
        #[godot_api(secondary)]
        impl $Class {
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
                    stage
                        .world
                        .write(|world| world.make_noise(place, range, kind, tag))
                })
                .status()
            }

            /// Alerts a squad, or every squad, to an intruder near a place.
            #[func]
            fn raise_alarm(&self, place: $Vector, #[opt(default = "")] squad: StringName) -> Error {
                self.each_squad(&squad, |world, space, squad| {
                    world.raise_alarm(squad, space.inward(place))
                })
            }

            /// Ends the hunts of a squad, or of every squad, and makes its guards unaware.
            #[func]
            fn call_off(&self, #[opt(default = "")] squad: StringName) -> Error {
                self.each_squad(&squad, |world, _, squad| world.call_off(squad))
            }

            /// How alarmed a squad is, or with no name the most alarmed squad: one of `Hunch.PHASE_*`.
            #[func]
            fn get_phase(&self, #[opt(default = "")] squad: StringName) -> i32 {
                let phase = self.with(|stage| read_squad_or_all(stage, &squad, World::phase));
                phase.logged().unwrap_or_default() as i32
            }

            /// The seconds until [method get_phase] would fall with no more news, for a countdown.
            #[func]
            fn get_phase_time_left(&self, #[opt(default = "")] squad: StringName) -> f32 {
                let seconds =
                    self.with(|stage| read_squad_or_all(stage, &squad, World::phase_time_left));
                seconds.logged().unwrap_or_default()
            }

            /// What a squad, or every squad, has learnt of its targets.
            #[func]
            fn get_habits(&self, #[opt(default = "")] squad: StringName) -> Array<Gd<HunchHabit>> {
                let habits = self.with(|stage| {
                    let mut habits = Array::new();
                    for squad in squads_named(stage, &squad)? {
                        for habit in stage
                            .world
                            .read(|world| world.habits(squad, TargetId::NONE))?
                        {
                            let space = &stage.settings.space;
                            let nodes = [stage.node_of(habit.target), stage.node_of(habit.fixture)];
                            let direction = space.outward_vector::<$Vector>(habit.direction);
                            let direction = direction.normalized_or_zero().to_variant();
                            let vectors = [space.variant(habit.position), direction];
                            habits.push(&HunchHabit::of(
                                &habit,
                                nodes.map(|it| it.to_variant()),
                                vectors,
                            ));
                        }
                    }
                    Ok(habits)
                });
                habits.logged().unwrap_or_default()
            }

            /// Makes a squad, or every squad, forget what it has learnt. Its hunts go on.
            #[func]
            fn forget_habits(&self, #[opt(default = "")] squad: StringName) -> Error {
                self.each_squad(&squad, |world, _, squad| {
                    world.forget_habits(squad, TargetId::NONE)
                })
            }

            /// A squad's probability, for each of [method get_node_positions], that whoever it
            /// hunts is there. With no name it is the first squad's, in order of name.
            #[func]
            fn get_belief(&self, #[opt(default = "")] squad: StringName) -> PackedFloat32Array {
                let read = |world: &World, squad| world.belief(squad, TargetId::NONE);
                let belief = self.with(|stage| read_first_squad(stage, &squad, read));
                belief.logged().unwrap_or_default().into()
            }

            /// [method get_belief] with a value for each of [method HunchLevel.get_rooms].
            #[func]
            fn get_room_belief(
                &self,
                #[opt(default = "")] squad: StringName,
            ) -> PackedFloat32Array {
                let read = |world: &World, squad| world.room_belief(squad, TargetId::NONE);
                let belief = self.with(|stage| read_first_squad(stage, &squad, read));
                belief.logged().unwrap_or_default().into()
            }

            /// A squad's probability that whoever it hunts is in the room, or the rooms, to which
            /// markers give the name `room`. With no name it is the first squad's.
            #[func]
            fn get_belief_in_room(
                &self,
                room: GString,
                #[opt(default = "")] squad: StringName,
            ) -> f32 {
                let room = room.to_string();
                let read =
                    |world: &World, squad| world.belief_in_room(squad, TargetId::NONE, &room);
                let chance = self.with(|stage| read_first_squad(stage, &squad, read));
                chance.logged().unwrap_or(0.0)
            }

            /// The index in [method HunchLevel.get_rooms] of the room that holds a place, or -1 on an
            /// error.
            #[func]
            fn get_room_at(&self, place: $Vector) -> i64 {
                let room = self.with(|stage| {
                    let place = stage.settings.space.inward(place);
                    stage.world.read(|world| world.level().room_at(place))
                });
                room.logged().map_or(-1, i64::from)
            }

            /// The name that a marker gives to the room that holds a place. It is empty if there is none.
            #[func]
            fn get_room_name_at(&self, place: $Vector) -> GString {
                let name = self.with(|stage| {
                    stage.sync_all();
                    stage.room_name_at(stage.settings.space.inward(place))
                });
                name.logged().unwrap_or_default()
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

            /// Writes the level and the world as they are now, for the command `hunch check`, and
            /// returns that command. The files' names are `path` with `.hunchlevel` and
            /// `.hunchsave` added. It returns an empty string if there is no level or no target.
            #[func]
            fn save_for_check(&self, path: GString) -> GString {
                let command =
                    self.with(|stage| check_files::write(&check_files::snapshot(stage)?, &path));
                GString::from(&command.logged().unwrap_or_default())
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
        }
    };
}

calls!(HunchWorld2D, Vector2, PackedVector2Array);
calls!(HunchWorld3D, Vector3, PackedVector3Array);
