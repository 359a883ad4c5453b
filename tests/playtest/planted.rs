//! Faults that are planted between Hunch and the game, to show that each rule catches its own.

use glam::Vec3;
use hunch::*;

use crate::game::Game;
use crate::guards::Guard;
use crate::site::lift;
use crate::{play, rules};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    /// The game makes a call that Hunch refuses.
    BadCall,
    /// An order holds something that is not a number.
    BadOrder,
    /// Guards head straight for their goals.
    StraightToGoal,
    /// Hunch is not told of shut doors, so that guards neither ask for them nor go round.
    OpenDoors,
    /// Every guard heads for the first.
    Converging,
    /// Guards turn back twice a second.
    ToAndFro,
    /// Guards walk towards +X, whatever is in the way.
    WalkingIntoWalls,
    /// Guards never move.
    Frozen,
    /// Hunch is not told of bounds.
    Unbounded,
    /// Heads swing four times a second.
    Shaking,
    /// Hunch is not told of bottles and shots.
    Deaf,
    /// Hunch is not told where the player is.
    Blind,
    /// Guards catch a player who is within 2 m, whatever is in between.
    DistantCatches,
    /// Guards quit and restart every few seconds.
    Restarting,
    /// Every hunt is called off as soon as a guard has spotted the player.
    CallingOff,
    /// The alarm never stops.
    EndlessAlarm,
    /// Guards who should go back stay where they are.
    NoReturn,
    /// Hunch is told that the lamps and the prize are gone, though the player has not touched them.
    FalseThefts,
    /// Hunch is told at the start that every door has opened.
    FalseOpenings,
    /// Hunch is told that every guard has every key.
    AllKeys,
    /// Hunch is told that civilians are guards.
    CiviliansAsGuards,
    /// Hunch is told that every guard sees through disguises.
    NobodyFooled,
    /// Hunch is told that no guard sees through disguises.
    EverybodyFooled,
    /// Hunch is told of no gap between cues.
    NoGap,
    /// Each cue is given twice, in games that leave no gap between cues.
    RepeatedCues,
    /// Hunch is told that caution never ends.
    EndlessCaution,
}

impl Fault {
    /// Makes false calls.
    pub fn before_step(self, game: &mut Game) -> Result<()> {
        let (world, first) = (&mut game.world, &game.guards[0]);
        match self {
            Self::BadCall => world.stun(first.id, -1.0),
            Self::OpenDoors => (game.site.doors.iter())
                .try_for_each(|door| world.set_door(door.id, DoorState::Open)),
            Self::Unbounded => (game.guards.iter())
                .try_for_each(|guard| world.set_guard_bounds(guard.id, FixtureId::NONE)),
            Self::Blind => {
                world.set_target_pose(game.target, Vec3::splat(5000.0), Stance::Standing)
            }
            Self::CallingOff if first.order.awareness == Awareness::Alert => {
                world.call_off(first.squad)
            }
            Self::EndlessAlarm if first.order.meter < 0.7 => {
                world.raise_alarm(first.squad, first.position)
            }
            Self::FalseThefts => (game.household.props.iter())
                .try_for_each(|prop| world.set_fixture_enabled(prop.id, false)),
            Self::FalseOpenings if game.time == game.seconds => (game.site.doors.iter())
                .try_for_each(|door| world.set_door(door.id, DoorState::Open)),
            Self::AllKeys => misdescribe(game, |def| def.keys = 0b11),
            Self::CiviliansAsGuards => misdescribe(game, |def| def.role = Role::Guard),
            Self::NobodyFooled => misdescribe(game, |def| def.sees_through = 1),
            Self::EverybodyFooled => misdescribe(game, |def| def.sees_through = 0),
            Self::NoGap | Self::EndlessCaution => {
                let mut def = game.household.squad_def;
                match self {
                    Self::NoGap => def.cue_gap = 0.0,
                    _ => def.caution_time = FOREVER,
                }
                world.set_squad_def(first.squad, &def)
            }
            _ => Ok(()),
        }
    }

    /// Tampers with the orders and the events.
    pub fn after_step(self, game: &mut Game) {
        let beat = |rate: f32| {
            if ((game.time * rate) as u32).is_multiple_of(2) {
                1.0
            } else {
                -1.0
            }
        };
        if self == Self::RepeatedCues && game.household.squad_def.cue_gap == 0.0 {
            let cue = game.events.iter().find(|it| it.kind == EventKind::Cue);
            game.events.extend(cue.copied());
        }
        let first = game.guards[0].position;
        for Guard {
            id,
            position,
            order,
            ..
        } in &mut game.guards
        {
            let pace = order.speed.max(1.5);
            match self {
                Self::BadOrder => order.look_at = Vec3::NAN,
                Self::StraightToGoal => order.next = order.goal,
                Self::Converging => (order.next, order.speed) = (first, pace),
                Self::ToAndFro => {
                    (order.next, order.speed) = (*position + Vec3::X * beat(2.0), pace)
                }
                Self::WalkingIntoWalls => (order.next, order.speed) = (*position + Vec3::X, pace),
                Self::Frozen => order.speed = 0.0,
                Self::Shaking => order.look_at = *position + lift([1.0, beat(4.0)].into(), 0.0),
                Self::Restarting if beat(0.5) > 0.0 => order.activity = Activity::Return,
                Self::Restarting => order.activity = Activity::Search,
                Self::NoReturn if order.activity == Activity::Return => order.speed = 0.0,
                Self::DistantCatches if position.distance(game.player.position) < 2.0 => {
                    game.events.push(Event {
                        guard: *id,
                        kind: EventKind::Caught,
                        ..Event::default()
                    });
                }
                _ => {}
            }
        }
    }
}

/// Gives Hunch a changed copy of each guard's def.
fn misdescribe(game: &mut Game, change: impl Fn(&mut GuardDef)) -> Result<()> {
    game.guards.iter().try_for_each(|guard| {
        let mut def = guard.def;
        change(&mut def);
        game.world.set_guard_def(guard.id, &def)
    })
}

const PLANTED: [(Fault, &str); 27] = [
    (Fault::BadCall, "breaks"),
    (Fault::BadOrder, "breaks"),
    (Fault::StraightToGoal, "crosses-wall"),
    (Fault::OpenDoors, "crosses-wall"),
    (Fault::Converging, "overlaps"),
    (Fault::ToAndFro, "dithers"),
    (Fault::WalkingIntoWalls, "runs-on-spot"),
    (Fault::Frozen, "stalls"),
    (Fault::Unbounded, "leaves-bounds"),
    (Fault::Shaking, "twitches"),
    (Fault::Deaf, "ignores-noise"),
    (Fault::Blind, "ignores-player"),
    (Fault::OpenDoors, "sees-through"),
    (Fault::DistantCatches, "catches-through"),
    (Fault::Restarting, "restarts"),
    (Fault::CallingOff, "restarts"),
    (Fault::EndlessAlarm, "never-calms"),
    (Fault::NoReturn, "stranded"),
    (Fault::FalseThefts, "false-clue"),
    (Fault::FalseOpenings, "false-clue"),
    (Fault::AllKeys, "picks-lock"),
    (Fault::CiviliansAsGuards, "civilian-hunts"),
    (Fault::NobodyFooled, "unmasks"),
    (Fault::EverybodyFooled, "ignores-player"),
    (Fault::NoGap, "chatters"),
    (Fault::RepeatedCues, "chatters"),
    (Fault::EndlessCaution, "stuck-phase"),
];

/// Not every game gives a fault the chance to show, so each is tried in several. The same game
/// without the fault must keep the rule until well after, or the report would prove nothing.
#[test]
fn each_planted_fault_is_reported_by_its_rule() {
    let is_missed = |&(fault, rule): &(Fault, &str)| {
        let failed_at = |seed, fault, end| {
            let outcome = play(seed, Some(rule), fault, |game| game.time < end);
            let failure = outcome.failures.iter().find(|failure| failure.rule == rule);
            failure.map(|failure| failure.time)
        };
        !(0..40).any(|seed| {
            failed_at(seed, Some(fault), f32::MAX)
                .is_some_and(|time| failed_at(seed, None, time + 10.0).is_none())
        })
    };
    let missed: Vec<_> = PLANTED.into_iter().filter(is_missed).collect();
    assert!(missed.is_empty(), "not reported: {missed:?}");
}

#[test]
fn every_rule_has_a_planted_fault() {
    for rule in rules::names() {
        assert!(PLANTED.iter().any(|planted| planted.1 == rule), "{rule}");
    }
}
