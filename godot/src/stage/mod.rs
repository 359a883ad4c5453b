//! Connects one world to the nodes of a scene. Each node describes itself to the library's
//! [`Members`], which works out what has changed, so this layer only converts and forwards.
//!
//! The stage is driven by the scene tree's own signals, not by a method of the world's node. So no
//! node is bound while a script's handler runs, and the handler may query or free any of them.

mod frame;
mod layers;
mod lights;
mod membership;
mod rays;
mod signals;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use godot::prelude::*;
use hunch::{GuardDef, Level, Members, SquadId, World, WorldDef};

pub use membership::{Member, Membership, adopt_orphans, notice, with_id};
pub use signals::Deferred;

use crate::baking::Baker;
use crate::failure::{Failure, LastFault, Outcome, Report};
use crate::level::HunchLevel;
use crate::lock::WorldLock;
use crate::nodes::world::{Settings, host};
use crate::nodes::{connect, is_editor};
use crate::profiles::{HunchGuardProfile, guard_def};
use crate::space::Spatial;
use crate::world::HunchWorld;
use lights::SceneLights;
use membership::MemberEntry;

pub type Shared = Rc<RefCell<Stage>>;

pub struct Stage {
    pub node: Spatial,
    /// A copy of the node's properties, since the node is often bound when they are needed.
    pub settings: Settings,
    pub world: WorldLock,
    /// The same world, as scripts see it.
    pub handle: Gd<HunchWorld>,
    /// The node's level. The world does not step while this is `None`.
    pub level: Option<Arc<Level>>,
    pub baker: Baker,
    pub members: Members,
    /// These have their own cell, so that a node can be bound while it changes the stage.
    pub entries: Rc<RefCell<Vec<MemberEntry>>>,
    lights: SceneLights,
    /// Many guards share a profile or a squad, so each is converted once, until `clear_caches`.
    guard_defs: BTreeMap<Option<InstanceId>, GuardDef>,
    squad_ids: BTreeMap<String, SquadId>,
    settings_fault: LastFault,
    has_failed: bool,
    hooks: Vec<(&'static str, Callable)>,
}

impl Stage {
    pub fn open(node: Spatial, settings: Settings) -> Shared {
        let world = World::without_level(&WorldDef::default()).expect("the defaults are valid");
        let (world, tree) = (WorldLock::new(world), node.node().get_tree());
        let shared = Rc::new(RefCell::new(Self {
            node,
            settings,
            handle: HunchWorld::of(world.clone()),
            world,
            level: None,
            baker: Baker::default(),
            members: Members::default(),
            entries: Rc::default(),
            lights: SceneLights::default(),
            guard_defs: BTreeMap::new(),
            squad_ids: BTreeMap::new(),
            settings_fault: LastFault::default(),
            has_failed: false,
            hooks: Vec::new(),
        }));
        let hook = |signal, work: fn(&Shared)| {
            let stage = Rc::downgrade(&shared);
            let hook = Callable::from_fn(signal, move |_| stage.upgrade().iter().for_each(work));
            connect(&tree, signal, &hook);
            shared.borrow_mut().hooks.push((signal, hook));
        };
        hook("physics_frame", frame::run);
        hook("process_frame", crate::baking::run);
        for signal in ["node_added", "node_removed"]
            .into_iter()
            .filter(|_| !is_editor())
        {
            let changes = shared.borrow().lights.changes.clone();
            let hook = Callable::from_fn(signal, move |arguments| {
                lights::note_change(&changes, arguments[0].to());
            });
            connect(&tree, signal, &hook);
            shared.borrow_mut().hooks.push((signal, hook));
        }
        shared
    }

    /// Stops the stage. Members that stay in the tree may join another world.
    pub fn close(&mut self) {
        for (signal, hook) in &self.hooks {
            self.node.node().get_tree().disconnect(*signal, hook);
        }
        self.baker.cancel();
        self.entries.take().into_iter().for_each(MemberEntry::evict);
    }

    /// Reads the properties of the world's node again.
    pub fn refresh(&mut self) {
        if let Some(host) = host(&self.node.node()) {
            self.settings = host.dyn_bind().settings(&self.node);
        }
    }

    pub fn set_level(&mut self, level: Option<&Gd<HunchLevel>>) {
        (self.baker.is_stale, self.baker.is_unreviewed) = (false, false);
        self.level = level.and_then(|level| level.bind().level.clone());
        if let Some(level) = self.level.clone().filter(|_| !is_editor()) {
            self.baker.cancel();
            self.world.write(|world| world.set_level(level)).logged();
        }
    }

    /// Runs one of the methods of [`Members`], which each need the world.
    pub fn sync<T>(
        &mut self,
        work: impl FnOnce(&mut Members, &mut World) -> hunch::Result<T>,
    ) -> Outcome<T> {
        self.world.write(|world| work(&mut self.members, world))
    }

    /// The id of the squad that has a name. It is added if there is none.
    pub fn squad(&mut self, name: &str) -> Outcome<SquadId> {
        if let Some(&squad) = self.squad_ids.get(name) {
            return Ok(squad);
        }
        let def = self.settings.squad_def(name);
        let squad = self.sync(|members, world| members.sync_squad(world, name, &def))?;
        self.squad_ids.insert(name.into(), squad);
        Ok(squad)
    }

    pub fn guard_def(&mut self, profile: Option<&Gd<HunchGuardProfile>>) -> GuardDef {
        let key = profile.map(Gd::instance_id_unchecked);
        let convert = || guard_def(profile, self.settings.difficulty);
        *self.guard_defs.entry(key).or_insert_with(convert)
    }

    /// Forgets the converted profiles and squads, which a script may have changed since.
    pub fn clear_caches(&mut self) {
        self.guard_defs.clear();
        self.squad_ids.clear();
    }

    /// The node that has an id. A member's key is its node's instance id.
    pub fn instance_of(&self, id: impl Into<u64>) -> Option<InstanceId> {
        InstanceId::try_from_i64(self.members.key_of(id) as i64)
    }

    pub fn node_of(&self, id: impl Into<u64>) -> Option<Gd<Node>> {
        Gd::try_from_instance_id(self.instance_of(id)?).ok()
    }

    pub fn save(&mut self) -> Outcome<Vec<u8>> {
        self.name_members()?;
        self.world.read(|world| Ok(world.save()))
    }

    pub fn restore(&mut self, bytes: &[u8]) -> Outcome {
        if self.level.is_none() {
            return Err(Failure::unconfigured("the world has no level"));
        }
        self.name_members()?;
        // Nodes are described in the next frame, so a script may put them back after restoring.
        self.entries.borrow().iter().for_each(MemberEntry::touch);
        self.sync(|members, world| members.restore(world, bytes))?;
        for entry in self.entries.borrow_mut().iter_mut() {
            if entry.is_person && self.members.id_of(entry.key) != 0 {
                entry.node.dyn_bind_mut().resume();
            }
        }
        Ok(())
    }

    /// A save knows each member by its path from the world's node.
    fn name_members(&mut self) -> Outcome {
        self.sync_all();
        let root = self.node.node();
        let path = |entry: &MemberEntry| (entry.key, root.get_path_to(&*entry.node).to_string());
        let mut paths = Vec::from_iter(self.entries.borrow().iter().map(path));
        let lights = self.lights.nodes();
        paths.extend(lights.map(|(key, light)| (key, root.get_path_to(&light).to_string())));
        let names = Vec::from_iter(paths.iter().map(|(key, path)| (*key, path.as_str())));
        self.sync(|members, world| members.set_names(world, &names))
    }
}
