//! Binds one world to the nodes of a scene.
//!
//! The stage is shared by the world's node and its members, and driven by the scene tree's own
//! signals. So no node is borrowed while a handler runs, and a handler may query or free whatever
//! it likes.
//!
//! With threads allowed, godot-rust makes a system call or two each time that it lets go of a bound
//! object. So a frame binds each guard, guard profile and target once, and no unchanged fixture.

mod baking;
mod frame;
mod rays;
mod recording;
mod roll;
mod saving;
mod seat;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use godot::classes::Engine;
use godot::prelude::*;
use hunch::{GuardDef, Level, LevelDef, Preset, SquadDef, SquadId, World, WorldDef};

pub use baking::Job;
pub use frame::Cues;
pub use seat::{Member, Role, Seat, Sent, gather, notice, with_id};

use crate::failure::{Failure, Outcome, Report};
use crate::import::Scene;
use crate::level::HunchLevel;
use crate::lock::WorldLock;
use crate::profiles::{HunchGuardProfile, HunchSquadProfile, HunchWorldProfile};
use crate::profiles::{guard_def, squad_def};
use crate::space::{Space, Spatial};
use crate::world::HunchWorld;
use roll::Roll;
use seat::Sitter;

const WORLDS: &str = "_hunch_worlds";

pub type Shared = Rc<RefCell<Stage>>;

type News = Box<dyn Fn(&mut World) -> hunch::Result<()>>;

/// The properties of a world's node.
#[derive(Clone)]
pub struct Settings {
    pub difficulty: Preset,
    pub profile: Option<Gd<HunchWorldProfile>>,
    pub squad_profile: Option<Gd<HunchSquadProfile>>,
    pub squad_overrides: VarDictionary,
    pub units_per_metre: f32,
    pub max_rays: u32,
    pub record_seconds: f32,
    pub source: i32,
    pub collision_mask: u32,
    pub navigation_layers: u32,
    pub def: LevelDef,
}

impl Settings {
    pub fn scene(&self, world: &Spatial) -> Scene {
        Scene {
            world: world.clone(),
            space: Space::new(world, self.units_per_metre),
            source: self.source,
            collision_mask: self.collision_mask,
            navigation_layers: self.navigation_layers,
            def: self.def,
        }
    }

    fn squad_def(&self, name: &str) -> SquadDef {
        let own = self
            .squad_overrides
            .get(name)
            .and_then(|profile| profile.try_to().ok());
        squad_def(
            own.as_ref().or(self.squad_profile.as_ref()),
            self.difficulty,
        )
    }
}

/// A world's node.
pub trait Host {
    fn settings(&self) -> Settings;
    fn stage(&self) -> Option<Shared>;
}

pub fn host(node: &Gd<Node>) -> Option<DynGd<Node, dyn Host>> {
    node.clone().try_dynify().ok()
}

/// A guard or a camera, and its last order.
pub struct Watch {
    pub id: hunch::GuardId,
    pub node: Spatial,
    pub squad: SquadId,
    pub order: hunch::Order,
}

pub struct Stage {
    pub node: Spatial,
    pub settings: Settings,
    pub space: Space,
    pub world: WorldLock,
    /// The same world, as scripts see it.
    pub handle: Gd<HunchWorld>,
    /// Until there is one, the world stands on a single cell and does not step. So scripts can give
    /// guards commands from the start.
    pub level: Option<Arc<Level>>,
    complaint: String,
    record_seconds: Sent<f32>,
    squads: BTreeMap<String, (SquadId, Sent<SquadDef>)>,
    /// In a cell of their own, so that they can be bound while they change the stage.
    members: Rc<RefCell<Vec<Sitter>>>,
    roll: Roll,
    /// The def of each guard profile, or of none, that has been read since a script last ran.
    guard_defs: BTreeMap<Option<InstanceId>, GuardDef>,
    /// What guards were told before there was a level to place it on.
    early_news: Vec<News>,
    job: Option<Job>,
    has_failed: bool,
    /// In the editor: why the scene cannot be baked, and whether it has changed since it was.
    pub flaw: Option<String>,
    pub is_stale: bool,
    hooks: [(&'static str, Callable); 2],
}

impl Stage {
    pub fn open(node: Spatial, settings: Settings, level: Option<&Gd<HunchLevel>>) -> Shared {
        let cell = Level::from_grid(&[1], 1, &LevelDef::default()).expect("one cell is a level");
        let world = World::new(cell.into(), &WorldDef::default()).expect("the defaults are valid");
        let world = WorldLock::new(world);
        let shared = Rc::new_cyclic(|weak: &std::rc::Weak<RefCell<Self>>| {
            let hook = |signal: &'static str, work: fn(&Shared)| {
                let stage = weak.clone();
                (
                    signal,
                    Callable::from_fn(signal, move |_| stage.upgrade().iter().for_each(work)),
                )
            };
            RefCell::new(Self {
                space: Space::new(&node, settings.units_per_metre),
                node: node.clone(),
                settings,
                handle: HunchWorld::of(world.clone()),
                world,
                level: None,
                complaint: String::new(),
                record_seconds: Sent::of(0.0),
                squads: BTreeMap::new(),
                members: Rc::default(),
                roll: Roll::default(),
                guard_defs: BTreeMap::new(),
                early_news: Vec::new(),
                job: None,
                has_failed: false,
                flaw: None,
                is_stale: false,
                hooks: [
                    hook("physics_frame", frame::run),
                    hook("process_frame", baking::run),
                ],
            })
        });
        for (signal, callable) in &shared.borrow().hooks {
            connect(&node.node().get_tree(), signal, callable);
        }
        node.node().add_to_group(WORLDS);
        shared.borrow_mut().set_level(level);
        if shared.borrow().level.is_none() && !is_editor() {
            shared.borrow_mut().bake(Job::default());
        }
        shared
    }

    /// Lets go of the tree, and of members that outlive the world. They may join another.
    pub fn close(shared: Shared) {
        let (mut node, members) = {
            let mut stage = shared.borrow_mut();
            for (signal, callable) in &stage.hooks {
                stage.node.node().get_tree().disconnect(*signal, callable);
            }
            (stage.job, stage.roll) = (None, Roll::default());
            (stage.node.node(), stage.members.take())
        };
        node.remove_from_group(WORLDS);
        for Sitter { mut member, .. } in members {
            *member.dyn_bind_mut().seat() = Seat::default();
            member.dyn_bind_mut().retire();
            seat::join(&mut *member.clone().dyn_bind_mut(), member);
        }
    }

    pub fn with<T>(&self, work: impl FnOnce(&mut World) -> hunch::Result<T>) -> Outcome<T> {
        self.world.with(|world| Ok(work(world)?))
    }

    /// Starts or ends a hunt. That happens again once there is a level, if there is none yet.
    pub fn inform(&mut self, news: impl Fn(&mut World) -> hunch::Result<()> + 'static) -> Outcome {
        self.with(&news)?;
        if self.level.is_none() {
            self.early_news.push(Box::new(news));
        }
        Ok(())
    }

    pub fn configure(&mut self, settings: Settings) {
        self.space = Space::new(&self.node, settings.units_per_metre);
        self.settings = settings;
    }

    pub fn set_level(&mut self, level: Option<&Gd<HunchLevel>>) {
        self.is_stale = false;
        self.level = level.and_then(|level| level.bind().level.clone());
        if let Some(level) = self.level.clone().filter(|_| !is_editor()) {
            // It outranks whatever was being baked.
            self.job = None;
            let news = std::mem::take(&mut self.early_news);
            self.with(|world| {
                world.set_level(level);
                for (squad, _) in self.squads.values().filter(|_| !news.is_empty()) {
                    world.call_off(*squad)?;
                }
                // Some may be about a guard that has since been freed.
                news.iter().for_each(|news| drop(news(world)));
                Ok(())
            })
            .logged();
        }
    }

    /// The squad of that name, which begins to exist when it is first named.
    pub fn squad(&mut self, name: &str) -> Outcome<SquadId> {
        if !self.squads.contains_key(name) {
            // Its own def follows in the next frame, which can refuse that and still have a squad.
            let squad = self.with(|world| world.add_squad(&SquadDef::default()))?;
            self.squads.insert(name.into(), (squad, Sent::default()));
        }
        Ok(self.squads[name].0)
    }

    /// The squad of that name, or all of them if it is empty.
    pub fn squads_named(&mut self, name: &str) -> Outcome<Vec<SquadId>> {
        self.send_all();
        let named = self
            .squads
            .iter()
            .filter(|(own, _)| name.is_empty() || *own == name);
        let squads: Vec<SquadId> = named.map(|(_, squad)| squad.0).collect();
        if squads.is_empty() && !name.is_empty() {
            return Err(Failure::invalid(format_args!(
                "squad: no guard is in {name:?}"
            )));
        }
        Ok(squads)
    }

    /// What a guard with that profile has. Many guards share one, which is read only once.
    pub fn guard_def(&mut self, profile: Option<&Gd<HunchGuardProfile>>) -> GuardDef {
        let known = self
            .guard_defs
            .entry(profile.map(Gd::instance_id_unchecked));
        *known.or_insert_with(|| guard_def(profile, self.settings.difficulty))
    }

    /// The member that has an id.
    pub fn node_of(&self, id: impl Into<u64>) -> Option<Gd<Node>> {
        self.roll.member(id.into()).map(|member| Gd::clone(member))
    }

    /// The same, for keeping.
    pub fn instance_of(&self, id: impl Into<u64>) -> Option<InstanceId> {
        Some(self.roll.member(id.into())?.instance_id_unchecked())
    }

    /// The id of a member, or 0.
    pub fn id_of(&self, node: InstanceId) -> u64 {
        self.roll.id(node)
    }

    /// Every guard and camera that has had an order.
    pub fn watchers(&self) -> Vec<Watch> {
        let watch = |(id, node): (u64, &DynGd<Node, dyn Member>)| {
            let (squad, order) = node.dyn_bind().order()?;
            Some(Watch {
                id: id.into(),
                node: Spatial::of(&**node)?,
                squad,
                order,
            })
        };
        self.roll.iter().filter_map(watch).collect()
    }
}

/// Connects a closure. In the editor, godot-rust's own `connect` keeps a list of them for hot
/// reloading, which Hunch does not use, and warns about that list on quitting.
pub fn connect(object: &Gd<impl Inherits<Object>>, signal: &str, closure: &Callable) {
    object
        .clone()
        .upcast::<Object>()
        .call("connect", &[signal.to_variant(), closure.to_variant()]);
}

pub fn is_editor() -> bool {
    Engine::singleton().is_editor_hint()
}

/// The world that shares the longest path from the root with a node, among those of its kind and
/// viewport.
pub fn world_for(node: &Spatial) -> Option<Gd<Node>> {
    let own = node.node();
    let worlds = own.get_tree_or_null()?.get_nodes_in_group(WORLDS);
    let worlds: Vec<Gd<Node>> = (worlds.iter_shared())
        .filter(|world| Spatial::of(world).is_some_and(|world| world.is_flat() == node.is_flat()))
        .filter(|world| world.get_viewport() == own.get_viewport())
        .collect();
    std::iter::successors(Some(own), |node| node.get_parent()).find_map(|ancestor| {
        worlds
            .iter()
            .find(|&world| *world == ancestor || ancestor.is_ancestor_of(world))
            .cloned()
    })
}
