//! The frames of a game that uses markers, keys, clues, civilians and armed guards.

use std::mem::MaybeUninit;

use hunch::{DoorState, FixtureId, GuardDef, MarkerKind, NoiseKind, Role};

use super::game::Game;

fn add_marker(game: &mut Game, kind: MarkerKind) -> FixtureId {
    let (mut id, kind) = (FixtureId::NONE, MaybeUninit::new(kind));
    call!(hunch_add_marker(
        game.world,
        &game.anywhere(),
        kind,
        [].as_ptr(),
        0,
        &mut id
    ));
    id
}

/// Changes every other guard, or with a change that does nothing puts those back as they were.
fn change_guards(game: &Game, change: impl Fn(&mut GuardDef)) {
    for actor in game.actors.iter().step_by(2) {
        let mut def = actor.def;
        change(&mut def);
        call!(hunch_set_guard_def(game.world, actor.id, &def));
    }
}

fn call_off(game: &Game) {
    (game.squads.iter()).for_each(|&squad| call!(hunch_call_off(game.world, squad)));
}

pub fn exits_and_guns(game: &mut Game) {
    let markers = [MarkerKind::Exit, MarkerKind::Prize].repeat(4);
    let markers = Vec::from_iter(markers.into_iter().map(|kind| add_marker(game, kind)));
    game.start_search();
    game.play("A search with 4 exits and 4 prizes", 480, |_, _| {});
    (markers.iter()).for_each(|&marker| call!(hunch_remove_fixture(game.world, marker)));
    change_guards(game, |def| def.keep_range = 10.0);
    game.play("A chase by 16 armed guards", 120, |game, _| {
        game.show_targets()
    });
    game.hide_targets();
    change_guards(game, |_| {});
}

pub fn clues_and_keys(game: &mut Game) {
    let (world, fixtures) = (game.world, [&game.doors[..], &game.lights].concat());
    let set_doors = |game: &Game, state| {
        let doors = game.doors.iter().step_by(3);
        doors.for_each(|&door| call!(hunch_set_door(world, door, MaybeUninit::new(state))));
    };
    let watch = |is_watched| {
        (fixtures.iter()).for_each(|&id| call!(hunch_set_fixture_watched(world, id, is_watched)));
    };
    call_off(game);
    (game.doors.iter()).for_each(|&door| call!(hunch_set_door_keys(world, door, 1)));
    set_doors(game, DoorState::Locked);
    change_guards(game, |def| def.keys = 1);
    watch(1);
    game.play(
        "Patrol with keys, and every door and light watched",
        300,
        |_, _| {},
    );
    // Nobody has seen most of these for a long time, so their belief starts as wide as it can.
    (0..12).for_each(|_| call!(hunch_step(world, hunch::MAX_STEP)));
    let row = "Old clues are found";
    (game.lights.iter()).for_each(|&light| call!(hunch_set_fixture_enabled(world, light, 0)));
    game.once(row, |game| call!(hunch_stun(world, game.actors[1].id, 5.0)));
    game.play(row, 480, |_, _| {});
    watch(0);
    (game.lights.iter()).for_each(|&light| call!(hunch_set_fixture_enabled(world, light, 1)));
    set_doors(game, DoorState::Closed);
    change_guards(game, |_| {});
}

pub fn civilians(game: &mut Game) {
    call_off(game);
    let alarm = add_marker(game, MarkerKind::Alarm);
    change_guards(game, |def| def.role = Role::Civilian);
    game.play("16 civilians run for help", 360, |game, frame| {
        for actor in game.actors.iter().step_by(2).filter(|_| frame == 0) {
            let kind = MaybeUninit::new(NoiseKind::Violence);
            call!(hunch_make_noise(game.world, &actor.position, 3.0, kind, 0));
        }
    });
    change_guards(game, |_| {});
    call!(hunch_remove_fixture(game.world, alarm));
    call_off(game);
}
