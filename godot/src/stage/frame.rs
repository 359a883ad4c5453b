//! One physics frame: send what the nodes say, step, hand out the orders, and only then emit
//! signals.

use godot::obj::DynGdMut;
use godot::prelude::*;
use hunch::{Event, EventKind, WorldDef};

use super::seat::{self, Sitter, complain};
use super::{Member, Role, Shared, Stage, host, is_editor};
use crate::failure::{Outcome, Report};
use crate::profiles::world_def;

/// Something to do once nothing is borrowed, unless a handler before it has removed one of its
/// nodes.
struct Cue {
    nodes: Vec<Gd<Node>>,
    act: Box<dyn FnOnce()>,
}

#[derive(Default)]
pub struct Cues(Vec<Cue>);

impl Cues {
    pub fn later(&mut self, nodes: Vec<Gd<Node>>, act: impl FnOnce() + 'static) {
        self.0.push(Cue {
            nodes,
            act: Box::new(act),
        });
    }

    pub fn signal(&mut self, node: &Gd<Node>, signal: &'static str, arguments: Vec<Variant>) {
        let mut nodes = vec![node.clone()];
        nodes.extend(
            arguments
                .iter()
                .filter_map(|argument| argument.try_to().ok()),
        );
        let mut node = node.clone();
        self.later(nodes, move || {
            node.emit_signal(signal, &arguments);
        });
    }

    pub(super) fn play(self) {
        let is_there = |node: &Gd<Node>| {
            node.is_instance_valid() && node.is_inside_tree() && !node.is_queued_for_deletion()
        };
        for cue in self.0 {
            if cue.nodes.iter().all(is_there) {
                (cue.act)();
            }
        }
    }
}

pub(super) fn run(shared: &Shared) {
    let node = shared.borrow().node.node();
    if is_editor() || !node.can_process() {
        return;
    }
    refresh(shared);
    let cues = shared
        .borrow_mut()
        .step(node.get_physics_process_delta_time() as f32);
    cues.play();
}

/// Reads the properties of the world's node again.
pub(super) fn refresh(shared: &Shared) {
    let node = shared.borrow().node.node();
    if let Some(host) = host(&node) {
        shared.borrow_mut().configure(host.dyn_bind().settings());
    }
}

impl Stage {
    pub(super) fn send_all(&mut self) {
        self.send_members(&mut self.members.clone().borrow_mut());
    }

    /// Gives the watchers, still bound.
    fn send_members<'a>(&mut self, members: &'a mut [Sitter]) -> Vec<DynGdMut<'a, dyn Member>> {
        let recording = self.send_record_seconds();
        self.guard_defs.clear();
        for sitter in members.iter_mut() {
            if sitter.role == Role::Target || sitter.role == Role::Fixture && !sitter.is_sent.get()
            {
                seat::send(&mut *sitter.member.dyn_bind_mut(), self);
            }
        }
        let mut watchers = Vec::with_capacity(members.len());
        for sitter in members
            .iter_mut()
            .filter(|sitter| sitter.role == Role::Watcher)
        {
            let mut watcher = sitter.member.dyn_bind_mut();
            seat::send(&mut *watcher, self);
            watchers.push(watcher);
        }
        let outcome = self.send_defs().and(recording);
        complain(&mut self.complaint, &self.node, outcome);
        watchers
    }

    fn send_defs(&mut self) -> Outcome {
        let settings = &self.settings;
        self.world.with(|world| {
            for (name, (squad, sent)) in &mut self.squads {
                sent.update(settings.squad_def(name), |def| {
                    Ok(world.set_squad_def(*squad, def)?)
                })?;
            }
            let def = WorldDef {
                max_rays: settings.max_rays,
                ..world_def(settings.profile.as_ref())?
            };
            // The world would ignore the same def, but a recording would hold it for every frame.
            if def != *world.def() {
                world.set_def(&def)?;
            }
            Ok(())
        })
    }

    fn step(&mut self, seconds: f32) -> Cues {
        let mut cues = Cues::default();
        if self.level.is_none() || self.has_failed {
            return cues;
        }
        let members = self.members.clone();
        let mut members = members.borrow_mut();
        let watchers = self.send_members(&mut members);
        let events = self.with(|world| world.step(seconds).map(|()| world.events().to_vec()));
        self.cast_rays();
        for mut watcher in watchers {
            watcher.receive(self, seconds, &mut cues);
        }
        for event in events.logged().iter().flatten() {
            self.tell(event, &mut cues);
        }
        self.has_failed = self.world.is_poisoned();
        if self.has_failed {
            cues.signal(&self.node.node(), "poisoned", Vec::new());
        }
        cues
    }

    fn tell(&self, event: &Event, cues: &mut Cues) {
        let Some(guard) = self.node_of(event.guard) else {
            return;
        };
        let (target, fixture) = (self.node_of(event.target), self.node_of(event.fixture));
        let (place, cause) = (
            self.space.variant(event.place),
            (event.cause as i32).to_variant(),
        );
        let (signal, arguments) = match event.kind {
            // The guard tells of its own, which is of whoever is most on its mind.
            EventKind::AwarenessChanged => ("", Vec::new()),
            EventKind::Glimpsed => ("glimpsed", vec![place.clone()]),
            EventKind::Spotted => ("spotted", vec![target.to_variant()]),
            EventKind::Lost => ("lost", vec![place.clone()]),
            EventKind::Heard => (
                "heard",
                vec![
                    place.clone(),
                    (event.noise as i32).to_variant(),
                    event.tag.to_variant(),
                ],
            ),
            EventKind::Shouted => ("shouted", Vec::new()),
            EventKind::FoundEvidence => ("found_evidence", vec![fixture.to_variant()]),
            EventKind::ClearedSpot => ("cleared_spot", vec![fixture.to_variant()]),
            EventKind::Baffled => ("baffled", Vec::new()),
            EventKind::GaveUp => ("gave_up", Vec::new()),
            EventKind::Caught => ("caught", vec![target.to_variant()]),
            // Any other kind reaches scripts through the world's `guard_event` alone.
            _ => ("", Vec::new()),
        };
        if !signal.is_empty() {
            cues.signal(&guard, signal, arguments);
        }
        let other = match event.kind {
            EventKind::Spotted | EventKind::Caught => target.map(|target| (target, signal)),
            EventKind::FoundEvidence => fixture.map(|fixture| (fixture, "found")),
            EventKind::ClearedSpot => fixture.map(|fixture| (fixture, "cleared")),
            _ => None,
        };
        if let Some((node, signal)) = other {
            cues.signal(&node, signal, vec![guard.to_variant()]);
        }
        let arguments = vec![
            guard.to_variant(),
            (event.kind as i32).to_variant(),
            cause,
            place,
        ];
        cues.signal(&self.node.node(), "guard_event", arguments);
    }
}
