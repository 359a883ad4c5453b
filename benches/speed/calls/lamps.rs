//! Lamps, torches and smoke, in a dark level where the guards search.

use std::f32::consts::FRAC_PI_3;
use std::ptr::null;

use hunch::{FixtureId, LampDef, ScreenDef, Vec3, WorldDef};

use super::changes::flicker;
use super::game::{Game, block};

const LAMP_HEIGHT: f32 = 2.0;

pub fn night(game: &mut Game) {
    let world = game.world;
    game.start_search();
    game.play("`ambient_light` falls in each frame", 80, |_, frame| {
        let def = WorldDef {
            ambient_light: 0.9 - 0.01 * frame as f32,
            ..WorldDef::default()
        };
        call!(hunch_world_set_def(world, &def));
    });
    for fixture in [lamps(game), torches(game), smoke(game)].concat() {
        call!(hunch_remove_fixture(world, fixture));
    }
    call!(hunch_world_set_def(world, &WorldDef::default()));
}

/// Each lamp hangs over a guard, where it bears on the search.
fn lamps(game: &mut Game) -> Vec<FixtureId> {
    let (world, mut lamps) = (game.world, vec![FixtureId::NONE; 20]);
    game.start_search();
    game.play("Add a lamp", lamps.len(), |game, index| {
        let place = game.actors[index].position + Vec3::Y * LAMP_HEIGHT;
        call!(hunch_add_lamp(
            world,
            &place,
            &Vec3::NEG_Y,
            null(),
            &mut lamps[index]
        ));
    });
    game.play("20 lamps flicker", 120, |_, frame| {
        let def = LampDef {
            brightness: flicker(frame),
            ..LampDef::default()
        };
        for &lamp in &lamps {
            call!(hunch_set_lamp_def(world, lamp, &def));
        }
    });
    game.start_search();
    game.play("A lamp moves in each frame", 120, |game, _| {
        let place = game.actors[0].position + Vec3::Y * LAMP_HEIGHT;
        call!(hunch_set_lamp_pose(world, lamps[0], &place, &Vec3::NEG_Y));
    });
    lamps
}

fn torches(game: &mut Game) -> Vec<FixtureId> {
    let (world, mut torches) = (game.world, vec![FixtureId::NONE; game.actors.len()]);
    let def = LampDef {
        range: 15.0,
        cone_angle: FRAC_PI_3,
        ..LampDef::default()
    };
    for (actor, torch) in game.actors.iter().zip(&mut torches) {
        call!(hunch_add_lamp(
            world,
            &actor.position,
            &actor.facing,
            &def,
            torch
        ));
        call!(hunch_set_lamp_carrier(world, *torch, actor.id));
    }
    game.start_search();
    game.play("Every guard carries a torch", 240, |_, _| {});
    torches
}

fn smoke(game: &mut Game) -> Vec<FixtureId> {
    let (world, mut clouds) = (game.world, vec![FixtureId::NONE; 4]);
    game.start_search();
    let mut volumes = Vec::from_iter(game.actors.iter().map(|it| block(it.position, 6.0, 3.0)));
    game.play("Add a cloud of smoke", clouds.len(), |_, index| {
        call!(hunch_add_screen(
            world,
            &volumes[index],
            null(),
            &mut clouds[index]
        ));
    });
    game.play("4 clouds drift and thin in each frame", 120, |_, frame| {
        let def = ScreenDef {
            opacity: 0.5 - 0.002 * frame as f32,
            ..ScreenDef::default()
        };
        for (&cloud, volume) in clouds.iter().zip(&mut volumes) {
            volume.centre.x += 0.02;
            call!(hunch_move_fixture(world, cloud, volume));
            call!(hunch_set_screen_def(world, cloud, &def));
        }
    });
    clouds
}
