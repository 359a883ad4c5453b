//! Mazes and pens of blockers on open ground, whose corridors are narrower than the nodes are apart.

use std::sync::Arc;

use hunch::*;

use crate::common::*;
use crate::open_ground::{graded_and_even, hills};

/// The width of a maze's cells and of the doorways between them, in metres.
const SIZES: [(f32, f32); 5] = [(1.5, 1.5), (2.0, 2.0), (3.0, 3.0), (3.0, 1.2), (4.0, 1.2)];

/// A square maze with one way in, placed at random on the hills.
struct Maze {
    centre: Vec3,
    yaw: f32,
    cell: f32,
    side: i32,
    walls: Vec<Volume>,
    /// The cells on the way from the entrance to the farthest one.
    way: Vec<[i32; 2]>,
}

impl Maze {
    fn random(random: &mut fastrand::Rng, side: i32, (cell, doorway): (f32, f32)) -> Self {
        // Half of them stand on whole metres, as a designer's do, and so on rows of nodes.
        let is_square = random.bool();
        let centre = point(44.0 + 4.0 * random.f32(), 44.0 + 4.0 * random.f32());
        let mut maze = Self {
            centre: if is_square { centre.round() } else { centre },
            yaw: f32::from(!is_square) * 7.0 * random.f32(),
            cell,
            side,
            walls: Vec::new(),
            way: Vec::new(),
        };
        // A wall is known by the sum of the two cells beside it.
        let (mut doorways, mut dug, mut way) = (vec![[-1, 0]], vec![[0, 0]], vec![[0, 0]]);
        while let Some(&[x, z]) = way.last() {
            if way.len() > maze.way.len() {
                maze.way.clone_from(&way);
            }
            let mut next = vec![[x + 1, z], [x - 1, z], [x, z + 1], [x, z - 1]];
            next.retain(|it| it.iter().all(|it| (0..side).contains(it)) && !dug.contains(it));
            match random.choice(next) {
                Some(to) => {
                    doorways.push([x + to[0], z + to[1]]);
                    dug.push(to);
                    way.push(to);
                }
                None => _ = way.pop(),
            }
        }
        let sums = (-1..2 * side).flat_map(|a| (-1..2 * side).map(move |b| [a, b]));
        for [a, b] in sums.filter(|[a, b]| (a + b) & 1 == 1) {
            let (aside, jamb) = ((cell + doorway) / 4.0, (cell - doorway) / 2.0);
            let parts = match doorways.contains(&[a, b]) {
                true => vec![(aside, jamb), (-aside, jamb)],
                false => vec![(0.0, cell + 0.2)],
            };
            let along = if a & 1 == 1 { Vec3::Z } else { Vec3::X };
            for (offset, length) in parts.into_iter().filter(|it| it.1 > 0.0) {
                let middle = point(a as f32, b as f32) / 2.0 + along * offset / cell;
                maze.walls.push(Volume {
                    centre: maze.place(middle.x, middle.z) + Vec3::Y * 10.0,
                    size: Vec3::new(0.2, 24.0, 0.2).max(along * length),
                    yaw: maze.yaw,
                });
            }
        }
        maze
    }

    /// The ground at a column and a row, which are whole at the middle of a cell.
    fn place(&self, column: f32, row: f32) -> Vec3 {
        let middle = (self.side - 1) as f32 / 2.0;
        let offset = point(column - middle, row - middle) * self.cell;
        let place = self.centre + glam::Quat::from_rotation_y(-self.yaw) * offset;
        on_hills(place.x, place.z)
    }

    fn step(&self, index: usize) -> Vec3 {
        let [column, row] = self.way[index.min(self.way.len() - 1)];
        self.place(column as f32, row as f32)
    }

    /// Guards who stand `metres` outside the entrance.
    fn game(&self, level: &Arc<Level>, guards: usize, metres: f32) -> Game {
        let post = |guard| self.place(-0.5 - metres / self.cell, 2.0 * guard as f32 / self.cell);
        let mut game = Game::sensing(level, &Vec::from_iter((0..guards).map(post)), Vec3::X);
        for wall in &self.walls {
            game.world.add_blocker(wall).unwrap();
        }
        game
    }

    /// Plays until `done`, and says whether that took under `seconds`. No guard may enter a wall.
    fn play(&self, game: &mut Game, seconds: f32, mut done: impl FnMut(&mut Game) -> bool) -> bool {
        (0..(seconds / FRAME) as u32).any(|_| {
            game.frame();
            for (actor, wall) in
                (game.actors.iter()).flat_map(|it| self.walls.iter().map(move |wall| (it, wall)))
            {
                let local = glam::Quat::from_rotation_y(wall.yaw) * (actor.position - wall.centre);
                assert!(local.abs().cmpgt(wall.size / 2.0).any(), "{actor:?}");
            }
            done(game)
        })
    }

    /// The seconds in which a guard could stroll to the farthest cell.
    fn seconds(&self) -> f32 {
        8.0 + self.way.len() as f32 * self.cell
    }
}

/// Tells the guards where the target is, and says whether one has just caught it.
fn is_caught(game: &mut Game) -> bool {
    game.sight(game.intruder.unwrap(), Vec3::ZERO);
    game.has_just_told(EventKind::Caught)
}

#[test]
fn guards_chase_a_target_into_a_maze_and_find_their_way_back_out() {
    let mut random = fastrand::Rng::with_seed(1);
    let level = hills(|x, z| (x + 3 * z) % 46 == 0 && x.abs_diff(45).max(z.abs_diff(45)) > 22);
    for case in 0..60 {
        let maze = Maze::random(&mut random, 6, SIZES[case % SIZES.len()]);
        let mut game = maze.game(&level, 1 + case % 3, 3.0);
        let posts = Vec::from_iter(game.actors.iter().map(|it| it.position));
        game.place(maze.step(0), Stance::Standing);
        let (mut step, mut frame) = (0, 0);
        let is_done = maze.play(&mut game, maze.seconds(), |game| {
            let position = game
                .intruder
                .unwrap()
                .move_towards(maze.step(step), 5.0 * FRAME);
            step += usize::from(position == maze.step(step));
            game.place(position, Stance::Standing);
            frame += 1;
            if frame == 200 + case {
                game.assert_restores_exactly();
            }
            is_caught(game)
        });
        assert!(is_done, "case {case}");

        game.vanish();
        game.world.call_off(game.squad).unwrap();
        let is_home = |game: &mut Game| {
            (game.actors.iter().zip(&posts)).all(|(it, &post)| it.position.distance(post) < 1.0)
        };
        assert!(
            maze.play(&mut game, 1.5 * maze.seconds(), is_home),
            "case {case}"
        );
    }
}

#[test]
fn a_guard_leaves_a_maze_for_a_place_that_is_far_off_behind_a_wall() {
    let mut random = fastrand::Rng::with_seed(2);
    let level = hills(|x, z| x == 74 && z > 20);
    for case in 0..20 {
        let maze = Maze::random(&mut random, 5, SIZES[case % SIZES.len()]);
        let mut game = maze.game(&level, 1, 3.0);
        game.actors[0].position = maze.step(usize::MAX);
        game.place(on_hills(84.0, 50.0), Stance::Standing);
        assert!(
            maze.play(&mut game, maze.seconds() + 30.0, is_caught),
            "case {case}"
        );
    }
}

#[test]
fn a_guard_leaves_a_maze_of_nearly_as_many_blockers_as_the_limit() {
    let (level, mut random) = (hills(|_, _| false), fastrand::Rng::with_seed(5));
    for case in 0..3 {
        let maze = Maze::random(&mut random, 14, (2.0, 2.0));
        let mut game = maze.game(&level, 1, 3.0);
        game.actors[0].position = maze.step(usize::MAX);
        game.place(maze.place(16.0, 13.0), Stance::Standing);
        assert!(
            maze.play(&mut game, maze.seconds() + 30.0, is_caught),
            "case {case}"
        );
    }
}

#[test]
fn guards_watch_a_target_in_a_closed_pen_and_go_in_when_it_opens() {
    let (level, mut random) = (hills(|_, _| false), fastrand::Rng::with_seed(3));
    for case in 0..30 {
        let width = 1.5 + 2.5 * random.f32();
        let pen = Maze::random(&mut random, 1, (width, width));
        let mut game = pen.game(&level, 2, 8.0);
        let gate = Volume {
            centre: pen.place(-0.5, 0.0),
            size: Vec3::new(0.2, 8.0, width),
            yaw: pen.yaw,
        };
        let gate = game.world.add_door(&gate, DoorState::Locked).unwrap();
        game.place(pen.step(0), Stance::Standing);
        assert!(!pen.play(&mut game, 8.0, is_caught), "case {case}");
        assert_eq!(game.order(0).speed, 0.0, "case {case}");
        game.world.set_door(gate, DoorState::Open).unwrap();
        assert!(pen.play(&mut game, 6.0, is_caught), "case {case}");
    }
}

/// How many of 60 crouching targets two guards find in or beside mazes of hedges, on default nodes and on an even
/// lattice. `escape` gives where the target was last seen, where it was heading, and where it hides.
fn found_by_hedges(side: i32, escape: impl Fn(&Maze) -> [Vec3; 3]) -> [usize; 2] {
    let hedge = ScreenDef {
        opacity: 1.0,
        is_solid: 1,
        ..ScreenDef::default()
    };
    let found = graded_and_even().map(|level| {
        let mut random = fastrand::Rng::with_seed(4);
        let is_found = |case: &usize| {
            let maze = Maze::random(&mut random, side, SIZES[1 + case % 3]);
            let posts = [0.0, 1.0].map(|row| maze.place(-3.0, row));
            let mut game = Game::sensing(&level, &posts, Vec3::X);
            for wall in &maze.walls {
                game.world.add_screen(wall, &hedge).unwrap();
            }
            let [seen, heading, hideout] = escape(&maze);
            game.place(hideout, Stance::Crouching);
            game.sight(seen, 4.0 * (heading - seen).normalize());
            game.play(0.5 + *case as f32 * FRAME);
            if case.is_multiple_of(4) {
                game.assert_restores_exactly();
            }
            game.has_told(EventKind::Spotted)
                || maze.play(&mut game, 20.0, |it| it.has_just_told(EventKind::Spotted))
        };
        (0..60).filter(is_found).count()
    });
    println!("{found:?}");
    found
}

#[test]
fn guards_find_targets_who_run_into_a_maze_of_hedges() {
    let [graded, even] = found_by_hedges(4, |maze| [1, 2, 6].map(|it| maze.step(it)));
    assert!(graded >= 57 && even >= 57);
}

#[test]
fn guards_follow_a_target_who_vanishes_at_the_entrance_of_a_large_maze_of_hedges() {
    let [graded, even] = found_by_hedges(7, |it| [it.place(-0.6, 0.0), it.step(0), it.step(7)]);
    assert!(graded + 4 >= even && graded >= 45);
}

#[test]
fn guards_keep_out_of_a_maze_of_hedges_that_the_target_ran_past() {
    let escape = [(2.0, -1.0), (4.0, -1.0), (4.3, 2.0)];
    let [graded, _] = found_by_hedges(4, |maze| escape.map(|(x, z)| maze.place(x, z)));
    assert!(graded >= 54);
}
