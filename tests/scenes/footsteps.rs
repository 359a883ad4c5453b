//! How loud a target's own steps are, at any frame rate.

use hunch::*;

use crate::common::*;

#[test]
fn crouching_is_unheard_running_is_heard_and_a_bump_is_always_noticed() {
    let level = Sketch::hall(30, 1).level;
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

/// Whether a guard hears a target that circles it at `radius`. For each frame, `script` gives its
/// seconds and how many metres the target moves before it.
fn hears_circling(radius: f32, script: impl Iterator<Item = (f32, f32)>) -> bool {
    let post = point(10.0, 10.0);
    let mut game = Game::sensing(&Sketch::hall(20, 20).level, &[post], Vec3::X);
    game.change_target(|def| def.light = 0.0);
    let mut angle = 0.0;
    script.into_iter().any(|(seconds, metres)| {
        angle += metres / radius;
        game.place(
            post + point(angle.cos(), angle.sin()) * radius,
            Stance::Standing,
        );
        game.world.step(seconds).unwrap();
        game.has_just_told(EventKind::Heard)
    })
}

#[test]
fn a_teleport_makes_no_footsteps_at_any_frame_rate() {
    for rate in [2.0, 5.0, 10.0, 30.0, 60.0, 240.0] {
        for (speed, jump) in [(0.0, 0.7), (0.0, 2.0), (0.0, 6.0), (1.5, 1.0), (1.5, 4.0)] {
            for when in (rate as u32..).take(12) {
                let frames = (0..when + rate as u32 + 3)
                    .map(|frame| (1.0 / rate, speed / rate + jump * f32::from(frame == when)));
                assert!(!hears_circling(4.0, frames), "{jump} m at {rate} Hz");
            }
        }
    }
}

#[test]
fn a_long_frame_makes_a_walk_no_louder_whether_the_pose_comes_before_or_after_it() {
    for hitch in [0.05, 0.1, 0.25, 1.0, 8.0] {
        for (when, lag) in (30..42).flat_map(|when| [(when, 0), (when, 1)]) {
            let seconds = |frame| if frame == when { hitch } else { FRAME };
            let frames = (1..90).map(|frame| (seconds(frame), 1.5 * seconds(frame - lag)));
            assert!(!hears_circling(3.5, frames), "{hitch} s in frame {when}");
        }
    }
}

#[test]
fn a_body_that_moves_in_fits_and_starts_is_as_loud_as_a_smooth_one() {
    for (rate, frames_per_move) in [(60.0, 1), (60.0, 6), (60.0, 15), (144.0, 14), (3.0, 1)] {
        for (speed, radius, is_heard) in [(4.0, 7.5, true), (4.0, 8.5, false), (12.0, 9.0, true)] {
            let stride = speed * frames_per_move as f32 / rate;
            let frames = (0..(1.5 * rate) as u32)
                .map(|frame| (1.0 / rate, stride * f32::from(frame % frames_per_move == 0)));
            assert_eq!(
                hears_circling(radius, frames),
                is_heard,
                "{rate}, {frames_per_move}, {speed}"
            );
        }
    }
}
