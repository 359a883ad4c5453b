//! How a node joins a world, keeps it up to date, and leaves it.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use godot::global::Error;
use godot::prelude::*;
use hunch::{Order, SquadId, World};

use super::{Cues, Shared, Stage, host, is_editor, world_for};
use crate::failure::{Failure, Outcome, Report};
use crate::nodes::{Moment, PARTS};
use crate::space::Spatial;

/// What the stage does with a member in each frame.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// It is sent only after [`Seat::touch`], which each of its setters must call.
    Fixture,
    /// It is sent.
    Target,
    /// It is sent after the others, which it may name, and then receives.
    Watcher,
}

/// A node that takes part in a world. The stage reads its properties before a step, so they are
/// never refused half way through loading a scene.
pub trait Member {
    fn seat(&mut self) -> &mut Seat;

    fn role(&self) -> Role {
        Role::Fixture
    }

    /// Adds it to the world if it has no id, and sends whatever has changed.
    fn send(&mut self, _stage: &mut Stage) -> Outcome {
        Ok(())
    }

    /// Reads what a step of `seconds` has decided.
    fn receive(&mut self, _stage: &Stage, _seconds: f32, _cues: &mut Cues) {}

    /// It has left its world, or the world has gone.
    fn retire(&mut self) {}

    /// For a guard, its squad and its last order.
    fn order(&self) -> Option<(SquadId, Order)> {
        None
    }

    /// Tells apart members of one class that cannot stand in for each other in a saved game.
    fn variety(&self) -> String {
        String::new()
    }

    /// Takes the id that a saved game has for it, or 0. The stage already knows everyone's.
    fn resume(&mut self, _stage: &mut Stage, id: u64) {
        self.seat().id = id;
    }
}

/// A member, and what the stage needs to know of it without binding it.
pub(super) struct Sitter {
    pub member: DynGd<Node, dyn Member>,
    pub role: Role,
    pub is_sent: Rc<Cell<bool>>,
}

#[derive(Default)]
pub struct Seat {
    stage: Weak<RefCell<Stage>>,
    pub node: Option<Spatial>,
    /// 0 until it is first sent, so that a script can place a node after adding it.
    pub id: u64,
    /// Whether it has moved since it was last sent.
    pub has_moved: bool,
    /// Whether the world took it when it was last sent, and it has not been touched since.
    is_sent: Rc<Cell<bool>>,
    /// What it last logged, so that a wrong property is not logged again every frame.
    complaint: String,
}

impl Seat {
    pub fn stage(&self) -> Option<Shared> {
        self.stage.upgrade()
    }

    /// Has it sent again before the next step.
    pub fn touch(&self) {
        self.is_sent.set(false);
    }

    pub fn spatial(&self) -> &Spatial {
        self.node
            .as_ref()
            .expect("a stage sends only seated members")
    }

    pub fn take_id(&mut self, stage: &mut Stage, id: impl Into<u64>) {
        self.id = id.into();
        if let Ok(member) = self.spatial().node().try_dynify() {
            stage.roll.insert(self.id, member);
        }
    }

    /// Takes it out of the world, until it is next sent.
    pub fn give_up_id(&mut self, stage: &mut Stage) {
        let id = std::mem::take(&mut self.id);
        if stage.roll.remove(id) {
            // A poisoned world has already said so.
            drop(stage.with(|world| Ok(remove(world, id))));
        }
    }
}

/// Removes a guard, a target or a fixture. Ids of different kinds never match.
pub(super) fn remove(world: &mut World, id: u64) -> bool {
    world.remove_guard(id.into()).is_ok()
        || world.remove_target(id.into()).is_ok()
        || world.remove_fixture(id.into()).is_ok()
}

/// A value as the world last took it.
pub struct Sent<T>(Option<T>);

impl<T> Default for Sent<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: PartialEq> Sent<T> {
    pub fn of(value: T) -> Self {
        Self(Some(value))
    }

    pub fn get(&self) -> Option<&T> {
        self.0.as_ref()
    }

    pub fn update(&mut self, value: T, send: impl FnOnce(&T) -> Outcome) -> Outcome {
        if self.0.as_ref() != Some(&value) {
            send(&value)?;
            self.0 = Some(value);
        }
        Ok(())
    }
}

/// Logs a failure that lasts, once.
pub(super) fn complain(complaint: &mut String, node: &Spatial, outcome: Outcome) {
    match outcome {
        Ok(()) => complaint.clear(),
        Err(failure) if failure.message == *complaint || failure.code == Error::ERR_BUG => {}
        Err(failure) => {
            complaint.clone_from(&failure.message);
            Err::<(), _>(failure.about(node.node().get_path())).logged();
        }
    }
}

pub(super) fn send(member: &mut dyn Member, stage: &mut Stage) {
    let outcome = member.send(stage);
    let Seat {
        complaint,
        node: Some(node),
        is_sent,
        ..
    } = member.seat()
    else {
        return;
    };
    is_sent.set(outcome.is_ok());
    complain(complaint, node, outcome);
}

fn sit(member: &mut dyn Member, this: DynGd<Node, dyn Member>, stage: &Shared) {
    let node = Spatial::of(&*this);
    *member.seat() = Seat {
        stage: Rc::downgrade(stage),
        node,
        has_moved: true,
        ..Seat::default()
    };
    stage.borrow().members.borrow_mut().push(Sitter {
        member: this,
        role: member.role(),
        is_sent: member.seat().is_sent.clone(),
    });
}

pub(super) fn join(member: &mut dyn Member, this: DynGd<Node, dyn Member>) {
    let world = Spatial::of(&*this).and_then(|node| world_for(&node));
    if let Some(stage) = world.and_then(|world| host(&world)?.dyn_bind().stage()) {
        sit(member, this, &stage);
    }
}

/// Seats the members that came before their world.
pub fn gather(stage: &Shared) {
    let world = stage.borrow().node.node();
    for node in world.get_tree().get_nodes_in_group(PARTS).iter_shared() {
        let is_ours =
            Spatial::of(&node).is_some_and(|node| world_for(&node).as_ref() == Some(&world));
        if let Some(this) = node.try_dynify::<dyn Member>().ok().filter(|_| is_ours) {
            let mut bound = this.clone();
            let mut member = bound.dyn_bind_mut();
            if member.seat().stage().is_none() {
                sit(&mut *member, this, stage);
            }
        }
    }
}

/// Follows a member into the tree and out of it.
pub fn notice(member: &mut dyn Member, this: Gd<Node>, moment: Moment) {
    match moment {
        Moment::Moved => {
            member.seat().has_moved = true;
            member.seat().touch();
        }
        Moment::Entered if !is_editor() && member.seat().stage().is_none() => {
            this.try_dynify()
                .into_iter()
                .for_each(|this| join(member, this));
        }
        Moment::Leaving => {
            member.retire();
            let mut seat = std::mem::take(member.seat());
            if let Some(stage) = seat.stage() {
                let mut stage = stage.borrow_mut();
                (stage.members.borrow_mut())
                    .retain(|other| other.member.instance_id_unchecked() != this.instance_id());
                seat.give_up_id(&mut stage);
            }
        }
        _ => {}
    }
}

/// Runs a script's command on a member, which is first brought up to date.
pub fn with_id<T, I: From<u64>>(
    member: &mut dyn Member,
    command: impl FnOnce(&mut Stage, I) -> Outcome<T>,
) -> Outcome<T> {
    let stage = member.seat().stage().ok_or_else(|| {
        Failure::unconfigured(
            "this node is in no world: it must be in the tree, with a HunchWorld2D or HunchWorld3D",
        )
    })?;
    let mut stage = stage.borrow_mut();
    stage.guard_defs.clear();
    send(member, &mut stage);
    command(&mut stage, member.seat().id.into())
}
