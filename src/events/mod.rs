//! The events that a world gives its game, and their queue.

mod kinds;

pub use kinds::{Cause, CueKind, Event, EventKind};

use glam::Vec3;

use crate::agents::{Agents, Awareness};
use crate::base::ids::{GuardId, TargetId};

/// Each list has room for this many events before a step has to allocate.
const USUAL_EVENTS: usize = 256;

pub(crate) struct Events {
    /// The last step's events, which the game reads.
    pub published: Vec<Event>,
    /// The events emitted since then, which the end of the next step will publish.
    pub pending: Vec<Event>,
}

impl Events {
    pub fn new(mut published: Vec<Event>, mut pending: Vec<Event>) -> Self {
        published.reserve(USUAL_EVENTS);
        pending.reserve(USUAL_EVENTS);
        Self { published, pending }
    }

    /// Queues an event, and returns it so that the caller can add details. An event that concerns no one
    /// guard has `GuardId::NONE`.
    pub fn emit(
        &mut self,
        agents: &Agents,
        kind: EventKind,
        guard: GuardId,
        target: TargetId,
        cause: Cause,
        place: Vec3,
    ) -> &mut Event {
        let mind = agents.guards.get(guard).map(|guard| &guard.mind);
        let awareness = mind.map_or(Awareness::Unaware, |mind| mind.level_for(target));
        self.pending.push_mut(Event {
            guard,
            target,
            kind,
            cause,
            awareness,
            place,
            ..Event::default()
        })
    }

    /// Ends a step: the pending events replace the published ones.
    pub fn publish(&mut self) {
        self.published.clear();
        std::mem::swap(&mut self.published, &mut self.pending);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_event_may_have_no_guard() {
        let mut events = Events::new(Vec::new(), Vec::new());
        let (kind, place) = (EventKind::Baffled, Vec3::ONE);
        events.emit(
            &Agents::default(),
            kind,
            GuardId::NONE,
            TargetId::NONE,
            Cause::Game,
            place,
        );
        events.publish();
        assert_eq!(
            events.published,
            [Event {
                kind,
                place,
                ..Event::default()
            }]
        );
    }
}
