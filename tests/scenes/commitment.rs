//! Guards finish what they have begun, and do not turn back without cause.

use std::sync::Arc;

use hunch::*;

use crate::common::*;

/// Plays until `done`, and counts how often guards double back.
fn reversals(game: &mut Game, seconds: f32, done: impl Fn(&Game) -> bool) -> usize {
    let mut last = Vec::from_iter(game.actors.iter().map(|it| (it.position, Vec3::ZERO)));
    let mut count = 0;
    game.play_until(seconds, |game| {
        for (actor, (position, way)) in game.actors.iter().zip(&mut last) {
            if let Some(new) = (actor.position - *position).try_normalize() {
                count += usize::from(new.dot(*way) < -0.7);
                (*position, *way) = (actor.position, new);
            }
        }
        done(game)
    });
    count
}

/// Two rooms with a window between them, and a way round of about twice `length` metres.
fn window(length: usize, guards: &[Vec3]) -> Game {
    let row = |room: &str, passage: &str| format!("{room}{}..\n", passage.repeat(length));
    let (open, room) = (row("........", "."), row("........", "#"));
    let half = [open.repeat(2), room.repeat(3)];
    let text = half.concat() + &row("##....##", "#") + &half[1] + &half[0];
    let mut game = Game::sensing(&Sketch::new(&text).level, guards, Vec3::Z);
    let glass = Volume::new(Vec3::new(4.0, 1.5, 5.5), Vec3::new(4.0, 3.0, 1.0));
    game.world.add_blocker(&glass).unwrap();
    game
}

#[test]
fn guards_who_see_a_target_through_a_window_go_round_however_far_that_is() {
    for (length, count) in [(6, 1), (24, 1), (24, 3), (90, 2)] {
        let posts = Vec::from_iter((0..count).map(|index| point(2.5 + index as f32, 2.5)));
        let mut game = window(length, &posts);
        game.place(point(4.5, 8.5), Stance::Standing);
        let reversals = reversals(&mut game, 65.0, |game| game.has_told(EventKind::Caught));
        assert!(
            reversals <= count && !game.has_told(EventKind::GaveUp),
            "{length} m: {reversals}"
        );
    }
}

#[test]
fn a_guard_walks_all_the_way_to_a_faint_noise_or_a_glimpse() {
    let mut game = window(35, &[point(3.5, 2.5)]);
    let place = point(4.5, 8.5);
    game.make_noise(place, 15.0, NoiseKind::Distraction);
    game.play_until(65.0, |game| game.actors[0].position.distance(place) < 2.0);

    let mut game = Game::sensing(&Sketch::hall(20, 3).level, &[point(0.5, 1.5)], Vec3::X);
    game.place(point(14.5, 1.5), Stance::Standing);
    game.play_until(1.0, |game| game.has_told(EventKind::Glimpsed));
    game.vanish();
    game.play_until(10.0, |game| game.actors[0].position.x > 12.5);
    game.play_until(10.0, Game::is_calm);
}

#[test]
fn a_guard_stands_at_a_slow_door_and_gives_up_on_one_that_never_opens() {
    let sketch = Sketch::new(&format!(
        "1....D....e {} ...........",
        ".#########. ".repeat(8)
    ));
    for delay in [1.0, 6.0, FOREVER] {
        let mut game = Game::sensing(&sketch.level, &[sketch.place('1')], Vec3::X);
        let door = game.add_door(sketch.place('D'), DoorState::Closed);
        game.post(0, sketch.place('e'));
        game.play_until(5.0, |game| {
            game.order(0).door == door && game.order(0).speed == 0.0
        });
        let (asked_at, waiting_place) = (game.time, game.actors[0].position);
        while game.time < asked_at + delay.min(16.0) {
            game.frame();
            let position = &mut game.actors[0].position;
            assert!(game.time > asked_at + 7.0 || *position == waiting_place);
            if position.z < 1.0 {
                position.x = position.x.min(5.1);
            }
        }
        if delay == FOREVER {
            assert!(game.actors[0].position.z > 2.0, "it takes the long way");
        } else {
            game.world.set_door(door, DoorState::Open).unwrap();
            game.play_until(4.0, |game| game.actors[0].position.x > 10.0);
        }
    }
}

/// A terrace with a one-way drop to a yard. The way back up is a stair with a door on it.
fn terrace(stair_door: DoorState) -> Game {
    let row = |height: f32, z: f32| (0..6).map(move |step| Vec3::new(4.0 * step as f32, height, z));
    let places = row(3.0, 0.0)
        .chain(row(0.0, 6.0))
        .chain([Vec3::new(28.0, 1.5, 3.0)]);
    let nodes = Vec::from_iter(places.map(Node::at));
    let pairs = (1..12)
        .filter(|&node| node != 6)
        .map(|node| (node - 1, node));
    let mut links = Vec::from_iter(
        pairs
            .chain([(5, 12), (12, 11)])
            .map(|(a, b)| Link::two_way(a, b)),
    );
    links.push(Link {
        one_way: 1,
        ..Link::two_way(0, 6)
    });
    let level = Arc::new(Level::from_graph(&nodes, &links, &[], &LevelDef::default()).unwrap());
    let mut game = Game::sensing(&level, &[level.positions()[1]], Vec3::X);
    let leaf = Volume::new(Vec3::new(24.0, 2.0, 3.0), Vec3::new(0.2, 6.0, 8.0));
    let door = game.world.add_door(&leaf, DoorState::Open).unwrap();
    game.world.set_door(door, stair_door).unwrap();
    game
}

#[test]
fn a_calm_guard_takes_a_drop_only_if_it_can_come_back() {
    let yard = point(4.0, 6.0);
    for state in [DoorState::Open, DoorState::Locked] {
        for reason in 0..3 {
            let mut game = terrace(state);
            match reason {
                0 => game.patrol_freely(0),
                1 => game.patrol(0, &[Vec3::new(8.0, 3.0, 0.0), yard], 0.0),
                _ => game.make_noise(yard, 60.0, NoiseKind::Distraction),
            }
            let went_down = (0..600).any(|_| (game.play(0.2), game.actors[0].position.y < 0.5).1);
            assert_eq!(went_down, state == DoorState::Open, "{reason}");
        }
    }
    let mut game = terrace(DoorState::Locked);
    game.post(0, yard);
    game.play_until(20.0, |game| game.actors[0].position.distance(yard) < 0.6);
}

#[test]
fn a_guard_resumes_its_round_from_where_a_noise_left_it() {
    let stops = [8.5, 16.5, 24.5, 32.5, 44.5, 58.5, 2.5].map(|x| point(x, 1.5));
    for x in [20.5, 28.5, 38.5] {
        let mut game = Game::sensing(&Sketch::hall(60, 3).level, &[point(2.5, 1.5)], Vec3::X);
        game.patrol(0, &stops, 0.0);
        game.make_noise(point(x, 1.5), 45.0, NoiseKind::Distraction);
        game.frame();
        game.play_until(40.0, Game::is_calm);
        let from = game.actors[0].position.x;
        game.play_until(40.0, |game| {
            assert!(game.actors[0].position.x > from - 2.0);
            game.actors[0].position.x > 57.0
        });
    }
}

#[test]
fn a_dark_patch_is_swept_left_alone_and_swept_again() {
    let mut game = Game::sensing(&Sketch::hall(40, 30).level, &[point(15.5, 15.5)], Vec3::X);
    let patch = Volume::new(Vec3::new(6.0, 1.0, 24.0), Vec3::new(6.0, 3.0, 4.0));
    game.world.add_light(&patch, 0.0).unwrap();
    game.change_guards(|def| def.search_time = FOREVER);
    game.raise_alarm(point(12.5, 20.5));
    let is_inside = |_| {
        game.play(1.0);
        let offset = (game.actors[0].position - patch.centre).abs();
        offset.x < 3.5 && offset.z < 2.5
    };
    let inside = Vec::from_iter((0..240).map(is_inside));
    let seconds = |part: &[bool]| part.iter().filter(|&&inside| inside).count();
    assert!(seconds(&inside[..120]) > 3 && seconds(&inside[120..]) > 3);
    assert!(seconds(&inside) < 60, "{} s", seconds(&inside));
}

#[test]
fn a_guard_comes_round_from_a_stun_suspicious_and_looks_about() {
    for (was_chasing, seconds) in [(false, 5.0), (true, 30.0), (false, FOREVER)] {
        let post = point(10.5, 10.5);
        let mut game = Game::sensing(&Sketch::hall(30, 21).level, &[post], Vec3::X);
        if was_chasing {
            game.place(point(14.5, 10.5), Stance::Standing);
            game.frame();
            game.vanish();
        }
        game.world.stun(game.actors[0].id, seconds).unwrap();
        game.play(seconds.min(40.0) - 0.1);
        if seconds == FOREVER {
            game.world.stun(game.actors[0].id, 0.0).unwrap();
        }
        game.play(0.2);
        let change = game.told(EventKind::AwarenessChanged).pop().unwrap();
        assert_eq!(
            (change.awareness, change.cause),
            (Awareness::Suspicious, Cause::Stun)
        );
        game.play_until(4.0, |game| game.actors[0].position.distance(post) > 1.0);
        game.play_until(10.0, Game::is_calm);
    }
}

#[test]
fn a_distant_guard_does_not_turn_back_for_each_new_sighting() {
    // The sightings come from each end of a long hall in turn.
    for beats in 4..12 {
        let mut game = Game::new(&Sketch::hall(80, 3).level, &[point(40.5, 1.5)]);
        let (mut way, mut turned_at, mut short_legs) = (0.0, 40.5, 0);
        for beat in 0..200 {
            game.sight(point([2.5, 77.5][beat / beats % 2], 1.5), Vec3::ZERO);
            let from = game.actors[0].position.x;
            game.play(0.1);
            let step = game.actors[0].position.x - from;
            if step * way < 0.0 {
                let leg = (from - std::mem::replace(&mut turned_at, from)).abs();
                short_legs = if leg < 2.5 { short_legs + 1 } else { 0 };
                assert!(short_legs < 5, "{beats}: at {} s", game.time);
            }
            way = if step == 0.0 { way } else { step };
        }
    }
}

#[test]
fn a_guard_who_has_just_seen_the_target_is_not_drawn_off_by_a_shot() {
    let mut game = window(40, &[point(3.5, 2.5), point(4.5, 2.5)]);
    game.place(point(4.5, 8.5), Stance::Standing);
    game.play_until(3.0, |game| game.told(EventKind::Spotted).len() == 2);
    game.vanish();
    game.play(0.5);
    let shot = point(30.5, 0.5);
    game.make_noise(shot, 60.0, NoiseKind::Violence);
    for _ in 0..15 {
        game.play(0.1);
        assert!((0..2).all(|guard| game.order(guard).target == game.target));
    }
}

#[test]
fn a_guard_who_falls_from_its_route_takes_a_new_one() {
    let mut game = terrace(DoorState::Open);
    game.post(0, Vec3::new(20.0, 3.0, 0.0));
    game.play(0.5);
    let (top, foot) = (game.actors[0].position, point(4.0, 6.0));
    for step in 1..=30 {
        game.actors[0].position = top.lerp(foot, step as f32 / 30.0);
        game.frame();
    }
    game.play(0.2);
    assert!(game.order(0).next.y < 2.0, "{:?}", game.order(0));
}
