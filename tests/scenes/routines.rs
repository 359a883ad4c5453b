//! Posts, routes and free patrols, and the commands that interrupt them.

use hunch::*;

use crate::common::*;

#[test]
fn free_patrols_view_every_node_and_do_not_bunch_up() {
    for text in [
        MANOR,
        include_str!("../../levels/offices.txt"),
        include_str!("../../levels/caves.txt"),
    ] {
        let level = Sketch::new(text).level;
        let mut game = Game::sensing(&level, &[level.positions()[100]; 3], Vec3::X);
        (0..3).for_each(|guard| game.patrol_freely(guard));
        let mut unseen = vec![true; level.node_count()];
        let (mut bunched, mut reversals, mut heading) = (0, 0, Vec3::ZERO);
        for _ in 0..6000 {
            let before = game.actors[0].position;
            game.play(0.1);
            let now = (game.actors[0].position - before).normalize_or(heading);
            reversals += u32::from(std::mem::replace(&mut heading, now).dot(now) < -0.7);
            (0..3)
                .flat_map(|guard| game.view(guard))
                .for_each(|node| unseen[node as usize] = false);
            bunched += u32::from((0..3).any(|guard| {
                game.actors[guard]
                    .position
                    .distance(game.actors[(guard + 1) % 3].position)
                    < 4.0
            }));
        }
        assert_eq!(unseen.iter().filter(|&&unseen| unseen).count(), 0);
        assert!(
            bunched < 300,
            "two were together for {bunched} of 6000 moments"
        );
        assert!(reversals < 60, "{reversals} reversals");
        assert!(game.events.is_empty() && game.order(0).activity == Activity::Patrol);
    }
}

#[test]
fn a_guard_walks_its_route_with_its_waits_and_facings_and_goes_back_to_it() {
    let sketch = Sketch::new("a.......b .#######. ........c");
    let mut game = Game::sensing(&sketch.level, &[sketch.place('a')], Vec3::X);
    let stop = |mark, facing, wait| Stop {
        position: sketch.place(mark),
        facing,
        wait,
    };
    let stops = [
        stop('b', Vec3::NEG_Z, 3.0),
        stop('c', Vec3::ZERO, 0.0),
        stop('a', Vec3::Z, 1.0),
    ];
    game.world
        .set_guard_patrol(game.actors[0].id, &stops)
        .unwrap();
    let is_at = |mark| {
        let place = sketch.place(mark);
        move |game: &Game| game.actors[0].position.distance(place) < 0.55
    };
    for _ in 0..2 {
        game.play_until(8.0, is_at('b'));
        game.play(2.8);
        assert!(
            is_at('b')(&game)
                && game.actors[0].facing.z < -0.99
                && game.order(0).activity == Activity::Patrol
        );
        game.play_until(2.0, is_at('c'));
        game.play(0.8);
        assert!(!is_at('c')(&game));
        game.play_until(8.0, is_at('a'));
    }
    game.make_noise(point(4.5, 2.5), 15.0, NoiseKind::Distraction);
    for activity in [Activity::Investigate, Activity::Return, Activity::Patrol] {
        game.play_until(20.0, |game| game.order(0).activity == activity);
    }
    game.play_until(12.0, is_at('c'));
}

#[test]
fn a_stunned_guard_and_one_in_a_cutscene_notice_nothing() {
    for activity in [Activity::Stunned, Activity::TakenOver] {
        let mut game = Game::sensing(
            &Sketch::new("..........").level,
            &[point(0.5, 0.5)],
            Vec3::X,
        );
        let guard = game.actors[0].id;
        game.world
            .set_guard_post(guard, point(9.5, 0.5), Vec3::X)
            .unwrap();
        game.play(0.5);
        match activity {
            Activity::Stunned => game.world.stun(guard, 2.1).unwrap(),
            _ => game.world.take_over(guard, true).unwrap(),
        }
        game.place(point(3.5, 0.5), Stance::Standing);
        game.make_noise(point(3.5, 0.5), 50.0, NoiseKind::Violence);
        game.play(2.0);
        assert_eq!(
            (
                game.order(0).activity,
                game.order(0).speed,
                game.events.len()
            ),
            (activity, 0.0, 0)
        );
        game.world.take_over(guard, false).unwrap();
        game.play(0.2);
        assert_eq!(game.order(0).activity, Activity::Chase);
    }
}

#[test]
fn the_game_can_set_a_guards_awareness() {
    let mut game = Game::sensing(&Sketch::hall(40, 1).level, &[point(0.5, 0.5)], Vec3::X);
    let (guard, target, place) = (game.actors[0].id, game.target, point(30.5, 0.5));
    for (awareness, meter, activity) in [
        (Awareness::Alert, 1.0, Activity::Search),
        (Awareness::Suspicious, 0.5, Activity::Investigate),
        (Awareness::Unaware, 0.0, Activity::Return),
    ] {
        game.world
            .set_awareness(guard, target, awareness, place)
            .unwrap();
        assert_eq!(game.world.awareness(guard, target), Ok((awareness, meter)));
        game.play(1.0);
        let event = game.told(EventKind::AwarenessChanged).pop().unwrap();
        assert_eq!(
            (game.order(0).activity, event.awareness, event.cause),
            (activity, awareness, Cause::Game)
        );
    }
}

#[test]
fn a_guard_who_was_held_up_in_a_dead_end_soon_tries_the_way_out_again() {
    let level = Sketch::hall(60, 1).level;
    for stops in [&[][..], &[point(50.5, 0.5)]] {
        let mut game = Game::sensing(&level, &[point(0.5, 0.5)], Vec3::X);
        game.patrol(0, stops, 0.0);
        game.play_until(5.0, |game| game.actors[0].position.x > 1.2);
        let held_at = game.actors[0].position;
        for _ in 0..150 {
            game.frame();
            game.actors[0].position = held_at;
        }
        game.play_until(12.0, |game| game.actors[0].position.x > 6.0);
    }
}
