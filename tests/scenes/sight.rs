//! How soon a guard notices a target, by distance, angle, light and cover.

use std::sync::Arc;

use hunch::*;

use crate::common::*;

const POST: Vec3 = Vec3::new(10.5, 0.0, 15.5);
const NEVER: f32 = f32::INFINITY;

/// One guard in the middle of a hall, facing +X.
fn hall() -> Game {
    Game::sensing(&Sketch::hall(40, 31).level, &[POST], Vec3::X)
}

fn off_post(metres: f32, degrees: f32) -> Vec3 {
    POST + point(degrees.to_radians().cos(), degrees.to_radians().sin()) * metres
}

/// The seconds until a guard who is held still is suspicious, and alert. `NEVER` if not within 30.
fn notice(game: &mut Game, place: Vec3, stance: Stance) -> [f32; 2] {
    game.place(place, stance);
    let mut times = [NEVER; 2];
    for frame in 1..=1800 {
        game.world.step(FRAME).unwrap();
        times
            .iter_mut()
            .take(game.order(0).awareness as usize)
            .for_each(|time| *time = time.min(frame as f32 * FRAME));
        if times[1].is_finite() {
            break;
        }
    }
    times
}

fn time_to_alert(game: &mut Game, place: Vec3) -> f32 {
    notice(game, place, Stance::Standing)[1]
}

#[test]
fn the_near_zone_alerts_at_once_and_the_others_after_a_second() {
    assert_eq!(
        notice(&mut hall(), off_post(4.0, 20.0), Stance::Standing),
        [FRAME; 2]
    );
    for place in [
        off_post(12.0, 0.0),
        off_post(5.0, 75.0),
        off_post(5.0, -75.0),
    ] {
        let [suspicious, alert] = notice(&mut hall(), place, Stance::Standing);
        assert!(
            (suspicious - 0.2).abs() < 0.04 && (alert - 1.0).abs() < 0.04,
            "{suspicious} and {alert} at {place}"
        );
    }
    for place in [
        off_post(16.0, 0.0),
        off_post(9.0, 75.0),
        off_post(3.0, 110.0),
        off_post(1.5, 180.0),
        off_post(2.0, 0.0).with_y(7.0),
    ] {
        assert_eq!(
            notice(&mut hall(), place, Stance::Standing),
            [NEVER; 2],
            "at {place}"
        );
    }
}

#[test]
fn a_camera_that_looks_down_sees_below_it_and_not_level() {
    for (height, is_seen) in [(0.0, true), (6.0, false)] {
        let mut game = hall();
        let zone = Zone {
            range: 12.0,
            yaw: 0.0,
            width: 1.0,
            height: 0.8,
            notice_time: 0.5,
        };
        game.change_guards(|def| {
            *def = GuardDef {
                run_speed: 0.0,
                eye_height: 0.0,
                ..def.with_zones(&[zone])
            }
        });
        game.world
            .set_guard_pose(
                game.actors[0].id,
                POST.with_y(7.0),
                Vec3::new(1.0, -1.0, 0.0),
            )
            .unwrap();
        assert_eq!(
            time_to_alert(&mut game, off_post(6.0, 0.0).with_y(height)).is_finite(),
            is_seen
        );
    }
}

#[test]
fn darkness_crouching_and_disguise_slow_a_guard_and_motion_hastens_it() {
    let place = off_post(8.0, 0.0);
    assert!(notice(&mut hall(), place, Stance::Crouching)[1] > 2.0);

    let mut game = hall();
    game.change_target(|def| def.light = 0.3);
    let dim = time_to_alert(&mut game, place);
    assert!((3.0..5.0).contains(&dim));
    let mut game = hall();
    game.world
        .add_light(&Volume::new(place, Vec3::splat(4.0)), 0.3)
        .unwrap();
    assert_eq!(
        time_to_alert(&mut game, place),
        dim,
        "a volume does what the game's own figure does"
    );

    let [half, tenth, none] = [0.5, 0.1, 0.0].map(|suspicion| {
        let mut game = hall();
        game.change_target(|def| def.suspicion = suspicion);
        time_to_alert(&mut game, place)
    });
    assert!((2.0..3.0).contains(&half), "{half}");
    assert!((10.0..15.0).contains(&tenth), "{tenth}");
    assert_eq!(none, NEVER);

    let mut game = hall();
    game.change_guards(|def| def.walk_speed = 0.0);
    game.place(off_post(18.0, 0.0), Stance::Standing);
    game.go(off_post(15.0, 0.0), 4.0, Stance::Standing);
    let entered = game.time;
    game.go(off_post(11.0, 0.0), 4.0, Stance::Standing);
    let spotted = game
        .events
        .iter()
        .find(|it| it.1.kind == EventKind::Spotted);
    assert!(spotted.unwrap().0 - entered < 0.75);
}

#[test]
fn a_lamp_can_be_switched_off_and_on() {
    let (mut game, place) = (hall(), off_post(10.0, 0.0));
    game.world
        .add_light(&Volume::new(POST, Vec3::splat(100.0)), 0.0)
        .unwrap();
    let lamp = game
        .world
        .add_light(&Volume::new(place, Vec3::splat(4.0)), 1.0)
        .unwrap();
    game.world.set_fixture_enabled(lamp, false).unwrap();
    assert_eq!(time_to_alert(&mut game, place), NEVER);
    game.world.set_fixture_enabled(lamp, true).unwrap();
    assert!(time_to_alert(&mut game, place) < 1.05);
}

#[test]
fn low_cover_slows_a_guard_and_hides_a_croucher() {
    let nodes = [point(0.0, 0.0), point(10.0, 0.0)].map(Node::at);
    let wall = Wall {
        from: point(9.0, -3.0),
        to: point(9.0, 3.0),
        height: 1.2,
    };
    let level = Arc::new(Level::from_graph(&nodes, &[], &[wall], &LevelDef::default()).unwrap());
    let notice = |stance| {
        notice(
            &mut Game::sensing(&level, &[Vec3::ZERO], Vec3::X),
            point(10.0, 0.0),
            stance,
        )[1]
    };
    assert!((1.5..3.0).contains(&notice(Stance::Standing)));
    assert_eq!(notice(Stance::Crouching), NEVER);
}

#[test]
fn a_guard_sees_better_when_alert_and_stays_wary_for_a_while() {
    let second_time_after = |seconds: f32| {
        let mut game = hall();
        time_to_alert(&mut game, off_post(3.0, 0.0));
        game.vanish();
        (0..seconds as u32).for_each(|_| game.world.step(1.0).unwrap());
        assert!(game.is_calm());
        time_to_alert(&mut game, off_post(12.0, 0.0))
    };
    assert!(second_time_after(20.0) < 0.75 && second_time_after(200.0) > 0.95);

    let dim_glimpse = |alarmed: bool| {
        let mut game = hall();
        game.change_target(|def| def.light = 0.1);
        if alarmed {
            game.raise_alarm(point(1.0, 1.0));
        }
        game.place(off_post(6.0, 0.0), Stance::Standing);
        let saw = |game: &Game| {
            game.has_just_told(EventKind::Glimpsed) || game.has_just_told(EventKind::Spotted)
        };
        (0..600)
            .position(|_| game.world.step(FRAME).is_ok() && saw(&game))
            .unwrap()
    };
    assert!(dim_glimpse(true) * 3 < dim_glimpse(false) * 2);
}

#[test]
fn a_glimpse_and_then_hovering_on_a_border_is_partly_aware_at_most_and_steady() {
    for frames_each_side in [1, 7, 20] {
        let mut game = hall();
        game.change_target(|def| def.footstep_range = 0.0);
        let mut changes = Vec::new();
        for frame in 0..20 * 60 {
            let place = match frame {
                0..18 => off_post(6.0, 85.0),
                18..60 => off_post(9.0, 85.0),
                _ => off_post(
                    if frame / frames_each_side % 2 == 0 {
                        14.9
                    } else {
                        15.1
                    },
                    0.0,
                ),
            };
            game.place(place, Stance::Standing);
            game.world.step(FRAME).unwrap();
            changes.extend(
                game.world
                    .events()
                    .iter()
                    .filter(|event| event.kind == EventKind::AwarenessChanged)
                    .map(|event| event.awareness),
            );
        }
        assert_eq!(
            changes,
            [Awareness::Suspicious],
            "{frames_each_side} frames each side"
        );
    }
}

#[test]
fn a_target_is_placed_on_its_own_side_of_a_thin_wall_and_its_own_storey() {
    let positions = [
        point(0.2, 0.0),
        point(-3.0, 0.0),
        point(-8.0, 0.0),
        Vec3::new(0.0, 3.0, 3.0),
        Vec3::new(0.0, 3.0, 9.0),
    ];
    let wall = Wall {
        from: point(0.0, -9.0),
        to: point(0.0, 9.0),
        height: 2.8,
    };
    let links = [Link::two_way(1, 2), Link::two_way(3, 4)];
    let level = Arc::new(
        Level::from_graph(
            &positions.map(Node::at),
            &links,
            &[wall],
            &LevelDef::default(),
        )
        .unwrap(),
    );
    for (place, node) in [(point(-0.1, 0.0), 1), (Vec3::new(0.0, 3.0, -0.5), 3)] {
        let mut game = Game::sensing(&level, &[positions[2]], Vec3::X);
        assert!(time_to_alert(&mut game, place).is_finite());
        assert!(game.belief()[node] > 0.999);
    }
}

#[test]
fn the_frame_rate_changes_neither_detection_nor_goals() {
    let level = Sketch::new(MANOR).level;
    let run = |rate: u32| {
        let mut game = Game::sensing(&level, &[point(35.5, 15.5), point(40.5, 28.5)], Vec3::NEG_Z);
        let (mut time, mut times) = (0.0_f64, Vec::new());
        while time < 9.0 - 1e-6 {
            // It walks across the view through a doorway, and off along the corridor.
            game.place(
                point(
                    28.0 + 1.5 * time.min(7.0) as f32 + 4.0 * (time - 7.0).max(0.0) as f32,
                    9.5,
                ),
                Stance::Standing,
            );
            let seconds = if (time - 1.0).abs() < 1e-6 {
                0.5
            } else {
                1.0 / f64::from(rate)
            };
            // The hitch leaves the slowest rate half a frame out of step, which this makes up.
            let seconds = seconds
                .min(2.0 - time % 2.0 + if time % 2.0 > 2.0 - 1e-6 { 2.0 } else { 0.0 })
                .min(9.0 - time);
            game.world.step(seconds as f32).unwrap();
            time += seconds;
            let seen = |event: &&Event| {
                event.guard == game.actors[0].id
                    && matches!(
                        event.kind,
                        EventKind::Glimpsed | EventKind::Spotted | EventKind::Lost
                    )
            };
            times.extend(
                game.world
                    .events()
                    .iter()
                    .filter(seen)
                    .map(|event| (event.kind, time)),
            );
        }
        game.world.step(1.0).unwrap();
        (times, [0, 1].map(|guard| game.order(guard).goal))
    };
    let (expected_times, expected_goals) = run(60);
    assert_eq!(expected_times.len(), 3, "{expected_times:?}");
    for rate in [15, 30, 240] {
        let (times, goals) = run(rate);
        assert_eq!(times.len(), 3);
        for ((kind, time), (expected_kind, expected)) in times.iter().zip(&expected_times) {
            assert!(
                kind == expected_kind && (time - expected).abs() <= 1.0 / 15.0 + 1e-6,
                "{times:?} at {rate}, not {expected_times:?}"
            );
        }
        // The last sighting may be a node out, which can move a goal to the next viewpoint along.
        assert!(
            goals
                .iter()
                .zip(expected_goals)
                .all(|(goal, expected)| goal.distance(expected) < 6.0),
            "{goals:?} at {rate}"
        );
    }
}

#[test]
fn a_guard_catches_a_target_where_their_bodies_touch_however_wide_they_are() {
    for (radius, reach, is_caught) in [(0.3, 0.8, false), (0.5, 0.8, true), (0.5, 0.0, false)] {
        let mut game = hall();
        game.change_guards(|def| (def.radius, def.reach) = (radius, reach));
        game.change_target(|def| def.radius = radius);
        game.place(off_post(1.05, 0.0), Stance::Standing);
        game.world.step(0.2).unwrap();
        assert_eq!(game.has_just_told(EventKind::Caught), is_caught);
    }
}
