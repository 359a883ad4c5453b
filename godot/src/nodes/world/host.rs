//! How the rest of the addon finds a world's node and reads its properties.

use godot::prelude::*;
use hunch::{LevelDef, Preset, SquadDef, WorldDef};

use crate::failure::Outcome;
use crate::import::Scene;
use crate::profiles::{HunchSquadProfile, HunchWorldProfile, squad_def, world_def};
use crate::space::{Space, Spatial};
use crate::stage::Shared;

/// The group of the worlds' nodes that are in the tree.
pub const WORLDS: &str = "_hunch_worlds";

/// The properties of a world's node, whether it is 2D or 3D.
pub struct Settings {
    pub space: Space,
    pub difficulty: Preset,
    pub(super) profile: Option<Gd<HunchWorldProfile>>,
    pub(super) squad_profile: Option<Gd<HunchSquadProfile>>,
    pub(super) squad_overrides: VarDictionary,
    /// It is `None`, which counts as off, in a world whose script has not chosen.
    pub scene_lights: Option<bool>,
    pub max_rays: u32,
    pub record_seconds: f32,
    pub(super) source: i32,
    pub collision_mask: u32,
    pub(super) navigation_layers: u32,
    pub(super) def: Outcome<LevelDef>,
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
            reads_as_first_release: false,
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
    /// Gives a new world the defaults that would change an older scene or script.
    fn added_in_editor(&mut self);
}

pub fn host(node: &Gd<Node>) -> Option<DynGd<Node, dyn Host>> {
    node.clone().try_dynify().ok()
}

/// The stage of a world's node. It is `None` for any other node, and for a world outside the tree.
pub fn stage_of(world: &Gd<Node>) -> Option<Shared> {
    host(world)?.dyn_bind().stage()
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
