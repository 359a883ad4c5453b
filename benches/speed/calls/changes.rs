//! Changes to the level's fixtures, its light and its guards, made while the guards search.

use std::mem::MaybeUninit;

use hunch::{DoorState, FixtureId, Vec3, Volume};

use super::game::{Game, block};

pub fn doors_and_blockers(game: &mut Game) {
    let (world, mut id) = (game.world, FixtureId::NONE);
    game.start_search();
    game.play("Lock, open or close a door", 30, |game, frame| {
        let state = [DoorState::Locked, DoorState::Open, DoorState::Closed][frame % 3];
        let door = game.doors[frame / 3 % game.doors.len()];
        call!(hunch_set_door(world, door, MaybeUninit::new(state)));
    });

    const ADD: &str = "Add or remove a blocker or a door";
    for is_door in [false, true, false, true] {
        let volume = block(game.anywhere(), 1.0, 2.2);
        game.once(ADD, |_| match is_door {
            true => call!(hunch_add_door(
                world,
                &volume,
                MaybeUninit::new(DoorState::Locked),
                &mut id
            )),
            false => call!(hunch_add_blocker(world, &volume, &mut id)),
        });
        game.once(ADD, |_| call!(hunch_remove_fixture(world, id)));
    }
    game.play("Add evidence and a hiding spot", 2, |game, _| {
        call!(hunch_add_evidence(world, &game.anywhere(), 0, &mut id));
        call!(hunch_add_hiding_spot(world, &game.anywhere(), &mut id));
    });

    // The crate is among the guards, where it is in the way of their plans.
    game.start_search();
    let mut volume = block(game.actors[0].position + Vec3::Z, 1.0, 1.0);
    call!(hunch_add_blocker(world, &volume, &mut id));
    game.play("Switch a blocker", 10, |_, frame| {
        call!(hunch_set_fixture_enabled(world, id, frame as u32 % 2));
    });
    game.play("A crate moves in each frame", 120, |_, _| {
        volume.centre.x += 0.02;
        call!(hunch_move_fixture(world, id, &volume));
    });
    call!(hunch_remove_fixture(world, id));
}

pub fn flicker(frame: usize) -> f32 {
    [0.8, 0.7][frame % 2]
}

pub fn lights(game: &mut Game) {
    let (world, mut id) = (game.world, FixtureId::NONE);
    game.start_search();
    game.play("20 light boxes flicker", 120, |game, frame| {
        for &light in game.lights.iter().take(20) {
            call!(hunch_set_light(world, light, flicker(frame)));
        }
    });
    game.start_search();
    game.play("A light box follows a guard", 120, |game, _| {
        let volume = block(game.actors[0].position, 6.0, 2.5);
        call!(hunch_move_fixture(world, game.lights[0], &volume));
    });

    const WIDE: &str = "Add, change or remove a level-wide light";
    let everywhere = Volume::new(Vec3::ZERO, Vec3::new(4000.0, 100.0, 4000.0));
    game.start_search();
    game.once(WIDE, |_| {
        call!(hunch_add_light(world, &everywhere, 0.9, &mut id))
    });
    game.play(WIDE, 30, |_, frame| {
        call!(hunch_set_light(world, id, flicker(frame)))
    });
    game.once(WIDE, |_| call!(hunch_remove_fixture(world, id)));
}

pub fn people(game: &mut Game) {
    let (world, guard) = (game.world, game.actors[0].id);
    game.start_search();
    for shorter in [1.0, 2.0, 3.0, 0.0] {
        let mut def = game.guard_def;
        def.zones[1].range -= shorter;
        game.once("Give a guard a new sight range", |_| {
            call!(hunch_set_guard_def(world, guard, &def));
        });
        game.once("Add or remove a guard", Game::add_guard);
        game.once("Add or remove a guard", |game| {
            call!(hunch_remove_guard(world, game.actors.pop().unwrap().id));
        });
    }
}
