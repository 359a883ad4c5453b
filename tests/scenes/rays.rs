//! The game's own ray casts decide what moving cover hides.

use hunch::*;

use crate::common::*;

/// Guards who face a target from 4 m, and would each be alert at once but for the rays.
fn crowd(count: usize, max_rays: u32) -> Game {
    let level = Sketch::hall(20, 20).level;
    let mut game = Game::with(
        &level,
        &WorldDef {
            max_rays,
            ..WorldDef::default()
        },
        &[],
    );
    for index in 0..count {
        // A squad each, so that nobody hears of it by radio.
        let squad = game.world.add_squad(&SquadDef::default()).unwrap();
        let def = GuardDef {
            shout_range: 0.0,
            ..GuardDef::default()
        };
        game.actors.push(Actor::add(
            &mut game.world,
            squad,
            point(6.0, 9.0 + 2.0 * index as f32 / count as f32),
            &def,
        ));
    }
    game.place(point(10.0, 10.0), Stance::Standing);
    game
}

/// Steps with nobody moving, and gives the answers to this frame's rays.
fn frame(game: &mut Game, is_blocked: impl Fn(&Ray) -> bool) -> Vec<Answer> {
    game.world.step(FRAME).unwrap();
    let mut rays = [Ray::default(); 256];
    let count = game.world.take_rays(&mut rays);
    rays[..count]
        .iter()
        .map(|ray| Answer {
            ticket: ray.ticket,
            blocked: is_blocked(ray).into(),
        })
        .collect()
}

fn alert_count(game: &Game) -> usize {
    (0..game.actors.len())
        .filter(|&guard| game.order(guard).awareness == Awareness::Alert)
        .count()
}

#[test]
fn a_hundred_guards_share_a_budget_of_rays_that_are_answered_late() {
    let mut game = crowd(100, 10);
    let mut late = Vec::new();
    // Behind a lorry for a second, and then in the open.
    for number in 0.. {
        let answers = frame(&mut game, |_| number < 60);
        assert!(answers.len() <= 10);
        game.world
            .answer_rays(&std::mem::replace(&mut late, answers));
        assert!(number >= 60 || alert_count(&game) == 0);
        if alert_count(&game) == 100 {
            break;
        }
        // Ten frames give every guard its turn. Those who are watching already take some of the
        // next few.
        assert!(number < 60 + 16, "only {} are alert", alert_count(&game));
    }
}

#[test]
fn lost_answers_are_asked_again_and_stray_ones_are_ignored() {
    let mut game = crowd(3, 8);
    let first = frame(&mut game, |_| false);
    assert_eq!(first.len(), 3);
    assert!((0..10).all(|_| frame(&mut game, |_| false).is_empty()));
    assert_eq!((0..10).flat_map(|_| frame(&mut game, |_| false)).count(), 3);

    game.world.remove_guard(game.actors.remove(0).id).unwrap();
    game.world.answer_rays(&[
        Answer::default(),
        Answer {
            ticket: 999,
            blocked: 0,
        },
    ]);
    frame(&mut game, |_| false);
    assert_eq!(alert_count(&game), 0);
    game.world.answer_rays(&first);
    frame(&mut game, |_| false);
    assert_eq!(
        alert_count(&game),
        2,
        "a third of a second late is not too late"
    );
}

#[test]
fn moving_cover_hides_a_target_only_if_it_hides_all_of_it() {
    let mut game = crowd(1, 4);
    let mut play = |is_blocked: fn(&Ray) -> bool| {
        let mut told = Vec::new();
        for _ in 0..60 {
            let answers = frame(&mut game, is_blocked);
            game.world.answer_rays(&answers);
            told.extend(
                game.world
                    .events()
                    .iter()
                    .map(|event| event.kind)
                    .filter(|kind| matches!(kind, EventKind::Spotted | EventKind::Lost)),
            );
        }
        told
    };
    assert_eq!(
        play(|ray| ray.to.y > 0.6),
        [EventKind::Spotted],
        "its legs show"
    );
    assert_eq!(play(|_| true), [EventKind::Lost]);
    assert_eq!(play(|_| false), [EventKind::Spotted]);
}
