//! Nothing passes through a wall, a jamb, a blocker or a locked door.

use std::sync::Arc;

use hunch::*;

use crate::common::*;

/// Two rooms, whose doorway is the cell at 7, 3.
fn rooms() -> Arc<Level> {
    let wall = ".......#....... ".repeat(3);
    Sketch::new(&format!("{wall} ............... {wall}")).level
}

fn pane(x: f32) -> Volume {
    Volume::new(Vec3::new(x, 1.5, 3.5), Vec3::new(0.05, 3.0, 7.0))
}

#[test]
fn a_locked_door_keeps_in_belief_and_guards_from_anywhere_on_their_side() {
    let mut random = fastrand::Rng::with_seed(1);
    for case in 0..400 {
        let site = Doorway::random(&mut random);
        let level = site.level([0.5, 1.0, 1.5, 2.0, 3.0][case % 5]);
        let (side, thickness) = ([-1.0, 1.0][case % 2], [0.05, 0.2, 0.9][case % 3]);
        let mut near_door = || match random.bool() {
            true => point(side * (0.05 + 0.4 * random.f32()), 0.0),
            false => point(side * (0.4 + random.f32()), 4.0 * random.f32() - 2.0),
        };
        let [start, seen] = [near_door(), near_door()].map(|local| site.place(local));
        let is_beyond = |place: Vec3| site.local(place).x * side < -0.02;
        let lock = |game: &mut Game| {
            let door = site.door(thickness);
            game.world.add_door(&door, DoorState::Locked).unwrap();
        };

        let mut hunt = Game::new(&level, &[start]);
        lock(&mut hunt);
        hunt.sight(seen, Vec3::ZERO);
        let mut walk = Game::sensing(&level, &[start], Vec3::X);
        lock(&mut walk);
        let post = site.place(point(-3.0 * side, 1.0));
        walk.post(0, post);
        for _ in 0..300 {
            for game in [&mut hunt, &mut walk] {
                game.frame();
                assert!(!is_beyond(game.actors[0].position), "case {case}");
            }
        }
        assert_eq!(hunt.belief_where(is_beyond), 0.0, "case {case}");
    }
}

#[test]
fn a_guard_goes_through_the_doorway_to_a_post_just_round_the_jamb() {
    let mut random = fastrand::Rng::with_seed(2);
    for case in 0..1000 {
        let site = Doorway::random(&mut random);
        let level = site.level([0.5, 1.0, 1.5, 2.0, 3.0][case % 5]);
        let [start, post] = [-1.0, 1.0]
            .map(|side| site.place(point(side * (0.4 + random.f32()), 5.0 * random.f32() - 2.5)));
        let mut game = Game::sensing(&level, &[start], Vec3::X);
        game.post(0, post);
        game.play_until(20.0, |game| {
            let at = site.local(game.actors[0].position);
            assert!(
                at.x.abs() > 0.1 || at.z.abs() < site.width / 2.0,
                "{at} in case {case}"
            );
            game.actors[0].position.distance(post) < 0.6
        });
    }
}

#[test]
fn a_guard_stops_at_the_edge_when_its_target_is_in_the_air_beyond_it() {
    let navmesh = Soup::default().floor([0.0, 0.0, 0.0], [7.7, 0.0, 4.0]);
    let level = navmesh.level(
        &Soup::default().floor([0.0, 0.0, 0.0], [8.0, 0.0, 4.0]),
        1.0,
    );
    let mut game = Game::sensing(&level, &[point(2.0, 2.0)], Vec3::X);
    game.place(point(6.0, 2.0), Stance::Standing);
    game.go(point(9.5, 2.0), 4.0, Stance::Standing);
    game.play(3.0);
    assert!((6.5..7.7).contains(&game.actors[0].position.x));
}

#[test]
fn a_squad_that_has_ruled_out_a_locked_room_keeps_its_belief_inside() {
    let mut game = Game::new(&rooms(), &[]);
    game.world.add_door(&pane(7.5), DoorState::Locked).unwrap();
    game.sight(point(3.5, 3.5), Vec3::ZERO);
    game.play(2.0);
    let nodes = 0..game.world.level().node_count() as u32;
    let room = nodes.filter(|&node| game.world.level().positions()[node as usize].x < 7.0);
    let room: Vec<u32> = room.collect();
    game.world.report_empty(game.squad, &room, 1.0).unwrap();
    game.play(1.0);
    assert_eq!(game.belief_where(|place| place.x > 7.0), 0.0);
}

#[test]
fn a_low_wall_or_one_across_a_ramp_cuts_a_link_but_a_ledge_does_not() {
    for (rise, height, is_kept) in [(0.0, 1.0, false), (1.0, 4.0, false), (3.0, 3.0, true)] {
        let nodes = [Vec3::ZERO, Vec3::new(4.0, rise, 0.0)].map(Node::at);
        let wall = Wall {
            from: point(1.0, -5.0),
            to: point(1.0, 5.0),
            height,
        };
        let links = [Link::two_way(0, 1)];
        let level = Level::from_graph(&nodes, &links, &[wall], &LevelDef::default()).unwrap();
        assert_eq!(level.neighbours(0).unwrap().count() == 1, is_kept);
    }
}

#[test]
fn nobody_is_caught_through_glass() {
    for x in [3.0, 3.2, 3.5, 3.9] {
        let mut game = Game::sensing(&rooms(), &[point(x - 0.35, 3.5)], Vec3::X);
        let glass = game.world.add_blocker(&pane(x)).unwrap();
        game.place(point(x + 0.35, 3.5), Stance::Standing);
        game.play(3.0);
        assert!(game.has_told(EventKind::Spotted) && !game.has_told(EventKind::Caught));
        assert!(game.actors[0].position.x < x);
        game.world.remove_fixture(glass).unwrap();
        game.play_until(5.0, |game| game.has_told(EventKind::Caught));
    }
}

/// Whether a guard west of X = 8 finds a target who is hidden at `hideout`.
fn finds(level: &Arc<Level>, glass: Option<Volume>, lockers: &[Vec3], hideout: Vec3) -> bool {
    let mut game = Game::sensing(level, &[point(2.0, 3.0)], Vec3::X);
    for &locker in lockers {
        game.world.add_hiding_spot(locker).unwrap();
    }
    if let Some(glass) = glass {
        game.world.add_blocker(&glass).unwrap();
    }
    game.place(hideout, Stance::Hidden);
    game.raise_alarm(point(6.0, 3.0));
    game.play(20.0);
    assert!(game.has_told(EventKind::Spotted) || game.has_told(EventKind::ClearedSpot));
    game.has_told(EventKind::Spotted)
}

#[test]
fn opening_a_locker_shows_nobody_beyond_a_wall_or_a_pane() {
    let navmesh = Soup::default()
        .floor([0.0, 0.0, 0.0], [7.7, 0.0, 6.0])
        .floor([8.3, 0.0, 0.0], [16.0, 0.0, 6.0]);
    let walled = navmesh.level(
        &Soup::default().wall([8.0, 0.0, -1.0], [8.0, 3.0, 7.0]),
        1.0,
    );
    let open = Sketch::hall(16, 6).level;
    for (level, glass, x) in [(&walled, None, 8.0), (&open, Some(pane(7.7)), 7.7)] {
        let lockers = [point(x - 0.5, 3.2), point(x + 0.2, 3.2)];
        assert_eq!(
            lockers.map(|own| finds(level, glass, &lockers, own)),
            [true, false]
        );
    }
}

#[test]
fn a_locker_that_is_itself_solid_can_still_be_searched() {
    let (navmesh, walls) = Soup::from_map("........ ........ ........ .......# ........");
    let (level, inside) = (navmesh.level(&walls, 1.0), point(7.3, 3.5));
    for spot in [inside, point(6.7, 3.5)] {
        assert!(finds(&level, None, &[spot], inside));
    }
}

#[test]
fn standing_in_a_shut_doors_box_hides_nobody_and_shows_nothing_beyond() {
    let sees = |door: &Volume, guard: f32, target: f32| {
        let facing = Vec3::X * (target - guard).signum();
        let mut game = Game::sensing(&rooms(), &[point(guard, 3.5)], facing);
        game.world.add_door(door, DoorState::Closed).unwrap();
        game.place(point(target, 3.7), Stance::Standing);
        game.play(2.0);
        game.has_told(EventKind::Spotted)
    };
    let quarter = std::f32::consts::FRAC_PI_2;
    for (x, z, yaw) in [
        (1.0, 1.0, 0.0),
        (1.0, 1.0, quarter),
        (1.6, 1.0, 0.0),
        (1.2, 0.9, quarter),
    ] {
        let door = Volume {
            centre: Vec3::new(7.5, 1.1, 3.5),
            size: Vec3::new(x, 2.2, z),
            yaw,
        };
        for side in [-1.0, 1.0] {
            let sees =
                |guard: f32, target: f32| sees(&door, 7.5 + side * guard, 7.5 + side * target);
            assert!(
                sees(3.0, 0.4) && sees(3.0, 0.0) && sees(0.4, 3.0),
                "{door:?}"
            );
            assert!(
                !sees(3.0, -0.4) && !sees(0.4, -3.0) && !sees(0.35, -0.35),
                "{door:?}"
            );
        }
    }
}

#[test]
fn a_guard_in_a_closed_doors_box_asks_for_it_and_rules_out_nothing_beyond() {
    let mut game = Game::sensing(&rooms(), &[point(7.1, 3.5)], Vec3::X);
    let door = Volume::new(Vec3::new(7.5, 1.1, 3.5), Vec3::new(1.0, 2.2, 1.0));
    let door = game.world.add_door(&door, DoorState::Closed).unwrap();
    game.sight(point(10.5, 3.5), Vec3::ZERO);
    game.world
        .report_view_empty(game.actors[0].id, 1.0)
        .unwrap();
    assert!(game.belief_where(|place| place == point(10.5, 3.5)) > 0.99);
    game.play_until(1.0, |game| game.order(0).door == door);
    assert!(game.actors[0].position.x < 7.5);
}

#[test]
fn a_shoulder_does_not_poke_through_a_thin_wall() {
    let floor = Soup::default().floor([0.0, 0.0, 0.0], [9.0, 0.0, 9.0]);
    let level = floor.level(
        &Soup::default().wall([5.0, 0.0, -1.0], [5.0, 3.0, 10.0]),
        1.0,
    );
    let mut game = Game::sensing(&level, &[point(4.0, 1.0)], Vec3::Z);
    game.place(point(5.1, 4.0), Stance::Standing);
    game.play(3.0);
    assert!(game.is_calm());
}

#[test]
fn on_a_grid_walls_hide_people_at_any_height() {
    for y in [-3.0, 0.0, 2.5, 10.0] {
        for (z, is_seen) in [(1.5, false), (3.5, true)] {
            let mut game = Game::sensing(&rooms(), &[Vec3::new(5.0, y, z)], Vec3::X);
            game.place(Vec3::new(9.0, y, z), Stance::Standing);
            game.play(2.0);
            assert_eq!(game.has_told(EventKind::Spotted), is_seen, "at {y} m");
        }
    }
}
