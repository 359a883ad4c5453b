//! What a check finds. The names of the fields are those of the JSON. Shares and odds are from 0 to 1.

use glam::Vec3;
use serde::Serialize;

/// All that a check finds.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    /// The share of the time that a place is watched for someone who stands, as a mean over the floor that
    /// the player can get to.
    pub watched_share: f32,
    /// The same for someone who crouches.
    pub crouching_watched_share: f32,
    /// The share of that floor that is never watched.
    pub never_watched_share: f32,
    /// The chance of getting away after being seen, with the guards' own settings, as a mean over the rooms.
    pub escape_odds: f32,
    /// That chance with its error, for each difficulty.
    pub escapes: Vec<Odds>,
    /// What is plainly wrong.
    pub mistakes: Vec<Mistake>,
    /// One for each prize, or one straight to an exit if there is no prize.
    pub routes: Vec<Heist>,
    /// The rooms that the player can get to.
    pub rooms: Vec<Room>,
    /// How long the guards were watched for.
    pub seconds: u32,
    /// Where the player begins.
    pub start: Vec3,
    /// For each of the level's nodes, the shares of the time that it is watched standing and crouching, or
    /// `None` if the player cannot get to it.
    pub nodes: Vec<Option<[f32; 2]>>,
}

impl Report {
    /// Whether there is no mistake, and an unseen route to every prize.
    pub fn is_sound(&self) -> bool {
        self.mistakes.is_empty() && self.routes.iter().all(|heist| heist.route.is_some())
    }
}

/// The settings that guards play with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Difficulty {
    /// The Easy preset.
    Easy,
    /// The Normal preset.
    Normal,
    /// The Hard preset.
    Hard,
    /// The guards' own settings, if those are not a preset's.
    Custom,
}

/// How often the player got away in some games.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Odds {
    /// The guards' settings.
    pub difficulty: Difficulty,
    /// Whether those are the world's own.
    pub is_own: bool,
    /// How many games were played.
    pub games: u32,
    /// The share in which the player got away.
    pub odds: f32,
    /// The true odds are between `low` and `high`, with 95% confidence.
    pub low: f32,
    /// See `low`.
    pub high: f32,
}

/// What was found of one room.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Room {
    /// Its index among the level's rooms.
    pub number: u32,
    /// The name that a marker gives it, or nothing.
    pub name: String,
    /// A point near its middle.
    pub position: Vec3,
    /// Its floor, in square metres.
    pub area: f32,
    /// As in the report, for this room alone.
    pub watched_share: f32,
    /// As in the report, for this room alone.
    pub never_watched_share: f32,
    /// The odds of getting away after being seen here, with the guards' own settings.
    pub escape_odds: f32,
    /// Those odds with their error, for each difficulty.
    pub escapes: Vec<Odds>,
    /// Whether someone who is seen here is clearly less likely to get away than not.
    pub is_trap: bool,
}

impl Room {
    /// Its name, or else its number.
    pub fn title(&self) -> String {
        match self.name.as_str() {
            "" => format!("Room {}", self.number),
            name => name.into(),
        }
    }
}

/// A kind of mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum MistakeKind {
    /// A guard cannot get to its post, or to a stop of its route.
    UnreachableStop,
    /// A guard stands with its face to a wall.
    FacesWall,
    /// Nobody can get to a hiding spot.
    UnreachableLocker,
    /// Nobody can get to a prize.
    UnreachablePrize,
    /// Nobody can get to an exit.
    UnreachableExit,
    /// A guard sees the player as the game begins.
    StartInView,
}

/// Something that is plainly wrong.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Mistake {
    /// What sort of mistake it is.
    pub kind: MistakeKind,
    /// Where it is.
    pub position: Vec3,
    /// A sentence that says what is wrong.
    pub text: String,
}

/// The search for one unseen route.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Heist {
    /// Where the prize is, unless the level has none.
    pub prize: Option<Vec3>,
    /// A sentence that sums the route up, or says why none was found.
    pub text: String,
    /// The route, if one was found.
    pub route: Option<Route>,
}

/// A way from the start to an exit, which has been played in the real world without being noticed.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Route {
    /// How long it takes.
    pub seconds: f32,
    /// The first is the start. The player goes from each to the next in a straight line.
    pub steps: Vec<Step>,
    /// Where the player stops.
    pub waits: Vec<Wait>,
    /// When it comes nearest to being seen, unless there are no guards.
    pub tightest: Option<Moment>,
    /// A frame for every [`FILM_SECONDS`] from the start.
    #[serde(skip)]
    pub film: Vec<Frame>,
}

/// A moment of a route.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    /// Where the player is.
    pub player: Vec3,
    /// The position of each guard, and the way that it faces.
    pub guards: Vec<(Vec3, Vec3)>,
    /// The nodes at which the guards near the player would see someone who stood, and someone who crouched.
    pub seen: [Vec<u32>; 2],
}

/// The time between the frames of a route's film.
pub const FILM_SECONDS: f32 = crate::game::SLICE;

/// How the player gets to a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Gait {
    /// It crouches where it is.
    Wait,
    /// It stays in a hiding spot.
    Hide,
    /// It moves slowly, crouching.
    Sneak,
    /// It runs upright.
    Run,
}

/// A point of a route.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Step {
    /// When the player is here.
    pub time: f32,
    /// Where.
    pub position: Vec3,
    /// How it got here from the step before.
    pub gait: Gait,
    /// Whether it takes the prize here.
    pub takes_prize: bool,
}

/// A stop on a route.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Wait {
    /// When it begins.
    pub time: f32,
    /// How long it lasts.
    pub seconds: f32,
    /// Where.
    pub position: Vec3,
    /// Whether the player is in a hiding spot.
    pub is_hidden: bool,
}

/// The tightest moment of a route.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Moment {
    /// When it is.
    pub time: f32,
    /// Where the player is.
    pub position: Vec3,
    /// The seconds by which the player misses a guard's look at that place. It is 0 if the player is in view
    /// too briefly to be noticed, and `None` if every look is missed by over 5 s.
    pub margin: Option<f32>,
    /// The nearest guard.
    pub guard: String,
    /// How far off that guard is.
    pub metres: f32,
}
