//! A report as the editor shows it: what to list, and what to draw. Places are in the world's metres.

use godot::prelude::*;
use hunch::{Level, Vec3};
use hunch_check::words::{NO_GOAL, interval, percent, watching};
use hunch_check::{Gait, Heist, Odds, Report, Room};
use serde::{Deserialize, Serialize};

use crate::nodes::overlay::fog::tile;
use crate::space::{Point, STOREY_SLACK, Space, convert};

/// Rooms whose floors are within this many metres in height are on one storey.
const STOREY_GAP: f32 = 2.0;

#[derive(Serialize, Deserialize)]
pub struct Findings {
    pub is_flat: bool,
    /// The axes and the origin of the world's metres, in the running scene.
    frame: [Vec3; 4],
    /// The height of each storey's floor, from the lowest.
    pub storeys: Vec<f32>,
    pub start: Vec3,
    pub floor: Vec<Patch>,
    pub items: Vec<Item>,
    /// The command that writes the whole report as a page.
    pub command: String,
}

/// One node's floor, by two opposite corners, and how much it is watched standing and crouching.
#[derive(Serialize, Deserialize)]
pub struct Patch(pub [Vec3; 2], pub [f32; 2]);

/// One line of the list.
#[derive(Serialize, Deserialize)]
pub struct Item {
    pub kind: Kind,
    pub text: String,
    pub mark: Option<Mark>,
    pub route: Option<Route>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    Summary,
    Mistake,
    Route,
    NoRoute,
    Trap,
    Room,
}

/// A few words to write at a place.
#[derive(Serialize, Deserialize)]
pub struct Mark(pub Vec3, pub String);

#[derive(Serialize, Deserialize)]
pub struct Route {
    /// Each place on it, and whether the player runs there.
    pub steps: Vec<(Vec3, bool)>,
    pub waits: Vec<Mark>,
    pub tightest: Option<Mark>,
}

fn with_interval(odds: &Odds) -> String {
    format!("{} ({})", percent(odds.odds), interval(odds))
}

/// A place as the inspector would give it.
fn global(place: Vec3, space: &Space) -> String {
    let Vector3 { x, y, z } = space.outward(place);
    match space.is_flat {
        true => format!("({x:.0}, {z:.0})"),
        false => format!("({x:.1}, {y:.1}, {z:.1})"),
    }
}

impl Item {
    fn new(kind: Kind, text: String, mark: Option<Mark>) -> Self {
        Self {
            kind,
            text,
            mark,
            route: None,
        }
    }

    fn summary(report: &Report) -> Self {
        let escapes = report.escapes.iter().map(|odds| {
            let own = if odds.is_own { ", as now" } else { "" };
            format!("{:?} {}{own}", odds.difficulty, with_interval(odds))
        });
        let text = format!(
            "{} The odds of getting away after being seen: {}.",
            watching(report),
            Vec::from_iter(escapes).join("; "),
        );
        Self::new(Kind::Summary, text, None)
    }

    fn heist(heist: &Heist, space: &Space) -> Self {
        let goal = heist.prize.map_or("an exit".into(), |prize| {
            format!("the prize at {}", global(prize, space))
        });
        let route = heist.route.as_ref().map(|route| {
            let step = |step: &hunch_check::Step| (step.position, step.gait == Gait::Run);
            let wait = |wait: &hunch_check::Wait| {
                let verb = if wait.is_hidden { "Hide" } else { "Wait" };
                Mark(
                    wait.position,
                    format!("{verb} {:.0} s", wait.seconds.ceil()),
                )
            };
            Route {
                steps: route.steps.iter().map(step).collect(),
                waits: route.waits.iter().map(wait).collect(),
                tightest: (route.tightest.as_ref())
                    .map(|it| Mark(it.position, format!("Tightest, at {:.0} s", it.time))),
            }
        });
        let (kind, label) = match route {
            Some(_) => (Kind::Route, "Prize"),
            None => (Kind::NoRoute, "Prize with no unseen route"),
        };
        Self {
            kind,
            text: format!("To {goal}: {}", heist.text),
            mark: heist.prize.map(|prize| Mark(prize, label.into())),
            route,
        }
    }

    fn room(room: &Room) -> Option<Self> {
        let odds = room.escapes.iter().find(|odds| odds.is_own)?;
        let name = room.title();
        let (kind, verdict) = match room.is_trap {
            true => (Kind::Trap, ", a trap"),
            false => (Kind::Room, ""),
        };
        let text = format!(
            "{name}{verdict}: it is watched {} of the time, and the odds of getting away are {}.",
            percent(room.watched_share),
            with_interval(odds),
        );
        let label = format!("{name}{verdict}: {}", percent(odds.odds));
        Some(Self::new(kind, text, Some(Mark(room.position, label))))
    }
}

/// Large rooms set the storeys, so that a staircase does not become one of its own.
fn storeys(report: &Report) -> Vec<f32> {
    let mut rooms = Vec::from_iter(&report.rooms);
    rooms.sort_by(|a, b| b.area.total_cmp(&a.area));
    let mut floors = Vec::<f32>::new();
    for height in rooms.iter().map(|room| room.position.y) {
        if floors.iter().all(|it| (it - height).abs() >= STOREY_GAP) {
            floors.push(height);
        }
    }
    floors.sort_by(f32::total_cmp);
    floors
}

impl Findings {
    pub fn new(report: &Report, level: &Level, space: &Space, command: String) -> Self {
        let mut items = vec![Item::summary(report)];
        items.extend((1..).zip(&report.mistakes).map(|(number, mistake)| {
            let (label, place) = (format!("Mistake {number}"), mistake.position);
            let text = format!("{label}, at {}: {}", global(place, space), mistake.text);
            Item::new(Kind::Mistake, text, Some(Mark(place, label)))
        }));
        items.extend(report.routes.iter().map(|it| Item::heist(it, space)));
        if report.routes.is_empty() {
            items.push(Item::new(Kind::Summary, NO_GOAL.into(), None));
        }
        let mut rooms = Vec::from_iter(report.rooms.iter().filter_map(Item::room));
        rooms.sort_by_key(|room| room.kind != Kind::Trap);
        items.extend(rooms);

        let patch = |(node, shares): (usize, &Option<[f32; 2]>)| {
            let corners = tile(level, node);
            Some(Patch([corners[0], corners[2]], (*shares)?))
        };
        let Transform3D { basis, origin } = space.to_global;
        Self {
            is_flat: space.is_flat,
            frame: [basis.col_a(), basis.col_b(), basis.col_c(), origin].map(Point::to_vec3),
            storeys: storeys(report),
            start: report.start,
            floor: report.nodes.iter().enumerate().filter_map(patch).collect(),
            items,
            command,
        }
    }

    /// From the world's metres to the scene's global space. 2D lies along X and Z.
    pub fn to_global(&self) -> Transform3D {
        let [a, b, c, origin] = self.frame.map(convert);
        Transform3D::from_cols(a, b, c, origin)
    }

    /// The index in `storeys` of the one that holds a place.
    pub fn storey_of(&self, place: Vec3) -> usize {
        let is_below = |floor: &f32| *floor <= place.y + STOREY_SLACK;
        self.storeys.partition_point(is_below).saturating_sub(1)
    }
}
