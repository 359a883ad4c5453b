//! How a node joins a world, keeps it up to date, and leaves it.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use godot::prelude::*;

use super::{Deferred, Shared, Stage, is_editor};
use crate::failure::{Failure, LastFault, Outcome};
use crate::nodes::watcher::Watcher;
use crate::nodes::world::{stage_of, world_for};
use crate::nodes::{Moment, PARTS};
use crate::space::Spatial;

/// A node that takes part in a world. The stage reads its properties just before a step, so none is
/// refused while its scene is only half loaded.
pub trait Member {
    fn membership(&mut self) -> &mut Membership;

    /// Guards, cameras and targets are described in every frame. Other members are described only
    /// after [`Membership::touch`], which each of their setters must call.
    fn is_person(&self) -> bool {
        false
    }

    /// Describes the node to the stage's `Members`.
    fn sync(&mut self, _stage: &mut Stage) -> Outcome {
        Ok(())
    }

    /// Reads what a step of `seconds` has decided.
    fn after_step(&mut self, _stage: &Stage, _seconds: f32, _deferred: &mut Deferred) {}

    /// Tells a guard, a camera or a target that a restored state has taken the place of its own.
    fn resume(&mut self) {}

    /// Forgets all that it had from the world that it is leaving.
    fn reset(&mut self) {
        *self.membership() = Membership::default();
    }

    fn watcher(&self) -> Option<&Watcher> {
        None
    }
}

/// A node's link to its stage. The default is that of a node in no world.
#[derive(Default)]
pub struct Membership {
    stage: Weak<RefCell<Stage>>,
    pub node: Option<Spatial>,
    /// What `Members` knows the node by, which is its instance id.
    pub key: u64,
    is_synced: Rc<Cell<bool>>,
    last_fault: LastFault,
}

impl Membership {
    pub fn stage(&self) -> Option<Shared> {
        self.stage.upgrade()
    }

    /// Has the node described again before the next step.
    pub fn touch(&self) {
        self.is_synced.set(false);
    }

    pub fn spatial(&self) -> &Spatial {
        self.node.as_ref().expect("it has joined a stage")
    }
}

/// A stage's link to a node, with what the stage needs to know without binding it.
pub struct MemberEntry {
    pub node: DynGd<Node, dyn Member>,
    pub(super) key: u64,
    pub is_person: bool,
    is_synced: Rc<Cell<bool>>,
}

impl MemberEntry {
    pub(super) fn is_changed_fixture(&self) -> bool {
        !self.is_person && !self.is_synced.get()
    }

    pub(super) fn touch(&self) {
        self.is_synced.set(false);
    }

    /// Moves the node from a stage that is closing to the next nearest, if there is one.
    pub(super) fn evict(mut self) {
        self.node.dyn_bind_mut().reset();
        join(&mut *self.node.clone().dyn_bind_mut(), &self.node);
    }
}

pub(super) fn sync_member(member: &mut dyn Member, stage: &mut Stage) {
    let outcome = member.sync(stage);
    let membership = member.membership();
    membership.is_synced.set(true);
    if let Some(node) = &membership.node {
        membership.last_fault.report(node, outcome);
    }
}

/// Adds a member to the nearest world, unless it is in one already or there is none.
fn join(member: &mut dyn Member, this: &Gd<Node>) -> Option<()> {
    let node = Spatial::of(this).filter(|_| member.membership().stage().is_none())?;
    let stage = stage_of(&world_for(&node)?)?;
    let key = this.instance_id().to_i64() as u64;
    *member.membership() = Membership {
        stage: Rc::downgrade(&stage),
        node: Some(node),
        key,
        ..Membership::default()
    };
    stage.borrow().entries.borrow_mut().push(MemberEntry {
        node: this.clone().try_dynify().ok()?,
        key,
        is_person: member.is_person(),
        is_synced: member.membership().is_synced.clone(),
    });
    Some(())
}

/// Finds a world for each member that entered the tree before there was one.
pub fn adopt_orphans(tree: &Gd<SceneTree>) {
    for node in tree.get_nodes_in_group(PARTS).iter_shared() {
        if let Ok(mut member) = node.clone().try_dynify::<dyn Member>() {
            join(&mut *member.dyn_bind_mut(), &node);
        }
    }
}

/// Handles a member's notifications.
pub fn notice(member: &mut dyn Member, this: Gd<Node>, moment: Moment) {
    match moment {
        Moment::Moved | Moment::ShownOrHidden => member.membership().touch(),
        Moment::Entered if !is_editor() => _ = join(member, &this),
        Moment::Leaving => {
            if let Some(stage) = member.membership().stage() {
                let (mut stage, key) = (stage.borrow_mut(), member.membership().key);
                stage.entries.borrow_mut().retain(|entry| entry.key != key);
                // This fails only in a poisoned world, which has already logged that.
                _ = stage.sync(|members, world| {
                    members.remove(world, key);
                    Ok(())
                });
            }
            member.reset();
        }
        _ => {}
    }
}

/// Runs a script's command with a member's id, after bringing the world up to date with the member.
pub fn with_id<T, I: From<u64>>(
    member: &mut dyn Member,
    command: impl FnOnce(&Stage, I) -> Outcome<T>,
) -> Outcome<T> {
    const NO_WORLD: &str =
        "this node is in no world: it must be in the tree, with a HunchWorld2D or HunchWorld3D";
    let stage = (member.membership().stage()).ok_or_else(|| Failure::unconfigured(NO_WORLD))?;
    let mut stage = stage.borrow_mut();
    stage.clear_caches();
    sync_member(member, &mut stage);
    stage.log_problems();
    command(&stage, stage.members.id_of(member.membership().key).into())
}
