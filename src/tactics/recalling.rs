//! Tells the game when a searcher heads for a place where its squad has found the target before.

use crate::agents::{Agents, Guard};
use crate::base::ids::{FixtureId, GuardId, SquadId};
use crate::environment::Environment;
use crate::events::{Cause, CueKind, EventKind, Events};
use crate::hunts::{Cue, Hunts};
use crate::planning::{Objective, Scheduler};

/// Has a squad put its memories to use, and emits the `Remembered` events.
pub(crate) fn recall(
    hunts: &mut Hunts,
    agents: &Agents,
    events: &mut Events,
    environment: &Environment,
    scheduler: &Scheduler,
    squad: SquadId,
    now: f64,
) {
    let (def, level) = (&agents.squads[squad].def, &environment.level);
    let mut cue = None;
    hunts.recall(
        environment,
        (squad, def),
        now,
        |subject, place, node, spot| {
            let is_going = |&(id, guard): &(GuardId, &Guard)| {
                let navigator = &scheduler.navigators[id];
                let shows_place = |goal: u32| {
                    spot == FixtureId::NONE
                        && level.position(goal).distance(place.position) <= guard.body.sight_range()
                        && level.sees(goal, node)
                };
                guard.hunted() == Some(subject)
                    && navigator.plan.objective == Objective::Search
                    && (navigator.goal)
                        .is_some_and(|goal| goal.node == node || shows_place(goal.node))
            };
            let going = agents.members(squad).filter(is_going);
            let nearest = going
                .min_by_key(|(_, guard)| guard.body.position.distance(place.position).to_bits());
            if let Some((guard, _)) = nearest {
                let (kind, target) = (EventKind::Remembered, subject.target);
                (events.emit(agents, kind, guard, target, Cause::Memory, place.position)).fixture =
                    spot;
                cue = Some(Cue {
                    kind: CueKind::Remembers,
                    speaker: guard,
                    target,
                    fixture: spot,
                    room: level.room_of(node),
                    place: level.position(node),
                });
            }
            nearest.is_some()
        },
    );
    if let Some(cue) = cue {
        hunts.speech_mut(squad).waiting = Some((cue, now));
    }
    hunts.follow_lures(environment, (squad, def), now);
}
