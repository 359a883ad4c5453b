//! Turns the world's events into signals, which wait until scripts can safely handle them.

use godot::global::push_warning;
use godot::prelude::*;
use hunch::{Event, EventKind, GuardId};

use super::Stage;
use crate::failure::Outcome;

type Action = Box<dyn FnOnce()>;

/// Actions that may run scripts, and so must wait until no node or stage is borrowed.
#[derive(Default)]
pub struct Deferred(Vec<(Vec<Gd<Node>>, Action)>);

impl Deferred {
    /// Queues an action. It is skipped if an earlier handler removes any of `nodes`.
    pub fn call(&mut self, nodes: Vec<Gd<Node>>, action: impl FnOnce() + 'static) {
        self.0.push((nodes, Box::new(action)));
    }

    pub fn signal(&mut self, node: &Gd<Node>, signal: &'static str, arguments: &[Variant]) {
        let (mut node, arguments) = (node.clone(), arguments.to_vec());
        let passed = arguments.iter().filter_map(|value| value.try_to().ok());
        let nodes = passed.chain([node.clone()]).collect();
        self.call(nodes, move || _ = node.emit_signal(signal, &arguments));
    }

    pub fn run(self) {
        let is_there = |node: &Gd<Node>| {
            node.is_instance_valid() && node.is_inside_tree() && !node.is_queued_for_deletion()
        };
        for (nodes, action) in self.0 {
            nodes.iter().all(is_there).then(action);
        }
    }
}

impl Stage {
    /// The name of the room that holds a position, which is in metres.
    pub fn room_name_at(&self, position: hunch::Vec3) -> Outcome<GString> {
        (self.world)
            .read(|world| (world.room_name(world.level().room_at(position)?)).map(GString::from))
    }

    pub(super) fn emit(&self, event: &Event, deferred: &mut Deferred) {
        let (world, place) = (self.node.node(), self.settings.space.variant(event.place));
        let (kind, cause) = (event.kind as i32, event.cause as i32);
        let Some(guard) = self.node_of(event.guard) else {
            // A guard whose node has been freed since the event is dropped with its events.
            let is_present = |guard| self.world.read(|world| world.order(guard)).is_ok();
            if event.guard == GuardId::NONE || is_present(event.guard) {
                deferred.signal(&world, "world_event", vslice![kind, cause, place]);
            }
            return;
        };
        let (target, fixture) = (self.node_of(event.target), self.node_of(event.fixture));
        let mut own = |signal, arguments: &[Variant]| deferred.signal(&guard, signal, arguments);
        match event.kind {
            EventKind::Glimpsed => own("glimpsed", vslice![place]),
            EventKind::Spotted => own("spotted", vslice![target]),
            EventKind::Lost => own("lost", vslice![place]),
            EventKind::Heard => own("heard", vslice![place, event.noise as i32, event.tag]),
            EventKind::Shouted => own("shouted", &[]),
            EventKind::FoundEvidence => own("found_evidence", vslice![fixture]),
            EventKind::ClearedSpot => own("cleared_spot", vslice![fixture]),
            EventKind::FoundClue => own("found_clue", vslice![event.tag, fixture, place]),
            EventKind::Reported => own("reported", vslice![place]),
            EventKind::Baffled => own("baffled", &[]),
            EventKind::Remembered => own("remembered", vslice![place]),
            EventKind::Arrived => own("arrived", &[]),
            EventKind::Cue => {
                let room = self.room_name_at(event.place).unwrap_or_default();
                own("cue", vslice![event.tag, room, place]);
            }
            EventKind::GaveUp => own("gave_up", &[]),
            EventKind::Caught => own("caught", vslice![target]),
            EventKind::Stranded => {
                own("stranded", vslice![place]);
                push_warning(vslice![format!(
                    "Hunch: {}: is stranded, and cannot get to {place} or on from there. Look for \
                     a gap in the floor, a locked door, a blocker or bounds in its way.",
                    guard.get_path()
                )]);
            }
            // Any other kind reaches scripts through `guard_event` alone.
            _ => {}
        }
        let (subject, signal) = match event.kind {
            EventKind::Spotted => (target, "spotted"),
            EventKind::Caught => (target, "caught"),
            EventKind::FoundEvidence => (fixture, "found"),
            EventKind::ClearedSpot => (fixture, "cleared"),
            EventKind::FoundClue => (fixture, "noticed"),
            EventKind::Reported => (fixture, "sounded"),
            _ => (None, ""),
        };
        subject.inspect(|subject| deferred.signal(subject, signal, vslice![guard]));
        if event.kind == EventKind::PhaseChanged {
            deferred.signal(
                &world,
                "phase_changed",
                vslice![guard.get("squad"), event.tag],
            );
        }
        deferred.signal(&world, "guard_event", vslice![guard, kind, cause, place]);
    }
}
