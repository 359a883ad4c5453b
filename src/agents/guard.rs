//! One guard.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Body, Fright, ItemId, Meter, Mind, OpenedDoor, Purpose, Routine, Station, Stop, Task};
use crate::base::clock::TIME_SLACK;
use crate::base::ids::{FixtureId, GuardId, SquadId, TargetId};
use crate::environment::{Environment, Shape};
use crate::settings::Role;

/// How long a sight or a noise keeps a calm guard's head turned towards it, and a hunter's, in
/// seconds.
const ATTENTION_TIME: f64 = 2.0;
const HUNTERS_ATTENTION_TIME: f64 = 1.5;
/// For this many seconds after something has turned a guard's head, only something at half the distance
/// can turn it away.
const LEAST_ATTENTION: f64 = 0.8;

/// A target that was seen within this many seconds is still before the guard's eyes.
const JUST_SEEN: f64 = 0.1;

/// Whom a hunt is for: a target, or a *stranger*, who is someone whom the squad has not seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Subject {
    /// `TargetId::NONE` for every stranger. A guard has one meter for them all.
    pub target: TargetId,
    /// Tells a squad's strangers apart. It is 0 for a target.
    pub number: u8,
}

impl From<TargetId> for Subject {
    fn from(target: TargetId) -> Self {
        Self { target, number: 0 }
    }
}

impl Subject {
    pub fn stranger(number: u8) -> Self {
        let target = TargetId::NONE;
        Self { target, number }
    }

    pub fn is_stranger(self) -> bool {
        self.target == TargetId::NONE
    }
}

/// The job that a guard's squad, or the game, has given it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Duty {
    /// Keeps to its post or its patrol.
    Routine,
    /// Keeps up with an alert mate, as it has done `since` that time.
    Follow { leader: GuardId, since: f64 },
    /// Looks for `subject`. The `scout` is the one guard who goes to the hunt's *lead*, the last
    /// place where the subject was seen or heard. The others search around it.
    Hunt { subject: Subject, scout: bool },
    /// Does as the game has told it, and still perceives.
    Errand(Errand),
    /// A civilian runs for help, as its `Guard::fright` says.
    Flee,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Errand {
    /// Goes to `place` and stays there. `has_arrived` is set once the game has been told so.
    GoTo {
        place: Vec3,
        is_running: bool,
        has_arrived: bool,
    },
    /// The game moves it.
    Driven,
}

pub(crate) struct Guard {
    pub squad: SquadId,
    pub body: Body,
    pub mind: Mind,
    pub routine: Routine,
    pub duty: Duty,
    /// Where its hunt has sent it, if that is not to the lead or to search.
    pub station: Option<Station>,
    /// Whether it has yet to get back to its routine after another duty.
    pub returning: bool,
    pub stunned_until: f64,
    pub taken_over: bool,
    /// The place of its last `Stranded` event, for as long as that still holds.
    pub stranded_from: Option<Vec3>,
    /// The area that it must stay in, if any.
    pub bounds: FixtureId,
    /// The place that last turned its head, and until when.
    pub attention: Option<(Vec3, f64)>,
    /// When it was last in contact with a target whose disguise fooled it.
    pub bumped_at: Option<f64>,
    /// The earliest time at which it may shout again.
    pub next_shout_at: f64,
    /// The position of the hiding spot that it is looking into.
    pub opened_spot: Option<Vec3>,
    /// The evidence that it is starting to notice, and its progress from 0 to 1.
    pub noticing: (FixtureId, f32),
    /// When its mates last knew that it was well.
    pub seen_well_at: f64,
    pub task: Option<Task>,
    /// There is room for two, because a guard may ask for the next door before it has shut the last.
    pub opened_doors: [Option<OpenedDoor>; 2],
    /// Set while a civilian is alert.
    pub fright: Option<Fright>,
}

impl Guard {
    /// A calm guard whose post is where it stands.
    pub fn new(squad: SquadId, body: Body, facing: Vec3, now: f64) -> Self {
        Self {
            squad,
            body,
            mind: Mind::default(),
            routine: Routine::Post(Stop::post(body.position, facing)),
            duty: Duty::Routine,
            station: None,
            returning: false,
            stunned_until: 0.0,
            taken_over: false,
            bounds: FixtureId::NONE,
            attention: None,
            bumped_at: None,
            stranded_from: None,
            next_shout_at: 0.0,
            opened_spot: None,
            noticing: (FixtureId::NONE, 0.0),
            seen_well_at: now,
            task: None,
            opened_doors: [None; 2],
            fright: None,
        }
    }

    /// Whether it perceives and takes orders, rather than being stunned or taken over.
    pub fn is_active(&self, now: f64) -> bool {
        !self.taken_over && now >= self.stunned_until
    }

    pub fn is_civilian(&self) -> bool {
        self.body.def.role == Role::Civilian
    }

    /// Whether it can be told of an intruder, and do something about it.
    pub fn is_able_guard(&self, now: f64) -> bool {
        self.is_active(now) && self.body.can_walk() && !self.is_civilian()
    }

    /// Whether it means to put an item right, as its task or by shutting a door behind itself.
    pub fn is_tending(&self, item: ItemId) -> bool {
        self.task.is_some_and(|task| task.item == item)
            || (self.opened_doors.iter().flatten()).any(|it| ItemId::from(it.door) == item)
    }

    /// The task that it is going to or working at, rather than putting off.
    pub fn task_in_hand(&self) -> Option<Task> {
        self.task.filter(|task| task.stand.is_some())
    }

    /// The subject of the hunt that it is on.
    pub fn hunted(&self) -> Option<Subject> {
        match self.duty {
            Duty::Hunt { subject, .. } => Some(subject),
            _ => None,
        }
    }

    /// Whether it is on its way to head off the target that it hunts.
    pub fn is_cutting_off(&self) -> bool {
        (self.station).is_some_and(|station| station.purpose == Purpose::CutOff)
    }

    /// Whether it keeps a range from its target, instead of closing in.
    pub fn is_armed(&self) -> bool {
        self.body.def.keep_range > 0.0 && self.body.can_walk()
    }

    /// The station from which it keeps its range, if it has one.
    pub fn firing_place(&self) -> Option<Station> {
        (self.station).filter(|station| station.purpose == Purpose::Fire)
    }

    pub fn errand(&self) -> Option<Errand> {
        match self.duty {
            Duty::Errand(errand) => Some(errand),
            _ => None,
        }
    }

    /// Whether the game moves it, whatever its order says.
    pub fn is_moved_by_game(&self) -> bool {
        self.taken_over || self.duty == Duty::Errand(Errand::Driven)
    }

    /// Whether it has `target` before its eyes.
    pub fn sees(&self, target: TargetId, now: f64) -> bool {
        (self.mind.meter(target)).is_some_and(|meter| meter.seen_at >= Some(now - JUST_SEEN))
    }

    /// Its highest meter. Of equally alarming targets, it is for the one that the guard is going after.
    pub fn foremost_meter(&self) -> Meter {
        let highest = self.mind.highest_meter();
        let hunted = self.hunted().and_then(|it| self.mind.meter(it.target));
        *(hunted.filter(|meter| meter.level == highest.level)).unwrap_or(&highest)
    }

    /// How many times faster than a calm guard it notices things.
    pub fn acuity(&self) -> f32 {
        self.mind.acuity(&self.body.def)
    }

    /// The box that it must stay in, if any.
    pub fn bounds(&self, environment: &Environment) -> Option<Shape> {
        let area = environment.fixtures().get(self.bounds).ok()?;
        area.enabled.then_some(area.shape)
    }

    /// Whether it has any target in sight, or had a moment ago.
    pub fn sees_someone(&self) -> bool {
        self.mind.meters.iter().any(|meter| meter.seen_at.is_some())
    }

    /// Turns its head towards `place` for a moment, starting at the time `from`.
    pub fn attend_to(&mut self, place: Vec3, from: f64) {
        self.attention = Some((place, from + ATTENTION_TIME));
    }

    /// [`Self::attend_to`], unless something about as near has only just turned its head.
    pub fn attend_if_free(&mut self, place: Vec3, from: f64) {
        let distance = |place: Vec3| place.distance_squared(self.body.position);
        let is_held = |(other, until): (Vec3, f64)| {
            from - (until - ATTENTION_TIME) < LEAST_ATTENTION
                && distance(other) <= 4.0 * distance(place)
        };
        if !self.attention.is_some_and(is_held) {
            self.attend_to(place, from);
        }
    }

    /// The place that has its attention.
    pub fn attention(&self, now: f64) -> Option<Vec3> {
        let (place, until) = self.attention?;
        let span = self
            .hunted()
            .map_or(ATTENTION_TIME, |_| HUNTERS_ATTENTION_TIME);
        (-TIME_SLACK..span)
            .contains(&(now - (until - ATTENTION_TIME)))
            .then_some(place)
    }
}
