//! The frames of a hunt, and the calls that give it clues or ask about it.

use std::mem::MaybeUninit;
use std::ptr::null;

use hunch::{ConeVertex, FixtureId, Line, MAX_CORNERS, NoiseKind, TargetId, Vec3};

use super::game::{Game, block};

/// The sum of every kind of line that the overlay has.
const EVERY_LINE: u32 = 127;

pub fn patrol(game: &mut Game) {
    game.play("A frame of patrol", 300, |_, _| {});
}

pub fn hunt(game: &mut Game) {
    game.play("The first sighting", 1, |game, _| game.show_targets());
    game.play("An alarm for every squad", 1, |game, _| game.raise_alarm());
    game.play("A frame of a chase", 120, |game, _| game.show_targets());
    game.hide_targets();
    game.play("A frame of a search", 480, |_, _| {});
}

fn shoot(game: &Game, place: Vec3, range: f32) {
    let kind = MaybeUninit::new(NoiseKind::Violence);
    call!(hunch_make_noise(game.world, &place, range, kind, 0));
}

fn volley(game: &Game) {
    (game.actors[..8].iter()).for_each(|actor| shoot(game, actor.position, 100.0));
}

pub fn noises(game: &mut Game) {
    for (row, range) in [("A noise of 15 m", 15.0), ("A noise of 100 m", 100.0)] {
        game.play(row, 12, |game, _| {
            let place = game.anywhere();
            shoot(game, place, range);
        });
    }
    game.play("Eight shots of 100 m in a frame", 36, |game, frame| {
        if frame < 6 {
            volley(game);
        }
    });
}

pub fn questions_and_reports(game: &mut Game) {
    const ROUNDS: usize = 8;
    let (world, squad, guard) = (game.world, game.squads[0], game.actors[0].id);
    let (target, room) = (game.targets[0], game.nodes.len() as u32);

    let (mut belief, mut route) = (vec![1.0; room as usize], [Vec3::ZERO; MAX_CORNERS]);
    game.play("Read a belief and a route", ROUNDS, |_, _| {
        call!(hunch_get_belief(
            world,
            squad,
            TargetId::NONE,
            belief.as_mut_ptr(),
            room,
            &mut 0
        ));
        call!(hunch_get_route(
            world,
            guard,
            route.as_mut_ptr(),
            MAX_CORNERS as u32,
            &mut 0
        ));
    });
    let mut lines = Vec::<Line>::with_capacity(8 * room as usize + 65_536);
    let (lines, room) = (lines.as_mut_ptr(), lines.capacity() as u32);
    let draw = || call!(hunch_get_lines(world, EVERY_LINE, lines, room, &mut 0));
    // The first call pays for the pages of the game's own buffer.
    draw();
    game.play("Read every line of the overlay", ROUNDS, |_, _| draw());

    let mut cone = vec![ConeVertex::default(); 65_536];
    let (vertices, room) = (cone.as_mut_ptr(), cone.len() as u32);
    game.play("Read a guard's sight cone", ROUNDS, |_, _| {
        call!(hunch_get_sight_cone(
            world, guard, target, 1.0, vertices, room, &mut 0
        ));
    });

    game.play("Report a sighting", ROUNDS, |game, _| {
        call!(hunch_report_sighting(
            world,
            squad,
            target,
            &game.anywhere(),
            null()
        ));
    });
    game.play("Report a sound and an empty view", ROUNDS, |game, _| {
        call!(hunch_report_heard(
            world,
            squad,
            &game.anywhere(),
            10.0,
            0.5
        ));
        call!(hunch_report_view_empty(world, guard, 1.0));
    });
}

pub fn crowd(game: &mut Game) {
    while game.targets.len() < 4 {
        game.add_target();
    }
    for (row, guards) in [
        ("A frame with 4 targets", 0),
        ("A frame with 4 targets and 200 guards", 200),
    ] {
        while game.actors.len() < guards {
            game.add_guard();
        }
        game.raise_alarm();
        game.play(row, 60, |game, _| game.show_targets());
        game.hide_targets();
        game.play(row, 240, |_, _| {});
    }

    game.start_search();
    let (mut volume, mut id) = (block(game.actors[0].position, 1.0, 1.0), FixtureId::NONE);
    call!(hunch_add_blocker(game.world, &volume, &mut id));
    game.play(
        "The same, with a moving crate and volleys",
        120,
        |game, frame| {
            volume.centre.x += 0.02;
            call!(hunch_move_fixture(game.world, id, &volume));
            if frame % 30 == 0 {
                volley(game);
            }
        },
    );
}
