//! A squad with several things to look into.

use hunch::*;

use crate::common::*;

fn bottle(game: &mut Game, place: Vec3, range: f32) {
    game.make_noise(place, range, NoiseKind::Distraction);
}

fn shot(game: &mut Game, place: Vec3) {
    game.make_noise(place, 100.0, NoiseKind::Violence);
}

fn is_at(guard: usize, place: Vec3) -> impl Fn(&Game) -> bool {
    move |game| game.actors[guard].position.distance(place) < 2.0
}

#[test]
fn a_noise_that_the_target_could_not_have_made_leaves_its_hunt_alone() {
    let level = Sketch::hall(90, 3).level;
    let mut game = Game::sensing(&level, &[point(2.5, 1.5), point(80.5, 1.5)], Vec3::X);
    game.place(point(6.5, 1.5), Stance::Standing);
    game.play(0.2);
    game.vanish();
    game.play(0.3);
    bottle(&mut game, point(88.5, 1.5), 15.0);
    game.frame();
    let belief = game.world.belief(game.squad, game.target).unwrap();
    let far_end = (belief.iter().zip(level.positions())).filter(|(_, place)| place.x > 70.0);
    assert_eq!(far_end.map(|it| it.0).sum::<f32>(), 0.0);
    assert_eq!(game.told(EventKind::Heard)[0].target, TargetId::NONE);
    game.play_until(7.0, is_at(1, point(88.5, 1.5)));
    assert!(game.actors[0].position.x < 30.0 && game.order(0).target == game.target);
}

#[test]
fn two_noises_far_apart_each_draw_their_own_guard() {
    let posts = [point(15.5, 2.5), point(45.5, 2.5)];
    let places = [point(3.5, 2.5), point(57.5, 2.5)];
    for delay in [0.0, 2.0, 6.0] {
        let mut game = Game::sensing(&Sketch::hall(60, 5).level, &posts, Vec3::Z);
        bottle(&mut game, places[0], 15.0);
        game.play(delay);
        bottle(&mut game, places[1], 15.0);
        game.play_until(9.0, is_at(0, places[0]));
        game.play_until(9.0, is_at(1, places[1]));
        game.play_until(30.0, Game::is_calm);
    }
}

#[test]
fn a_nearer_noise_takes_over_and_the_first_is_looked_into_afterwards() {
    let mut game = Game::sensing(&Sketch::hall(40, 11).level, &[point(15.5, 5.5)], Vec3::X);
    let (first, second) = (point(29.5, 5.5), point(14.5, 7.5));
    bottle(&mut game, first, 15.0);
    game.play(2.0);
    bottle(&mut game, second, 15.0);
    game.play_until(3.5, is_at(0, second));
    game.play_until(20.0, is_at(0, first));
    assert!(!game.has_told(EventKind::GaveUp));
}

#[test]
fn a_shot_outranks_any_number_of_nearer_bottles() {
    let place = point(50.5, 5.5);
    for bottles_before in [0, 3, 8] {
        let mut game = Game::sensing(&Sketch::hall(60, 40).level, &[point(20.5, 20.5)], Vec3::X);
        for index in 0..8 {
            if index == bottles_before {
                shot(&mut game, place);
            }
            let angle = index as f32 * 0.8;
            let around = point(20.5 + 15.0 * angle.cos(), 20.5 + 15.0 * angle.sin());
            bottle(&mut game, around, 30.0);
        }
        if bottles_before == 8 {
            shot(&mut game, place);
        }
        game.play_until(11.0, is_at(0, place));
    }
}

#[test]
fn a_searcher_turns_on_someone_who_walks_at_its_back() {
    for head_start in [3.0, 6.0, 9.0, 12.0] {
        let mut game = Game::sensing(&Sketch::hall(40, 40).level, &[point(8.5, 20.5)], Vec3::X);
        game.raise_alarm(point(20.5, 20.5));
        game.play(head_start);
        let behind = |actor: &Actor| actor.position - 1.2 * actor.facing;
        game.place(behind(&game.actors[0]), Stance::Standing);
        let began = game.time;
        while !game.has_told(EventKind::Spotted) {
            let place = game.intruder.unwrap();
            let gap = (place.distance(game.actors[0].position) - 1.2).clamp(0.0, 4.0 * FRAME);
            game.place(
                place.move_towards(game.actors[0].position, gap),
                Stance::Standing,
            );
            game.frame();
            assert!(game.time < began + 3.0);
        }
    }
}

#[test]
fn a_guard_who_has_glimpsed_a_target_spots_it_once_whatever_alerts_it() {
    let (post, place) = (point(1.5, 2.5), point(13.5, 2.5));
    let alerts: [fn(&mut Game, Vec3) -> Result<()>; 3] = [
        |game, place| game.world.make_noise(place, 40.0, NoiseKind::Footstep, 0),
        |game, place| game.world.make_noise(place, 40.0, NoiseKind::Violence, 0),
        |game, place| game.world.raise_alarm(game.squad, place),
    ];
    for alert in alerts {
        let mut game = Game::sensing(&Sketch::hall(20, 5).level, &[post], Vec3::X);
        game.place(place, Stance::Crouching);
        game.play_until(5.0, |game| game.has_told(EventKind::Glimpsed));
        assert!(!game.has_told(EventKind::Spotted));
        alert(&mut game, place).unwrap();
        game.play_until(10.0, |game| game.has_told(EventKind::Caught));
        assert_eq!(game.told(EventKind::Spotted).len(), 1);
    }
}

#[test]
fn the_guard_who_can_get_there_soonest_goes() {
    let sketch = Sketch::new(
        "..n........1....................
         ##############################..
         ..2.............................",
    );
    let (posts, noise) = (['1', '2'].map(|mark| sketch.place(mark)), sketch.place('n'));
    let mut game = Game::sensing(&sketch.level, &posts, Vec3::X);
    bottle(&mut game, noise, 15.0);
    game.play_until(7.0, is_at(0, noise));
    assert_eq!(game.actors[1].position, posts[1]);

    // The nearer guard's bounds keep it from the noise.
    let posts = [point(8.5, 1.5), point(14.5, 3.5)];
    let mut game = Game::sensing(&Sketch::hall(20, 5).level, &posts, Vec3::X);
    let area = Volume::new(Vec3::new(8.5, 1.0, 2.5), Vec3::new(5.0, 3.0, 5.0));
    let bounds = game.world.add_area(&area, AreaKind::Bounds).unwrap();
    (game.world.set_guard_bounds(game.actors[0].id, bounds)).unwrap();
    bottle(&mut game, point(1.5, 3.5), 20.0);
    game.play_until(10.0, is_at(1, point(1.5, 3.5)));
    assert_eq!(game.actors[0].position, posts[0]);
}

#[test]
fn an_investigator_keeps_its_job_beside_a_sentry_who_is_nearer_to_the_noise() {
    let posts = [point(9.5, 5.5), point(12.5, 5.5)];
    let mut game = Game::sensing(&Sketch::hall(24, 11).level, &posts, Vec3::Z);
    game.change_guards(|def| def.investigate_time = 15.0);
    bottle(&mut game, point(10.5, 5.5), 15.0);
    game.frame();
    game.play_until(20.0, |game| {
        assert_eq!(game.order(1).activity, Activity::Idle);
        game.order(0).activity != Activity::Investigate
    });
}

#[test]
fn a_chaser_takes_a_second_target_who_is_much_nearer_and_says_where_it_lost_each() {
    let mut game = Game::sensing(&Sketch::hall(80, 9).level, &[point(1.5, 4.5)], Vec3::X);
    let (other, bystander) = (
        game.world.add_target(&TargetDef::default()).unwrap(),
        point(23.5, 6.5),
    );
    (game
        .world
        .set_target_pose(other, bystander, Stance::Standing))
    .unwrap();
    game.place(point(11.5, 4.5), Stance::Standing);
    game.play_until(2.0, |game| game.has_told(EventKind::Spotted));
    game.go(point(60.5, 4.5), 3.5, Stance::Standing);
    assert_eq!(game.told(EventKind::Caught)[0].target, other);
    assert_eq!(game.order(0).target, other);
    let lost = game.told(EventKind::Lost)[0];
    assert!(
        lost.target == game.target && lost.place.z == 4.5,
        "{lost:?}"
    );
}

#[test]
fn an_alarm_before_the_first_pose_is_searched_as_well_as_any_other() {
    let sketch = Sketch::hall(10, 7);
    let mut game = Game::new(&sketch.level, &[point(0.5, 3.5)]);
    game.world.add_hiding_spot(point(9.5, 5.5)).unwrap();
    game.raise_alarm(point(4.5, 3.5));
    game.place(point(9.5, 5.5), Stance::Hidden);
    game.play_until(15.0, |game| game.has_told(EventKind::Spotted));
}
