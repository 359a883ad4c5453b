//! What guards tell each other, and how they share a hunt.

use hunch::*;

use crate::common::*;

#[test]
fn a_guard_out_of_earshot_knows_nothing_of_a_sighting() {
    let level = Sketch::new(MANOR).level;
    let stops = [point(66.5, 14.5), point(68.5, 29.5)];
    for routine in [None, Some(&stops[..]), Some(&[][..])] {
        let run = |is_seen: bool| {
            let mut game = Game::sensing(&level, &[point(2.5, 8.5), point(66.5, 26.5)], Vec3::X);
            if let Some(stops) = routine {
                game.patrol(1, stops, 1.0);
            }
            if is_seen {
                game.place(point(6.5, 8.5), Stance::Standing);
            }
            game.play(0.3);
            game.vanish();
            let orders: Vec<Order> = (0..8 * 60)
                .map(|_| (game.frame(), game.order(1)).1)
                .collect();
            assert_eq!(game.has_told(EventKind::Shouted), is_seen);
            orders
        };
        assert!(run(true) == run(false));
    }
}

#[test]
fn two_runs_that_differ_only_in_a_hidden_silent_targets_route_agree_until_the_first_percept() {
    let level = Sketch::new(MANOR).level;
    let run = |hideout: Vec3| {
        let mut game = Game::sensing(&level, &[point(36.5, 27.5), point(11.5, 20.5)], Vec3::X);
        game.change_target(|def| def.footstep_range = 0.0);
        game.change_guards(|def| def.search_time = FOREVER);
        game.place(point(35.5, 8.5), Stance::Crouching);
        game.raise_alarm(point(35.5, 8.5));
        let mut outputs = Vec::new();
        while game
            .actors
            .iter()
            .all(|actor| game.world.awareness(actor.id, game.target).unwrap().1 == 0.0)
        {
            outputs.push((
                game.order(0),
                game.order(1),
                game.belief(),
                game.world.events().to_vec(),
            ));
            game.place(
                game.intruder.unwrap().move_towards(hideout, 4.0 * FRAME),
                Stance::Crouching,
            );
            game.frame();
        }
        outputs
    };
    let (left, right) = (run(point(1.5, 8.5)), run(point(60.5, 8.5)));
    assert!(left.len().min(right.len()) > 180 && left.len() != right.len());
    assert!(left.iter().zip(&right).all(|(left, right)| left == right));
}

#[test]
fn a_shout_alerts_those_who_hear_it_in_any_squad() {
    let sketch = Sketch::new("t..1..........2...3.................4");
    let mut game = Game::sensing(
        &sketch.level,
        &['1', '2', '4'].map(|mark| sketch.place(mark)),
        Vec3::X,
    );
    let others = game.world.add_squad(&SquadDef::default()).unwrap();
    game.add_guard(others, sketch.place('3'));
    game.actors[0].facing = Vec3::NEG_X;
    game.place(sketch.place('t'), Stance::Standing);
    game.frame();
    let changes: Vec<_> = game
        .told(EventKind::AwarenessChanged)
        .iter()
        .map(|event| (event.guard, event.cause, event.target))
        .collect();
    let id = |guard: usize| game.actors[guard].id;
    assert_eq!(
        changes,
        [
            (id(0), Cause::Sight, game.target),
            (id(1), Cause::Shout, game.target),
            (id(3), Cause::Shout, TargetId::NONE)
        ]
    );
    assert!(
        game.world.belief(others, TargetId::NONE).unwrap()[0] < 0.5,
        "the other squad knows only where the shout was"
    );
}

#[test]
fn a_ring_of_guards_calms_down_and_says_why() {
    let level = Sketch::hall(20, 20).level;
    let posts: Vec<Vec3> = (0..6)
        .map(|index| {
            point(
                10.0 + 3.0 * (index as f32).cos(),
                10.0 + 3.0 * (index as f32).sin(),
            )
        })
        .collect();
    // Heard by one, and passed on from guard to guard; or heard by all.
    for range in [1.6, 50.0] {
        let mut game = Game::sensing(&level, &posts, Vec3::X);
        game.make_noise(posts[0], range, NoiseKind::Violence);
        game.frame();
        assert_eq!(
            game.told(EventKind::Heard).len(),
            if range < 2.0 { 1 } else { 6 }
        );
        game.play_until(25.0, Game::is_calm);
        game.play(20.0);
        for (guard, post) in posts.iter().enumerate() {
            assert!(
                game.order(guard).activity == Activity::Idle
                    && game.actors[guard].position.distance(*post) < 0.6
            );
            let changes = game
                .told(EventKind::AwarenessChanged)
                .into_iter()
                .filter(|event| event.guard == game.actors[guard].id);
            let changes: Vec<_> = changes
                .map(|event| (event.awareness, event.cause))
                .collect();
            let calming = [
                (Awareness::Suspicious, Cause::Time),
                (Awareness::Unaware, Cause::Time),
            ];
            assert!(
                changes.is_empty()
                    || matches!(changes[0], (Awareness::Alert, Cause::Sound | Cause::Ally))
                        && changes[1..] == calming,
                "{changes:?}"
            );
        }
    }
}

/// Guard 0 is alert, and passes guard 1 on its way to a lead.
fn meeting(max_searchers: u32) -> Game {
    let mut game = Game::sensing(
        &Sketch::new(MANOR).level,
        &[point(16.5, 32.5), point(24.5, 31.5)],
        Vec3::X,
    );
    game.change_squad(|def| def.max_searchers = max_searchers);
    game.world
        .set_awareness(
            game.actors[0].id,
            TargetId::NONE,
            Awareness::Alert,
            point(56.5, 32.5),
        )
        .unwrap();
    game.play_until(5.0, |game| game.order(1).activity == Activity::Follow);
    game
}

#[test]
fn an_unaware_guard_follows_a_searcher_helps_and_goes_back() {
    let mut game = meeting(64);
    assert_eq!(game.order(1).awareness, Awareness::Unaware);
    game.play_until(4.0, |game| game.order(1).activity == Activity::Search);
    assert_eq!(
        game.told(EventKind::AwarenessChanged).last().unwrap().cause,
        Cause::Ally
    );
    game.play_until(15.0, |game| {
        game.actors[0].position.distance(game.actors[1].position) > 8.0
    });
    game.play_until(40.0, |game| game.order(1).activity == Activity::Return);
    game.play_until(60.0, |game| game.order(1).activity == Activity::Idle);
    game.play(2.0);
    assert!(
        game.actors[1].position.distance(point(24.5, 31.5)) < 0.6 && game.actors[1].facing.x > 0.99
    );
}

#[test]
fn with_no_room_in_the_search_a_follower_sticks_with_its_leader() {
    let mut game = meeting(1);
    game.play_until(40.0, |game| {
        assert!(game.actors[0].position.distance(game.actors[1].position) < 6.0);
        game.order(1).activity != Activity::Follow
    });
    assert_eq!(
        (game.order(0).awareness, game.order(1).activity),
        (Awareness::Suspicious, Activity::Return)
    );
}

#[test]
fn losing_the_leader_leaves_nobody_stuck() {
    for loss in 0..3 {
        let mut game = meeting(1);
        game.play(3.0);
        let leader = game.actors.remove(0).id;
        match loss {
            0 => game.world.stun(leader, 100.0),
            1 => game.world.take_over(leader, true),
            _ => game.world.remove_guard(leader),
        }
        .unwrap();
        game.play_until(0.1, |game| game.order(0).activity == Activity::Return);
        // A leader who lies stunned is a clue, which starts a search.
        let seconds = if loss == 0 { 45.0 } else { 15.0 };
        game.play_until(seconds, |game| game.order(0).activity == Activity::Idle);
    }
}

#[test]
fn an_alarm_sends_the_nearest_guards_up_to_the_cap() {
    let posts = [
        point(2.5, 2.5),
        point(30.5, 13.5),
        point(68.5, 39.5),
        point(45.5, 9.5),
    ];
    let mut game = Game::sensing(&Sketch::new(MANOR).level, &posts, Vec3::X);
    game.change_squad(|def| def.max_searchers = 2);
    game.raise_alarm(point(36.5, 5.5));
    game.play(3.0);
    assert!(
        game.told(EventKind::AwarenessChanged)
            .iter()
            .map(|event| event.cause)
            .eq([Cause::Alarm; 4])
    );
    assert_eq!(
        [0, 1, 2, 3].map(|guard| game.order(guard).activity),
        [
            Activity::Idle,
            Activity::Search,
            Activity::Idle,
            Activity::Search
        ]
    );
}

#[test]
fn a_camera_tracks_what_it_sees_and_stays_put() {
    let level = Sketch::hall(20, 20).level;
    let mut game = Game::sensing(&level, &[point(10.5, 10.5)], Vec3::X);
    game.change_guards(|def| def.run_speed = 0.0);
    let sweep = [Vec3::X, Vec3::Z].map(|facing| Stop {
        position: Vec3::ZERO,
        facing,
        wait: 2.0,
    });
    game.world
        .set_guard_patrol(game.actors[0].id, &sweep)
        .unwrap();
    game.place(point(10.5, 19.5), Stance::Standing);
    game.play_until(4.0, |game| game.has_told(EventKind::Spotted));
    assert!(game.time > 2.0);
    game.go(point(2.5, 10.5), 3.0, Stance::Standing);
    assert!(
        game.actors[0].facing.x < -0.95
            && game.actors[0].position == point(10.5, 10.5)
            && !game.has_told(EventKind::Lost)
    );
}

#[test]
fn two_targets_who_part_ways_are_both_hunted() {
    let mut game = Game::sensing(
        &Sketch::new(MANOR).level,
        &[point(35.5, 13.5), point(36.5, 13.5)],
        Vec3::NEG_Z,
    );
    let other = game.world.add_target(&TargetDef::default()).unwrap();
    for actor in &game.actors {
        (game
            .world
            .set_guard_pose(actor.id, actor.position, actor.facing))
        .unwrap();
    }
    for frame in 0..150 {
        let run = 5.0 * FRAME * (frame - 30).max(0) as f32;
        game.place(point(35.0 - run, 9.5), Stance::Standing);
        game.world
            .set_target_pose(other, point(37.0 + run, 9.5), Stance::Standing)
            .unwrap();
        game.world.step(FRAME).unwrap();
    }
    game.vanish();
    game.world
        .set_target_pose(other, Vec3::splat(-5000.0), Stance::Standing)
        .unwrap();
    game.play(3.0);
    let mut columns = [0, 1].map(|guard| game.actors[guard].position.x);
    columns.sort_by(f32::total_cmp);
    assert!(columns[0] < 33.0 && columns[1] > 39.0, "{columns:?}");

    let before = game.world.belief(game.squad, other).unwrap();
    game.sight(point(20.5, 9.5), Vec3::ZERO);
    assert_eq!(game.world.belief(game.squad, other).unwrap(), before);
    game.play(0.2);
    let mut orders = [0, 1].map(|guard| game.order(guard));
    orders.sort_by(|a, b| a.goal.x.total_cmp(&b.goal.x));
    assert_eq!((orders[0].goal.x, orders[1].target), (20.5, other));
}

#[test]
fn a_whole_encounter_tells_its_events_in_order() {
    let sketch = Sketch::new("1...........t ######.###### ######.###### ######.######");
    let mut game = Game::sensing(&sketch.level, &[sketch.place('1')], Vec3::X);
    game.place(sketch.place('t'), Stance::Standing);
    game.play_until(6.0, |game| game.has_told(EventKind::Caught));
    game.play(1.0);
    game.vanish();
    game.play_until(30.0, Game::is_calm);
    use EventKind::*;
    let mut kinds: Vec<EventKind> = game
        .events
        .iter()
        .map(|event| event.1.kind)
        .filter(|&kind| kind != Shouted && kind != PhaseChanged)
        .collect();
    kinds.dedup_by(|a, b| *a == Baffled && *b == Baffled);
    let baffled = kinds
        .iter()
        .position(|&kind| kind == Baffled)
        .expect("there was nowhere left to go");
    kinds.retain(|&kind| kind != Baffled);
    assert_eq!(
        kinds,
        [
            AwarenessChanged,
            Glimpsed,
            AwarenessChanged,
            Spotted,
            Caught,
            Lost,
            AwarenessChanged,
            AwarenessChanged,
            GaveUp
        ]
    );
    assert!(
        baffled >= 5
            && game
                .events
                .iter()
                .all(|event| event.1.guard == game.actors[0].id
                    && (event.1.target == game.target || event.1.kind == PhaseChanged))
    );
    assert_eq!(game.told(Lost)[0].place, sketch.place('t'));
}

#[test]
fn a_noise_that_leads_nowhere_is_put_down_to_the_target_at_large() {
    let mut game = Game::new(
        &Sketch::new(MANOR).level,
        &[point(35.5, 13.5), point(36.5, 13.5)],
    );
    game.change_guards(|def| def.search_time = FOREVER);
    let of_someone_unseen = |game: &Game| {
        let awareness = game.world.awareness(game.actors[0].id, TargetId::NONE);
        awareness.unwrap().0
    };
    game.sight(point(20.5, 9.5), Vec3::ZERO);
    game.report_heard(point(60.5, 32.5), 1.0, 1.0);
    game.play(3.0);
    assert_eq!(of_someone_unseen(&game), Awareness::Alert);

    game.play(7.0);
    assert_eq!(of_someone_unseen(&game), Awareness::Unaware);
    assert!(!game.has_told(EventKind::GaveUp));
    game.sight(point(20.5, 9.5), Vec3::ZERO);
    game.play(0.1);
    assert_eq!([0, 1].map(|guard| game.order(guard).goal.x), [20.5; 2]);
}

#[test]
fn guards_stop_shouting_while_one_of_them_holds_the_target() {
    let posts = [1.5, 3.5, 5.5, 7.5].map(|z| point(1.5, z));
    let mut game = Game::sensing(&Sketch::hall(40, 9).level, &posts, Vec3::X);
    game.change_guard(3, |def| def.keep_range = 8.0);
    game.place(point(9.5, 4.5), Stance::Standing);
    game.play_until(8.0, |game| game.has_told(EventKind::Caught));
    assert!(game.has_told(EventKind::Shouted));
    game.play(2.0);
    game.events.clear();
    game.play(12.0);
    assert!(!game.has_told(EventKind::Shouted));
    game.go(point(38.5, 4.5), 6.0, Stance::Standing);
    assert!(game.has_told(EventKind::Shouted));
}
