use std::sync::Arc;

use hunch::*;

use crate::common::*;

/// What a guard at `1` makes of a noise at `n`.
fn hear(text: &str, range: f32, def: &WorldDef) -> Option<Event> {
    let sketch = Sketch::new(text);
    let mut game = Game::with(&sketch.level, def, &[sketch.place('1')]);
    game.world
        .make_noise(sketch.place('n'), range, NoiseKind::Footstep, 77)
        .unwrap();
    game.frame();
    game.told(EventKind::Heard).pop()
}

#[test]
fn loudness_falls_with_distance_and_is_halved_by_a_wall() {
    let level = |text, range| hear(text, range, &WorldDef::default()).map(|event| event.awareness);
    let expected = [
        None,
        Some(Awareness::Suspicious),
        Some(Awareness::Suspicious),
        Some(Awareness::Alert),
    ];
    assert_eq!(
        [5.9, 6.1, 17.9, 18.1].map(|range| level("1.....n", range)),
        expected
    );
    assert_eq!(
        [5.9, 6.1, 17.9, 18.1].map(|range| level("1..#..n", 2.0 * range)),
        expected
    );
}

#[test]
fn sound_goes_round_a_corner_and_seems_to_come_from_there() {
    const BEND: &str = "1....... #######. #######. #######. #######. #######. #######n";
    let event = hear(BEND, 15.0, &WorldDef::default()).unwrap();
    assert_eq!(
        (event.place, event.noise, event.tag, event.cause),
        (point(7.5, 1.5), NoiseKind::Footstep, 77, Cause::Sound)
    );
    assert_eq!(
        hear(
            BEND,
            15.0,
            &WorldDef {
                sound_carry: 0.0,
                ..WorldDef::default()
            }
        ),
        None
    );
}

#[test]
fn crouching_is_unheard_running_is_heard_and_a_bump_is_always_noticed() {
    let level = Sketch::new(&".".repeat(30)).level;
    let post = point(20.5, 0.5);
    let heard_from = |speed, stance| {
        let mut game = Game::sensing(&level, &[post], Vec3::X);
        game.change_target(|def| def.light = 0.0);
        game.place(point(0.5, 0.5), stance);
        while game.is_calm() {
            game.go(game.intruder.unwrap() + Vec3::X * 0.05, speed, stance);
        }
        (
            post.x - game.intruder.unwrap().x,
            game.told(EventKind::AwarenessChanged)[0],
        )
    };
    let (running, walking, crouching) = (
        heard_from(3.0, Stance::Standing),
        heard_from(1.5, Stance::Standing),
        heard_from(1.0, Stance::Crouching),
    );
    assert!(
        running.0 >= 4.9 && running.1.cause == Cause::Sound,
        "{running:?}"
    );
    assert!(
        (1.5..4.0).contains(&walking.0) && walking.1.cause == Cause::Sound,
        "{walking:?}"
    );
    assert!(
        crouching.0 <= 0.8
            && crouching.1.cause == Cause::Touch
            && crouching.1.awareness == Awareness::Alert,
        "{crouching:?}"
    );

    let mut game = Game::sensing(&level, &[post], Vec3::X);
    game.place(point(0.5, 0.5), Stance::Standing);
    game.go(post - Vec3::X * 5.0, 4.0, Stance::Standing);
    assert!(game.has_told(EventKind::Heard), "a sprint is heard by 5 m");
}

#[test]
fn a_bump_gives_away_nothing_of_a_perfect_disguise() {
    let mut game = Game::sensing(&Sketch::new("......").level, &[point(3.5, 0.5)], Vec3::X);
    game.change_target(|def| def.suspicion = 0.0);
    game.place(point(3.0, 0.5), Stance::Standing);
    game.play(2.0);
    assert_eq!(game.order(0).awareness, Awareness::Suspicious);
    assert!(!game.has_told(EventKind::Caught));
}

/// Two corridors, 3 m apart in height, joined by stairs 30 m along.
fn two_floors(walls: &[Wall]) -> Arc<Level> {
    let floor = |height: f32| (0..16).map(move |step| Vec3::new(2.0 * step as f32, height, 0.0));
    let stairs = [
        Vec3::new(33.0, 0.0, 0.0),
        Vec3::new(36.0, 1.5, 2.0),
        Vec3::new(33.0, 3.0, 0.0),
    ];
    let nodes: Vec<Node> = floor(0.0)
        .chain(stairs)
        .chain(floor(3.0).rev())
        .map(Node::at)
        .collect();
    let links: Vec<Link> = (1..nodes.len() as u32)
        .map(|node| Link::two_way(node - 1, node))
        .collect();
    Arc::new(Level::from_graph(&nodes, &links, walls, &LevelDef::default()).unwrap())
}

#[test]
fn floors_stop_sight_and_footsteps_but_a_shot_draws_a_guard_by_the_stairs() {
    let side = Wall {
        from: point(-1.0, -1.5),
        to: point(38.0, -1.5),
        height: 6.0,
    };
    for walls in [&[][..], &[side]] {
        for (guard_height, target_height) in [(0.0, 3.0), (3.0, 0.0)] {
            let mut game = Game::sensing(&two_floors(walls), &[Vec3::Y * guard_height], Vec3::X);
            game.place(Vec3::new(12.0, target_height, 0.0), Stance::Standing);
            game.go(Vec3::Y * target_height, 4.0, Stance::Standing);
            assert_eq!(game.events, []);

            game.world
                .make_noise(Vec3::Y * target_height, 100.0, NoiseKind::Violence, 0)
                .unwrap();
            game.play_until(15.0, |game| game.actors[0].position.x > 34.0);
            game.play_until(15.0, |game| game.has_told(EventKind::Spotted));
        }
    }
}

#[test]
fn only_the_nearest_guard_goes_to_look_at_a_bottle() {
    let level = Sketch::new(&format!("{}\n", ".".repeat(40)).repeat(20)).level;
    let (posts, bottle) = (
        [point(20.5, 2.5), point(22.5, 10.5), point(19.5, 17.5)],
        point(31.5, 10.5),
    );
    let mut game = Game::sensing(&level, &posts, Vec3::NEG_Z);
    game.place(point(0.5, 19.5), Stance::Crouching);
    game.world
        .make_noise(bottle, 20.0, NoiseKind::Distraction, 0)
        .unwrap();
    game.play(1.0);
    assert_eq!(game.told(EventKind::Heard).len(), 3);
    assert_eq!(
        [0, 1, 2].map(|guard| game.order(guard).activity),
        [Activity::Idle, Activity::Investigate, Activity::Idle]
    );
    assert!(game.actors[0].facing.x > 0.7, "the others turn their heads");

    let keep_posts = |game: &Game| {
        assert_eq!(
            [game.actors[0].position, game.actors[2].position],
            [posts[0], posts[2]]
        )
    };
    game.play_until(10.0, |game| game.actors[1].position.distance(bottle) < 2.0);
    game.play_until(30.0, |game| {
        keep_posts(game);
        game.order(1).activity == Activity::Idle
    });
    assert!(game.is_calm() && game.actors[1].position.distance(posts[1]) < 0.6);
    assert_eq!(game.told(EventKind::GaveUp).len(), 1);
}

#[test]
fn a_guard_between_two_rooms_with_faint_noises_does_not_dither() {
    let sketch =
        Sketch::new("aAa#################bBb aaa#################bbb aaa........1........bbb");
    for frames_between_noises in [20, 60, 120] {
        let mut game = Game::sensing(&sketch.level, &[sketch.place('1')], Vec3::Z);
        let mut directions = Vec::new();
        for frame in (0..).take_while(|&frame| frame < 20 * 60) {
            if frame % frames_between_noises == 0 {
                game.world
                    .make_noise(
                        sketch.place(['A', 'B'][frame / frames_between_noises % 2]),
                        14.0,
                        NoiseKind::Footstep,
                        0,
                    )
                    .unwrap();
            }
            let before = game.actors[0].position.x;
            game.frame();
            directions.extend(
                Some(game.actors[0].position.x - before)
                    .filter(|step| step.abs() > 0.01)
                    .map(f32::signum),
            );
            if sketch.mark_at(game.actors[0].position).is_alphabetic() {
                break;
            }
        }
        directions.dedup();
        assert!(directions.len() <= 2 && game.time < 15.0, "{directions:?}");
    }
}
