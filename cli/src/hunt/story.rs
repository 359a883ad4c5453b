//! Puts events and orders into words.

use glam::Vec3;
use hunch::{Activity, Awareness, Cause, Event, EventKind, NoiseKind, Order};

/// A searcher's new goal is worth telling of if it is this many metres from the last one told.
const NEWSWORTHY: f32 = 12.0;

pub struct Story {
    /// What happened, and when.
    pub lines: Vec<(f64, String)>,
    /// What was last said of each guard's orders.
    told: Vec<Option<(Activity, Vec3)>>,
}

fn place(position: Vec3) -> String {
    format!("({}, {})", position.x.floor(), position.z.floor())
}

impl Story {
    pub fn new(guard_count: usize) -> Self {
        Self {
            lines: Vec::new(),
            told: vec![None; guard_count],
        }
    }

    pub fn say(&mut self, now: f64, text: String) {
        self.lines.push(((now * 100.0).round() / 100.0, text));
    }

    pub fn noise(&mut self, now: f64, position: Vec3) {
        self.say(
            now,
            format!("The intruder knocks something over at {}.", place(position)),
        );
    }

    pub fn event(&mut self, now: f64, guard: usize, event: &Event) {
        let there = place(event.place);
        let text = match event.kind {
            EventKind::AwarenessChanged => match (event.awareness, event.cause) {
                (Awareness::Alert, Cause::Ally) => "is alerted by a mate".into(),
                (Awareness::Alert, Cause::Shout) => "is alerted by the shout".into(),
                (Awareness::Alert, Cause::Sound) => "is alerted by footsteps".into(),
                (Awareness::Suspicious, Cause::Time) => "begins to calm down".into(),
                _ => return,
            },
            EventKind::Heard if event.noise == NoiseKind::Distraction => {
                format!("hears it, from the direction of {there}")
            }
            EventKind::Glimpsed => format!("glimpses something at {there}"),
            EventKind::Spotted => format!("spots the intruder at {there}"),
            EventKind::Lost => format!("loses sight of the intruder at {there}"),
            EventKind::Baffled => "is baffled".into(),
            EventKind::GaveUp => "gives up".into(),
            EventKind::Caught => format!("catches the intruder at {there}"),
            EventKind::Shouted => "shouts".into(),
            EventKind::Heard | EventKind::FoundEvidence | EventKind::ClearedSpot => return,
        };
        self.say(now, format!("Guard {} {text}.", guard + 1));
    }

    pub fn order(&mut self, now: f64, guard: usize, order: &Order) {
        let is_old = |(activity, goal): (Activity, Vec3)| {
            activity == order.activity
                && (activity != Activity::Search || goal.distance(order.goal) < NEWSWORTHY)
        };
        let has_goal = order.speed > 0.0 || order.activity == Activity::Idle;
        if !has_goal || self.told[guard].is_some_and(is_old) {
            return;
        }
        self.told[guard] = Some((order.activity, order.goal));
        let verb = match order.activity {
            Activity::Patrol => "patrols towards",
            Activity::Investigate => "goes to look at",
            Activity::Follow => "follows a mate at",
            Activity::Search => "searches towards",
            Activity::Chase => "gives chase to",
            Activity::Return => "goes back to",
            Activity::Idle | Activity::Stunned | Activity::TakenOver => "stands at",
        };
        self.say(
            now,
            format!("Guard {} {verb} {}.", guard + 1, place(order.goal)),
        );
    }
}
