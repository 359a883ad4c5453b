//! Guards keep clear of each other and of targets, by their orders alone.
//!
//! Set `HUNCH_TRACKS` to a folder, and each scene writes its guards' tracks there as CSV.

use std::fmt::Write;
use std::sync::Arc;

use glam::{Vec2, Vec3Swizzles};
use hunch::*;

use crate::common::*;

/// The distance at which two default bodies touch, less a little for rounding.
const TOUCH: f32 = 0.57;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Ground {
    Grid,
    Navmesh,
    Walled,
    Bare,
}

const GROUNDS: [Ground; 4] = [Ground::Grid, Ground::Navmesh, Ground::Walled, Ground::Bare];

/// A text map as a level of any kind.
fn level_of(text: &str, ground: Ground) -> Arc<Level> {
    let (grid, def) = (Sketch::new(text).level, LevelDef::default());
    let (floor, walls) = Soup::from_map(text);
    let nodes: Vec<Node> = grid.positions().iter().copied().map(Node::at).collect();
    let links = (0..nodes.len() as u32).flat_map(|from| {
        let neighbours = grid.neighbours(from).unwrap();
        neighbours.map(move |to| Link::two_way(from, to.0))
    });
    let links: Vec<Link> = links.collect();
    let upright = |quad: &[Vec3]| Wall {
        from: quad[0],
        to: quad[1],
        height: 3.0,
    };
    let uprights: Vec<Wall> = walls.vertices.chunks(4).map(upright).collect();
    let level = match ground {
        Ground::Grid => return grid,
        Ground::Navmesh => Level::from_navmesh(&floor.mesh(), &[], &walls.mesh(), &def),
        Ground::Walled => Level::from_graph(&nodes, &links, &uprights, &def),
        Ground::Bare => Level::from_graph(&nodes, &links, &[], &def),
    };
    Arc::new(level.unwrap())
}

/// A room 20 m long, whose navmesh stops `margin` short of its walls, as an engine's does.
fn baked_room(width: f32, margin: f32) -> Arc<Level> {
    let navmesh =
        Soup::default().floor([margin, 0.0, margin], [20.0 - margin, 0.0, width - margin]);
    let solid = Soup::default()
        .floor([0.0; 3], [20.0, 0.0, width])
        .wall([0.0; 3], [20.0, 3.0, 0.0])
        .wall([0.0, 0.0, width], [20.0, 3.0, width])
        .wall([0.0; 3], [0.0, 3.0, width])
        .wall([20.0, 0.0, 0.0], [20.0, 3.0, width]);
    Arc::new(
        Level::from_navmesh(&navmesh.mesh(), &[], &solid.mesh(), &LevelDef::default()).unwrap(),
    )
}

/// What a player would notice about one guard.
#[derive(Clone, Debug, Default)]
struct Conduct {
    /// How often it has started or stopped, and doubled back.
    flips: u32,
    reversals: u32,
    /// The longest that it has had a route and stayed within a metre of one place, in seconds.
    stall: f32,

    anchor: (Vec3, f32),
    way: Vec2,
    is_moving: bool,
}

/// A game at any frame rate, with nothing but their orders to keep guards apart.
struct Watch {
    game: Game,
    name: String,
    frame: f32,
    /// The text map whose walls nobody may enter, if there is one.
    rows: Vec<Vec<u8>>,
    ground: Option<Ground>,
    conduct: Vec<Conduct>,
    /// The least distance between two guards so far, and between a guard and the target.
    least: f32,
    least_to_target: f32,
    tracks: String,
}

impl Watch {
    fn new(name: impl Into<String>, level: &Arc<Level>, guards: &[Vec3]) -> Self {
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

    fn on_map(name: &str, text: &str, ground: Ground, guards: &[Vec3]) -> Self {
        let mut watch = Self::new(
            format!("{name}-{ground:?}"),
            &level_of(text, ground),
            guards,
        );
        watch.ground = Some(ground);
        watch.rows = text.split_whitespace().map(Vec::from).collect();
        watch
    }

    fn at_rate(mut self, rate: u32) -> Self {
        self.frame = 1.0 / rate as f32;
        write!(self.name, "-{rate}").unwrap();
        self
    }

    fn position(&self, guard: usize) -> Vec3 {
        self.game.actors[guard].position
    }

    fn send(&mut self, guard: usize, place: Vec3) {
        let id = self.game.actors[guard].id;
        self.game.world.set_guard_post(id, place, Vec3::X).unwrap();
    }

    fn patrol(&mut self, guard: usize, places: &[Vec3]) {
        let stop = |&position| Stop {
            position,
            ..Stop::default()
        };
        let (id, stops) = (
            self.game.actors[guard].id,
            Vec::from_iter(places.iter().map(stop)),
        );
        self.game.world.set_guard_patrol(id, &stops).unwrap();
    }

    fn step(&mut self) {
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

    fn play(&mut self, seconds: f32) {
        (0..(seconds / self.frame).round() as u32).for_each(|_| self.step());
    }

    /// Sends each guard to its place, and fails unless all get there in time without fuss.
    #[track_caller]
    fn send_all(&mut self, places: &[Vec3], seconds: f32, reversals: u32) {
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
    fn assert_tidy(&self, flips: u32, reversals: u32) {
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
    fn assert_all_stand_still(&mut self, seconds: f32) {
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

fn cell(x: usize, z: usize) -> Vec3 {
    point(x as f32 + 0.5, z as f32 + 0.5)
}

/// Two rooms, joined along row 4 by a passage that is 1 m wide and `length` long.
fn two_rooms(length: usize) -> String {
    let row = |z: usize| match z {
        0 | 8 => "#".repeat(16 + length) + "\n",
        _ => format!(
            "#.......{}.......#\n",
            if z == 4 { "." } else { "#" }.repeat(length)
        ),
    };
    (0..9).map(row).collect()
}

#[test]
fn guards_pass_each_other_in_a_corridor() {
    for (width, margin) in [(1.6, 0.5), (1.6, 0.65), (1.6, 0.0), (2.0, 0.5), (6.0, 0.5)] {
        for rate in [10, 60, 240] {
            let ends = [point(2.0, width / 2.0), point(18.0, width / 2.0)];
            let name = format!("corridor-{width}-{margin}");
            let mut watch = Watch::new(name, &baked_room(width, margin), &ends).at_rate(rate);
            watch.patrol(0, &[ends[1], ends[0]]);
            watch.patrol(1, &ends);
            let mut passes = 0;
            while watch.game.time < 42.0 {
                let was_west = watch.position(0).x < watch.position(1).x;
                watch.step();
                passes += u32::from(was_west != (watch.position(0).x < watch.position(1).x));
                let off_centre = |guard| (watch.position(guard).z - width / 2.0).abs();
                assert!(off_centre(0).max(off_centre(1)) < width / 2.0 - 0.28);
            }
            assert_eq!(passes, 4, "{}", watch.name);
            watch.assert_tidy(9, 4);
        }
    }
}

#[test]
fn a_lone_guard_heads_for_the_next_corner_of_its_route() {
    let mut watch = Watch::on_map("alone", &two_rooms(3), Ground::Grid, &[cell(1, 1)]);
    watch.send(0, cell(16, 7));
    for _ in 0..600 {
        watch.step();
        if let Some(&corner) = watch
            .game
            .world
            .route(watch.game.actors[0].id)
            .unwrap()
            .first()
        {
            assert_eq!(watch.game.order(0).next, corner);
        }
    }
}

#[test]
fn a_walker_goes_round_a_sentry_a_stunned_mate_and_a_stranger() {
    for case in 0..3 {
        let (level, middle) = (baked_room(6.0, 0.5), point(10.0, 3.0));
        let mut watch = Watch::new(format!("round-{case}"), &level, &[point(2.0, 3.0), middle]);
        let (world, other) = (&mut watch.game.world, &mut watch.game.actors[1]);
        match case {
            1 => world.stun(other.id, 100.0).unwrap(),
            2 => {
                world.remove_guard(other.id).unwrap();
                let squad = world.add_squad(&SquadDef::default()).unwrap();
                *other = Actor::add(world, squad, middle, &GuardDef::default());
            }
            _ => {}
        }
        watch.send_all(&[point(18.0, 3.0)], 11.5, 0);
        assert_eq!(watch.position(1), middle);
    }
}

#[test]
fn a_sentry_who_blocks_the_only_way_steps_aside_and_goes_back() {
    let check = |mut watch: Watch, goal: Vec3| {
        let post = watch.position(1);
        watch.send_all(&[goal], 18.0, 2);
        watch.play(8.0);
        assert!(watch.position(1).distance(post) < 0.35, "{}", watch.name);
        watch.assert_tidy(8, 2);
    };
    for ground in GROUNDS {
        for length in [1, 5] {
            let (name, guards) = (
                format!("sentry-{length}"),
                [cell(2, 2), cell(8 + length / 2, 4)],
            );
            check(
                Watch::on_map(&name, &two_rooms(length), ground, &guards),
                cell(13 + length, 6),
            );
        }
    }
    let guards = [point(2.0, 0.8), point(10.0, 0.8)];
    check(
        Watch::new("sentry-corridor", &baked_room(1.6, 0.5), &guards),
        point(18.0, 0.8),
    );
}

#[test]
fn a_guard_stops_giving_way_if_it_is_teleported_stunned_or_made_a_camera() {
    for case in 0..3 {
        let mut watch = Watch::on_map(
            "interrupted",
            &two_rooms(9),
            Ground::Grid,
            &[cell(6, 4), cell(11, 4)],
        );
        watch.send(0, cell(22, 4));
        while watch.position(1).distance(cell(11, 4)) < 0.5 {
            assert!(watch.game.time < 10.0);
            watch.step();
        }
        let (world, sentry) = (&mut watch.game.world, &mut watch.game.actors[1]);
        match case {
            0 => {
                sentry.position = cell(2, 1);
                world
                    .set_guard_post(sentry.id, sentry.position, Vec3::X)
                    .unwrap();
            }
            1 => world.stun(sentry.id, 10.0).unwrap(),
            _ => {
                sentry.def.run_speed = 0.0;
                world.set_guard_def(sentry.id, &sentry.def).unwrap();
            }
        }
        let place = watch.position(1);
        watch.play(3.0);
        assert_eq!(watch.position(1), place, "case {case}");
    }
}

#[test]
fn guards_file_through_a_doorway() {
    for (ground, rate) in GROUNDS.into_iter().zip([10, 60, 30, 60]) {
        let from: Vec<Vec3> = (0..8)
            .map(|it| cell(2 + it / 4 * 2, 1 + it % 4 * 2))
            .collect();
        let to: Vec<Vec3> = from.iter().map(|&place| place + Vec3::X * 10.0).collect();
        let mut watch = Watch::on_map("file", &two_rooms(1), ground, &from).at_rate(rate);
        watch.send_all(&to, 20.0, 2);
    }
}

#[test]
fn somebody_gives_way_where_only_one_can_pass() {
    for ground in GROUNDS {
        for (length, each_side, rate) in [(1, 1, 60), (8, 1, 10), (1, 3, 30), (8, 3, 60)] {
            let side = |x| (0..each_side).map(move |it| cell(x, [4, 2, 6][it]));
            let from: Vec<Vec3> = side(4).chain(side(11 + length)).collect();
            let to: Vec<Vec3> = side(13 + length).chain(side(2)).collect();
            let name = format!("meet-{length}-{each_side}");
            let mut watch = Watch::on_map(&name, &two_rooms(length), ground, &from).at_rate(rate);
            watch.send_all(
                &to,
                18.0 + 2.5 * length as f32 + 2.0 * each_side as f32,
                1 + each_side as u32,
            );
        }
    }
}

#[test]
fn guards_with_one_post_settle_round_it() {
    for ground in GROUNDS {
        let from: Vec<Vec3> = (0..6)
            .map(|it| cell(2 + it / 3 * 2, 2 + it % 3 * 2))
            .collect();
        let mut watch = Watch::on_map("one-post", &two_rooms(1), ground, &from);
        (0..6).for_each(|guard| watch.send(guard, cell(12, 4)));
        watch.play(20.0);
        watch.assert_all_stand_still(10.0);
        watch.assert_tidy(8, 2);
        for guard in 0..6 {
            assert!(watch.position(guard).distance(cell(12, 4)) < 2.5);
            assert_eq!(watch.game.order(guard).activity, Activity::Idle);
        }
    }
}

#[test]
fn guards_who_share_a_round_all_keep_it_up() {
    for rate in [10, 60] {
        let from = [cell(2, 2), cell(2, 4), cell(2, 6)];
        let mut watch = Watch::on_map("shared", &two_rooms(1), Ground::Grid, &from).at_rate(rate);
        let stops = [cell(13, 4), cell(3, 4)].map(|position| Stop {
            position,
            wait: 4.0,
            ..Stop::default()
        });
        for actor in &watch.game.actors {
            watch.game.world.set_guard_patrol(actor.id, &stops).unwrap();
        }
        let mut crossings = [0; 3];
        while watch.game.time < 90.0 {
            let is_east = |watch: &Watch, guard| watch.position(guard).x > 8.5;
            let before = [0, 1, 2].map(|guard| is_east(&watch, guard));
            watch.step();
            (0..3).for_each(|guard| {
                crossings[guard] += u32::from(before[guard] != is_east(&watch, guard))
            });
        }
        assert!(crossings.iter().all(|&count| count >= 6), "{crossings:?}");
        watch.assert_tidy(40, 16);
    }
}

#[test]
fn guards_who_start_inside_one_another_part() {
    for walks in [false, true] {
        let name = format!("heap-{walks}");
        let mut watch = Watch::on_map(&name, &two_rooms(1), Ground::Grid, &[cell(3, 4); 4]);
        (0..4 * usize::from(walks)).for_each(|guard| watch.send(guard, cell(13, 4)));
        watch.play(3.0);
        watch.least = f32::MAX;
        watch.play(14.0);
        watch.assert_all_stand_still(5.0);
        watch.assert_tidy(12, 3);
    }
}

#[test]
fn chasers_take_places_of_their_own_round_a_target() {
    for (count, rate) in [(5, 10), (5, 60), (5, 240), (9, 60)] {
        let from: Vec<Vec3> = (0..count)
            .map(|it| point(3.0 + 0.3 * it as f32, 8.0 + it as f32))
            .collect();
        let name = format!("ring-{count}");
        let mut watch = Watch::new(name, &baked_room(20.0, 0.5), &from).at_rate(rate);
        watch.game.place(point(14.0, 10.0), Stance::Standing);
        watch.play(9.0);
        watch.assert_all_stand_still(20.0);
        watch.assert_tidy(6, 1);
        assert!(watch.game.has_told(EventKind::Caught) && watch.least_to_target > TOUCH);
        assert!((0..count).all(|guard| watch.position(guard).distance(point(14.0, 10.0)) < 2.2));
    }
}

#[test]
fn a_chaser_catches_a_moving_target_without_running_into_it() {
    for rate in [10, 30, 240] {
        for speed in [0.5, 2.5] {
            let from = [point(1.0, 3.0), point(1.0, 4.0), point(1.0, 2.0)];
            let name = format!("pursuit-{speed}");
            let mut watch = Watch::new(name, &baked_room(6.0, 0.5), &from).at_rate(rate);
            while watch.game.time < 6.0 {
                watch
                    .game
                    .place(point(3.5 + speed * watch.game.time, 3.0), Stance::Standing);
                watch.least_to_target = f32::MAX;
                watch.step();
                // The guards have moved on, so the target must too before they are compared.
                let gap = watch.least_to_target + speed * watch.frame;
                assert!(gap > TOUCH, "{}: {gap}", watch.name);
            }
            assert!(watch.game.has_told(EventKind::Caught), "{}", watch.name);
            watch.assert_tidy(8, 1);
        }
    }
}

#[test]
fn a_chaser_stops_short_of_a_target_that_the_game_reports() {
    let mut game = Game::new(&baked_room(6.0, 0.5), &[point(2.0, 3.0)]);
    for _ in 0..60 {
        game.sight(point(10.0, 3.0), Vec3::ZERO);
        game.play(0.1);
    }
    assert!((0.6..0.8).contains(&game.actors[0].position.distance(point(10.0, 3.0))));
}

#[test]
fn a_guard_steps_back_from_a_target_who_has_run_into_it() {
    let mut watch = Watch::new("back-off", &baked_room(6.0, 0.5), &[point(5.0, 3.0)]);
    watch.game.place(point(5.2, 3.0), Stance::Standing);
    watch.play(0.9);
    watch.assert_all_stand_still(5.0);
    assert!((0.6..0.8).contains(&watch.position(0).distance(point(5.2, 3.0))));
}

#[test]
fn no_sidestep_leads_through_a_shut_door_or_a_blocker() {
    // The alcove would be the nearest refuge.
    let text = "#############
#...#####...#
#...........#
#...##.##...#
#############";
    for case in 0..3 {
        let ends = [cell(2, 2), cell(10, 2)];
        let mut watch = Watch::on_map("alcove", text, Ground::Grid, &ends);
        let (world, gate) = (
            &mut watch.game.world,
            Volume::new(Vec3::new(6.5, 1.5, 3.1), Vec3::new(1.0, 3.0, 0.1)),
        );
        match case {
            0 => world.add_door(&gate, DoorState::Closed).unwrap(),
            1 => world.add_door(&gate, DoorState::Locked).unwrap(),
            _ => world.add_blocker(&gate).unwrap(),
        };
        (0..2).for_each(|guard| watch.send(guard, ends[1 - guard]));
        for _ in 0..900 {
            watch.step();
            let is_in_alcove = |Vec3 { x, z, .. }| (6.0..7.0).contains(&x) && z > 3.0;
            assert!(!is_in_alcove(watch.position(0)) && !is_in_alcove(watch.position(1)));
        }
        watch.send_all(&[ends[1], ends[0]], 1.0, 2);
    }
}

#[test]
fn a_guard_walks_round_a_disguised_player() {
    let mut watch = Watch::new("disguise", &baked_room(6.0, 0.5), &[point(2.0, 3.0)]);
    watch.game.change_target(|def| def.suspicion = 0.0);
    watch.game.place(point(10.0, 3.0), Stance::Standing);
    watch.send_all(&[point(18.0, 3.0)], 14.0, 0);
    assert!(watch.least_to_target > 0.7 && watch.game.is_calm());
}

#[test]
fn a_guard_does_not_steer_round_someone_it_has_not_perceived() {
    for stance in [Stance::Hidden, Stance::Crouching] {
        let mut watch = Watch::new("unseen", &baked_room(6.0, 0.5), &[point(4.0, 3.0)]);
        watch.game.change_target(|def| def.footstep_range = 0.0);
        watch.send(0, point(18.0, 3.0));
        for _ in 0..400 {
            let behind = watch.position(0) - Vec3::X * 0.9;
            let place = if stance == Stance::Hidden {
                point(9.0, 3.0)
            } else {
                behind
            };
            watch.game.place(place, stance);
            watch.step();
            assert_eq!(watch.position(0).z, 3.0);
        }
        assert!(watch.position(0).x > 13.0);
    }
}

#[test]
fn cameras_other_storeys_and_a_zero_avoidance_time_leave_the_order_alone() {
    for case in 0..3 {
        let other = Vec3::new(10.0, if case == 0 { 3.0 } else { 0.0 }, 3.0);
        let mut watch = Watch::new("ignored", &baked_room(6.0, 0.5), &[point(2.0, 3.0), other]);
        let actor = &mut watch.game.actors[usize::from(case == 1)];
        match case {
            1 => actor.def.run_speed = 0.0,
            2 => actor.def.avoidance_time = 0.0,
            _ => {}
        }
        watch
            .game
            .world
            .set_guard_def(actor.id, &actor.def)
            .unwrap();
        watch.send(0, point(18.0, 3.0));
        for _ in 0..600 {
            watch.step();
            assert_eq!(watch.position(0).z, 3.0);
        }
        assert!(watch.position(0).x > 16.0);
    }
}

#[test]
fn nobody_steps_off_a_catwalk() {
    // The navmesh is 0.4 m wide, with a drop to each side and a platform at each end.
    let floor = Soup::default()
        .floor([0.0, 3.0, 0.0], [4.0, 3.0, 4.0])
        .floor([4.0, 3.0, 1.8], [10.0, 3.0, 2.2])
        .floor([10.0, 3.0, 0.0], [14.0, 3.0, 4.0]);
    let level = Level::from_navmesh(&floor.mesh(), &[], &floor.mesh(), &LevelDef::default());
    let ends = [Vec3::new(1.0, 3.0, 2.0), Vec3::new(13.0, 3.0, 2.0)];
    let mut watch = Watch::new("catwalk", &Arc::new(level.unwrap()), &ends);
    (0..2).for_each(|guard| watch.send(guard, ends[1 - guard]));
    for _ in 0..1300 {
        watch.step();
        for guard in 0..2 {
            let route = watch.game.world.route(watch.game.actors[guard].id).unwrap();
            let is_on_route = route.first() == Some(&watch.game.order(guard).next);
            let Vec3 { x, z, .. } = watch.position(guard);
            assert!(
                is_on_route || !(4.02..9.98).contains(&x) || (z - 2.0).abs() < 0.21,
                "{x}, {z}"
            );
        }
    }
    watch.send_all(&[ends[1], ends[0]], 1.0, 2);
}

#[test]
fn a_guard_squeezes_past_a_mate_who_lies_stunned_in_the_only_doorway() {
    let mut watch = Watch::on_map(
        "squeeze",
        &two_rooms(1),
        Ground::Grid,
        &[cell(4, 4), cell(8, 4)],
    );
    let stunned = watch.game.actors[1].id;
    watch.game.world.stun(stunned, 1000.0).unwrap();
    watch.send(0, cell(13, 4));
    watch.play(5.0);
    assert!(watch.least > TOUCH);
    watch.play(55.0);
    assert!(watch.position(0).distance(cell(13, 4)) < 0.55);
}

/// Rooms of random sizes, joined by passages that are one cell wide.
fn random_rooms(random: &mut fastrand::Rng) -> String {
    let mut rows = vec![vec!['#'; 26]; 18];
    let mut last: Option<(usize, usize)> = None;
    for _ in 0..6 {
        let (x, z) = (random.usize(3..23), random.usize(3..15));
        let (wide, deep) = (random.usize(1..3), random.usize(1..3));
        rows[z - deep..=z + deep]
            .iter_mut()
            .for_each(|row| row[x - wide..=x + wide].fill('.'));
        if let Some((from_x, from_z)) = last.replace((x, z)) {
            rows[from_z][from_x.min(x)..=from_x.max(x)].fill('.');
            rows[from_z.min(z)..=from_z.max(z)]
                .iter_mut()
                .for_each(|row| row[x] = '.');
        }
    }
    rows.iter()
        .map(|row| String::from_iter(row) + "\n")
        .collect()
}

/// Eight guards on random rooms: two sentries and six patrols, who answer an alarm halfway through.
fn random_crowd(seed: u64) -> Watch {
    let mut random = fastrand::Rng::with_seed(seed);
    let text = random_rooms(&mut random);
    let mut places = Sketch::new(&text).level.positions().to_vec();
    random.shuffle(&mut places);
    let (name, ground) = (format!("random-{seed}"), GROUNDS[seed as usize % 4]);
    let rate = [60, 10, 30, 120, 20][seed as usize % 5];
    let mut watch = Watch::on_map(&name, &text, ground, &places[..8]).at_rate(rate);
    for guard in 2..8 {
        let first = places[8 + guard];
        let mut far = places
            .iter()
            .cycle()
            .skip(20 + 4 * guard)
            .filter(|place| place.distance(first) > 3.0);
        let stops = [first, *far.next().unwrap(), *far.next().unwrap()];
        watch.patrol(guard, &stops);
    }
    watch.play(60.0);
    let game = &mut watch.game;
    game.world.raise_alarm(game.squad, places[8]).unwrap();
    watch
}

#[test]
fn crowds_on_random_levels_never_touch_stall_or_dither() {
    let mut faults = String::new();
    for seed in 0..24 {
        let mut watch = random_crowd(seed);
        watch.play(60.0);
        let most = |of: fn(&Conduct) -> f32| watch.conduct.iter().map(of).fold(0.0, f32::max);
        let (stall, flips) = (most(|it| it.stall), most(|it| it.flips as f32));
        let (name, least, reversals) = (&watch.name, watch.least, most(|it| it.reversals as f32));
        let line =
            format!("{name}: {least:.2} m, {stall:.1} s, {flips} flips, {reversals} reversals");

        if least <= TOUCH || stall > 20.0 || flips > 90.0 || reversals > 50.0 {
            writeln!(faults, "{line}").unwrap();
        }
    }
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn a_save_made_in_a_crowd_goes_on_bit_for_bit() {
    let (mut watch, mut copy) = (random_crowd(0), random_crowd(0));
    for _ in 0..20 {
        copy.game.world.restore(&watch.game.world.save()).unwrap();
        copy.game.actors.clone_from(&watch.game.actors);
        watch.play(0.77);
        copy.play(0.77);
        assert_eq!(watch.game.world.state_hash(), copy.game.world.state_hash());
    }
}
