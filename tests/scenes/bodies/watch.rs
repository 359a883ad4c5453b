//! A game that keeps a record of how its guards move.

use std::fmt::Write;
use std::sync::Arc;

use glam::{Vec2, Vec3Swizzles};
use hunch::*;

use super::grounds::{Ground, level_of};
use crate::common::*;

/// The distance at which two default bodies touch, less a little for rounding.
pub const TOUCH: f32 = 0.57;

/// What a player would notice about one guard.
#[derive(Clone, Debug, Default)]
pub struct Conduct {
    /// How often it has started or stopped, and doubled back.
    pub flips: u32,
    pub reversals: u32,
    /// The longest that it has had a route and stayed within a metre of one place, in seconds.
    pub stall: f32,
    anchor: (Vec3, f32),
    way: Vec2,
    is_moving: bool,
}

/// A game at any frame rate, with nothing but their orders to keep guards apart.
pub struct Watch {
    pub game: Game,
    pub name: String,
    pub frame: f32,
    /// The text map whose walls nobody may enter, if there is one.
    rows: Vec<Vec<u8>>,
    ground: Option<Ground>,
    pub conduct: Vec<Conduct>,
    /// The least distance between two guards so far, and between a guard and the target.
    pub least: f32,
    pub least_to_target: f32,
    tracks: String,
}

impl Watch {
    pub fn new(name: impl Into<String>, level: &Arc<Level>, guards: &[Vec3]) -> Self {
        Self {
            game: Game::sensing(level, guards, Vec3::X),
            name: name.into(),
            frame: FRAME,
            rows: Vec::new(),
            ground: None,
            conduct: vec![Conduct::default(); guards.len()],
            least: f32::MAX,
            least_to_target: f32::MAX,
            tracks: String::new(),
        }
    }

    pub fn on_map(name: &str, text: &str, ground: Ground, guards: &[Vec3]) -> Self {
        let mut watch = Self::new(
            format!("{name}-{ground:?}"),
            &level_of(text, ground),
            guards,
        );
        watch.ground = Some(ground);
        watch.rows = text.split_whitespace().map(Vec::from).collect();
        watch
    }

    pub fn at_rate(mut self, rate: u32) -> Self {
        self.frame = 1.0 / rate as f32;
        write!(self.name, "-{rate}").unwrap();
        self
    }

    pub fn position(&self, guard: usize) -> Vec3 {
        self.game.actors[guard].position
    }

    pub fn send(&mut self, guard: usize, place: Vec3) {
        self.game.post(guard, place);
    }

    pub fn step(&mut self) {
        let game = &mut self.game;
        for actor in &game.actors {
            game.world
                .set_guard_pose(actor.id, actor.position, actor.facing)
                .unwrap();
        }
        game.world.step(self.frame).unwrap();
        game.time += self.frame;
        let time = game.time;
        game.events
            .extend(game.world.events().iter().map(|&event| (time, event)));
        let keeps_tracks = std::env::var_os("HUNCH_TRACKS").is_some();
        for (index, (actor, conduct)) in game.actors.iter_mut().zip(&mut self.conduct).enumerate() {
            let (order, from) = (game.world.order(actor.id).unwrap(), actor.position);
            actor.obey(&order, self.frame);
            let Vec3 { x, z, .. } = actor.position;
            if keeps_tracks {
                let Order {
                    speed, next, goal, ..
                } = order;
                let row = [
                    time,
                    index as f32,
                    x,
                    z,
                    speed,
                    next.x,
                    next.z,
                    goal.x,
                    goal.z,
                ];
                writeln!(
                    self.tracks,
                    "{}",
                    row.map(|it| format!("{it:.2}")).join(",")
                )
                .unwrap();
            }
            let is_moving = order.speed > 0.1;
            conduct.flips +=
                u32::from(std::mem::replace(&mut conduct.is_moving, is_moving) != is_moving);
            if let Some(way) = (actor.position - from)
                .xz()
                .try_normalize()
                .filter(|_| is_moving)
            {
                conduct.reversals +=
                    u32::from(std::mem::replace(&mut conduct.way, way).dot(way) < -0.7);
            }
            if conduct.anchor.0.distance(from) > 1.0
                || game.world.route(actor.id).unwrap().is_empty()
            {
                conduct.anchor = (from, time);
            }
            conduct.stall = conduct.stall.max(time - conduct.anchor.1);
            let is_wall = |x: f32, z: f32| self.rows[z as usize][x as usize] == b'#';
            let corners = [(-0.02, -0.02), (0.02, -0.02), (-0.02, 0.02), (0.02, 0.02)];
            // This navmesh reaches the walls, so its own routes may graze their corners.
            let is_exempt = self.rows.is_empty()
                || self.ground == Some(Ground::Navmesh)
                    && (game.world.route(actor.id).unwrap().first())
                        .is_none_or(|&it| it == order.next);
            let is_in_wall = !is_exempt && corners.iter().all(|to| is_wall(x + to.0, z + to.1));
            assert!(
                !is_in_wall,
                "{}: guard {index} is in a wall at {time} s",
                self.name
            );
        }
        for (index, actor) in game.actors.iter().enumerate() {
            let distance = |place: Vec3| place.distance(actor.position);
            let others = game.actors[..index]
                .iter()
                .map(|other| distance(other.position));
            self.least = others.fold(self.least, f32::min);
            self.least_to_target = self.least_to_target.min(distance(game.intruder.unwrap()));
        }
    }

    pub fn play(&mut self, seconds: f32) {
        (0..(seconds / self.frame).round() as u32).for_each(|_| self.step());
    }

    /// Sends each guard to its place, and fails unless all get there in time without fuss.
    #[track_caller]
    pub fn send_all(&mut self, places: &[Vec3], seconds: f32, reversals: u32) {
        places
            .iter()
            .enumerate()
            .for_each(|(guard, &place)| self.send(guard, place));
        let has_arrived = |watch: &Self| {
            (0..places.len()).all(|guard| watch.position(guard).distance(places[guard]) < 0.55)
        };
        let deadline = self.game.time + seconds;
        while !has_arrived(self) {
            assert!(self.game.time < deadline, "{}: not all arrived", self.name);
            self.step();
        }
        self.assert_tidy(2 * reversals + 6, reversals);
    }

    #[track_caller]
    pub fn assert_tidy(&self, flips: u32, reversals: u32) {
        let name = &self.name;
        assert!(
            self.least > TOUCH,
            "{name}: two came within {} m",
            self.least
        );
        for (guard, conduct) in self.conduct.iter().enumerate() {
            let is_tidy = conduct.flips <= flips && conduct.reversals <= reversals;
            assert!(is_tidy, "{name}: guard {guard} dithered: {conduct:?}");
        }
    }

    #[track_caller]
    pub fn assert_all_stand_still(&mut self, seconds: f32) {
        let before: Vec<Vec3> = self
            .game
            .actors
            .iter()
            .map(|actor| actor.position)
            .collect();
        self.play(seconds);
        for (guard, &place) in before.iter().enumerate() {
            assert_eq!(
                self.position(guard),
                place,
                "{}: guard {guard} moved",
                self.name
            );
        }
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        if let Some(folder) = std::env::var_os("HUNCH_TRACKS") {
            let rows = self
                .rows
                .iter()
                .map(|row| String::from_utf8_lossy(row) + "\n");
            let path = std::path::Path::new(&folder).join(format!("{}.csv", self.name));
            std::fs::write(path, rows.collect::<String>() + &self.tracks).unwrap();
        }
    }
}
