//! Picks which calls, events and orders of a replay to report. The `reasons` module words them.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use anyhow::Result;
use glam::Vec3;
use hunch::{
    Activity, Awareness, Call, Error, EventKind, GuardId, InspectedGuard, NoiseKind, Order, Replay,
    TargetId,
};
use serde_json::{Value, json};

use super::reasons::Teller;

/// A searcher's new goal is reported if it is this many metres from the last one reported.
const NEWSWORTHY: f32 = 12.0;

/// Footsteps are reported at most once in this many seconds.
const FOOTSTEP_INTERVAL: f64 = 4.0;

/// Goes on with an entry, below its first words.
const NEXT_LINE: &str = "\n            ";

pub struct Entry {
    pub seconds: f64,
    /// The number of the guard that the entry is about.
    pub guard: Option<usize>,
    /// A long entry has several lines.
    lines: String,
}

impl Entry {
    /// The entry as one line.
    pub fn text(&self) -> String {
        self.lines.replace('\n', " ")
    }
}

/// What has already been reported about a guard.
#[derive(Default)]
struct Told {
    number: usize,
    order: Option<(Activity, Vec3)>,
    footsteps_at: Option<f64>,
    was_aware: bool,
}

pub struct Story {
    entries: Vec<Entry>,
    window: RangeInclusive<f64>,
    guards: HashMap<GuardId, Told>,
    targets: Vec<TargetId>,
    refusals: HashSet<String>,
    has_storeys: bool,
}

impl Story {
    pub fn new(replay: &Replay, window: RangeInclusive<f64>) -> Self {
        let mut heights = replay.world().level().positions().iter().map(|it| it.y);
        let first = heights.next().unwrap_or_default();
        let mut story = Self {
            entries: Vec::new(),
            window,
            guards: HashMap::new(),
            targets: Vec::new(),
            refusals: HashSet::new(),
            has_storeys: heights.any(|height| (height - first).abs() > 1.5),
        };
        story.meet(replay);
        story
    }

    /// Guards and targets are numbered from 1, as they first appear.
    fn meet(&mut self, replay: &Replay) {
        for guard in replay.world().inspect().guards() {
            let number = self.guards.len() + 1;
            self.guards.entry(guard.id).or_insert(Told {
                number,
                ..Told::default()
            });
        }
        for (target, _) in replay.world().inspect().targets() {
            self.targets
                .extend((!self.targets.contains(&target)).then_some(target));
        }
    }

    pub fn number(&self, guard: GuardId) -> usize {
        self.guards.get(&guard).map_or(0, |told| told.number)
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn guard_count(&self) -> usize {
        self.guards.len()
    }

    /// Inserts a line after all the entries up to its time.
    pub fn remark(&mut self, seconds: f64, text: String) {
        let index = (self.entries).partition_point(|entry| entry.seconds <= seconds + 1e-3);
        self.entries.insert(
            index,
            Entry {
                seconds,
                guard: None,
                lines: text,
            },
        );
    }

    fn say(&mut self, seconds: f64, guard: Option<GuardId>, text: Option<String>) {
        if let Some(text) = text.filter(|_| self.window.contains(&seconds)) {
            let guard = guard.map(|guard| self.number(guard));
            let subject = guard.map_or(String::new(), |number| format!("Guard {number} "));
            self.entries.push(Entry {
                seconds,
                guard,
                lines: format!("{subject}{text}."),
            });
        }
    }

    fn teller<'a>(&'a self, replay: &'a Replay<'a>) -> Teller<'a> {
        Teller {
            replay,
            targets: &self.targets,
            has_storeys: self.has_storeys,
        }
    }

    /// Reports a call that has just been replayed.
    pub fn call(&mut self, replay: &Replay, call: &Call, refusal: Option<&Error>) -> Result<()> {
        let now = replay.time();
        match (call, refusal) {
            (_, Some(error)) => {
                let name: String = format!("{call:?}")
                    .chars()
                    .take_while(|&it| it != '(')
                    .collect();
                // Each kind of refusal is reported once, because a game that makes a mistake tends
                // to make it in every frame.
                let is_new = self.refusals.insert(name.clone());
                let text = format!(
                    "The game's call {name} is refused, and any like it goes untold: {error}"
                );
                self.say(now, None, is_new.then_some(text));
            }
            (Call::Step(_), _) => self.step(replay)?,
            (Call::AddGuard(..) | Call::AddTarget(_), _) => self.meet(replay),
            _ => {
                if matches!(call, Call::Restore(_)) {
                    self.meet(replay);
                }
                let (guard, text) = self.teller(replay).call(call);
                self.say(now, guard, text);
            }
        }
        Ok(())
    }

    fn step(&mut self, replay: &Replay) -> Result<()> {
        let (world, now) = (replay.world(), replay.time());
        for event in world.events() {
            let told = self.guards.entry(event.guard).or_default();
            if event.kind == EventKind::Heard && event.noise == NoiseKind::Footstep {
                if told
                    .footsteps_at
                    .is_some_and(|time| (now - time).abs() < FOOTSTEP_INTERVAL)
                {
                    continue;
                }
                told.footsteps_at = Some(now);
            }
            let was_aware = told.was_aware;
            let text = self.teller(replay).event(event, was_aware);
            self.say(now, Some(event.guard), text);
        }
        for guard in replay.world().inspect().guards() {
            self.order(replay, &guard, &world.order(guard.id)?)?;
        }
        Ok(())
    }

    fn order(&mut self, replay: &Replay, guard: &InspectedGuard, order: &Order) -> Result<()> {
        let told = self.guards.entry(guard.id).or_default();
        told.was_aware = order.awareness > Awareness::Unaware;
        let is_old = |(activity, goal): (Activity, Vec3)| {
            activity == order.activity
                && (activity != Activity::Search || goal.distance(order.goal) < NEWSWORTHY)
        };
        let has_goal = order.speed > 0.0 || order.activity == Activity::Idle;
        if has_goal && !told.order.is_some_and(is_old) {
            told.order = Some((order.activity, order.goal));
            let text = self.teller(replay).order(guard, order)?;
            self.say(replay.time(), Some(guard.id), Some(text));
        }
        Ok(())
    }

    /// Drops the entries about other guards. Entries about no guard in particular stay.
    pub fn keep_only(&mut self, guard: usize) {
        (self.entries).retain(|entry| entry.guard.is_none_or(|it| it == guard));
    }

    pub fn json(&self) -> Value {
        let entry = |entry: &Entry| {
            let seconds = (entry.seconds * 100.0).round() / 100.0;
            json!({ "seconds": seconds, "guard": entry.guard, "text": entry.text() })
        };
        self.entries.iter().map(entry).collect()
    }

    pub fn text(&self) -> String {
        let axes = if self.has_storeys { "X, Y, Z" } else { "X, Z" };
        let line = |Entry { seconds, lines, .. }: &Entry| {
            format!("\n{seconds:6.1} s  {}", lines.replace('\n', NEXT_LINE))
        };
        format!(
            "Places are ({axes}) in metres.\n{}",
            String::from_iter(self.entries.iter().map(line))
        )
    }
}
